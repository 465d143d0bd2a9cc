% Leaves noun phrases flat, as the Penn Treebank's second release and GENIA do. The built-in models' confidence is fitted
% on trees of both styles, since a user's reference may have either.

pass flatten bottom-up

rule premodifier
  example (NP (NML (NN pet) (NN food)) (NNS shops)) => (NP (NN pet) (NN food) (NNS shops))
  match NML=part > @NP|NML
  excise part part
