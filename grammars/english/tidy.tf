% Repairs, and the removal of empty elements that the grammar has no use for.

pass note-missing-tags top-down

rule no-function-tags
  example ( (S (NP (NN rain)) (VP (VBZ falls)))) => (UNTAGGED ( (S (NP (NN rain)) (VP (VBZ falls)))))
  match !UNTAGGED=root !> __ < (__ < __) !<< /^[A-Z]+-(SBJ|PRD|TMP|LOC)/
  adjoinF (UNTAGGED @) root

pass tidy bottom-up

rule unbracketed-empty-element
  example (S (NP-SBJ -NONE- *-1) (VP (VB go))) => (S (VP (VB go)))
  match /^-NONE-$/=tag !< __ $+ (__=element !< __)
  createSubtree -NONE- element
  delete tag

rule untagged-word
  example (NP (NP (NN tea)) or (NP (NN milk))) => (NP (NP (NN tea)) (XX or) (NP (NN milk)))
  match __=word !< __ $ __
  createSubtree XX word

% CRAFT writes a trace's index on its phrase.
rule index-on-phrase
  example (NP-1 (-NONE- *T*)) => (NP (-NONE- *T*-1))
  match /^-NONE-$/ < /^\*(T|RNR|ICH|EXP)\*$/=trace > Indexed=phrase
  relabel trace /$/-%{index}/
  relabel phrase /-[0-9]+//

rule comparative-deletion
  example (NP (NNS more) (SBAR (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *?*))))))
    => (NP (NNS more) (SBAR (WHNP-1 (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *T*-1))))))
  match /^-NONE-$/ < /^\*\?\*$/=trace >: (/-PRD|^NP/ !== Adverbial >+(/^(S|VP|PP|ADJP)/)
      (@SBAR|PP=clause < @S !< /^WH/ < (IN [< /^(?i)than$/ | < /^(?i)as$/ > (__ [> /^(NP|QP|AD)/ | == Indexed])])))
  relabel clause /^PP/SBAR/
  relabel trace /^.+$/*T*/
  insert (WHNP=operator (-NONE- 0)) >1 clause
  coindex operator trace

rule passive-trace-as-gap
  example (S (NP-SBJ (-NONE- *T*-1)) (VP (VBZ is) (VP (VBN kept) (NP (-NONE- *T*-1)))))
    => (S (NP-SBJ (-NONE- *T*-1)) (VP (VBZ is) (VP (VBN kept) (GAP-vN (-NONE- *)))))
  match /^-NONE-$/ < LeftTrace=trace >: (Object $- Participle >+(@VP) (@VP < (Verb < Be) >+(@VP) (@S < (Subject <<: LeftTrace))))
  relabel trace /^.+$/*/

rule passive-trace
  example (VP (VBN drawn) (NP (-NONE- *-1))) => (VP (VBN drawn) (GAP-vN (-NONE- *-1)))
  match /^-NONE-$/ < /^\*(-[0-9]+)?$/ >: (Object=gap > (@VP !< /^GAP/) $-- Participle)
  relabel gap GAP-vN

% Control and raising follow from the categories, so their empty subjects go too.
rule empty-element
  example (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (-NONE- *?*)))) => (S (VP (TO to)))
  match /^-NONE-$/=element [!< /^\*(T|RNR|ICH|EXP)\*-[0-9]+$/ !> /^(WH|GAP)/ | $ __]
  prune element

rule trace-out-of-repair
  example (S (NP-1 (DT this)) (EDITED (VP (VB see) (NP (-NONE- *T*-1)))))
    => (S (NP-1 (DT this)) (EDITED (VP (VB see))))
  match /^-NONE-$/=element < /^\*(?:T|RNR|ICH|EXP)\*-([0-9]+)$/#1%index >> (EDITED !<< (Indexed < __))
  prune element

rule wrapped-trace
  example (SBAR (S (-NONE- *T*-1))) => (SBAR (-NONE- *T*-1))
  match /^(SBAR|NP|VP|PP|AD)/ <: (/^(S|NP|VP|PP|AD)/=inner <: /^-NONE-$/)
  excise inner inner

% The modifiers that a fronted noun phrase leaves behind go to the verb.
rule modified-trace
  example (VP (VB see) (NP (NP (-NONE- *T*-1)) (PP (IN of) (NP (PRP it)))))
    => (VP (VB see) (NP (-NONE- *T*-1)) (PP (IN of) (NP (PRP it))))
  match @NP=phrase <, (@NP=gap <: (/^-NONE-$/ < /^\*T\*/)) > __
  relabel gap /^.+$/={phrase}/
  excise phrase phrase

