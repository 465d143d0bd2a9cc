% Conjunctions that stand between conjuncts become CONJ, and each coordination gets a node of its own, apart from what
% its conjuncts share.

pass conjunctions bottom-up

define Conjunction /^(CC|CONJP)($|[-=])/
define Correlative /^(?i)(both|either|neither)$/
% What must be alike on both sides of a conjunction in a clause or a verb phrase
define Kind /^(?!.*-(?:shared|e[A-Z]))(SBAR(?!Q)|S(?!YM|U)|VP|VB|MD|NP|NML|NX|PP|ADJP|ADVP|WH|IN|JJ|RB|CD|NN)/#1%kind
define ClausalParent /^(S($|[-=QIB])|VP)/

rule unused-operator
  example (SBAR (WHNP-1 (-NONE- 0)) (S (VP (VB go)))) => (SBAR (S (VP (VB go))))
  match /^WH(?!.*-f[NARS])/=operator <: /^-NONE-$/
  prune operator

% *and Bo charts*: the conjunction, or failing that the comma, takes what gapping left as its arguments.
define Remnants (/^(FRAG|S)($|[-=])(?!.*-(ADV|PRP))/=remnants < /=[0-9]/ !< /-PRD|^VP/ !< Verb [!< Subject | !< /^S=/])
define Linker /^(,|RB|ADVP|CC|``)/

