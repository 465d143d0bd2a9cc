% Noun phrases, verb phrases and clauses have a category of their own, and reach any other through the type-changing
% rules. Other phrases hand whatever category they are given to their head word.

rule possessive
  example {D} (NP (NNP Ana) (POS 's)) => (D (N (N-aD Ana)) (D-aN 's))
  NounPhrase {$X} -> [!CONJ+] {N} [POS] {$X-aN}

rule one-word-compound
  /^(NML|NX)/ {A-aN} -> [/^(?!NML|NX)/] {A-aN}

rule compound
  /^(NML|NX)($|[-=])/ {A-aN} -> {N-aD}

rule amount-as-modifier
  (/^(QP|ADJP)/ < Currency) {A-aN} -> {N-aD}

rule noun-phrase
  example {R-aN} (NP-TMP (NN today)) => (R-aN (N (N-aD today)))
  NounPhrase {A-aN|R-aN|S} -> {N}

rule noun-as-utterance
  /^NN/ {S} -> {N}

rule bare-noun
  /^NN/ {N} -> {N-aD}

rule adjective-as-utterance
  /^(ADJP|PP)/ {S} -> {A-aN}

% Verb phrases

rule passive
  example {A-aN} (VPpass (VBN drawn) (GAP-vN (-NONE- *))) => (A-aN (L-aN-vN (L-aN (L-aN-vN (L-aN-bN drawn)))))
  (/^VPpass/ < Verb [< GAP-vN | < (@PP < GAP-vN)]) {A-aN} -> {L-aN-vN}

rule infinitive
  /^VPinf/ {N|A-aN|R-aN} -> {I-aN}

rule gerund
  /^VPing/ {N} -> {G-aN}

rule participle
  /^VP(ing|pass|perf)/ {R-aN|S} -> {A-aN}

rule infinitive-as-utterance
  /^VPinf/ {S} -> {A-aN}

rule imperative
  /^VPbase/ {S} -> {B-aN}

rule dropped-subject
  /^VPfin/ {S} -> {V-aN}

% Clauses

rule finite-clause
  /^Sfin/ {S|C} -> {V}

rule polar-question
  /^Sinv/ {S} -> {Q}

rule verbless-clause
  /^S(small|inf)/ {S} -> {A}

rule inverted-question
  /^SBARinv/ {S} -> {Q-iN}

rule question
  /^SBARq/ {S|N} -> {V-iN}

rule reporting-clause
  /-report/ {R-aN} -> {V-gS}

% A relative clause is attached by its own rule where it can be; in brackets or among unlike conjuncts it is a modifier.
rule relative-as-modifier
  /^SBAR(rel|bare-fin-N)/ {A-aN} -> {V-rN}

rule relative-as-adjunct
  /^SBAR(rel|bare-fin-N)/ {R-aN|S} -> {A-aN}

rule free-relative
  /^SBARfree/ {A-aN|S} -> {N}

rule clause-as-predicate
  /^(S[a-z]|SBAR(q|inv))/ {A-aN} -> {N}

rule clause-as-mention-or-aside
  /^(VP|S[a-z]|SBAR(q|inv|rel))/ {N|R-aN} -> {S}
