% Function tags and traces for trees that lack them, as parsers and some treebanks give them. What follows from a phrase's
% position is taken as certain; the rules that go by a list of words, or choose among places for a gap, are guesses.

define Untagged /^NP(-[0-9]+)?$/
define TimeNoun /^(?i)(yesterday|today|tomorrow|tonight|(mon|tues|wednes|thurs|fri|satur|sun)day)$/
define TimeUnit /^(?i)(year|month|week|weekend|day|night|morning|afternoon|evening|quarter|time|spring|summer|fall|winter)$/
define Date (Untagged=date [<- (/^NN/ < TimeNoun) | <- (/^NN/ < TimeUnit) < (/^(DT|JJ)/ < /^(?i)(last|next|this|every|each)$/) | <, (NNP < /^(Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.$/)])
define Place /^(?i)(here|there|(in|out)side|(some|any|no|every)where|home|away|back|up|down|in|out|on|off|over|around)$/
define Copula /^(?i)(be|am|is|are|was|were|been|being|['’](m|re|s)|becom(e|es|ing)|became|remain(s|ed|ing)?|seem(s|ed)?)$/

pass guess-tags top-down

rule subject
  example (S (NP (NN rain)) (VP (VBZ falls))) => (S (NP-SBJ (NN rain)) (VP (VBZ falls)))
  match @S|SQ !< Subject !< Verb < (Untagged=subject $++ @VP !$++ (Untagged $++ @VP))
  relabel subject /^NP/NP-SBJ/

rule inverted-subject
  example (SQ (VBZ is) (NP (PRP it))) => (SQ (VBZ is) (NP-SBJ (PRP it)))
  match @SQ|SINV !< Subject < (Untagged=subject $-- /^(VB|MD|VP)/)
  relabel subject /^NP/NP-SBJ/

rule clausal-subject
  example (S (S (VP (VBG going))) (VP (VBZ pays))) => (S (S-SBJ (VP (VBG going))) (VP (VBZ pays)))
  match @S !< Subject < (/^(S|SBAR)(-[0-9]+)?$/=subject $+ (@VP < /^(VB[ZDP]|MD)/))
  relabel subject /^([A-Z]+)/$1-SBJ/

rule small-clause
  example (S (NP (PRP it)) (ADJP (JJ hard))) => (S (NP-SBJ (PRP it)) (ADJP-PRD (JJ hard)))
  match @S !< /-SBJ|-PRD|^VP/ < (Untagged=subject $+ /^(NP|ADJP|PP|ADVP|UCP)(-[0-9]+)?$/=predicate)
  relabel subject /^NP/NP-SBJ/
  relabel predicate /^([A-Z]+)/$1-PRD/

rule fronted-adverb-predicate
  example (UNTAGGED (VP (VBZ is) (ADVP (-NONE- *T*-1)))) => (UNTAGGED (VP (VBZ is) (ADVP-PRD (-NONE- *T*-1))))
  match @VP|SQ !< /-PRD|^(VP|S($|-))/ < (Verb < Be) !< Untagged !< @ADJP
      < (/^(ADVP|PP)$/=predicate <: /^-NONE-$/ $- /^(VB|RB)|-SBJ/ !$- (__ < EX)) >> UNTAGGED
  relabel predicate /$/-PRD/

rule adjective-predicate
  example (VP (VBZ is) (ADJP (JJ old))) => (VP (VBZ is) (ADJP-PRD (JJ old)))
  match @VP|S|SQ !< /-PRD|^VP/ < (/^ADJP(-[0-9]+)?$/=predicate !$- Comma)
  relabel predicate /^ADJP/ADJP-PRD/

rule date
  example (UNTAGGED (VP (VBD left) (NP (NN today)))) => (UNTAGGED (VP (VBD left) (NP-TMP (NN today))))
  guess
  match @VP < Date >> UNTAGGED
  relabel date /^NP/NP-TMP/

rule noun-predicate
  example (VP (VBZ is) (NP (NN rain))) => (VP (VBZ is) (NP-PRD (NN rain)))
  match @VP|SQ !< /-PRD|^VP/ < (Verb < Copula) < /^(NP|UCP)(-[0-9]+)?$/=predicate
  relabel predicate /^([A-Z]+)/$1-PRD/

rule prepositional-predicate
  example (UNTAGGED (VP (VBZ is) (PP (IN in)))) => (UNTAGGED (VP (VBZ is) (PP-PRD (IN in))))
  match @VP|SQ !< /-PRD|^(VP|S)/ < (Verb < Be) < /^PP(-[0-9]+)?$/=predicate >> UNTAGGED
  relabel predicate /^PP/PP-PRD/

rule adverb-predicate
  example (UNTAGGED (VP (VBZ is) (ADVP (RB here)))) => (UNTAGGED (VP (VBZ is) (ADVP-PRD (RB here))))
  match @VP|SQ !< /-PRD|^(VP|S($|-))/ < (Verb < Be) < (ADVP=predicate < (__ < Place)) >> UNTAGGED
  relabel predicate ADVP-PRD

rule lone-predicate
  example (VP (VB be) (S (NP (NN rain)))) => (VP (VB be) (S (NP-PRD (NN rain))))
  match @S > @VP <: /^(NP|PP)(-[0-9]+)?$/=predicate
  relabel predicate /^([A-Z]+)/$1-PRD/

% A clause with no complementizer that follows a comma, or an intransitive use with an object before it, is an adjunct.
rule adverbial-clause
  example (UNTAGGED (VP (VB go) (, ,) (S (VP (VBG waving))))) => (UNTAGGED (VP (VB go) (, ,) (S-ADV (VP (VBG waving)))))
  guess
  match @VP|S < (/^S$/=clause !< Subject < (@VP < /^(VBG|VBN|TO)/) [$- Comma | $+ Comma $++ Subject]) >> UNTAGGED
  relabel clause S-ADV

define Asking /^(?i)(know|knew|see|saw|seen|tell|told|ask|wonder|remember|forg[eo]t|guess|show|look|find|found|decid|understand|say|said)/

rule subordinate-clause
  example (UNTAGGED (VP (VB go) (SBAR (IN if) (S (VP (VB so)))))) => (UNTAGGED (VP (VB go) (SBAR-ADV (IN if) (S (VP (VB so))))))
  match /^SBAR(-[0-9]+)?$/=clause [> /^(VP|S($|[-QI])|SBARQ)/ | > ROOT|FRAG $ @S|SQ|SBARQ] >> UNTAGGED
      [< (IN !< /^(?i)(that|whether|for|if|than)$/) | < (IN < /^(?i)if$/) !$-- (Verb < Asking)
      | < (RB < /^(?i)so$/ $+ IN) | < (IN < that) $-- (@ADJP|ADVP < (RB < so))
      | < (@WHADVP <- (__ < /^(?i)(when|where)(ver|ever)?$/)) !$-- (Verb < Asking) !$- (Verb < Be) !$- (RB $- (Verb < Be))
      | < (@WHNP <: (__ < which)) $-- @NP|PP|ADJP|ADVP !$-- (Verb < Asking)]
  relabel clause /^SBAR/SBAR-ADV/

rule purpose-clause
  example (UNTAGGED (VP (VBD came) (S (VP (TO to) (VP (VB eat)))))) => (UNTAGGED (VP (VBD came) (S-PRP (VP (TO to) (VP (VB eat))))))
  guess
  match S=clause < (@VP < TO) !< (Subject !<: /^-NONE-$/) > @VP >> UNTAGGED
      $-- (Verb < /^(?i)(go|goes|went|gone|comes?|came|runs?|ran|running|walk(s|ed|ing)?|stop(s|ped)?|put|puts|brings?|brought)$/)
  relabel clause S-PRP

rule so-between-clauses
  example (UNTAGGED (S (S (VP (VB go))) (IN so) (S (VP (VB see))))) => (UNTAGGED (S (S (VP (VB go))) (CC so) (S (VP (VB see)))))
  match IN|RB=word < so > @S $-- @S $+ @S >> UNTAGGED
  relabel word CC

% From the innermost clause out, so that each wh-phrase takes the gap in its own clause.
pass guess-traces bottom-up

define Finite /^(VB[ZDP]|MD)/
define Predicate (@VP=predicate [< Finite | <, (@VP < Finite)])
% What a gap can be inside of: no noun phrase, and no adjunct.
define Path /^(S|SQ|VP|ADJP|SBAR|FRAG)(-PRD)?(-[0-9]+)?$/
define Conjoined [$-- (CC $-- @S|VP) | > (__ $-- (CC $-- @S|VP))]
define Objectless (@VP < (/^VB/=verb !$++ /^VB/) !< /^(VP|S($|-)|GAP)|-PRD/ !< (Object !$-- Comma))
define Complete (SBAR !< /^WH/)
define NeedsNoun /^SBAR/ < /^WHNP$/=filler < (@S|SQ=clause $-- =filler)
define NeedsAdverb /^SBAR/ < (/^WH(ADVP|PP)$/=filler !< (__ < /^(?i)(whether|if)$/)) < (@S|SQ|FRAG=clause $-- =filler)
define Copular (@VP|SQ=phrase < (Verb < Be) !< /-PRD|^(VP|S($|-))/)

rule missing-index
  example (SBAR (WHNP (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))
    => (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))
  match /^SBAR/ < (/^WH[A-Z]+$/=filler $++ (__ << LeftTrace)) !<< (Indexed < __) !>> (__ $ (Indexed < __))
  relabel filler /$/-%{index}/

rule relative-that
  example (NP (NP (NNS maps)) (SBAR (IN that) (S (VP (VBP fade)))))
    => (NP (NP (NNS maps)) (SBAR (WHNP-0 (WDT that)) (S (NP-SBJ (-NONE- *T*-0)) (VP (VBP fade)))))
  match @SBAR > @NP $-- @NP < (IN=word < that $+ (@S !< Subject < Predicate))
  relabel word WDT
  createSubtree WHNP word

% Only a tree with no traces at all is taken to have lost its empty relative pronouns.
define BareRelative @SBAR=clause <: (@S < Subject) > @NP !<< /^(-NONE-|GAP)/ >> UNTAGGED

rule omitted-adverb
  example (UNTAGGED (NP (NP (NN way)) (SBAR (S (NP-SBJ (PRP I)) (VP (VBP go))))))
    => (UNTAGGED (NP (NP (NN way)) (SBAR (WHADVP-0 (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBP go) (ADVP (-NONE- *T*-0)))))))
  guess
  match BareRelative $- (@NP <- (__ < /^(?i)(way|time|day|night|year|moment|minute|place|reason)s?$/))
  insert (WHADVP (-NONE- 0)) >1 clause

rule omitted-pronoun
  example (UNTAGGED (NP (NP (NN map)) (SBAR (S (NP-SBJ (PRP I)) (VP (VBD drew))))))
    => (UNTAGGED (NP (NP (NN map)) (SBAR (WHNP-0 (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBD drew) (NP (-NONE- *T*-0)))))))
  guess
  match BareRelative $- @NP
  insert (WHNP (-NONE- 0)) >1 clause

rule unbracketed-question
  example (SBARQ (WHNP (WP who)) (VP (VBD left))) => (SBARQ (WHNP-0 (WP who)) (SQ (NP-SBJ (-NONE- *T*-0)) (VP (VBD left))))
  match @SBARQ < (/^WHNP$/ $+ Predicate)
  createSubtree SQ predicate

rule subject-gap
  example (SBAR (WHNP (WP who)) (S (VP (VBD left)))) => (SBAR (WHNP-0 (WP who)) (S (NP-SBJ (-NONE- *T*-0)) (VP (VBD left))))
  match NeedsNoun : (=clause [== (__ !< Subject < Predicate) | <+(@VP|SBAR|S) (@S > Complete !< Subject < Predicate)])
  relabel filler /$/-0/
  insert (NP-SBJ (-NONE- *T*-0)) $+ predicate

rule stranded-preposition
  example (SBAR (WHNP (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD sat) (PP (IN on)))))
    => (SBAR (WHNP-0 (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD sat) (PP (IN on) (NP (-NONE- *T*-0))))))
  guess
  match NeedsNoun : (=clause <+(@S|VP|ADJP|PP|NP|SBAR) (@PP=phrase <- /^(IN|TO)$/ !< @NP))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) >-1 phrase

