% "The river floods the valley" => "Which valley does the river flood ?"

include "common.tf"

define Subject /^NP-SBJ/=subject !<< /^(-NONE-|EX|S|SBAR|PRN|VP|,|:)$/ ?<<# /^NNP?$/=singular
define Verb /^VB[PZ]?$/=verb < (__=word !== /^(be|is|are|am|'.*|’.*)$/)

pass mark

rule do-support
  match SOURCE=root << (@S < (Subject) <+(VP) (VP=rest !<< Moved !< VP !< CC <1 (Verb)
    [< (@S <2 (/^NP-PRD$/=gap)) | <2 (/^PP(-CLR|-DIR|-LOC)?$/ <1 Preposition <2 (Object))
     | <3 (/^PP-(CLR|DIR|PUT|DTV)$/ <1 Preposition <2 (Object)) | <2 (Object)]))
  adjoinF (ASK __@) gap
  insert (SQ=clause (ONE-OF=aux (VBD did) (VBD did) (VBD did) (MD (ONE-OF can will should would)))) >1 root
  if exists singular insert (VBZ does) >1 aux
  if exists singular insert (VBZ does) >1 aux
  if not exists singular insert (VBP do) >1 aux
  move subject >-1 clause
  move rest >-1 clause
  relabel root ROOT

pass inflect

rule base-form
  match ROOT <1 (SQ < (VP <1 (VBZ=verb < __=word)))
  relabel word /(?<=..)ies$/y/
  relabel word /^has$/have/
  relabel word /(?:(?<=ss|sh|ch|x|o)es|(?<!s)s)$//
  relabel verb VB

rule untensed
  match ROOT <1 (SQ < (VP <1 VBP=verb))
  relabel verb VB

% Conversation has mostly pronouns for subjects, and quizzes have names.
rule name-the-subject
  match ROOT <1 (SQ <1 __=aux <2 (/^NP-SBJ/=subject <: (PRP !< /^(you|You)$/)))
  replace aux (ALL-OF (ONE-OF (VBD did) (VBZ does)))
  replace subject (ALL-OF He)

include "question.tf"
