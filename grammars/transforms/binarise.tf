% Gives every phrase at most two children, branching to the right. A new node is labelled `@` and its phrase's label.

pass protect

% A tree that is already binary is left as it is.
rule escape-own-mark
  example (NP a b (@NP c d)) => (NP a b (%40NP c d))
  match /^@/=phrase <2 __ : (__ <3 __)
  relabel phrase /^@/%40/

pass binarise top-down

rule group-later-children
  example (NP (DT a) (JJ big) (JJ red) (NN box)) => (NP (DT a) (@NP (JJ big) (@NP (JJ red) (NN box))))
  example (NP (NP tea) or (NP milk)) => (NP (NP tea) (@NP or (NP milk)))
  match __=phrase <3 __ <2 __=second <- __=last
  createSubtree X=group second last
  relabel group /X/@={phrase}/
  relabel group /^@@/@/
