% Head rules. Content words are heads, so function words and later conjuncts are set aside first.

pass function-words each

rule slash
  example (NP (NN tea) (SYM /) (NN milk)) => (NP (NN tea) (SYM|Rel=cc|UPOS=SYM /) (NN|Rel=conj milk))
  match /^(,|SYM|HYPH)/=mark < /^\/$/ $- __ $+ __
  set mark Rel=cc UPOS=SYM

rule emoticon
  example (S (VP (VB go)) (NFP :D)) => (S (VP (VB go)) (NFP|Rel=discourse|UPOS=SYM :D))
  match @NFP|SYM=mark < /^([:;=]-?[)(DPpOo\/\]]+|\(-?:|\^_*\^|<3|-_-|[xX]D)$/ $ __
  set mark Rel=discourse UPOS=SYM

rule punctuation
  example (NP (NN rain) (. .)) => (NP (NN rain) (.|Rel=punct .))
  match Punctuation=mark $ !Punctuation
  set mark Rel=punct

rule correlative
  example (NP (CC either) (NN tea) (CC or) (NN milk))
    => (NP (CC|Rel=cc-preconj either) (NN tea) (CC|Rel=cc or) (NN|Rel=conj milk))
  match @CC|DT|PDT|RB=word < both|either|neither $++ @CC !$-- !Punctuation [== @CC | $+ !Noun]
  set word Rel=cc-preconj

rule not-only
  example (NP (CONJP (RB not) (RB only)) (NN tea)) => (NP (CONJP|Rel=advmod (RB not) (RB only)) (NN tea))
  match @CONJP=words <, (__ < not) <- (__ < only|just)
  set words Rel=advmod

rule conjunction
  example (S (CC but) (VP (VB go))) => (S (CC|Rel=cc but) (VP (VB go)))
  match Conjunction=word $ !Punctuation !> @CONJP
  set word Rel=cc

rule interjection
  example (S (UH oh) (VP (VB go))) => (S (UH|Rel=discourse oh) (VP (VB go)))
  match @INTJ|UH|LST|LS=word $ (!/^(INTJ|UH|LS)/ Free)
  set word Rel=discourse

rule repair
  example (NP (EDITED (DT a)) (DT the) (NN map)) => (NP (EDITED|Rel=reparandum (DT a)) (DT the) (NN map))
  match @EDITED=words $ (__ Free)
  set words Rel=reparandum

rule transcribers-mark
  example (S (CODE <TURN>) (VP (VB go))) => (S (CODE|Rel=dep <TURN>) (VP (VB go)))
  match @CODE|SU|REF|META=mark $ (__ Free)
  set mark Rel=dep

define Conjoiner /Rel=cc($|\|)/

% The first phrase of the right kind after a conjunction; failing that, the first of any kind but an adverb.
rule later-conjunct
  example (NP (NN tea) (CC or) (NN milk)) => (NP (NN tea) (CC|Rel=cc or) (NN|Rel=conj milk))
  match Conjoiner=word $-- (__ Free) !> @CONJP [
    > @VP $++ (/^V/=later Free !$-- (/^V/ $-- =word))
    | > Clause $-- /^(S|FRAG)/ $++ (/^(S|FRAG)/=later Free !$-- (/^(S|FRAG)/ $-- =word))
    | > @NP|NML $-- /^N/ !$+ /^(JJ|ADJP|CD|VB)/ $++ (/^N/=later Free !$-- (/^N/ $-- =word))
    | $+ (!/^(RB|ADVP|PRN)/=later Free) | $+ (/Rel=punct|^(RB|ADVP|PRN)/ $+ (__=later Free)) | $+ (__=later Free)]
  set later Rel=conj

rule et-cetera
  example (NP (NN tea) (FW etc.)) => (NP (NN tea) (FW|Rel=conj etc.))
  match @FW|ADVP|NP=last <<: /^etc\.?$/ $-- (__ Free)
  set last Rel=conj

rule middle-conjunct
  example (NP (NN tea) (, ,) (NN milk) (CC or) (NN rum))
    => (NP (NN tea) (,|Rel=punct ,) (NN|Rel=conj milk) (CC|Rel=cc or) (NN|Rel=conj rum))
  match /^(N|V|S|FRAG|PP|ADJP|JJ|CD|ADVP|RB)/=middle Free $- Comma $++ /Rel=conj/ [
    == /^N/ $-- (/^N/ Free) !> /^(S|VP)/ | == /^V/ $-- (/^V/ Free) | == /^(S|FRAG)/ !== @SBAR $-- (/^(S|FRAG)/ !== @SBAR Free)
    | == /^(ADJP|JJ)/ $-- /^(ADJP|JJ)/ | == @PP|SBAR|CD|ADVP|RB $-- ~middle !> /^(S|VP)/ | == @SBAR > @SBAR]
  set middle Rel=conj

