% "the size of the loan and the purpose of the payments" => "the size and the purpose of the payments"

include "common.tf"

pass share

rule share-a-prepositional-phrase
  match SOURCE=root << (@NP|VP|ADJP=whole !<< Moved <2 CC !<4 __
    <1 (@NP|VP|ADJP !< CC <- (@PP=dropped <1 (__ < __=preposition)))
    <3 (@NP|VP|ADJP !< CC <- (@PP=shared <1 (__ < ~preposition))))
  replace dropped (PP (-NONE- *RNR*-99))
  insert (PP (-NONE- *RNR*-99)) $+ shared
  move shared >-1 whole
  relabel shared /$/-99/
  relabel root ROOT
