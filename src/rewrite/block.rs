//! The sketches of a script's patterns, tested on a label 63 at a time.

use std::ops::Range;

use crate::pattern::{Need, Sample, Sketch};

/// The highest bit says that a block has been worked out.
pub const WIDTH: usize = 63;
const IS_KNOWN: u64 = 1 << WIDTH;

/// For each part that a node with some label can play, the sketches in which it can.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block {
    pub own: u64,
    pub parent: u64,
    /// The sketches that allow no such child.
    pub barred: u64,
    pub children: [u64; 2],
    pub sister: u64,
    pub others: [u64; 2],
}

impl Block {
    #[inline]
    pub fn is_known(&self) -> bool {
        self.own != 0
    }

    /// Whether it is known that the label does not suit the sketch with this bit.
    #[inline]
    pub fn rules_out(&self, bit: u64) -> bool {
        self.own & (bit | IS_KNOWN) == IS_KNOWN
    }
}

/// The bit of a sketch, within the block `sketch / WIDTH`.
#[inline]
pub fn bit(sketch: usize) -> u64 {
    1 << (sketch % WIDTH)
}

/// The sketches that a block's bits stand for, in order.
#[inline]
pub fn members(block: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| block * WIDTH + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The blocks that hold a run of sketches, each with the run's bits in it.
pub fn blocks_of(run: &Range<usize>) -> impl Iterator<Item = (usize, u64)> + use<> {
    let Range { start, end } = *run;
    let below = |sketch: usize, block: usize| (1u64 << sketch.saturating_sub(block * WIDTH).min(WIDTH)) - 1;
    (start / WIDTH..end.div_ceil(WIDTH)).map(move |block| (block, below(end, block) & !below(start, block)))
}

#[derive(Default)]
pub struct Sketches {
    list: Vec<Sketch>,
    /// For each block and part, the sketches that need no node to play it.
    pub free: Vec<Block>,
}

impl Sketches {
    pub fn new(list: Vec<Sketch>) -> Self {
        let free = |sketches: &[Sketch]| {
            let bits = |is_free: &dyn Fn(&Sketch) -> bool| bits(sketches, is_free);
            Block {
                parent: bits(&|sketch| !sketch.has_parent),
                children: [0, 1].map(|at| bits(&|sketch| sketch.children.len() <= at)),
                sister: bits(&|sketch| sketch.sisters.is_empty()),
                others: [0, 1].map(|at| bits(&|sketch| sketch.others.len() <= at)),
                ..Block::default()
            }
        };
        Self { free: list.chunks(WIDTH).map(free).collect(), list }
    }

    pub fn n_blocks(&self) -> usize {
        self.free.len()
    }

    #[cold]
    pub fn test(&self, block: usize, sample: Sample) -> Block {
        let sketches = self.list.chunks(WIDTH).nth(block).unwrap_or_default();
        let bits = |need: &dyn Fn(&Sketch) -> Option<&Need>| {
            bits(sketches, |sketch| need(sketch).is_some_and(|need| need.may_hold(sample)))
        };
        Block {
            own: bits(&|sketch| Some(&sketch.own)) | IS_KNOWN,
            parent: bits(&|sketch| Some(&sketch.parent)),
            barred: !bits(&|sketch| Some(&sketch.every_child)),
            children: [0, 1].map(|at| bits(&|sketch| sketch.children.get(at))),
            sister: bits(&|sketch| sketch.sisters.first()),
            // What a rule asks last is most often what is rare.
            others: [0, 1].map(|at| bits(&|sketch| sketch.others.iter().nth_back(at))),
        }
    }
}

fn bits(sketches: &[Sketch], is_member: impl Fn(&Sketch) -> bool) -> u64 {
    sketches.iter().enumerate().filter(|(_, sketch)| is_member(sketch)).map(|(at, _)| bit(at)).sum()
}
