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
  example (NP (NN|Rel=head tea)) => (NP|Rel=root (NN|Rel=head tea))
  match _ROOT_=top
  set top Rel=root

rule part-of-a-file-name
  example (NP (GW|Rel=head sea) (GW .) (NN doc)) => (NP|Rel=root (GW|Rel=head sea) (GW|Rel=flat .) (NN|Rel=flat doc))
  match /^(GW|NN|ADD|CD)/=part $-- (@GW == Head)
  set part Rel=flat

rule name
  example (NP (NNP|Person=Yes|Rel=head (NNP|Rel=head Ana) (NNP Li)))
    => (NP|Rel=root (NNP|Person=Yes|Rel=head (NNP|Rel=head Ana) (NNP|Rel=flat Li)))
  match Name=later > /Person=Yes/
  set later Rel=flat

rule fronted-wh-phrase
  example (SBAR (WHNP (WP|Rel=head who)) (S|Rel=head (VP|Rel=head (VBD|Rel=head go))))
    => (SBAR|Rel=root (WHNP|Rel=wh (WP|Rel=head who)) (S|Rel=head (VP|Rel=head (VBD|Rel=head go))))
  match @WHNP=phrase > @SBAR|SBARQ
  set phrase Rel=wh

rule fronted-wh-adjective
  example (SBARQ (WHADJP (WRB how) (JJ|Rel=head old)) (SQ|Rel=head (VBZ|Rel=head be) (NP (PRP|Rel=head it))))
    => (SBARQ|Rel=root (WHADJP|Rel=wh (WRB|Rel=advmod how) (JJ|Rel=head old)) (SQ|Rel=head (VBZ|Rel=head be) (NP|Rel=nsubj
      (PRP|Rel=head it))))
  match @WHADJP=phrase > @SBAR|SBARQ
  set phrase Rel=wh

rule fronted-wh-adverb
  example (SBAR (WHADVP (WRB|Rel=head when)) (S|Rel=head (VP|Rel=head (VBN|Rel=head ask))))
    => (SBAR|Rel=root (WHADVP|Rel=advmod (WRB|Rel=head when)) (S|Rel=head (VP|Rel=head (VBN|Rel=head ask))))
  match @WHADVP=phrase > @SBAR|SBARQ
  set phrase Rel=advmod

rule parenthetical-name
  example (NP (NP|Rel=head (NNP|Rel=head Peru)) (PRN (NP|Rel=head (NNP|Rel=head PE))))
    => (NP|Rel=root (NP|Rel=head (NNP|Rel=head Peru)) (PRN|Rel=appos (NP|Rel=head (NNP|Rel=head PE))))
  match @PRN=aside > NounPhrase < /^N.*Rel=head/
  set aside Rel=appos

rule parenthetical
  example (VP (VB|Rel=head go) (PRN (VP|Rel=head (VB|Rel=head hurry))))
    => (VP|Rel=root (VB|Rel=head go) (PRN|Rel=parataxis (VP|Rel=head (VB|Rel=head hurry))))
  match @PRN=aside
  set aside Rel=parataxis

rule vocative
  example (S (NP-VOC (NNP|Rel=head Ana)) (VP|Rel=head (VB|Rel=head go)))
    => (S|Rel=root (NP-VOC|Rel=vocative (NNP|Rel=head Ana)) (VP|Rel=head (VB|Rel=head go)))
  match /-VOC/=phrase
  set phrase Rel=vocative

rule particle
  example (VP (VB|Rel=head give) (PRT (RP|Rel=head up)))
    => (VP|Rel=root (VB|Rel=head give) (PRT|Rel=compound-prt (RP|Rel=head up)))
  match @PRT|RP=word
  set word Rel=compound-prt

% Subjects

rule existential-there
  example (S (NP (EX|Rel=head there)) (VP|Rel=head (VBZ|Rel=head be)))
    => (S|Rel=root (NP|Rel=expl (EX|Rel=head there)) (VP|Rel=head (VBZ|Rel=head be)))
  match @NP=there < @EX > Clause
  set there Rel=expl

