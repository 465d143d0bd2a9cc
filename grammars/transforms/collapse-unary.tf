% Joins a phrase and its only child into one node, such as `S+VP`. Tags and the root's wrapper stay apart.

pass protect

rule escape-own-plus
  example (PP+LOC (P+D du) (N pont)) => (PP%2BLOC (P+D du) (N pont))
  match /\+/=phrase < __ !<: (__ !< __)
  relabel phrase /\+/%2B/

pass collapse-unary top-down

rule join-only-child
  example (ROOT (SBAR (S (VP (VB go))))) => (ROOT (SBAR+S+VP (VB go)))
  match !/^(ROOT|TOP)?$/=phrase <: (/./=child < __ !<: (__ !< __))
  relabel phrase /$/+={child}/
  excise child child
