% A derivation to one of the authors' trees. Each child that is not a head has its mark already: -lA, -lM, -lC or -lN.

include "common.tf"
include "write-shapes.tf"
include "write-categories.tf"

pass store bottom-up

rule keep-top-label
  example (C-lA (V (N-lA it) (V-aN sank))) => (C-lA (N-lA (N it)) (V-aN sank))
  match __ <: (__=lower IsPhrase)
  excise lower lower

rule mark-above-word
  example (N-lA it) => (N-lA (N it))
  match /-l[A-Z]$/=marked <: (__=word !< __)
  createSubtree (Tag=tag@) word
  relabel tag /^.*$/={marked}/
  relabel tag /-l[A-Z]$//

rule root
  example (S (N-lA (N it)) (V-aN sank)) => (S-lS (N-lA (N it)) (V-aN sank))
  match S=root < __ !> __
  relabel root S-lS

pass nouns top-down

% The authors keep this one step, even where it changes nothing.
rule noun-phrase-above-word
  example (N-lC (N-aD maps)) => (N-lC (N (N-aD maps)))
  match /^N-l[AC]$/ <: (N|N-aD=tag IsTag)
  adjoinF (N Foot@) tag
