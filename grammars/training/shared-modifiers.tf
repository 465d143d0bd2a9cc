% "the size of the loan and the purpose of the payments" => "the size and the purpose of the payments"
% "the owner and chief editor" => "the owner and chief editor of the paper"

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

define Noun @NP !<<<4 __ <- /^NNS?$/ !< CC

rule give-nouns-a-modifier
  match SOURCE=root !<<<36 __ << (@NP=whole <1 (Noun) <2 CC <3 (Noun) !<4 __ !. /^(IN|TO|POS|NN.*|W.*)$/ !> @NP)
  adjoinH (NP NP@ ~of-phrase) whole
  relabel root ROOT

define Verb VP !<<<4 __ !< /^(VP|S|PP|CC)/ !< (@NP !<: /^(PRP|-NONE-)$/)

rule give-verbs-a-modifier
  match SOURCE=root !<<<36 __ << (VP=whole <1 (Verb) <2 CC <- (Verb) !<5 __ !. /^(IN|TO)$/)
  insert (ALL-OF ~adjunct) >-1 whole
  relabel root ROOT
