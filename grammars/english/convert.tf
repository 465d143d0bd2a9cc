% Penn Treebank trees to GCG derivations.
%
% The first scripts bring the annotation styles of different treebanks to one form, and write what they find out into
% the labels. The last splits each phrase in two, from the root down, and gives both parts a category.

include "labels.tf"

include "childes.tf"
include "expected.tf"
include "control.tf"
include "tidy.tf"
include "guess.tf"
include "operators.tf"
include "traces.tf"
include "coordination.tf"
include "clauses.tf"
include "antecedents.tf"

pass split top-down from {S}
include "split/edges.tf"
include "split/type-changes.tf"
include "split/displacement.tf"
include "split/coordination.tf"
include "split/clauses.tf"
include "split/arguments.tf"
include "split/nouns.tf"
include "split/modifiers.tf"