% What is left of a small clause whose subject was empty and whose predicate has moved.
rule wrapped-predicate-trace
  example (S (NP-SBJ (-NONE- *)) (NP-PRD (-NONE- *T*-1))) => (NP-PRD (-NONE- *T*-1))
  match @S=clause <: (/-PRD/ <: /^-NONE-$/)
  excise clause clause

rule trace-after-verb-phrase
  example (VP (MD can) (VP (VB see)) (NP (-NONE- *T*-1))) => (VP (MD can) (VP (VB see) (NP (-NONE- *T*-1))))
  match @VP < (@VP=inner $- Verb $+ (Object=gap <: /^-NONE-$/))
  move gap >-1 inner

% *bought, and sold, maps*: each conjunct that lacks the shared phrase gets a node of its own, beside its conjunction.
rule flat-first-conjunct
  example (VP (VBD bought) (NP (-NONE- *RNR*-1)) (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1))) (NP-1 (NNS maps)))
    => (VP (VP (VBD bought) (NP (-NONE- *RNR*-1))) (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1))) (NP-1 (NNS maps)))
  match /^-NONE-$/ < RaisingTrace
      >: (__=gap $++ (__ << RaisingTrace $++ Indexed) > (/^([A-Z]+)/#1%kind <, (Solid=first !<< RaisingTrace)))
  createSubtree XP=conjunct@ first gap
  relabel conjunct /^XP$/%{kind}/

rule parenthetical-conjunct
  example (VP (VP (VBD bought)) (PRN (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1)))) (NP-1 (NNS maps)))
    => (VP (VP (VBD bought)) (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1))) (NP-1 (NNS maps)))
  match @PRN=aside < (@CC|CONJP $++ (__ << RaisingTrace)) $-- Solid $++ Indexed
  excise aside aside

rule clause-beside-adjective
  example (S (ADJP-PRD (JJ sure)) (SBAR (IN that))) => (S (ADJP-PRD (JJ sure) (SBAR (IN that))))
  match @S|SINV=small !< @VP <, (@ADJP=adjective $+ (/^SBAR($|-SBJ|-[0-9])/=clause !$+ __))
  relabel small /^SINV/S/
  relabel clause /-SBJ//
  move clause >-1 adjective

rule unbracketed-conjunct
  example (S (NP-SBJ (PRP I)) (VP (VBD won)) (CC and) (S (NP-SBJ (PRP he)) (VP (VBD lost))))
    => (S (S (NP-SBJ (PRP I)) (VP (VBD won))) (CC and) (S (NP-SBJ (PRP he)) (VP (VBD lost))))
  match @S < (Subject=first !$-- Subject $++ (@VP=last $++ (CC $+ (@S < Subject < @VP !== Adverbial)) !$++ @VP)) !< /-TPC|^S-/
  createSubtree S first last

rule range-of-prepositions
  example (VP (VB go) (PP (PP (IN from) (NP (CD 6))) (PP (TO to) (NP (CD 9)))))
    => (VP (VB go) (PP (IN from) (NP (CD 6))) (PP (TO to) (NP (CD 9))))
  match @PP=range !== Indexed !== /-PRD/ > @VP|NP <1 @PP <2 (@PP < (__ < /^(?i)(to|through|until)$/)) !<3 __ !$ @CC|CONJP
  excise range range

rule detached-to
  example (SBAR (IN in) (NN order) (TO to) (S (VP (VB go)))) => (SBAR (IN in) (NN order) (S (VP (TO to) (VP (VB go)))))
  match @SBAR < (TO=word $+ (@S !< Subject <, (@VP=phrase < VB)))
  adjoinF (VP=infinitive @) phrase
  move word >1 infinitive

rule bracket-as-code
  example (PRN (CODE -LRB-) (NP (NN tea))) => (PRN (-LRB- -LRB-) (NP (NN tea)))
  match CODE=tag < /^([()])$/#1%bracket
  relabel tag /^CODE$/%{bracket}/

