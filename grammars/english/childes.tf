% The CHILDES Treebank (Pearl and Sprouse 2013), brought to the Penn style. Only its own labels and shapes set these
% rules off, so they need no flag. It has no function tags, and `guess.tf` adds them.

pass childes-labels top-down

% Marks for animacy and thematic role, some with a bracket missing.
rule semantic-marks
  example (WHNP-1-<INANIM>-<THEME-V1> (WP what)) => (WHNP-1 (WP what))
  example (NP-THEME-V1> (PRP it)) => (NP (PRP it))
  match /^[A-Z].*[<>]/=node < __
  relabel node /-?<[^<>]*>|-?<.*$|(-[A-Z]+(-V[0-9])?)?>//

rule argument-movement
  example (NP (-NONE-A-PASS- *T*-1)) => (NP (-NONE- *-1))
  match /^-?NONE-A-/=tag < __=trace
  relabel trace /^\*+T\*?/*/
  relabel tag /^.+$/-NONE-/

% The Penn style gives no trace to an adverbial clause that stands first.
rule fronted-adverbial-clause
  example (S (SBAR-1 (COMP if) (S (VP (VB so)))) (VP (VB go) (SBAR (-NONE-ABAR-OTHER- *T*-1))))
    => (S (SBAR-1 (IN if) (S (VP (VB so)))) (VP (VB go)))
  match @SBAR=gap <: (/^-?NONE-ABAR-OTHER/ < LeftTrace) : (Indexed == @SBAR < __ !< /NONE-/ < /^(IN|COMP|WHADVP)/)
  delete gap

% *that is hard to do*: the trace points to the subject, where the Penn style has an empty operator.
rule tough-movement
  example (ADJP (JJ hard) (S (VP (TO to) (VP (VB do) (NP (-NONE-ABAR-OTHER- *T*-1))))))
    => (ADJP (JJ hard) (SBAR (WHNP-1000 (-NONE- 0)) (S (VP (TO to) (VP (VB do) (NP (-NONE- *T*-1000)))))))
  match @S=clause > @ADJP <+(@VP|PP) (@NP <: (/^-?NONE-ABAR-OTHER/=tag < LeftTrace=trace))
  adjoinF (SBAR (WHNP=operator (-NONE- 0)) @) clause
  relabel operator /$/-%{index}000/
  relabel trace /$/000/
  relabel tag /^.+$/-NONE-/

rule wh-movement
  example (NP (-NONE-ABAR-WH- *T*-1)) => (NP (-NONE- *T*-1))
  match /^-?NONE-ABAR/=tag < __=trace
  relabel trace /^\*+T/*T/
  relabel tag /^.+$/-NONE-/

rule silent-word
  example (WHNP-1 (WP *NULL*)) => (WHNP-1 (-NONE- 0))
  match /^(W|COMP|AUX|COP|IN)/=tag < /^\*NULL\*$/=word
  relabel word /^.+$/0/
  relabel tag /^.+$/-NONE-/

rule negation
  example (NOT n't) => (RB n't)
  match NOT=tag < __
  relabel tag RB

rule complementizer
  example (COMP if) => (IN if)
  match COMP=tag < (__ !< __)
  relabel tag IN

% Charniak's parser writes AUX and AUXG too.
define Auxiliary COP|AUX|AUXG=tag

rule auxiliary-participle
  example (COP been) => (VBN been)
  match Auxiliary < /^(?i)(been|done|gotten)$/
  relabel tag VBN

rule auxiliary-gerund
  example (COP being) => (VBG being)
  match Auxiliary < /(?i)ing$/
  relabel tag VBG

rule auxiliary-infinitive
  example (VP (MD will) (VP (AUX have))) => (VP (MD will) (VP (VB have)))
  match Auxiliary [< /^(?i)be$/ | < /^(?i)(have|do|get)$/ > (@VP $-- /^(MD|TO|VB)/)]
  relabel tag VB

rule finite-auxiliary
  example (COP 's) => (VBP 's)
  match Auxiliary < (__ !< __)
  relabel tag VBP

pass childes-clauses top-down

define Inverting (/^(VB|MD)/ [== MD | < Be | < Have | < /^(?i)(do|does|did|ai)$/] !$-- /^(VB|MD|NP)/)
define WhGap (@NP=gap <: (/^-NONE-$/ < /^\*T\*/))

rule clause-as-fragment
  example (FRAG (NP (PRP I)) (VP (VBP see))) => (FRAG (S (NP (PRP I)) (VP (VBP see))))
  match @FRAG|INTJ|SBARQ|SBAR|ROOT < (/^NP(-[0-9]+)?$/=subject $+ (@VP=predicate [< /^(VB[PZD]?|MD)$/ | << /^\*/]))
  createSubtree S subject predicate

rule question-as-fragment
  example (FRAG (WHNP-1 (WP who)) (S (VP (VBD left)))) => (SBARQ (WHNP-1 (WP who)) (S (VP (VBD left))))
  match FRAG|SQ|S=question < (/^WH.*-[0-9]/ $+ @S|SQ|VP) !< Subject
  relabel question SBARQ

rule verb-phrase-as-question
  example (SBARQ (WHADVP-1 (WRB why)) (VP (VB go))) => (SBARQ (WHADVP-1 (WRB why)) (SQ (VP (VB go))))
  match @SBARQ < (/^WH.*-[0-9]/ $+ @VP=phrase)
  createSubtree SQ phrase

% *who is the winner* is left alone where no trace says that *who* is the predicate.
rule inverted-verb-inside-verb-phrase
  example (SQ (VP (VBP do) (NP (PRP you)) (VP (VB see)))) => (SQ (VBP do) (NP (PRP you)) (VP (VB see)))
  match /^(SQ|S|FRAG)(-[0-9]+)?$/=clause !< Subject
      < (@VP=phrase !$-- (@NP !$+ Comma) < (Inverting $++ (@NP=subject !<: /^-NONE-$/ !$-- /^(NP|VP|PP|ADJP)/)))
      [== @SQ !$- /^WHNP$/ | > @SBARQ < (=phrase < (=subject $++ __)) | !> @VP|PP|SBAR|NP|ADJP < (=phrase < MD|VBP|VBZ|VBD < @VP)]
  excise phrase phrase
  relabel clause /^[A-Z]+/SQ/

% *see what 's inside*
rule subject-trace-after-verb
  example (SBAR (WHNP-1 (WP what)) (S (VP (VBP 's) (ADVP (RB inside)) (NP (-NONE- *T*-1)))))
    => (SBAR (WHNP-1 (WP what)) (S (NP (-NONE- *T*-1)) (VP (VBP 's) (ADVP (RB inside)))))
  match @S|SQ $- @WHNP !< /^NP|-SBJ/ < (@VP=phrase < /^(VB[PZD]|MD)$/ <+(@VP) WhGap)
  move gap $+ phrase

% *you saw what?*
rule wh-phrase-in-place
  example (VP (VBD saw) (WHNP (WP what))) => (VP (VBD saw) (NP (WP what)))
  match /^WH(NP|ADVP)$/=phrase > @VP|PP !$++ /^(S|VP)/ !>> /^WH/
  relabel phrase /^WH//

rule addressee
  example (ROOT (S (VP (VB go))) (, ,) (NP (NNP Ana))) => (ROOT (S (VP (VB go))) (, ,) (NP-VOC (NNP Ana)))
  match ROOT|SBARQ < /^S/ < (NP=name [$- Comma | $+ Comma])
  relabel name NP-VOC