rule unlike-conjunct
  example (UCP (JJ old) (, ,) (PP (IN in) (NN debt)))
    => (UCP (JJ old) (,|Rel=punct ,) (PP|Rel=conj (IN|Rel=case in) (NN debt)))
  match /^[A-Z]/=later > @UCP Free $-- (__ Free) $- /Rel=(punct|cc)/
  set later Rel=conj

rule conjunct-without-conjunction
  example (ADJP (ADJP (JJ cold)) (, ,) (ADJP (JJ wet))) => (ADJP (ADJP (JJ cold)) (,|Rel=punct ,) (ADJP|Rel=conj (JJ wet)))
  match @VP|ADJP|PP=later Free $- Comma $-- (~later Free) > ~later !$-- /^(VB|JJ|IN)/
  set later Rel=conj

rule conjoined-verb-phrase-without-conjunction
  example (VP (VP (VB come)) (VP (VB see))) => (VP (VP (VB come)) (VP|Rel=conj (VB see)))
  match @VP=later $-- @VP > (@VP !< Verb)
  set later Rel=conj

rule item-of-a-list
  example (NP (NP (NN tea)) (, ,) (NP (NN milk)) (, ,) (NP (NN rum)))
    => (NP (NP (NN tea)) (,|Rel=punct ,) (NP|Rel=conj (NN milk)) (,|Rel=punct ,) (NP|Rel=conj (NN rum)))
  match @NP=later Free $- /^,/ [$-- (@NP $- /^,/) | $++ (@NP $- /^,/)] > (@NP <, @NP !< (@NP < Name))
  set later Rel=conj

rule infinitive-marker
  example (VP (TO to) (VP (VB go))) => (VP (TO|Rel=mark to) (VP (VB go)))
  match @TO=word > @VP $++ /^V/
  set word Rel=mark

rule auxiliary
  example (VP (MD can) (VP (VB go))) => (VP (MD|Rel=aux can) (VP (VB go)))
  match Verb=word [== @MD | < be|have|do | < get $++ (@VP < @VBN)] $++ (@VP Free) > @VP|SQ|SINV|S
  set word Rel=aux

rule auxiliary-of-a-fronted-participle
  example (SINV (VP (VBN attach)) (VP (VBZ be)) (NP (NN map)))
    => (SINV (VP (VBN attach)) (VP|Rel=aux (VBZ be)) (NP (NN map)))
  match @SINV < (@VP < @VBN|VBG $+ (@VP=auxiliary <<: be))
  set auxiliary Rel=aux

define Existential (@NP < @EX)

% The predicate of `be` is the head.
rule tagged-predicate
  example (VP (VBZ be) (NP-PRD (NN tea))) => (VP (VBZ|Rel=cop be) (NP-PRD|Rel=head (NN tea)))
  match @VP|SQ|SINV < (Verb=copula Free < be) < (/-PRD/=predicate Free) !< Head !< Existential !$ Existential
    !>+(@VP) (__ < Existential)
  [set copula Rel=cop] [set predicate Rel=head]

define Place (@ADVP < (__ < /(?x)^(
  here | there | back | out | up | down | in | on | off | over | away | around | home | ahead | close | near | nearby | above |
  below | well | outside | inside | behind | together | far | outdoors | ago | so | everywhere | somewhere | north | south | east | west )$/))
define Temporal (@NP [< (Noun < today|tomorrow|yesterday|tonight) | < (Noun < TimeNoun) < (__ < this|last|next|every|each|all)
  | <- (Name < Weekday)])

