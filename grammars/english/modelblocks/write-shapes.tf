% Where the authors' trees have other brackets than ours.

pass shapes bottom-up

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
