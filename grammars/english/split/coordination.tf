% A coordination is built from the right: the conjunction takes the last conjunct, and the others join one by one.

define Separator /^CONJ$|-sep$/

rule last-uneven-conjunct
  example {N-aN} (NP-uneven (CONJ and) (PRP I)) => (N-aN (N-aN-bN and) (N I))
  /-uneven/ {$X-a$X} -> [CONJ] {$X-a$X-b$X} [...] {$X}

rule first-uneven-conjunct
  example {N} (NP-uneven (PRP you) (CONJ and) (PRP I)) => (N (N you) (N-aN (N-aN-bN and) (N I)))
  /-uneven/ {$X} -> [!CONJ+] {$X} [CONJ __ ...] {$X-a$X}

rule last-conjunct
  example {N-cN} (NP (CONJ and) (PRP I)) => (N-cN (X-cX-dX and) (N I))
  __ {$X-c$X} -> [CONJ] {X-cX-dX} [...] {$X}

rule middle-conjunct
  example {N-cN} (NP (PRP you) (CONJ and) (PRP I)) => (N-cN (N you) (N-cN (X-cX-dX and) (N I)))
  __ {$X-c$X} -> [!Separator+] {$X} [Separator ...] {$X-c$X}

rule first-conjunct
  example {N} (NP (PRP you) (CONJ and) (PRP I)) => (N (N you) (N-cN (X-cX-dX and) (N I)))
  __ {$X} -> [!Separator+] {$X} [/-sep$/* CONJ __ ...] {$X-c$X}

rule first-of-several-conjuncts
  example {N} (NP (PRP she) (,-sep ,) (PRP you) (CONJ and) (PRP I))
    => (N (N she) (N-cN (, ,) (N-cN (N you) (N-cN (X-cX-dX and) (N I)))))
  __ {$X} -> [!Separator+] {$X} [/-sep$/ ... CONJ __ ...] {$X-c$X}
