% Noun phrases: what follows the noun comes off first, then the determiner, then complements, then what precedes it.

define Determiner (/^(DT|PRP\$|PRO\$|WDT|WP\$|WP($|-)|NP|WHNP)/ [!== /^(WH)?NP/ | <- POS | <- (__ <- POS)])
define Head /^(NN|NP|NML|NX|WHNP|PRP($|-)|WP($|-)|FW|ADD)/
define Nominal /^(NP|NML|NX|NAC|WHNP|QP)($|[-=])/
define Complement /^(SBAR(that|for|q)|VPinf)(?!.*-(ADV|PRP))/

rule bare-relative
  example {N} (NP (NP (DT all)) (SBARbare-fin-N (VPfin (VBD saw) (GAP-gN (-NONE- *)))))
    => (N (N all) (V-gN (V (V-gN (V-bN saw)))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-fin-N/] {V-gN}

rule bare-relative-of-predicate
  __ {$X:N*} -> [...] {$X} [/^SBARbare-fin-A/] {V-g{A-aN}}

rule bare-relative-of-adjunct
  __ {$X:N*} -> [...] {$X} [/^SBARbare-fin-R/] {V-g{R-aN}}

rule bare-infinitival-relative
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-N/] {I-aN-gN}

rule bare-infinitival-relative-of-predicate
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-A/] {I-aN-g{A-aN}}

rule bare-infinitival-relative-of-adjunct
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-R/] {I-aN-g{R-aN}}

rule bare-relative-with-for
  __ {$X:N*} -> [...] {$X} [/^SBARbare-for-N/] {F-gN}

rule bare-relative-of-adjunct-with-for
  __ {$X:N*} -> [...] {$X} [/^SBARbare-for-R/] {F-g{R-aN}}

rule phrase-after-noun
  Nominal {$X:N*} -> [... !/^(LST|CC|EDITED|INTJ)/ Punctuation*] {$X}
      [(/^(PP|WHPP|S[a-zB]|VP|PRN|RRC|FRAG|INTJ|CIT|REF|EDITED|NAC|X$)/ [!== Complement | !$- /^NN/])] {A-aN}

rule modifier-after-noun
  example {N} (NP (NP (PRP we)) (DT all)) => (N (N we) (A-aN all))
  Nominal {$X:N*} -> [... (Head !<- POS) ...] {$X} [(/^(NP|WHNP|AD|UCP|QP|RB|DT|PRP|WP|WRB|IN|RP|UH|CD)/ !$- /^HYPH/ !$-- Currency !$-- (__ <- POS !$++ Head))] {A-aN}

% *Lanes 1-8*, *BAG-1*, *CD3 +*, *factor(s)*: the noun is the head.
define Tag (/^(CD|SYM|AFX|NML|QP)/ !< /^(NN|NML|NP|JJ|FW|VB)/ !< /^[%°]/)

rule tag-after-noun
  example {N-aD} (NP (NN BAG) (HYPH -) (CD 1)) => (N-aD (N-aD (N-aD BAG) (: -)) (A-aN 1))
  Nominal {$X:N*} -> [... (/^(NN|NML)/ !== Tag) /^(CD|SYM|HYPH|-LRB-)/*] {$X} [Tag] {A-aN}

rule adjective-after-pronoun
  Nominal {$X:N*} -> [... /^(NP|PRP($|-)|WP($|-))/ (!/^NN/ !<- POS)*] {$X} [(/^JJ/ !$- (__ <- POS))] {A-aN}

rule before-determiner
  NounPhrase {N} -> [__] {A-aN} [... Determiner __ ...] {N}

rule determiner
  example {N} (NP (DT a) (NN map)) => (N (D a) (N-aD map))
  NounPhrase {N} -> [Determiner] {D} [...] {N-aD}

rule determiner-of-free-relative
  example {N-b{V-gN}} (WHNP (WDT what) (NN money)) => (N-b{V-gN} (D what) (N-b{V-gN}-aD money))
  NounPhrase {N-b$Y} -> [Determiner] {D} [...] {N-b$Y-aD}

rule no-determiner
  (Nominal <2 __ [!<- /^(NP|WHNP|PRP|DT|WP|WDT|EX|S[a-zB]|PP|AD)/ | <- (Complement $- /^NN/)]) {N} -> {N-aD}

rule amount
  example {N-aD} (QP ($ $) (CD 5) (CD million)) => (N-aD (N-aD $) (A-aN (R-aN 5) (A-aN million)))
  /^(NP|NML|QP|ADJP)/ {$X:N*} -> [Currency] {$X} [!Currency+] as QP {A-aN}

rule that-clause-of-noun
  Nominal {$X} -> [... /^NN/] {$X-bC} [/^SBARthat/] {C}

rule for-clause-of-noun
  Nominal {$X} -> [... /^NN/] {$X-bF} [/^SBARfor/] {F}

rule question-of-noun
  Nominal {$X} -> [... /^NN/] {$X-b{V-iN}} [/^SBARq/] {V-iN}

rule infinitive-of-noun
  Nominal {$X} -> [... /^NN/] {$X-b{I-aN}} [/^VPinf/] {I-aN}
