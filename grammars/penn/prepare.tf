% Makes a treebank's trees into what a parser learns: one style, and no indices. link.tf puts the indices back.
%
% A trace that has an antecedent ends in -BOUND, and a phrase that has moved to the right in -ICH, -RNR or -EXP.

include "standardise-traces"

pass one-style bottom-up

rule transcribers-mark
  example (S (CODE <TURN>) (UH Yes) (SU /)) => (S (UH Yes))
  match CODE|SU=mark < __
  prune mark

rule part-of-a-document
  example ( (TITLE (NP (NN Results)))) => ( (NP (NN Results)))
  match @TITLE|HEADING|CAPTION=wrapper > __ <: (__ < (__ < __))
  excise wrapper wrapper

rule part-of-a-document-in-pieces
  example (CAPTION (NP (NN Rain)) (. .)) => (FRAG (NP (NN Rain)) (. .))
  match @TITLE|HEADING|CAPTION|CIT=wrapper < __
  relabel wrapper FRAG

rule tag-of-one-treebank
  example (S-IMP (VP (VB Go))) => (S (VP (VB Go)))
  match /^[A-Z].*-(IMP|UNF|SEZ|ETC|FRM)/=phrase < (__ < __)
  relabel phrase /-(IMP|UNF|SEZ|ETC|FRM)//

rule gapping-index
  example (NP=1 (NN tea)) => (NP (NN tea))
  match /^[A-Z].*=[0-9]/=phrase < (__ < __)
  relabel phrase /=[0-9]+//

rule colon-or-dash
  example (S (, ;) (, --)) => (S (: ;) (: --))
  match /^,$/=tag < /^([;:]|--+|\.\.\.|[–—…])$/
  relabel tag /:/

% MASC has literal asterisks and zeros that are bracketed as if they were empty.
rule literal-empty-element
  example (NP (CD (-NONE- 0)) (NN rain)) => (NP (NN rain))
  match SYM|CD|NFP|LS=tag <: -NONE-
  prune tag

pass marks each

rule moved-phrase
  example (S (NP (NN rain) (PP (-NONE- *ICH*-1))) (PP-1 (IN in)))
    => (S (NP (NN rain) (PP (-NONE- *ICH*-BOUND))) (PP-ICH (IN in)))
  match /^\*(ICH|RNR|EXP)\*-([0-9]+)$/#1%kind#2%index >> (__ < /^[A-Z].*-([0-9]+)$/#1%index=moved)
  relabel moved /-[0-9]+$/-%{kind}/

rule bound-trace
  match /^\*.*-[0-9]+$/=trace > -NONE-
  relabel trace /-[0-9]+$/-BOUND/

rule index
  match /^[A-Z].*-[0-9]+/=phrase < __
  relabel phrase /-[0-9]+//
