% The index on an empty subject says whose subject it is. That is noted on its clause before the empty subject goes.

pass controllers top-down

define Unsorted /^S(?!.*-(subj|obj|arb))($|[-=])/
define Index /-([0-9]+)($|=)/#1%controller
define Silent (/^-NONE-$/ < /^\*(PRO\*)?(-[0-9]+)?$/)
define Controlled < (Subject [<: (/^-NONE-$/ < /^\*(?:PRO\*)?-([0-9]+)$/#1%controller) | == Index <: (/^-NONE-$/ < /^\*(PRO\*)?$/)])
define Subjectless [< (Subject <: Silent) | !< /^NP/ < @VP]
define OvertObject (Object !<: Silent)
define Infinitive < (@VP < TO)
define Gerund < (@VP < VBG)
define InVerbPhrase (@PP=phrase !== /-PRD/ > @VP)
% The places from which a clause can reach the subject of the clause above it
define InClause [> /^(VP|S($|[-=QI])|ADJP|PRN)/ | > (@PP|SBAR !== /-PRD/ !< /^WHNP/ >+(@PP|SBAR|PRN) /^(VP|S($|[-=QI])|ADJP)/)]

% An adjunct that the object controls is a complement.
rule object
  example (VP (VBD sent) (NP-1 (NNP Bo)) (S-PRP (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB look)))))
    => (VP (VBD sent) (NP-1 (NNP Bo)) (S-obj (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB look)))))
  match Unsorted=clause Controlled > @VP $-- (Index == OvertObject)
  relabel clause /-(ADV|PRP|MNR)//
  relabel clause /$/-obj/

rule object-through-preposition
  example (VP (VB keep) (NP-1 (PRP them)) (PP-CLR (IN from) (S-NOM (NP-SBJ (-NONE- *-1)) (VP (VBG leaving)))))
    => (VP (VB keep) (NP-1 (PRP them)) (PP-PRD (IN from) (S-NOM-obj (NP-SBJ (-NONE- *-1)) (VP (VBG leaving)))))
  match Unsorted=clause Gerund > InVerbPhrase
      [Controlled > (__ $-- (Index == OvertObject)) | !< /^NP/ $- (IN < from) > (__ $- OvertObject)]
  relabel clause /$/-obj/
  relabel phrase /^PP[-A-Z]*?(-[0-9]+|=[0-9]+)*$/PP-PRD$1/

rule object-of-preposition
  example (VP (VB appeal) (PP (TO to) (NP-1 (NNP Bo))) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go)))))
    => (VP (VB appeal) (PP-controller (TO to) (NP-1 (NNP Bo))) (S-obj (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go)))))
  match Unsorted=clause Controlled Infinitive > @VP $-- (@PP=phrase < (@NP == Index !<: Silent))
  relabel clause /-(ADV|PRP|MNR)//
  relabel clause /$/-obj/
  relabel phrase /^PP[-A-Z]*?(-[0-9]+|=[0-9]+)*$/PP$1-controller/

% *took steps to help*: past an object, a clause that is only closely related to its verb is an adjunct.
rule subject-past-object
  example (S (NP-SBJ-1 (PRP we)) (VP (VBD took) (NP (NNS steps)) (S-CLR (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB help))))))
    => (S (NP-SBJ-1 (PRP we)) (VP (VBD took) (NP (NNS steps)) (S-ADV-subj (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB help))))))
  match Unsorted=clause Controlled > @VP [== /-CLR/ $-- OvertObject | !== Adverbial $-- (VBN < /^(?i)used$/) $-- Object] >> (__ < Index)
  relabel clause /^S(-CLR)?/S-ADV/
  relabel clause /$/-subj/

rule subject
  example (S (NP-SBJ-1 (PRP we)) (VP (VBD won) (PP (IN by) (S-NOM (NP-SBJ (-NONE- *-1)) (VP (VBG trying))))))
    => (S (NP-SBJ-1 (PRP we)) (VP (VBD won) (PP (IN by) (S-NOM-subj (NP-SBJ (-NONE- *-1)) (VP (VBG trying))))))
  match Unsorted=clause !== /-SBJ/ Controlled InClause [< (Subject <<: /-[0-9]+$/) | >> (__ < (Index !== =clause))]
  relabel clause /$/-subj/