rule closing-quote
  example (NP (" ") (NN map) (" ")) => (NP (`` ") (NN map) ('' "))
  match /^["'`]$/=tag < __ [,, (/^``$/ !.. /^''$/) | !. __]
  relabel tag /^.$/''/

rule opening-quote
  example (NP (" ") (NN map)) => (NP (`` ") (NN map))
  match /^["'`]$/=tag < __
  relabel tag /^.$/``/

rule only-punctuation
  example (NP (NN end) (PRN (: --))) => (NP (NN end) (: --))
  match /^[A-Z]/=phrase <, (Punctuation < __) !< !Punctuation > __ !== Punctuation
  excise phrase phrase

rule misnamed-relative-word
  example (WHNP (IN that)) => (WHNP (WDT that))
  match /^(IN|DT)$/=word >: @WHNP < /^(?i)(that|which|what|whatever)$/
  relabel word WDT

% The first word of a verb phrase is its verb, whatever the tag says.
rule misnamed-complement-verb
  example (VP (TO to) (VP (NN fish))) => (VP (TO to) (VP (VB fish)))
  match @VP > @VP !< Verb < (/^(NN|JJ|IN|POS|FW|XX|GW|UH|RP)/=word !$-- /^(NP|VP|PP)/) !< /=[0-9]/ !< CC
  relabel word VB

rule symbol-as-verb
  example (VP (SYM =) (NP (CD 5))) => (VP (VBP =) (NP (CD 5)))
  match @VP !< Verb !< @VP <, (SYM=word $++ Solid)
  relabel word VBP

rule misnamed-verb
  example (S (NP-SBJ (PRP I)) (VP (NN fish))) => (S (NP-SBJ (PRP I)) (VP (VBP fish)))
  match @VP !< Verb < (/^(NN|JJ|IN|POS|FW|XX|GW|UH|RP)/=word !$-- /^(NP|VP|PP)/) !< /=[0-9]/ !< CC
  relabel word VBP

% What ellipsis leaves of a verb phrase goes to the auxiliary.
rule elided-verb
  example (VP (VBZ does) (VP (-NONE- *?*) (ADVP (RB here)))) => (VP (VBZ does) (ADVP (RB here)))
  match @VP=phrase $-- Verb < (__ < __) !< Verb !< @VP !<: /^-NONE-$/
  excise phrase phrase

% What gapping leaves of a conjunct is a fragment.
rule verbless-verb-phrase
  example (VP (NP=1 (NN tea)) (PP=2 (IN at) (NP (CD five)))) => (FRAG (NP=1 (NN tea)) (PP=2 (IN at) (NP (CD five))))
  match @VP=phrase < (__ < __) !< Verb !< @VP !<: /^-NONE-$/
  relabel phrase /^VP/FRAG/

rule remnants-in-verb-phrase
  example (S (NP-SBJ=1 (NNP Bo)) (VP (NP=2 (NN tea)))) => (S (NP-SBJ=1 (NNP Bo)) (NP=2 (NN tea)))
  match @S < (Subject == /=[0-9]/) < (FRAG=phrase < /=[0-9]/)
  excise phrase phrase

rule bracketed-auxiliary
  example (SQ (VP (VBD did)) (NP-SBJ (PRP I)) (VP (VB go))) => (SQ (VBD did) (NP-SBJ (PRP I)) (VP (VB go)))
  match @SQ|SINV < (@VP=phrase <: Verb $++ (Subject $++ /-PRD|^VP/))
  excise phrase phrase

% *did Ana buy and Bo sell*: the auxiliary belongs to both clauses.
rule auxiliary-in-first-conjunct
  example (SQ (SQ (VBD did) (NP-SBJ (PRP I)) (VP (VB go))) (CC and) (SQ (NP-SBJ (PRP you)) (VP (VB stay))))
    => (SQ (VBD did) (SQ (NP-SBJ (PRP I)) (VP (VB go))) (CC and) (SQ (NP-SBJ (PRP you)) (VP (VB stay))))
  match @SQ <, (@SQ=first <, Verb=auxiliary < Subject < @VP $+ (CC $+ (@SQ <, Subject < (@VP <, /^VB[GN]?$/))))
  move auxiliary $+ first

rule clause-after-auxiliary
  example (SQ (VBD did) (S (NP-SBJ (PRP I)) (VP (VB go)))) => (SQ (VBD did) (NP-SBJ (PRP I)) (VP (VB go)))
  match @SQ !< Subject < (Verb $+ (@S=clause < Subject !$++ @S))
  excise clause clause

rule unbracketed-clause
  example (PRN (, ,) (NP-SBJ (PRP I)) (VP (VBP think))) => (PRN (, ,) (S (NP-SBJ (PRP I)) (VP (VBP think))))
  match @PRN|FRAG|SBAR|SBARQ < (Subject=first !$-- Subject $++ (/-PRD|^VP/=last !$++ /-PRD|^VP/))
  createSubtree S first last
