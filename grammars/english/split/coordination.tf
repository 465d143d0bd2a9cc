% A coordination is built from the right: the conjunction takes the last conjunct, and the others join one by one.

define Separator /^CONJ$|-sep$/

rule last-conjunct
  __ {$X-c$X} -> [CONJ] {X-cX-dX} [...] {$X}

rule middle-conjunct
  __ {$X-c$X} -> [!Separator+] {$X} [Separator ...] {$X-c$X}

rule first-conjunct
  example {N} (NP (PRP you) (CONJ and) (PRP I)) => (N (N you) (N-cN (X-cX-dX and) (N I)))
  __ {$X} -> [!Separator+] {$X} [/-sep$/* CONJ __ ...] {$X-c$X}

rule first-of-several-conjuncts
  __ {$X} -> [!Separator+] {$X} [/-sep$/ ... CONJ __ ...] {$X-c$X}
