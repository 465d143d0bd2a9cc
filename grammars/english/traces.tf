% Traces become gaps, and the phrases they point to become fillers. A trace whose filler stands where no rule could
% attach it is dropped.

pass link bottom-up

define Unmarked /^(?!GAP)/
define Fronted >> (__ $-- (Indexed=filler !<: (/^-NONE-$/ !> /^WH/) !== Subject))
define Postposed >> (__ !== =gap $++ (Indexed=filler !<: /^-NONE-$/))
define Moved (Indexed=filler !<: /^-NONE-$/ > (__=phrase !<< =gap > __))

% Leftward movement

rule fronted-predicate
  example (SBAR (WHNP-1 (WP what)) (S (NP-SBJ (PRP it)) (VP (VBZ is) (NP-PRD (-NONE- *T*-1)))))
    => (SBAR (WHNP-1-fA (WP what)) (S (NP-SBJ (PRP it)) (VP (VBZ is) (GAP-gA (-NONE- *T*-1)))))
  match /^-NONE-$/ < LeftTrace > (/^(?!GAP)(VP|.*-PRD)/=gap $-- /^(?![,:]|CC)/) Fronted
  relabel gap GAP-gA
  relabel filler /$/-fA/

rule fronted-subject
  example (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))
    => (SBAR (WHNP-1-fN (WP who)) (S (GAP-gN-SBJ (-NONE- *T*-1)) (VP (VBD left))))
  match /^-NONE-$/ < LeftTrace > (/^(?!GAP).*-SBJ/=gap $ Solid) Fronted
  relabel gap GAP-gN-SBJ
  relabel filler /$/-fN/

rule fronted-object
  example (S (NP-TPC-1 (DT this)) (NP-SBJ (PRP I)) (VP (VBP like) (NP (-NONE- *T*-1))))
    => (S (NP-TPC-1-fN (DT this)) (NP-SBJ (PRP I)) (VP (VBP like) (GAP-gN (-NONE- *T*-1))))
  match /^-NONE-$/ < LeftTrace > (Unmarked=gap [== Object !> NounPhrase $-- Solid | > @PP $- Preposition]) Fronted
  relabel gap GAP-gN
  relabel filler /$/-fN/

rule fronted-quotation
  example (S (S-TPC-1 (VP (VB Go))) (NP-SBJ (PRP I)) (VP (VBD said) (S (-NONE- *T*-1))))
    => (S (S-TPC-1-fS (VP (VB Go))) (NP-SBJ (PRP I)) (VP (VBD said) (GAP-gS (-NONE- *T*-1))))
  match /^-NONE-$/ < LeftTrace > (/^(S|FRAG|INTJ|UCP)/=gap !== Adverbial $-- Verb) Fronted
  relabel gap GAP-gS
  relabel filler /$/-fS/

rule reporting-clause
  example (S-1 (NP-SBJ (PRP It)) (PRN (S (NP-SBJ (PRP I)) (VP (VBD said) (S (-NONE- *T*-1))))) (VP (VBD fell)))
    => (S-1 (NP-SBJ (PRP It)) (PRN (S-report (NP-SBJ (PRP I)) (VP (VBD said) (GAP-gS (-NONE- *T*-1))))) (VP (VBD fell)))
  match /^-NONE-$/ < LeftTrace > (/^(S|FRAG)/=gap $-- Verb >+(@VP) (@S|SINV=report > (@PRN > /^(S|VP)/) !$ Solid))
  relabel gap GAP-gS
  relabel report /$/-report/

% A modifier's gap goes last in its phrase, where it is split off first.
rule fronted-noun-modifier
  example (SBAR (WHPP-1 (IN of) (WHNP (WDT which))) (S (NP-SBJ (NP (CD two)) (PP (-NONE- *T*-1))) (VP (VBD fell))))
    => (SBAR (WHPP-1-fA (IN of) (WHNP (WDT which))) (S (NP-SBJ (NP (CD two)) (GAP-mgA (-NONE- *T*-1))) (VP (VBD fell))))
  match /^-NONE-$/ < LeftTrace > (Unmarked=gap > NounPhrase=phrase $-- Solid) Fronted
  relabel gap GAP-mgA
  relabel filler /$/-fA/
  move gap >-1 phrase

rule fronted-adjunct
  example (SBAR (WHADVP-1 (WRB why)) (S (NP-SBJ (PRP I)) (VP (VBD left) (ADVP (-NONE- *T*-1)))))
    => (SBAR (WHADVP-1-fR (WRB why)) (S (NP-SBJ (PRP I)) (VP (VBD left) (GAP-mgR (-NONE- *T*-1)))))
  match /^-NONE-$/ < LeftTrace > (Unmarked=gap > __=phrase $ Solid !$ Indexed) Fronted
  relabel gap GAP-mgR
  relabel filler /$/-fR/
  move gap >-1 phrase

