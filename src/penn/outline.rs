//! The text of one tree to its nodes, in two steps: the first finds where the tree ends, and the second builds it. What
//! comes next in a tree cannot be predicted, so neither branches on it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::is_wrapper;
use super::stretch::{Stretch, WIDTH};
use crate::bits::places;
use crate::tree::{Builder, MAX_DEPTH};

pub enum Ending {
    /// The first bracket closes before this offset.
    Closed(usize),
    /// What seems to be the next tree starts at this offset.
    Interrupted(usize),
    Unclosed,
}

/// What the first step leaves for the second.
#[derive(Default)]
pub struct Outline {
    stretches: Vec<Stretch>,
    n_starts: usize,
    /// Whether the text is on one line, and spaced as the writer would space it.
    pub is_tidy: bool,
    /// For each node, where it starts, where its label ends, and how many phrases are open after its first byte.
    columns: [Vec<u32>; 3],
}

impl Outline {
    /// Outlines the tree that a text starts with.
    pub fn scan(&mut self, text: &str) -> Ending {
        let level = Level::new();
        let ((whole, rest), mut padded) = (text.as_bytes().as_chunks(), [b' '; WIDTH]);
        self.stretches.clear();
        (self.n_starts, self.is_tidy) = (0, true);
        for base in (0..text.len()).step_by(WIDTH) {
            let bytes = whole.get(base / WIDTH).unwrap_or_else(|| {
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            });
            self.stretches.push(Stretch::SPACES);
            let (stretch, earlier) = self.stretches.split_last_mut().expect("one was just added");
            earlier.last().unwrap_or(&Stretch::SPACES).read_next(level, bytes, stretch);
            // The bytes up to the first end, or all if there is none.
            let within = stretch.ends ^ stretch.ends.wrapping_sub(1);
            (stretch.starts, stretch.label_ends) = (stretch.starts & within, stretch.label_ends & within);
            self.n_starts += stretch.starts.count_ones() as usize;
            self.is_tidy &= stretch.oddities & within == 0;
            if let Some(place) = places(stretch.line_starts & within).find(|place| interrupts(text, base + place)) {
                return Ending::Interrupted(base + place);
            }
            if let Some(end) = places(stretch.ends).next() {
                return Ending::Closed(base + end + 1);
            }
        }
        Ending::Unclosed
    }

    /// How many levels deep the tree is, if that is over the limit.
    pub fn excess_depth(&self) -> Option<usize> {
        let stretches = (self.n_starts > MAX_DEPTH).then_some(&self.stretches)?;
        let depths = stretches.iter().flat_map(|stretch| places(stretch.starts).map(|at| stretch.depth_after(at)));
        depths.max().filter(|&depth| depth > MAX_DEPTH)
    }

    /// Builds the tree from its text.
    pub fn build(&mut self, source: &str, builder: &mut Builder) {
        dispatch!(Level::new(), simd => self.list_nodes(simd));
        let [starts, ends, depths] = self.columns.each_ref().map(|column| &column[..self.n_starts]);
        let is_phrase = |index: usize| source.as_bytes()[starts[index] as usize] == b'(';
        builder.fill(source, self.n_starts, |filler| {
            let (mut is_as_written, mut indices) = (self.is_tidy, 0..self.n_starts);
            while let Some(index) = indices.next() {
                let n_brackets = usize::from(is_phrase(index));
                let mut label = starts[index] as usize + n_brackets..ends[index] as usize;
                // `( S x)` is `(S x)`.
                if label.is_empty() && depths.get(index + 1) == Some(&depths[index]) && !is_phrase(index + 1) {
                    (label, is_as_written) = (starts[index + 1] as usize..ends[index + 1] as usize, false);
                    indices.next();
                }
                filler.add(depths[index] as usize - n_brackets, label, n_brackets == 0);
            }
            is_as_written
        });
    }

    #[inline(always)]
    fn list_nodes<S: Simd>(&mut self, simd: S) {
        self.columns.iter_mut().for_each(|column| column.resize(column.len().max(self.n_starts + WIDTH), 0));
        let [mut starts, mut ends, mut depths] = self.columns.each_mut().map(Vec::as_mut_slice);
        let offsets = std::array::from_fn(|place| place as i8);
        for (stretch, base) in self.stretches.iter().zip((0..).step_by(WIDTH)) {
            starts = append(simd, starts, &offsets, stretch.starts, base);
            ends = append(simd, ends, &offsets, stretch.label_ends, base);
            depths = append(simd, depths, &stretch.rises, stretch.starts, stretch.depth as u32);
        }
    }
}

/// Writes the chosen values, each added to a base, and gives the room that is left. That must be ample.
#[inline(always)]
fn append<'a, S: Simd>(simd: S, room: &'a mut [u32], values: &[i8; WIDTH], chosen: u64, base: u32) -> &'a mut [u32] {
    const GROUP: usize = 16;
    let values = u8x64::from_slice(simd, &values.map(i8::cast_unsigned));
    let packed: [u8; WIDTH] = values.compress(mask8x64::from_bitmask(simd, chosen)).into();
    let n_chosen = chosen.count_ones() as usize;
    let groups = room.as_chunks_mut::<GROUP>().0.iter_mut().zip(packed.as_chunks::<GROUP>().0);
    // It is nearly always one, which the processor can predict.
    let n_groups = n_chosen.div_ceil(GROUP).max(1);
    for (slots, group) in groups.take(n_groups) {
        *slots = group.map(|value| base.wrapping_add_signed(value.cast_signed().into()));
    }
    &mut room[n_chosen..]
}

/// Whether a bracket starts a line, opens a wrapper, and is not the first bracket within the tree.
#[cold]
fn interrupts(text: &str, bracket: usize) -> bool {
    let is_delimiter = |character: char| matches!(character, '(' | ')') || character.is_ascii_whitespace();
    let label = || text[bracket + 1..].trim_ascii_start().split(is_delimiter).next().unwrap_or_default();
    text[..bracket].ends_with('\n') && is_wrapper(label()) && text[1..bracket].contains(['(', ')'])
}
