% Removes what is tagged as punctuation, and the phrases that hold nothing else. `$` and `#` are words.

pass remove-punctuation top-down

rule drop-punctuation
  example (S (NP (NNS dogs) (POS ')) (PRN (: --)) (. !)) => (S (NP (NNS dogs) (POS ')))
  match /^(,|:|\.|``|''|-LRB-|-RRB-|HYPH|NFP)$/=mark <: (__ !< __)
  prune mark