% Rightward movement. A filler climbs along the right edge until it follows a phrase that holds its trace.

% Some annotators leave the shared object in the last conjunct, which then has no trace.
rule filler-in-last-conjunct
  example (PP (PP (IN to) (NP (-NONE- *RNR*-1))) (CC and) (PP (IN from) (NP-1 (NNP Rome))))
    => (PP (PP (IN to) (GAP-hN (-NONE- *RNR*-1))) (CC and) (PP (IN from) (GAP-hN (-NONE- *RNR*-1))) (NP-1-eN-eN (NNP Rome)))
  match /^-NONE-$/ < RaisingTrace > (Unmarked=gap == Object
      >> (__ $++ (__ $-- CC !<< RaisingTrace <<- (Indexed=filler == Object $- Preposition))))
  insert gap $+ filler

rule lift-filler
  example (S (NP-SBJ (NP (NNS men)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN from) (NP (NNP Rome)))))
    => (S (NP-SBJ (NP (NNS men)) (GAP-mhA (-NONE- *ICH*-1))) (VP (VBD came)) (PP-1-eA (IN from) (NP (NNP Rome))))
  match /^-NONE-$/ < RightTrace > (Unmarked=gap .. (Moved >- __ $-- Solid))
  move filler $- phrase

rule lift-what-follows-filler
  example (S (NP-SBJ (NP (NNS men)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN from) (NP (NNP Rome))) (ADVP (RB too))))
    => (S (NP-SBJ (NP (NNS men)) (GAP-mhA (-NONE- *ICH*-1))) (VP (VBD came)) (PP-1-eA (IN from) (NP (NNP Rome))) (ADVP (RB too)))
  match /^-NONE-$/ < RightTrace > (Unmarked=gap .. (Moved $-- Solid $++ (__=last >- __ !<: /^-NONE-$/)
      !$++ /^(?![,.:]|''|-RRB-|PP|ADVP|PRN|REF|.*-(ADV|TMP|PRP))/))
  move last $- phrase

% *from the central to the outer zone*: a noun phrase that is deep in a conjunct, or has a determiner, takes its missing noun as an argument.
rule raised-noun
  example (PP (PP (IN from) (NP (JJ red) (NML (-NONE- *RNR*-1)))) (PP (TO to) (NP (JJ blue) (NML (-NONE- *RNR*-1)))) (NML-1 (NN ink)))
    => (PP (PP (IN from) (NP (JJ red) (GAP-hD (-NONE- *RNR*-1)))) (PP (TO to) (NP (JJ blue) (GAP-hD (-NONE- *RNR*-1)))) (NML-1-eD (NN ink)))
  match /^-NONE-$/ < RaisingTrace > (/^(NP|NML|NX)/=gap > NounPhrase $-- Solid) Postposed
      : (=filler == /^(NP|NML|NX)/) : (RaisingTrace > (__ > (__ > (NounPhrase [> (/^(PP|VP)/ !<< =filler) | < DT]))))
  relabel gap GAP-hD
  relabel filler /^[A-Z]+(-[0-9]+)(-eD)?.*$/NML$1-eD/

% *red and green apples*: the conjuncts are modifiers of the noun that they share.
rule shared-head-after-adjective
  example (NP (NP (JJ red) (NX (-NONE- *RNR*-1))) (CC and) (NP (JJ green) (NX (-NONE- *RNR*-1))) (NX-1 (NNS maps)))
    => (NP (ADJP-modifier (JJ red)) (CC and) (ADJP-modifier (JJ green)) (NML-shared-1 (NNS maps)))
  match /^-NONE-$/ < RaisingTrace
      > (/^(NP|NML|NX|ADJP)/=gap > NounPhrase=conjunct $- /^(JJ|VB|ADJP)/ !$-- /^(DT|NN|NML)/) Postposed
  relabel conjunct ADJP-modifier
  relabel filler /^[A-Z]+(-shared)?/NML-shared/
  prune gap

rule shared-head
  example (NP (NP (NN oak) (NP (-NONE- *RNR*-1))) (CC and) (NP (NN elm) (NP (-NONE- *RNR*-1))) (NP-1 (NNS trees)))
    => (NP (NML-modifier (NN oak)) (CC and) (NML-modifier (NN elm)) (NML-shared-1 (NNS trees)))
  match /^-NONE-$/ < RaisingTrace > (/^(NP|NML|NX)/=gap > /^(NP|NML|NX|ADJP)/=conjunct) Postposed
  relabel conjunct NML-modifier
  relabel filler /^[A-Z]+(-shared)?/NML-shared/
  prune gap