rule untagged-predicate
  example (VP (VBZ be) (ADJP (JJ cold))) => (VP (VBZ|Rel=cop be) (ADJP|Rel=head (JJ cold)))
  match Verb=copula Free < be > (@VP|SQ|SINV !< Head !< Existential !>+(@VP) (__ < Existential)) !$ (@VP Free) [
    $++ (@ADJP|UCP=predicate Free !$-- @ADJP !$-- (@PP|NP $-- (=copula > @VP) !== Temporal))
    | $++ (@NP=predicate Free !== Temporal !== Adverbial !$-- @PP !$-- Place [> @VP !$-- (@NP !== Temporal) | $-- @NP > !@VP])
    | $++ (@ADVP|PP=predicate Free !== /-(TMP|ADV|PRP)/ [== Place | == @PP] !> (@SQ $-- /^WH(NP|ADJP)/)
      !$-- (__ $-- =copula !== /-(TMP|ADV|PRP)/ [== Place | == @PP]))
    | $++ (@SBAR|S|SQ|SBARQ=predicate Free !== Adverbial !$- Comma !$-- @S|SBAR) > @VP | $++ (@NP|ADJP=predicate Free) > @VP]
  [set copula Rel=cop] [set predicate Rel=head]

rule fronted-predicate
  example (SINV (ADVP (RB here)) (VP (VBZ be)) (NP (NN tea)))
    => (SINV (ADVP|Rel=head (RB here)) (VP|Rel=cop (VBZ be)) (NP (NN tea)))
  match @VP=copula <: (Verb < be) > (@SINV !< Head) !$ Existential $-- (@ADVP|ADJP|PP=predicate Free !$++ @ADVP|ADJP|PP)
  [set copula Rel=cop] [set predicate Rel=head]

rule preposition-before-a-clause
  example (PP (IN by) (S (VP (VBG go)))) => (PP (IN|Rel=mark by) (S (VP (VBG go))))
  match /^(IN|TO|VB[GN])/=word Free > @PP $++ @S|SBAR|VP|SBARQ|SQ !$++ @NP|PP
  set word Rel=mark

rule preposition
  example (PP (IN in) (NP (NN May))) => (PP (IN|Rel=case in) (NP (NN May)))
  match /^(IN|TO|VB[GN]|RP|SYM|FW|CC)/=word Free > @PP|WHPP $++ (!/^(IN|TO|RP)/ Free)
  set word Rel=case

rule preposition-in-an-adverb
  example (ADVP (IN at) (DT all)) => (ADVP (IN|Rel=case at) (DT all))
  match @IN|RB=word > @ADVP < at $+ /^(JJ|DT|RB)/
  set word Rel=case

rule possessive-marker
  example (NP (NNP Ana) (POS 's)) => (NP (NNP Ana) (POS|Rel=case 's))
  match @POS=word $-- __
  set word Rel=case

rule subordinator
  example (SBAR (IN if) (S (NP (PRP I)) (VP (VBP go)))) => (SBAR (IN|Rel=mark if) (S (NP (PRP I)) (VP (VBP go))))
  match /^(IN|TO|DT|RB|WDT)/=word Free > @SBAR $++ /^(S|FRAG|UCP)/ !< /^(even|just|only|not|right|especially|now|long|ever)$/
  set word Rel=mark

% Each rule names the first such child, or with `!$++` the last. Only a phrase that has no head yet is tried.
pass heads top-down

define Headless !< Head

rule clause
  example (S (NP (NN rain)) (VP (VBZ fall))) => (S (NP (NN|Rel=head rain)) (VP|Rel=head (VBZ|Rel=head fall)))
  match Clause Headless [< (@VP=head Free) | < (/-PRD/=head Free) | < (Verb=head Free) | < (@SQ=head Free)
    | < (@NP $++ (@ADJP|NP|PP|ADVP|UCP=head Free !$-- Comma)) !< Clause | < (Clause|FRAG=head Free) | < (@ADJP=head Free)
    | < (@NP=head Free)]
  set head Rel=head

rule verb-phrase
  example (VP (VB draw) (NP (NN map))) => (VP (VB|Rel=head draw) (NP (NN|Rel=head map)))
  match @VP Headless [< (Verb=head Free) | < (@VP=head Free) | < (/^(NN|JJ|TO)/=head Free)]
  set head Rel=head

rule subordinate-clause
  example (SBAR (IN|Rel=mark if) (S (VP (VBN ask))))
    => (SBAR (IN|Rel=mark if) (S|Rel=head (VP|Rel=head (VBN|Rel=head ask))))
  match @SBAR Headless < (/^(S|FRAG|UCP)/=head Free)
  set head Rel=head

define Suffix /^(Inc|Corp|Ltd|LLC|Jr|Sr|II|III|VIII)\.?$/
define NounLike /^(NN|NML|NX|ADD|PRP($|\|)|EX|GW|FW)/

