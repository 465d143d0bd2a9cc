% Ties each trace of a parser's tree to its antecedent. prepare.tf says how the two are marked.

define Unindexed !== /-[0-9]+$/
define Indexed /-([0-9]+)$/#1%index
define Movement /^\*T\*-BOUND$/
define Wh /^WH/
define Bound /^\*-BOUND$/

include "mend.tf"

pass link each

% `>>` tries the nearest phrase first.
rule wh-trace
  example (SBAR (WHNP (WP who)) (S (NP-SBJ (-NONE- *T*-BOUND)) (VP (VBD left))))
    => (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))
  match Movement=trace >> (__ $-- (Wh=filler Unindexed > @SBAR|SBARQ)) [
    > (__ > @NP|NML) == (__ >> (__ $-- (=filler == /^WHNP/))) | > (__ > !@NP|NML|S|SBAR|SQ|SINV|SBARQ|FRAG|VP)]
  relabel trace /-BOUND//
  coindex filler trace

rule fronted-phrase
  example (S (S-TPC (UH Yes)) (NP-SBJ (PRP I)) (VP (VBD said) (S (-NONE- *T*-BOUND))))
    => (S (S-TPC-1 (UH Yes)) (NP-SBJ (PRP I)) (VP (VBD said) (S (-NONE- *T*-1))))
  match Movement=trace >> (__ $-- (/-TPC/=filler Unindexed))
  relabel trace /-BOUND//
  coindex filler trace

rule quotation-around-its-speaker
  match Movement=trace > (__ > /^(S|FRAG)/) >> (@PRN >> (/^(S|SINV|SQ|SBARQ)($|-)/=filler Unindexed))
  relabel trace /-BOUND//
  coindex filler trace

rule trace-of-another-kind-of-wh-phrase
  match Movement=trace >> (__ $-- (Wh=filler Unindexed > @SBAR|SBARQ))
  relabel trace /-BOUND//
  coindex filler trace

rule fronted-phrase-without-its-tag
  match Movement=trace > (__ > /^(S|FRAG)/) >> (@VP $-- (/^(S|FRAG)/=filler Unindexed !== /-(SBJ|ADV|TMP|PRP)/))
  relabel trace /-BOUND//
  coindex filler trace

rule second-trace
  example (SBAR (WHNP (WP what)) (VP (NP (-NONE- *T*-BOUND)) (NP (-NONE- *T*-BOUND))))
    => (SBAR (WHNP-1 (WP what)) (VP (NP (-NONE- *T*-1)) (NP (-NONE- *T*-1))))
  match Movement=trace >> (__ $-- (/-TPC|^WH/ == Indexed))
  relabel trace /BOUND/%{index}/

rule moved-to-the-right
  match /^\*(ICH|RNR|EXP)\*-BOUND$/#1%kind=trace >> (__ $++ (__ [== /-(ICH|RNR|EXP)$/#1%kind=filler | << /-(ICH|RNR|EXP)$/#1%kind=filler]))
  relabel trace /-BOUND//
  coindex filler trace

rule second-trace-of-a-shared-phrase
  match /^\*RNR\*-BOUND$/=trace >> (__ $++ /-RNR-([0-9]+)$/#1%index)
  relabel trace /BOUND/%{index}/

% A passive's object, and an empty subject, point to the nearest subject above them; the latter to an object before it.
define Antecedent [> (__ > /-SBJ/) >> (@S $-- (@NP=antecedent !== /-(TMP|ADV|PRD)/ !<: -NONE-) > @VP !== /-(PRP|ADV)/)
  | >> (__ $ (/^(NP|S).*-SBJ/=antecedent))]

rule antecedent
  example (S (NP-SBJ (NN rain)) (VP (VBN seen) (NP (-NONE- *-BOUND))))
    => (S (NP-SBJ-1 (NN rain)) (VP (VBN seen) (NP (-NONE- *-1))))
  match Bound=trace Antecedent ?== (__ : (=antecedent == /-([0-9]+)$/#1%index=indexed))
  if exists indexed relabel trace /BOUND/%{index}/
  if not exists indexed [relabel trace /-BOUND//] [coindex antecedent trace]

pass tidy top-down

rule no-antecedent
  example (NP (-NONE- *-BOUND)) => (NP (-NONE- *))
  match -NONE- < Bound=trace
  relabel trace /-BOUND//

rule trace-of-nothing
  example (VP (VBD saw) (NP (-NONE- *T*-BOUND))) => (VP (VBD saw))
  match -NONE-=empty < /-BOUND$/
  prune empty

rule mark
  example (PP-ICH-1 (IN in)) => (PP-1 (IN in))
  match /^[A-Z].*-(ICH|RNR|EXP)/=phrase < (__ < __)
  relabel phrase /-(ICH|RNR|EXP)//

rule gap-mark
  example (VBD|Gap=2 saw) => (VBD saw)
  match /\|Gap=/=tag < (__ !< __)
  relabel tag /\|Gap=.*//
