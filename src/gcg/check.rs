//! Type-checking a derivation, node by node.

use super::{FRAGMENTS, Rule, Rules};
use crate::category::{Category, Need, Operator};
use crate::penn;
use crate::tree::{NodeId, Tree};

/// A node that follows from no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub node: NodeId,
    pub message: String,
}

/// The category and the rule at each node of a derivation.
#[derive(Clone, Debug)]
pub struct Typing {
    /// The root, or the children of `FRAGMENTS`.
    pub pieces: Vec<NodeId>,
    pub faults: Vec<Fault>,
    steps: Vec<(Option<Category>, Option<Rule>)>,
}

impl Typing {
    pub fn category(&self, node: NodeId) -> Option<Category> {
        self.steps[node.index()].0
    }

    /// The rule that made a node. Words, their categories and faulty nodes have none.
    pub fn rule(&self, node: NodeId) -> Option<Rule> {
        self.steps[node.index()].1
    }
}

impl Rules {
    /// Finds the rule behind each node. Only a fragment may have a gap left at its top.
    pub fn check(&self, derivation: &Tree) -> Typing {
        let root = penn::sentence_root(derivation);
        let pieces = if derivation.label(root) == FRAGMENTS { derivation.children(root).collect() } else { vec![root] };
        let mut typing = Typing { pieces, faults: Vec::new(), steps: vec![(None, None); derivation.arena_len()] };
        for piece in typing.pieces.clone() {
            for node in derivation.postorder(piece).filter(|&node| node == piece || !derivation.is_word(node)) {
                if let Err(message) = self.check_node(derivation, node, &mut typing) {
                    let message = format!("{message}, over \"{}\"", penn::excerpt(derivation, node));
                    typing.faults.push(Fault { node, message });
                }
            }
        }
        let is_gap = |need: &Need| matches!(need.operator, Operator::G | Operator::H | Operator::V);
        if let Some(category) = typing.category(root).filter(|category| category.non_local_needs().iter().any(is_gap)) {
            let words = penn::excerpt(derivation, root);
            let message = format!("the root `{category}` has a gap that nothing fills, over \"{words}\"");
            typing.faults.push(Fault { node: root, message });
        }
        typing
    }

    fn check_node(&self, derivation: &Tree, node: NodeId, typing: &mut Typing) -> Result<(), String> {
        if derivation.is_word(node) {
            return Err("a word has no category".into());
        }
        let category = derivation.label(node).parse::<Category>().map_err(|error| error.message)?;
        typing.steps[node.index()].0 = Some(category);
        if derivation.is_preterminal(node) {
            return Ok(());
        }
        if derivation.children(node).any(|child| derivation.is_word(child)) {
            return Err(format!("`{category}` has a word beside other children"));
        }
        let children: Option<smallvec::SmallVec<[Category; 2]>> =
            derivation.children(node).map(|child| typing.category(child)).collect();
        let inferences = match children.as_deref() {
            // The child's label is at fault, and has been reported.
            None => return Ok(()),
            Some(&[child]) => self.unary(child),
            Some(&[left, right]) => self.binary_as_stored(left, right),
            Some(children) => return Err(format!("`{category}` has {} children, not one or two", children.len())),
        };
        let rule = inferences.iter().find(|(_, result)| *result == category).map(|(rule, _)| *rule);
        typing.steps[node.index()].1 = rule;
        rule.map(drop).ok_or_else(|| no_rule(category, &children.unwrap_or_default()))
    }
}

pub(super) fn no_rule(parent: Category, children: &[Category]) -> String {
    let children: Vec<_> = children.iter().map(|child| format!("`{child}`")).collect();
    format!("no rule makes `{parent}` from {}", children.join(" and "))
}
