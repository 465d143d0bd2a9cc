//! Penn trees, with or without function tags and traces.

use serde::Deserialize;

use crate::pattern::{Budget, Exhausted, Pattern};
use crate::penn;
use crate::tense::language::{Form, Forms};
use crate::tense::sentence::{Role, Word};
use crate::tense::{Language, Sentence};
use crate::tree::{HeadRules, NodeId, Tree, basic_category};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PennRules {
    heads: Vec<Rule>,
    roles: Vec<(Role, Rule)>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Rule(Pattern);

impl TryFrom<String> for Rule {
    type Error = crate::pattern::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Pattern::new(&text).map(Self)
    }
}

impl PennRules {
    fn head(&self, tree: &Tree, phrase: NodeId, budget: &mut Budget) -> Result<Option<NodeId>, Exhausted> {
        for Rule(pattern) in &self.heads {
            if let Some(found) = pattern.match_at(tree, phrase, budget)? {
                return Ok(pattern.name_index("head").and_then(|name| found.named(name)));
            }
        }
        Ok(HeadRules::collins().head_child(tree, phrase))
    }

    fn role(&self, tree: &Tree, child: NodeId, budget: &mut Budget) -> Result<Role, Exhausted> {
        for (role, Rule(pattern)) in &self.roles {
            if pattern.is_match_at(tree, child, budget)? {
                return Ok(*role);
            }
        }
        Ok(Role::Other)
    }
}

impl Language {
    pub fn read_penn(&self, tree: &Tree) -> Result<Sentence, Exhausted> {
        let (mut words, mut head_words) = (Vec::new(), vec![None; tree.arena_len()]);
        for leaf in penn::word_nodes(tree, tree.root()) {
            let form = tree.parent(leaf).and_then(|tag| self.tags.get(basic_category(tree.label(tag))));
            let forms = Forms::of(form.filter(|&&form| form != Form::Infinitive).copied().as_slice());
            head_words[leaf.index()] = Some(words.len());
            words.push(Word { text: tree.label(leaf), forms, role: Role::Main, ..Word::default() });
        }
        let budget = &mut Budget::default();
        for phrase in tree.postorder(tree.root()).filter(|&node| !tree.is_leaf(node)) {
            let spoken = || tree.children(phrase).filter_map(|child| Some((child, head_words[child.index()]?)));
            let chosen = if spoken().nth(1).is_some() { self.penn.head(tree, phrase, budget)? } else { None };
            let Some((_, head)) = spoken().find(|&(child, _)| Some(child) == chosen).or(spoken().next()) else {
                continue;
            };
            for (child, dependent) in spoken().filter(|&(_, word)| word != head) {
                (words[dependent].head, words[dependent].role) = (Some(head), self.penn.role(tree, child, budget)?);
            }
            head_words[phrase.index()] = Some(head);
        }
        Ok(Sentence::new(&words, self))
    }
}
