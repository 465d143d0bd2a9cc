//! Where two units stand in their sentences, their paragraphs and their passage, and towards each other.

use super::passage::{Passage, Span};
use super::split::Split;
use crate::discourse::ROOT;

/// How many values each feature has. Greater ones count as the last.
pub const NEAR_SIZES: [usize; 8] = [16, 16, 5, 5, 5, 5, 4, 4];
pub const WIDE_SIZES: [usize; 8] = [11, 11, 7, 7, 4, 6, 8, 7];
pub const PLACE_SIZES: [usize; 4] = [6, 6, 7, 5];
pub const SPLIT_SIZES: [usize; 11] = [6, 6, 6, 8, 6, 5, 4, 8, 6, 5, 4];

/// The kinds of given pair that DISRPT tells apart.
const KINDS: [&str; 4] = ["explicit", "implicit", "altlex", "hypophora"];
const MOST_WORDS_IN_A_HEADING: usize = 16;

pub struct Layout {
    /// Units and sentences.
    pub near: [usize; 8],
    /// Paragraphs, headings and long distances, which a plain model does not see.
    pub wide: [usize; 8],
}

/// A unit's number and its words, or the first unit of an argument and all its words.
pub type End<'a> = (usize, &'a Span);

/// A passage with the place of each sentence among its paragraphs.
pub struct Outline<'a> {
    passage: &'a Passage,
    /// Empty if there are no paragraphs.
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    paragraph: usize,
    role: Role,
    /// Up to this sentence, itself included.
    n_headings: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root = 1,
    Heading,
    Only,
    First,
    Inner,
    Last,
}

/// The greatest things that meet where a unit ends.
enum Gap {
    Units,
    Sentences,
    Paragraphs,
    BeforeHeading,
    AfterHeading,
    Edge,
}

