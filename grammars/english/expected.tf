% What a tree in the Penn style is expected to look like. These rules change nothing: they say that the conversion of a
% tree that breaks them is a guess. A file in which most trees are full of unknown labels is refused.

pass expected top-down

define PhraseLabel /^(S|SBAR|SBARQ|SINV|SQ|NP|VP|PP|ADJP|ADVP|WH(NP|PP|ADJP|ADVP)|NML|NX|NAC|QP|PRT|PRN|UCP|CONJP|FRAG|INTJ|LST|RRC)($|[-=|^])/
define WordLabel /^(NN|NNS|NNP|NNPS|VB[DGNPZ]?|MD|JJ[RS]?|RB[RS]?|IN|TO|DT|PDT|CC|CD|PRP\$?|POS|RP|EX|UH|WDT|WP\$?|WRB|[,.:])($|[-=|^])/

rule unknown-label
  example (NP (FOO rain)) => (NP (FOO rain))
  unknown
  match /^(?!(ROOT|TOP|S1|X|EDITED|CODE|META|REF|CIT|TITLE|HEADING|CAPTION|EQUA|FW|LS|SYM|HYPH|NFP|AFX|ADD|GW|XX|SU|BES|HVS|PRO\$|[$#"'`]|``|''|-[LR][RSC]B-|-NONE-)?($|[-=|^]))/
      < __ !== PhraseLabel !== WordLabel

rule tag-over-phrase
  example (NN (DT a) (NN map)) => (NN (DT a) (NN map))
  guess
  match WordLabel < (!/^-NONE-$/ < __)

rule phrase-over-word
  example (NP map) => (NP map)
  guess
  match PhraseLabel < (__ !< __ !== /^-NONE-$/ !$- /^-NONE-$/)

% Tags

rule word-as-punctuation
  example (, map) => (, map)
  guess
  match /^([,.]|``|'')$/ < /^[A-Za-z]{2}/

rule punctuation-as-word
  example (NN ,) => (NN ,)
  guess
  match /^(NN|VB|JJ|RB|IN$|DT|PRP|MD|TO|CD)/ < /^[,.?]$/

rule mistagged-function-word
  example (VBD the) => (VBD the)
  guess
  match /^(NNS?|VB.?|JJ.?|MD|PRP.?|CD|POS)$/ < /^(the|and|to|with|for|from)$/

rule not-a-determiner
  example (DT map) => (DT map)
  guess
  match @DT !< /^(?i)(th[eiaoe].*|an?|all|any|some|no|none|each|every|both|half|another|n?either|such|many|what|which|.{1,2})$/

rule not-a-pronoun
  example (PRP map) => (PRP map)
  guess
  match /^PRP/ !< /^(?i)(.{1,2}|.*sel(f|ves)|y(ou|'|a).*|she|h(im|is|ers?)|its?|th(e[emy]|eirs?|ou|y|ine)|ours?|mine|one|.em)$/

% Phrases. An empty phrase has no head to look for, and gapping leaves none.

define Headless !< /^-NONE-$|=[0-9]/ !== /-UNF|=[0-9]/ !>> EDITED

rule phrase-without-preposition
  example (PP (NN dog) (DT a)) => (PP (NN dog) (DT a))
  guess
  match @PP|WHPP !< /^(IN|TO|PP|WHPP|VB|RP|RB|FW|SYM|CC|JJ|HYPH|:)/ !<: @NP Headless

% A verb that is tagged as a noun or an adjective is common, and is mended.
rule verb-phrase-without-verb
  example (VP (DT a) (NN dog)) => (VP (DT a) (NN dog))
  guess
  match @VP !< /^(VB|VP|MD|TO|BES|HVS|SYM)/ !< (NN|NNS|JJ|POS !$-- /^(DT|JJ|NN|NP|CD|PRP)/ !$+ /^NN/) Headless

rule subordinate-without-clause
  example (SBAR (DT a) (NN dog)) => (SBAR (DT a) (NN dog))
  guess
  match @SBAR|SBARQ !< /^(S($|[-=BQI])|FRAG|WH|VP|UCP)/ Headless

rule words-as-clause
  example (S (DT a) (NN dog)) => (S (DT a) (NN dog))
  guess
  match @S|SQ|SINV [< /^(NN|JJ|PRP|CD|TO)/ | < DT|IN !< /^(VP|S)/ | < /^VB/ == @S !< /-SBJ/] Headless

rule clause-as-other-phrase
  example (NP (DT the) (VBD ran)) => (NP (DT the) (VBD ran))
  guess
  match @NP|NML|NX|QP|ADJP|ADVP|PP|PRT|WHNP|WHADVP [< (VBZ|VBP|VBD|MD $++ @NP|VP|S|SBAR|PP|ADJP) | < /-SBJ/ | <, @VP|TO <- @VP]

rule prepositional-phrase-as-other
  example (NP (IN of) (NP (NN rain))) => (NP (IN of) (NP (NN rain)))
  guess
  match @NP|NML|NX|PRT|WHNP|INTJ <, (IN|TO|VB|VBD $+ @NP|S)

rule noun-phrase-as-other
  example (ADJP (DT a) (NN dog)) => (ADJP (DT a) (NN dog))
  guess
  match @ADJP|ADVP|PRT|WHADVP [<: NNS|PRP | <, (DT|PRP !< /^(?i)an?$/) <- /^NN/] !< HYPH

rule wh-phrase-without-wh-word
  example (WHNP (DT a) (NN dog)) => (WHNP (DT a) (NN dog))
  guess
  match /^WH/ !> /^WH/ < __ !<< /^(W|-NONE-)/ !< (__ < /^(?i)(that|wh)/)

rule misplaced-subject
  example (VP (VB see) (NP-SBJ (NN rain))) => (VP (VB see) (NP-SBJ (NN rain)))
  guess
  match /-SBJ/ < __ > @VP|PP|NP|ADJP|ADVP Headless

% *What did you eat rice and?* The grammar has no analysis of a whole conjunct that is extracted.
rule extracted-conjunct
  example (NP (NP (NN rice)) (CC and) (NP (-NONE- *T*-1))) => (NP (NP (NN rice)) (CC and) (NP (-NONE- *T*-1)))
  guess
  match @NP <: (/^-NONE-$/ < /^\*T\*/) > @NP $ CC
