% Removes empty elements, the phrases that hold nothing else, and the indices that tied them to their antecedents.

pass strip-traces top-down

rule drop-empty-element
  example (S (NP-SBJ-1 (NN rain)) (VP (VBN seen) (NP (-NONE- *-1)))) => (S (NP-SBJ (NN rain)) (VP (VBN seen)))
  match -NONE-=empty < __
  prune empty

% MASC has some empty elements whose tag lost its brackets.
rule drop-bare-empty-element
  example (S (NP -NONE- *-1) (VP (VB go))) => (S (VP (VB go)))
  match -NONE-=tag !< __ ?$+ (__=trace !< __)
  if exists trace delete trace
  prune tag

rule drop-index
  example (NP-SBJ=2-1 (CD 7-11)) => (NP-SBJ (CD 7-11))
  match /.[-=][0-9]+([-=]|$)/=phrase < __
  relabel phrase /(.)[-=][0-9]+([-=]|$)/$1$2/
