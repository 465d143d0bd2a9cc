% Undoes `binarise`. A node is one of its groups only if it is labelled `@` and the category of its phrase.

pass unbinarise bottom-up

rule dissolve-group
  example (NP (DT a) (@NP (JJ big) (@NP (JJ red) (NN box)))) => (NP (DT a) (JJ big) (JJ red) (NN box))
  example (S (@ @ada) (VB look)) => (S (@ @ada) (VB look))
  example (S (@NP (DT a) (NN box)) (VB fell)) => (S (@NP (DT a) (NN box)) (VB fell))
  match /^@([^-=|^+]*)/#1%category=group <2 __ [> /^@?([^-=|^+]*)/#1%category | > /\+([^-=|^+]*)[^+]*$/#1%category]
  excise group group

pass restore

rule unescape-own-mark
  example (NP a (%40NP c d)) => (NP a (@NP c d))
  match /^%40/=phrase <2 __
  relabel phrase /^%40/@/
