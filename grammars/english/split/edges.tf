% An empty element that no rule has made a gap of must not become a word.
rule empty-element
  /^-NONE-$/ {_} -> {}

% A phrase's category names only the non-local needs that its parent deals with. Inside the phrase they are found again
% by the inference rules, so here they are dropped.

rule infinitival-question
  (/^SBARq/ < /^VPinf/) {V-iN} -> {I-aN-iN}

rule omitted-pronoun
  /^SBARbare-fin-N/ {V-rN} -> {V-gN}

define Phrase (__ < (__ < __))

rule has-gap
  Phrase {$X-g_} -> {$X}

rule has-relative-word
  Phrase {$X-r_} -> {$X}

rule has-interrogative-word
  Phrase {$X-i_} -> {$X}

rule has-passive-gap
  Phrase {$X-v_} -> {$X}

rule relative-word
  example {N} (WP-r who) => (N (N-rN who))
  /^[A-Z$]+-r$/ {$X:N|D|S|_-a_|_-b_} -> {$X-rN}

rule relative-word-of-clause
  example {N} (WDT-rV which) => (N (N-rV which))
  /^[A-Z$]+-rV$/ {$X:N|D|S|_-a_|_-b_} -> {$X-rV}

rule interrogative-word
  /^[A-Z$]+-i$/ {$X:N|D|S|_-a_|_-b_} -> {$X-iN}

% Punctuation at the edge of a phrase attaches to all of it.

rule final-comma
  __ {$X} -> [...] {$X} [/^,/] {,}

rule final-full-stop
  __ {$X} -> [...] {$X} [/^\./] {.}

rule final-closing-quote
  __ {$X} -> [...] {$X} [/^''/] {''}

rule final-closing-bracket
  __ {$X} -> [...] {$X} [/^-RRB-/] {-RRB-}

rule final-opening-quote
  __ {$X} -> [...] {$X} [/^``/] {``}

rule final-opening-bracket
  __ {$X} -> [...] {$X} [/^-LRB-/] {-LRB-}

rule final-mark
  __ {$X} -> [...] {$X} [OtherMark] {:}

rule initial-comma
  __ {$X} -> [/^,/] {,} [...] {$X}

rule initial-full-stop
  __ {$X} -> [/^\./] {.} [...] {$X}

rule initial-closing-quote
  __ {$X} -> [/^''/] {''} [...] {$X}

rule initial-closing-bracket
  __ {$X} -> [/^-RRB-/] {-RRB-} [...] {$X}

rule initial-opening-quote
  __ {$X} -> [/^``/] {``} [...] {$X}

rule initial-opening-bracket
  __ {$X} -> [/^-LRB-/] {-LRB-} [...] {$X}

rule initial-mark
  __ {$X} -> [OtherMark] {:} [...] {$X}
