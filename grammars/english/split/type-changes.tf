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

% An adjunct that shares the subject of a passive stays outside it. Inside, it would share the agent.
define Sharing (/^(VP|FRAG|PP|SBAR($|-))/ [== /-subj/ [== Adverbial | $- Comma] | == @PP|SBAR <+(@PP|SBAR) /-subj/])

rule adjunct-of-passive
  example {A-aN} (VPpass (VBN sent) (GAP-vN (-NONE- *)) (VPinf-PRP-subj (TO to) (VPbase (VB look))))
    => (A-aN (A-aN (L-aN-vN (L-aN (L-aN-vN (L-aN-bN sent))))) (R-aN (I-aN (I-aN-b{B-aN} to) (B-aN look))))
  /^VPpass/ {A-aN} -> [... Verb ...] {A-aN} [Sharing] {R-aN}

rule after-adjunct-of-passive
  example {A-aN} (VPpass (VBN sent) (GAP-vN (-NONE- *)) (VPing-ADV-subj (VBG running)) (ADVP (RB again)))
    => (A-aN (A-aN (A-aN (L-aN-vN (L-aN (L-aN-vN (L-aN-bN sent))))) (R-aN (A-aN running))) (R-aN again))
  /^VPpass/ {A-aN} -> [... GAP-vN ... Sharing ...] {A-aN} [(__ [== /^(PP|ADVP|PRN|CIT|REF)/ | == Adverbial])] {R-aN}

rule passive
  example {A-aN} (VPpass (VBN drawn) (GAP-vN (-NONE- *))) => (A-aN (L-aN-vN (L-aN (L-aN-vN (L-aN-bN drawn)))))
  (/^VPpass/ < Verb [< GAP-vN | < (@PP < GAP-vN)]) {A-aN} -> {L-aN-vN}

% An adjunct with nobody in the sentence as its subject gets there by way of a category that needs none.
rule infinitive-of-nobody
  example {R-aN} (VPinf-arb (TO to) (VPbase (VB begin))) => (R-aN (N (I-aN (I-aN-b{B-aN} to) (B-aN begin))))
  /^VPinf.*-arb/ {R-aN} -> {N}

rule participle-of-nobody
  example {R-aN} (VPing-arb (VBG speaking)) => (R-aN (S (A-aN speaking)))
  /^VP.*-arb/ {R-aN} -> {S}

rule predicate-of-subject
  example {R-aN} (FRAG-subj (ADJP-PRD (JJ hungry))) => (R-aN (A-aN hungry))
  (/^FRAG.*-subj/ < /-PRD/) {R-aN} -> {A-aN}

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
