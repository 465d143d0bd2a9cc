% The parts of speech and features that depend on the sentence. words.toml gives the rest; `_` takes a feature away.

pass features each

rule later-part-of-a-word
  example (goeswith (NN cause)) => (goeswith (NN|UPOS=X|Number=_|Degree=_|VerbForm=_|Tense=_|PronType=_|Case=_|Person=_ _))
  match @goeswith < (Tag=tag < __=word)
  set tag UPOS=X Number=_ Degree=_ VerbForm=_ Tense=_ PronType=_ Case=_ Person=_
  relabel word _

rule perfect-clitic
  example (root (aux (VBZ be)) (VBN get)) => (root (aux (VBZ|UPOS=AUX have)) (VBN|Voice=_ get))
  match @VBZ < be=word > (/^aux/=auxiliary $ (@VBN < get|be))
  relabel word have

rule auxiliary
  example (aux (VBZ have)) => (aux (VBZ|UPOS=AUX have))
  match Verb=tag [> @aux|cop | < be !$ @expl|compound | < do|have !$ @obj|xcomp|ccomp|obl|advmod|compound|aux|mark|wh $ @nsubj > @advcl]
  set tag UPOS=AUX

rule adjective-in-a-fixed-expression
  example (case (IN due) (fixed (IN to))) => (case (IN|UPOS=ADJ|Degree=Pos|ExtPos=ADP due) (fixed (IN to)))
  match @IN|RB=tag < due|prior|such $+ @fixed
  set tag UPOS=ADJ Degree=Pos

rule of-course
  example (advmod (RB of) (fixed (RB course)))
    => (advmod (RB|UPOS=ADP|ExtPos=ADV of) (fixed (RB|UPOS=NOUN|Number=Sing course)))
  match @RB=tag < of $+ (@fixed < @RB=second)
  [set tag UPOS=ADP] [set second UPOS=NOUN Number=Sing]

rule preposition-tagged-as-an-adverb
  example (case (RB at)) => (case (RB|UPOS=ADP at))
  match @RB=tag < at > @case
  set tag UPOS=ADP

rule at-least
  example (obl (case (IN at)) (RBS least)) => (obl (case (IN at)) (RBS|UPOS=ADJ least))
  match @RBS=tag $- @case
  set tag UPOS=ADJ

rule subordinator
  example (mark (IN if)) => (mark (IN|UPOS=SCONJ if))
  match @IN=tag > @mark
  set tag UPOS=SCONJ

rule to-as-preposition
  example (case (TO to)) => (case (TO|UPOS=ADP to))
  match @TO=tag > @case|fixed
  set tag UPOS=ADP

rule demonstrative-pronoun
  example (obj (DT this)) => (obj (DT|UPOS=PRON this))
  match @DT=tag < this|that !> @det
  set tag UPOS=PRON

rule relative-that
  example (obj|Fronted=Yes (IN that)) => (obj|Fronted=Yes (IN|UPOS=PRON|PronType=Rel|Number=_ that))
  match @IN|DT=tag < that > /Fronted/
  set tag UPOS=PRON PronType=Rel Number=_

rule wh-determiner
  example (det (WDT which)) => (det (WDT|UPOS=DET|PronType=Int which))
  match @WDT|WP=tag > @det
  set tag UPOS=DET PronType=Int

rule relative-word
  example (acl-relcl (nsubj (WP who)) (VBD go)) => (acl-relcl (nsubj (WP|PronType=Rel who)) (VBD go))
  match /^W/=tag [>> /relcl/ !> (@advmod > @advcl|ccomp) | $ /relcl/]
  set tag PronType=Rel

rule fixed-preposition
  example (case (IN because) (fixed (IN of))) => (case (IN|ExtPos=ADP because) (fixed (IN of)))
  match @fixed $- (Tag=tag > /^(case|mark|advmod|cc)/#1%relation=phrase)
  set tag ExtPos=%{relation}
  [relabel tag /=case/=ADP/] [relabel tag /=mark/=SCONJ/] [relabel tag /=advmod/=ADV/] [relabel tag /=cc/=CCONJ/]

rule reciprocal
  example (obj (DT each) (fixed (JJ other))) => (obj (DT|ExtPos=PRON|PronType=Rcp each) (fixed (JJ other)))
  match @DT|CD=tag < each|one $+ @fixed
  set tag ExtPos=PRON PronType=Rcp

rule subject-pronoun
  example (nsubj (PRP it)) => (nsubj (PRP|Case=Nom it))
  match @PRP=tag < it|you [> @nsubj|expl|root | > (@obj $+ /Raises/)]
  set tag Case=Nom

rule emphatic-pronoun
  example (obl-unmarked (PRP myself)) => (obl-unmarked (PRP|PronType=Emp myself))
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
  example (ccomp (VB|Mood=Imp come) (conj (VB see))) => (ccomp (VB|Mood=Imp come) (conj (VB|Mood=Imp|VerbForm=Fin see)))
  match @VB=tag > (@conj !< Subject !< @aux|mark $ /Mood=Imp/)
  set tag Mood=Imp VerbForm=Fin

rule perfect-participle
  example (root (aux (VBZ have)) (VBN go)) => (root (aux (VBZ|UPOS=AUX have)) (VBN|Voice=_ go))
  match @VBN=tag [> @aux|cop | < be | !$ /^aux-pass/ [$ (@aux < (__ < have)) | > (@conj !< @aux $ (@aux < (__ < have)) !$ /^aux-pass/)]]
  set tag Voice=_

rule gerund
  example (csubj (VBG run)) => (csubj (VBG|VerbForm=Ger|Tense=_ run))
  match @VBG=tag !$ @aux !> @aux|cop|case|mark [> @csubj|amod|nsubj|obj|compound|nmod|obl|xcomp|root | > @acl | $ @mark > !@advcl]
  set tag VerbForm=Ger Tense=_

% A finite verb agrees with its subject.
define Own /^nsubj/

rule first-person-singular
  example (root (nsubj (PRP I)) (VBD go)) => (root (nsubj (PRP I)) (VBD|Number=Sing|Person=1 go))
  match @VBD|VBP=tag [$ (Own < (__ < I) !< @conj) | > (@aux|cop $ (Own < (__ < I) !< @conj))]
  set tag Number=Sing Person=1

rule first-person-plural
  example (root (nsubj (PRP we)) (VBD go)) => (root (nsubj (PRP we)) (VBD|Number=Plur|Person=1 go))
  match @VBD|VBP=tag [$ (Own < (__ < we)) | > (@aux|cop $ (Own < (__ < we)))]
  set tag Number=Plur Person=1

rule second-person
  example (root (nsubj (PRP you)) (VBD go)) => (root (nsubj (PRP|Case=Nom you)) (VBD|Number=Sing|Person=2 go))
  match @VBD|VBP=tag [$ (Own < (__ < you)) | > (@aux|cop $ (Own < (__ < you)))]
  set tag Number=Sing Person=2

define Plural (Own [< @NNS|NNPS | < (@conj < @cc) | < (__ < they|many|some|both|few|several|all) | < (@CD !< one)])

rule plural
  example (root (nsubj (NNS map)) (VBD fade)) => (root (nsubj (NNS map)) (VBD|Number=Plur fade))
  match @VBD=tag [$ Plural | > (@aux|cop $ Plural)]
  set tag Number=Plur

rule dropped-subject
  example (root (VBD love) (obj (PRP it))) => (root (VBD|Number=Sing|Person=1 love) (obj (PRP it)))
  match @VBD|VBP=tag [> (@root !< Subject) | > (@aux|cop > (@root !< Subject))] !< be
  set tag Number=Sing Person=1
