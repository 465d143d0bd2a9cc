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
  example {N} (NP (NP (DT all)) (SBARbare-fin-A (Sfin (NP-SBJ (PRP I)) (VPfin (VBP am) (GAP-gA (-NONE- *))))))
    => (N (N all) (V-g{A-aN} (V (N I) (V-aN (V-aN-g{A-aN} (V-aN-b{A-aN} am))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-fin-A/] {V-g{A-aN}}

rule bare-relative-of-adjunct
  example {N} (NP (NP (NNS days)) (SBARbare-fin-R (Sfin (NP-SBJ (PRP I)) (VPfin (VBP work) (GAP-mgR (-NONE- *))))))
    => (N (N (N-aD days)) (V-g{R-aN} (V (N I) (V-aN (V-aN-g{R-aN} (V-aN work))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-fin-R/] {V-g{R-aN}}

rule bare-infinitival-relative
  example {N} (NP (NP (NNS maps)) (SBARbare-inf-N (VPinf (TO to) (VPbase (VB draw) (GAP-gN (-NONE- *))))))
    => (N (N (N-aD maps)) (I-aN-gN (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-gN (B-aN-bN draw))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-N/] {I-aN-gN}

rule bare-infinitival-relative-of-predicate
  example {N} (NP (NP (NNS things)) (SBARbare-inf-A (VPinf (TO to) (VPbase (VB be) (GAP-gA (-NONE- *))))))
    => (N (N (N-aD things)) (I-aN-g{A-aN} (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-g{A-aN} (B-aN-b{A-aN} be))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-A/] {I-aN-g{A-aN}}

rule bare-infinitival-relative-of-adjunct
  example {N} (NP (NP (NN time)) (SBARbare-inf-R (VPinf (TO to) (VPbase (VB go) (GAP-mgR (-NONE- *))))))
    => (N (N (N-aD time)) (I-aN-g{R-aN} (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-g{R-aN} (B-aN go))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-inf-R/] {I-aN-g{R-aN}}

rule bare-relative-with-for
  example {N} (NP (NP (NNS maps)) (SBARbare-for-N (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB draw) (GAP-gN (-NONE- *)))))))
    => (N (N (N-aD maps)) (F-gN (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-gN (B-aN-bN draw))))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-for-N/] {F-gN}

rule bare-relative-of-adjunct-with-for
  example {N} (NP (NP (NN time)) (SBARbare-for-R (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB go) (GAP-mgR (-NONE- *)))))))
    => (N (N (N-aD time)) (F-g{R-aN} (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-g{R-aN} (B-aN go))))))))
  __ {$X:N*} -> [...] {$X} [/^SBARbare-for-R/] {F-g{R-aN}}

rule phrase-after-noun
  example {N} (NP (NP (DT some)) (PP (IN of) (NP (PRP us)))) => (N (N some) (A-aN (A-aN-bN of) (N us)))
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

rule bracketed-name-after-noun
  example {N-aD} (NP (NN database) (-LRB- -LRB-) (NN SED)) => (N-aD (N-aD (N-aD database) (-LRB- -LRB-)) (A-aN SED))
  Nominal {$X:N*} -> [... /^(NN|NML)/ /^-LRB-/] {$X} [/^(NN|NML)/] {A-aN}

rule adjective-after-pronoun
  example {N} (NP (NP (NN something)) (JJ new)) => (N (N (N-aD something)) (A-aN new))
  Nominal {$X:N*} -> [... /^(NP|PRP($|-)|WP($|-))/ (!/^NN/ !<- POS)*] {$X} [(/^JJ/ !$- (__ <- POS))] {A-aN}

rule before-determiner
  example {N} (NP (PDT all) (DT the) (NNS maps)) => (N (A-aN all) (N (D the) (N-aD maps)))
  NounPhrase {N} -> [__] {A-aN} [... Determiner __ ...] {N}

rule determiner
  example {N} (NP (DT a) (NN map)) => (N (D a) (N-aD map))
  NounPhrase {N} -> [Determiner] {D} [...] {N-aD}

rule determiner-of-free-relative
  example {N-b{V-gN}} (WHNP (WDT what) (NN money)) => (N-b{V-gN} (D what) (N-b{V-gN}-aD money))
  NounPhrase {N-b$Y} -> [Determiner] {D} [...] {N-b$Y-aD}

rule no-determiner
  example {N} (NP (JJ old) (NNS maps)) => (N (N-aD (A-aN old) (N-aD maps)))
  (Nominal <2 __ [!<- /^(NP|WHNP|PRP|DT|WP|WDT|EX|S[a-zB]|PP|AD)/ | <- (Complement $- /^NN/)]) {N} -> {N-aD}

rule amount
  example {N-aD} (QP ($ $) (CD 5) (CD million)) => (N-aD (N-aD $) (A-aN (R-aN 5) (A-aN million)))
  /^(NP|NML|QP|ADJP)/ {$X:N*} -> [Currency] {$X} [!Currency+] as QP {A-aN}

rule that-clause-of-noun
  example {N} (NP (NN proof) (SBARthat (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)))))
    => (N (N-aD (N-aD-bC proof) (C (C-bV that) (V (N I) (V-aN won)))))
  Nominal {$X} -> [... /^NN/] {$X-bC} [/^SBARthat/] {C}

rule for-clause-of-noun
  example {N} (NP (NN leave) (SBARfor (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB go))))))
    => (N (N-aD (N-aD-bF leave) (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN go))))))
  Nominal {$X} -> [... /^NN/] {$X-bF} [/^SBARfor/] {F}

rule question-of-noun
  example {N} (NP (NN doubt) (SBARq (IN-i whether) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)))))
    => (N (N-aD (N-aD-b{V-iN} doubt) (V-iN (V (V-bV (V-bV-iN whether)) (V (N I) (V-aN won))))))
  Nominal {$X} -> [... /^NN/] {$X-b{V-iN}} [/^SBARq/] {V-iN}

rule infinitive-of-noun
  example {N} (NP (NNS plans) (VPinf (TO to) (VPbase (VB go))))
    => (N (N-aD (N-aD-b{I-aN} plans) (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  Nominal {$X} -> [... /^NN/] {$X-b{I-aN}} [/^VPinf/] {I-aN}
