//! A number for each distinct label, so that what is learnt about one can be kept in a table.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use crate::tree::{NodeId, Tree};

/// The longest label that is its own key.
const SHORT: usize = 15;
/// The key of all others.
const LONG: u128 = u128::MAX;
const N_RECENT: usize = 1 << 11;

/// Phrases with one label have one class. Words are too many for that, so leaves with one first byte have one.
pub struct Classes {
    short: FxHashMap<u128, u32>,
    long: FxHashMap<Box<str>, u32>,
    /// Some of the short ones, at places that their keys decide.
    recent: Box<[(u128, u32); N_RECENT]>,
    /// For the tree in hand.
    of_nodes: Vec<u32>,
}

impl Default for Classes {
    fn default() -> Self {
        let (short, long, of_nodes) = Default::default();
        Self { short, long, recent: Box::new([(0, 0); N_RECENT]), of_nodes }
    }
}

impl Classes {
    pub fn count(&self) -> usize {
        self.short.len() + self.long.len()
    }

    /// By node, detached ones included.
    #[inline(always)]
    pub fn of_nodes(&self) -> &[u32] {
        &self.of_nodes
    }

    /// Classes the nodes that are new or have changed since the last call, or all if the tree was not watched.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        self.of_nodes.resize(tree.arena_len(), 0);
        while let Some(node) = tree.pop_changed() {
            self.classify(tree, node);
        }
        tree.watch_new().for_each(|index| self.classify(tree, NodeId::from_index(index)));
    }

    #[inline(always)]
    fn classify(&mut self, tree: &Tree, node: NodeId) {
        let key = key_of(tree, node);
        let (known, class) = self.recent[place_of(key)];
        self.of_nodes[node.index()] = if known == key { class } else { self.look_up(key, tree.label(node)) };
    }

    #[inline(never)]
    fn look_up(&mut self, key: u128, label: &str) -> u32 {
        let new = self.count() as u32;
        if key == LONG {
            return self.long.get(label).copied().unwrap_or_else(|| *self.long.entry(label.into()).or_insert(new));
        }
        let class = *self.short.entry(key).or_insert(new);
        self.recent[place_of(key)] = (key, class);
        class
    }
}

/// The bytes that decide a node's class, and their number, got with no branch on what kind of node it is. It is not 0.
#[inline(always)]
fn key_of(tree: &Tree, node: NodeId) -> u128 {
    const MASKS: [u128; SHORT + 1] = {
        let (mut masks, mut n_bytes) = ([0; _], 1);
        while n_bytes <= SHORT {
            (masks[n_bytes], n_bytes) = ((1 << (8 * n_bytes)) - 1, n_bytes + 1);
        }
        masks
    };
    let is_leaf = tree.is_leaf(node);
    let length = select_unpredictable(is_leaf, 1, tree.label_length(node));
    let Some(mask) = MASKS.get(length) else { return LONG };
    let kind = 1 + 2 * length + usize::from(is_leaf);
    u128::from_le_bytes(tree.label_window(node)) & mask | (kind as u128) << (8 * SHORT)
}

#[inline(always)]
fn place_of(key: u128) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = (key as u64).wrapping_add(((key >> 64) as u64).rotate_left(29));
    (folded.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - N_RECENT.ilog2())) as usize
}
