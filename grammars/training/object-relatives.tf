% "the map drawn by Ana" => "the map Ana had drawn"; "the map that Ana drew" => "the map Ana drew", "what Ana drew"

include "common.tf"

define Pronoun (WHNP-99 (ONE-OF (-NONE- 0) (-NONE- 0) (WDT that) (WDT which)))
define Reduced VP=phrase $- @NP <1 (VBN=verb ?< /ed$/=regular) <2 (NP=gap < (-NONE- < /^\*$/)) !< CC
define HasObjectGap < (S < (/^NP-SBJ/ !<: -NONE-) < (VP <1 /^(VB[DPZ]|MD)$/ << (@NP < (-NONE- < /^\*T\*/))))

pass relativise

rule free-relative
  match SOURCE=root << (/^NP(-SBJ|-PRD)?$/=whole <1 (NP=head <<, /^([Tt]he|all|everything|anything|something)$/ !<< /^NNS$/)
    <2 (SBAR=clause <1 (/^WHNP/=pronoun <: (__=word !< who|whom)) HasObjectGap) !<3 __ !>>, SOURCE)
  replace word (WP what)
  delete head
  excise clause clause
  relabel whole /^NP/SBAR-NOM/
  relabel root ROOT

rule drop-the-pronoun
  match SOURCE=root << (SBAR > @NP $- @NP <1 (/^WHNP/ <: /^(WDT|WP|IN)$/=overt) HasObjectGap)
  replace overt (-NONE- 0)
  relabel root ROOT

rule promote-the-agent
  match SOURCE=root << (Reduced < (@PP=by <1 (IN < by) <2 (/^NP-LGS/=agent !<< /^(S|SBAR|VP|PP|,|PRN)$/)))
  replace gap Gap
  if exists regular relabel verb VBD
  if not exists regular adjoinF (VP=perfect (VBD had) VP@) phrase
  if exists regular adjoinF (SBAR Pronoun (S=clause VP@)) phrase
  if not exists regular adjoinF (SBAR Pronoun (S=clause VP@)) perfect
  move agent >1 clause
  relabel agent NP-SBJ
  delete by
  relabel root ROOT

rule supply-an-agent
  match SOURCE=root << (Reduced !<< /-LGS/ !< (VBN < /^(based|related|associated|involved|located|known|compared)$/))
  replace gap Gap
  if exists regular relabel verb VBD
  if exists regular adjoinF (SBAR Pronoun (S (ONE-OF He They) VP@)) phrase
  if not exists regular adjoinF (SBAR Pronoun (S (ONE-OF He They) (VP (VBD had) VP@))) phrase
  relabel root ROOT
