% Where the dependency tree differs from the phrases. A node is now a relation over its own tagged word and its
% dependents, as in (root (nsubj (NN rain)) (VBZ fall)). A hyphen in a relation is written as a colon in the end.

pass basic each

rule conjunct-of-a-modifier
  example (obj (amod (JJ hot)) (conj (JJ cold)) (NN tea)) => (obj (amod (JJ hot) (conj (JJ cold))) (NN tea))
  match @conj=later $++ Tag $-- (!/^(conj|cc|punct)/=first !$++ (!/^(conj|cc|punct)/ $++ =later))
    ?$- (@cc|punct=mark ?$- @punct=comma)
  if exists mark move mark >1 later
  if exists comma move comma >1 later
  move later >-1 first

rule conjunction-before-its-conjunct
  example (obj (NN tea) (cc (CC or)) (conj (NN milk))) => (obj (NN tea) (conj (cc (CC or)) (NN milk)))
  match @cc=word !== /preconj/ $-- Tag $++ (@conj=conjunct !$-- (@conj $-- =word))
  move word >1 conjunct

rule quotation-marks
  match @punct=mark [< /^``/ $+ @ccomp=quotation | < /^''/ [$- @ccomp=quotation | $- (@punct $- @ccomp=quotation)]]
  move mark >-1 quotation

rule punctuation-before-a-later-part
  match @punct=mark !< /^(-RRB-|'')/ $-- Tag $+ @conj|appos|parataxis|list|acl|flat=part
  move mark >1 part

rule closing-bracket
  match @punct=mark $- (@appos|parataxis|conj|acl=part < (@punct < /^-LRB-/)) < /^-RRB-/
  move mark >-1 part

rule punctuation-after-a-fronted-part
  match @punct=mark < /^(,|:|HYPH)/ $++ Tag $- (!@punct|mark=part)
  move mark >-1 part

rule comma-before-an-adverbial
  match @punct=mark < /^[,:]/ $-- Tag $+ @advcl|obl|advmod|nmod|amod|discourse|vocative|ccomp=part
  move mark >1 part

rule degree-of-an-adverb
  match @advmod=degree < (__ < much|far|way|so|too|very|even|slightly|most|pretty|quite) !$- @advmod
    $+ (@advmod=adverb < (Tag [== @RBR|JJR | < much|too|well|fully]) $+ /^(JJ|RB|VBN)/)
  move degree >1 adverb

rule subject-of-a-small-clause
  example (root (VB let) (xcomp|Raises=Yes (nsubj (PRP I)) (VB go))) => (root (VB let) (obj (PRP I)) (xcomp|Raises=Yes (VB go)))
  match /Raises=Yes/=clause < @nsubj=subject
  relabel subject /^nsubj/obj/
  move subject $+ clause

rule object-that-is-told
  match @obj=object $-- (Verb < Dative) $+ @xcomp
  relabel object /^obj/iobj/

rule subject-outside-a-clausal-predicate
  match @nsubj|csubj=subject $++ (@cop $++ /^(nsubj|mark|expl|wh|aux)/) [$++ Verb | $++ (@cop $++ @cop)]
  relabel subject /^(.subj)/$1-outer/

rule noun-modified-as-a-predicate
  match @obl=phrase $- /^(JJS|RBS)/ < (@case < (__ < of)) > @nsubj|obj|obl
  relabel phrase /^obl/nmod/

% Movement that the treebank shows. The moved phrase takes the place of its trace.

define Trace (Null=null < /^\*(T|ICH|EXP|RNR)\*-([0-9]+)$/#2%index)
define Filler /Index=([0-9]+)/#1%index=filler

rule trace-inside-its-filler
  match __=gap < Trace >> Filler
  delete null

rule extraposed-clause
  match Null=null < /^\*EXP\*-([0-9]+)$/#1%index >> (__ < Filler)
  relabel filler /^[a-z-]+/csubj/
  delete null

rule quotation-or-adverb-in-place
  match __=gap < Trace $ (Filler == @advmod|ccomp|advcl|obl) !< !Null
  delete gap

rule moved-phrase
  example (root (wh|Index=1 (WP who)) (nsubj (PRP you)) (VB see) (obj (-NONE- *T*-1)))
    => (root (nsubj (PRP you)) (VB see) (obj|Index=1|Fronted=Yes (WP who)))
  match __=gap < Trace !== @root >> (__ < (Filler !<< =gap !== =gap !== /Fronted/))
  move filler $+ null
  excise filler filler
  delete null
  set gap Index=%{index} Fronted=Yes

rule moved-predicate
  match __=gap < Trace < (Filler !<< =null)
  move filler $+ null
  excise filler filler
  delete null
  set gap Fronted=Yes

% A further trace of the same phrase, as under coordination, is an arc of the enhanced graph only.
rule further-trace
  match __=gap < Trace > __=host >> (__ << (Filler !== =gap))
  link ={gap} host filler
  delete null

rule extraposed-relative-clause
  match /^acl\|/=clause << (/Fronted/ < /^W/) !< (@mark < @TO)
  relabel clause /^acl/acl-relcl/