rule anticipatory-it
  example (S (NP (NP|Rel=head (PRP|Rel=head it))) (VP|Rel=head (VBZ|Rel=head seem)))
    => (S|Rel=root (NP|Rel=expl (NP|Rel=head (PRP|Rel=head it))) (VP|Rel=head (VBZ|Rel=head seem)))
  match @NP=it > Verbal [<< /^\*EXP\*/ | <: (@NP <: (@PRP < it))]
  set it Rel=expl

rule tagged-clausal-subject
  example (S (S-SBJ (VP|Rel=head (VBG|Rel=head run))) (VP|Rel=head (VBZ|Rel=head help)))
    => (S|Rel=root (S-SBJ|Rel=csubj (VP|Rel=head (VBG|Rel=head run))) (VP|Rel=head (VBZ|Rel=head help)))
  match /^S.*-SBJ/=subject !<, /^WHNP/
  set subject Rel=csubj

rule tagged-subject
  example (S (NP-SBJ (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
    => (S|Rel=root (NP-SBJ|Rel=nsubj (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
  match /-SBJ/=subject > Verbal|FRAG
  set subject Rel=nsubj

rule subject
  example (S (NP (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
    => (S|Rel=root (NP|Rel=nsubj (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
  match @NP|UCP=subject > (@S !< /-SBJ/) $++ (Head !== Clause) !$++ (@NP Free $++ Head !== Temporal !$- Comma)
    !$+ (Comma $+ (@NP $+ Head)) !$++ (Comma $++ (@NP Free $+ @VP))
  set subject Rel=nsubj

rule inverted-subject
  example (SQ (VBD|Rel=aux do) (NP (NN|Rel=head rain)) (VP|Rel=head (VB|Rel=head fall)))
    => (SQ|Rel=root (VBD|Rel=aux do) (NP|Rel=nsubj (NN|Rel=head rain)) (VP|Rel=head (VB|Rel=head fall)))
  match @NP=subject > (@SQ|SINV !< /-SBJ/) [$-- Verb !$-- (@NP !< @EX $-- Verb) | $-- @VP !$-- (@NP $-- @VP) | $+ @VP]
  set subject Rel=nsubj

rule clausal-subject
  example (S (S (VP|Rel=head (VBG|Rel=head run))) (VP|Rel=head (VBZ|Rel=head help)))
    => (S|Rel=root (S|Rel=csubj (VP|Rel=head (VBG|Rel=head run))) (VP|Rel=head (VBZ|Rel=head help)))
  match @S|SBAR=subject > (@S !< /-SBJ|Rel=(nsubj|expl)/) $++ (@VP == Head < (Finite !== @VB)) !$++ (@S|SBAR $++ Head)
    [!$+ Comma | == Gerund]
  set subject Rel=csubj

rule associate-of-there
  example (S (NP (EX|Rel=head there)) (VP|Rel=head (VBZ|Rel=head be) (NP (NN|Rel=head tea))))
    => (S|Rel=root (NP|Rel=expl (EX|Rel=head there)) (VP|Rel=head (VBZ|Rel=head be) (NP|Rel=nsubj (NN|Rel=head tea))))
  match @NP=subject $-- (Verb < be|exist|remain|come|seem) !$-- @NP !== Temporal > (@VP >+(@VP) (__ < Existential))
  set subject Rel=nsubj

% Noun phrases in a clause

rule tagged-bare-adverbial
  example (VP (VB|Rel=head go) (NP-TMP (NN|Rel=head today)))
    => (VP|Rel=root (VB|Rel=head go) (NP-TMP|Rel=obl-unmarked (NN|Rel=head today)))
  match @NP=phrase == Adverbial > !NounPhrase
  set phrase Rel=obl-unmarked

rule bare-adverbial
  example (VP (VB|Rel=head go) (NP (NN|Rel=head today)))
    => (VP|Rel=root (VB|Rel=head go) (NP|Rel=obl-unmarked (NN|Rel=head today)))
  match @NP=phrase > Verbal !== /-PRD/ [== Temporal [$- @NP|PP|ADJP|ADVP | !$- (Verb < have|spend|take|enjoy|love|give)]
    | <+(@NP) (/Rel=head/ < TimeNoun|way|bit|lot|little) [< (@NNS < time) | $-- @NP|PP|ADJP !$-- (Verb < give|take|save|cost|spend|allow) | !> @VP
      | $- (Verb < wait|stay|last|go|come|work|live|arrive|be)]
    | <<: Reflexive $-- @NP|PP]
  set phrase Rel=obl-unmarked

rule noun-as-predicate
  example (VP (VB|Rel=head become) (NP (NN|Rel=head king)))
    => (VP|Rel=root (VB|Rel=head become) (NP|Rel=xcomp (NN|Rel=head king)))
  match @NP=predicate > @VP [== /-PRD/ | $-- (Verb < become|remain|seem|prove) | $-- (@VBN < Naming)]
  set predicate Rel=xcomp

rule indirect-object
  example (VP (VB|Rel=head give) (NP (PRP|Rel=head I)) (NP (NN|Rel=head tea)))
    => (VP|Rel=root (VB|Rel=head give) (NP|Rel=iobj (PRP|Rel=head I)) (NP|Rel=obj (NN|Rel=head tea)))
  match @NP=object > @VP $-- (Verb == Head) [$+ (@NP Free !< /^-LRB-/) | $+ (@PRT $+ (@NP Free))
    | $-- (Verb < Dative) [$++ (@SBAR|S Free) | $-- (Verb < tell|ask|inform|notify|remind|warn|email|trust|write|pay|teach|assure|offer|charge|feed) < /^(PRP|NNP)/]]
  set object Rel=iobj

rule object
  example (VP (VB|Rel=head draw) (NP (NNS|Rel=head map)))
    => (VP|Rel=root (VB|Rel=head draw) (NP|Rel=obj (NNS|Rel=head map)))
  match @NP|NML|NN|NNS|QP=object > @VP $-- (/^V/ == Head)
  set object Rel=obj

rule topic
  example (S (NP-TPC (NN|Rel=head tea)) (NP-SBJ (PRP|Rel=head I)) (VP|Rel=head (VBP|Rel=head like)))
    => (S|Rel=root (NP-TPC|Rel=wh (NN|Rel=head tea)) (NP-SBJ|Rel=nsubj (PRP|Rel=head I)) (VP|Rel=head (VBP|Rel=head like)))
  match /^NP.*-TPC/=topic
  set topic Rel=wh

rule addressee
  example (S (VP|Rel=head (VB|Rel=head go)) (,|Rel=punct ,) (NP (NNP|Rel=head Ana)))
    => (S|Rel=root (VP|Rel=head (VB|Rel=head go)) (,|Rel=punct ,) (NP|Rel=vocative (NNP|Rel=head Ana)))
  match @NP=phrase > Clause|FRAG <: (Name !< Weekday|Month) [$+ Comma $++ (Head !== @NP) | $- Comma $-- (Head !== @NP)] !$ /^S.*Rel=head/
  set phrase Rel=vocative

% Clauses

rule second-clause
  example (S (S|Rel=head (VP|Rel=head (VB|Rel=head go))) (:|Rel=punct ;) (S (VP|Rel=head (VB|Rel=head run))))
    => (S|Rel=root (S|Rel=head (VP|Rel=head (VB|Rel=head go))) (:|Rel=punct ;) (S|Rel=parataxis (VP|Rel=head (VB|Rel=head
      run))))
  match Clause|FRAG=later > Clause|FRAG $-- (Clause|FRAG == Head) !== Adverbial
  set later Rel=parataxis

rule adverbial-free-relative
  example (ADVP (ADVP|Rel=head (WRB|Rel=head why)) (SBAR (S|Rel=head (NP (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head
      go)))))
    => (ADVP|Rel=root (ADVP|Rel=head (WRB|Rel=head why)) (SBAR|Rel=advcl-relcl (S|Rel=head (NP|Rel=nsubj (PRP|Rel=head I))
      (VP|Rel=head (VBD|Rel=head go)))))
  match @SBAR=clause > @ADVP $- (@ADVP < @WRB)
  set clause Rel=advcl-relcl

rule relative-clause
  example (NP (NN|Rel=head map) (SBAR (WHNP (WDT|Rel=head that)) (VP|Rel=head (VBD|Rel=head sell))))
    => (NP|Rel=root (NN|Rel=head map) (SBAR|Rel=acl-relcl (WHNP|Rel=wh (WDT|Rel=head that)) (VP|Rel=head (VBD|Rel=head sell))))
  match @SBAR=clause [> NounPhrase | > @VP <, (@WHNP < (__ < who|that)) $-- @NP|PP !$-- (Verb < Dative)]
    [< /^WH/ | < (@SBAR < /^WH/) | <, (@S HasSubject)] !< (Infinitival !$ (/^WH/ !< Null))
  set clause Rel=acl-relcl

rule clause-on-a-noun
  example (NP (NN|Rel=head plan) (S (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head go)))))
    => (NP|Rel=root (NN|Rel=head plan) (S|Rel=acl (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head go)))))
  match @S|SBAR|VP|RRC|SQ|SBARQ=clause > NounPhrase $-- Head
  set clause Rel=acl

rule prepositional-clause-on-a-noun
  example (NP (NP|Rel=head (NN|Rel=head way)) (PP (IN|Rel=mark of) (S|Rel=head (VP|Rel=head (VBG|Rel=head go)))))
    => (NP|Rel=root (NP|Rel=head (NN|Rel=head way)) (PP|Rel=acl (IN|Rel=mark of) (S|Rel=head (VP|Rel=head (VBG|Rel=head
      go)))))
  match @PP=clause == ClausalPP > NounPhrase
  set clause Rel=acl

rule sentential-relative
  example (VP (VBD|Rel=head go) (,|Rel=punct ,) (SBAR (WHNP (WDT|Rel=head which)) (S|Rel=head (VP|Rel=head (VBD|Rel=head
      hurt)))))
    => (VP|Rel=root (VBD|Rel=head go) (,|Rel=punct ,) (SBAR|Rel=advcl-relcl (WHNP|Rel=wh (WDT|Rel=head which)) (S|Rel=head
      (VP|Rel=head (VBD|Rel=head hurt)))))
  match @SBAR=clause <, (@WHNP < (__ < which)) [$- /Rel=punct/ | == Adverbial]
  set clause Rel=advcl-relcl

rule tagged-adverbial-clause
  example (VP (VB|Rel=head go) (S-ADV (VP|Rel=head (VBG|Rel=head sing))))
    => (VP|Rel=root (VB|Rel=head go) (S-ADV|Rel=advcl (VP|Rel=head (VBG|Rel=head sing))))
  match /^S/=clause == Adverbial
  set clause Rel=advcl

rule extraposed-subject
  example (S (NP (NP|Rel=head (PRP|Rel=head it))) (VP|Rel=head (VBZ|Rel=head help) (S (VP|Rel=head (TO|Rel=mark to)
      (VP|Rel=head (VB|Rel=head ask))))))
    => (S|Rel=root (NP|Rel=expl (NP|Rel=head (PRP|Rel=head it))) (VP|Rel=head (VBZ|Rel=head help) (S|Rel=csubj (VP|Rel=head
      (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head ask))))))
  match @S|SBAR=clause > (@VP|ADJP|SQ [< /Rel=expl/ | >+(@VP) (__ < (/Rel=expl/ !< @EX))]) !$++ @S|SBAR
    !<, (@IN < because|since|although|while|as)
  set clause Rel=csubj

rule adverbial-clause
  example (VP (VB|Rel=head go) (SBAR (IN|Rel=mark if) (S|Rel=head (VP|Rel=head (VBN|Rel=head ask)))))
    => (VP|Rel=root (VB|Rel=head go) (SBAR|Rel=advcl (IN|Rel=mark if) (S|Rel=head (VP|Rel=head (VBN|Rel=head ask)))))
  match @SBAR=clause [< (/Rel=mark/ !< that|whether|if|for) | < (@IN < if) !$-- (Verb < know|wonder|see|ask|check|tell|determine|decide|doubt|remember|find)
      !$- (Adjective < sure)
    | < (@WHADVP << when|whenever|wherever|where) !$-- (Verb < know|wonder|see|ask|tell|remember|show|find|decide|explain)
    | < (@SBAR < (/Rel=mark/ !< that|whether)) | $++ Head > Clause !== /-TPC/]
  set clause Rel=advcl

rule complement-of-a-degree-word
  example (ADJP (RB too) (JJ|Rel=head old) (S (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head run)))))
    => (ADJP|Rel=root (RB|Rel=advmod too) (JJ|Rel=head old) (S|Rel=advcl (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head
      (VB|Rel=head run)))))
  match @SBAR|S=clause > @ADJP|ADVP [$-- (__ <<, so|too|enough) | $- (__ < enough) | > @ADVP]
  set clause Rel=advcl

rule complement-clause
  example (VP (VB|Rel=head say) (SBAR (S|Rel=head (NP (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head go)))))
    => (VP|Rel=root (VB|Rel=head say) (SBAR|Rel=ccomp (S|Rel=head (NP|Rel=nsubj (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head
      go)))))
  match @SBAR|SBARQ|SQ|SINV=clause > @VP|ADJP $-- Head !$-- (@VP == Head)
  set clause Rel=ccomp

% Its subject becomes the object when the tree is folded.
rule small-clause
  example (VP (VB|Rel=head let) (S (NP (PRP|Rel=head I)) (VP|Rel=head (VB|Rel=head go))))
    => (VP|Rel=root (VB|Rel=head let) (S|Rel=xcomp|Raises=Yes (NP|Rel=nsubj (PRP|Rel=head I)) (VP|Rel=head (VB|Rel=head
      go))))
  match @S=clause > @VP $-- (Verb == Head) !$- /Rel=punct/ HasSubject !< (@VP [< Finite | < (@VP < Finite)]) !< Clause
  set clause Rel=xcomp Raises=Yes

rule quotation
  example (VP (VB|Rel=head say) (S (NP (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head go))))
    => (VP|Rel=root (VB|Rel=head say) (S|Rel=ccomp (NP|Rel=nsubj (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head go))))
  match @S|FRAG|INTJ=clause > @VP $-- (Verb == Head) [HasSubject | < Clause | $- /^``/ | !== @S]
    [!$-- /Rel=obj/ !$- Comma | $-- (Verb < say|ask|tell|write|add|think|reply|state)]
  set clause Rel=ccomp

rule fronted-quotation
  example (S (S-TPC (VP|Rel=head (VB|Rel=head go))) (NP (PRP|Rel=head I)) (VP|Rel=head (VBD|Rel=head say)))
    => (S|Rel=root (S-TPC|Rel=ccomp (VP|Rel=head (VB|Rel=head go))) (NP|Rel=nsubj (PRP|Rel=head I)) (VP|Rel=head
      (VBD|Rel=head say)))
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
  example (ADJP (JJ|Rel=head able) (S (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head go)))))
    => (ADJP|Rel=root (JJ|Rel=head able) (S|Rel=xcomp (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head go)))))
  match @S=clause > @ADJP $-- (__ < ControllingAdjective)
  set clause Rel=xcomp

