% The enhanced graph of a basic tree, such as a parser's.

include "classes.tf"
include "gaps.tf"
include "arcs.tf"
