% Undoes `collapse-unary`.

pass expand-unary top-down

rule split-joined-label
  example (SBAR+S+VP (P+D du)) => (SBAR (S (VP (P+D du))))
  match /.\+./=phrase < __ !<: (__ !< __)
  adjoinH (X X=child@) phrase
  relabel child /X/={phrase}/
  relabel child /^.+?\+//
  relabel phrase /^(.+?)\+.+$/$1/

pass restore

rule unescape-own-plus
  example (PP%2BLOC (P+D du) (N pont)) => (PP+LOC (P+D du) (N pont))
  match /%2B/=phrase < __ !<: (__ !< __)
  relabel phrase /%2B/+/
