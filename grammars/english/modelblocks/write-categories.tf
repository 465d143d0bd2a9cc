% Where the authors' trees have other categories or marks than ours.

define Possessive /(?i)^(?:my|your|his|her|its|our|their|whose|thy)$/
define Be /(?i)^(?:be|am|is|are|was|were|been|being|['’](?:m|s|re))$/
define Of /(?i)^of$/
% Nothing but its spelling tells a participle from an adjective or a preposition.
define Participle /(?i)^(?!(?:during|according|including|regarding|concerning|interesting|willing|amazing|surprising)$).*[aeiouy].*ing$/

pass words bottom-up

rule clausal-antecedent
  example (V-rV-lN (N-rV-lN which) (V-gN helped)) => (V-rN-lN (N-rN-lN which) (V-gN helped))
  match /-rV/=phrase < __
  relabel phrase /-rV/-rN/

rule predeterminer
  example (N (D-lA all) (N-aD maps)) => (N (R-aN-lM all) (N (N-aD maps)))
  match D-lA=word <: /(?i)^(?:all|both)$/ $+ N-aD=noun
  relabel word R-aN-lM
  adjoinF (N Foot@) noun

rule determiner
  example (N (D-lA the) (N-aD map)) => (N (N-b{N-aD} the) (N-aD-lA map))
  match D-lA=determiner IsTag !< Possessive $+ /^N-aD/=noun
  relabel determiner /^.*$/N-b{N-aD}/
  relabel noun /$/-lA/

rule of-phrase
  example (N (N (N-aD maps)) (A-aN-lM (A-aN-bN of) (N-lA it))) => (N (N-hO (N-aD maps)) (O-lN (O-bN of) (N-lA it)))
  match A-aN-lM=phrase <1 (A-aN-bN=of <: Of) $- (N=noun !< Punctuation !< /-lC$/)
  relabel phrase O-lN
  relabel of O-bN
  relabel noun N-hO

rule of-argument
  example (A-aN (A-aN full) (R-aN-lM (R-aN-bN of) (N-lA it))) => (A-aN (A-aN-bO full) (O-lA (O-bN of) (N-lA it)))
  match /^[AR]-aN-lM$/=phrase <1 (/^[AR]-aN-bN$/=of <: Of) $- (/^.-aN$/=head IsTag)
  relabel phrase O-lA
  relabel of O-bN
  relabel head /$/-bO/

rule particle
  example (V-aN (V-aN-bP gave) (P-lA up)) => (V-aN (V-aN-bPup gave) (Pup-lA up))
  match P-lA=particle <: /^([a-z]+)$/#1%word $- /-bP\b/=verb
  relabel particle /P/P%{word}/
  relabel verb /-bP\b/-bP%{word}/

rule participle
  example (A-aN-lA (A-aN-bN drawing) (N-lA it)) => (A-aN-lA (G-aN-bN drawing) (N-lA it))
  match /^A-aN(?:-b.*)?$/=verb <: Participle
  relabel verb /^A/G/

rule lone-participle
  example (V-aN (V-aN-b{A-aN} is) (A-aN-lA drawing)) => (V-aN (V-aN-b{A-aN} is) (A-aN-lA (G-aN drawing)))
  match /^A-aN-l[AC]$/ <: Participle=word
  createSubtree G-aN word

rule gerund-after-preposition
  example (R-aN (R-aN-b{G-aN} by) (G-aN-lA going)) => (R-aN (R-aN-b{A-aN} by) (A-aN-lA (G-aN going)))
  match /^[AR]-aN-b(?:N|\{G-aN\})$/=preposition !< Of $+ (/^(?:N|G-aN)-lA$/=gerund [== /^G/ | <: G-aN])
  relabel preposition /-b.*/-b{A-aN}/
  relabel gerund A-aN-lA

rule place-after-be
  example (V-aN (V-aN-b{A-aN} is) (A-aN-lA (A-aN-bN in) (N-lA it)))
    => (V-aN (V-aN is) (R-aN-lM (R-aN-bN in) (N-lA it)))
  match /^.-aN-b\{A-aN\}$/=verb <: Be $+ (A-aN-lA=place <1 (A-aN-bN=preposition <: /^(?:in|on|at|from|near|under|over|around|outside|inside|behind)$/))
  relabel verb /-b.*//
  relabel place R-aN-lM
  relabel preposition R-aN-bN

rule existential
  example (V (N-lA there) (V-aN (V-aN-bN is) (N-lA one))) => (V (A-aN-lA there) (V-a{A-aN} (V-aN-bN is) (N-lA one)))
  match N-lA=there <: /(?i)^there$/ $+ V-aN=verb
  relabel there A-aN-lA
  relabel verb /-aN/-a{A-aN}/

rule when-clause
  example (V-aN (V-aN left) (R-aN-lM (R-aN-b{V-g{R-aN}} when) (V-g{R-aN}-lA (N-lA it) (V-aN-g{R-aN} sank))))
    => (V-aN (V-aN left) (V-rN-lN (R-aN-rN-lN when) (V-g{R-aN} (N-lA it) (V-aN-g{R-aN} sank))))
  match R-aN-lM=clause <1 (/^R-aN-b\{V-g/=word <: /(?i)^when$/) <2 /^V-g.*-lA/=rest
  relabel clause V-rN-lN
  relabel word R-aN-rN-lN
  relabel rest /-lA$//

rule embedded-question
  example (V-iN-lA (N-iN-lN who) (V-gN (V-aN left))) => (V-iN-lA (N-iN who) (V-gN-lN (V-aN left)))
  match /^V-iN/ <1 /-iN-lN$/=filler <2 /^V-g/=rest !>: /^S/
  relabel filler /-lN$//
  relabel rest /$/-lN/

pass spines top-down

rule noun-awaits-complement
  example (N-hO (N-b{N-aD} the) (N-aD-lA (A-aN-lM old) (N-aD map)))
    => (N-hO (N-b{N-aD} the) (N-aD-hO-lA (A-aN-x-lM old) (N-aD-hO (N-aD-bO map))))
  match /^N(?:-aD)?(?:-lA)?$/=noun < __ > /^N(?:-aD)?(-h.*?)(?:-l.)?$/#1%need [== Head | $- Determiner]
  relabel noun /^N(?:-aD)?/$0%{need}/

rule noun-takes-of
  example (N-hO (N-aD map)) => (N-hO (N-aD-hO (N-aD-bO map)))
  match /^(N(?:-aD)?)-hO/#1%noun <: (__=word !< __)
  createSubtree (Tag=tag@) word
  relabel tag /^.*$/%{noun}-bO/

rule quoted-statement
  example (V-aN (V-aN-bS said) (S-lA (V (N-lA it) (V-aN sank))))
    => (V-aN (V-aN-bV said) (V-lA (V (N-lA it) (V-aN sank))))
  match /-bS$/=verb $+ (S-lA=quotation <+(S) V)
  relabel verb /S$/V/
  relabel quotation V-lA

rule quoting-verb
  example (V-aN-bV (V-aN-bS said) (,-lM ,)) => (V-aN-bV (V-aN-bV said) (,-lM ,))
  match /-bS/=verb < __ > /-bV/
  relabel verb /-bS/-bV/

rule inside-quoted-statement
  example (V-lA (``-lM ``) (S (V (N-lA it) (V-aN sank)))) => (V-lA (``-lM ``) (V (V (N-lA it) (V-aN sank))))
  match S=clause IsPhrase > V|V-lA
  relabel clause V

rule gerund-phrase
  example (A-aN-lA (G-aN (G-aN-bN drawing) (N-lA it)) (R-aN-lM well))
    => (A-aN-lA (A-aN (G-aN-bN drawing) (N-lA it)) (R-aN-lM well))
  match G-aN=phrase IsPhrase !< /-lC$/ > /^A-aN/
  relabel phrase A-aN

rule main-clause
  example (S (V (R-aN-lM so) (V (N-lA it) (V-aN sank)))) => (S (S (R-aN-lM so) (S (N-lA it) (V-aN sank))))
  match /^V(?:-pPc)?(?:-cV)?(?:-pPc)?(?:-lC)?$/=clause > /^S/ IsPhrase
  relabel clause /^V|(?<=-c)V/S/

rule relative-clause
  example (N (N it) (V-gN-lN (N-lA Ana) (V-aN-gN drew))) => (N (N it) (C-rN-lN (N-lA Ana) (V-aN-gN drew)))
  match /^V-(?:rN|gN|g\{[AR]-aN\})-lN$/=clause $- /^N(?!-iN)/
  relabel clause C-rN-lN

rule passive-verb
  example (A-aN (L-aN-vN (L-aN-bN drawn))) => (A-aN (A-aN drawn))
  match /^L-aN.*-vN/ <: (/^L-aN/=verb IsTag)
  excise verb verb

rule passive
  example (A-aN (L-aN-vN (L-aN-vN drawn) (R-aN-lM well))) => (A-aN (A-aN (A-aN drawn) (R-aN-lM well)))
  match /^L-aN.*-vN/=phrase < __
  relabel phrase /^L(.*)-vN/A$1/

rule particle-verb
  example (V-aN-bPup (V-aN-bP gave) (N-lA it)) => (V-aN-bPup (V-aN-bPup gave) (N-lA it))
  match /-bP\b/=verb < __ > /-b(P[a-z]+)/#1%particle
  relabel verb /-bP\b/-b%{particle}/

rule existential-verb
  example (V-a{A-aN} (V-aN-bN is) (N-lA one)) => (V-a{A-aN} (V-a{A-aN}-bN is) (N-lA one))
  match /^V-aN(?:-bN)?$/=verb < __ > /^V-a\{A-aN\}/ !$+ /-c/
  relabel verb /-aN/-a{A-aN}/

rule bare-conjuncts
  example (N (N-aD (N-aD-lC maps) (N-aD-c{N-aD} (X-cX-dX and) (N-aD-lC charts))))
    => (N (N (N-lC (N-aD maps)) (N-cN (X-cX-dX and) (N-lC (N-aD charts)))))
  match /^N-aD(?:-lC|(?:-pPc)?-c\{N-aD\}(?:-pPc)?)?$/=noun < __ > /^N(?:-l.|(?:-pPc)?-cN(?:-pPc)?)?$/ [< /-lC$/ | == /-c/] !$- /^(?:D|N-b)/
  relabel noun /\{?N-aD\}?/N/

rule bare-conjunct
  example (N (N-aD-lC maps) (N-cN (X-cX-dX and) (N-lC it))) => (N (N-lC (N-aD maps)) (N-cN (X-cX-dX and) (N-lC it)))
  match N-aD-lC=noun < __ > /^N(?!-aD)/
  adjoinF (N-lC Foot@) noun
  relabel noun N-aD

rule subject-gap-above-adverb
  example (V-gN (R-aN-lM soon) (V-gN (V-aN left))) => (V-gN (R-aN-lM soon) (V-aN left))
  match V-gN=phrase <: V-aN $- R-aN-lM > V-gN
  excise phrase phrase

rule modifier-gap-starts-low
  example (V-aN-g{R-aN} (V-aN (V-aN left) (R-aN-lM early)))
    => (V-aN-g{R-aN} (V-aN-g{R-aN} (V-aN left) (R-aN-lM early)))
  match /^.-aN$/=head < /-lM$/ > /^.-aN-g\{R-aN\}/
  relabel head /$/-g{R-aN}/

rule modifier-of-adverb
  example (R-aN (R-aN back) (A-aN-lM (A-aN-bN to) (N-lA it))) => (R-aN (R-aN back) (R-aN-lM (R-aN-bN to) (N-lA it)))
  match /^A-aN/=phrase [== A-aN-lM $- R-aN | == Head > (/^R-aN/ !<: __ !< /-lC$/)] < __
  relabel phrase /^A/R/

rule name-in-compound
  example (N (D-lA her) (N-aD (A-aN-lM Peru) (N-aD map))) => (N (D-lA her) (N-aD (A-aN-x-lM (N-aD Peru)) (N-aD map)))
  match A-aN-lM=modifier <: (/^[A-Z](?!.*(?:an|ish|ese|ch|ic|al|ern|ed)$)/=word !< __ , /^[a-zA-Z]/) $+ /^N/
  createSubtree N-aD word

rule modifier-of-noun-phrase
  example (N (A-aN-lM even) (N Ana)) => (N (R-aN-x-lM even) (N Ana))
  match A-aN-lM=modifier $+ N <: /^(?i:all|both|even|only|just|not|almost|nearly|about|such|quite|also)$/
  relabel modifier R-aN-lM

rule attributive
  example (N-aD (A-aN-lM old) (N-aD map)) => (N-aD (A-aN-x-lM old) (N-aD map))
  match A-aN-lM=modifier $+ /^N/
  relabel modifier A-aN-x-lM

rule degree-word
  example (A-aN (R-aN-lM very) (A-aN old)) => (A-aN (R-aN-x-lM very) (A-aN old))
  match R-aN-lM=modifier $+ /^(?:[AR]-aN|N)/ [IsTag | > /-x/]
  relabel modifier R-aN-x-lM

rule attributive-head
  example (A-aN-x-lM (R-aN-x-lM very) (A-aN old)) => (A-aN-x-lM (R-aN-x-lM very) (A-aN-x old))
  match A-aN=head < __ > /^A-aN-x/
  relabel head A-aN-x
