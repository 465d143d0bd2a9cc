% One of the authors' trees to treeform's categories.
%
% The marks of operation stay, and so do the hidden unary steps: the inference rules restore those afterwards.

include "common.tf"

pass spelling top-down

rule other-marks
  example (N-lA (N-n0102 she)) => (N-lA (N she))
  match /-[xpnm]/=phrase < __
  relabel phrase /-[xpnm](?:[^-}]|-(?![a-z]))*//

rule indexed-primitive
  example (V-aN (V-aN-bPup gave) (Pup-lA (Pup up))) => (V-aN (V-aN-bP gave) (P-lA (P up)))
  match /P[a-z]|N[ec]/=phrase < __
  relabel phrase /(P)[a-z]+|(N)[ec]/$1$2/

rule of-phrase
  example (N (N-hO (N-bO top)) (O-lN (O-bN of) (N-lA it))) => (N (N (N top)) (A-aN-lM (A-aN-bN of) (N-lA it)))
  match /^O-l[AN]$/=phrase < __
  relabel phrase /^O-lN/A-aN-lM/
  relabel phrase /^O-lA/R-aN-lM/

rule of
  example (A-aN-lM (O-bN of) (N-lA it)) => (A-aN-lM (A-aN-bN of) (N-lA it))
  match /^O(?:-bN)?$/=of < __ > /^([AR])-aN/#1%kind
  relabel of /^O/%{kind}-aN/

rule head-of-of-phrase
  example (N-hO (N-bO top)) => (N (N top))
  match /-[bh]O/=head < __
  relabel head /-[bh]O//

pass constructions top-down

rule noun-complement
  example (N (N-hC (N-b{N-aD} the) (N-aD-hC-lA (N-aD-bC idea))) (C-lN (C-bV that) (V-lA so)))
    => (N (D-lA the) (N-aD (N-aD-bC (N-aD-bC idea)) (C-lA (C-bV that) (V-lA so))))
  match __ <1 (/^N-[bh]/=awaiting <1 Determiner <2 (/^N-aD-[bh]/=noun <<- (__ > /^N-aD-b/))) <2 /-l[AN]$/=complement
  adjoinF (N-aD-lA Foot@) noun
  relabel noun /^N-aD-.(.*)-lA$/N-aD-b$1/
  relabel complement /-lN$/-lA/
  move complement $- noun
  excise awaiting awaiting

rule bare-noun-complement
  example (N (N-hV (N-bV that)) (V-lN (N-lA it) (V-aN sank))) => (N (N-bV that) (V-lA (N-lA it) (V-aN sank)))
  match /^N-h/=noun <: /^N(?:-aD)?-b/ $+ /-lN$/=complement
  excise noun noun
  relabel complement /-lN$/-lA/

rule noun-before-complement
  example (N-aD-bC (A-aN-lM old) (N-aD-hC (N-aD-bC idea))) => (N-aD-bC (A-aN-lM old) (N-aD-bC (N-aD-bC idea)))
  match /^N-aD-h/=noun < __ > /^N-aD-b/
  relabel noun /-h/-b/

rule determiner
  example (N (N-b{N-aD} the) (N-aD-lA (N-aD map))) => (N (D-lA the) (N-aD (N-aD map)))
  match Determiner=determiner $+ /-lA$/=noun
  relabel determiner D-lA
  relabel noun /-lA$//

rule bare-relative
  example (C-rN-lN (N-lA (N Ana)) (V-aN-gN (V-aN-bN drew))) => (V-gN-lN (N-lA (N Ana)) (V-aN-gN (V-aN-bN drew)))
  match C-rN-lN=clause <1 N-lA <2 /^V-aN(-g.*)/#1%gap
  relabel clause /^C-rN/V%{gap}/

rule relative
  example (C-rN-lN (N-rN-lN (N-rN who)) (V-gN (V-aN left))) => (V-rN-lN (N-rN-lN (N-rN who)) (V-gN (V-aN left)))
  match /^C-rN/=clause < __ !< /^C-b/
  relabel clause /^C/V/

rule clausal-antecedent
  example (V (V (N-lA it) (V-aN sank)) (V-rN-lN (N-rN-lN which) (V-gN helped)))
    => (V (V (N-lA it) (V-aN sank)) (V-rV-lN (N-rV-lN which) (V-gN helped)))
  match V-rN-lN=clause $- V|S <1 N-rN-lN=pronoun
  relabel clause V-rV-lN
  relabel pronoun N-rV-lN

rule when-clause
  example (V-rN-lN (R-aN-iN when) (V-g{R-aN}-lN (N-lA it) (V-aN-g{R-aN} sank)))
    => (R-aN-lM (R-aN-b{V-g{R-aN}} when) (V-g{R-aN}-lA (N-lA it) (V-aN-g{R-aN} sank)))
  match V-rN-lN=clause !$- /^N/ <1 /^R-aN-[ir]N/=word <2 /^V-g\{R-aN\}/=rest
  relabel clause R-aN-lM
  relabel word /^.*$/R-aN-b{V-g{R-aN}}/
  relabel rest /^.*$/V-g{R-aN}-lA/

rule participle
  example (A-aN-lA (G-aN-bN drawing) (N-lA it)) => (A-aN-lA (A-aN-bN drawing) (N-lA it))
  match /^G-aN/=verb < __ [!== /-l[AN]$/ > /^[AR]-aN/ | == /-lA$/ $- /-b\{A-aN\}$/ | == /-lM$/]
  relabel verb /G-aN/A-aN/

rule quotation-verb
  example (V-aN-gS (V-aN-bV said)) => (V-aN-gS (V-aN-bS said))
  match /^V-aN-b[VC]$/=verb < __ >: /-gS/
  relabel verb V-aN-bS

rule inverted-subject
  example (V-gS (V-aN-gS (V-aN-bS said)) (N-lA Ana)) => (V-gS (V-bN-gS (V-aN-bS said)) (N-lA Ana))
  match /^V-aN/=verb $+ N-lA > /^[VS](?!-a)/ !== /-b/
  relabel verb /^V-aN/V-bN/

rule inverted-predicate
  example (V-a{A-aN}-bN (V-aN-b{A-aN} was)) => (V-a{A-aN}-bN was)
  match /^V-a\{A-aN\}-bN/ <: (/^V-aN-b\{A-aN\}/=verb IsTag)
  excise verb verb
