% Takes words and phrases from a treebank for the templates. Each child of LOANS joins the pool that its label names, and
% ~hole is the place of what a template puts in.

define Verb /^(VB[DGNPZ]?)$/#1%form < /^(?!(be|is|are|am|was|were|been|being)$)[a-z]+$/
define Odd /^(-NONE-|S|SBAR|SQ|SBARQ|VP|PRN|CC|CODE|EDITED|REF|CIT|HYPH|SYM|FW|X|XX|INTJ|W[A-Z]+\$?|[^A-Z].*)(-.*)?$/ < __
define Short !<< (Odd) !<<<6 __
define Preposition /^(IN|TO)$/ < /^(about|against|at|for|from|in|into|of|on|over|through|to|under|upon|with)$/
define Clause /^SBAR$/ <2 (@S < /^NP-SBJ/ !< (/^NP-SBJ/ <: -NONE-)) [<1 -NONE- | <1 (IN < that)]
define Controlled /^S$/ <1 (/^NP-SBJ/ <: (-NONE- < /^\*(PRO\*)?(-[0-9]+)?$/)) <2 (VP <1 TO)
define Overt /^NP(-SBJ)?(-[0-9]+)?$/ !<: -NONE-
define Loans : LOANS=loans

pass open

rule make-room
  match SOURCE=root !< LOANS
  insert (LOANS (none none)) >-1 root

pass verbs top-down

rule verb-with-a-clause
  match VP=phrase <1 (Verb) <1 __=verb
    [<2 (Clause) <2 __=say | <2 (Overt) <3 (Clause) <3 __=tell | <2 (Controlled) <2 __=try
     | <2 (Overt) <3 (Controlled) <3 __=persuade | <2 (/^S$/=expect <1 (Overt) <2 (VP <1 TO))
     | <2 (/^S$/=make <1 (Overt) <2 (VP <1 VB)) | <2 (/^S$/=consider <1 (Overt) <2 /^ADJP-PRD/)
     | <2 (/^SBAR$/=wonder <1 (/^WH(NP|ADVP)/ !<: -NONE-))] Loans
  insert (LOAN=loan WORD=word) >1 loans
  replace word verb
  [if exists say relabel loan say] [if exists tell relabel loan tell] [if exists try relabel loan try]
  [if exists persuade relabel loan persuade] [if exists expect relabel loan expect] [if exists make relabel loan make]
  [if exists consider relabel loan consider] [if exists wonder relabel loan wonder]
  relabel loan /$/-%{form}/
  relabel phrase VP-LENT

pass words each

rule number
  match CD=word < /^[1-9][0-9]{0,2}(\.[0-9]{1,2})?$/ !>> LOANS Loans
  insert (number WORD=new) >1 loans
  replace new word

rule proper-noun
  match NNP=word < /^[A-Z][a-z]{3,}$/ $- NNP !>> LOANS Loans
  insert (proper WORD=new) >1 loans
  replace new word

pass trim top-down

rule drop-afterthoughts
  match VP <2 __ < (__=extra !$+ __ [== /^(SBAR-(ADV|TMP|PRP)|S-(ADV|PRP)|PRN|CIT|,|:)/ | $-- /^[,:]$/])
  delete extra

rule drop-relative-clauses
  match @NP <1 @NP < (/^(SBAR|VP|PRN|,)/=extra)
  delete extra

pass nouns top-down

rule subject
  match /^NP-SBJ(?!.*LENT)/=phrase Short <<# /^(NNP?|NNS)$/ !<1 /^(NN|JJ|VB[GN])$/ !>> LOANS Loans
  insert phrase >1 loans
  relabel phrase /$/-LENT/

rule object
  match /^NP$/=phrase Short > /^(VP|PP)/ <<# /^NN/ !<<, (/^[A-Z]/ !< __) !>> LOANS Loans
  insert phrase >1 loans
  relabel phrase /$/-LENT/

rule predicate-or-modifier
  match /^(ADJP-PRD|PP|PP-(LOC|TMP|MNR)|(NP|ADVP)-TMP|ADVP-MNR)$/=phrase Short !<<, (/^[A-Z]/ !< __) !>> LOANS Loans
    [> (VP <1 /^VB/) | <1 (IN < of) > @NP]
  insert phrase >1 loans
  relabel phrase /$/-LENT/

pass verb-phrases

rule forget-marks
  match /-LENT$/=phrase !== /^VP/
  relabel phrase /-LENT$//

rule verb-phrase
  match VP=phrase <1 (Verb) !<< (Odd) !<< @VP|S !<<<10 __ !>> LOANS Loans
  move phrase >1 loans