rule run-on-clause
  example (S (VP|Rel=head (VB|Rel=head look)) (S (NP (PRP|Rel=head it)) (VP|Rel=head (VBZ|Rel=head rain))))
    => (S|Rel=root (VP|Rel=head (VB|Rel=head look)) (S|Rel=parataxis (NP|Rel=nsubj (PRP|Rel=head it)) (VP|Rel=head
      (VBZ|Rel=head rain))))
  match Clause|FRAG=clause > Verbal|FRAG [!== @S | HasSubject < (@VP < Finite) | > @FRAG]
  set clause Rel=parataxis

rule other-clause
  example (VP (VB|Rel=head run) (S (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head win)))))
    => (VP|Rel=root (VB|Rel=head run) (S|Rel=advcl (VP|Rel=head (TO|Rel=mark to) (VP|Rel=head (VB|Rel=head win)))))
  match @S|SBAR|VP=clause
  set clause Rel=advcl

rule prepositional-clause
  example (VP (VB|Rel=head win) (PP (IN|Rel=mark by) (S|Rel=head (VP|Rel=head (VBG|Rel=head run)))))
    => (VP|Rel=root (VB|Rel=head win) (PP|Rel=advcl (IN|Rel=mark by) (S|Rel=head (VP|Rel=head (VBG|Rel=head run)))))
  match @PP=clause == ClausalPP
  set clause Rel=advcl

