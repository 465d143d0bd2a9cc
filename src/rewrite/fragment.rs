//! The trees written inside edits, with their named nodes (`NP=name`) and their foot (`NP@`).

use smallvec::SmallVec;

use crate::tree::{NodeId, Place, Tree};

/// Nodes in preorder.
#[derive(Debug, Default)]
pub struct Fragment {
    nodes: Vec<Node>,
    foot: Option<usize>,
}

#[derive(Debug)]
struct Node {
    label: String,
    parent: Option<usize>,
    slot: Option<usize>,
}

impl Fragment {
    /// Adds a node as it is spelt, and returns its number.
    pub fn add(
        &mut self,
        spelling: &str,
        parent: Option<usize>,
        is_leaf: bool,
        declare: impl FnOnce(&str) -> usize,
    ) -> Result<usize, &'static str> {
        let is_escape = |before: &str| before.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        let foot = spelling.strip_suffix('@').filter(|before| is_leaf && !is_escape(before));
        if foot.is_some() && self.foot.replace(self.nodes.len()).is_some() {
            return Err("this tree already has a foot");
        }
        let spelling = foot.unwrap_or(spelling);
        let named = spelling.rsplit_once('=').filter(|(label, name)| !name.is_empty() && !is_escape(label));
        let (label, slot) = named.map_or((spelling, None), |(label, name)| (label, Some(declare(name))));
        self.nodes.push(Node { label: unescape(label), parent, slot });
        Ok(self.nodes.len() - 1)
    }

    pub fn has_foot(&self) -> bool {
        self.foot.is_some()
    }

    pub fn is_one_node(&self) -> bool {
        self.nodes.len() == 1
    }

    /// Makes an unattached copy and binds its names. Returns its top, and its foot or else its top.
    pub fn build(&self, tree: &mut Tree, slots: &mut [Option<NodeId>]) -> (NodeId, NodeId) {
        let mut built = SmallVec::<[NodeId; 8]>::new();
        for node in &self.nodes {
            let copy = tree.new_word(&node.label);
            if let Some(parent) = node.parent {
                tree.attach(copy, Place::LastChildOf(built[parent]));
            }
            if let Some(slot) = node.slot {
                slots[slot] = Some(copy);
            }
            built.push(copy);
        }
        (built[0], built[self.foot.unwrap_or(0)])
    }
}

/// Takes the character after each backslash as it stands.
pub fn unescape(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| chars.next().map(|c| if c == '\\' { chars.next().unwrap_or(c) } else { c })).collect()
}
