//! The sketches of a script's patterns, tested on a label 63 at a time.

use std::ops::{BitOr, Range};

use rustc_hash::FxHashMap;

use crate::bits::places;
use crate::pattern::{Need, Repertoire, Sketch, Verdicts};
use crate::tree::{NodeId, Tree};

/// The highest bit says that a block is yet to be worked out.
pub const WIDTH: usize = 63;
const IS_UNKNOWN: u64 = 1 << WIDTH;

/// For each part that a node with some label can play, the sketches in which it can.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block {
    pub own: u64,
    pub parent: u64,
    /// The sketches that allow such a child.
    pub any_child: u64,
    pub children: [u64; 2],
    pub sister: u64,
    pub others: [u64; 2],
}

impl Block {
    /// It rules out no sketch by its own label.
    pub const UNKNOWN: Self =
        Self { own: u64::MAX, parent: 0, any_child: 0, children: [0; 2], sister: 0, others: [0; 2] };

    #[inline]
    pub fn is_known(&self) -> bool {
        self.own & IS_UNKNOWN == 0
    }
}

impl BitOr<&Self> for Block {
    type Output = Self;

    fn bitor(self, other: &Self) -> Self {
        Self {
            own: self.own | other.own,
            parent: self.parent | other.parent,
            any_child: self.any_child | other.any_child,
            children: [0, 1].map(|at| self.children[at] | other.children[at]),
            sister: self.sister | other.sister,
            others: [0, 1].map(|at| self.others[at] | other.others[at]),
        }
    }
}

/// The bit of a sketch, within the block `sketch / WIDTH`.
#[inline]
pub fn bit(sketch: usize) -> u64 {
    1 << (sketch % WIDTH)
}

/// The sketches that a block's bits stand for, in order.
#[inline]
pub fn members(block: usize, bits: u64) -> impl Iterator<Item = usize> {
    places(bits).map(move |place| block * WIDTH + place)
}

/// The blocks that hold a run of sketches, each with the run's bits in it.
pub fn blocks_of(run: &Range<usize>) -> impl Iterator<Item = (usize, u64)> + use<> {
    let Range { start, end } = *run;
    let below = |sketch: usize, block: usize| (1u64 << sketch.saturating_sub(block * WIDTH).min(WIDTH)) - 1;
    (start / WIDTH..end.div_ceil(WIDTH)).map(move |block| (block, below(end, block) & !below(start, block)))
}

/// Needs, each once, with the sketches that have it for some part.
type Wants = Vec<(Need, Block)>;

#[derive(Default)]
pub struct Sketches {
    /// One for each block.
    wants: Vec<Wants>,
    /// For each block and part, the sketches that need no node to play it.
    pub free: Vec<Block>,
    pub repertoire: Repertoire,
}

impl Sketches {
    pub fn new(list: &[Sketch], repertoire: Repertoire) -> Self {
        Self {
            wants: list.chunks(WIDTH).map(wants).collect(),
            free: list.chunks(WIDTH).map(free).collect(),
            repertoire,
        }
    }

    pub fn n_blocks(&self) -> usize {
        self.free.len()
    }

    /// The block of a node's class.
    #[cold]
    pub fn test(&self, block: usize, verdicts: &mut Verdicts, tree: &Tree, node: NodeId) -> Block {
        let met = self.wants[block].iter().filter(|(need, _)| need.may_hold(verdicts, tree, node));
        met.fold(Block::default(), |all, (_, parts)| all | parts)
    }
}

#[expect(clippy::mutable_key_type, reason = "a test is compared by its spelling, which never changes")]
fn wants(sketches: &[Sketch]) -> Wants {
    let mut wants = FxHashMap::<&Need, Block>::default();
    for (at, sketch) in sketches.iter().enumerate() {
        let mut add = |need: Option<_>, part: fn(&mut Block) -> &mut u64| {
            need.into_iter().for_each(|need| *part(wants.entry(need).or_default()) |= bit(at));
        };
        add(Some(&sketch.own), |block| &mut block.own);
        add(Some(&sketch.parent), |block| &mut block.parent);
        add(Some(&sketch.every_child), |block| &mut block.any_child);
        add(sketch.children.first(), |block| &mut block.children[0]);
        add(sketch.children.get(1), |block| &mut block.children[1]);
        add(sketch.sisters.first(), |block| &mut block.sister);
        // What a rule asks last is most often what is rare.
        add(sketch.others.last(), |block| &mut block.others[0]);
        add(sketch.others.iter().nth_back(1), |block| &mut block.others[1]);
    }
    wants.into_iter().map(|(need, block)| (need.clone(), block)).collect()
}

fn free(sketches: &[Sketch]) -> Block {
    let bits = |is_free: &dyn Fn(&Sketch) -> bool| {
        sketches.iter().enumerate().filter(|(_, sketch)| is_free(sketch)).map(|(at, _)| bit(at)).sum()
    };
    Block {
        parent: bits(&|sketch| !sketch.has_parent),
        children: [0, 1].map(|at| bits(&|sketch| sketch.children.len() <= at)),
        sister: bits(&|sketch| sketch.sisters.is_empty()),
        others: [0, 1].map(|at| bits(&|sketch| sketch.others.len() <= at)),
        ..Block::default()
    }
}
