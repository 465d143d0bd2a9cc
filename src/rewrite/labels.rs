//! Which sketches each class of labels suits, worked out once.

use super::block::{Block, Sketches, WIDTH, bit};
use crate::pattern::Matcher;
use crate::tree::{NodeId, Tree};

pub struct LabelTable {
    pub matcher: Matcher,
    /// For each block, a place for each class.
    blocks: Vec<Vec<Block>>,
    n_classes: usize,
}

impl LabelTable {
    pub fn new(sketches: &Sketches) -> Self {
        let blocks = vec![Vec::new(); sketches.n_blocks()];
        Self { matcher: Matcher::new(&sketches.repertoire), blocks, n_classes: 0 }
    }

    pub fn n_bytes(&self) -> usize {
        self.n_classes * self.blocks.len() * size_of::<Block>() + self.matcher.verdicts.n_bytes()
    }

    /// To be called with a new tree, and after each edit of it.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        self.matcher.verdicts.update(tree);
        let n_classes = self.matcher.verdicts.classes().count();
        if std::mem::replace(&mut self.n_classes, n_classes) < n_classes {
            self.blocks.iter_mut().for_each(|blocks| blocks.resize(n_classes, Block::UNKNOWN));
        }
    }

    #[inline(always)]
    pub fn block(&mut self, sketches: &Sketches, block: usize, tree: &Tree, node: NodeId) -> &Block {
        let verdicts = &mut self.matcher.verdicts;
        let known = &mut self.blocks[block][verdicts.classes().of_nodes()[node.index()] as usize];
        if !known.is_known() {
            *known = sketches.test(block, verdicts, tree, node);
        }
        known
    }

    /// The position of the first of some nodes whose own label suits a sketch.
    #[inline]
    pub fn position(&mut self, sketches: &Sketches, sketch: usize, tree: &Tree, nodes: &[NodeId]) -> Option<usize> {
        let (block, bit, mut start) = (sketch / WIDTH, bit(sketch), 0);
        loop {
            // This loop changes nothing, so the compiler keeps the tables in registers.
            let (classes, blocks) = (self.matcher.verdicts.classes().of_nodes(), &self.blocks[block][..]);
            start += nodes[start..].iter().position(|node| blocks[classes[node.index()] as usize].own & bit != 0)?;
            if self.block(sketches, block, tree, nodes[start]).own & bit != 0 {
                return Some(start);
            }
            start += 1;
        }
    }
}
