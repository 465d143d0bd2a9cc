//! The rules that may match at each node, found for the whole tree in two sweeps with no branch.

use super::block::Sketches;
use super::labels::LabelTable;
use crate::tree::{NodeId, Tree};

/// Trying a pattern takes about as long as sweeping this many nodes.
const NODES_A_TRY: usize = 3;

pub struct Sieve {
    /// One for each block.
    sweeps: Vec<Sweep>,
    /// Tries since an edit made the sweeps stale.
    n_blind_tries: usize,
    families: Vec<Family>,
}

#[derive(Clone, Default)]
struct Sweep {
    is_fresh: bool,
    /// By node, detached ones included.
    candidates: Vec<u64>,
    /// Those of any node.
    union: u64,
}

/// What a node's label allows, and what its children offer.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Family {
    own: u64,
    parent: u64,
    sister: u64,
    barred: u64,
    children: [u64; 2],
    one_sister: u64,
    two_sisters: u64,
}

impl Sieve {
    pub fn new(n_blocks: usize) -> Self {
        Self { sweeps: vec![Sweep::default(); n_blocks], n_blind_tries: 0, families: Vec::new() }
    }

    pub fn note_edit(&mut self) {
        self.sweeps.iter_mut().for_each(|sweep| sweep.is_fresh = false);
        self.n_blind_tries = 0;
    }

    /// Counts a try. Sweeping after every edit would take time in the square of a tree's size, so it waits until the
    /// tries have cost as much.
    #[inline]
    pub fn is_sweep_due(&mut self, block: usize, tree: &Tree) -> bool {
        self.n_blind_tries += 1;
        !self.sweeps[block].is_fresh && self.n_blind_tries * NODES_A_TRY > tree.arena_len()
    }

    /// None if the tree has been edited since the block was swept.
    #[inline]
    pub fn candidates(&self, block: usize, node: NodeId) -> Option<u64> {
        let sweep = &self.sweeps[block];
        sweep.is_fresh.then(|| sweep.candidates[node.index()])
    }

    /// The candidates of each node, and those of any, if the block is fresh.
    pub fn swept(&self, block: usize) -> Option<(&[u64], u64)> {
        let sweep = &self.sweeps[block];
        sweep.is_fresh.then_some((&sweep.candidates, sweep.union))
    }

    /// Of a block that has been swept.
    pub fn candidates_mut(&mut self, block: usize) -> &mut [u64] {
        &mut self.sweeps[block].candidates
    }

    /// Sweeps a block, unless it is fresh, and gives the candidates of any node.
    pub fn sweep(&mut self, block: usize, sketches: &Sketches, labels: &mut LabelTable, tree: &Tree) -> u64 {
        let Self { sweeps, families, .. } = self;
        let (sweep, free, n_nodes) = (&mut sweeps[block], &sketches.free[block], tree.arena_len());
        if sweep.is_fresh {
            return sweep.union;
        }
        // The place after the nodes stands for the parent of those that have none.
        let parent_of = |index| tree.parent(NodeId::from_index(index)).map_or(n_nodes, NodeId::index);
        families.clear();
        families.resize(n_nodes + 1, Family::default());
        let (families, mut others) = (&mut families[..], free.others);
        families[n_nodes].parent = free.parent;
        for index in 0..n_nodes {
            let own = labels.block(sketches, block, tree, NodeId::from_index(index));
            let family = &mut families[index];
            (family.own, family.parent, family.sister) = (own.own, own.parent, own.sister);
            let family = &mut families[parent_of(index)];
            family.barred |= !own.any_child;
            family.children = [0, 1].map(|at| family.children[at] | own.children[at]);
            family.two_sisters |= family.one_sister & own.sister;
            family.one_sister |= own.sister;
            others = [0, 1].map(|at| others[at] | own.others[at]);
        }
        let candidates = |index: usize| {
            let (node, parent) = (&families[index], &families[parent_of(index)]);
            let children = !node.barred & (node.children[0] | free.children[0]) & (node.children[1] | free.children[1]);
            let sisters = parent.two_sisters | parent.one_sister & !node.sister | free.sister;
            node.own & parent.parent & children & sisters & others[0] & others[1]
        };
        sweep.candidates.clear();
        sweep.candidates.extend((0..n_nodes).map(candidates));
        (sweep.union, sweep.is_fresh) = (sweep.candidates.iter().fold(0, |all, bits| all | bits), true);
        sweep.union
    }
}
