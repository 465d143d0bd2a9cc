% Where the authors' trees have other brackets than ours.

define So /^so$/

pass shapes bottom-up

rule so-as-conjunction
  example (V (V-lC (N-lA it) (V-aN sank)) (V-cV (X-cX-dX so) (V-lC (N-lA we) (V-aN swam))))
    => (V (V (N-lA it) (V-aN sank)) (R-aN-lM (R-aN-bV so) (V-lA (N-lA we) (V-aN swam))))
  match __ <1 V-lC=first <2 (V-cV=rest <1 (X-cX-dX=so <: So) <2 V-lC=second)
  relabel first V
  relabel rest R-aN-lM
  relabel so R-aN-bV
  relabel second V-lA

rule so-as-adverb
  example (V (V (V (N-lA it) (V-aN sank)) (R-aN-lM so)) (R-aN-lM (S (V (N-lA we) (V-aN swam)))))
    => (V (V (N-lA it) (V-aN sank)) (R-aN-lM (R-aN-bV so) (V-lA (V (N-lA we) (V-aN swam)))))
  match __ <1 (V=first <2 (R-aN-lM=so <: So)) <2 (R-aN-lM <: (S=second <: V))
  relabel so R-aN-bV
  relabel second V-lA
  move so $+ second
  excise first first

rule so-that
  example (R-aN-lM (R-aN-lM so) (R-aN (R-aN-bV that) (V-lA (N-lA we) (V-aN swam))))
    => (R-aN-lM (R-aN-bC so) (C-lA (C-bV that) (V-lA (N-lA we) (V-aN swam))))
  match /^R-aN/ <1 (R-aN-lM=so <: So) <2 (R-aN=clause <1 (R-aN-bV=that <: that))
  relabel so R-aN-bC
  relabel clause C-lA
  relabel that C-bV

rule cleft
  example (V-aN (V-aN-b{V-rN} (V-aN-b{V-rN}-bN was) (N-lA Bo)) (V-rN-lA (N-rN-lN who) (V-gN left)))
    => (V-aN (V-aN-b{A-aN} was) (A-aN-lA (N Bo) (V-rN-lN (N-rN-lN who) (V-gN left))))
  match __ <1 (/-b\{V-rN\}$/=both <1 (/-b\{V-rN\}-bN$/=be IsTag) <2 N-lA=focus) <2 V-rN-lA=clause
  excise both both
  relabel be /\{V-rN\}-bN$/{A-aN}/
  relabel focus N
  relabel clause V-rN-lN
  createSubtree A-aN-lA focus clause

rule comma-after-aside
  example (V-aN (V-aN left) (R-aN-lM (R-aN (,-lM ,) (R-aN sadly)) (,-lM ,)))
    => (V-aN (V-aN (V-aN (V-aN left) (,-lM ,)) (R-aN-lM sadly)) (,-lM ,))
  match __ <1 (Head=head < __) <2 (/^[AR]-aN-lM$/=aside <1 (__=inner <1 /^,-lM$/=opening <2 __=core) <2 /^,-lM$/=closing)
  adjoinF (Outer=outer (Inner=first Foot@)) head
  relabel outer /^.*$/={head}/
  relabel first /^.*$/={head}/
  relabel core /$/-lM/
  move opening >-1 first
  move core >-1 outer
  move closing $+ aside
  delete aside

rule comma-after-conjunct
  example (N (N-lC (N Ana) (,-lM ,)) (N-cN (X-cX-dX and) (N-lC Bo)))
    => (N (N-lC Ana) (N-pPc-cN (,-lM ,) (N-cN-pPc (X-cX-dX and) (N-lC Bo))))
  match __ <1 (/-lC$/=conjunct <1 __=first <2 /^[,:]-lM/=comma) <2 (/-c/=rest !< Punctuation)
  adjoinF (Rest=list Foot@) rest
  relabel list /^.*$/={rest}/
  relabel list /-c/-pPc-c/
  relabel rest /$/-pPc/
  move comma $+ rest
  relabel first /$/-lC/
  excise conjunct conjunct

