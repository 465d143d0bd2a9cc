% "the map that Ana drew" => "the map that Bo said that Cy hoped Ana drew"

define Operator /^WH(NP|PP|ADVP).*-([0-9]+)$/#2%index
define Trace /^\*T\*-([0-9]+)$/#1%index
define Finite <+(VP) (VP < /^(VB[DPZ]|MD)$/)

pass deepen

rule embed-a-clause
  match SOURCE=root !<<<36 __ << (@SBAR !== /-(ADV|TMP|PRP)/ <1 (Operator) <2 (/^S$/=clause Finite << Trace ?< (/-SBJ/=subject << Trace)))
  if exists subject adjoinF (S (~finite (~deep (VP ~say-* (SBAR (-NONE- 0) S@))))) clause
  if not exists subject adjoinF (S (~finite (~deep (VP ~say-* (SBAR ~that S@))))) clause
  relabel root ROOT
