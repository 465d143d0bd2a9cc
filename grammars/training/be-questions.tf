% "The wall is made of stone" => "What is the wall made of ?"

include "common.tf"

define Subject /^NP-SBJ/=subject !<< /^(-NONE-|EX|S|SBAR|PRN|VP|,|:)$/ !<: (DT|PRP !< /^([Ss]?[Hh]e|[Tt]hey)$/)
define Stranded @PP !== /-(TMP|MNR)/ <1 Preposition <2 (Object)

pass mark

rule inverted-be
  match SOURCE=root << (@S < (Subject) < (VP <1 Be <2 (__=rest !<< Moved !< CC
    [== VP < (@S <2 /^NP-PRD$/=gap) | == /^PP.*-PRD/ == (Stranded) | == /^ADJP-PRD/ < (Stranded)
     | == VP <1 VBG <2 (Object) | == VP <1 VBN <3 (Stranded) | == VP <1 VBG <2 (Stranded)])))
  adjoinF (ASK __@) gap
  insert (SQ=clause AUX=place) >1 root
  replace place aux
  move subject >-1 clause
  move rest >-1 clause
  relabel root ROOT

include "question.tf"