% Inside a noun phrase

rule possessor
  example (NP (PRP$ my) (NN|Rel=head map)) => (NP|Rel=root (PRP$|Rel=nmod-poss my) (NN|Rel=head map))
  match /^(PRP\$|WP\$|NP|NML|WHNP)/=owner > NounPhrase [== /\$/ | <- @POS | < (@NP <- @POS)] $++ Head
  set owner Rel=nmod-poss

rule predeterminer
  example (NP (PDT all) (DT the) (NN|Rel=head tea))
    => (NP|Rel=root (PDT|Rel=det-predet all) (DT|Rel=det the) (NN|Rel=head tea))
  match @PDT=word
  set word Rel=det-predet

rule floating-quantifier
  example (S (NP (PRP|Rel=head we)) (DT all) (VP|Rel=head (VBD|Rel=head go)))
    => (S|Rel=root (NP|Rel=nsubj (PRP|Rel=head we)) (DT|Rel=advmod all) (VP|Rel=head (VBD|Rel=head go)))
  match @DT=word [> Verbal|ADJP|ADVP | $- @PRP] < all|both|each
  set word Rel=advmod

rule determiner
  example (NP (DT the) (NN|Rel=head map)) => (NP|Rel=root (DT|Rel=det the) (NN|Rel=head map))
  match @DT|WDT|WP=word
  set word Rel=det

