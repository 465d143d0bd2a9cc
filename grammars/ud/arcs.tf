% The further arcs of the enhanced graph. `link` adds one, `Enhanced=No` takes a basic arc out, and `Marker` is added to
% a relation, as in obl:with.

pass voice each

rule passive-auxiliary
  example (root (nsubj (NN map)) (aux (VBD be)) (VBN draw)) => (root (nsubj-pass (NN map)) (aux-pass (VBD be)) (VBN draw))
  match /^aux($|\|)/=auxiliary < (__ < be|get) $ @VBN|VBD !$++ @aux
  relabel auxiliary /^aux/aux-pass/

rule passive-subject
  example (advcl (nsubj (NN map)) (VBN draw)) => (advcl (nsubj-pass (NN map)) (VBN draw))
  match /^[nc]subj($|\|)/=subject [$ /^aux-pass/ | $ @VBN !$ @aux|cop]
  relabel subject /^(.subj)/$1-pass/

pass markers each

define Marked /^(obl|nmod|acl|advcl|conj)($|\|)/
define Spelt /^[a-z]+$/

rule fixed-marker
  example (case (IN because) (fixed (IN of))) => (case|Spelling=because_of (IN because) (fixed (IN of)))
  match @case|mark|cc=word < (Tag < Spelt=first) < (@fixed < (__ < Spelt=second)) ?< (@fixed $- @fixed < (__ < Spelt=third))
  if exists third set word Spelling=={first}_={second}_={third}
  set word Spelling=={first}_={second}