rule predicate-gap
  example (SBARQ (WHNP (WP what)) (SQ (VBZ is) (NP-SBJ (PRP it))))
    => (SBARQ (WHNP-0 (WP what)) (SQ (VBZ is) (NP-SBJ (PRP it)) (NP-PRD (-NONE- *T*-0))))
  guess
  match /^SBAR/ < (__=filler [== /^WH(NP|ADJP)$/ | == WHADVP < (__ < /^(?i)(where|how)$/)]
      $++ (@S|SQ [== Copular | <+(Path) Copular]))
  relabel filler /$/-0/
  insert (NP-PRD (-NONE- *T*-0)) >-1 phrase

% *what did you say that Bo drew*: a verb with a clause after it is the last resort.
rule object-gap
  example (SBAR (WHNP (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD saw))))
    => (SBAR (WHNP-0 (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (-NONE- *T*-0)))))
  guess
  match NeedsNoun : (=clause <+(Path) (__ == Objectless !< Complete ![Conjoined] !$++ (@VP < Object)))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) $- verb

rule second-object-gap
  example (SBAR (WHNP (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD told) (NP (PRP him)))))
    => (SBAR (WHNP-0 (WP what)) (S (NP-SBJ (PRP I)) (VP (VBD told) (NP (PRP him)) (NP (-NONE- *T*-0)))))
  guess
  match NeedsNoun : (=clause <+(Path) (@VP < (Object=object !$+ Object
      $- (Verb < /^(?i)(tell|told|g[ia]v|show|call|nam|ask|sen[dt]|bring|brought|teach|taught|offer|owe|pa[yi]|cost|fee?d)/))))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) $- object

