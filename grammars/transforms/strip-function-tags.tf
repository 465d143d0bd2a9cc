% Removes function tags. Indices stay, so that traces keep their antecedents.

pass strip-function-tags top-down

rule drop-function-tag
  example (NP-SBJ-TMP-1=2 (-LRB- -LRB-) (JJ well-read)) => (NP-1=2 (-LRB- -LRB-) (JJ well-read))
  match /^[^-=]+([-=][0-9]+)*[-=][0-9]*[^-=0-9]/=phrase < __
  relabel phrase /^([^-=]+(?:[-=][0-9]+)*)[-=][0-9]*[^-=0-9][^-=]*/$1/
