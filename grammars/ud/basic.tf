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
  example (root (VB say) (punct (`` ``)) (ccomp (VB go)) (punct ('' '')))
    => (root (VB say) (ccomp (VB go) (punct (`` ``)) (punct ('' ''))))
  match @punct=mark [< /^``/ $+ @ccomp=quotation | < /^''/ [$- @ccomp=quotation | $- (@punct $- @ccomp=quotation)]]
  move mark >-1 quotation

rule punctuation-before-a-later-part
  example (root (NNP Ana) (punct (, ,)) (appos (det (DT a)) (NN pilot)))
    => (root (NNP Ana) (appos (punct (, ,)) (det (DT a)) (NN pilot)))
  match @punct=mark !< /^(-RRB-|'')/ $-- Tag $+ @conj|appos|parataxis|list|acl|flat=part
  move mark >1 part

rule closing-bracket
  example (root (NNP Peru) (punct (-LRB- -LRB-)) (appos (NNP PE)) (punct (-RRB- -RRB-)))
    => (root (NNP Peru) (appos (punct (-LRB- -LRB-)) (NNP PE) (punct (-RRB- -RRB-))))
  match @punct=mark $- (@appos|parataxis|conj|acl=part < (@punct < /^-LRB-/)) < /^-RRB-/
  move mark >-1 part

rule punctuation-after-a-fronted-part
  example (root (advmod (RB now)) (punct (, ,)) (VB go)) => (root (advmod (RB now) (punct (, ,))) (VB go))
  match @punct=mark < /^(,|:|HYPH)/ $++ Tag $- (!@punct|mark=part)
  move mark >-1 part

rule comma-before-an-adverbial
  example (root (VB go) (punct (, ,)) (advmod (RB now))) => (root (VB go) (advmod (punct (, ,)) (RB now)))
  match @punct=mark < /^[,:]/ $-- Tag $+ @advcl|obl|advmod|nmod|amod|discourse|vocative|ccomp=part
  move mark >1 part

rule degree-of-an-adverb
  example (root (advmod (RB much)) (advmod (RB too)) (JJ cold)) => (root (advmod (advmod (RB much)) (RB too)) (JJ cold))
  match @advmod=degree < (__ < much|far|way|so|too|very|even|slightly|most|pretty|quite) !$- @advmod
    $+ (@advmod=adverb < (Tag [== @RBR|JJR | < much|too|well|fully]) $+ /^(JJ|RB|VBN)/)
  move degree >1 adverb

rule subject-of-a-small-clause
  example (root (VB let) (xcomp|Raises=Yes (nsubj (PRP I)) (VB go))) => (root (VB let) (obj (PRP I)) (xcomp|Raises=Yes (VB go)))
  match /Raises=Yes/=clause < @nsubj=subject
  relabel subject /^nsubj/obj/
  move subject $+ clause

rule object-that-is-told
  example (root (VB tell) (xcomp|Raises=Yes (nsubj (PRP I)) (mark (TO to)) (VB go)))
    => (root (VB tell) (iobj (PRP I)) (xcomp|Raises=Yes (mark (TO to)) (VB go)))
  match @obj=object $-- (Verb < Dative) $+ @xcomp
  relabel object /^obj/iobj/

rule subject-outside-a-clausal-predicate
  example (root (nsubj (NN aim)) (cop (VBZ be)) (mark (TO to)) (VB win))
    => (root (nsubj-outer (NN aim)) (cop (VBZ be)) (mark (TO to)) (VB win))
  match @nsubj|csubj=subject $++ (@cop $++ /^(nsubj|mark|expl|wh|aux)/) [$++ Verb | $++ (@cop $++ @cop)]
  relabel subject /^(.subj)/$1-outer/

rule noun-modified-as-a-predicate
  example (root (VB take) (obj (JJS most) (obl (case (IN of)) (PRP it))))
    => (root (VB take) (obj (JJS most) (nmod (case (IN of)) (PRP it))))
  match @obl=phrase $- /^(JJS|RBS)/ < (@case < (__ < of)) > @nsubj|obj|obl
  relabel phrase /^obl/nmod/

% Movement that the treebank shows. The moved phrase takes the place of its trace.

define Trace (Null=null < /^\*(T|ICH|EXP|RNR)\*-([0-9]+)$/#2%index)
define Filler /Index=([0-9]+)/#1%index=filler

rule trace-inside-its-filler
  example (root|Index=1 (nsubj (PRP it)) (parataxis (nsubj (PRP I)) (VBD say) (xcomp (-NONE- *T*-1))) (VBZ rain))
    => (root|Index=1 (nsubj (PRP it)) (parataxis (nsubj (PRP I)) (VBD say) xcomp) (VBZ rain))
  match __=gap < Trace >> Filler
  delete null

rule extraposed-clause
  example (root (expl (PRP it) (acl (-NONE- *EXP*-1))) (VBZ help) (csubj|Index=1 (mark (TO to)) (VB ask)))
    => (root (expl (PRP it) acl) (VBZ help) (csubj|Index=1 (mark (TO to)) (VB ask)))
  match Null=null < /^\*EXP\*-([0-9]+)$/#1%index >> (__ < Filler)
  relabel filler /^[a-z-]+/csubj/
  delete null

rule quotation-or-adverb-in-place
  example (root (advmod|Index=1 (WRB when)) (nsubj (PRP I)) (VBD go) (advmod (-NONE- *T*-1)))
    => (root (advmod|Index=1 (WRB when)) (nsubj (PRP I)) (VBD go))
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
  example (root (wh|Index=1 (WP who)) (cop (VBZ be)) (nsubj (PRP it)) (-NONE- *T*-1))
    => (root|Fronted=Yes (cop (VBZ be)) (nsubj (PRP it)) (WP who))
  match __=gap < Trace < (Filler !<< =null)
  move filler $+ null
  excise filler filler
  delete null
  set gap Fronted=Yes

% A further trace of the same phrase, as under coordination, is an arc of the enhanced graph only.
rule further-trace
  example (root (wh|Index=1 (WP what)) (nsubj (PRP I)) (VBD buy) (obj (-NONE- *T*-1)) (cc (CC and)) (conj (VBD sell) (obj
      (-NONE- *T*-1))))
    => (root (nsubj (PRP I)) (VBD buy) (obj|Index=1|Fronted=Yes (WP|Id=1 what)) (conj (cc (CC and)) (VBD sell) obj
      (obj|Copy=Yes (WP|Id=1 what))))
  match __=gap < Trace > __=host >> (__ << (Filler !== =gap))
  link ={gap} host filler
  delete null

rule extraposed-relative-clause
  example (root (nsubj (NN man) (acl (-NONE- *ICH*-1))) (VBD come) (ccomp|Index=1 (wh|Index=2 (WP who)) (nsubj (-NONE-
      *T*-2)) (VBD sing)))
    => (root (nsubj (NN man) (acl-relcl|Index=1|Fronted=Yes (nsubj|Index=2|Fronted=Yes (WP who)) (VBD sing))) (VBD come))
  match /^acl\|/=clause << (/Fronted/ < /^W/) !< (@mark < @TO)
  relabel clause /^acl/acl-relcl/
