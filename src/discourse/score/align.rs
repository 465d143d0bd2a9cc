//! Lines up two segmentations of one text by their characters, whatever their spacing.

use similar::{Algorithm, DiffOp};

use crate::discourse::Document;
use crate::score::Counts;

/// A place between two units: how many shared characters precede it, and how many other such places have as many.
pub type Boundary = (usize, usize);

/// The boundaries of both documents, from before the first unit to after the last. Equal ones are the same place.
/// Texts that have little in common are not aligned.
pub fn boundaries(gold: &Document, test: &Document) -> Option<[Vec<Boundary>; 2]> {
    let [(gold_text, gold_ends), (test_text, test_ends)] = [gold, test].map(characters);
    let shared: Vec<([usize; 2], usize)> = if gold_text == test_text {
        vec![([0, 0], gold_text.len())]
    } else if are_alike(&gold_text, &test_text) {
        let run = |operation| match operation {
            DiffOp::Equal { old_index, new_index, len } => Some(([old_index, new_index], len)),
            _ => None,
        };
        similar::capture_diff_slices(Algorithm::Myers, &gold_text, &test_text).into_iter().filter_map(run).collect()
    } else {
        return None;
    };
    let place = |side: usize, ends: Vec<usize>| {
        let (mut runs, mut n_passed) = (shared.iter().peekable(), 0);
        let mut boundaries = vec![(0, 0)];
        for end in ends {
            while let Some((_, length)) = runs.next_if(|(starts, length)| starts[side] + length <= end) {
                n_passed += length;
            }
            let position = n_passed + runs.peek().map_or(0, |(starts, _)| end.saturating_sub(starts[side]));
            let (last_position, n_before) = boundaries[boundaries.len() - 1];
            boundaries.push((position, if position == last_position { n_before + 1 } else { 0 }));
        }
        boundaries
    };
    Some([place(0, gold_ends), place(1, test_ends)])
}

/// All characters but white space, and where each unit ends among them.
fn characters(document: &Document) -> (Vec<char>, Vec<usize>) {
    let (mut text, mut ends) = (Vec::new(), Vec::new());
    for unit in document.units() {
        text.extend(unit.letters());
        ends.push(text.len());
    }
    (text, ends)
}

/// Whether they share half of their runs of characters. Short texts are compared by shorter runs.
fn are_alike(a: &[char], b: &[char]) -> bool {
    let length = (a.len().min(b.len()) / 12).clamp(2, 6);
    Counts::between(a.windows(length).collect(), b.windows(length).collect()).f1() >= 50.0
}
