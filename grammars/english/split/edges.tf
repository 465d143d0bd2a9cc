% An empty element that no rule has made a gap of must not become a word.
rule empty-element
  example {N} (NP (-NONE- *)) => (N )
  /^-NONE-$/ {_} -> {}

% A phrase's category names only the non-local needs that its parent deals with. Inside the phrase they are found again
% by the inference rules, so here they are dropped.

rule infinitival-question
  example {V-iN} (SBARq (WHNP-fN (WP-i what)) (VPinf (TO to) (VPbase (VB do) (GAP-gN (-NONE- *)))))
    => (V-iN (I-aN-iN (I-aN (N (N-iN what)) (I-aN-gN (I-aN (I-aN-b{B-aN} to) (B-aN (B-aN-gN (B-aN-bN do))))))))
  (/^SBARq/ < /^VPinf/) {V-iN} -> {I-aN-iN}

rule omitted-pronoun
  example {V-rN} (SBARbare-fin-N (Sfin (NP-SBJ (PRP I)) (VPfin (VBD drew) (GAP-gN (-NONE- *)))))
    => (V-rN (V-gN (V (N I) (V-aN (V-aN-gN (V-aN-bN drew))))))
  /^SBARbare-fin-N/ {V-rN} -> {V-gN}

define Phrase (__ < (__ < __))

rule has-gap
  example {V-aN-gN} (VPfin (MD can) (VPbase (VB see) (GAP-gN (-NONE- *))))
    => (V-aN-gN (V-aN (V-aN-b{B-aN} can) (B-aN (B-aN-gN (B-aN-bN see)))))
  Phrase {$X-g_} -> {$X}

rule has-relative-word
  example {N-rN} (WHNP (WP$-r whose) (NN map)) => (N-rN (N (D (D-rN whose)) (N-aD map)))
  Phrase {$X-r_} -> {$X}

rule has-interrogative-word
  example {N-iN} (WHNP (WDT-i which) (NN map)) => (N-iN (N (D (D-iN which)) (N-aD map)))
  Phrase {$X-i_} -> {$X}

rule has-passive-gap
  example {L-aN-vN} (VPpass (VBN drawn) (GAP-vN (-NONE- *))) => (L-aN-vN (L-aN (L-aN-vN (L-aN-bN drawn))))
  Phrase {$X-v_} -> {$X}

rule relative-word
  example {N} (WP-r who) => (N (N-rN who))
  /^[A-Z$]+-r$/ {$X:N|D|S|_-a_|_-b_} -> {$X-rN}

rule relative-word-of-clause
  example {N} (WDT-rV which) => (N (N-rV which))
  /^[A-Z$]+-rV$/ {$X:N|D|S|_-a_|_-b_} -> {$X-rV}

rule interrogative-word
  example {N} (WP-i who) => (N (N-iN who))
  /^[A-Z$]+-i$/ {$X:N|D|S|_-a_|_-b_} -> {$X-iN}

% Punctuation at the edge of a phrase attaches to all of it.

rule final-comma
  example {N} (NP (PRP it) (, ,)) => (N (N it) (, ,))
  __ {$X} -> [...] {$X} [/^,/] {,}

rule final-full-stop
  example {N} (NP (PRP it) (. .)) => (N (N it) (. .))
  __ {$X} -> [...] {$X} [/^\./] {.}

rule final-closing-quote
  example {N} (NP (PRP it) ('' '')) => (N (N it) ('' ''))
  __ {$X} -> [...] {$X} [/^''/] {''}

rule final-closing-bracket
  example {N} (NP (PRP it) (-RRB- -RRB-)) => (N (N it) (-RRB- -RRB-))
  __ {$X} -> [...] {$X} [/^-RRB-/] {-RRB-}

rule final-opening-quote
  example {N} (NP (PRP it) (`` ``)) => (N (N it) (`` ``))
  __ {$X} -> [...] {$X} [/^``/] {``}

rule final-opening-bracket
  example {N} (NP (PRP it) (-LRB- -LRB-)) => (N (N it) (-LRB- -LRB-))
  __ {$X} -> [...] {$X} [/^-LRB-/] {-LRB-}

rule final-mark
  example {N} (NP (PRP it) (HYPH -)) => (N (N it) (: -))
  __ {$X} -> [...] {$X} [OtherMark] {:}

rule initial-comma
  example {N} (NP (, ,) (PRP it)) => (N (, ,) (N it))
  __ {$X} -> [/^,/] {,} [...] {$X}

rule initial-full-stop
  example {N} (NP (. .) (PRP it)) => (N (. .) (N it))
  __ {$X} -> [/^\./] {.} [...] {$X}

rule initial-closing-quote
  example {N} (NP ('' '') (PRP it)) => (N ('' '') (N it))
  __ {$X} -> [/^''/] {''} [...] {$X}

rule initial-closing-bracket
  example {N} (NP (-RRB- -RRB-) (PRP it)) => (N (-RRB- -RRB-) (N it))
  __ {$X} -> [/^-RRB-/] {-RRB-} [...] {$X}

rule initial-opening-quote
  example {N} (NP (`` ``) (PRP it)) => (N (`` ``) (N it))
  __ {$X} -> [/^``/] {``} [...] {$X}

rule initial-opening-bracket
  example {N} (NP (-LRB- -LRB-) (PRP it)) => (N (-LRB- -LRB-) (N it))
  __ {$X} -> [/^-LRB-/] {-LRB-} [...] {$X}

rule initial-mark
  example {N} (NP (NFP *) (PRP it)) => (N (: *) (N it))
  __ {$X} -> [OtherMark] {:} [...] {$X}
