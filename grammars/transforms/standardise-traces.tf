% Spells empty elements as the Penn Treebank's second release does, whichever treebank they come from.

pass standardise-traces top-down

% MASC has some empty elements whose tag lost its brackets.
rule unbracketed-empty-element
  example (NP-SBJ -NONE- *-1) => (NP-SBJ (-NONE- *-1))
  match __ < (/^-NONE-$/=tag !< __ $+ (__=element !< __))
  createSubtree -NONE- element
  delete tag

% CRAFT writes a trace's index on its phrase.
rule index-on-phrase
  example (NP-SBJ-1 (-NONE- *T*)) => (NP-SBJ (-NONE- *T*-1))
  match /-([0-9]+)$/#1%index=phrase <: (-NONE- < /^\*(T|RNR|ICH|EXP)\*$/=trace)
  relabel trace /$/-%{index}/
  relabel phrase /-[0-9]+$//

rule second-use-of-an-index-on-an-empty-phrase
  example (S (NP-SBJ-1 (NN rain)) (VP (VBN seen) (NP-1 (-NONE- *)))) => (S (NP-SBJ-1 (NN rain)) (VP (VBN seen) (NP (-NONE- *-1))))
  match -NONE- < /^\*(PRO\*)?$/=trace >: (/-([0-9]+)$/#1%index=phrase
    >> (__ < (/-([0-9]+)$/#1%index !== =phrase [!<: (-NONE- < /^\*(PRO\*)?$/) | .. =phrase])))
  relabel trace /$/-%{index}/
  relabel phrase /-[0-9]+$//

rule null-word
  example (WHNP-1 (-NONE- *0*)) => (WHNP-1 (-NONE- 0))
  match -NONE- < /^\*0\*$/=word
  relabel word /0/

rule controlled-subject
  example (NP-SBJ (-NONE- *PRO*-1)) => (NP-SBJ (-NONE- *-1))
  match -NONE- < /^\*PRO\*/=word
  relabel word /PRO\*//
