% The parts of speech and features that depend on the sentence. words.toml gives the rest; `_` takes a feature away.

pass features each

rule later-part-of-a-word
  match @goeswith < (Tag=tag < __=word)
  set tag UPOS=X Number=_ Degree=_ VerbForm=_ Tense=_ PronType=_ Case=_ Person=_
  relabel word _

rule perfect-clitic
  match @VBZ < be=word > (/^aux/=auxiliary $ (@VBN < get|be))
  relabel word have

rule auxiliary
  example (aux (VBZ have)) => (aux (VBZ|UPOS=AUX have))
  match Verb=tag [> @aux|cop | < be !$ @expl|compound | < do|have !$ @obj|xcomp|ccomp|obl|advmod|compound|aux|mark|wh $ @nsubj > @advcl]
  set tag UPOS=AUX

rule adjective-in-a-fixed-expression
  match @IN|RB=tag < due|prior|such $+ @fixed
  set tag UPOS=ADJ Degree=Pos

rule of-course
  match @RB=tag < of $+ (@fixed < @RB=second)
  [set tag UPOS=ADP] [set second UPOS=NOUN Number=Sing]

rule preposition-tagged-as-an-adverb
  match @RB=tag < at > @case
  set tag UPOS=ADP

rule at-least
  match @RBS=tag $- @case
  set tag UPOS=ADJ

rule subordinator
  match @IN=tag > @mark
  set tag UPOS=SCONJ

rule to-as-preposition
  match @TO=tag > @case|fixed
  set tag UPOS=ADP

rule demonstrative-pronoun
  match @DT=tag < this|that !> @det
  set tag UPOS=PRON

rule relative-that
  match @IN|DT=tag < that > /Fronted/
  set tag UPOS=PRON PronType=Rel Number=_

rule wh-determiner
  match @WDT|WP=tag > @det
  set tag UPOS=DET PronType=Int

rule relative-word
  match /^W/=tag [>> /relcl/ !> (@advmod > @advcl|ccomp) | $ /relcl/]
  set tag PronType=Rel

rule fixed-preposition
  match @fixed $- (Tag=tag > /^(case|mark|advmod|cc)/#1%relation=phrase)
  set tag ExtPos=%{relation}
  [relabel tag /=case/=ADP/] [relabel tag /=mark/=SCONJ/] [relabel tag /=advmod/=ADV/] [relabel tag /=cc/=CCONJ/]

rule reciprocal
  match @DT|CD=tag < each|one $+ @fixed
  set tag ExtPos=PRON PronType=Rcp

rule subject-pronoun
  match @PRP=tag < it|you [> @nsubj|expl|root | > (@obj $+ /Raises/)]
  set tag Case=Nom

rule emphatic-pronoun
  match @PRP=tag < Reflexive > /unmarked/
  set tag PronType=Emp

% Verbs

rule imperative
  example (root (VB go)) => (root (VB|Mood=Imp|VerbForm=Fin go))
  match @VB=tag [> (@root|parataxis|conj=clause !== @conj) | > (@conj=clause > (@root|parataxis < /Mood=Imp/))
    | > (@conj=clause > (@root|parataxis < (@aux|cop < /Mood=Imp/))) | > (@aux|cop !$-- @aux > @root|parataxis=clause)]
    == (__ >> (=clause !< Subject !< (@mark < @TO) !< (@aux < !@VB) !< (@cop < Finite)))
  set tag Mood=Imp VerbForm=Fin

rule conjoined-imperative
  match @VB=tag > (@conj !< Subject !< @aux|mark $ /Mood=Imp/)
  set tag Mood=Imp VerbForm=Fin

rule perfect-participle
  match @VBN=tag [> @aux|cop | < be | !$ /^aux-pass/ [$ (@aux < (__ < have)) | > (@conj !< @aux $ (@aux < (__ < have)) !$ /^aux-pass/)]]
  set tag Voice=_

rule gerund
  match @VBG=tag !$ @aux !> @aux|cop|case|mark [> @csubj|amod|nsubj|obj|compound|nmod|obl|xcomp|root | > @acl | $ @mark > !@advcl]
  set tag VerbForm=Ger Tense=_

% A finite verb agrees with its subject.
define Own /^nsubj/

rule first-person-singular
  match @VBD|VBP=tag [$ (Own < (__ < I) !< @conj) | > (@aux|cop $ (Own < (__ < I) !< @conj))]
  set tag Number=Sing Person=1

rule first-person-plural
  match @VBD|VBP=tag [$ (Own < (__ < we)) | > (@aux|cop $ (Own < (__ < we)))]
  set tag Number=Plur Person=1

rule second-person
  match @VBD|VBP=tag [$ (Own < (__ < you)) | > (@aux|cop $ (Own < (__ < you)))]
  set tag Number=Sing Person=2

define Plural (Own [< @NNS|NNPS | < (@conj < @cc) | < (__ < they|many|some|both|few|several|all) | < (@CD !< one)])

rule plural
  match @VBD=tag [$ Plural | > (@aux|cop $ Plural)]
  set tag Number=Plur

rule dropped-subject
  match @VBD|VBP=tag [> (@root !< Subject) | > (@aux|cop > (@root !< Subject))] !< be
  set tag Number=Sing Person=1
