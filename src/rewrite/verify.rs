//! Properties that most scripts should have, and the smallest tree on which one fails.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use super::Script;
use crate::penn;
use crate::tree::{Label, NodeId, Place, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Property {
    /// No rule fails or is cut off.
    #[cfg_attr(feature = "cli", value(skip))]
    Finishes,
    /// The words stay as they are, and in their order.
    Words,
    /// No trace loses its antecedent.
    Traces,
    /// A second run changes nothing.
    Idempotence,
}

impl Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Finishes => "every rule finishes",
            Self::Words => "words are kept",
            Self::Traces => "traces stay bound",
            Self::Idempotence => "a second run changes nothing",
        })
    }
}

/// A property that fails on a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub property: Property,
    pub tree: Tree,
    /// What the script makes of the tree, and what is wrong with that, on labelled lines.
    pub evidence: Vec<(&'static str, String)>,
}

impl Script {
    /// Those of the properties that fail on the tree. [`Property::Finishes`] is always checked.
    pub fn verify(&self, tree: &Tree, properties: &[Property]) -> Vec<Violation> {
        let violation = |property, evidence| Violation { property, tree: tree.clone(), evidence };
        let result = match self.result(tree) {
            Ok(result) => result,
            Err(error) => return vec![violation(Property::Finishes, vec![("fault", error)])],
        };
        let check = |&property: &Property| {
            let wrong = match property {
                Property::Finishes => None,
                Property::Words => {
                    let before: Vec<_> = penn::words(tree).collect();
                    let after: Vec<_> = result.iter().flat_map(penn::words).collect();
                    (before != after)
                        .then(|| ("words", format!("\"{}\" become \"{}\"", before.join(" "), after.join(" "))))
                }
                Property::Traces => {
                    let unbound = unbound_indices(result.as_ref()?);
                    unbound.difference(&unbound_indices(tree)).next().map(|index| ("unbound", format!("index {index}")))
                }
                Property::Idempotence => match self.result(result.as_ref()?) {
                    Ok(again) => (again != result).then(|| ("then", text(&again))),
                    Err(error) => Some(("then", error)),
                },
            };
            wrong.map(|wrong| violation(property, vec![("becomes", text(&result)), wrong]))
        };
        properties.iter().filter_map(check).collect()
    }

    /// Cuts the tree down until no single cut leaves the property failing.
    pub fn shrink(&self, mut violation: Violation) -> Violation {
        /// The work on a large tree is bounded; a sentence needs a small part of this.
        const MAX_NODES_TRIED: usize = 2_000_000;
        let (property, mut n_tried) = (violation.property, 0);
        loop {
            let tree = &violation.tree;
            let cuts = [Cut::Keep, Cut::Drop, Cut::Flatten].into_iter();
            let smaller = cuts
                .flat_map(|cut| tree.preorder(tree.root()).filter_map(move |node| cut.apply(tree, node)))
                .take_while(|_| {
                    n_tried += tree.arena_len();
                    n_tried < MAX_NODES_TRIED
                })
                .find_map(|tree| self.verify(&tree, &[property]).pop().filter(|found| found.property == property));
            match smaller {
                Some(smaller) => violation = smaller,
                None => return violation,
            }
        }
    }

    /// None if the tree is deleted.
    fn result(&self, tree: &Tree) -> Result<Option<Tree>, String> {
        let mut tree = tree.clone();
        let outcome = self.apply(&mut tree).map_err(|error| error.to_string())?;
        Ok((!outcome.deleted).then_some(tree))
    }
}

fn text(tree: &Option<Tree>) -> String {
    tree.as_ref().map_or_else(|| "nothing".to_owned(), penn::to_string)
}

/// The indices that traces carry and no phrase does.
fn unbound_indices(tree: &Tree) -> BTreeSet<u32> {
    let indices = |wanted: &dyn Fn(NodeId) -> bool| -> BTreeSet<u32> {
        let nodes = tree.preorder(tree.root()).filter(|&node| wanted(node));
        // A collapsed chain such as `S-1+VP` has the indices of all its parts.
        nodes.flat_map(|node| tree.label(node).split('+')).filter_map(|label| Label::new(label).index()).collect()
    };
    &indices(&|node| tree.is_word(node) && penn::is_empty_element(tree, node)) - &indices(&|node| !tree.is_word(node))
}

/// A way to make a tree smaller that keeps every word under its tag.
#[derive(Clone, Copy)]
enum Cut {
    Keep,
    Drop,
    Flatten,
}

impl Cut {
    fn apply(self, tree: &Tree, node: NodeId) -> Option<Tree> {
        let parent = tree.parent(node)?;
        let mut cut = match self {
            Self::Keep => return (!tree.is_word(node)).then(|| tree.subtree(node)),
            Self::Drop if tree.only_child(parent).is_some() => return None,
            Self::Flatten if tree.is_leaf(node) || tree.is_preterminal(node) => return None,
            _ => tree.clone(),
        };
        if let Self::Flatten = self {
            tree.children(node).for_each(|child| cut.attach(child, Place::Before(node)));
        }
        cut.detach(node);
        Some(cut.subtree(cut.root()))
    }
}
