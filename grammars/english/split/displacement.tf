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
  example {V-aN} (VPfin (VPfin (VBZ is) (GAP-hA (-NONE- *))) (ADJP-eA (JJ old)))
    => (V-aN (V-aN-h{A-aN} (V-aN (V-aN-h{A-aN} (V-aN-b{A-aN} is)))) (A-aN old))
  __ {$X} -> [...] {$X-h{A-aN}} {$X} [/-eA/] {A-aN}

rule right-filler-adjunct
  example {V-aN} (VPfin (VPfin (VBD left) (GAP-mhR (-NONE- *))) (ADVP-eR (RB early)))
    => (V-aN (V-aN-h{R-aN} (V-aN (V-aN-h{R-aN} (V-aN left)))) (R-aN early))
  __ {$X} -> [...] {$X-h{R-aN}} {$X} [/-eR/] {R-aN}

rule right-filler-clause
  example {V-aN} (VPfin (VPfin (VBD knew) (GAP-hC (-NONE- *))) (SBARthat-eC (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)))))
    => (V-aN (V-aN-hC (V-aN (V-aN-hC (V-aN-bC knew)))) (C (V (N I) (V-aN won))))
  __ {$X} -> [...] {$X-hC} {$X} [/-eC/] {C}

rule right-filler-infinitive
  example {V-aN} (VPfin (VPfin (VBD tried) (GAP-hI (-NONE- *))) (VPinf-eI (TO to) (VPbase (VB go))))
    => (V-aN (V-aN-h{I-aN} (V-aN (V-aN-h{I-aN} (V-aN-b{I-aN} tried)))) (I-aN (I-aN-b{B-aN} to) (B-aN go)))
  __ {$X} -> [...] {$X-h{I-aN}} {$X} [/-eI/] {I-aN}

rule right-filler-bare-infinitive
  example {V-aN} (VPfin (VPfin (MD can) (GAP-hB (-NONE- *))) (VPbase-eB (VB go)))
    => (V-aN (V-aN-h{B-aN} (V-aN (V-aN-h{B-aN} (V-aN-b{B-aN} can)))) (B-aN go))
  __ {$X} -> [...] {$X-h{B-aN}} {$X} [/-eB/] {B-aN}

rule right-filler-past-participle
  example {V-aN} (VPfin (VPfin (VBZ has) (GAP-hL (-NONE- *))) (VPperf-eL (VBN gone)))
    => (V-aN (V-aN-h{L-aN} (V-aN (V-aN-h{L-aN} (V-aN-b{L-aN} has)))) (L-aN gone))
  __ {$X} -> [...] {$X-h{L-aN}} {$X} [/-eL/] {L-aN}

% The subject may hold the gap, so it stays until the filler has gone.
rule after-right-filler
  example {V} (Sfin (NP-SBJ (PRP I)) (VPfin (VBD drew) (GAP-hN (-NONE- *))) (NP-eN (PRP it)) (ADVP (RB too)))
    => (V (V (V-hN (V (N I) (V-aN (V-aN-hN (V-aN-bN drew))))) (N it)) (R-aN too))
  Clause {$X} -> [... /-e[A-Z]/ ...] {$X} [__] {R-aN}

rule free-relative-noun
  example {N} (SBARfree (WHNP-fN (WP what)) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD drew) (GAP-gN (-NONE- *)))))
    => (N (N-b{V-gN} what) (V-gN (V (N I) (V-aN (V-aN-gN (V-aN-bN drew))))))
  /^SBARfree/ {$X} -> [/-fN/] {$X-b{V-gN}} [...] {V-gN}

rule free-relative-predicate
  example {N} (SBARfree (WHNP-fA (WP what)) (Sfin (NP-SBJ (PRP I)) (VPfin (VBP am) (GAP-gA (-NONE- *)))))
    => (N (N-b{V-g{A-aN}} what) (V-g{A-aN} (V (N I) (V-aN (V-aN-g{A-aN} (V-aN-b{A-aN} am))))))
  /^SBARfree/ {$X} -> [/-fA/] {$X-b{V-g{A-aN}}} [...] {V-g{A-aN}}

rule free-relative-adjunct
  example {R-aN} (SBARfree (WHADVP-fR (WRB when)) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD left) (GAP-mgR (-NONE- *)))))
    => (R-aN (R-aN-b{V-g{R-aN}} when) (V-g{R-aN} (V (N I) (V-aN (V-aN-g{R-aN} (V-aN left))))))
  /^SBARfree/ {$X} -> [/-fR/] {$X-b{V-g{R-aN}}} [...] {V-g{R-aN}}

