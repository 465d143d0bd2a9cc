% Function tags and traces for trees that lack them, as parsers and some treebanks give them.

define Untagged /^NP(-[0-9]+)?$/
define TimeNoun /^(?i)(yesterday|today|tomorrow|tonight|(mon|tues|wednes|thurs|fri|satur|sun)day)$/
define TimeUnit /^(?i)(year|month|week|weekend|day|night|morning|afternoon|evening|quarter|time|spring|summer|fall|winter)$/
define Date (Untagged=date [<- (/^NN/ < TimeNoun) | <- (/^NN/ < TimeUnit) < (/^(DT|JJ)/ < /^(?i)(last|next|this|every|each)$/) | <, (NNP < /^(Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.$/)])
define Copula /^(?i)(be|am|is|are|was|were|been|being|['’](m|re|s)|becom(e|es|ing)|became|remain(s|ed|ing)?|seem(s|ed)?)$/

pass guess-tags top-down

rule subject
  example (S (NP (NN rain)) (VP (VBZ falls))) => (S (NP-SBJ (NN rain)) (VP (VBZ falls)))
  match @S|SQ !< Subject !< Verb < (Untagged=subject $++ @VP !$++ (Untagged $++ @VP))
  relabel subject /^NP/NP-SBJ/

rule inverted-subject
  match @SQ|SINV !< Subject < (Untagged=subject $-- /^(VB|MD|VP)/)
  relabel subject /^NP/NP-SBJ/

rule clausal-subject
  match @S !< Subject < (/^(S|SBAR)(-[0-9]+)?$/=subject $+ (@VP < /^(VB[ZDP]|MD)/))
  relabel subject /^([A-Z]+)/$1-SBJ/

rule small-clause
  example (S (NP (PRP it)) (ADJP (JJ hard))) => (S (NP-SBJ (PRP it)) (ADJP-PRD (JJ hard)))
  match @S !< /-SBJ|-PRD|^VP/ < (Untagged=subject $+ /^(NP|ADJP|PP|ADVP|UCP)(-[0-9]+)?$/=predicate)
  relabel subject /^NP/NP-SBJ/
  relabel predicate /^([A-Z]+)/$1-PRD/

rule adjective-predicate
  match @VP|S|SQ !< /-PRD|^VP/ < (/^ADJP(-[0-9]+)?$/=predicate !$- Comma)
  relabel predicate /^ADJP/ADJP-PRD/

rule date
  example (UNTAGGED (VP (VBD left) (NP (NN today)))) => (UNTAGGED (VP (VBD left) (NP-TMP (NN today))))
  match @VP < Date >> UNTAGGED
  relabel date /^NP/NP-TMP/

rule noun-predicate
  example (VP (VBZ is) (NP (NN rain))) => (VP (VBZ is) (NP-PRD (NN rain)))
  match @VP|SQ !< /-PRD|^VP/ < (Verb < Copula) < /^(NP|UCP)(-[0-9]+)?$/=predicate
  relabel predicate /^([A-Z]+)/$1-PRD/

rule prepositional-predicate
  match @VP|SQ !< /-PRD|^(VP|S)/ < (Verb < Be) < /^PP(-[0-9]+)?$/=predicate >> UNTAGGED
  relabel predicate /^PP/PP-PRD/

rule lone-predicate
  match @S > @VP <: /^(NP|PP)(-[0-9]+)?$/=predicate
  relabel predicate /^([A-Z]+)/$1-PRD/

% A clause with no complementizer that follows a comma, or an intransitive use with an object before it, is an adjunct.
rule adverbial-clause
  match @VP|S < (/^S$/=clause !< Subject < (@VP < /^(VBG|VBN|TO)/) [$- Comma | $+ Comma $++ Subject]) >> UNTAGGED
  relabel clause S-ADV

pass guess-traces top-down

define Finite /^(VB[ZDP]|MD)/
define Predicate (@VP=predicate [< Finite | <, (@VP < Finite)])
define Path @S|SQ|VP
define Objectless (@VP < (/^VB/=verb !$++ /^VB/) !< /^(VP|S($|-)|GAP)|-PRD/ !< Object)

rule relative-that
  match @SBAR > @NP $-- @NP < (IN=word < that $+ (@S !< Subject < Predicate))
  relabel word WDT
  createSubtree WHNP word

% Only a tree with no traces at all is taken to have lost its empty relative pronouns.
rule omitted-pronoun
  match @SBAR=clause <: (@S < Subject) > @NP $- @NP !<< /^(-NONE-|GAP)/ >> UNTAGGED
  insert (WHNP (-NONE- 0)) >1 clause

rule subject-gap
  example (SBAR (WHNP (WP who)) (S (VP (VBD left)))) => (SBAR (WHNP-0 (WP who)) (S (NP-SBJ (-NONE- *T*-0)) (VP (VBD left))))
  match /^WHNP$/=filler > /^SBAR/ $++ (@S|SQ [== (__ !< Subject < Predicate)
      | <+(@VP|SBAR) (@S > (@SBAR !< /^WH/) !< Subject < Predicate)])
  relabel filler /$/-0/
  insert (NP-SBJ (-NONE- *T*-0)) $+ predicate

rule stranded-preposition
  match /^WHNP$/=filler > /^SBAR/ $++ (@S|SQ <+(@S|VP|ADJP) (@PP=phrase <: /^(IN|TO)$/))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) >-1 phrase

rule predicate-gap
  match /^WH(NP|ADJP)$/=filler > /^SBAR/ $++ (@S|SQ [== (__=phrase < (Verb < Be) !< /-PRD|^VP/)
      | <+(Path) (@VP=phrase < (Verb < Be) !< /-PRD|^(VP|S)/)])
  relabel filler /$/-0/
  insert (NP-PRD (-NONE- *T*-0)) >-1 phrase

rule object-gap
  example (SBAR (WHNP (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD saw))))
    => (SBAR (WHNP-0 (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (-NONE- *T*-0)))))
  match /^WHNP$/=filler > /^SBAR/ $++ (@S|SQ <+(Path) (__ == Objectless !$-- CC !> (__ $-- CC) !$++ (@VP < Object)))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) $- verb

% A gap in one conjunct is in the next too, if that has no object.
rule across-the-board-gap
  example (VP (VP (VBD made) (NP (-NONE- *T*-0))) (CC and) (VP (VBD sold)))
    => (VP (VP (VBD made) (NP (-NONE- *T*-0))) (CC and) (VP (VBD sold) (NP (-NONE- *T*-0))))
  match @VP|S $-- (CC $-- (@VP|S <+(Path) (@NP <: (__ < /^\*T\*-0$/) !== Subject))) !<< /^\*T\*-0$/ [== Objectless | <+(Path) Objectless]
  insert (NP (-NONE- *T*-0)) $- verb

rule adjunct-gap
  match /^WH(ADVP|PP)$/=filler > /^SBAR/ $++ (@S|SQ < @VP=phrase) !< (__ < /^(?i)(whether|if)$/)
  relabel filler /$/-0/
  insert (ADVP (-NONE- *T*-0)) >-1 phrase
