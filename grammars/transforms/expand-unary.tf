% Undoes `collapse-unary`.

pass expand-unary top-down

rule split-joined-label
  example (SBAR+S+VP (P+D du)) => (SBAR (S (VP (P+D du))))
  match /.\+./=phrase < __ !<: (__ !< __)
  adjoinH (X X=child@) phrase
  relabel child /X/={phrase}/
  relabel child /^.+?\+//
  relabel phrase /^(.+?)\+.+$/$1/
