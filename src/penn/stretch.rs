//! The brackets and labels in a few bytes of text, all found at once.
//!
//! ```text
//! text        (NP (DT a) (NN map))
//! starts      x   x   x  x   x
//! label_ends     x   x x    x   x
//! rises       11112222211222222210
//! ends                           x
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64, u64x8};

pub const WIDTH: usize = 64;

/// The numbers have a bit for each byte.
pub struct Stretch {
    opens: u64,
    /// The bytes of labels and words.
    letters: u64,
    spaces: u64,
    /// White space other than spaces.
    breaks: u64,
    /// Where nodes start: at a phrase's bracket, or at the first byte of a word.
    pub starts: u64,
    /// The byte after each of their labels.
    pub label_ends: u64,
    /// The brackets that follow a break.
    pub line_starts: u64,
    /// Where the text is not as the writer would have it, with one space before each node and a child in each phrase.
    pub oddities: u64,
    /// Whether a phrase's label runs on into the next stretch.
    ends_in_label: bool,
    /// The bytes after which no phrase is open.
    pub ends: u64,
    /// The number of phrases that are open before it, and how many more are after each byte.
    pub depth: usize,
    pub rises: [i8; WIDTH],
}

impl Stretch {
    /// What precedes a tree.
    pub const SPACES: Self = Self {
        opens: 0,
        letters: 0,
        spaces: u64::MAX,
        breaks: 0,
        starts: 0,
        label_ends: 0,
        line_starts: 0,
        oddities: 0,
        ends_in_label: false,
        ends: 0,
        depth: 0,
        rises: [0; WIDTH],
    };

    /// Makes `next` the stretch after this one. Inlined among branches, it would be compiled to work a byte at a time.
    #[inline(never)]
    pub fn read_next(&self, level: Level, bytes: &[u8; WIDTH], next: &mut Self) {
        dispatch!(level, simd => *next = self.next(simd, bytes));
    }

    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, bytes: &[u8; WIDTH]) -> Self {
        let bytes = u8x64::from_slice(simd, bytes);
        let (is_open, is_close) = (bytes.simd_eq(b'('), bytes.simd_eq(b')'));
        let (opens, closes, spaces) = (is_open.to_bitmask(), is_close.to_bitmask(), bytes.simd_eq(b' ').to_bitmask());
        let is_break = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\t') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\x0c');
        let breaks = is_break.to_bitmask();
        let after = |own: u64, earlier: u64| own << 1 | earlier >> (WIDTH - 1);
        let letters = !(opens | closes | spaces | breaks);
        let within_nodes = after(opens | letters, self.opens | self.letters);
        let (starts, label_ends) = (opens | letters & !within_nodes, within_nodes & !letters);
        // A carry runs from each bracket through its label.
        let (past_labels, ends_in_label) = letters.carrying_add(after(opens, self.opens), self.ends_in_label);
        let oddities = breaks | (starts ^ after(spaces, self.spaces)) | past_labels & closes;
        let (line_starts, depth) = (opens & after(breaks, self.breaks), self.depth_after(WIDTH - 1));
        let [fall, level, rise] = [i8x64::splat(simd, -1), i8x64::splat(simd, 0), i8x64::splat(simd, 1)];
        let rises = running_sums(simd, is_open.select(rise, is_close.select(fall, level)));
        let (ends, rises) = (rises.simd_eq(-(depth.min(WIDTH + 1) as i8)).to_bitmask(), rises.into());
        Self {
            opens,
            letters,
            spaces,
            breaks,
            starts,
            label_ends,
            line_starts,
            oddities,
            ends_in_label,
            ends,
            depth,
            rises,
        }
    }

    /// The number of phrases that are open after a byte, which is not beyond the first of the `ends`.
    #[inline(always)]
    pub fn depth_after(&self, place: usize) -> usize {
        self.depth.wrapping_add_signed(self.rises[place].into())
    }
}

/// Summed within blocks of 16 bytes first, since few processors move single bytes any further.
#[inline(always)]
fn running_sums<S: Simd>(simd: S, mut sums: i8x64<S>) -> i8x64<S> {
    let zeros = i8x64::splat(simd, 0);
    sums += zeros.slide_within_blocks::<15>(sums);
    sums += zeros.slide_within_blocks::<14>(sums);
    sums += zeros.slide_within_blocks::<12>(sums);
    sums += zeros.slide_within_blocks::<8>(sums);
    let totals = sums.swizzle_dyn_within_blocks(u8x64::splat(simd, 15));
    let of_last: i8x64<S> = totals.bitcast::<u64x8<S>>().shift_elements_right::<2>(0).bitcast();
    let of_two_before: i8x64<S> = (totals + of_last).bitcast::<u64x8<S>>().shift_elements_right::<4>(0).bitcast();
    sums + of_last + of_two_before
}
