% A relative clause's antecedent is a noun phrase or a whole clause. One that stands in a verb phrase is brought to either.

pass antecedents bottom-up

define Loose (/^SBARrel(?!.*-(cleft|e[A-Z]))/=clause !>+(/^(SBAR|PRN|UCP)/) NounPhrase)

rule of-clause
  example (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won) (, ,) (SBARrel (WHNP-fN (WDT-r which)) (Sfin (VPfin (VBD hurt))))))
    => (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won) (, ,)) (SBARwhich (WHNP-fN (WDT-rV which)) (Sfin (VPfin (VBD hurt)))))
  match Loose < (Filler << (/-r$/=word < /^(?i)which$/)) < /^Sfin/ [, /^([,;]|-+|[–—(]|-LRB-)$/ | !$- NounPhrase]
  relabel clause /^SBARrel/SBARwhich/
  relabel word /$/V/

rule of-neighbour
  example (VPfin (VBD met) (NP (NNP Bo)) (SBARrel (WHNP-fN (WP-r who)) (Sfin (VPfin (VBD left)))))
    => (VPfin (VBD met) (NP (NP (NNP Bo)) (SBARrel (WHNP-fN (WP-r who)) (Sfin (VPfin (VBD left))))))
  match Loose !$ CONJ [$- NounPhrase=noun | $- (Comma=mark $- NounPhrase=noun)]
  adjoinF (NP=whole @) noun
  relabel whole /^.+$/={noun}/
  relabel noun NP
  if exists mark move mark >-1 whole
  move clause >-1 whole

% The clause climbs along the right edge, after the punctuation that follows it.
rule lift
  example (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won) (SBARwhich (WDT-rV which)) (. .)))
    => (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)) (SBARwhich (WDT-rV which)) (. .))
  match VerbPhrase=phrase < (/^SBARwhich/ $-- Solid !$++ Solid) <- !/^GAP/=last > /^(VP|Sfin|Sinv)/ !$++ Solid
  move last $- phrase

pass stranded-antecedents bottom-up

% Where it does not follow a whole clause, it is an aside with *which* as a plain pronoun.
rule aside
  example (VPfin (VBD won) (SBARwhich (WDT-rV which)) (NP (NN gold))) => (VPfin (VBD won) (Sfin-ADV (WDT which)) (NP (NN gold)))
  match /^SBARwhich/=clause [!> /^S(fin|inv)/ | $++ Solid | !$-- Main] << /-rV$/=word
  relabel clause Sfin-ADV
  relabel word /-rV$//
