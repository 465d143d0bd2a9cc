% "looked for a room and found a flat" => "looked for and found a flat"

include "common.tf"

define Plain !<< Moved !<< /^(S|SBAR|PRN|CC|,|:)$/
define Last !<: -NONE- !<< Moved > (@PP|VP !== /-(TMP|MNR)/ <1 /^(VB|IN|TO)/)

pass share

rule share-an-object
  match SOURCE=root << (@VP|ADJP|PP|NP|S=whole !<< /^\*RNR/ <1 (@VP|ADJP|PP|NP|S=first Plain <<- (/^NP$/=dropped Last))
    <2 (/^(CC|,)$/ ?== /^,$/=comma) <-2 CC !<5 __
    <- (@VP|ADJP|PP|NP|S !<< Moved !< CC <<- (/^NP$/=shared Last !<: PRP !>> (@S|SBAR >> =whole)))
    <<- (=shared $- (__ <<- (__=governor !< __))) <1 (__ <<- (=dropped !, ~governor)))
  replace dropped (NP (-NONE- *RNR*-99))
  insert (NP (-NONE- *RNR*-99)) $+ shared
  if exists comma insert (, ,) >-1 whole
  move shared >-1 whole
  relabel shared NP-99
  relabel root ROOT
