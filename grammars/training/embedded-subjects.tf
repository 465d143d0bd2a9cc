% "the pilot who drew it" => "the pilot who Bo says drew it"

include "common.tf"

define Said (VBD (ONE-OF said said said thought felt knew believed claimed hoped feared insisted argued suspected
  assumed realized charged predicted estimated decided discovered))
define Says (VBZ (ONE-OF says says says thinks believes claims hopes feels contends alleges knows expects argues))
define Say (VBP (ONE-OF say say think think believe believe know feel hope fear suspect claim contend expect agree))
define Relative @SBAR > @NP <1 (/^WHNP/=pronoun <: (/^(WDT|WP)$/=overt)) ?$, /^(,|:|-LRB-)$/=pause
define SubjectGap /^NP-SBJ/ < (-NONE- < /^\*T\*/)

pass embed

rule embed-subject
  match SOURCE=root << (Relative <2 (S=clause <1 (SubjectGap) < (VP [<1 VBD=past | <1 VBZ=singular | <1 /^(VBP|MD)$/=other])))
  if exists past adjoinF (S (ONE-OF He They) (VP Said (SBAR (-NONE- 0) S@))) clause
  if exists singular adjoinF (S He (VP (ONE-OF Says Says Said) (SBAR (-NONE- 0) S@))) clause
  if exists other adjoinF (S They (VP (ONE-OF Say Say Said) (SBAR (-NONE- 0) S@))) clause
  if not exists pause adjoinF (ONE-OF (-NONE- 0) __@) overt
  relabel root ROOT
