% Finds the place of each wh-phrase that has no trace, and of the relative word that a clause lacks.

pass gaps each

define Relative /^(acl|advcl)-relcl/
% The ways from a clause down to a gap.
define Complement @xcomp|ccomp
define Bare (@obl|nmod < @IN|TO|RP !< @case|obj|obl|nmod)
define Subjectless /^xcomp.*Under=Yes\|Lacks=1/

% A gap far below can make a parser take `that` for the object, and give the wh-word to the wrong verb.
rule complementiser
  example (root (obj (WP what)) (nsubj (PRP you)) (VBD say) (ccomp (obj (WDT that)) (nsubj (PRP I)) (VBD buy)))
    => (root (nsubj (PRP you)) (VBD say) (ccomp (mark|Mended=Yes (IN that)) (nsubj (PRP I)) (VBD buy) (obj|Fronted=Yes (WP what))))
  match @obj=word < (@WDT|IN=tag < that) $++ @nsubj > (@ccomp ,, (@WP|WDT !< that) !>> Relative)
  [relabel word mark] [relabel tag IN] [set word Mended=Yes]

rule wh-word-of-the-wrong-verb
  example (root (obj (det (WDT which)) (NN map)) (nsubj (PRP you)) (VBD say) (ccomp (obj (WDT that)) (nsubj (PRP I)) (VBD
      buy)))
    => (root (nsubj (PRP you)) (VBD say) (ccomp (mark|Mended=Yes (IN that)) (nsubj (PRP I)) (VBD buy) (obj|Fronted=Yes (det
      (WDT which)) (NN map))))
  match @obj=phrase <+(@det) @WP|WDT $++ @nsubj $ (@ccomp << /Mended/)
  relabel phrase /^obj/wh/

rule null-relative-word
  guess
  example (obj (NN map) (acl-relcl (nsubj (PRP I)) (VBD draw)))
    => (obj (NN map) (acl-relcl (nsubj (PRP I)) (VBD draw) (obj|Fronted=Yes (-NONE- 0))))
  match /^acl-relcl/=clause !<< /Fronted|^wh/ !<+(!Relative) (/^W/ !> (@advmod > @advcl)) !< (@nsubj|obj|obl < (@DT|IN < that)) !$ /^WP/
  insert (wh (-NONE- 0)) >1 clause

rule free-relative-without-a-gap
  guess
  example (obj (WP what) (acl-relcl (nsubj (PRP I)) (VBD do)))
    => (obj (WP what) (acl-relcl (nsubj (PRP I)) (VBD do) (obj|Fronted=Yes (-NONE- 0))))
  match Relative=clause $ /^(WP|WDT|WRB)/ !<< /Fronted|^wh/
  insert (wh (-NONE- 0)) >1 clause

% A parser marks the word whose argument is missing with that argument's number, and says if it is under its filler.
rule gap-that-the-derivation-shows
  example (obj (NN map) (acl-relcl (nsubj (PRP I)) (VBD say) (ccomp|Under=Yes|Lacks=2 (nsubj (PRP you)) (VBD tell) (xcomp (VB go)))))
    => (obj (NN map) (acl-relcl (nsubj (PRP I)) (VBD say)
      (ccomp|Under=Yes|Lacks=2 (nsubj (PRP you)) (VBD tell) (xcomp (VB go)) (obj|Known=Yes|Fronted=Yes (-NONE- 0)))))
  match @wh=phrase < Null > (!/Under=/ <+(!Relative) (!Relative=host !== Subjectless [== /Under=/ | < Subjectless]))
  move phrase >1 host

rule place-that-is-known
  example (acl-relcl|Under=Yes|Lacks=2 (wh (-NONE- 0)) (nsubj (PRP I)) (VBD draw))
    => (acl-relcl|Under=Yes|Lacks=2 (nsubj (PRP I)) (VBD draw) (obj|Known=Yes|Fronted=Yes (-NONE- 0)))
  match @wh=phrase < Null [> /Under=/ | $ Subjectless] ?> (__=preposition == Bare)
  set phrase Known=Yes
  if exists preposition set phrase Stranded=Yes