rule adverb-after-auxiliary
  example (V-aN (V-aN-b{B-aN} (V-aN-b{B-aN} did) (R-aN-lM not)) (B-aN-lA go))
    => (V-aN (V-aN-b{B-aN} did) (B-aN-lA (R-aN-lM not) (B-aN go)))
  match __ <1 (/^[VBLGA]-aN-b\{[BLA]-aN\}$/=both <2 (R-aN-lM=adverb !<< /^,/) !<1 (__ <2 Punctuation)) <2 /-lA$/=complement
  adjoinF (Complement=wider Foot@) complement
  relabel wider /^.*$/={complement}/
  relabel complement /-lA$//
  move adverb $+ complement
  excise both both

rule adverb-before-predicate-noun
  example (A-aN-lA (R-aN-lM only) (A-aN (N (D-lA a) (N-aD map)))) => (A-aN-lA (R-aN-lM only) (N (D-lA a) (N-aD map)))
  match A-aN-lA <1 R-aN-lM <2 (A-aN=predicate <: (N IsPhrase))
  excise predicate predicate

rule degree-word-outermost
  example (A-aN (A-aN (R-aN-lM as) (A-aN high)) (R-aN-lM (R-aN-bN as) (N-lA that)))
    => (A-aN (R-aN-lM as) (A-aN (A-aN high) (R-aN-lM (R-aN-bN as) (N-lA that))))
  match /^A-aN(?:-l.)?$/ <1 (A-aN=inner <1 R-aN-lM=degree) <2 R-aN-lM=after
  move degree $+ inner
  move after >-1 inner

rule small-clause
  example (V-aN (V-aN-b{B-aN} (V-aN-b{B-aN}-bN let) (N-lA me)) (B-aN-lA go))
    => (V-aN (V-aN-bB let) (B-lA (N-lA me) (B-aN go)))
  match __ <1 (/^.-aN-b\{([AB])-aN\}$/#1%kind=both <1 (/-bN$/=verb IsTag) <2 N-lA=subject) <2 /^[AB]-aN-lA$/=predicate
  adjoinF (Clause=clause Foot@) predicate
  relabel clause /^.*$/%{kind}-lA/
  relabel predicate /-lA$//
  relabel verb /\{.*/%{kind}/
  move subject $+ predicate
  excise both both

rule noun-complement
  example (N (D-lA a) (N-aD (N-aD-b{I-aN} way) (I-aN-lA (I-aN-b{B-aN} to) (B-aN-lA go))))
    => (N (N-h{I-aN} (D-lA a) (N-aD-h{I-aN} (N-aD-b{I-aN} way))) (I-aN-lN (I-aN-b{B-aN} to) (B-aN-lA go)))
  match /^N(?:-l.)?$/ <1 D-lA=determiner <2 (N-aD=noun <1 /^N-aD-b(.*)/#1%need <2 /-lA$/=complement)
  move complement $- noun
  createSubtree (Noun=awaiting@) determiner noun
  relabel awaiting /^.*$/N-h%{need}/
  relabel noun /$/-h%{need}/
  relabel complement /-lA$/-lN/

rule modifier-after-predicate
  example (V-aN (V-aN (V-aN-b{A-aN} is) (A-aN-lA cold)) (R-aN-lM here))
    => (V-aN (V-aN-b{A-aN} is) (A-aN-lA (A-aN cold) (R-aN-lM here)))
  match __ <1 (/^.-aN$/=phrase <1 /-b\{A-aN\}$/ <2 (A-aN-lA=predicate !<: /^N/)) <2 R-aN-lM=modifier
  adjoinF (A-aN-lA Foot@) predicate
  relabel predicate A-aN
  move modifier $- predicate
  excise phrase phrase

rule first-conjunct-takes-determiner
  example (N (D-lA his) (N-aD (N-aD-lC maps) (N-aD-c{N-aD} (X-cX-dX and) (N-aD-lC charts))))
    => (N (N-lC (D-lA his) (N-aD maps)) (N-aD-c{N-aD} (X-cX-dX and) (N-aD-lC charts)))
  match /^(N(?:-aD)?)(?:-l.)?$/#1%noun <1 D-lA|A-aN-lM=first <2 (N-aD=coordination <1 N-aD-lC=conjunct)
  adjoinF (Conjunct=wider Foot@) conjunct
  relabel wider /^.*$/%{noun}-lC/
  relabel conjunct N-aD
  move first $+ conjunct
  excise coordination coordination
