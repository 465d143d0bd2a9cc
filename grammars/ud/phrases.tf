% Makes the phrases regular, so that each has one head among its children.

pass tidy bottom-up

rule untagged-word
  example (NP (NN tea) or (NN milk)) => (NP (NN tea) (XX or) (NN milk))
  match __=word !< __ $ __
  createSubtree XX word

% Only the traces of movement are of use, and the null relative words that they point to.
rule empty-element
  example (S (NP-SBJ (-NONE- *)) (VP (VB go))) => (S (VP (VB go)))
  match /^-NONE-$/=element !< /^\*(T|RNR|ICH|EXP)\*-[0-9]+$/ !> /^WH/
  prune element

rule index
  example (WHNP-1 (WP who)) => (WHNP|Index=1 (WP who))
  match /^[A-Z][^|]*-([0-9]+)($|=)/#1%index=phrase < (__ < __)
  relabel phrase /-[0-9]+//
  set phrase Index=%{index}

pass fixed-expressions each

% Each rule takes the first word to where the second is, and the two become one word of that class.
rule two-word-preposition
  example (PP (IN because) (IN of) (NP (NN rain))) => (PP (IN|Fixed=Yes (IN|Rel=head because) (IN|Rel=fixed of)) (NP (NN rain)))
  match @IN|TO|DT=second [< of , (__=first < /^(because|instead)$/) | < to , (__=first < /^(due|accord|prior)$/)
    | < /^(of|to|for)$/ > @PP|SBAR $- (@IN=first < as !, (__ < such)) | < as , (__=first < such) $+ __
    | < that > @SBAR , (__=first < so)]
  createSubtree IN=group second
  moveprune first >1 group
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule two-word-subordinator
  example (SBAR (IN in) (NN order) (S (VP (TO to) (VP (VB go)))))
    => (SBAR (IN|Fixed=Yes (IN|Rel=head in) (NN|Rel=fixed order)) (S (VP (TO to) (VP (VB go)))))
  match @IN=first < in $+ (@NN=second < order|case $+ /^(S|IN)/)
  createSubtree IN=group first second
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule as-well-as
  example (CONJP (RB as) (RB well) (IN as))
    => (CONJP (CC|Fixed=Yes (RB|Rel=head as) (RB|Rel=fixed well) (IN|Rel=fixed as)))
  match @CONJP|PP|ADVP|SBAR < (__=first < as $+ (__=second < well $+ (__=third < as)))
  createSubtree CC=group first third
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed] [set third Rel=fixed]

rule two-word-conjunction
  example (CONJP (RB rather) (IN than)) => (CONJP (CC|Fixed=Yes (RB|Rel=head rather) (IN|Rel=fixed than)))
  match @RB|VB=first [< rather $+ (__=second < than) | < let $+ (__=second < alone)]
  createSubtree CC=group first second
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule two-word-adverb
  example (QP (JJR more) (IN than) (CD 5)) => (QP (RB|Fixed=Yes (JJR|Rel=head more) (IN|Rel=fixed than)) (CD 5))
  match /^(IN|RB|JJ|NN|RP)/=first Free [< as $+ (__=second < well) >: __ | < as > (@ADVP <2 (__=second < well) !<3 __)
    | < more|less > @QP|ADVP|NP $+ (__=second < than) | < up > @QP $+ (__=second < to) | < kind|sort > @ADVP|ADJP $+ (__=second < of)]
  createSubtree RB=group first second
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule of-course
  example (PP (IN of) (NP (NN course))) => (ADVP|Fixed=Yes (IN|Rel=head of) (NP|Rel=fixed (NN course)))
  match @PP|ADVP=group <1 (__=first < of) <2 (__=second <<: course) !<3 __
  relabel group ADVP
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule reciprocal
  example (NP (DT each) (JJ other)) => (NP (PRP|Fixed=Yes (DT|Rel=head each) (JJ|Rel=fixed other)))
  match @NP <1 (__=first [< each $+ (__=second < other) | < one $+ (__=second < another)]) [!<3 __ | <3 @POS]
  createSubtree PRP=group first second
  [set group Fixed=Yes] [set first Rel=head] [set second Rel=fixed]

rule split-word
  example (NP (GW be) (NN cause)) => (NP (NN (GW|Rel=head|Typo=Yes be) (NN|Rel=goeswith cause)))
  match @GW=first !$-- @GW $+ (/^(NN|JJ|RB|VB|IN|PRP|ADD)/=second < /^[^.]/ !$++ @GW)
  createSubtree X=group first second
  relabel group /X/={second}/
  [set first Rel=head Typo=Yes] [set second Rel=goeswith]

