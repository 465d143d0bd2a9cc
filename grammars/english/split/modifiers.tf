% Whatever is left is a modifier: adjectival for a noun and after an adverbial, and otherwise adverbial.

define HeadLast /^(NP|NML|NX|NAC|QP|ADJP|ADVP|CONJ|WH(NP|ADJP|ADVP)|LST|NN|JJ|RB|CD|IN|VB)/
define Trailing (/^(PP|WHPP|S[a-zB]|VP|PRN|FRAG|INTJ|CIT|REF|EDITED|NP|AD|RB)/
    [!== /^(AD|RB)/ | !== /^ADJP/ $-- /^(JJ|VB|ADJP|ADVP)/ | $- /^(:|-LRB-)/ $-- /^ADJP/])
define Adjectival /^(WH)?(ADJP|ADVP)|^QP/
define Prefix /^(CC|CONJP|INTJ|UH|LST|LS|EDITED|REF|ADVP|RB|DT|JJ|NN|SYM|CD)/

rule after-adverb
  Adjectival {$X:N*|R-aN} -> [...] {$X} [Trailing] {A-aN}

rule after-adjective
  Adjectival {$X} -> [...] {$X} [Trailing] {R-aN}

rule before-noun
  example {N-aD} (NP (JJ old) (NN map)) => (N-aD (A-aN old) (N-aD map))
  HeadLast {$X:N*} -> [__] {A-aN} [...] {$X}

rule before-adjective
  HeadLast {$X} -> [__] {R-aN} [...] {$X}

% In a fragment the head is the first clause, or failing that the first phrase that is more than a lead-in.
define Fragment /^(?!VP|PP|WHPP|Sinv)/

rule before-clause-as-noun
  Fragment {$X:N*} -> [!Main] {A-aN} [... Main ...] {$X}

rule before-clause
  Fragment {$X} -> [!Main] {R-aN} [... Main ...] {$X}

rule lead-in-to-noun
  Fragment {$X:N*} -> [Prefix] {A-aN} [...] {$X}

rule lead-in
  Fragment {$X} -> [Prefix] {R-aN} [...] {$X}

rule after-noun-or-adverbial
  __ {$X:N*|R-aN} -> [...] {$X} [__] {A-aN}

rule after-head
  __ {$X} -> [...] {$X} [__] {R-aN}

rule only-child
  __ {$X} -> [(__ < __)] {$X}