rule title
  example (NP (NNP Dr.) (NNP|Rel=head Li)) => (NP|Rel=root (NNP|Rel=nmod-desc Dr.) (NNP|Rel=head Li))
  match /^(NNP|NML|NN)/=title > NounPhrase $+ (Name == Head) [< Title | <- (__ < Title) | $+ /Person=Yes/ !== Name]
  set title Rel=nmod-desc

rule name-suffix
  example (NP (NNP|Rel=head Acme) (NNP Inc.)) => (NP|Rel=root (NNP|Rel=head Acme) (NNP|Rel=nmod-desc Inc.))
  match Name=suffix < Suffix $-- Head
  set suffix Rel=nmod-desc

rule part-of-a-date
  example (NP (NNP May) (CD|Rel=head 1)) => (NP|Rel=root (NNP|Rel=nmod-unmarked May) (CD|Rel=head 1))
  match /^(NN|CD|RB)/=part > NounPhrase [< Month $ (Head < /^[0-9]/) | < Meridiem $- @CD | < /^(19|20)[0-9][0-9]$/ $-- Head
    | $- (__ < Meridiem)]
  set part Rel=nmod-unmarked

rule number-as-a-label
  example (NP (NN|Rel=head page) (CD 5)) => (NP|Rel=root (NN|Rel=head page) (CD|Rel=flat 5))
  match @CD=number > NounPhrase $-- (Noun == Head)
  set number Rel=flat