pass group top-down

rule emptied-phrase
  example (VP (VB go) (ADJP (PP (IN|Fixed=Yes (JJ|Rel=head due) (IN|Rel=fixed to)) (NP (NN rain)))))
    => (VP (VB go) (PP (IN|Fixed=Yes (JJ|Rel=head due) (IN|Rel=fixed to)) (NP (NN rain))))
  match @ADJP|ADVP=outer <: (@PP|SBAR < /Fixed/)
  excise outer outer

% The wh-word is the head, and the clause has a null relative word in its place.
rule free-relative
  example (PP (IN of) (SBAR (WHNP (WP what)) (S (NP (PRP I)) (VP (VBD do)))))
    => (PP (IN of) (NP (NP (WP what)) (SBAR (WHNP (-NONE- 0)) (S (NP (PRP I)) (VP (VBD do))))))
  match @SBAR=clause <, (@WHNP=word <<, what|whatever|whoever|whichever) <2 (@S !< (@VP < @TO)) !== Adverbial
    [== /-NOM/ | !>> (__ < /-SBJ/) [> @PP !>> (@VP < (Verb < Asking)) | > @S $+ @VP | > @VP $-- (Verb !< Asking)]]
  insert (WHNP=null (-NONE- 0)) $- word
  relabel null /^.+$/={word}/
  relabel word NP
  adjoinF (NP=phrase @) clause
  relabel phrase /$/={clause}/
  relabel phrase /^NPSBAR(-NOM)?/NP/
  relabel clause SBAR
  move word >1 phrase

rule adverbial-free-relative
  example (VP (VBZ be) (SBAR (WHADVP (WRB why)) (S (NP (PRP I)) (VP (VBD go)))))
    => (VP (VBZ be) (ADVP-PRD (ADVP (WRB why)) (SBAR (WHADVP (-NONE- 0)) (S (NP (PRP I)) (VP (VBD go))))))
  match @SBAR=clause <, (@WHADVP=word <: (__ < where|why|how|when)) > @VP $- (Verb < be)
  insert (WHADVP=null (-NONE- 0)) $- word
  relabel null /^.+$/={word}/
  relabel word ADVP
  adjoinF (ADVP-PRD=phrase @) clause
  relabel clause SBAR
  move word >1 phrase

rule conjunct-with-its-own-modifiers
  example (NP (NN tea) (CC and) (JJ hot) (NN milk)) => (NP (NN tea) (CC and) (NP (JJ hot) (NN milk)))
  match @NP|NML < (@CC $- /^(NN|,)/ $-- Noun $+ (/^(DT|JJ|PRP\$|CD|VB[NG]|NN)/=first $++ (Noun=last !$+ Noun) !$++ @CC))
  createSubtree NP first last

rule price
  example (QP ($ $) (CD 5) (CD million)) => (QP ($ $) (QP (CD 5) (CD million)))
  match @QP < (/^[$#]/ $+ (@CD=first $+ (@CD=last !$+ @CD)))
  createSubtree QP first last

rule range
  example (QP (CD 5) (SYM -) (CD 6)) => (QP (CD 5) (PP (SYM -) (NP (CD 6))))
  match @QP|NP|NML < (@CD $+ (@SYM|TO|IN=mark < /^(-|–|to)$/ $+ @CD=end))
  createSubtree PP mark end
  createSubtree NP end

rule at-least
  example (QP (IN at) (JJS least) (CD 5)) => (QP (ADVP (IN at) (JJS least)) (CD 5))
  match @QP|NP < (__=first < at $+ (/^(JJS|RBS)/=last $+ __))
  createSubtree ADVP first last

% After a title, or from a given name on, proper nouns are a person's name.
rule person
  example (NP (NNP Ana) (NNP M.) (NNP Li)) => (NP (NNP|Person=Yes (NNP|Rel=head Ana) (NNP M.) (NNP Li)))
  match @NP|NML|NX|NAC < (/^NNP$/=first !< Title [< GivenName | $- (Name < Title) | $+ (Name < /^[A-Z]\.$/ $+ Name)]
    $++ (/^NNPS?$/=last !$+ /^(NNPS?|HYPH)$/ !< Institution ,+(/^(NNPS?|HYPH)$/) =first))
  createSubtree NNP=name first last
  [set name Person=Yes] [set first Rel=head]