rule object-gap-before-clause
  example (SBAR (WHNP (WP who)) (S (NP-SBJ (PRP I)) (VP (VBD asked) (S (VP (TO to) (VP (VB draw) (NP (PRP it))))))))
    => (SBAR (WHNP-0 (WP who)) (S (NP-SBJ (PRP I)) (VP (VBD asked) (NP (-NONE- *T*-0)) (S (VP (TO to) (VP (VB draw) (NP (PRP it))))))))
  guess
  match NeedsNoun : (=clause <+(@S|VP) (@VP < (/^VB/=verb !< Be) !< /^VP|-PRD/ !< Object < @S|SBAR))
  relabel filler /$/-0/
  insert (NP (-NONE- *T*-0)) $- verb

% A gap in one conjunct is in the next too, if that has no object.
rule across-the-board-gap
  example (SBAR (WHNP-0 (WP what)) (S (VP (VP (VBD made) (NP (-NONE- *T*-0))) (CC and) (VP (VBD sold)))))
    => (SBAR (WHNP-0 (WP what)) (S (VP (VP (VBD made) (NP (-NONE- *T*-0))) (CC and) (VP (VBD sold) (NP (-NONE- *T*-0))))))
  guess
  match /^SBAR/ < /^WHNP-0$/ <+(@S|SQ|VP) (@VP|S $-- (CC $-- (@VP|S <+(@S|VP) (@NP <: (__ < /^\*T\*-0$/) !== Subject)))
      !<< /^\*T\*-0$/ [== Objectless | <+(@S|VP) Objectless])
  insert (NP (-NONE- *T*-0)) $- verb