rule weekday
  example (NP (NNP Monday) (NNP May) (CD 1)) => (NP (NNP|Rel=head Monday) (NNP May) (CD 1))
  match @NP|NML Headless <, (Name=head < Weekday $++ (__ < Month))
  set head Rel=head

rule date
  example (NP (NNP May) (CD 1)) => (NP (NNP May) (CD|Rel=head 1))
  match @NP|NML Headless < (/^(CD|NN|JJ)/=head < /^[0-9][0-9]?(st|nd|rd|th)?$/ [$- (Name < Month) | $+ (Name < Month)])
    !<- (/^NNS?$/ !== =head)
  set head Rel=head

rule clock-time
  example (NP (CD 5) (NN p.m.)) => (NP (CD|Rel=head 5) (NN p.m.))
  match @NP|NML Headless < (@CD=head Free $+ (__ < Meridiem))
  set head Rel=head

rule file-name
  example (NP (GW sea) (GW .) (NN doc)) => (NP (GW|Rel=head sea) (GW .) (NN doc))
  match @NP|ADD|X Headless <, (@GW=head Free) !< /^(NP|PP)/
  set head Rel=head

rule noun-phrase
  example (NP (NN sea) (NN map)) => (NP (NN sea) (NN|Rel=head map))
  match @NP|NML|NX|NAC|WHNP Headless [< (/^[$#]/=head Free !$++ Noun) | <, (@PRP=head Free)
    | < (NounLike=head Free !$++ (NounLike Free !< Suffix) !< Suffix) | < (NounLike=head Free)
    | < (@NP|WHNP=head Free !<- @POS) | < (/^(CD|QP)/=head Free !$++ (/^(CD|QP)/ Free))
    | < (/^(JJ|ADJP|VB|WHADJP)/=head Free !$++ (/^(JJ|ADJP)/ Free)) | < (/^(DT|WDT|WP|PRP|RB|SYM|UH)/=head Free !$+ (/^(DT|RB)/ Free))]
  set head Rel=head

rule quantity
  example (QP (CD 5) (CD million)) => (QP (CD 5) (CD|Rel=head million))
  match @QP Headless [< (/^[$#]/=head Free) | < (/^(CD|NN|QP)/=head Free !$++ (/^(CD|NN)/ Free)) | < (__=head Free !$++ (__ Free))]
  set head Rel=head

rule adjective-phrase
  example (ADJP (RB very) (JJ cold)) => (ADJP (RB very) (JJ|Rel=head cold))
  match @ADJP|WHADJP|JJP Headless [< (/^(JJ|VB[NGD])/=head Free !$++ (/^(JJ|VB[NG])/ Free !< enough)) | < (@ADJP=head Free)
    | < (/^[$#]/=head Free) | < (/^(NN|NML|CD|QP)/=head Free !$++ (/^(NN|CD)/ Free)) | < (/^(RB|IN|RP)/=head Free !$++ (Adverb Free))]
  set head Rel=head

rule adverb-phrase
  example (ADVP (RB very) (RB soon)) => (ADVP (RB very) (RB|Rel=head soon))
  match @ADVP|WHADVP Headless [< (/^(RB|JJ|RP)/=head Free !$+ (/^(RB|JJ)/ Free !< enough)) | < (@ADVP|WHADVP=head Free)
    | < (/^(IN|WRB|DT|NN)/=head Free !$+ (/^(IN|NN)/ Free))]
  set head Rel=head

rule prepositional-phrase
  example (PP (IN|Rel=case in) (NP (NNP May))) => (PP (IN|Rel=case in) (NP|Rel=head (NNP|Rel=head May)))
  match @PP|WHPP Headless [< (/Rel=(case|mark)/ $++ (!/^(ADVP|RB)/=head Free)) | < (/Rel=case/ $++ (__=head Free)) | < (@PP=head Free)
    | < (@IN|TO=head Free)]
  set head Rel=head

rule other-phrase
  example (FRAG (ADVP (RB now)) (NP (NN tea))) => (FRAG (ADVP (RB|Rel=head now)) (NP|Rel=head (NN|Rel=head tea)))
  match /^([A-Z]|$)/ Headless < (__ < __) [< (!/^(ADVP|RB|PP|SBAR$|WH)/=head Free !== /-VOC/) | < (__=head Free)]
  set head Rel=head
