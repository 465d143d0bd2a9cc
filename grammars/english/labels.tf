% Names for classes of labels. The lower-case parts of labels are the scripts' own marks:
%
%   VPfin VPinf VPbase VPperf VPpass VPing    a verb phrase, or a clause with no subject, by its form
%   Sfin Sinf Ssmall Sinv                     a clause with a subject: finite, infinitival, verbless or participial, inverted
%   SBARthat SBARfor                          a clause with a complementizer, or with an omitted `that`
%   SBARrel SBARfree SBARq SBARinv            a relative clause, a free relative, a question, an inverted question
%   SBARbare                                  a relative clause with no pronoun, followed by its form and its gap
%   SBARwhich                                 a relative clause whose antecedent is a clause
%   SBARthan, SBARgap                         a comparative clause, followed by its gap; what gapping leaves of a conjunct
%   -cleft, -focus                            the clause of a cleft; its focus, if that is adverbial
%   -subj, -obj, -arb                         a clause whose subject is the subject above it, the object, or nobody named
%   -controller                               a prepositional phrase that holds that object
%   GAP-gN GAP-hN GAP-vN ...                  a missing argument, by operator and category
%   GAP-mgR GAP-mhA ...                       a missing modifier
%   -fN -fA -fR -fS, -eN -eA ...              a filler to the left or to the right of its gap
%   CONJ, -sep                                a conjunction between conjuncts; a comma between conjuncts
%   -uneven                                   a coordination with a gap in only some conjuncts
%   -r, -rV, -i                               a relative word, one for a clause, an interrogative word

% Words
define Verb /^(VB|MD|TO|AUX|BES|HVS)/
define Participle /^VB[ND]/
define Noun /^(NN|FW|ADD|SYM|XX|GW)/
define Pronoun /^(PRP($|-)|DT|WDT|WP($|-)|EX)/
define Adjective /^(JJ|VBN|VBG|AFX)/
define Preposition /^(IN|TO|VB|RP)/
define Currency /^[$#]$/
define Have /^(?i)(have|has|had|having|hath|(['’]|RSQUO)?(ve|d))$/
define Be /^(?i)(be|am|is|are|was|were|been|being|(['’]|RSQUO)(m|re|s))$/

% Punctuation, and marks of the transcription that attach as it does
define Punctuation /^([,.:]|``|''|-LRB-|-RRB-|HYPH|NFP|SU$|CODE)/
define OtherMark /^(:|HYPH|NFP|SU$|CODE)/
define Comma /^[,:]$/
% Anything that is pronounced and is neither punctuation nor a conjunction
define Solid /^(?![,.:]|``|''|-LRB-|-RRB-|HYPH|NFP|SU$|CODE|CC|CONJ|GAP|-NONE-)/

% Phrases
define NounPhrase /^(NP|NML|NX|NAC|WHNP)($|[-=])/
define Adverbial /^(?!.*-PRD).*-(ADV|TMP|LOC|MNR|PRP|DIR|EXT|VOC|BNF)/
% What modifies a verb or a clause, or is said beside it
define Adjunct /^(PP|WHPP|ADVP|RB|PRN|INTJ|UH|EDITED|REF|CIT|LS|CC|CONJP)|^(?!.*-PRD).*-(ADV|TMP|LOC|MNR|PRP|DIR|EXT|VOC|BNF|ETC)/
define Subject /-SBJ/
define Object /^NP($|[-=])(?!.*(ADV|TMP|LOC|MNR|PRP|DIR|EXT|VOC|BNF|PRD))/
define PennClause /^(S|SQ|SINV|SBARQ)($|[-=])/
define VerbPhrase /^VP/
define Clause /^S(fin|inf|small|inv)/
% A phrase that can head a clause or a sentence
define Main /^(?!.*-(f|e)[A-Z])(.*-PRD|(VP|S(fin|inf|small|inv)|SBAR(q|inv))(?!.*-(ADV|TMP|LOC|MNR|PRP|SBJ)))/

% Traces and what they point to
define Indexed /-([0-9]+)($|[-=])/#1%index
define LeftTrace /^\*T\*-([0-9]+)$/#1%index
define RightTrace /^\*(?:RNR|ICH|EXP)\*-([0-9]+)$/#1%index
define RaisingTrace /^\*RNR\*-([0-9]+)$/#1%index
define Filler /-f[NARS]/
