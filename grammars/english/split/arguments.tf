% Arguments after a head, from the last to the first.

rule object-gap
  example {V-aN} (VPfin (VBD drew) (GAP-gN (-NONE- *))) => (V-aN (V-aN-gN (V-aN-bN drew)))
  __ {$X} -> [...] {$X-gN} {$X-bN} [/^GAP-gN/] {}

rule predicate-gap
  example {V-aN} (VPfin (VBZ is) (GAP-gA (-NONE- *))) => (V-aN (V-aN-g{A-aN} (V-aN-b{A-aN} is)))
  __ {$X} -> [...] {$X-g{A-aN}} {$X-b{A-aN}} [GAP-gA] {}

rule quotation-gap
  example {V-aN} (VPfin (VBD said) (GAP-gS (-NONE- *))) => (V-aN (V-aN-gS (V-aN-bS said)))
  __ {$X} -> [...] {$X-gS} {$X-bS} [GAP-gS] {}

rule raised-object-gap
  example {V-aN} (VPfin (VBD drew) (GAP-hN (-NONE- *))) => (V-aN (V-aN-hN (V-aN-bN drew)))
  __ {$X} -> [...] {$X-hN} {$X-bN} [GAP-hN] {}

rule raised-noun-gap
  example {N} (NP (JJ red) (GAP-hD (-NONE- *))) => (N (N-h{N-aD} (N-b{N-aD} red)))
  __ {$X} -> [...] {$X-h{N-aD}} {$X-b{N-aD}} [GAP-hD] {}

rule raised-predicate-gap
  example {V-aN} (VPfin (VBZ is) (GAP-hA (-NONE- *))) => (V-aN (V-aN-h{A-aN} (V-aN-b{A-aN} is)))
  __ {$X} -> [...] {$X-h{A-aN}} {$X-b{A-aN}} [GAP-hA] {}

rule raised-clause-gap
  example {V-aN} (VPfin (VBD knew) (GAP-hC (-NONE- *))) => (V-aN (V-aN-hC (V-aN-bC knew)))
  __ {$X} -> [...] {$X-hC} {$X-bC} [GAP-hC] {}

rule raised-infinitive-gap
  example {V-aN} (VPfin (VBD tried) (GAP-hI (-NONE- *))) => (V-aN (V-aN-h{I-aN} (V-aN-b{I-aN} tried)))
  __ {$X} -> [...] {$X-h{I-aN}} {$X-b{I-aN}} [GAP-hI] {}

rule raised-bare-infinitive-gap
  example {V-aN} (VPfin (MD can) (GAP-hB (-NONE- *))) => (V-aN (V-aN-h{B-aN} (V-aN-b{B-aN} can)))
  __ {$X} -> [...] {$X-h{B-aN}} {$X-b{B-aN}} [GAP-hB] {}

rule raised-past-participle-gap
  example {V-aN} (VPfin (VBZ has) (GAP-hL (-NONE- *))) => (V-aN (V-aN-h{L-aN} (V-aN-b{L-aN} has)))
  __ {$X} -> [...] {$X-h{L-aN}} {$X-b{L-aN}} [GAP-hL] {}

rule passive-gap
  example {L-aN} (VPpass (VBN drawn) (GAP-vN (-NONE- *))) => (L-aN (L-aN-vN (L-aN-bN drawn)))
  __ {$X} -> [...] {$X-vN} {$X-bN} [GAP-vN] {}

% What gapping leaves of a conjunct

rule noun-remnant
  example {R-aN} (SBARgap (IN and) (NP-SBJ=1 (PRP I)) (NP=2 (PRP this)))
    => (R-aN (R-aN-dN (R-aN-dN-dN and) (N I)) (N this))
  /^SBARgap/ {$X} -> [...] {$X-dN} [Object] {N}

