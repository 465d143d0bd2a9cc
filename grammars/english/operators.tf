% Clefts and comparatives get the silent operator that opens their gap, and operators that no rule could attach go.

pass operators top-down

define Plain /^SBAR(?!.*-(cleft|than))($|[-=])/
define WithSubject (@S < Subject < (@VP !< TO))
define AfterCopula !== Adverbial !== Indexed < WithSubject $-- (/-PRD/=focus $-- Verb)
define InCleft >+(@VP) /-CLF/

rule cleft-as-extraposition
  example (S (NP-SBJ (PRP It) (SBAR (-NONE- *EXP*-2))) (VP (VBD was) (NP-PRD (NNP Bo)) (SBAR-2 (WHNP-1 (WP who)))))
    => (S (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NNP Bo)) (SBAR (WHNP-1 (WP who)))))
  match /^-NONE-$/=trace < /^\*EXP\*-([0-9]+)$/#1%index
      .. (@SBAR=clause == Indexed $-- /^NP-PRD/ < (@WHNP <<: /^(?i)(that|which|whom?|0)$/))
  relabel clause /-[0-9]+//
  prune trace

rule cleft-with-indexed-focus
  example (VP (VBD was) (NP-PRD-1 (NN tea)) (SBAR (IN that) (S (NP-SBJ (PRP I)) (VP (VBD had) (NP (-NONE- *T*-1))))))
    => (VP (VBD was) (NP-PRD (NN tea)) (SBAR (WHNP-1 (IN that)) (S (NP-SBJ (PRP I)) (VP (VBD had) (NP (-NONE- *T*-1))))))
  match Plain $-- (/^NP-PRD/=focus == Indexed) <, (IN=word < that) << LeftTrace
  relabel focus /-[0-9]+//
  createSubtree WHNP=operator@ word
  relabel operator /$/-%{index}/

rule cleft
  example (S-CLF (VP (VBD was) (NP-PRD (NNP Bo)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))))
    => (S-CLF (VP (VBD was) (NP (NNP Bo)) (SBAR-cleft (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))))
  match Plain=clause AfterCopula $-- (=focus == @NP|SBAR) < (/^WH(NP|PP)/ !<< /^(?i)(what|how)$/)
      [InCleft | !$- Comma $-- (Verb < Be) >+(@VP) (__ < (Subject <<: (PRP < /^(?i)it$/)))]
  relabel clause /$/-cleft/
  relabel focus /-PRD//

rule cleft-with-adverbial-word
  example (S-CLF (VP (VBD was) (ADVP-PRD (RB here)) (SBAR (WHADVP-1 (WDT that)) (S (NP-SBJ (PRP I)) (VP (VBD sat) (ADVP (-NONE- *T*-1)))))))
    => (S-CLF (VP (VBD was) (ADVP-focus (RB here))
      (SBAR-cleft (WHADVP-1 (-NONE- 0)) (IN that) (S (NP-SBJ (PRP I)) (VP (VBD sat) (ADVP (-NONE- *T*-1)))))))
  match Plain AfterCopula InCleft < (@WHADVP=operator <: !/^-NONE-$/=word)
  move word $- operator
  relabel word IN
  insert (-NONE- 0) >1 operator

rule cleft-with-no-trace
  example (S-CLF (VP (VBD was) (ADVP-PRD (RB here)) (SBAR (IN that) (S (NP-SBJ (PRP I)) (VP (VBD sat))))))
    => (S-CLF (VP (VBD was) (ADVP-focus (RB here))
      (SBAR-cleft (WHADVP-1 (-NONE- 0)) (IN that) (S (NP-SBJ (PRP I)) (VP (VBD sat) (ADVP (-NONE- *T*-1)))))))
  match Plain=clause AfterCopula InCleft $-- (=focus !== @NP|ADJP) !< /^WH/ < (@S < @VP=phrase)
  insert (WHADVP=operator (-NONE- 0)) >1 clause
  insert (ADVP (-NONE- *T*=trace)) >-1 phrase
  coindex operator trace

rule cleft-of-adjunct
  example (S-CLF (VP (VBD was) (ADVP-PRD (RB here)) (SBAR (WHADVP-1 (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBD sat) (ADVP (-NONE- *T*-1)))))))
    => (S-CLF (VP (VBD was) (ADVP-focus (RB here)) (SBAR-cleft (WHADVP-1 (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBD sat) (ADVP (-NONE- *T*-1)))))))
  match Plain=clause AfterCopula InCleft < (@WHADVP <: /^-NONE-$/) $-- (=focus !<: /^-NONE-$/)
  relabel clause /$/-cleft/
  relabel focus /^([A-Z]+).*$/$1-focus/

rule comparative-beside-its-phrase
  example (VP (VBD drew) (NP (JJR more)) (SBAR (WHNP-1 (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *T*-1))))))
    => (VP (VBD drew) (NP (JJR more) (SBAR-than (WHNP-1 (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *T*-1)))))))
  match @VP < (Plain=clause !== Indexed < (@WHNP|WHADJP <: /^-NONE-$/) < (IN < than) $- @NP|ADJP=compared)
  move clause >-1 compared

rule comparative
  example (NP (JJR more) (SBAR (WHNP-1 (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *T*-1))))))
    => (NP (JJR more) (SBAR-than (WHNP-1 (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (NP (-NONE- *T*-1))))))
  match Plain=clause < (/^WH/ <: /^-NONE-$/) < (IN < /^(?i)(than|as)$/) < WithSubject [> /^(NP|QP|AD)/ | == Indexed | < (IN < than) < @WHADVP]
  relabel clause /$/-than/

% With no pronoun, a clause is a relative clause only after a noun, or as the complement of an adjective.
rule purpose-clause
  example (VP (VB go) (SBAR (WHADVP-1 (-NONE- 0)) (S (VP (TO to) (VP (VB see))))))
    => (VP (VB go) (SBAR (S (VP (TO to) (VP (VB see))))))
  match Plain < (/^WH.*-[0-9]/=operator <: /^-NONE-$/) !>+(@SBAR) /^(NP|NML|NX|ADJP|WHNP)/
  delete operator

rule stray-operator
  example (ADVP (RB long) (WHADVP-1 (-NONE- 0)) (SBAR (IN as))) => (ADVP (RB long) (SBAR (IN as)))
  match /^WH/=operator <: /^-NONE-$/ > /^(?!SBAR|WH)/
  delete operator

rule infinitival-subject
  example (NP (NP (JJ first)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *T*-1)) (VP (TO to) (VP (VB go))))))
    => (NP (NP (JJ first)) (SBAR (S (NP-SBJ (-NONE- *T*-1)) (VP (TO to) (VP (VB go))))))
  match @SBAR < (/^WH/=operator <: /^-NONE-$/) < (@S < (Subject <: /^-NONE-$/) !< (@VP << /^(VB[ZDP]|MD)/ !< TO))
  delete operator

% An adjective takes a clause with a gap only if that is an infinitive that lacks a noun phrase.
rule unattachable-operator
  example (ADJP (JJ glad) (SBAR (WHADVP-1 (-NONE- 0)) (S (VP (TO to) (VP (VB go))))))
    => (ADJP (JJ glad) (SBAR (S (VP (TO to) (VP (VB go))))))
  match Plain < (/^WH/=operator <: /^-NONE-$/) >+(@SBAR) @ADJP [< (=operator !== /^WHNP/) | !<+(@S|VP) TO]
  delete operator
