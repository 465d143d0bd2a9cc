% Arguments after a head, from the last to the first.

rule object-gap
  example {V-aN} (VPfin (VBD drew) (GAP-gN (-NONE- *))) => (V-aN (V-aN-gN (V-aN-bN drew)))
  __ {$X} -> [...] {$X-gN} {$X-bN} [/^GAP-gN/] {}

rule predicate-gap
  __ {$X} -> [...] {$X-g{A-aN}} {$X-b{A-aN}} [GAP-gA] {}

rule quotation-gap
  __ {$X} -> [...] {$X-gS} {$X-bS} [GAP-gS] {}

rule raised-object-gap
  __ {$X} -> [...] {$X-hN} {$X-bN} [GAP-hN] {}

rule raised-predicate-gap
  __ {$X} -> [...] {$X-h{A-aN}} {$X-b{A-aN}} [GAP-hA] {}

rule raised-clause-gap
  __ {$X} -> [...] {$X-hC} {$X-bC} [GAP-hC] {}

rule raised-infinitive-gap
  __ {$X} -> [...] {$X-h{I-aN}} {$X-b{I-aN}} [GAP-hI] {}

rule raised-bare-infinitive-gap
  __ {$X} -> [...] {$X-h{B-aN}} {$X-b{B-aN}} [GAP-hB] {}

rule passive-gap
  __ {$X} -> [...] {$X-vN} {$X-bN} [GAP-vN] {}

% Prepositions and subordinating conjunctions take the one phrase that follows them.

define Prepositional /^(WH)?PP/
define Subordinate /^SBAR($|[-=]|that|for|q|bare)/
define Marked [/^(?!PP|SBAR|S[a-z]|VP|NP|FRAG)/ Punctuation* /^(EDITED|INTJ|PRN|ADVP|RB|CC)/* Punctuation*]

rule finite-clause-after-marker
  example {C} (SBARthat (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBP see))))
    => (C (C-bV that) (V (N I) (V-aN see)))
  /^((WH)?PP|SBAR($|[-=]|that|q))/ {$X} -> Marked {$X-bV} [/^Sfin/] {V}

rule infinitival-clause-after-marker
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-bI} [/^Sinf/] {I}

rule small-clause-after-marker
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-bA} [/^Ssmall/] {A}

rule infinitive-after-marker
  /^((WH)?PP|SBAR)/ {$X} -> Marked {$X-b{I-aN}} [/^VPinf/] {I-aN}

rule predicate-after-preposition
  Prepositional {$X} -> Marked {$X-b{A-aN}} [/^(ADJP|JJ|VPpass|VPperf)/] {A-aN}

rule object-of-preposition
  example {A-aN} (PP (IN in) (NP (PRP it))) => (A-aN (A-aN-bN in) (N it))
  Prepositional {$X} -> Marked {$X-bN} [/^(?!PP|PRN|EDITED|INTJ|CIT|REF)/] {N}

rule predicate-after-subordinator
  Subordinate {$X} -> Marked {$X-b{A-aN}} [/^(VP(ing|pass|perf)|ADJP|PP)/] {A-aN}

rule verbless-clause-after-subordinator
  Subordinate {$X} -> Marked {$X-b{A-aN}} [(/^FRAG/ !< CONJ !< Subject < /-PRD|^(ADJP|PP)/)] {A-aN}

rule utterance-after-subordinator
  Subordinate {$X} -> Marked {$X-bS} [/^(S[a-z]|SBAR|VP|FRAG|NP|UCP)/] {S}

% Verbs, adjectives and adverbs

define Verbal /^(VP|Sinv)/
define Governor /^(VP|Sinv|ADJP|ADVP|WHADJP)/

rule adjunct-after-verb
  Verbal {$X:V*|B*|L*|A*|G*|I*|Q*} -> [...] {$X} [Adverbial] {R-aN}

% What a comma sets off after a complete phrase is no further argument.
rule supplement
  Verbal {$X} -> [... /^(NP|VP|S|GAP)|-PRD/ ... /^[,:]/] {$X} [/^(NP|VP(ing|pass|inf)|ADJP)(?!.*-(SBJ|PRD))/] {R-aN}

rule phrase-after-verb-phrase
  VerbPhrase {$X} -> [VerbPhrase ...] {$X} [/^(VP|S[a-z]|FRAG|INTJ)(?!.*-shared)/] {R-aN}

rule subject-after-verb
  Verbal {$X} -> [...] {$X-bN} [Subject] {N}

rule that-clause
  Governor {$X} -> [...] {$X-bC} [/^SBARthat/] {C}

rule for-clause
  Governor {$X} -> [...] {$X-bF} [/^SBARfor/] {F}

rule embedded-question
  Governor {$X} -> [...] {$X-b{V-iN}} [(/^SBARq/ !== Adverbial)] {V-iN}

rule infinitive
  example {V-aN} (VPfin (VBD tried) (VPinf (TO to) (VPbase (VB go))))
    => (V-aN (V-aN-b{I-aN} tried) (I-aN (I-aN-b{B-aN} to) (B-aN go)))
  Governor {$X} -> [...] {$X-b{I-aN}} [/^VPinf/] {I-aN}

rule tough-infinitive
  /^ADJP/ {$X} -> [...] {$X-b{I-aN-gN}} [/^SBARbare-inf-N/] {I-aN-gN}

rule tough-for-clause
  /^ADJP/ {$X} -> [...] {$X-b{F-gN}} [/^SBARbare-for-N/] {F-gN}

rule predicate
  Verbal {$X} -> [...] {$X-b{A-aN}} [/-PRD|^VP(ing|pass)/] {A-aN}

rule bare-infinitive
  Verbal {$X} -> [...] {$X-b{B-aN}} [/^VPbase(?!.*-(IMP|SEZ|TTL))/] {B-aN}

rule past-participle
  Verbal {$X} -> [...] {$X-b{L-aN}} [/^VPperf/] {L-aN}

rule object
  example {V-aN} (VPfin (VBD drew) (NP (PRP it))) => (V-aN (V-aN-bN drew) (N it))
  Verbal {$X} -> [...] {$X-bN} [/^(NP|NML|QP|UCP|NN|PRP|SBARfree)/] {N}

rule object-of-adjective
  /^(ADJP|ADVP)/ {$X} -> [... /^(JJ|RB|IN|VB|RP)/] {$X-bN} [Object] {N}

rule particle
  Verbal {$X} -> [...] {$X-bP} [/^(PRT|RP)/] {P}

rule infinitival-clauses
  Verbal {$X} -> [...] {$X-bI} [/^Sinf/] {I}

rule small-clauses
  Verbal {$X} -> [...] {$X-bA} [/^Ssmall/] {A}

rule quotation
  Verbal {$X} -> [...] {$X-bS} [/^(S[a-z]|SBARinv|VP|FRAG)|-SEZ/] {S}