rule part-of-a-number
  example (QP (CD 5) (CD|Rel=head million)) => (QP|Rel=root (CD|Rel=compound 5) (CD|Rel=head million))
  match @CD=number > @QP $++ (@CD == Head)
  set number Rel=compound

rule number
  example (NP (CD 5) (NNS|Rel=head map)) => (NP|Rel=root (CD|Rel=nummod 5) (NNS|Rel=head map))
  match @CD|QP=number > NounPhrase|QP|ADJP
  set number Rel=nummod

rule else
  example (NP (NN|Rel=head someone) (RB else)) => (NP|Rel=root (NN|Rel=head someone) (RB|Rel=advmod else))
  match @JJ|RB|ADJP=word <<: else $-- Head
  set word Rel=advmod

rule adjective
  example (NP (JJ old) (NN|Rel=head map)) => (NP|Rel=root (JJ|Rel=amod old) (NN|Rel=head map))
  match /^(JJ|ADJP|VB|VP|WHADJP|UCP)/=modifier > NounPhrase
  set modifier Rel=amod

rule adjective-in-a-name
  example (NP (NNP New) (NNP|Rel=head York))
    => (NP|Rel=root (NNP|Rel=amod|UPOS=ADJ|Degree=Pos|Number=_ New) (NNP|Rel=head York))
  match Name=modifier < NameAdjective > NounPhrase $++ Head
  set modifier Rel=amod UPOS=ADJ Degree=Pos Number=_