rule passive
  match VP=phrase <1 (VBN < /^[a-z]+$/) <2 (NP=object <: (-NONE- < /^\*(-[0-9]+)?$/)) !<4 __ !<3 (__ << (Odd)) !<<<9 __
    !>> LOANS Loans
  replace object (NP (-NONE- *-97))
  relabel phrase PASSIVE
  move phrase >1 loans

% Each copy of a verb phrase loses one part.
pass copy top-down

rule copy-verb-phrases
  match VP=phrase > LOANS=loans <1 /^(VB.?)$/#1%form
  relabel phrase VP-COPIED
  insert (COPIES=copies (object A=a) (stranded B=b) (ending C=c) (adjunct D=d) (plain E=e) (word F=f)
    (prepositional G=g)) $+ phrase
  [replace a phrase] [replace b phrase] [replace c phrase] [replace d phrase] [replace e phrase] [replace f phrase]
  replace g phrase
  delete phrase

pass cut

rule object-gap
  match object=loan < (__ <2 /^NP$/=gap)
  replace gap (NP ~hole)
  relabel loan object-*

rule stranded-gap
  match stranded=loan < (__ < (@PP !== /-(TMP|MNR)/ <1 (Preposition) <2 /^NP$/=gap))
  replace gap (NP ~hole)
  relabel loan stranded-*

rule final-gap
  match ending=loan < (__ !<3 __ [<2 /^NP$/=gap | <2 (@PP !== /-(TMP|MNR)/ <1 (Preposition) <2 /^NP$/=gap)])
  replace gap (NP ~hole)
  relabel loan ending-*

rule prepositional-verb
  match prepositional=loan < (__ !<3 __ <2 (PP-CLR <1 (Preposition) <2 /^NP$/=gap))
  replace gap (NP ~hole)
  relabel loan prepositional-*

rule adjunct-gap
  match adjunct=loan < (__ <- /^(PP|ADVP|NP).*-(LOC|DIR|PUT|TMP|MNR)/#2%kind=gap)
  replace gap (ADVP ~hole)
  relabel loan /^.+$/%{kind}-*/

rule intransitive
  match plain=loan < (__ !< /^(NP|PP)$/ !< /-(CLR|PRD)/)
  relabel loan intransitive-*

rule plain
  match plain=loan
  relabel loan plain-*

rule transitive-verb
  match word=loan < (__=phrase <1 __=verb <2 /^NP$/ !<3 __)
  replace phrase verb
  relabel loan transitive-*

pass name top-down

rule name-by-form
  match /-\*$/=loan <<, (__ > /^(VB.?)$/#1%form)
  relabel loan /\*$/%{form}/

rule drop-unused-copies
  match COPIES < (/^[a-z]+$/=loan)
  delete loan

rule plain-label
  match VP-COPIED=phrase
  relabel phrase VP

pass sort

rule unpack
  match COPIES=copies
  excise copies copies

rule lower-the-subject
  match /^NP-SBJ/ > LOANS <<, (/^[A-Z][a-z]*$/=word !< __ > !/^(NNP|LOWER-CASE)/)
  adjoinF (LOWER-CASE word@) word

rule name
  match /^NP-SBJ/=loan > LOANS !< !NNP
  relabel loan name

rule singular-subject
  match /^NP-SBJ/=loan > LOANS <<# /^NNP?$/
  relabel loan singular

rule plural-subject
  match /^NP-SBJ/=loan > LOANS
  relabel loan plural

rule noun-with-a-preposition
  match NP=loan > LOANS <1 (NP <1 DT) <2 (@PP <1 (Preposition) <2 NP=gap)
  replace gap (NP ~hole)
  relabel loan picture

rule common-noun
  match NP=loan > LOANS=loans <1 DT <- /^(NNS?)$/#1%tag=noun
  insert (LOAN=new WORD=word) >1 loans
  replace word noun
  relabel new /^.+$/noun-%{tag}/
  relabel loan thing

rule thing
  match NP=loan > LOANS
  relabel loan thing

rule adjective-with-a-preposition
  match ADJP-PRD=loan > LOANS <1 JJ <2 (@PP <1 (Preposition) <2 NP=gap)
  replace gap (NP ~hole)
  relabel loan proud

rule adjective
  match ADJP-PRD=loan > LOANS
  relabel loan adjective

rule of-phrase
  match PP=phrase > LOANS <1 (IN < of)
  adjoinF (of-phrase PP@) phrase

rule adjunct
  match /^(PP|NP|ADVP)-/=phrase > LOANS
  adjoinF (adjunct PP@) phrase

rule passive-phrase
  match PASSIVE=phrase
  relabel phrase VP
  adjoinF (passive VP@) phrase
