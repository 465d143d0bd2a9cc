% The enhanced graph of a basic tree, such as a parser's.

include "classes.tf"
include "gaps.tf"
include "arcs.tf"

% A basic tree does not show that a verb shares a filler with another, or takes the subject of an adjective as its object.
% A guess makes the parser mark the gaps of the derivation: `Lacks` and `Of` on each host, and `Filler` on each filler.
pass derived each

define Objectless (__ < Verb !< @obj|ccomp|xcomp|cop !== /Copy/)
define UnderAdjective (@ccomp|xcomp|advcl < (@mark < @TO) $ Adjective)
define FirstConjunct (__ < (Verb $+ (@conj < @obj)))
define Adjoined @conj|advcl
define Incomplete (__ [== UnderAdjective | == FirstConjunct])
define MayShare (__ [== Adjoined | == Incomplete])
define Filler (/Filler=([0-9]+)/#1%filler=phrase !== /Copy/)

rule verb-that-may-lack-an-object
  guess
  match __ == Objectless [== Adjoined $ (@obj $++ Verb) | == Incomplete]

rule stranded-preposition-that-the-derivation-shows
  example (root (nsubj|Filler=0 (PRP it)) (JJ easy) (ccomp (mark (TO to)) (VB sit) (obl|Lacks=1|Of=0 (IN on))))
    => (root (nsubj|Filler=0 (PRP|Id=1 it)) (JJ easy)
      (ccomp (mark (TO to)) (VB sit) (obl|Lacks=1|Of=0 (IN on)) (obl|Copy=Yes (PRP|Id=1 it))))
  match __=host == MayShare < (/Of=([0-9]+)/#1%filler == Bare) !< (@obl == /Copy/) : Filler
  link obl host phrase

rule object-that-the-derivation-shows
  example (root (nsubj|Filler=0 (PRP it)) (JJ easy) (ccomp|Lacks=2|Of=0 (mark (TO to)) (VB do)))
    => (root (nsubj|Filler=0 (PRP|Id=1 it)) (JJ easy)
      (ccomp|Lacks=2|Of=0 (mark (TO to)) (VB do) (obj|Copy=Yes (PRP|Id=1 it))))
  match /Lacks=2\|Of=([0-9]+)/#1%filler=host == Objectless == MayShare !< (/Of=/ == Bare) : Filler
  link obj host phrase
