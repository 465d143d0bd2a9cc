% Shared by the scripts that make questions. They leave an SQ first under ROOT, with ASK over the phrase to ask for.

pass ask

rule ask-with-the-noun
  match ROOT=root <1 (SQ=clause << (ASK=gap < (__ <<# /^NNS?$/=noun ?<<# NNS=plural)))
  adjoinF (SBARQ (ONE-OF=choice (WHNP-99 (WP What)) (WHNP-99 (WP What))
    (WHNP-99 (WDT (ONE-OF What What Which)) NOUN=first) (WHNP-99 (WDT What) NOUN=second)) SQ@ (. ?)) clause
  if not exists plural insert (WHNP-99 (WHNP (WDT What) (NN (ONE-OF kind type sort)))
    (PP (IN of) (NP NOUN=third))) >1 choice
  if exists plural insert (WHNP-99 (WHADJP (WRB How) (JJ many)) NOUN=third) >1 choice
  replace first noun
  replace second noun
  replace third noun
  relabel gap ASKED

rule ask-with-a-pronoun
  match ROOT <1 (SQ=clause << ASK=gap)
  adjoinF (SBARQ (WHNP-99 (WP (ONE-OF What What What Who))) SQ@ (. ?)) clause
  relabel gap ASKED

rule leave-a-gap
  match ASKED=gap < __=phrase
  insert (NP=new (-NONE- *T*-99)) $+ gap
  relabel new /^.+$/={phrase}/
  delete gap

rule drop-the-rest-of-the-source
  match ROOT <1 SBARQ <2 __=rest
  delete rest

% Questions are short: of what follows a comma, and of adverbial clauses, nothing is kept.
rule drop-afterthoughts
  match ROOT << (@VP < (__=extra !<< /^\*T\*-99$/ [== /^(SBAR-|S-ADV|PRN|,|:|\.|''|``)/ | $,, /^[,:]$/] !$.. __))
  delete extra

rule lower-the-subject
  match SQ < (/^NP-SBJ/ <<, (/^[A-Z][a-z]*$/=word !== I !< __ > !/^(NNP|LOWER-CASE)/))
  adjoinF (LOWER-CASE word@) word
