% Classes of labels and of lemmas.

define Verb /^(VB|MD)/
define Finite /^(VB[DPZ]|MD)/
define Noun /^NN/
define Name /^NNP/
define Adjective /^JJ/
define Adverb /^(RB|WRB)/
define Punctuation /^([,.:"]|``|''|-[LR]RB-|HYPH|NFP)/
define Comma /^[,:]/
define Clause @S|SQ|SINV|SBARQ
define Nominal /^(NP|NML|NX|NAC|NN|PRP|CD|QP|ADD|WHNP|EX|\$)/
define Conjunction @CC|CONJP
define Adverbial /-(ADV|TMP|LOC|MNR|PRP|EXT|DIR|BNF)/

% In a phrase: a child that has no relation yet, and the head.
define Free !== /Rel=/
define Head /Rel=head/

% In a dependency tree: a node's own tag, its subject, and a word that has moved from its place.
define Tag /^[^a-z]/
define Subject @nsubj|csubj|expl
define Null @-NONE-

define TimeNoun today|tomorrow|yesterday|tonight|morning|afternoon|evening|night|week|weekend|month|year|quarter|summer|winter|spring|fall|autumn|day|time|decade|century|semester|season|hour|minute
define Weekday Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday
define Month January|February|March|April|May|June|July|August|September|October|November|December
define Meridiem /^(?i)([ap]\.?m\.?)$/
define Reflexive /sel(f|ves)$/

define Dative /(?x)^(
  tell | ask | inform | convince | assure | reassure | warn | remind | urge | advise | notify | persuade | promise |
  teach | trust | email | allow | permit | cause )$/
define Asking know|wonder|ask|tell|see|understand|remember|explain|decide|determine|learn|show|guess|imagine|figure|think|care
define Naming call|name|consider|elect|appoint|label|rate|nickname|declare|deem|dub|term
define Controlling /(?x)^(
  have | want | try | need | go | like | love | seem | decide | continue | refuse | suppose | hope | expect | intend
  | get | start | plan | begin | attempt | choose | tend | seek | forget | appear | agree | say | claim | manage |
  afford | fail | wish | prefer | learn | happen | help | mean | offer | promise | threaten | ought | bother | hate
  | hesitate | remember | pretend | prove | proceed | deserve | dare | care | aim | strive | struggle | vow | pledge
  | propose | prepare | decline | cease | believe | think | consider | know | report | schedule | set | opt | turn |
  neglect | look | come | arrange | demand | purport | volunteer | consent )$/
define ObjectControlling /(?x)^(
  want | ask | get | allow | tell | need | encourage | help | enable | find | cause | expect | convince | urge |
  like | lead | require | order | recommend | believe | pressure | trust | permit | invite | train | persuade |
  direct | force | compel | challenge | beg | advise | remind | teach | instruct | authorize | obligate | oblige |
  consider | prompt | induce | entitle | warn | motivate | inspire | push | prefer | show )$/
define GerundTaking /(?x)^(
  start | keep | stop | enjoy | begin | try | like | love | continue | avoid | recommend | consider | suggest |
  finish | risk | remember | propose | go | hate | mind | quit | end | bother | resist | recall | imagine | need |
  prefer | miss | deny | involve )$/
define ControllingAdjective /(?x)^(
  able | afraid | unable | willing | unwilling | likely | unlikely | ready | sure | eager | determined | free | apt | bound |
  certain | reluctant | about | supposed | prepared | set | due | inclined )$/
