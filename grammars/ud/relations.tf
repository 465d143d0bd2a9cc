% The relation of every other child to its phrase's head. The first rule that fits a child decides.

pass relations each

define Verbal @VP|S|SQ|SINV|SBAR|SBARQ|RRC
define NounPhrase @NP|NML|NX|NAC|WHNP
% A prepositional phrase with a clause in it is a clause.
define ClausalPP (@PP <+(@PP) /^(S|VP).*Rel=head/)
define Infinitival (@S [< (@VP < @TO) | < (@VP < (@VP < @TO) !< Verb)])
define Gerund (@S < (@VP [< @VBG | < (@VP < @VBG) !< Verb]))
define HasSubject < (@NP|S|SBAR $++ Head)

rule root
  match _ROOT_=top
  set top Rel=root

rule part-of-a-file-name
  match /^(GW|NN|ADD|CD)/=part $-- (@GW == Head)
  set part Rel=flat

rule name
  match Name=later > /Person=Yes/
  set later Rel=flat

rule fronted-wh-phrase
  match @WHNP=phrase > @SBAR|SBARQ
  set phrase Rel=wh

rule fronted-wh-adjective
  match @WHADJP=phrase > @SBAR|SBARQ
  set phrase Rel=wh

rule fronted-wh-adverb
  match @WHADVP=phrase > @SBAR|SBARQ
  set phrase Rel=advmod

rule parenthetical-name
  match @PRN=aside > NounPhrase < /^N.*Rel=head/
  set aside Rel=appos

rule parenthetical
  match @PRN=aside
  set aside Rel=parataxis

rule vocative
  match /-VOC/=phrase
  set phrase Rel=vocative

rule particle
  match @PRT|RP=word
  set word Rel=compound-prt

% Subjects

rule existential-there
  match @NP=there < @EX > Clause
  set there Rel=expl

rule anticipatory-it
  match @NP=it > Verbal [<< /^\*EXP\*/ | <: (@NP <: (@PRP < it))]
  set it Rel=expl

rule tagged-clausal-subject
  match /^S.*-SBJ/=subject !<, /^WHNP/
  set subject Rel=csubj

rule tagged-subject
  match /-SBJ/=subject > Verbal|FRAG
  set subject Rel=nsubj

