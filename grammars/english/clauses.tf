% Verb phrases and clauses get their form in their label, which settles their category.

pass forms bottom-up

% Verb phrases

define UnderHave [$-- (Verb < Have) | > (@VP !< Verb $-- (Verb < Have)) | > (@VP !< Verb > (@VP !< Verb $-- (Verb < Have)))]
define UnderBe [$-- (Verb < Be) | > (@VP !< Verb $-- (Verb < Be))]
define UnderModal [$-- /^(MD|TO)/ | > (@VP !< Verb $-- /^(MD|TO)/) | $-- (Verb < /^(?i)(do|does|did)$/)]
define FirstVerb !$-- Verb

rule passive
  example (VP (VBN drawn) (GAP-vN (-NONE- *))) => (VPpass (VBN drawn) (GAP-vN (-NONE- *)))
  match @VP=phrase < GAP-vN
  relabel phrase /^VP/VPpass/

rule infinitive
  example (VP (TO to) (VP (VB go))) => (VPinf (TO to) (VPbase (VB go)))
  match @VP=phrase < (/^TO/ FirstVerb)
  relabel phrase /^VP/VPinf/

rule perfect
  example (VP (VBZ has) (VP (VBN gone))) => (VPfin (VBZ has) (VPperf (VBN gone)))
  match @VP=phrase < (Participle=verb FirstVerb) [UnderHave | == /-eL/ | $-- (Verb < /^(['’]|RSQUO)s$/) [< Object | !>> UNTAGGED] | < (=verb < /^(?i)been$/) !> @S]
  relabel phrase /^VP/VPperf/

rule bare-infinitive
  example (VP (MD can) (VP (VB go))) => (VPfin (MD can) (VPbase (VB go)))
  match @VP=phrase < (/^VB/=verb FirstVerb) [< (=verb == /^VB$/) | UnderModal < (=verb !== /^VB[GN]/)]
  relabel phrase /^VP/VPbase/

rule present-participle
  example (VP (VBG drawing)) => (VPing (VBG drawing))
  match @VP=phrase < (/^VBG/ FirstVerb)
  relabel phrase /^VP/VPing/

% A participle with no trace is a misspelt past tense where a finite verb is due, and otherwise passive.
rule finite
  example (VP (VBD drew)) => (VPfin (VBD drew))
  match @VP=phrase < (Verb=verb FirstVerb) [< (=verb !== Participle) | < (=verb == /^VBD/) ![UnderBe] !> NounPhrase
      | > (@S < Subject !== Adverbial !> /^(VP|PP)/ !$- (IN < /^(?i)with$/)) | $-- VPfin $- CONJ]
  relabel phrase /^VP/VPfin/

% In *it was paid for* the subject is the object of both words.
rule prepositional-passive
  example (VP (VBN paid) (PP (IN for))) => (VPpass (VBN paid) (GAP-vN (-NONE- *)) (PP (IN for) (GAP-vN (-NONE- *))))
  match @VP=phrase < Participle=verb < (@PP=stranded <: /^(IN|TO)$/) ?< Object=object
  insert (GAP-vN (-NONE- *)) >-1 stranded
  if not exists object insert (GAP-vN (-NONE- *)) $- verb
  relabel phrase /^VP/VPpass/

rule traceless-passive
  example (VP (VBN drawn)) => (VPpass (VBN drawn) (GAP-vN (-NONE- *)))
  match @VP < (Participle=verb FirstVerb)
  insert (GAP-vN (-NONE- *)) $- verb

rule passive-among-active-conjuncts
  example (VP (VP (VBD rose)) (CONJ and) (VP (VBD left) (GAP-vN (-NONE- *))))
    => (VPfin (VPfin (VBD rose)) (CONJ and) (VPpass (VBD left)))
  match @VP !< Verb < (/^VP(fin|base|perf|inf)/ !$-- VerbPhrase $++ (/^VPpass/=conjunct $-- /-sep|^CONJ/ !== /-shared/ <+(/^(VP|PP)/) GAP-vN=gap))
  delete gap

rule form-of-inner-phrase
  example (VP (VP (VB go)) (CONJ and) (VP (VB see))) => (VPbase (VPbase (VB go)) (CONJ and) (VPbase (VB see)))
  match @VP=phrase < (/^(VP[a-z]+)/#1%form !== Adverbial)
  relabel phrase /^VP/%{form}/

% Clauses

% *call it soup*, *want Ana to go*: the subject and the predicate are both arguments of the verb.
rule small-clause-complement
  example (VP (VB call) (S (NP-SBJ (PRP it)) (NP-PRD (NN soup)))) => (VPbase (VB call) (NP-SBJ (PRP it)) (NP-PRD (NN soup)))
  match /^S(-(CLR|[0-9]+|subj|obj))*$/=clause > @VP $-- Verb !$- Comma < Subject < /-PRD|^VP|^GAP-[gh]A/ !< /^VPfin|-f[NARS]|^CONJ/
  excise clause clause

rule adjunct-beside-finite-verb
  example (S (VP (VBG Smiling)) (NP-SBJ (PRP I)) (VP (VBD left)))
    => (Sfin (VPing-ADV (VBG Smiling)) (NP-SBJ (PRP I)) (VPfin (VBD left)))
  match PennClause < (/^(VP(pass|ing|inf)|[A-Z]+-PRD)/=adjunct !== Adverbial !== /-SBJ|-[ef][A-Z]/ $ /^VPfin/) !< CONJ
  relabel adjunct /^([A-Za-z]+).*$/$1-ADV/

rule inverted-clause
  example (SQ (VBZ is) (NP-SBJ (PRP it))) => (Sinv (VBZ is) (NP-SBJ (PRP it)))
  match PennClause=clause < (Verb $++ Subject)
  relabel clause /^[A-Z]+/Sinv/

rule auxiliary-before-clauses
  example (SQ (MD can) (Sfin (Sfin (NP-SBJ (PRP I))) (CONJ and) (Sfin (NP-SBJ (PRP you)))))
    => (Sinv (MD can) (Sfin (Sfin (NP-SBJ (PRP I))) (CONJ and) (Sfin (NP-SBJ (PRP you)))))
  match @SQ=clause < (Verb $+ (/^S(fin|small)/ < CONJ)) !< Subject
  relabel clause /^SQ/Sinv/

rule unbracketed-verb-phrase
  example (S (NP-SBJ (PRP I)) (VBD saw) (NP (PRP it))) => (Sfin (NP-SBJ (PRP I)) (VPfin (VBD saw) (NP (PRP it))))
  match PennClause < (Verb=verb FirstVerb) < (!Punctuation=last !$++ !Punctuation)
  createSubtree VPfin verb last

rule finite-clause
  example (S (NP-SBJ (PRP I)) (VP (VBD left))) => (Sfin (NP-SBJ (PRP I)) (VPfin (VBD left)))
  match PennClause=clause < Subject < (/^VP(fin|base)/ !== /-SBJ|-[ef][A-Z]/ !== Adverbial)
  relabel clause /^[A-Z]+/Sfin/

rule infinitival-clause
  example (S (NP-SBJ (PRP me)) (VP (TO to) (VP (VB go)))) => (Sinf (NP-SBJ (PRP me)) (VPinf (TO to) (VPbase (VB go))))
  match PennClause=clause < Subject < (/^VPinf/ !== Subject !== Adverbial)
  relabel clause /^[A-Z]+/Sinf/

rule small-clause
  example (S (NP-SBJ (NNS doors)) (ADJP-PRD (JJ open))) => (Ssmall (NP-SBJ (NNS doors)) (ADJP-PRD (JJ open)))
  match PennClause=clause < (Subject $++ Main)
  relabel clause /^[A-Z]+/Ssmall/

rule direct-question
  example (SBARQ (WHNP-fN (WP What)) (SQ (VBZ has) (NP-SBJ (PRP she)) (GAP-gN (-NONE- *))))
    => (SBARinv (WHNP-fN (WP-i What)) (Sinv (VBZ has) (NP-SBJ (PRP she)) (GAP-gN (-NONE- *))))
  match @SBARQ=clause < /^WH.*-f[NARS]/ < /^Sinv/
  relabel clause /^SBARQ/SBARinv/

rule subject-question
  example (SBARQ (WHNP-fN (WP Who)) (SQ (GAP-gN-SBJ (-NONE- *)) (VP (VBD left))))
    => (SBARq (WHNP-fN (WP-i Who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD left))))
  match @SBARQ=clause < /^WH.*-f[NARS]/ < /^Sfin/
  relabel clause /^SBARQ/SBARq/

% A clause with no subject is a verb phrase, and one that only holds others of one form has that form.
rule form-of-inner-clause
  example (S (VP (VBG drawing))) => (VPing (VPing (VBG drawing)))
  match PennClause=clause !< Subject < (Main == /^((?:VP|S|SBAR)[a-z]+)/#1%form)
      [!< CONJ | !< (/^(VP|S|FRAG|INTJ)/ !== Adverbial !== /^((?:VP|S|SBAR)[a-z]+)/#1%form)]
  relabel clause /^[A-Z]+/%{form}/

rule subjectless-predicate
  example (VP (VB look) (S (ADJP-PRD (JJ old)))) => (VPbase (VB look) (FRAG-PRD (ADJP-PRD (JJ old))))
  match PennClause=clause !< Subject < /-PRD/ !== Adverbial > @VP
  relabel clause /^[A-Z]+/FRAG-PRD/

rule other-clause
  example (S (INTJ (UH Yes))) => (FRAG (INTJ (UH Yes)))
  match PennClause=clause < (__ < __)
  relabel clause /^[A-Z]+/FRAG/

% Subordinate clauses

define EmptyOperator (/^WH.*-f([NAR])/#1%gap=operator <: /^-NONE-$/)
define Tensed /^(Sfin|VPinf)/

rule comparative
  example (SBAR-than (WHNP-1-fN (-NONE- 0)) (IN than) (S (NP-SBJ (PRP I)) (VP (VBD sold) (GAP-gN (-NONE- *T*-1)))))
    => (SBARthan-N (IN than) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD sold) (GAP-gN (-NONE- *T*-1)))))
  match /^SBAR-(.*-)?than/=clause < EmptyOperator
  relabel clause /^SBAR(.*)-than/SBARthan-%{gap}$1/
  delete operator

rule bare-relative-with-for
  example (SBAR (WHNP-fN (-NONE- 0)) (IN for) (S (NP-SBJ (PRP us)) (VP (TO to) (VP (VB see) (GAP-gN (-NONE- *))))))
    => (SBARbare-for-N (IN for) (Sinf (NP-SBJ (PRP us)) (VPinf (TO to) (VPbase (VB see) (GAP-gN (-NONE- *))))))
  match @SBAR=clause < EmptyOperator < IN < /^Sinf/
  relabel clause /^SBAR/SBARbare-for-%{gap}/
  delete operator

rule bare-infinitival-relative
  example (SBAR (WHNP-fN (-NONE- 0)) (S (VP (TO to) (VP (VB see) (GAP-gN (-NONE- *))))))
    => (SBARbare-inf-N (VPinf (VPinf (TO to) (VPbase (VB see) (GAP-gN (-NONE- *))))))
  match @SBAR=clause < EmptyOperator < /^VPinf/
  relabel clause /^SBAR/SBARbare-inf-%{gap}/
  delete operator

rule bare-relative
  example (SBAR (WHNP-1-fN (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBD saw) (GAP-gN (-NONE- *T*-1)))))
    => (SBARbare-fin-N (Sfin (NP-SBJ (PRP I)) (VPfin (VBD saw) (GAP-gN (-NONE- *T*-1)))))
  match @SBAR=clause < EmptyOperator
  relabel clause /^SBAR/SBARbare-fin-%{gap}/
  delete operator

% After a noun phrase, or where a clause that starts with *which* or *that* is no argument.
rule relative
  example (NP (NP (NNS men)) (SBAR (WHNP-fN (WP who)) (S (GAP-gN-SBJ (-NONE- *)) (VP (VBD left)))))
    => (NP (NP (NNS men)) (SBARrel (WHNP-fN (WP-r who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD left)))))
  match @SBAR=clause < (/^WH.*-f[NARS]/=filler $++ Tensed) !== /-(NOM|SBJ|PRD)/
      [== /-cleft/ | >+(/^(SBAR|PRN|UCP)/) (NounPhrase <, !/^SBAR/) !$- Noun !< (=filler << /^(?i)(what|how|whether)$/) | == /-eA/ !< (=filler << /^(?i)(what|how|whether)$/)
      | < (=filler << /^(?i)(which|who|whom|whose|that)$/) [$- Comma | $-- /-PRD/ | $- Noun | == Adverbial | > /^(PRN|S($|-)|ADJP|ADVP)/ [$-- Solid | > @PRN]]]
  relabel clause /^SBAR/SBARrel/

rule free-relative
  example (SBAR-NOM (WHNP-fN (WP what)) (S (GAP-gN-SBJ (-NONE- *)) (VP (VBD fell))))
    => (SBARfree-NOM (WHNP-fN (WP what)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD fell))))
  match @SBAR=clause < (/^WH.*-f[NAR]/=filler $++ /^Sfin/)
      [< (=filler [<- /^W(?!H)/ !< !/^(W|RB|ADVP)/ | <<, /^(?i)what$/ << Noun]) [== /-(NOM|SBJ|PRD)/ | > /^(PP|NP)/ | > /^SBAR.*-(NOM|SBJ|PRD)/]
      | < (=filler <<, (/^(?i)what$/ . /^(little|few)$/))
      | < (=filler <- (WRB !< /^(?i)(how|why)$/)) [== Adverbial | > /^S($|-)/ | > /^SBAR.*-(ADV|TMP|LOC)/]]
  relabel clause /^SBAR/SBARfree/

rule embedded-question
  example (SBAR (WHNP-fN (WP who)) (S (GAP-gN-SBJ (-NONE- *)) (VP (VBD left))))
    => (SBARq (WHNP-fN (WP-i who)) (Sfin (GAP-gN-SBJ (-NONE- *)) (VPfin (VBD left))))
  match @SBAR=clause < (/^WH.*-f[NARS]/ $++ Tensed)
  relabel clause /^SBAR/SBARq/

rule polar-question
  example (SBAR (IN whether) (S (NP-SBJ (PRP it)) (VP (VBZ is)))) => (SBARq (IN-i whether) (Sfin (NP-SBJ (PRP it)) (VPfin (VBZ is))))
  match @SBAR=clause !== Adverbial < (/^(IN|CC|WRB)$/=word $++ Tensed [< /^(?i)whether$/ | < /^(?i)if$/ > (__ [$- Verb | $- (Object $- (Verb < /^(?i)(ask|tell|told)/))])]) !< CONJ
  relabel clause /^SBAR/SBARq/
  relabel word IN-i

rule that-clause
  example (SBAR (IN that) (S (NP-SBJ (PRP I)) (VP (VBD left))))
    => (SBARthat (IN that) (Sfin (NP-SBJ (PRP I)) (VPfin (VBD left))))
  match @SBAR=clause !== Adverbial !< Filler < /^(Sfin|FRAG|Sinv)/=inner [<, =inner == (__ < /^Sfin/) !< CONJ | < (__ < /^(?i)that$/ !$-- IN !$- (__ < so))]
  relabel clause /^SBAR/SBARthat/

rule for-clause
  example (SBAR (IN for) (S (NP-SBJ (PRP me)) (VP (TO to) (VP (VB go)))))
    => (SBARfor (IN for) (Sinf (NP-SBJ (PRP me)) (VPinf (TO to) (VPbase (VB go)))))
  match @SBAR=clause !== Adverbial < (IN < /^(?i)for$/ !$-- __) < /^Sinf/
  relabel clause /^SBAR/SBARfor/

rule sluice
  example (VP (VB know) (SBAR (WHADVP (WRB why)))) => (VPbase (VB know) (NP (WHADVP (WRB why))))
  match @SBAR=clause !== Adverbial <: /^WH/ > @VP
  relabel clause /^SBAR/NP/

rule needless-node
  example (SBAR (S (VP (TO to) (VP (VB go))))) => (VPinf (VPinf (VPinf (TO to) (VPbase (VB go)))))
  match @SBAR=clause <: /^(VP[a-z]+|FRAG|Sinv|Ssmall|Sinf|SBARinv)/#1%form
  relabel clause /^SBAR/%{form}/

rule form-of-inner-subordinate-clause
  example (SBAR (SBARthat (IN that)) (CONJ and) (SBARthat (IN that)))
    => (SBARthat (SBARthat (IN that)) (CONJ and) (SBARthat (IN that)))
  match @SBAR=clause < /^(SBAR[a-z]+(?:-[a-z]+-[NAR])?)/#1%form !< /^(IN|WH|S[a-z]|VP)/
      !< (/^SBAR/ !== /^(SBAR[a-z]+(?:-[a-z]+-[NAR])?)/#1%form)
  relabel clause /^SBAR/%{form}/

% Relative and interrogative words

define WhWord /^W(DT|P\$?|RB)$/

rule relative-word
  example (SBARrel (WHNP-fN (WP$ whose) (NN map))) => (SBARrel (WHNP-fN (WP$-r whose) (NN map)))
  match /^SBARrel/ < (Filler <+(!/^S/) WhWord=word)
  relabel word /$/-r/

rule interrogative-word
  example (SBARq (WHNP-fN (WDT which) (NN map))) => (SBARq (WHNP-fN (WDT-i which) (NN map)))
  match /^SBAR(q|inv)/ < (Filler <+(!/^S/) WhWord=word)
  relabel word /$/-i/

rule misnamed-relative-word
  example (SBARrel (WHNP-fN (PRP who))) => (SBARrel (WHNP-fN (PRP-r who)))
  match /^SBARrel/ < (Filler !<< /^[A-Z$]+-r$/ <<- (/^[A-Z$]+$/=word < (__ !< __)))
  relabel word /$/-r/

rule misnamed-interrogative-word
  example (SBARq (WHNP-fN (DT which) (NN map))) => (SBARq (WHNP-fN (DT-i which) (NN map)))
  match /^SBAR(q|inv)/ < (Filler !<< /^[A-Z$]+-i$/ <<, (/^[A-Z$]+$/=word < (__ !< __)))
  relabel word /$/-i/

% *there is a map*: the noun phrase is no predicate of *there*.
rule existential
  example (S (NP-SBJ (EX There)) (VP (VBZ is) (NP-PRD (NN tea))))
    => (Sfin (NP-SBJ (EX There)) (VPfin (VBZ is) (NP (NN tea))))
  match /^S[a-z]/ < (Subject <: EX) <+(VerbPhrase) /^NP-PRD/=noun
  relabel noun /-PRD//