% *where do you think he went*, *how are you going to do it*
rule embedded-adjunct-gap
  example (SBAR (WHADVP (WRB how)) (S (VP (VB want) (S (VP (TO to) (VP (VB go)))))))
    => (SBAR (WHADVP-0 (WRB how)) (S (VP (VB want) (S (VP (TO to) (VP (VB go)) (ADVP (-NONE- *T*-0)))))))
  guess
  match NeedsAdverb : (=filler <, (__ < /^(?i)(where|how)$/)) : (=clause <+(@VP) (Verb < /^(?i)(think|suppose|say|want|going|like)/
      [$+ (Complete < (@S < @VP=phrase)) | $+ (@S < (@VP=phrase < TO))]))
  relabel filler /$/-0/
  insert (ADVP (-NONE- *T*-0)) >-1 phrase

rule adjunct-gap
  example (SBAR (WHADVP (WRB why)) (S (NP-SBJ (PRP I)) (VP (VBD left))))
    => (SBAR (WHADVP-0 (WRB why)) (S (NP-SBJ (PRP I)) (VP (VBD left) (ADVP (-NONE- *T*-0)))))
  guess
  match NeedsAdverb : (=clause [< @VP=phrase | == (@SQ=phrase < Verb)])
  relabel filler /$/-0/
  insert (ADVP (-NONE- *T*-0)) >-1 phrase
