% Penn trees to Universal Dependencies 2, as the English Web Treebank has them.
%
% The script sees each word as its lemma, from words.toml. It gives every child of a phrase a relation, folds the
% phrases into a dependency tree, and then works on that. To see what it does: treeform convert --to ud --explain

include "classes.tf"
include "names.tf"
include "standardise-traces"
include "phrases.tf"
include "heads.tf"
include "relations.tf"
include "basic.tf"
include "gaps.tf"
include "arcs.tf"
include "features.tf"