% A conjunction between clauses or verb phrases may be tagged as an adverb, a preposition or a symbol.
rule adverb-as-conjunction
  example (VP (VP (VBD tried)) (ADVP (RB yet)) (VP (VBD failed))) => (VP (VP (VBD tried)) (CONJ (RB yet)) (VP (VBD failed)))
  match /^(RB|ADVP|IN|SYM)($|-)/=mark [<<: /^(?i)(yet|so|then)$/ | == SYM|IN] !$ /^(CC|CONJ)/ !$ Verb !$ Subject
      > ClausalParent $+ (/^(VP|S(?=$|[-=]))/#1%kind !== Adverbial) $-- (/^(VP|S(?=$|[-=]))/#1%kind !== Adverbial !== Filler)
  relabel mark CONJ

rule gapping
  example (S (S (NP-SBJ (NNP Ana)) (VP (VBD drew) (NP (NNS maps)))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (NP=2 (NNS charts))))
    => (S (S (NP-SBJ (NNP Ana)) (VP (VBD drew) (NP (NNS maps)))) (SBARgap-ADV (IN and) (NP-SBJ=1 (NNP Bo)) (NP=2 (NNS charts))))
  match /^(CC|CONJP|NFP|[,:.]$)/=word > /^(S($|[-=QIB])|VP|UCP|NP)/ $-- /^(VP|S($|[-=]))/
      [$+ Remnants | $+ (Linker [$+ Remnants | $+ (Linker $+ Remnants)])] [== Conjunction | !$+ Conjunction]
  relabel word IN
  createSubtree SBARgap-ADV word remnants
  excise remnants remnants

% After a whole clause the first noun phrase would be read as a subject.
rule cluster-after-clause
  example (S (S (NP-SBJ (PRP I)) (VP (VBD had) (NP (NN tea)))) (SBARgap-ADV (IN and) (NP=1 (NN ale))))
    => (S (S (NP-SBJ (PRP I)) (VP (VBD had) (NP (NN tea)) (SBARgap-ADV (IN and) (NP=1 (NN ale))))))
  match /^SBARgap/=cluster < Object !< Subject [$- (@S <- @VP=phrase) | $- (Comma=mark $- (@S <- @VP=phrase))]
  if exists mark move mark >-1 phrase
  move cluster >-1 phrase

rule gapped-predicate
  example (VP (VP (VBD was) (ADJP-PRD (JJ hot))) (CC and) (FRAG (ADJP-PRD=1 (JJ cold))))
    => (VP (VP (VBD was) (ADJP-PRD (JJ hot))) (SBAR-ADV (IN and) (FRAG-subj (ADJP-PRD=1 (JJ cold)))))
  match /^(CC|CONJP|[,:]$)/ > @VP $+ (FRAG=remnant < /-PRD.*=[0-9]/ !< Subject)
  relabel remnant FRAG-subj

rule between-clauses
  example (S (S (VP (VB Go))) (CC and) (S (VP (VB see)))) => (S (S (VP (VB Go))) (CONJ and) (S (VP (VB see))))
  match Conjunction=word > ClausalParent !$ Subject !$- CONJ !$- (Punctuation $- CONJ) !$ Verb
      [$-- (/^(S|FRAG|INTJ)/ !== Adverbial) $++ (/^(S|FRAG|INTJ)/ !< /=[0-9]/) | $-- (/^S/ !< /=[0-9]/) $++ (/^S/ < /^VP/)]
  relabel word CONJ

rule between-verb-phrases
  example (VP (VP (VB go)) (CC and) (VP (VB see))) => (VP (VP (VB go)) (CONJ and) (VP (VB see)))
  match Conjunction=word > ClausalParent $-- @VP $++ @VP !$++ Subject !$- CONJ !$- (Punctuation $- CONJ)
  relabel word CONJ

rule between-like-neighbours
  example (VP (VB go) (PP (IN by) (NP (NN sea))) (CC or) (PP (IN by) (NP (NN air))))
    => (VP (VB go) (PP (IN by) (NP (NN sea))) (CONJ or) (PP (IN by) (NP (NN air))))
  match Conjunction=word > ClausalParent [$- Kind | $- (Comma $- Kind)] [$+ Kind | $+ (/^(RB|ADVP)/ $+ Kind)] !< Correlative
  relabel word CONJ

rule between-phrases
  example (UCP (JJ old) (CC and) (PP (IN in) (NP (NN use)))) => (UCP (JJ old) (CONJ and) (PP (IN in) (NP (NN use))))
  match Conjunction=word !> ClausalParent !> Conjunction $-- Solid $++ Solid !< Correlative !$- CONJ !$- (Punctuation $- CONJ)
      [!> @PP | $- /^(IN|TO|RB|RP)/ | $++ /^(PP|IN|TO|SBAR|ADVP)/] !$- (__ !$- __ == DT $++ Noun)
  relabel word CONJ

% *and Bo too*: the conjunction takes any other verbless conjunct as its argument.
rule before-remnant
  example (VP (VP (VBD ate)) (CC and) (FRAG (NN soup))) => (VP (VP (VBD ate)) (SBAR-ADV (IN and) (FRAG (NN soup))))
  match Conjunction=word > ClausalParent $-- /^(VP|S)/ !$-- CONJ $+ (/^(FRAG|S($|[-=])|PP|NP|ADVP|ADJP)/=remnant !== Subject !< @VP)
  relabel word IN
  createSubtree SBAR-ADV word remnant

define LastOfKind (/^(?!.*-(?:shared|e[A-Z]))(VP|S(?!BAR($|-)|YM))/#1%kind !== Adverbial !< /=[0-9]/ !$+ (Comma $+ /^(VP|S)/))

% With no conjunction, the last comma or semicolon is one.
rule comma-between-clauses
  example (S (S (VP (VB Go))) (: ;) (S (VP (VB see)))) => (S (S (VP (VB Go))) (CONJ ;) (S (VP (VB see))))
  match /^(S($|[-=QI])|VP)/ !< CONJ !< Subject !< Verb < (Comma=mark $- (/^(VP|S(?!BAR($|-)|YM))/#1%kind !== Adverbial !== Filler)
      [$+ LastOfKind | $+ (/^(ADVP|RB|``)/ $+ LastOfKind)])
  relabel mark CONJ

rule semicolon-between-phrases
  example (NP (NP (NN tea)) (: ;) (NP (NN ale))) => (NP (NP (NN tea)) (CONJ ;) (NP (NN ale)))
  match /^(NP|PP|SBAR)/ !< CONJ < (Comma=mark < /^;$/ $- Kind $+ Kind !$++ (Comma < /^;$/))
  relabel mark CONJ

rule comma-between-subordinate-clauses
  example (SBAR (SBAR (IN that)) (, ,) (SBAR (IN that))) => (SBAR (SBAR (IN that)) (CONJ ,) (SBAR (IN that)))
  match @SBAR !< CONJ < (Comma=mark $- (@SBAR !== Adverbial) $+ (@SBAR !== Adverbial !$++ @SBAR))
  relabel mark CONJ

pass groups top-down

rule list-comma
  example (NP (NN tea) (, ,) (NN milk) (CONJ or) (NN ale)) => (NP (NN tea) (,-sep ,) (NN milk) (CONJ or) (NN ale))
  match __ < CONJ < (Comma=mark [$- Kind | $- (Punctuation $- Kind)] [$+ Kind | $+ (/^(``|-LRB-|ADVP|RB)/ $+ Kind)]
      $++ (CONJ [$- Kind | $- (Punctuation $- Kind) | $- (Punctuation $- (Punctuation $- Kind))]))
  relabel mark /$/-sep/

rule unlike-list-comma
  example (UCP (JJ old) (, ,) (VBN torn) (CONJ and) (NN junk))
    => (UCP (JJ old) (,-sep ,) (VBN torn) (CONJ and) (NN junk))
  match @UCP < (Comma=mark $-- Solid $+ (Solid $++ CONJ))
  relabel mark /$/-sep/

rule modifiers-of-shared-head
  example (NP (NML-modifier (NN oak)) (CONJ and) (ADJP-modifier (JJ red)) (NML-shared (NNS trees)))
    => (NP (UCP (NML-modifier (NN oak)) (CONJ and) (ADJP-modifier (JJ red))) (NML-shared (NNS trees)))
  match __ < /^[A-Z].*-shared/ < (/-modifier/=first !$-- /-modifier/ $++ (/-modifier/=last !$++ /-modifier/))
  createSubtree UCP first last

define Phrases /^(?!.*-(?:shared|[ef][A-Z]))(SBAR(?!Q)|S(?!YM|U)|VP|NP|NX|PP|WH)/#1%kind
define Joint /^CONJ$|-sep$/

% The group is named after its first conjunct by `name-group`.
rule like-phrases
  example (NP (NP (NN tea)) (CONJ or) (NP (NN ale)) (PP (IN in) (NP (NNS cups))))
    => (NP (NP (NP (NN tea)) (CONJ or) (NP (NN ale))) (PP (IN in) (NP (NNS cups))))
  match __ < (CONJ $-- (Phrases=first !<- POS !$-- (Phrases $+ Joint) [$+ Joint | $+ (Punctuation $++ CONJ !$+ Solid) | $+ (/^(PRN|ADVP|CIT|REF)/ !$++ (Phrases $++ CONJ))]))
      < (CONJ !$++ CONJ $++ (Phrases=last !$-- (Phrases !$++ CONJ)))
      [< (=first $-- /^(?![,.:]|``|-LRB-)/) | < (=last $++ /^(?![,.:]|''|-RRB-|SU$)/)]
  createSubtree GROUP first last

% *gold and natural gas stocks*: in a flat noun phrase, the last noun is shared.
rule flat-premodifiers
  example (NP (NN gold) (CONJ and) (JJ natural) (NN gas) (NNS stocks))
    => (NP (NML (NN gold) (CONJ and) (JJ natural) (NN gas)) (NNS stocks))
  match @NP < (CONJ $- /^NNP?$/ !$++ /^(DT|PRP|NP|CONJ|CD)/ $++ (Solid=last $+ (/^NN/ !$+ /^NN/)))
      < (/^(NN|JJ)/=first !$-- /^(NN|JJ)/ $++ CONJ)
  createSubtree NML first last

define Words /^(VB|MD|JJ|NN|NML|ADJP|IN|RB|CD|TO)/#1%kind

rule like-words
  example (VP (VBD drew) (CONJ and) (VBD sold) (NP (NNS maps))) => (VP (VBD (VBD drew) (CONJ and) (VBD sold)) (NP (NNS maps)))
  match __ < (Words=first !$- Joint [$+ Joint | $+ (Comma $+ CONJ)])
      < (Words=last !$+ Joint !$+ (Comma $+ CONJ) $-- =first [$- CONJ | $- (/^(RB|ADVP)/ $- CONJ)])
      [== @VP | < (=first $-- /^(?![,.:]|``|-LRB-)/) | < (=last $++ /^(?![,.:]|''|-RRB-|SU$)/)]
  createSubtree GROUP first last

define Modifiers /^(JJ|VB[NG]|ADJP|NML|CD|QP|NNP?$)/

rule unlike-premodifiers
  example (NP (JJ red) (CONJ and) (NN oak) (NNS trees)) => (NP (UCP (JJ red) (CONJ and) (NN oak)) (NNS trees))
  match @NP < (Modifiers=first !$- Joint $+ (CONJ $+ (Modifiers=last $++ Noun)))
  createSubtree UCP first last

rule unlike-prepositions
  example (PP (TO to) (CONJ and) (IN from) (NP (NNP Rome))) => (PP (IN (TO to) (CONJ and) (IN from)) (NP (NNP Rome)))
  match @PP < (CONJ $+ (/^(IN|TO|RP|RB)/ !$++ CONJ)) <, (!/^PP/=first) < (/^(IN|TO)/=last $-- CONJ $+ NounPhrase) !< (NounPhrase $++ CONJ)
  createSubtree IN first last

rule name-noun-group
  example (NP (DT the) (NNS men) (CONJ and) (NNS women)) => (NP (DT the) (NML (NNS men) (CONJ and) (NNS women)))
  match GROUP=group <, /^NN/
  relabel group NML

rule name-adjective-group
  example (NP (JJ red) (CONJ and) (JJ green) (NNS maps)) => (NP (ADJP (JJ red) (CONJ and) (JJ green)) (NNS maps))
  match GROUP=group <, /^(JJ|VB)/ > NounPhrase
  relabel group ADJP

rule name-group
  example (VP (VB go) (RB up) (CONJ and) (RB down)) => (VP (VB go) (RB (RB up) (CONJ and) (RB down)))
  match GROUP=group <, /^([A-Z]+(?:-SBJ|-PRD)?)/#1%name
  relabel group /^.+$/%{name}/

pass across-the-board bottom-up

% A missing modifier of only some conjuncts is one of the whole coordination.
rule gap-in-one-conjunct
  example (VP (VP (VBD came) (GAP-mgR (-NONE- *T*-1))) (CONJ and) (VP (VBD went)))
    => (VP (VP (VBD came)) (CONJ and) (VP (VBD went)) (GAP-mgR (-NONE- *T*-1)))
  match CONJ > __=coordination $ (Solid << (/^GAP-m[gh]R/=gap < (__ < /-([0-9]+)$/#1%index)) !<< /-([0-9]+).*-[fe][A-Z]/#1%index)
      $ (Solid !== /^(ADVP|RB|PRN)/ !<< /^\*.*-([0-9]+)$/#1%index)
  move gap >-1 coordination

define AnyTrace /^\*.*-([0-9]+)$/#1%index
define Gapped (Solid << (/^GAP-m?[gh]/ < (__ < AnyTrace)) !<< /-([0-9]+).*-[fe][A-Z]/#1%index !<< /-report/)

% *what I went out and bought*: conjuncts that differ in their gaps cannot be conjoined, but can be arguments.
rule uneven-conjuncts
  example (VP (VP (VB go)) (CONJ and) (VP (VB buy) (GAP-gN (-NONE- *T*-1))))
    => (VP-uneven (VP (VB go)) (CONJ and) (VP (VB buy) (GAP-gN (-NONE- *T*-1))))
  match !/-uneven/=coordination < (CONJ [$-- Gapped !$++ (__ << AnyTrace) | $++ Gapped !$-- (__ << AnyTrace)])
  relabel coordination /$/-uneven/

rule uneven-list-comma
  example (VP-uneven (VP (VB rise)) (,-sep ,) (VP (VB go)) (CONJ and) (VP (VB buy) (GAP-gN (-NONE- *T*-1))))
    => (VP-uneven (VP (VB rise)) (CONJ ,) (VP (VB go)) (CONJ and) (VP (VB buy) (GAP-gN (-NONE- *T*-1))))
  match /-uneven/ < /-sep$/=mark
  relabel mark CONJ
