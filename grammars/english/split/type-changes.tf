% Noun phrases, verb phrases and clauses have a category of their own, and reach any other through the type-changing
% rules. Other phrases hand whatever category they are given to their head word.

rule possessive
  example {D} (NP (NNP Ana) (POS 's)) => (D (N (N-aD Ana)) (D-aN 's))
  NounPhrase {$X} -> [!CONJ+] {N} [POS] {$X-aN}

rule one-word-compound
  example {A-aN} (NML (NN road)) => (A-aN road)
  /^(NML|NX)/ {A-aN} -> [/^(?!NML|NX)/] {A-aN}

rule compound
  example {A-aN} (NML (NN road) (NN map)) => (A-aN (N-aD (A-aN road) (N-aD map)))
  /^(NML|NX)($|[-=])/ {A-aN} -> {N-aD}

rule amount-as-modifier
  example {A-aN} (ADJP ($ $) (CD 5)) => (A-aN (N-aD (N-aD $) (A-aN 5)))
  (/^(QP|ADJP)/ < Currency) {A-aN} -> {N-aD}

rule noun-phrase
  example {R-aN} (NP-TMP (NN today)) => (R-aN (N (N-aD today)))
  NounPhrase {A-aN|R-aN|S} -> {N}

rule noun-as-utterance
  example {S} (NN Tea) => (S (N (N-aD Tea)))
  /^NN/ {S} -> {N}

rule bare-noun
  example {N} (NNS maps) => (N (N-aD maps))
  /^NN/ {N} -> {N-aD}

rule adjective-as-utterance
  example {S} (ADJP (JJ Good)) => (S (A-aN Good))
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

% A modifier with nobody in the sentence as its subject gets there by way of a category that needs none.
rule infinitive-of-nobody
  example {R-aN} (VPinf-arb (TO to) (VPbase (VB begin))) => (R-aN (N (I-aN (I-aN-b{B-aN} to) (B-aN begin))))
  /^VPinf.*-arb/ {R-aN|A-aN} -> {N}

rule participle-of-nobody
  example {R-aN} (VPing-arb (VBG speaking)) => (R-aN (S (A-aN speaking)))
  /^VP.*-arb/ {R-aN} -> {S}

rule predicate-of-subject
  example {R-aN} (FRAG-subj (ADJP-PRD (JJ hungry))) => (R-aN (A-aN hungry))
  (/^FRAG.*-subj/ < /-PRD/) {R-aN} -> {A-aN}

rule infinitive
  example {R-aN} (VPinf (TO to) (VPbase (VB see))) => (R-aN (I-aN (I-aN-b{B-aN} to) (B-aN see)))
  /^VPinf/ {N|A-aN|R-aN} -> {I-aN}

rule gerund
  example {N} (VPing (VBG drawing)) => (N (G-aN drawing))
  /^VPing/ {N} -> {G-aN}

rule participle
  example {R-aN} (VPing (VBG smiling)) => (R-aN (A-aN smiling))
  /^VP(ing|pass|perf)/ {R-aN|S} -> {A-aN}

rule infinitive-as-utterance
  example {S} (VPinf (TO To) (VPbase (VB see))) => (S (A-aN (I-aN (I-aN-b{B-aN} To) (B-aN see))))
  /^VPinf/ {S} -> {A-aN}

rule imperative
  example {S} (VPbase (VB Go)) => (S (B-aN Go))
  /^VPbase/ {S} -> {B-aN}

rule dropped-subject
  example {S} (VPfin (VBZ Works)) => (S (V-aN Works))
  /^VPfin/ {S} -> {V-aN}

% Clauses

rule finite-clause
  example {S} (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won))) => (S (V (N I) (V-aN won)))
  /^Sfin/ {S|C} -> {V}

rule polar-question
  example {S} (Sinv (MD Can) (NP-SBJ (PRP I)) (VPbase (VB go)))
    => (S (Q (Q-b{B-aN} (Q-b{B-aN}-bN (V-aN-b{B-aN} Can)) (N I)) (B-aN go)))
  /^Sinv/ {S} -> {Q}

rule verbless-clause
  example {S} (Ssmall (NP-SBJ (DT All)) (ADJP-PRD (JJ clear))) => (S (A (N All) (A-aN clear)))
  /^S(small|inf)/ {S} -> {A}

rule inverted-question
  example {S} (SBARinv (WHNP-fN (WP-i What)) (Sinv (VBZ has) (NP-SBJ (PRP she)) (GAP-gN (-NONE- *))))
    => (S (Q-iN (Q (N (N-iN What)) (Q-gN (Q (Q-gN (Q-bN (Q-bN-bN (V-aN-bN has)) (N she))))))))
  /^SBARinv/ {S} -> {Q-iN}

rule question
  example {S} (SBARq (WHNP-fN (WP-i Who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD won))))
    => (S (V-iN (V (N (N-iN Who)) (V-gN (V (V-gN (V-aN won)))))))
  /^SBARq/ {S|N} -> {V-iN}

rule reporting-clause
  example {R-aN} (Sfin-report (NP-SBJ (PRP I)) (VPfin (VBD said) (GAP-gS (-NONE- *))))
    => (R-aN (V-gS (V (N I) (V-aN (V-aN-gS (V-aN-bS said))))))
  /-report/ {R-aN} -> {V-gS}

% A relative clause is attached by its own rule where it can be; in brackets or among unlike conjuncts it is a modifier.
rule relative-as-modifier
  example {A-aN} (SBARrel (WHNP-fN (WP-r who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD won))))
    => (A-aN (V-rN (V (N (N-rN who)) (V-gN (V (V-gN (V-aN won)))))))
  /^SBAR(rel|bare-fin-N)/ {A-aN} -> {V-rN}

rule relative-as-adjunct
  example {R-aN} (SBARrel (WHNP-fN (WP-r who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD won))))
    => (R-aN (A-aN (V-rN (V (N (N-rN who)) (V-gN (V (V-gN (V-aN won))))))))
  /^SBAR(rel|bare-fin-N)/ {R-aN|S} -> {A-aN}

rule free-relative
  example {A-aN} (SBARfree (WHNP-fN (WP what)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD fell))))
    => (A-aN (N (N-b{V-gN} what) (V-gN (V (V-gN (V-aN fell))))))
  /^SBARfree/ {A-aN|S} -> {N}

rule clause-as-predicate
  example {A-aN} (SBARq (IN-i whether) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won))))
    => (A-aN (N (V-iN (V (V-bV (V-bV-iN whether)) (V (N I) (V-aN won))))))
  /^(S[a-z]|SBAR(q|inv))/ {A-aN} -> {N}

rule clause-as-mention-or-aside
  example {R-aN} (Sfin (NP-SBJ (PRP I)) (VPfin (VBP know))) => (R-aN (S (V (N I) (V-aN know))))
  /^(VP|S[a-z]|SBAR(q|inv|rel))/ {N|R-aN} -> {S}
