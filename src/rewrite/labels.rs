//! Which sketches each label suits, worked out once.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::block::{Block, Sketches, WIDTH, bit};
use crate::pattern::Sample;
use crate::tree::{NodeId, Tree};

/// The longest label that is its own key.
const SHORT: usize = 15;
/// The key of all others.
const LONG: u128 = u128::MAX;
const N_RECENT: usize = 1 << 11;
/// The version of no node.
const UNKNOWN: u64 = u64::MAX;

#[derive(Default)]
pub struct LabelTable {
    /// Where in `blocks` those of a sample start.
    short: FxHashMap<u128, u32>,
    long: FxHashMap<Box<str>, u32>,
    /// Some of the short ones, at places that their keys decide.
    recent: Vec<(u128, u32)>,
    /// The same for the nodes of the tree in hand, each for as long as it has that version.
    nodes: Vec<(u64, u32)>,
    blocks: Vec<Block>,
    n_blocks: usize,
}

impl LabelTable {
    pub fn n_bytes(&self) -> usize {
        size_of_val(&self.blocks[..])
    }

    /// Turns to a new tree, for a script that has so many blocks in all.
    pub fn start_tree(&mut self, n_blocks: usize, tree: &Tree) {
        self.n_blocks = n_blocks;
        self.recent.resize(N_RECENT, (LONG, 0));
        self.nodes.clear();
        let (recent, nodes) = (&self.recent[..N_RECENT], (0..tree.arena_len()).map(NodeId::from_index));
        self.nodes.extend(nodes.map(|node| {
            let key = key_of(tree, node);
            let (known, start) = recent[place_of(key)];
            (if known == key && key != LONG { version_of(tree, node) } else { UNKNOWN }, start)
        }));
    }

    #[inline(always)]
    pub fn block(&mut self, sketches: &Sketches, block: usize, tree: &Tree, node: NodeId) -> &Block {
        let start = match self.nodes.get(node.index()) {
            Some(&(version, start)) if version == version_of(tree, node) => start,
            _ => self.look_up(tree, node),
        };
        let known = &mut self.blocks[start as usize + block];
        if !known.is_known() {
            *known = sketches.test(block, Sample::of(tree, node));
        }
        known
    }

    /// The position of the first of some nodes whose own label suits a sketch.
    pub fn position(&mut self, sketches: &Sketches, sketch: usize, tree: &Tree, nodes: &[NodeId]) -> Option<usize> {
        let (block, bit, mut start) = (sketch / WIDTH, bit(sketch), 0);
        loop {
            // This loop changes nothing, so the compiler keeps the tables in registers.
            let (known, blocks) = (&self.nodes[..], &self.blocks[..]);
            let is_ruled_out = |&node: &NodeId| {
                let current = known.get(node.index()).filter(|(version, _)| *version == version_of(tree, node));
                current.is_some_and(|&(_, start)| blocks[start as usize + block].rules_out(bit))
            };
            start += nodes[start..].iter().position(|node| !is_ruled_out(node))?;
            if self.block(sketches, block, tree, nodes[start]).own & bit != 0 {
                return Some(start);
            }
            start += 1;
        }
    }

    fn look_up(&mut self, tree: &Tree, node: NodeId) -> u32 {
        let add = || {
            self.blocks.resize(self.blocks.len() + self.n_blocks, Block::default());
            (self.blocks.len() - self.n_blocks) as u32
        };
        let key = key_of(tree, node);
        let start = if key != LONG {
            let start = *self.short.entry(key).or_insert_with(add);
            self.recent[place_of(key)] = (key, start);
            start
        } else {
            let known = self.long.get(tree.label(node)).copied();
            known.unwrap_or_else(|| *self.long.entry(tree.label(node).into()).or_insert_with(add))
        };
        if node.index() >= self.nodes.len() {
            self.nodes.resize(2 * tree.arena_len(), (UNKNOWN, 0));
        }
        self.nodes[node.index()] = (version_of(tree, node), start);
        start
    }
}

/// The bytes of a node's [`Sample`] and their number, got with no branch on what kind of node it is.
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
    u128::from_le_bytes(tree.label_window(node)) & mask | ((2 * length + usize::from(is_leaf)) as u128) << (8 * SHORT)
}

#[inline(always)]
fn place_of(key: u128) -> usize {
    FxBuildHasher.hash_one(key) as usize % N_RECENT
}

/// It changes when the node is relabelled, gains its first child or loses its last.
#[inline(always)]
fn version_of(tree: &Tree, node: NodeId) -> u64 {
    tree.label_identity(node) << 1 | u64::from(tree.is_leaf(node))
}