rule participle-as-marker
  example (case (VBG include)) => (case|Spelling=including (VBG include))
  match @case|mark=word [< (@VBG < /^(includ|exclud|regard|concern|follow|depend|consider|involv)e?$/#1%stem)]
  set word Spelling=%{stem}ing

rule according-to
  example (case (VBG accord) (fixed (IN to))) => (case|Spelling=according_to (VBG accord) (fixed (IN to)))
  match /Spelling=accord_to/=word
  relabel word /accord_/according_/

rule slash
  example (obj (NN tea) (conj (cc (SYM /)) (NN milk)))
    => (obj (NN tea) (conj|Marker=slash (cc|Spelling=slash (SYM /)) (NN milk)))
  match @cc=word < (__ < /^\/$/) !$ @cc
  set word Spelling=slash

rule wh-adverb-as-marker
  example (advcl (advmod (WRB when)) (VBN ask)) => (advcl|Marker=when (advmod|Spelling=when (WRB when)) (VBN ask))
  match @advmod=word > @advcl < (@WRB < /^(when|where|whenever)$/=first)
  set word Spelling=={first}

rule plain-marker
  example (case (IN in)) => (case|Spelling=in (IN in))
  match @case|mark|cc=word < (Tag < Spelt=first)
  set word Spelling=={first}

define Spelling /Spelling=([a-z_]+)/#1%marker

rule case-marker
  example (obl (case (IN in)) (NN May)) => (obl|Marker=in (case|Spelling=in (IN in)) (NN May))
  match /^(obl|nmod)($|\|)/=phrase < (@case == Spelling !$++ @case)
  set phrase Marker=%{marker}

rule clause-marker
  example (advcl (mark (IN if)) (VBN ask)) => (advcl|Marker=if (mark|Spelling=if (IN if)) (VBN ask))
  match /^(acl|advcl)($|\|)/=phrase [< (@case == Spelling) | < (@mark|advmod == Spelling !$++ (@mark < @TO|IN))]
  set phrase Marker=%{marker}

rule conjunction
  example (conj (cc (CC or)) (NN milk)) => (conj|Marker=or (cc|Spelling=or (CC or)) (NN milk))
  match @conj=conjunct [< (@cc == Spelling) | !< @cc $++ (@conj < (@cc == Spelling))]
  set conjunct Marker=%{marker}

pass relatives each

define RelativeWord (/^(WDT|WP|WRB|DT|IN)/ < that|which|who|whom|whose|where|when|why|whereby|wherein|how)

rule relative-word
  example (obj (NN map) (acl-relcl (nsubj (WDT that)) (VBD sell)))
    => (obj (NN|Id=2 map) (acl-relcl (nsubj|Enhanced=No (WDT|Id=1 that)) (VBD sell) (nsubj|Copy=Yes (NN|Id=2 map))) (ref|Copy=Yes (WDT|Id=1 that)))
  match Relative > __=noun <+(!/relcl|^parataxis|^conj/) (!@mark|det|case|fixed=word < RelativeWord !< /^(DT|IN)/ > __=host
    !,, (/^(WDT|WP|WRB)/ >> (Relative > =noun)) !== (@advmod > @advcl|ccomp))
  link ref noun word
  set word Enhanced=No
  link ={word}|Role=Yes host noun

rule relative-word-with-a-further-gap
  example (root (NN map) (acl-relcl (nsubj (PRP I)) (VBD buy) (obj|Index=1|Fronted=Yes (WDT|Id=1 that)) (conj|Marker=and
      (cc|Spelling=and (CC and)) (VBD sell) obj (obj|Copy=Yes (WDT|Id=1 that)))))
    => (root (NN|Id=2 map) (acl-relcl (nsubj (PRP I)) (VBD buy) (obj|Index=1|Fronted=Yes|Enhanced=No (WDT|Id=1 that))
      (conj|Marker=and (cc|Spelling=and (CC and)) (VBD sell) obj (obj|Copy=Yes|Enhanced=No (WDT|Id=1 that)) (obj|Copy=Yes
      (NN|Id=2 map))) (obj|Index=1|Fronted=Yes|Copy=Yes (NN|Id=2 map))) (ref|Copy=Yes (WDT|Id=1 that)))
  match /Copy/=word !== @ref < (/^W/ == /Id=([0-9]+)/#1%id) > __=host >> (__=noun < (@ref < /Id=([0-9]+)/#1%id))
  link ={word} host noun
  set word Enhanced=No

rule tough-movement
  example (root (nsubj (PRP it)) (cop (VBZ be)) (JJ easy) (ccomp (mark|Spelling=to (TO to)) (VB do) (obj|Index=1|Fronted=Yes
      (-NONE- 0))))
    => (root (nsubj (PRP|Id=1 it)) (cop (VBZ be)) (JJ easy) (ccomp (mark|Spelling=to (TO to)) (VB do)
      (obj|Index=1|Fronted=Yes (-NONE- 0)) (obj|Index=1|Fronted=Yes|Copy=Yes (PRP|Id=1 it))))
  match Null < /^0$/ > (__=gap > __=host >+(!/relcl|^acl/) (@ccomp|xcomp|advcl $ Adjective [$ @nsubj=noun | > (@xcomp $ @nsubj=noun)]))
  link ={gap} host noun

rule null-relative-word
  example (obj (NN map) (acl-relcl (nsubj (PRP I)) (VBD draw) (obj (-NONE- 0))))
    => (obj (NN|Id=1 map) (acl-relcl (nsubj (PRP I)) (VBD draw) (obj (-NONE- 0)) (obj|Copy=Yes (NN|Id=1 map))))
  match Null < /^0$/ > (__=gap > __=host >+(!/relcl|^acl/) (/relcl|^acl/ > __=noun)) ?$ @case=preposition
  link ={gap} host noun
  if exists preposition relabel preposition /^case/obl/

rule role-of-the-noun
  example (obj (NN town) (acl-relcl (advmod (WRB where)) (nsubj (PRP I)) (VBP live)))
    => (obj (NN|Id=2 town) (acl-relcl (advmod|Enhanced=No (WRB|Id=1 where)) (nsubj (PRP I)) (VBP live) (obl|Copy=Yes
      (NN|Id=2 town))) (ref|Copy=Yes (WRB|Id=1 where)))
  match /Role=Yes/=arc
  relabel arc /\|(Enhanced=No|Role=Yes)//
  relabel arc /^advmod/obl/

pass sharing each

rule shared-subject
  example (root (nsubj (PRP I)) (VBD come) (conj (VBD go)))
    => (root (nsubj (PRP|Id=1 I)) (VBD come) (conj (VBD go) (nsubj|Copy=Yes (PRP|Id=1 I))))
  match @conj=later !< Subject [< Verb | < @cop|aux | < Adjective $ @cop | < Noun $ @cop] !< (@VB !$ @aux|mark > (__ $ Finite))
    $ (/^([nc]subj)/#1%relation=subject !== /Enhanced=No/) ?[< /^aux-pass/=passive | < (@VBN=passive !$ @aux) $ /^aux-pass/]
  if exists passive link \%{relation}-pass later subject
  if not exists passive link \%{relation} later subject

rule shared-object
  example (root (VB buy) (conj (VB sell)) (obj (NN tea)))
    => (root (VB buy) (conj (VB sell) (obj|Copy=Yes (NN|Id=1 tea))) (obj (NN|Id=1 tea)))
  match @conj=later < Verb !< @obj $+ (@obj=object) $- Verb
  link obj later object

rule conjunct-with-its-own-marker
  example (root (VB go) (obl|Marker=by (case|Spelling=by (IN by)) (NN sea) (conj|Marker=or (cc|Spelling=or (CC or))
      (case|Spelling=on (IN on)) (NN foot))))
    => (root (VB go) (obl|Marker=by (case|Spelling=by (IN by)) (NN sea) (conj|Marker=or (cc|Spelling=or (CC or))
      (case|Spelling=on (IN on)) (NN|Id=1 foot))) (obl|Marker=on|Copy=Yes (NN|Id=1 foot)))
  match @conj=later < (@case|mark == Spelling) > (/^(obl|nmod|acl|advcl)($|\|)/#1%relation > __=host)
  link \%{relation}|Marker=%{marker} host later

rule shared-head
  example (root (VB buy) (obj (NN tea) (conj (NN milk))))
    => (root (VB buy) (obj (NN tea) (conj (NN|Id=1 milk))) (obj|Copy=Yes (NN|Id=1 milk)))
  match @conj=later > (!@root|conj|parataxis|list|flat|discourse=first > __=host) !== (__ < (@case|mark == /Spelling/) > Marked)
  link ={first} host later

pass control top-down

rule controller
  example (root (nsubj (PRP I)) (VBD try) (xcomp (VB go)))
    => (root (nsubj (PRP|Id=1 I)) (VBD try) (xcomp (VB go) (nsubj-xsubj|Copy=Yes (PRP|Id=1 I))))
  match @xcomp=clause !== /Copy/ !< /^[nc]subj/ [$ (@obj|iobj=controller !== /Enhanced=No/ < (Tag !== Null))
    | !$ @obj|iobj $ (@nsubj=controller !== /Enhanced=No/ < (Tag !== Null))] ?< /^aux-pass/=passive
  if exists passive link nsubj-pass-xsubj clause controller
  if not exists passive link nsubj-xsubj clause controller

rule controller-of-a-conjunct
  example (root (nsubj (PRP I)) (VBD try) (xcomp (VB go) (conj (VB see))))
    => (root (nsubj (PRP|Id=1 I)) (VBD try) (xcomp (VB go) (conj (VB see) (nsubj-xsubj|Copy=Yes (PRP|Id=1 I)))
      (nsubj-xsubj|Copy=Yes (PRP|Id=1 I))))
  match @conj=later !< Subject < Tag > (@xcomp < (/^nsubj.*xsubj/=controller < Tag))
  link nsubj-xsubj later controller