rule place-or-time
  example (root (NN day) (acl-relcl (nsubj (PRP I)) (VBD go)))
    => (root (NN day) (acl-relcl (obl|Fronted=Yes (-NONE- 0)) (nsubj (PRP I)) (VBD go)))
  match /^wh$/=phrase < Null > (__ [$ (Tag < TimeNoun|way|reason|place|moment|second) < Subject !<+(Complement) Bare
    [!< (Verb < have|spend|find|take|need|love|like|enjoy|recommend|visit|see|try) | < @obj]])
  relabel phrase /^wh/obl/
  set phrase Fronted=Yes

rule adverb-of-a-free-relative
  example (root (WRB why) (advcl-relcl (nsubj (PRP I)) (VBD go)))
    => (root (WRB why) (advcl-relcl (advmod|Fronted=Yes (-NONE- 0)) (nsubj (PRP I)) (VBD go)))
  match @wh=phrase < Null > (__ $ @WRB)
  relabel phrase /^wh/advmod/
  set phrase Fronted=Yes

rule subject-gap
  example (acl-relcl (wh (WP who)) (VBD go)) => (acl-relcl (nsubj|Fronted=Yes (WP who)) (VBD go))
  match @wh=phrase !$ Subject !$ (@mark < @TO) [$ Finite | $ (@aux|cop < Finite)] !< Adjective
  relabel phrase /^wh/nsubj/
  set phrase Fronted=Yes

rule stranded-preposition
  example (root (wh (WP what)) (nsubj (PRP I)) (VBD pay) (obl (IN for)))
    => (root (nsubj (PRP I)) (VBD pay) (obl|Fronted=Yes (WP what) (case (IN for))))
  match @wh=phrase !== /Known/ > (__ [< (__=gap == Bare) | <+(@xcomp|ccomp|obj|obl|advmod) (__ < (__=gap == Bare))])
  set phrase Stranded=Yes
  move phrase >1 gap

rule object-of-a-stranded-preposition
  example (obl (wh|Stranded=Yes (WP what)) (IN for)) => (obl|Fronted=Yes (WP what) (case (IN for)))
  match /^wh.*Stranded/=phrase > (__=gap < Tag=preposition)
  createSubtree case preposition
  excise phrase phrase
  set gap Fronted=Yes

rule embedded-subject-gap
  example (root (wh (WP who)) (nsubj (PRP I)) (VBD say) (ccomp (VBD go)))
    => (root (nsubj (PRP I)) (VBD say) (ccomp (nsubj|Fronted=Yes (WP who)) (VBD go)))
  match @wh=phrase !== /Known/ > (__ <+(Complement) (@ccomp=host !< Subject !< @mark [< Finite | < (@aux|cop < Finite)]))
  relabel phrase /^wh/nsubj/
  move phrase >1 host
  set phrase Fronted=Yes

rule predicate-gap
  example (root (wh (WP who)) (nsubj (PRP it)) (VBZ be)) => (root (WP who) (nsubj (PRP it)) (cop (VBZ be)))
  match @wh|advmod=phrase [== @wh !< Null | < (@WRB < where|how|when)] $++ (Verb=copula < be) !$ @expl > __=clause
  createSubtree cop copula
  excise phrase phrase

rule embedded-object-gap
  example (root (wh (WP what)) (nsubj (PRP I)) (VBD try) (xcomp (mark (TO to)) (VB draw)))
    => (root (nsubj (PRP I)) (VBD try) (xcomp (mark (TO to)) (VB draw) (obj|Fronted=Yes (WP what))))
  match @wh=phrase !== /Known/ > (__ <+(Complement) (Complement=host < Verb !< @obj !< Complement))
  relabel phrase /^wh/obj/
  move phrase >-1 host
  set phrase Fronted=Yes

rule object-gap
  example (root (wh (WP what)) (nsubj (PRP I)) (VBD draw)) => (root (nsubj (PRP I)) (VBD draw) (obj|Fronted=Yes (WP what)))
  match @wh=phrase $ Verb !$ @obj !< Adjective > __=host
  relabel phrase /^wh/obj/
  move phrase >-1 host
  set phrase Fronted=Yes

rule other-gap
  example (root (wh (WP what)) (nsubj (PRP I)) (VBD pay) (obj (NNP Ana)))
    => (root (obl|Fronted=Yes (WP what)) (nsubj (PRP I)) (VBD pay) (obj (NNP Ana)))
  match @wh=phrase
  relabel phrase /^wh/obl/
  set phrase Fronted=Yes
