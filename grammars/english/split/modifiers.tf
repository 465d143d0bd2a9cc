% Whatever is left is a modifier: adjectival for a noun and after an adverbial, and otherwise adverbial.

define HeadLast /^(NP|NML|NX|NAC|QP|ADJP|ADVP|CONJ|WH(NP|ADJP|ADVP)|LST|NN|JJ|RB|CD|IN|VB)/
define Trailing (/^(PP|WHPP|S[a-zB]|VP|PRN|FRAG|INTJ|CIT|REF|EDITED|NP|AD|RB)/
    [!== /^(AD|RB)/ | !== /^ADJP/ $-- /^(JJ|VB|ADJP|ADVP)/ | $- /^(:|-LRB-)/ $-- /^ADJP/])
define Adjectival /^(WH)?(ADJP|ADVP)|^QP/
define Prefix /^(CC|CONJP|INTJ|UH|LST|LS|EDITED|REF|ADVP|RB|DT|JJ|NN|SYM|CD)/

rule after-adverb
  example {R-aN} (ADVP (RB away) (PP (IN from) (NP (PRP us)))) => (R-aN (R-aN away) (A-aN (A-aN-bN from) (N us)))
  Adjectival {$X:N*|R-aN} -> [...] {$X} [Trailing] {A-aN}

rule after-adjective
  example {A-aN} (ADJP (JJ fond) (PP (IN of) (NP (PRP us)))) => (A-aN (A-aN fond) (R-aN (R-aN-bN of) (N us)))
  Adjectival {$X} -> [...] {$X} [Trailing] {R-aN}

define Premodifier /^(JJ|NN|NML|NX|NAC|NP|CD|QP|ADJP|VB[NGD]|SYM|UCP|FW|AFX|ADD|GW|POS|DT|PDT|PRP|W|[$#]|RB|ADVP|PRN|INTJ|UH|EDITED|REF|LS|CC|CONJP)/
define Unstructured /^(QP|CONJ|LST|CIT|REF|EQUA|EDITED|INTJ)/

rule before-noun
  example {N-aD} (NP (JJ old) (NN map)) => (N-aD (A-aN old) (N-aD map))
  HeadLast {$X:N*} -> [(__ [== Premodifier | $+ HYPH | > Unstructured])] {A-aN} [...] {$X}

rule stray-before-noun
  guess
  example {N-aD} (NP (VB go) (NN map)) => (N-aD (A-aN go) (N-aD map))
  HeadLast {$X:N*} -> [__] {A-aN} [...] {$X}

rule before-adjective
  example {A-aN} (ADJP (RB very) (JJ old)) => (A-aN (R-aN very) (A-aN old))
  HeadLast {$X} -> [(__ [== Premodifier | == /^(IN|RP)/ | $+ HYPH | > Unstructured])] {R-aN} [...] {$X}

rule stray-before-adjective
  guess
  example {A-aN} (ADJP (VB go) (JJ old)) => (A-aN (R-aN go) (A-aN old))
  HeadLast {$X} -> [__] {R-aN} [...] {$X}

% In a fragment the head is the first clause, or failing that the first phrase that is more than a lead-in.
define Fragment /^(?!VP|PP|WHPP|Sinv)/
% What needs no guess beside a head: an adjunct, a symbol, a clause after its subordinator or after another clause, an
% utterance that punctuation sets off from the rest of a fragment, a part of a formula or of a citation.
define SetOff [$- /^([,.:]|HYPH|NFP|-LRB-)/ | $+ /^([,.:]|HYPH|NFP)/] > /^(FRAG|UCP|PRN|RRC|TITLE|HEADING|CAPTION)/
define Expected (__ [== Adjunct | == /^(SYM|SBARgap)/ | == @SBAR < IN | == Clause $-- Clause | SetOff | >> Unstructured])

rule before-clause-as-noun
  example {N} (FRAG (ADVP (RB just)) (VPing (VBG drawing))) => (N (A-aN just) (N (G-aN drawing)))
  Fragment {$X:N*} -> [!Main] {A-aN} [... Main ...] {$X}

rule before-clause
  example {V-aN} (FRAG (ADVP (RB also)) (VPfin (VBD drew))) => (V-aN (R-aN also) (V-aN drew))
  Fragment {$X} -> [(!Main == Expected)] {R-aN} [... Main ...] {$X}

rule stray-before-clause
  guess
  example {S} (FRAG (NP (PRP this)) (VPbase (VB go))) => (S (R-aN (N this)) (S (B-aN go)))
  Fragment {$X} -> [!Main] {R-aN} [... Main ...] {$X}

rule lead-in-to-noun
  example {N} (FRAG (RB not) (NP (PRP this))) => (N (A-aN not) (N this))
  Fragment {$X:N*} -> [Prefix] {A-aN} [...] {$X}

rule lead-in
  example {S} (FRAG (RB not) (NP (PRP this))) => (S (R-aN not) (S (N this)))
  Fragment {$X} -> [Prefix] {R-aN} [...] {$X}

rule after-noun-or-adverbial
  example {R-aN} (PP (VBG according) (PP (TO to) (NP (PRP us)))) => (R-aN (R-aN according) (A-aN (A-aN-bN to) (N us)))
  __ {$X:N*|R-aN} -> [...] {$X} [Expected] {A-aN}

rule stray-after-noun-or-adverbial
  guess
  example {N} (FRAG (NP (PRP this)) (NP (PRP that))) => (N (N this) (A-aN (N that)))
  __ {$X:N*|R-aN} -> [...] {$X} [__] {A-aN}

rule after-head
  example {V-aN} (VPfin (VBD drew) (ADVP (RB well))) => (V-aN (V-aN drew) (R-aN well))
  __ {$X} -> [...] {$X} [Expected] {R-aN}

rule stray-after-head
  guess
  example {S} (FRAG (NP (PRP this)) (NP (PRP that))) => (S (S (N this)) (R-aN (N that)))
  __ {$X} -> [...] {$X} [__] {R-aN}

rule only-child
  example {A-aN} (ADJP (JJ old)) => (A-aN old)
  __ {$X} -> [(__ < __)] {$X}
