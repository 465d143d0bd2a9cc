% Subjects, and what stands before the head in phrases that start with their head.

rule before-inverted-verb
  example {Q} (Sinv (CC But) (MD can) (NP-SBJ (PRP I)) (VPbase (VB go)))
    => (Q (R-aN But) (Q (Q-b{B-aN} (Q-b{B-aN}-bN (V-aN-b{B-aN} can)) (N I)) (B-aN go)))
  /^Sinv/ {$X} -> [!Verb] {R-aN} [... Verb ...] {$X}

rule inverted-auxiliary
  example {Q} (Sinv (MD can) (NP-SBJ (PRP I)) (VPbase (VB go)))
    => (Q (Q-b{B-aN} (Q-b{B-aN}-bN (V-aN-b{B-aN} can)) (N I)) (B-aN go))
  Verb {Q-b$Y-bN} -> {V-aN-b$Y}

rule before-verb-with-late-subject
  example {V} (Sfin (ADVP (RB Then)) (VPfin (VBD came)) (NP-SBJ (PRP this)))
    => (V (R-aN Then) (V (V-bN (V-aN came)) (N this)))
  /^Sfin/ {$X} -> [!Main] {R-aN} [!Subject* Main !Subject* Subject !Main*] {$X}

rule late-subject
  example {V} (Sfin (VPfin (VBD said) (GAP-gS (-NONE- *))) (NP-SBJ (PRP she)))
    => (V (V-bN (V-aN (V-aN-gS (V-aN-bS said)))) (N she))
  /^Sfin/ {V} -> [/^VPfin/ !Subject*] {V-bN} {V-aN} [Subject] {N}

rule after-late-subject
  example {V} (Sfin (VPfin (VBD came)) (NP-SBJ (PRP this)) (ADVP (RB too)))
    => (V (V (V-bN (V-aN came)) (N this)) (R-aN too))
  /^Sfin/ {V} -> [/^VPfin/ ... Subject !Main*] {V} [!Main] {R-aN}

rule stray-before-subject
  guess
  example {V} (Sfin (NP (PRP this)) (NP-SBJ (PRP I)) (VPfin (VBP see))) => (V (R-aN (N this)) (V (N I) (V-aN see)))
  /^S(fin|inf|small)/ {$X} -> [(!Adjunct !== SYM ![== @SBAR < IN])] {R-aN} [... Subject ...] {$X}

rule before-subject
  example {V} (Sfin (ADVP (RB Then)) (NP-SBJ (PRP I)) (VPfin (VBD left))) => (V (R-aN Then) (V (N I) (V-aN left)))
  /^S(fin|inf|small)/ {$X} -> [__] {R-aN} [... Subject ...] {$X}

rule subject-gap
  example {V} (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD left))) => (V (V-gN (V-aN left)))
  /^S(fin|inf|small)/ {$X} -> [GAP-gN-SBJ] {} [...] as FRAG {$X-gN} {$X-aN}

rule subject
  example {V} (Sfin (NP-SBJ (PRP I)) (VPfin (VBP see))) => (V (N I) (V-aN see))
  /^S(fin|inf|small)/ {$X} -> [Subject] {N} [...] as FRAG {$X-aN}

rule stray-before-verb
  guess
  example {V-aN} (VPfin (NP (PRP this)) (VBP see)) => (V-aN (R-aN (N this)) (V-aN see))
  VerbPhrase {$X} -> [(!Adjunct !== Verb !== Main !$+ /^(HYPH|VB[NG])/)] {R-aN} [... (__ [== Verb | == Main]) ...] {$X}

rule before-verb
  example {V-aN} (VPfin (ADVP (RB never)) (VBD left)) => (V-aN (R-aN never) (V-aN left))
  VerbPhrase {$X} -> [!Verb] {R-aN} [... Verb ...] {$X}

rule before-inner-verb-phrase
  example {B-aN} (VPbase (INTJ (UH Please)) (VPbase (VB go))) => (B-aN (R-aN Please) (B-aN go))
  VerbPhrase {$X} -> [(!Verb !== Main)] {R-aN} [... Main ...] {$X}

% In *out of* and *so that*, the last word is the head.
define Subordinator /^(PP|WHPP|SBAR($|[-=]|that|for|q|bare))/
define Marker /^(IN|TO|VB|RP)/

rule before-preposition-as-noun
  example {N} (PP (RB just) (IN after) (NP (PRP this))) => (N (A-aN just) (N (N-bN after) (N this)))
  Subordinator {$X:N*} -> [__] {A-aN} [/^(RB|ADVP|NN|JJ|DT|IN)/* Marker ...] {$X}

rule before-preposition
  example {R-aN} (PP (IN because) (IN of) (NP (PRP it))) => (R-aN (R-aN because) (R-aN (R-aN-bN of) (N it)))
  Subordinator {$X} -> [__] {R-aN} [/^(RB|ADVP|NN|JJ|DT|IN|EDITED|INTJ)/* Marker ...] {$X}

rule before-inner-phrase
  example {R-aN} (PP (ADVP (RB only)) (PP (IN for) (NP (PRP us)))) => (R-aN (R-aN only) (R-aN (R-aN-bN for) (N us)))
  Subordinator {$X:A*|R*|S|C|V} -> [/^(RB|ADVP|NP|CC|EDITED|INTJ|PRN|REF|LST)/] {R-aN} [... /^(PP|SBAR|IN|Sfin)/ ...] {$X}