% With no index to go by, a purpose, a means or a time is the subject's own if that is a person who acts.
define Person (Subject <: (PRP !< /^(?i)it$/))
define Active (@VP !< (Verb < Be))
define OfAgent [$ Person $ Active | > (@VP !< (Verb < Be) >+(@VP) (__ < Person) !>+(@VP) (@VP < (Verb < Be)))]

rule purpose-of-agent
  example (S (S-PRP (NP-SBJ (-NONE- *)) (VP (TO To) (VP (VB see)))) (NP-SBJ (PRP we)) (VP (VBD rose)))
    => (S (S-PRP-subj (NP-SBJ (-NONE- *)) (VP (TO To) (VP (VB see)))) (NP-SBJ (PRP we)) (VP (VBD rose)))
  match Unsorted=clause == /-(PRP|MNR)/ Subjectless OfAgent
  relabel clause /$/-subj/

rule means-of-agent
  example (VP (VBD won) (PP (IN by) (S (VP (VBG trying))))) => (VP (VBD won) (PP (IN by) (S-subj (VP (VBG trying)))))
  match Unsorted=clause Subjectless Gerund $- (IN < /^(?i)(by|without|before|after|while|upon)$/) InClause
      [> (__ OfAgent) | !< Subject > (__ > (__ == Active !< VBN))]
  relabel clause /$/-subj/

% Inside a passive an adjunct shares the agent, who is not named, so it needs no mark.
rule nobody
  example (S (S-ADV (NP-SBJ (-NONE- *)) (VP (VBG Speaking))) (NP-SBJ (NNS maps)) (VP (VBP lie)))
    => (S (S-ADV-arb (NP-SBJ (-NONE- *)) (VP (VBG Speaking))) (NP-SBJ (NNS maps)) (VP (VBP lie)))
  match Unsorted=clause < (Subject <: Silent) [== Adverbial | > /^S($|[-=QI])/ $ Subject | $- Comma > @VP | > @SBAR|PP Infinitive $-- IN
      | > @NP Infinitive $-- @NP !== Indexed]
      !== /-SBJ/ !$-- (Object <: Silent)
  relabel clause /$/-arb/

% *the aim is to win*, *what she did was draw*: the subject of the copula does not win or draw.
rule equated-clause
  example (VP (VBZ is) (S-PRD (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB win)))))
    => (VP (VBZ is) (S-arb (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB win)))))
  match Unsorted=clause !== Adverbial Subjectless > @VP $-- (Verb < Be) !$ /-PRD|^(VP|ADJP)/
      < (@VP < /^(TO|VB|VBG)$/ !<+(@VP) VBN)
  relabel clause /-PRD//
  relabel clause /$/-arb/

rule equated-verb-phrase
  example (VP (VBD was) (VP-PRD (VB draw))) => (VP (VBD was) (S-arb (VP (VB draw))))
  match @VP=phrase < VB $-- (Verb < Be) >+(@VP) (__ [< (Subject [== @SBAR | < @SBAR]) | < (=phrase == /-PRD/)])
  relabel phrase /-PRD//
  createSubtree S-arb phrase

% *it is hard to sleep*, where no trace says that *it* stands for the clause
rule after-expletive
  example (S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ hard) (S (VP (TO to) (VP (VB sleep)))))))
    => (S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ hard) (S-arb (VP (TO to) (VP (VB sleep)))))))
  match Unsorted=clause !== Adverbial !== Indexed Subjectless [Infinitive | Gerund !> @ADJP]
      [$- @ADJP | > @ADJP | $- @NP $-- (Verb [< Be | < /^(?i)(take[sn]?|took|costs?)$/])]
      >+(@VP|ADJP) (__ < (@NP <: (PRP < /^(?i)it$/) $++ @VP))
      !, /^(?i)((un)?(likely|able|willing)|ready|sure|certain|bound|due|about|apt|set|supposed|going|enough)$/
  relabel clause /$/-arb/
