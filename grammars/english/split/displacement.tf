% Fillers and gaps.

rule right-filler-noun
  example {V-aN} (VPfin (VPfin (VBD drew) (GAP-hN (-NONE- *))) (NP-eN (PRP it)))
    => (V-aN (V-aN-hN (V-aN (V-aN-hN (V-aN-bN drew)))) (N it))
  __ {$X} -> [...] {$X-hN} {$X} [/-eN/] {N}

rule right-filler-bare-noun
  example {N} (NP (NP (JJ red) (GAP-hD (-NONE- *))) (NML-eD (NN ink)))
    => (N (N-h{N-aD} (N (N-h{N-aD} (N-b{N-aD} red)))) (N-aD ink))
  __ {$X} -> [...] {$X-h{N-aD}} {$X} [/-eD/] {N-aD}

rule right-filler-predicate
  __ {$X} -> [...] {$X-h{A-aN}} {$X} [/-eA/] {A-aN}

rule right-filler-adjunct
  __ {$X} -> [...] {$X-h{R-aN}} {$X} [/-eR/] {R-aN}

rule right-filler-clause
  __ {$X} -> [...] {$X-hC} {$X} [/-eC/] {C}

rule right-filler-infinitive
  __ {$X} -> [...] {$X-h{I-aN}} {$X} [/-eI/] {I-aN}

rule right-filler-bare-infinitive
  __ {$X} -> [...] {$X-h{B-aN}} {$X} [/-eB/] {B-aN}

rule right-filler-past-participle
  example {V-aN} (VPfin (VPfin (VBZ has) (GAP-hL (-NONE- *))) (VPperf-eL (VBN gone)))
    => (V-aN (V-aN-h{L-aN} (V-aN (V-aN-h{L-aN} (V-aN-b{L-aN} has)))) (L-aN gone))
  __ {$X} -> [...] {$X-h{L-aN}} {$X} [/-eL/] {L-aN}

% The subject may hold the gap, so it stays until the filler has gone.
rule after-right-filler
  Clause {$X} -> [... /-e[A-Z]/ ...] {$X} [__] {R-aN}

rule free-relative-noun
  /^SBARfree/ {$X} -> [/-fN/] {$X-b{V-gN}} [...] {V-gN}

rule free-relative-predicate
  /^SBARfree/ {$X} -> [/-fA/] {$X-b{V-g{A-aN}}} [...] {V-g{A-aN}}

rule free-relative-adjunct
  /^SBARfree/ {$X} -> [/-fR/] {$X-b{V-g{R-aN}}} [...] {V-g{R-aN}}

rule left-filler-noun
  __ {$X} -> [/-fN/] {N} [...] {$X-gN}

rule left-filler-predicate
  __ {$X} -> [/-fA/] {A-aN} [...] {$X-g{A-aN}}

rule left-filler-adjunct
  __ {$X} -> [/-fR/] {R-aN} [...] {$X-g{R-aN}}

rule left-filler-quotation
  __ {$X} -> [/-fS/] {S} [...] {$X-gS}

rule relative-of-clause
  example {V} (Sfin (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won))) (SBARwhich (WHNP-fN (WDT-rV which)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD hurt)))))
    => (V (V (N I) (V-aN won)) (V-rV (V (N (N-rV which)) (V-gN (V (V-gN (V-aN hurt)))))))
  __ {$X:V|Q} -> [...] {$X} [/^SBARwhich/] {V-rV}

rule relative-clause
  __ {$X:N*} -> [...] {$X} [(/^SBARrel/ !$-- CONJ <+(/^SBAR/) /^Sfin/)] {V-rN}

rule infinitival-relative-clause
  __ {$X:N*} -> [...] {$X} [(/^SBARrel/ !$-- CONJ)] {I-aN-rN}

rule adjunct-gap
  __ {$X} -> [...] {$X-g{R-aN}} {$X} [GAP-mgR] {}

rule noun-modifier-gap
  __ {$X} -> [...] {$X-g{A-aN}} {$X} [GAP-mgA] {}

rule postposed-adjunct-gap
  __ {$X} -> [...] {$X-h{R-aN}} {$X} [GAP-mhR] {}

rule postposed-noun-modifier-gap
  __ {$X} -> [...] {$X-h{A-aN}} {$X} [GAP-mhA] {}
