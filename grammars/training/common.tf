% Shared by the scripts that make training sentences for the parser out of Penn trees.
%
% Such a script is given a tree whose root is SOURCE, and relabels that ROOT if it has made a new sentence. In what it
% makes, (ONE-OF a b) stands for one child at random, (ALL-OF a b) for its children, and (LOWER-CASE w) for the word w
% in lower case.

define Empty (__ <: -NONE-)
define Moved (-NONE- < /^\*(T|RNR|ICH|EXP|\?)\*/)
define Be (/^VB[DPZ]$/=aux < /^(is|are|was|were)$/)
define Preposition (/^(IN|TO)$/ < /^(about|against|as|at|for|from|in|into|like|of|on|over|through|to|under|upon|with)$/)
define Object /^NP$/=gap !<: -NONE- !<< Moved

define Gap (NP (-NONE- *T*-99))

define He (ONE-OF (NP-SBJ (PRP (ONE-OF he he she it))) (NP-SBJ (DT the) (NN (ONE-OF company government author board
  court doctor president agency report firm committee jury bank judge administration captain)))
  (NP-SBJ (NNP (ONE-OF Mr. Mrs. Dr. Ms.)) (NNP (ONE-OF Baker Chen Novak Reyes Lindqvist Okafor Stein)))
  (NP-SBJ (NNP (ONE-OF Congress Washington Martha Tom Ford Jefferson Ellen)))
  (NP-SBJ (PRP$ (ONE-OF his her their)) (NN (ONE-OF father lawyer wife teacher office))))
define They (ONE-OF (NP-SBJ (PRP (ONE-OF they they we I you)))
  (NP-SBJ (NNS (ONE-OF analysts officials critics police researchers investors traders experts people lawyers)))
  (NP-SBJ (ONE-OF (DT the) (DT some) (JJ many) (JJS most) (JJ federal))
    (NNS (ONE-OF economists regulators scholars authorities observers workers))))