rule shared-adjective
  example (ADJP (ADJP (NN oak) (JJ (-NONE- *RNR*-1))) (CC or) (ADJP (NN elm) (JJ (-NONE- *RNR*-1))) (JJ-1 lined))
    => (ADJP (ADJP-modifier (NN oak)) (CC or) (ADJP-modifier (NN elm)) (ADJP-shared-1 lined))
  match /^-NONE-$/ < RaisingTrace > (/^(ADJP|JJ|VB)/=gap > /^(NP|NML|ADJP)/=conjunct) Postposed
  relabel conjunct ADJP-modifier
  relabel filler /^[A-Z]+(-shared)?/ADJP-shared/
  prune gap

rule raised-object
  example (VP (VP (VBD drew) (NP (-NONE- *RNR*-1))) (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1))) (NP-1 (NNS maps)))
    => (VP (VP (VBD drew) (GAP-hN (-NONE- *RNR*-1))) (CC and) (VP (VBD sold) (GAP-hN (-NONE- *RNR*-1))) (NP-1-eN-eN (NNS maps)))
  match /^-NONE-$/ < RaisingTrace > (Unmarked=gap [== Object $-- Solid | > @PP $- Preposition]) Postposed
  relabel gap GAP-hN
  relabel filler /$/-eN/

rule raised-object-of-copula
  example (VP (VP (VBZ is) (NP-PRD (-NONE- *RNR*-1))) (CC or) (VP (VBZ has) (NP (-NONE- *RNR*-1))) (NP-1 (NN gold)))
    => (VP (VP (VBZ is) (GAP-hN (-NONE- *RNR*-1))) (CC or) (VP (VBZ has) (GAP-hN (-NONE- *RNR*-1))) (NP-1-eN-eN (NN gold)))
  match /^-NONE-$/ < RaisingTrace > (/^NP-PRD/=gap $-- Verb) Postposed : (=filler == Object)
  relabel gap GAP-hN
  relabel filler /$/-eN/

rule raised-clause
  example (VP (VP (VB hope) (SBAR (-NONE- *RNR*-1))) (SBAR-1 (IN that) (S (NP-SBJ (PRP I)) (VP (VBD won)))))
    => (VP (VP (VB hope) (GAP-hC (-NONE- *RNR*-1))) (SBAR-1-eC (IN that) (S (NP-SBJ (PRP I)) (VP (VBD won)))))
  match /^-NONE-$/ < RaisingTrace > (/^S/=gap > /^(VP|ADJP)/ $-- Solid) Postposed
      : (=filler == @SBAR !== Adverbial [<: @S | < (IN < that)])
  relabel gap GAP-hC
  relabel filler /$/-eC/

rule raised-infinitive
  example (VP (VP (VB hope) (S (-NONE- *RNR*-1))) (S-1 (VP (TO to) (VP (VB win)))))
    => (VP (VP (VB hope) (GAP-hI (-NONE- *RNR*-1))) (S-1-eI (VP (TO to) (VP (VB win)))))
  match /^-NONE-$/ < RaisingTrace > (/^(S|VP)/=gap $-- Solid !> NounPhrase) Postposed : (=filler !== Adverbial !< Subject [< TO | < (@VP < TO)])
  relabel gap GAP-hI
  relabel filler /$/-eI/

rule raised-bare-infinitive
  example (VP (VP (MD can) (VP (-NONE- *RNR*-1))) (CC and) (VP (MD must) (VP (-NONE- *RNR*-1))) (VP-1 (VB go)))
    => (VP (VP (MD can) (GAP-hB (-NONE- *RNR*-1))) (CC and) (VP (MD must) (GAP-hB (-NONE- *RNR*-1))) (VP-1-eB-eB (VB go)))
  match /^-NONE-$/ < RaisingTrace > (@VP=gap $-- Verb) Postposed : (=filler [< VB | <+(@VP) (@VP < VB !$-- Verb !> (__ $-- Verb))])
  relabel gap GAP-hB
  relabel filler /$/-eB/

rule raised-past-participle
  example (VP (VP (VBZ has) (VP (-NONE- *RNR*-1))) (VP-1 (VBN gone)))
    => (VP (VP (VBZ has) (GAP-hL (-NONE- *RNR*-1))) (VP-1-eL (VBN gone)))
  match /^-NONE-$/ < RaisingTrace > (@VP=gap $-- Verb) Postposed : (=filler < Participle !< GAP-vN)
      : (RaisingTrace > (__ > (__ $-- (Verb < Have))))
  relabel gap GAP-hL
  relabel filler /$/-eL/

