% "a dish called soup" => "a dish they call soup"; "a plan that is unfair" => "a plan that he considers unfair"

include "common.tf"

define Pronoun (WHNP-99 (ONE-OF (-NONE- 0) (-NONE- 0) (WDT that) (WDT which)))
define Relative @SBAR > @NP <1 (/^WHNP/ <: (/^(WDT|WP)$/=overt !< who)) ?$, /^(,|:|-LRB-)$/=pause
define SubjectGap /^NP-SBJ/=gap < (-NONE- < /^\*T\*/)

pass embed

rule active-naming
  match SOURCE=root << (@NP < (VP=phrase !$, /^,$/ <1 (VBN=verb < /^(called|named|termed|considered|labell?ed|deemed)$/)
    < (S <1 (/^NP-SBJ/=gap <: -NONE-) < /-PRD/) ?< (NP=object <: -NONE-)))
  if exists object delete object
  replace gap (NP-SBJ (-NONE- *T*-99))
  relabel verb VBD
  adjoinF (SBAR Pronoun (S (ONE-OF He They) VP@)) phrase
  relabel root ROOT

rule judge-a-predicate
  match SOURCE=root << (Relative <2 (S=clause <1 (SubjectGap) <2 (VP=phrase <1 Be <2 /^(ADJP|NP)-PRD/=predicate !<3 __)))
  move predicate $+ phrase
  delete phrase
  adjoinF (S They (VP (ONE-OF (VBP (ONE-OF consider call find deem))
    (VBD (ONE-OF considered called found thought termed))) S@)) clause
  if not exists pause adjoinF (ONE-OF (-NONE- 0) __@) overt
  relabel root ROOT

rule expect-an-infinitive
  match SOURCE=root << (Relative <2 (S=clause <1 (SubjectGap) <2 (VP <1 (MD=modal < will|would) <2 VP)))
  replace modal (TO to)
  adjoinF (S He (VP (ONE-OF (VBZ (ONE-OF expects wants intends)) (VBD (ONE-OF expected wanted believed))) S@)) clause
  if not exists pause adjoinF (ONE-OF (-NONE- 0) __@) overt
  relabel root ROOT
