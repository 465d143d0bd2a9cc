% Makes MASC, CRAFT and GENIA agree with one another, and with the Penn Treebank's guidelines, where they bracket the same
% construction in two ways. A parser that sees both learns to guess. `train parser` does not run this, since your own
% treebank's style is the one that you want: the cards of the built-in models run it first.

define Trace (@NP <: (-NONE- < /^\*(-[0-9]+)?$/))
define Month (NNP < /^(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)/)

pass restyle

rule partitive
  example (NP (QP (DT some) (IN of)) (DT the) (NNS maps)) => (NP (NP (DT some)) (PP (IN of) (NP (DT the) (NNS maps))))
  match @NP <1 (QP=part <2 __ <- (IN=of < of)) <2 __=first <- __=last
  createSubtree (PP=phrase NP@) first last
  move of >1 phrase
  relabel part NP

rule complement-of-a-noun
  example (NP (NP (DT a) (NN plan)) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB go)))))
    => (NP (DT a) (NN plan) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB go)))))
  example (NP (NP (DT the) (NN fact)) (SBAR (IN that) (S (NP-SBJ (PRP it)) (VP (VBD rained)))))
    => (NP (DT the) (NN fact) (SBAR (IN that) (S (NP-SBJ (PRP it)) (VP (VBD rained)))))
  match @NP <1 (/^NP$/=noun <- /^NNS?$/ !< CC) !<3 __
    [<2 (/^S$/ < (VP <1 TO)) | <2 (/^SBAR$/ <1 (IN < that|whether|for))]
  excise noun noun

rule title
  example (NP (NP (NN singer)) (NP (NNP Ana) (NNP Reyes))) => (NP (NML (NN singer)) (NNP Ana) (NNP Reyes))
  match @NP <1 (@NP=title <- /^NNP?$/ !<1 /^(DT|PRP\$)$/ [<- NN | <: NNP]) <2 (/^NP$/=name !< !NNP) !<3 __
  relabel title NML
  excise name name

rule date
  example (NP (NP (NNP May) (CD 1)) (, ,) (NP (CD 1997))) => (NP (NNP May) (CD 1) (, ,) (CD 1997))
  match @NP|NML <1 (@NP|NML=day <1 Month <2 CD !<3 __) <2 /^,$/ <3 (@NP|NML=year <: CD)
  excise day day
  excise year year

rule name-of-a-firm
  example (NP (NML (NNP Acme) (NNP Steel)) (NNP Corp.)) => (NP (NNP Acme) (NNP Steel) (NNP Corp.))
  match NML=part !< !/^NNPS?$/ $.. (NNP < /^(Inc|Corp|Co|Ltd|Corporation|Company|Group)\.?$/)
  excise part part

% The object then has the number that it has in "spun off the unit".
rule passive-with-a-particle
  example (VP (VBN spun) (NP (-NONE- *)) (PRT (RP off))) => (VP (VBN spun) (PRT (RP off)) (NP (-NONE- *)))
  match VP <1 VBN <2 (Trace $+ PRT=particle) <2 __=object
  move particle $+ object

rule used-to
  example (VP (VBN used) (S-PRP (VP (TO to) (VP (VB cut))))) => (VP (VBN used) (S-CLR (VP (TO to) (VP (VB cut)))))
  match VP <1 (VBN < used) < (S-PRP=purpose < (VP <1 TO) !$-- /^(,|PP)/)
  relabel purpose S-CLR