rule adverbial-remnant
  example {R-aN} (SBARgap (IN and) (NP=1 (PRP this)) (ADVP=2 (RB later)))
    => (R-aN (R-aN-d{R-aN} (R-aN-d{R-aN}-dN and) (N this)) (R-aN later))
  /^SBARgap/ {$X} -> [...] {$X-d{R-aN}} [(__ [== /^(PP|SBAR)|=[0-9]/ | == Adverbial])] {R-aN}

% Comparatives

rule comparative-of-noun
  example {A-aN} (SBARthan-N (IN than) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD sold) (GAP-gN (-NONE- *)))))
    => (A-aN (A-aN-b{V-gN} than) (V-gN (V (N I) (V-aN (V-aN-gN (V-aN-bN sold))))))
  /^SBARthan-N/ {$X} -> [...] {$X-b{V-gN}} [/^Sfin/] {V-gN}

rule comparative-of-predicate
  example {R-aN} (SBARthan-A (IN than) (Sfin (NP-SBJ (PRP I)) (VPfin (VBP am) (GAP-gA (-NONE- *)))))
    => (R-aN (R-aN-b{V-g{A-aN}} than) (V-g{A-aN} (V (N I) (V-aN (V-aN-g{A-aN} (V-aN-b{A-aN} am))))))
  /^SBARthan-A/ {$X} -> [...] {$X-b{V-g{A-aN}}} [/^Sfin/] {V-g{A-aN}}

rule comparative-of-adjunct
  example {A-aN} (SBARthan-R (IN than) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD ran) (GAP-mgR (-NONE- *)))))
    => (A-aN (A-aN-b{V-g{R-aN}} than) (V-g{R-aN} (V (N I) (V-aN (V-aN-g{R-aN} (V-aN ran))))))
  /^SBARthan-R/ {$X} -> [...] {$X-b{V-g{R-aN}}} [/^Sfin/] {V-g{R-aN}}

% Prepositions and subordinating conjunctions take the one phrase that follows them.