rule raised-predicate
  example (VP (VP (VBZ is) (ADJP-PRD (-NONE- *RNR*-1))) (ADJP-PRD-1 (JJ old)))
    => (VP (VP (VBZ is) (GAP-hA (-NONE- *RNR*-1))) (ADJP-PRD-1-eA (JJ old)))
  match /^-NONE-$/ < RaisingTrace > (Unmarked=gap [== /-PRD/ $-- Solid | == @VP $-- (Verb < Be)]) Postposed
  relabel gap GAP-hA
  relabel filler /$/-eA/

% A clause or a modifier that the conjuncts themselves lack attaches to the coordination, with no gap.
rule shared-by-conjuncts
  example (NP (NP (NP (NN king)) (PP (-NONE- *RNR*-1))) (CC and) (NP (NP (NN queen)) (PP (-NONE- *RNR*-1))) (S-1 (VP (TO to) (VP (VB be)))))
    => (NP (NP (NP (NN king))) (CC and) (NP (NP (NN queen))) (S-shared-1 (VP (TO to) (VP (VB be)))))
  match /^-NONE-$/ < RaisingTrace > Unmarked=gap Postposed
      : (=filler [== /^(VP|S)/ !== Adverbial !$ NounPhrase | > (__ !<< (RaisingTrace > (__ > (__ > (__ !$ =filler)))))])
  relabel filler /^([A-Z]+)(-shared)?/$1-shared/
  prune gap

% An extraposed clause is the argument of the *it* that stands for it.
rule extraposed-clause
  example (S (NP-SBJ (NP (PRP It)) (S (-NONE- *EXP*-1))) (VP (VBZ helps)) (S-1 (VP (TO to) (VP (VB ask)))))
    => (S (NP-SBJ (NP (PRP It)) (GAP-hN (-NONE- *EXP*-1))) (VP (VBZ helps)) (S-1-eN (VP (TO to) (VP (VB ask)))))
  match /^-NONE-$/ < /^\*EXP\*-([0-9]+)$/#1%index > (Unmarked=gap > NounPhrase $-- Solid) Postposed : (=filler !$ /-eN/)
  relabel gap GAP-hN
  relabel filler /$/-eN/

rule postposed-noun-modifier
  example (VP (VB meet) (NP (NP (NNS men)) (PP (-NONE- *ICH*-1))) (NP-TMP (NN today)) (PP-1 (IN from) (NP (NNP Rome))))
    => (VP (VB meet) (NP (NP (NNS men)) (GAP-mhA (-NONE- *ICH*-1))) (NP-TMP (NN today)) (PP-1-eA (IN from) (NP (NNP Rome))))
  match /^-NONE-$/ < RightTrace > (Unmarked=gap > NounPhrase=phrase $-- Solid) Postposed : (=filler !$ /-eA/)
  relabel gap GAP-mhA
  relabel filler /$/-eA/
  move gap >-1 phrase

rule postposed-modifier
  example (VP (VB be) (ADJP-PRD (JJR older) (PP (-NONE- *ICH*-1))) (ADVP (RB now)) (PP-1 (IN than) (NP (PRP me))))
    => (VP (VB be) (ADJP-PRD (JJR older) (GAP-mhR (-NONE- *ICH*-1))) (ADVP (RB now)) (PP-1-eR (IN than) (NP (PRP me))))
  match /^-NONE-$/ < RightTrace > (Unmarked=gap > __=phrase $-- Solid [== /^(PP|ADVP)/ | > /^(AD|QP)/ | == Adverbial]) Postposed
      : (=filler !$ /-eR/)
  relabel gap GAP-mhR
  relabel filler /$/-eR/
  move gap >-1 phrase

rule unusable-trace
  example (VP (VB go) (ADVP (-NONE- *T*-1))) => (VP (VB go))
  match /^-NONE-$/=trace !> /^(WH|GAP)/
  prune trace

pass nesting top-down

% Of two like gaps the nearer filler takes the left one. Where the dependencies cross, that would swap their
% fillers, so the further filler is left with no gap, and the tree in fragments.
rule crossing-gaps
  guess
  example (SBAR (WHNP-2-fN (WP what)) (S (GAP-gN-SBJ (-NONE- *T*-1)) (VP (VBD saw) (GAP-gN (-NONE- *T*-2)))))
    => (SBAR (WHNP-2-fN (WP what)) (S (VP (VBD saw) (GAP-gN (-NONE- *T*-2)))))
  match /^GAP-gN/=gap <<: LeftTrace .. (/^GAP-gN/ !<<: LeftTrace <<: /-([0-9]+)$/#1%other
      >> (__ << =gap $-- /-([0-9]+).*-fN/#1%other !<< (Indexed == Filler) !$-- (Indexed == Filler)))
  prune gap
