//! What a thread has learnt about a pass: which patterns can fit a label, and which productions a category.

use rustc_hash::FxHashMap;

use super::production::RowMatcher;
use crate::category::{Bindings, Category};
use crate::pattern::Pattern;
use crate::tree::{NodeId, Tree};

/// Words are labels too, so without a bound the memory would grow with the corpus.
const MAX_ENTRIES: usize = 30_000;

#[derive(Default)]
pub struct Memo {
    pub labels: LabelTable,
    pub productions: FxHashMap<Category, Vec<(usize, Bindings)>>,
    pub row_matcher: RowMatcher,
}

impl Memo {
    pub fn start_tree(&mut self) {
        if self.labels.rows.len() + self.productions.len() > MAX_ENTRIES {
            *self = Self::default();
        }
        self.labels.node_rows.clear();
    }
}

/// For each label, a row of bits: one for each pattern whose root it may be.
#[derive(Default)]
pub struct LabelTable {
    rows: FxHashMap<Box<str>, Row>,
    bits: Vec<u64>,
    node_rows: Vec<Option<Row>>,
}

#[derive(Clone, Copy)]
pub struct Row(u32);

impl LabelTable {
    #[inline]
    pub fn row(&mut self, patterns: &[Pattern], tree: &Tree, node: NodeId) -> Row {
        match self.node_rows.get(node.index()) {
            Some(&Some(row)) => row,
            _ => self.look_up(patterns, tree, node),
        }
    }

    fn look_up(&mut self, patterns: &[Pattern], tree: &Tree, node: NodeId) -> Row {
        let label = tree.label(node);
        let row = self.rows.get(label).copied().unwrap_or_else(|| {
            let row = Row(self.bits.len() as u32);
            let add = |bits, pattern: &Pattern| bits << 1 | u64::from(pattern.may_match_label(label));
            self.bits.extend(patterns.chunks(64).map(|patterns| patterns.iter().rfold(0, add)));
            self.rows.insert(label.into(), row);
            row
        });
        if node.index() >= self.node_rows.len() {
            self.node_rows.resize(tree.arena_len(), None);
        }
        self.node_rows[node.index()] = Some(row);
        row
    }

    /// To be called when the node's label may have changed.
    pub fn forget(&mut self, node: NodeId) {
        if let Some(row) = self.node_rows.get_mut(node.index()) {
            *row = None;
        }
    }

    #[inline]
    pub fn has(&self, row: Row, pattern: usize) -> bool {
        self.bits[row.0 as usize + pattern / 64] >> (pattern % 64) & 1 == 1
    }

    /// The patterns of a row, in order.
    #[inline]
    pub fn patterns(&self, row: Row, n_patterns: usize) -> impl Iterator<Item = usize> {
        self.bits[row.0 as usize..][..n_patterns.div_ceil(64)].iter().enumerate().flat_map(|(word, &bits)| {
            let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining.take_while(|&bits| bits != 0).map(move |bits| word * 64 + bits.trailing_zeros() as usize)
        })
    }
}