define Prepositional /^(WH)?PP/
define Subordinate /^SBAR($|[-=]|that|for|q|bare)/
define Marked [/^(?!PP|SBAR|S[a-z]|VP|NP|FRAG)/ Punctuation* /^(EDITED|INTJ|PRN|ADVP|RB|CC)/* Punctuation*]

rule finite-clause-after-marker
  example {C} (SBARthat (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBP see))))
    => (C (C-bV that) (V (N I) (V-aN see)))
  /^((WH)?PP|SBAR($|[-=]|that|q|bare))/ {$X} -> Marked {$X-bV} [/^Sfin/] {V}

rule infinitival-clause-after-marker
  example {F} (SBARfor (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB go)))))
    => (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-bI} [/^Sinf/] {I}

rule small-clause-after-marker
  example {R-aN} (PP (IN with) (Ssmall (NP-SBJ (PRP it)) (ADJP-PRD (JJ open))))
    => (R-aN (R-aN-bA with) (A (N it) (A-aN open)))
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-bA} [/^Ssmall/] {A}

rule controlled-gerund-after-marker
  example {R-aN} (PP (IN by) (VPing-subj (VBG trying))) => (R-aN (R-aN-b{G-aN} by) (G-aN trying))
  /^(PP|SBAR)/ {$X} -> Marked {$X-b{G-aN}} [/^VPing.*-(subj|obj)/] {G-aN}

rule controlled-predicate-after-marker
  example {R-aN} (SBAR (IN while) (FRAG-subj (ADJP-PRD (JJ young)))) => (R-aN (R-aN-b{R-aN} while) (R-aN (A-aN young)))
  /^(PP|SBAR)/ {R-aN} -> Marked {R-aN-b{R-aN}} [/^(VPpass|FRAG).*-subj/] {R-aN}

rule infinitive-of-nobody-after-marker
  example {R-aN} (SBAR (IN than) (VPinf-arb (TO to) (VPbase (VB go))))
    => (R-aN (R-aN-bN than) (N (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  /^(PP|SBAR)/ {$X:R*} -> Marked {$X-bN} [/^VPinf.*-arb/] {N}

rule infinitive-after-marker
  example {R-aN} (SBAR (IN in) (NN order) (VPinf (TO to) (VPbase (VB go))))
    => (R-aN (R-aN in) (R-aN (R-aN-b{I-aN} order) (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-b{I-aN}} [/^VPinf/] {I-aN}

rule predicate-after-preposition
  example {R-aN} (PP (IN as) (ADJP (JJ new))) => (R-aN (R-aN-b{A-aN} as) (A-aN new))
  Prepositional {$X} -> Marked {$X-b{A-aN}} [/^(ADJP|JJ|VPpass|VPperf)/] {A-aN}

rule object-of-preposition
  example {A-aN} (PP (IN in) (NP (PRP it))) => (A-aN (A-aN-bN in) (N it))
  Prepositional {$X} -> Marked {$X-bN} [/^(?!PP|PRN|EDITED|INTJ|CIT|REF)/] {N}

rule predicate-after-subordinator
  example {R-aN} (SBAR (IN while) (VPing (VBG drawing))) => (R-aN (R-aN-b{A-aN} while) (A-aN drawing))
  Subordinate {$X} -> Marked {$X-b{A-aN}} [/^(VP(ing|pass|perf)|ADJP|PP)/] {A-aN}

rule verbless-clause-after-subordinator
  example {R-aN} (SBAR (IN if) (FRAG (ADJP (JJ possible)))) => (R-aN (R-aN-b{A-aN} if) (A-aN possible))
  Subordinate {$X} -> Marked {$X-b{A-aN}} [(/^FRAG/ !< CONJ !< Subject < /-PRD|^(ADJP|PP)/)] {A-aN}

rule utterance-after-subordinator
  example {R-aN} (SBAR (IN than) (FRAG (NP (PRP me)))) => (R-aN (R-aN-bS than) (S (N me)))
  Subordinate {$X} -> Marked {$X-bS} [/^(S[a-z]|SBAR|VP|FRAG|NP|UCP)/] {S}

% Verbs, adjectives and adverbs

define Verbal /^(VP|Sinv)/
define Governor /^(VP|Sinv|ADJP|ADVP|WHADJP)/

rule cleft-clause
  example {V-aN} (VPfin (VBD was) (NP (PRP I)) (SBARrel-cleft (WHNP-fN (WP-r who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD won)))))
    => (V-aN (V-aN-b{V-rN} (V-aN-b{V-rN}-bN was) (N I)) (V-rN (V (N (N-rN who)) (V-gN (V (V-gN (V-aN won)))))))
  Verbal {$X} -> [...] {$X-b{V-rN}} [/^SBAR(rel|bare-fin-N).*-cleft/] {V-rN}

rule cleft-clause-of-adjunct
  example {V-aN} (VPfin (VBD was) (ADVP-focus (RB here)) (SBARbare-fin-R-cleft (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD sat) (GAP-mgR (-NONE- *))))))
    => (V-aN (V-aN-b{C-g{R-aN}} (V-aN-b{C-g{R-aN}}-b{R-aN} was) (R-aN here)) (C-g{R-aN} (C (C-bV that) (V (N I) (V-aN (V-aN-g{R-aN} (V-aN sat)))))))
  Verbal {$X} -> [...] {$X-b{C-g{R-aN}}} [/^SBARbare-fin-R.*-cleft/] {C-g{R-aN}}

% The focus of a cleft, or a phrase whose object controls the infinitive after it
rule adverbial-argument
  example {V-aN} (VPfin (VBD appealed) (PP-controller (TO to) (NP (PRP us))) (VPinf-obj (TO to) (VPbase (VB go))))
    => (V-aN (V-aN-b{I-aN} (V-aN-b{I-aN}-b{R-aN} appealed) (R-aN (R-aN-bN to) (N us))) (I-aN (I-aN-b{B-aN} to) (B-aN go)))
  Verbal {$X:_-b_} -> [...] {$X-b{R-aN}} [/-(focus|controller)/] {R-aN}

rule adjunct-after-verb
  example {V-aN} (VPfin (VBD left) (NP-TMP (NN today))) => (V-aN (V-aN left) (R-aN (N (N-aD today))))
  Verbal {$X:V*|B*|L*|A*|G*|I*|Q*} -> [...] {$X} [Adverbial] {R-aN}

% What a comma sets off after a complete phrase is no further argument.
rule supplement
  example {V-aN} (VPfin (VBD drew) (NP (PRP it)) (, ,) (VPing (VBG smiling)))
    => (V-aN (V-aN (V-aN (V-aN-bN drew) (N it)) (, ,)) (R-aN (A-aN smiling)))
  Verbal {$X} -> [... /^(NP|VP|S|GAP)|-PRD/ ... /^[,:]/] {$X} [/^(NP|VP(ing|pass|inf)|ADJP)(?!.*-(SBJ|PRD))/] {R-aN}

rule phrase-after-verb-phrase
  example {V-aN} (VPfin (VPfin (VBD left)) (VPing (VBG smiling))) => (V-aN (V-aN left) (R-aN (A-aN smiling)))
  VerbPhrase {$X} -> [VerbPhrase ...] {$X} [/^(VP|S[a-z]|FRAG|INTJ)(?!.*-shared)/] {R-aN}

rule subject-after-verb
  example {Q} (Sinv (VBZ is) (NP-SBJ (PRP it))) => (Q (Q-bN is) (N it))
  Verbal {$X} -> [...] {$X-bN} [Subject] {N}

rule that-clause
  example {V-aN} (VPfin (VBD said) (SBARthat (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)))))
    => (V-aN (V-aN-bC said) (C (C-bV that) (V (N I) (V-aN won))))
  Governor {$X} -> [...] {$X-bC} [/^SBARthat/] {C}

rule for-clause
  example {V-aN} (VPfin (VBD asked) (SBARfor (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB go))))))
    => (V-aN (V-aN-bF asked) (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN go)))))
  Governor {$X} -> [...] {$X-bF} [/^SBARfor/] {F}

rule embedded-question
  example {V-aN} (VPfin (VBD asked) (SBARq (IN-i if) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won)))))
    => (V-aN (V-aN-b{V-iN} asked) (V-iN (V (V-bV (V-bV-iN if)) (V (N I) (V-aN won)))))
  Governor {$X} -> [...] {$X-b{V-iN}} [(/^SBARq/ !== Adverbial)] {V-iN}

rule clause-of-nobody
  example {V-aN} (VPfin (VBZ is) (VPinf-arb (TO to) (VPbase (VB win))))
    => (V-aN (V-aN-bN is) (N (I-aN (I-aN-b{B-aN} to) (B-aN win))))
  Governor {$X} -> [...] {$X-bN} [/^VP.*-arb/] {N}

% As an adverbial, the complement passes over the object and shares the subject.
rule infinitive-past-object
  example {V-aN} (VPfin (VBD promised) (NP (PRP us)) (VPinf-subj (TO to) (VPbase (VB go))))
    => (V-aN (V-aN-b{R-aN} (V-aN-b{R-aN}-bN promised) (N us)) (R-aN (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  Verbal {$X} -> [... (Object !== Subject) ...] {$X-b{R-aN}} [/^VP(inf|ing).*-subj/] {R-aN}

rule infinitive
  example {V-aN} (VPfin (VBD tried) (VPinf (TO to) (VPbase (VB go))))
    => (V-aN (V-aN-b{I-aN} tried) (I-aN (I-aN-b{B-aN} to) (B-aN go)))
  Governor {$X} -> [...] {$X-b{I-aN}} [/^VPinf/] {I-aN}

rule tough-infinitive
  example {A-aN} (ADJP (JJ hard) (SBARbare-inf-N (VPinf (TO to) (VPbase (VB draw) (GAP-gN (-NONE- *))))))
    => (A-aN (A-aN-b{I-aN-gN} hard) (I-aN-gN (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-gN (B-aN-bN draw))))))
  /^ADJP/ {$X} -> [...] {$X-b{I-aN-gN}} [/^SBARbare-inf-N/] {I-aN-gN}

rule tough-for-clause
  example {A-aN} (ADJP (JJ hard) (SBARbare-for-N (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB draw) (GAP-gN (-NONE- *)))))))
    => (A-aN (A-aN-b{F-gN} hard) (F-gN (F (F-bI for) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-gN (B-aN-bN draw))))))))
  /^ADJP/ {$X} -> [...] {$X-b{F-gN}} [/^SBARbare-for-N/] {F-gN}

rule predicate
  example {V-aN} (VPfin (VBZ is) (ADJP-PRD (JJ old))) => (V-aN (V-aN-b{A-aN} is) (A-aN old))
  Verbal {$X} -> [...] {$X-b{A-aN}} [/-PRD|^VP(ing|pass)/] {A-aN}

rule bare-infinitive
  example {V-aN} (VPfin (MD can) (VPbase (VB go))) => (V-aN (V-aN-b{B-aN} can) (B-aN go))
  Verbal {$X} -> [...] {$X-b{B-aN}} [/^VPbase(?!.*-(IMP|SEZ|TTL))/] {B-aN}

rule past-participle
  example {V-aN} (VPfin (VBZ has) (VPperf (VBN gone))) => (V-aN (V-aN-b{L-aN} has) (L-aN gone))
  Verbal {$X} -> [...] {$X-b{L-aN}} [/^VPperf/] {L-aN}

rule object
  example {V-aN} (VPfin (VBD drew) (NP (PRP it))) => (V-aN (V-aN-bN drew) (N it))
  Verbal {$X} -> [...] {$X-bN} [/^(NP|NML|QP|UCP|NN|PRP|SBARfree)/] {N}

rule object-of-adjective
  example {A-aN} (ADJP (JJ worth) (NP (PRP it))) => (A-aN (A-aN-bN worth) (N it))
  /^(ADJP|ADVP)/ {$X} -> [... /^(JJ|RB|IN|VB|RP)/] {$X-bN} [Object] {N}

rule particle
  example {V-aN} (VPfin (VBD gave) (PRT (RP up))) => (V-aN (V-aN-bP gave) (P up))
  Verbal {$X} -> [...] {$X-bP} [/^(PRT|RP)/] {P}

% *did [Ana buy and Bo sell]*: each clause has its own subject, and the form that the auxiliary asks for.
rule perfect-clauses
  example {Q} (Sinv (VBP have) (Sfin (NP-SBJ (PRP I)) (VPfin (VBN won)))) => (Q (Q-bL have) (L (N I) (L-aN won)))
  /^Sinv/ {Q} -> [(Verb < Have)] {Q-bL} [/^Sfin/] {L}

rule bare-clauses
  example {Q} (Sinv (MD can) (Sfin (NP-SBJ (PRP I)) (VPbase (VB go)))) => (Q (Q-bB can) (B (N I) (B-aN go)))
  /^Sinv/ {Q} -> [Verb] {Q-bB} [/^Sfin/] {B}

rule infinitival-clauses
  example {V-aN} (VPfin (VBD wanted) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB go)))))
    => (V-aN (V-aN-bI wanted) (I (N us) (I-aN (I-aN-b{B-aN} to) (B-aN go))))
  Verbal {$X} -> [...] {$X-bI} [/^Sinf/] {I}

rule small-clauses
  example {V-aN} (VPfin (VBD found) (Ssmall (NP-SBJ (PRP it)) (ADJP-PRD (JJ old))))
    => (V-aN (V-aN-bA found) (A (N it) (A-aN old)))
  Verbal {$X} -> [...] {$X-bA} [/^Ssmall/] {A}

rule quotation
  example {V-aN} (VPfin (VBD said) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD won))))
    => (V-aN (V-aN-bS said) (S (V (N I) (V-aN won))))
  Verbal {$X} -> [...] {$X-bS} [/^(S[a-z]|SBARinv|VP|FRAG)|-SEZ/] {S}
