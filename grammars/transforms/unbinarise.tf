% Undoes `binarise`.

pass unbinarise bottom-up

rule dissolve-group
  example (NP (DT a) (@NP (JJ big) (@NP (JJ red) (NN box)))) => (NP (DT a) (JJ big) (JJ red) (NN box))
  example (S (@ @ada) (VB look)) => (S (@ @ada) (VB look))
  match /^@/=group <2 __ > __
  excise group group
