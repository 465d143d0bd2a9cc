% Spells a tree as older treebanks and most tokenisers would, so that the parser learns both ways.

pass repair

% MASC has these for apostrophes and dashes.
rule lost-apostrophe
  example (VP (VBZ RSQUOs) (RB n?t)) => (VP (VBZ 's) (RB n't))
  match /^(RSQUO|&#39;|n\?t$)/=word !< __
  relabel word /RSQUO|&#39;|\?/'/

rule lost-dash
  match /^[,:]$/ < /^\?$/=word
  relabel word /--/

rule transcribers-marks
  example (S (CODE <TURN>) (UH Yes) (SU /)) => (S (UH Yes))
  match CODE|SU=mark
  prune mark

pass join

rule join-hyphenated-words
  example (NP (NML (JJ long) (HYPH -) (NN term)) (NN plan)) => (NP (NML (NN-JOINED long-term)) (NN plan))
  match HYPH=mark < /^[-\/]$/=hyphen , (/[\p{L}\p{N}\%]$/=first !< __ !> -NONE-)
    . (/^[\p{L}\p{N}]/=second !< __ > (!/^(CC|-NONE-)$/=tag))
  relabel second /^/={first}={hyphen}/
  relabel tag /(-JOINED)?$(?<!-JOINED)/-JOINED/
  prune first mark

pass retag

rule joined-premodifier
  example (NP (NML (NN-JOINED long-term)) (NN plan)) => (NP (JJ long-term) (NN plan))
  match /^(NML|ADJP|PP|VP|S|ADVP|UCP|NP|NX)$/=phrase <<: (/-JOINED$/=tag) > @NP|NML $.. /^(NN|NML)/
  relabel tag JJ
  replace phrase tag

rule joined-adjective
  match /^(?!JJ).*-JOINED$/=tag [>: @ADJP | >- @ADJP | !== /^(NN|CD)/ > @NP|NML $.. /^(NN|NML)/]
  relabel tag JJ

rule joined-noun
  match /^(?!NN|CD|JJ).*-JOINED$/=tag > @NP|NML
  relabel tag NN

rule joined-word
  match /-JOINED$/=tag
  relabel tag /-JOINED$//

pass punctuate

rule stop-on-either-side-of-a-quote
  match /^[.,]$/=stop < __ !> ALL-OF $+ (/^(''|")$/=quote [== /'/ | !$+ __ | $-- /^(``|")$/])
  insert (ONE-OF (ALL-OF STOP=a QUOTE=b) (ALL-OF STOP=c QUOTE=d) (ALL-OF QUOTE=e STOP=f)) $+ stop
  [replace a stop] [replace b quote] [replace c stop] [replace d quote] [replace e quote] [replace f stop]
  delete stop quote

% As in the treebank of the Brown corpus.
rule doubled-semicolon
  match /^[,:]$/=mark < /^;$/ !> ONE-OF|ALL-OF
  replace mark (ONE-OF (: ;) (: ;) (ALL-OF (: ;) (: ;)))