rule left-filler-noun
  example {V} (Sfin (NP-fN (DT This)) (NP-SBJ (PRP I)) (VPfin (VBD drew) (GAP-gN (-NONE- *))))
    => (V (N This) (V-gN (V (N I) (V-aN (V-aN-gN (V-aN-bN drew))))))
  __ {$X} -> [/-fN/] {N} [...] {$X-gN}

rule left-filler-predicate
  example {V} (Sfin (ADJP-fA (JJ Old)) (NP-SBJ (PRP I)) (VPfin (VBP am) (GAP-gA (-NONE- *))))
    => (V (A-aN Old) (V-g{A-aN} (V (N I) (V-aN (V-aN-g{A-aN} (V-aN-b{A-aN} am))))))
  __ {$X} -> [/-fA/] {A-aN} [...] {$X-g{A-aN}}

rule left-filler-adjunct
  example {V} (Sfin (ADVP-fR (RB There)) (NP-SBJ (PRP I)) (VPfin (VBD sat) (GAP-mgR (-NONE- *))))
    => (V (R-aN There) (V-g{R-aN} (V (N I) (V-aN (V-aN-g{R-aN} (V-aN sat))))))
  __ {$X} -> [/-fR/] {R-aN} [...] {$X-g{R-aN}}

rule left-filler-quotation
  example {V} (Sfin (INTJ-fS (UH No)) (NP-SBJ (PRP I)) (VPfin (VBD said) (GAP-gS (-NONE- *))))
    => (V (S No) (V-gS (V (N I) (V-aN (V-aN-gS (V-aN-bS said))))))
  __ {$X} -> [/-fS/] {S} [...] {$X-gS}

rule relative-of-clause
  example {V} (Sfin (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won))) (SBARwhich (WHNP-fN (WDT-rV which)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD hurt)))))
    => (V (V (N I) (V-aN won)) (V-rV (V (N (N-rV which)) (V-gN (V (V-gN (V-aN hurt)))))))
  __ {$X:V|Q} -> [...] {$X} [/^SBARwhich/] {V-rV}

rule relative-clause
  example {N} (NP (NP (DT those)) (SBARrel (WHNP-fN (WP-r who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD left)))))
    => (N (N those) (V-rN (V (N (N-rN who)) (V-gN (V (V-gN (V-aN left)))))))
  __ {$X:N*} -> [...] {$X} [(/^SBARrel/ !$-- CONJ <+(/^SBAR/) /^Sfin/)] {V-rN}

rule infinitival-relative-clause
  example {N} (NP (NP (NN time)) (SBARrel (WHPP-fR (IN in) (WHNP (WDT-r which))) (VPinf (TO to) (VPbase (VB go) (GAP-mgR (-NONE- *))))))
    => (N (N (N-aD time)) (I-aN-rN (I-aN (R-aN (R-aN-bN in) (N (N-rN which))) (I-aN-g{R-aN} (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-g{R-aN} (B-aN go))))))))
  __ {$X:N*} -> [...] {$X} [(/^SBARrel/ !$-- CONJ)] {I-aN-rN}

rule adjunct-gap
  example {V-aN} (VPfin (VBD left) (GAP-mgR (-NONE- *))) => (V-aN (V-aN-g{R-aN} (V-aN left)))
  __ {$X} -> [...] {$X-g{R-aN}} {$X} [GAP-mgR] {}

rule noun-modifier-gap
  example {N} (NP (NP (DT some)) (GAP-mgA (-NONE- *))) => (N (N-g{A-aN} (N some)))
  __ {$X} -> [...] {$X-g{A-aN}} {$X} [GAP-mgA] {}

rule postposed-adjunct-gap
  example {A-aN} (ADJP (JJR older) (GAP-mhR (-NONE- *))) => (A-aN (A-aN-h{R-aN} (A-aN older)))
  __ {$X} -> [...] {$X-h{R-aN}} {$X} [GAP-mhR] {}

rule postposed-noun-modifier-gap
  example {N} (NP (NP (DT some)) (GAP-mhA (-NONE- *))) => (N (N-h{A-aN} (N some)))
  __ {$X} -> [...] {$X-h{A-aN}} {$X} [GAP-mhA] {}