rule subject
  example (S (NP (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
    => (S|Rel=root (NP|Rel=nsubj (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
  match @NP|UCP=subject > (@S !< /-SBJ/) $++ (Head !== Clause) !$++ (@NP Free $++ Head !== Temporal !$- Comma)
    !$+ (Comma $+ (@NP $+ Head)) !$++ (Comma $++ (@NP Free $+ @VP))
  set subject Rel=nsubj

rule inverted-subject
  match @NP=subject > (@SQ|SINV !< /-SBJ/) [$-- Verb !$-- (@NP !< @EX $-- Verb) | $-- @VP !$-- (@NP $-- @VP) | $+ @VP]
  set subject Rel=nsubj

rule clausal-subject
  match @S|SBAR=subject > (@S !< /-SBJ|Rel=(nsubj|expl)/) $++ (@VP == Head < (Finite !== @VB)) !$++ (@S|SBAR $++ Head)
    [!$+ Comma | == Gerund]
  set subject Rel=csubj

rule associate-of-there
  match @NP=subject $-- (Verb < be|exist|remain|come|seem) !$-- @NP !== Temporal > (@VP >+(@VP) (__ < Existential))
  set subject Rel=nsubj

% Noun phrases in a clause

rule tagged-bare-adverbial
  match @NP=phrase == Adverbial > !NounPhrase
  set phrase Rel=obl-unmarked

rule bare-adverbial
  match @NP=phrase > Verbal !== /-PRD/ [== Temporal [$- @NP|PP|ADJP|ADVP | !$- (Verb < have|spend|take|enjoy|love|give)]
    | <+(@NP) (/Rel=head/ < TimeNoun|way|bit|lot|little) [< (@NNS < time) | $-- @NP|PP|ADJP !$-- (Verb < give|take|save|cost|spend|allow) | !> @VP
      | $- (Verb < wait|stay|last|go|come|work|live|arrive|be)]
    | <<: Reflexive $-- @NP|PP]
  set phrase Rel=obl-unmarked

rule noun-as-predicate
  match @NP=predicate > @VP [== /-PRD/ | $-- (Verb < become|remain|seem|prove) | $-- (@VBN < Naming)]
  set predicate Rel=xcomp

rule indirect-object
  example (VP (VB|Rel=head give) (NP (PRP|Rel=head I)) (NP (NN|Rel=head tea)))
    => (VP|Rel=root (VB|Rel=head give) (NP|Rel=iobj (PRP|Rel=head I)) (NP|Rel=obj (NN|Rel=head tea)))
  match @NP=object > @VP $-- (Verb == Head) [$+ (@NP Free !< /^-LRB-/) | $+ (@PRT $+ (@NP Free))
    | $-- (Verb < Dative) [$++ (@SBAR|S Free) | $-- (Verb < tell|ask|inform|notify|remind|warn|email|trust|write|pay|teach|assure|offer|charge|feed) < /^(PRP|NNP)/]]
  set object Rel=iobj

rule object
  match @NP|NML|NN|NNS|QP=object > @VP $-- (/^V/ == Head)
  set object Rel=obj

rule topic
  match /^NP.*-TPC/=topic
  set topic Rel=wh

rule addressee
  match @NP=phrase > Clause|FRAG <: (Name !< Weekday|Month) [$+ Comma $++ (Head !== @NP) | $- Comma $-- (Head !== @NP)] !$ /^S.*Rel=head/
  set phrase Rel=vocative

% Clauses

rule second-clause
  match Clause|FRAG=later > Clause|FRAG $-- (Clause|FRAG == Head) !== Adverbial
  set later Rel=parataxis

rule adverbial-free-relative
  match @SBAR=clause > @ADVP $- (@ADVP < @WRB)
  set clause Rel=advcl-relcl

rule relative-clause
  example (NP (NN|Rel=head map) (SBAR (WHNP (WDT|Rel=head that)) (VP|Rel=head (VBD|Rel=head sell))))
    => (NP|Rel=root (NN|Rel=head map) (SBAR|Rel=acl-relcl (WHNP|Rel=wh (WDT|Rel=head that)) (VP|Rel=head (VBD|Rel=head sell))))
  match @SBAR=clause [> NounPhrase | > @VP <, (@WHNP < (__ < who|that)) $-- @NP|PP !$-- (Verb < Dative)]
    [< /^WH/ | < (@SBAR < /^WH/) | <, (@S HasSubject)] !< (Infinitival !$ (/^WH/ !< Null))
  set clause Rel=acl-relcl

rule clause-on-a-noun
  match @S|SBAR|VP|RRC|SQ|SBARQ=clause > NounPhrase $-- Head
  set clause Rel=acl

rule prepositional-clause-on-a-noun
  match @PP=clause == ClausalPP > NounPhrase
  set clause Rel=acl

rule sentential-relative
  match @SBAR=clause <, (@WHNP < (__ < which)) [$- /Rel=punct/ | == Adverbial]
  set clause Rel=advcl-relcl

rule tagged-adverbial-clause
  match /^S/=clause == Adverbial
  set clause Rel=advcl

rule extraposed-subject
  match @S|SBAR=clause > (@VP|ADJP|SQ [< /Rel=expl/ | >+(@VP) (__ < (/Rel=expl/ !< @EX))]) !$++ @S|SBAR
    !<, (@IN < because|since|although|while|as)
  set clause Rel=csubj

rule adverbial-clause
  match @SBAR=clause [< (/Rel=mark/ !< that|whether|if|for) | < (@IN < if) !$-- (Verb < know|wonder|see|ask|check|tell|determine|decide|doubt|remember|find)
      !$- (Adjective < sure)
    | < (@WHADVP << when|whenever|wherever|where) !$-- (Verb < know|wonder|see|ask|tell|remember|show|find|decide|explain)
    | < (@SBAR < (/Rel=mark/ !< that|whether)) | $++ Head > Clause !== /-TPC/]
  set clause Rel=advcl

rule complement-of-a-degree-word
  match @SBAR|S=clause > @ADJP|ADVP [$-- (__ <<, so|too|enough) | $- (__ < enough) | > @ADVP]
  set clause Rel=advcl

rule complement-clause
  match @SBAR|SBARQ|SQ|SINV=clause > @VP|ADJP $-- Head !$-- (@VP == Head)
  set clause Rel=ccomp

% Its subject becomes the object when the tree is folded.
rule small-clause
  match @S=clause > @VP $-- (Verb == Head) !$- /Rel=punct/ HasSubject !< (@VP [< Finite | < (@VP < Finite)]) !< Clause
  set clause Rel=xcomp Raises=Yes

rule quotation
  match @S|FRAG|INTJ=clause > @VP $-- (Verb == Head) [HasSubject | < Clause | $- /^``/ | !== @S]
    [!$-- /Rel=obj/ !$- Comma | $-- (Verb < say|ask|tell|write|add|think|reply|state)]
  set clause Rel=ccomp

rule fronted-quotation
  match Clause|FRAG=clause > Clause $++ (@VP == Head) [== /-TPC/ | $++ (@VP <+(@VP) (Verb < say|add|write|ask|tell|explain|note|report)) HasSubject]
  set clause Rel=ccomp

rule open-complement
  example (VP (VB|Rel=head keep) (S (VP|Rel=head (VBG|Rel=head go))))
    => (VP|Rel=root (VB|Rel=head keep) (S|Rel=xcomp (VP|Rel=head (VBG|Rel=head go))))
  match @S=clause > @VP !$- Comma $-- (Verb=verb == Head) [
    == Infinitival [$-- (=verb < Controlling) !$-- @NP|PP | $-- (=verb < ObjectControlling) | $- (@VBD < use)]
    | == Gerund $-- (=verb < GerundTaking) !$-- @NP|PP | !== Infinitival !== Gerund !HasSubject | >> (__ < /-SBJ/)]
  set clause Rel=xcomp

rule open-complement-of-an-adjective
  match @S=clause > @ADJP $-- (__ < ControllingAdjective)
  set clause Rel=xcomp

rule run-on-clause
  match Clause|FRAG=clause > Verbal|FRAG [!== @S | HasSubject < (@VP < Finite) | > @FRAG]
  set clause Rel=parataxis

rule other-clause
  match @S|SBAR|VP=clause
  set clause Rel=advcl

rule prepositional-clause
  match @PP=clause == ClausalPP
  set clause Rel=advcl

% Inside a noun phrase

rule possessor
  match /^(PRP\$|WP\$|NP|NML|WHNP)/=owner > NounPhrase [== /\$/ | <- @POS | < (@NP <- @POS)] $++ Head
  set owner Rel=nmod-poss

rule predeterminer
  match @PDT=word
  set word Rel=det-predet

rule floating-quantifier
  match @DT=word [> Verbal|ADJP|ADVP | $- @PRP] < all|both|each
  set word Rel=advmod

rule determiner
  match @DT|WDT|WP=word
  set word Rel=det

rule title
  match /^(NNP|NML|NN)/=title > NounPhrase $+ (Name == Head) [< Title | <- (__ < Title) | $+ /Person=Yes/ !== Name]
  set title Rel=nmod-desc

rule name-suffix
  match Name=suffix < Suffix $-- Head
  set suffix Rel=nmod-desc

rule part-of-a-date
  match /^(NN|CD|RB)/=part > NounPhrase [< Month $ (Head < /^[0-9]/) | < Meridiem $- @CD | < /^(19|20)[0-9][0-9]$/ $-- Head
    | $- (__ < Meridiem)]
  set part Rel=nmod-unmarked

rule number-as-a-label
  match @CD=number > NounPhrase $-- (Noun == Head)
  set number Rel=flat

rule part-of-a-number
  match @CD=number > @QP $++ (@CD == Head)
  set number Rel=compound

rule number
  match @CD|QP=number > NounPhrase|QP|ADJP
  set number Rel=nummod

rule else
  match @JJ|RB|ADJP=word <<: else $-- Head
  set word Rel=advmod

rule adjective
  match /^(JJ|ADJP|VB|VP|WHADJP|UCP)/=modifier > NounPhrase
  set modifier Rel=amod

rule adjective-in-a-name
  match Name=modifier < NameAdjective > NounPhrase $++ Head
  set modifier Rel=amod UPOS=ADJ Degree=Pos Number=_

rule time-after-a-date
  match @NP=phrase $- (@NP == Head <: (@CD < /\//))
  set phrase Rel=list

rule measure-or-time-of-a-noun
  match @NP=phrase > NounPhrase $-- Head [== Adverbial | == Temporal | <<: Reflexive | <, (@DT < a) <- (__ < TimeNoun) !$- Comma
    | <: (@CD < /^(19|20)[0-9][0-9]$/) | <: @DT]
  set phrase Rel=nmod-unmarked

rule apposition
  match @NP=phrase > NounPhrase $-- Head
  set phrase Rel=appos

rule compound
  match /^(N|ADD|FW|GW|AFX|SYM|\$|XX|LS)/=modifier > NounPhrase|QP
  set modifier Rel=compound

rule phrase-on-a-noun
  example (NP (NN|Rel=head map) (PP (IN|Rel=case of) (NNP|Rel=head Peru)))
    => (NP|Rel=root (NN|Rel=head map) (PP|Rel=nmod (IN|Rel=case of) (NNP|Rel=head Peru)))
  match @PP|WHPP=phrase [> NounPhrase|QP | > @FRAG $-- (@NP == Head)]
  set phrase Rel=nmod

% The rest

rule agent
  match @PP=phrase [< /-LGS/ | == /-LGS/ | < (@IN < by) $-- (@VBN == Head) < @NP > @VP]
  set phrase Rel=obl-agent

rule oblique
  match @PP|WHPP=phrase
  set phrase Rel=obl

rule adjective-as-predicate
  match @ADJP|JJ|UCP=predicate > @VP $-- (Verb == Head) !$- Comma
  set predicate Rel=xcomp

rule adjective-as-adverbial
  match @ADJP=phrase > Verbal
  set phrase Rel=advcl

rule noun-before-a-participle
  match /^(NN|NML|AFX)/=word > @ADJP|VP $++ (Head !== @VBN)
  set word Rel=compound

rule measure
  match Nominal=phrase > @ADJP|ADVP|PP|VP|S|SQ|SINV|SBAR $ (Head !== Clause|FRAG)
  set phrase Rel=obl-unmarked

rule adverb
  match /^(RB|ADVP|WRB|WHADVP|JJ|IN|TO|AFX)/=word
  set word Rel=advmod

rule value-after-a-colon
  match @NP=phrase $-- (@NP == Head) $- /^:/
  set phrase Rel=appos

rule item
  match Nominal=phrase $-- (Nominal == Head)
  set phrase Rel=list

rule juxtaposed-phrase
  match /^[A-Z]/=phrase < (__ < __) > __
  set phrase Rel=parataxis

rule unspecified
  match !/Rel=/=child > __ < __
  set child Rel=dep

pass fold each

rule fold
  example (S|Rel=root (NP|Rel=nsubj (NN rain)) (VP|Rel=head (VBZ fall))) => (root (nsubj (NN rain)) (VBZ fall))
  match _ROOT_=top
  fold top
