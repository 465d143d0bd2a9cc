% The network decides each span and each empty element by itself. These rules make its decisions agree.

pass mend each

define Punctuation /^([,.:]|``|'')$/

rule phrase-around-itself
  example (NP-SBJ (NP (NN rain)) (, ,)) => (NP-SBJ (NN rain) (, ,))
  match /^([A-Z]+)/#1%category=inner < (__ < __) $ Punctuation !$ !Punctuation > /^([A-Z]+)/#1%category
  excise inner inner

rule function-tag-of-the-phrase-above
  example (NP-SBJ (NP-SBJ (NN rain)) (PP (IN in))) => (NP-SBJ (NP (NN rain)) (PP (IN in)))
  match /^[A-Z]+-(SBJ|PRD|LGS)$/=inner > ~inner
  relabel inner /-.*//

% Quotations

% Some of the treebanks tag a quotation mark as it is typed.
rule opening-quotation-mark
  example (S (" ``) (UH Yes)) => (S (`` ``) (UH Yes))
  match !/^``$/=tag < /^``?$/
  relabel tag /^.*$/``/

rule closing-quotation-mark
  example (S (UH Yes) (" '')) => (S (UH Yes) ('' ''))
  match /^"$/=tag < (__ !< __)
  relabel tag /^.*$/''/

define Saying (/^VB/ < /^(?i)(sa(ys?|id)|add(s|ed)|ask(s|ed)|writes|wrote|(explain|recall|note|report|argue|admit|insist|warn)(s|e?d))$/)
define Speaker (@VP < Saying !< /^(S|NP|FRAG|INTJ|UCP)/)

rule quotation-without-its-bracket
  match /-SBJ/=first $++ (@VP=last $++ (/^,$/ $++ (/-SBJ/ $+ (@VP < Saying !< (/^(S|NP)/ !<< Movement))))) !$-- /-SBJ/
  createSubtree S-TPC first last

rule quotation-without-its-trace
  example (S (S-TPC (UH Yes)) (NP-SBJ (PRP I)) (VP (VBD said)))
    => (S (S-TPC (UH Yes)) (NP-SBJ (PRP I)) (VP (VBD said) (S (-NONE- *T*-BOUND))))
  match /^VB/=verb == Saying > Speaker
  insert (S (-NONE- *T*-BOUND)) $- verb

% Wh-phrases

define Trace (__ <: (-NONE- < Movement))
% Down from a wh-phrase's clause, and up to it, without entering another.
define Within <+(!/\|Filled=/)
define Upto >+(!/\|Filled=/)

% A gap far below can make the network take the `that` of a verb's complement for a relative word.
rule complementiser
  example (VP (VB say) (SBAR (WHNP (WDT that)) (S (UH yes)))) => (VP (VB say) (SBAR (IN that) (S (UH yes))))
  match @WHNP=phrase <: (__=tag < /^(?i)that$/) > (@SBAR > @VP $-- /^VB/ !$-- /^(NP|PP)/ !$-- (/^VB/ < /^(is|was|'s|be)$/))
  relabel tag IN
  excise phrase phrase

rule clause-of-a-wh-phrase
  match @SBAR|SBARQ=clause < (Wh !$-- Wh) < /^(S|FRAG)/
  relabel clause /$/|Filled=Yes/

% With this doubt the sentence is parsed, and the word that lacks an argument gets the feature `Gap` with its number.
rule gap-that-is-no-subject
  guess
  match @WHNP > /\|Filled=/ $++ (/^S/ !< (/-SBJ/ == Trace))

define Host /^(VB|IN|TO).*Gap=[2-9]/

rule trace-that-the-derivation-lacks
  match @NP=gap == Trace !$-- /Gap=/ !== /-(SBJ|PRD)/ Upto (/\|Filled=/ < @WHNP Within (Host !$++ Trace))
  prune gap

rule object-that-the-derivation-shows
  example (SBAR (WHNP (WP what)) (S (VP (VB|Gap=2 see)))) => (SBAR (WHNP (WP what)) (S (VP (VB|Gap=2 see) (NP (-NONE- *T*-BOUND)))))
  match Host=host !$++ Trace > @VP|PP Upto (/\|Filled=/ < @WHNP !Within (@NP == Trace))
    [$+ (@NP|PRT=anchor !== /-(TMP|ADV)/ !<: -NONE-) | == __=anchor]
  insert (NP (-NONE- *T*-BOUND)) $- anchor

rule missing-subject
  match @VP=predicate < /^(VB[DPZ]|MD)/ !$ /-SBJ|^NP/ > (@S Upto (/\|Filled=/ < @WHNP !Within Trace))
  insert (NP-SBJ (-NONE- *T*-BOUND)) $+ predicate

% The verb phrase of the clause itself, under any auxiliaries.
define MainVerbPhrase <+(@S|SQ|VP) (@VP=phrase [!< @VP | < @CC] !>+(@S|SQ|VP) (@VP !< @VP))

rule missing-time
  example (SBAR (WHADVP (WRB when)) (S (VP (VBD fell)))) => (SBAR (WHADVP (WRB when)) (S (VP (VBD fell) (ADVP-TMP (-NONE- *T*-BOUND)))))
  match /\|Filled=/ < (@WHADVP << /^(?i)when(ever)?$/) !Within (/^(ADVP|PP)/ == Trace) MainVerbPhrase
  insert (ADVP-TMP (-NONE- *T*-BOUND)) >-1 phrase

rule missing-adverbial
  match /\|Filled=/ < @WHADVP !Within (/^(AD|PP)/ == Trace) MainVerbPhrase
  insert (ADVP (-NONE- *T*-BOUND)) >-1 phrase

rule missing-prepositional-phrase
  match /\|Filled=/ < @WHPP !Within Trace MainVerbPhrase
  insert (PP (-NONE- *T*-BOUND)) >-1 phrase

rule end-of-mending
  match /\|Filled=/=clause < (__ < __)
  relabel clause /\|Filled=Yes//