rule time-after-a-date
  example (NP (NP|Rel=head (CD|Rel=head 1/5/2001)) (NP (CD|Rel=head 9:30)))
    => (NP|Rel=root (NP|Rel=head (CD|Rel=head 1/5/2001)) (NP|Rel=list (CD|Rel=head 9:30)))
  match @NP=phrase $- (@NP == Head <: (@CD < /\//))
  set phrase Rel=list

rule measure-or-time-of-a-noun
  example (NP (NP|Rel=head (NN|Rel=head rain)) (NP (NN|Rel=head today)))
    => (NP|Rel=root (NP|Rel=head (NN|Rel=head rain)) (NP|Rel=nmod-unmarked (NN|Rel=head today)))
  match @NP=phrase > NounPhrase $-- Head [== Adverbial | == Temporal | <<: Reflexive | <, (@DT < a) <- (__ < TimeNoun) !$- Comma
    | <: (@CD < /^(19|20)[0-9][0-9]$/) | <: @DT]
  set phrase Rel=nmod-unmarked

rule apposition
  example (NP (NP|Rel=head (NNP|Rel=head Ana)) (,|Rel=punct ,) (NP (DT a) (NN|Rel=head pilot)))
    => (NP|Rel=root (NP|Rel=head (NNP|Rel=head Ana)) (,|Rel=punct ,) (NP|Rel=appos (DT|Rel=det a) (NN|Rel=head pilot)))
  match @NP=phrase > NounPhrase $-- Head
  set phrase Rel=appos

rule compound
  example (NP (NN sea) (NN|Rel=head map)) => (NP|Rel=root (NN|Rel=compound sea) (NN|Rel=head map))
  match /^(N|ADD|FW|GW|AFX|SYM|\$|XX|LS)/=modifier > NounPhrase|QP
  set modifier Rel=compound

rule phrase-on-a-noun
  example (NP (NN|Rel=head map) (PP (IN|Rel=case of) (NNP|Rel=head Peru)))
    => (NP|Rel=root (NN|Rel=head map) (PP|Rel=nmod (IN|Rel=case of) (NNP|Rel=head Peru)))
  match @PP|WHPP=phrase [> NounPhrase|QP | > @FRAG $-- (@NP == Head)]
  set phrase Rel=nmod

% The rest

rule agent
  example (VP (VBN|Rel=head draw) (PP (IN|Rel=case by) (NP|Rel=head (NNP|Rel=head Ana))))
    => (VP|Rel=root (VBN|Rel=head draw) (PP|Rel=obl-agent (IN|Rel=case by) (NP|Rel=head (NNP|Rel=head Ana))))
  match @PP=phrase [< /-LGS/ | == /-LGS/ | < (@IN < by) $-- (@VBN == Head) < @NP > @VP]
  set phrase Rel=obl-agent

rule oblique
  example (VP (VB|Rel=head go) (PP (IN|Rel=case by) (NP|Rel=head (NN|Rel=head sea))))
    => (VP|Rel=root (VB|Rel=head go) (PP|Rel=obl (IN|Rel=case by) (NP|Rel=head (NN|Rel=head sea))))
  match @PP|WHPP=phrase
  set phrase Rel=obl

rule adjective-as-predicate
  example (VP (VB|Rel=head seem) (ADJP (JJ|Rel=head cold)))
    => (VP|Rel=root (VB|Rel=head seem) (ADJP|Rel=xcomp (JJ|Rel=head cold)))
  match @ADJP|JJ|UCP=predicate > @VP $-- (Verb == Head) !$- Comma
  set predicate Rel=xcomp

rule adjective-as-adverbial
  example (VP (VB|Rel=head come) (,|Rel=punct ,) (ADJP (JJ|Rel=head cold)))
    => (VP|Rel=root (VB|Rel=head come) (,|Rel=punct ,) (ADJP|Rel=advcl (JJ|Rel=head cold)))
  match @ADJP=phrase > Verbal
  set phrase Rel=advcl

rule noun-before-a-participle
  example (ADJP (NN map) (VBG|Rel=head draw)) => (ADJP|Rel=root (NN|Rel=compound map) (VBG|Rel=head draw))
  match /^(NN|NML|AFX)/=word > @ADJP|VP $++ (Head !== @VBN)
  set word Rel=compound

rule measure
  example (ADJP (NP (CD 5) (NNS|Rel=head year)) (JJ|Rel=head old))
    => (ADJP|Rel=root (NP|Rel=obl-unmarked (CD|Rel=nummod 5) (NNS|Rel=head year)) (JJ|Rel=head old))
  match Nominal=phrase > @ADJP|ADVP|PP|VP|S|SQ|SINV|SBAR $ (Head !== Clause|FRAG)
  set phrase Rel=obl-unmarked

rule adverb
  example (VP (VB|Rel=head go) (ADVP (RB|Rel=head now)))
    => (VP|Rel=root (VB|Rel=head go) (ADVP|Rel=advmod (RB|Rel=head now)))
  match /^(RB|ADVP|WRB|WHADVP|JJ|IN|TO|AFX)/=word
  set word Rel=advmod

rule value-after-a-colon
  example (FRAG (NP|Rel=head (NN|Rel=head name)) (:|Rel=punct :) (NP (NNP|Rel=head Ana)))
    => (FRAG|Rel=root (NP|Rel=head (NN|Rel=head name)) (:|Rel=punct :) (NP|Rel=appos (NNP|Rel=head Ana)))
  match @NP=phrase $-- (@NP == Head) $- /^:/
  set phrase Rel=appos

rule item
  example (FRAG (NP|Rel=head (NN|Rel=head tea)) (NP (NN|Rel=head milk)))
    => (FRAG|Rel=root (NP|Rel=head (NN|Rel=head tea)) (NP|Rel=list (NN|Rel=head milk)))
  match Nominal=phrase $-- (Nominal == Head)
  set phrase Rel=list

rule juxtaposed-phrase
  example (FRAG (NP|Rel=head (NN|Rel=head tea)) (ADJP (JJ|Rel=head hot)))
    => (FRAG|Rel=root (NP|Rel=head (NN|Rel=head tea)) (ADJP|Rel=parataxis (JJ|Rel=head hot)))
  match /^[A-Z]/=phrase < (__ < __) > __
  set phrase Rel=parataxis

rule unspecified
  example (VP (VB|Rel=head go) (XX x)) => (VP|Rel=root (VB|Rel=head go) (XX|Rel=dep x))
  match !/Rel=/=child > __ < __
  set child Rel=dep

pass fold each

rule fold
  example (S|Rel=root (NP|Rel=nsubj (NN rain)) (VP|Rel=head (VBZ fall))) => (root (nsubj (NN rain)) (VBZ fall))
  match _ROOT_=top
  fold top