impl<'a> Outline<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        if passage.paragraph_starts.is_empty() {
            return Self::without_paragraphs(passage);
        }
        let (mut places, mut n_headings) = (vec![Place { paragraph: 0, role: Role::Root, n_headings: 0 }], 0);
        for (paragraph, &end) in (1..).zip(passage.paragraph_starts.iter().chain([&passage.sentences.len()])) {
            let start = places.len();
            for sentence in start..end {
                let role = match (sentence == start, sentence + 1 == end) {
                    (true, true) if looks_like_heading(passage, sentence) => Role::Heading,
                    (true, true) => Role::Only,
                    (true, false) => Role::First,
                    (false, false) => Role::Inner,
                    (false, true) => Role::Last,
                };
                n_headings += usize::from(role == Role::Heading);
                places.push(Place { paragraph, role, n_headings });
            }
        }
        Self { passage, places }
    }

    pub fn without_paragraphs(passage: &'a Passage) -> Self {
        Self { passage, places: Vec::new() }
    }

    pub fn of_arc(&self, head: usize, dependent: usize) -> Layout {
        let [head, dependent] = [head, dependent].map(|unit| (unit, &self.passage.units[unit]));
        self.layout(head, dependent, 0)
    }

    /// `kind` is DISRPT's `rel_type`, and may be empty.
    pub fn of_given(&self, head: End, dependent: End, kind: &str) -> Layout {
        let known = KINDS.iter().position(|known| kind.to_lowercase().starts_with(known));
        self.layout(head, dependent, known.map_or(1, |position| 2 + position))
    }

    pub fn of_unit(&self, unit: usize) -> [usize; 4] {
        let Span { words, sentence } = &self.passage.units[unit];
        let role = self.places.get(*sentence).map_or(0, |place| place.role as usize);
        [self.gap_after(unit.saturating_sub(1)), self.gap_after(unit), role, step(words.len(), &[3, 6, 11, 21])]
    }

    /// The gaps before, between and after the parts, and the size of each part.
    pub fn of_split(&self, split: &Split) -> [usize; 11] {
        let [a, b, c] = [split.first - 1, split.cut, split.last].map(|unit| self.gap_after(unit));
        let [[d, e, f, g], [h, i, j, k]] = split.parts().map(|(first, last)| {
            let [start, end] = [first, last].map(|unit| self.passage.units[unit].sentence);
            let [paragraphs, headings] =
                self.places.get(start).zip(self.places.get(end)).map_or([0; 2], |(from, to)| {
                    let n_headings = to.n_headings - from.n_headings + usize::from(from.role == Role::Heading);
                    [1 + step(to.paragraph - from.paragraph, &[1, 2, 4]), 1 + n_headings]
                });
            [step(last - first, &[1, 2, 3, 5, 8, 15, 30]), step(end - start, &[1, 2, 3, 5, 10]), paragraphs, headings]
        });
        [a, b, c, d, e, f, g, h, i, j, k]
    }

    fn gap_after(&self, unit: usize) -> usize {
        let sentence = self.passage.units[unit].sentence;
        let gap = match (self.passage.units.get(unit + 1), self.places.get(sentence..sentence + 2)) {
            _ if unit == ROOT => Gap::Edge,
            (None, _) => Gap::Edge,
            (Some(next), _) if next.sentence == sentence => Gap::Units,
            (_, Some([own, _])) if own.role == Role::Heading => Gap::AfterHeading,
            (_, Some([_, next])) if next.role == Role::Heading => Gap::BeforeHeading,
            (_, Some([own, next])) if own.paragraph != next.paragraph => Gap::Paragraphs,
            _ => Gap::Sentences,
        };
        gap as usize
    }

    fn layout(&self, (head_unit, head): End, (dependent_unit, dependent): End, kind: usize) -> Layout {
        let offset = |from: usize, to: usize, steps: &[usize]| {
            let distance = step(from.abs_diff(to), steps);
            if head_unit == ROOT { 0 } else { 1 + distance + steps.len() * usize::from(from < to) }
        };
        let edges = |span: &Span| {
            let sentence = &self.passage.sentences[span.sentence];
            usize::from(span.words.start == sentence.start) + 2 * usize::from(span.words.end >= sentence.end)
        };
        let (last, steps) = (self.passage.sentences.len() - 1, [1, 2, 3, 4, 5, 7, 11]);
        let near = [
            offset(head_unit, dependent_unit, &steps),
            offset(head.sentence, dependent.sentence, &steps),
            edges(head),
            edges(dependent),
            head.sentence,
            dependent.sentence - 1,
            last - head.sentence,
            last - dependent.sentence,
        ];

        let places = self.places.get(head.sentence).zip(self.places.get(dependent.sentence));
        let [paragraphs, head_role, dependent_role, n_headings, depth] = places.map_or([0; 5], |(head, dependent)| {
            [
                offset(head.paragraph, dependent.paragraph, &[1, 2, 3, 5]),
                head.role as usize,
                dependent.role as usize,
                1 + head.n_headings.abs_diff(dependent.n_headings),
                if head_unit == ROOT { dependent.paragraph } else { 0 },
            ]
        });
        let gap = head.words.start.max(dependent.words.start).checked_sub(head.words.end.min(dependent.words.end));
        let gap = gap.map_or(0, |n_words| 1 + step(n_words, &[1, 4, 11, 31, 81, 201]));
        let far = offset(head_unit, dependent_unit, &[11, 16, 23, 32]);
        Layout { near, wide: [far, paragraphs, head_role, dependent_role, n_headings, depth, gap, kind] }
    }
}

/// How many of the steps a number has reached.
fn step(number: usize, steps: &[usize]) -> usize {
    steps.partition_point(|&step| step <= number)
}

fn looks_like_heading(passage: &Passage, sentence: usize) -> bool {
    let words = &passage.sentences[sentence];
    let last = &passage.words[words.end - 2];
    words.len() <= MOST_WORDS_IN_A_HEADING && !last.ends_with(['.', '!', ',', ';', '"', '”', '\'', '’'])
}

/// A row for each item, in which each feature's value is marked.
pub fn one_hot<const N: usize>(rows: impl Iterator<Item = [usize; N]>, sizes: [usize; N]) -> Vec<f32> {
    let mut numbers = Vec::new();
    for (value, n_values) in rows.flat_map(|row| row.into_iter().zip(sizes)) {
        let start = numbers.len();
        numbers.resize(start + n_values, 0.0);
        numbers[start + value.min(n_values - 1)] = 2.0;
    }
    numbers
}
