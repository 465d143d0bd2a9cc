//! Pairing an experiment's tokens with the leaves of trees.
//!
//! Words are compared by their letters and digits alone. Punctuation then goes to the token that shows it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use crate::penn;

/// So many letters in a row fix a place anywhere in the text, and so many a place within the next few words.
const FAR_LETTERS: usize = 24;
const NEAR_LETTERS: usize = 8;
const NEAR_WORDS: usize = 8;
/// Items that start alike are told apart within so many letters, among so many places.
const ITEM_LETTERS: usize = 400;
const MAX_PLACES: usize = 256;
/// The most words that are joined to spell the same as others.
const MAX_JOINED: usize = 32;
/// The most words in a row that count as respelt, and not as missing.
const MAX_RESPELT: usize = 3;

pub struct Alignment {
    /// The leaves of each token, in order.
    pub leaves: Vec<SmallVec<[usize; 2]>>,
    pub partings: Vec<Parting>,
}

/// Where the two texts differ. Either range may be empty; that of the leaves runs backwards if the tokens go back.
#[derive(Debug, PartialEq)]
pub struct Parting {
    pub tokens: Range<usize>,
    pub leaves: Range<usize>,
    /// Whether the tokens have been given those leaves all the same.
    pub is_respelt: bool,
}

/// The letters of a text's words, run together.
struct Letters {
    text: String,
    /// Where each word starts, and where the last ends.
    starts: Vec<usize>,
    /// Each word's position among all tokens, punctuation included.
    positions: Vec<usize>,
    /// Whether each word is the first, or follows a stop.
    may_open_item: Vec<bool>,
}

impl Letters {
    fn new(tokens: &[&str]) -> Self {
        let mut letters =
            Self { text: String::new(), starts: vec![0], positions: Vec::new(), may_open_item: Vec::new() };
        let mut follows_stop = true;
        for (position, token) in tokens.iter().enumerate() {
            let word = penn::unescape(token);
            letters.text.extend(word.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
            if letters.starts.last() != Some(&letters.text.len()) {
                letters.starts.push(letters.text.len());
                letters.positions.push(position);
                letters.may_open_item.push(std::mem::take(&mut follows_stop));
            }
            follows_stop |= word.contains(['.', '?', '!']);
        }
        letters
    }

    fn len(&self) -> usize {
        self.positions.len()
    }

    fn of(&self, words: Range<usize>) -> Option<&str> {
        Some(&self.text[self.starts[words.start]..*self.starts.get(words.end)?])
    }

    /// Up to so many bytes from a word on.
    fn ahead(&self, word: usize, n_bytes: usize) -> &[u8] {
        let rest = &self.text.as_bytes()[self.starts[word]..];
        &rest[..n_bytes.min(rest.len())]
    }

    /// How many bytes lie between a word and the next stop, up to a limit.
    fn n_left_in_item(&self, word: usize, limit: usize) -> usize {
        let next_item = (word + 1..self.len()).take(limit).find(|&later| self.may_open_item[later]);
        next_item.map_or(limit, |later| limit.min(self.starts[later] - self.starts[word]))
    }

    /// The positions from the first of some words to the last.
    fn stretch(&self, words: Range<usize>) -> Range<usize> {
        let start = |word: usize| self.positions.get(word).or(self.positions.last()).copied().unwrap_or(0);
        start(words.start)..if words.is_empty() { start(words.end) } else { start(words.end - 1) + 1 }
    }
}

struct Aligner<'a> {
    tokens: &'a Letters,
    leaves: &'a Letters,
    /// The leaves at which each run of letters starts.
    index: FxHashMap<&'a [u8], SmallVec<[usize; 1]>>,
    alignment: Alignment,
}

pub fn align(tokens: &[&str], leaves: &[&str]) -> Alignment {
    let (token_letters, leaf_letters) = (Letters::new(tokens), Letters::new(leaves));
    let mut index = FxHashMap::<_, SmallVec<_>>::default();
    (0..leaf_letters.len()).for_each(|leaf| index.entry(leaf_letters.ahead(leaf, FAR_LETTERS)).or_default().push(leaf));
    let alignment = Alignment { leaves: vec![SmallVec::new(); tokens.len()], partings: Vec::new() };
    let mut alignment = Aligner { tokens: &token_letters, leaves: &leaf_letters, index, alignment }.run();
    super::punctuation::attach(tokens, leaves, &mut alignment.leaves);
    alignment
}

impl Aligner<'_> {
    fn run(mut self) -> Alignment {
        // All before `paired` and `leaf` has been dealt with.
        let (mut token, mut paired, mut leaf) = (0, 0, 0);
        while token < self.tokens.len() {
            let found = self.find(token, leaf, token == paired);
            let Some((start, (token_end, leaf_end))) = found.and_then(|start| Some((start, self.group(token, start)?)))
            else {
                token += 1;
                continue;
            };
            self.part(paired..token, leaf..start);
            self.pair(token..token_end, start..leaf_end);
            (token, paired, leaf) = (token_end, token_end, leaf_end);
        }
        self.part(paired..token, leaf..self.leaves.len());
        self.alignment
    }

    /// The leaf at which a token starts, given the one that is next.
    fn find(&self, token: usize, next: usize, is_in_step: bool) -> Option<usize> {
        let agrees =
            |leaf: usize, n_bytes| self.leaves.ahead(leaf, n_bytes).starts_with(self.tokens.ahead(token, n_bytes));
        let goes_on = agrees(next, FAR_LETTERS);
        // What follows an item says nothing of where its last words are.
        let ends_item = is_in_step && agrees(next, self.tokens.n_left_in_item(token, FAR_LETTERS));
        if (goes_on || ends_item) && !self.tokens.may_open_item[token] {
            return Some(next);
        }
        let places = self.index.get(self.tokens.ahead(token, FAR_LETTERS)).map_or(&[][..], |places| places);
        let (earlier, later) = places.split_at(places.partition_point(|&leaf| leaf < next));
        let n_shared = |leaf: usize| {
            let pairs = self.leaves.ahead(leaf, ITEM_LETTERS).iter().zip(self.tokens.ahead(token, ITEM_LETTERS));
            pairs.take_while(|(own, other)| own == other).count()
        };
        let candidates = goes_on.then_some(next).into_iter().chain(later.iter().chain(earlier).copied());
        let far = candidates.take(MAX_PLACES).min_by_key(|&leaf| std::cmp::Reverse(n_shared(leaf)));
        far.or((is_in_step && self.group(token, next).is_some()).then_some(next))
            .or_else(|| (next..self.leaves.len()).take(NEAR_WORDS).find(|&leaf| agrees(leaf, NEAR_LETTERS)))
    }

    /// The ends of the fewest tokens and leaves from here that spell the same.
    fn group(&self, token: usize, leaf: usize) -> Option<(usize, usize)> {
        let (mut token_end, mut leaf_end) = (token + 1, leaf + 1);
        for _ in 0..MAX_JOINED {
            match (self.tokens.of(token..token_end)?, self.leaves.of(leaf..leaf_end)?) {
                (tokens, leaves) if tokens == leaves => return Some((token_end, leaf_end)),
                (tokens, leaves) if leaves.starts_with(tokens) => token_end += 1,
                (tokens, leaves) if tokens.starts_with(leaves) => leaf_end += 1,
                _ => break,
            }
        }
        None
    }

    /// Gives each leaf to the token in which it ends.
    fn pair(&mut self, tokens: Range<usize>, leaves: Range<usize>) {
        let mut token = tokens.start;
        for leaf in leaves.clone() {
            let end = self.leaves.starts[leaf + 1] - self.leaves.starts[leaves.start];
            while self.tokens.starts[token + 1] - self.tokens.starts[tokens.start] < end {
                token += 1;
            }
            self.give(token, leaf);
        }
    }

    fn give(&mut self, token: usize, leaf: usize) {
        self.alignment.leaves[self.tokens.positions[token]].push(self.leaves.positions[leaf]);
    }

    fn part(&mut self, tokens: Range<usize>, leaves: Range<usize>) {
        if tokens.is_empty() && leaves.start == leaves.end {
            return;
        }
        let is_respelt = (1..=MAX_RESPELT).contains(&leaves.len()) && [1, leaves.len()].contains(&tokens.len());
        if is_respelt {
            leaves.clone().enumerate().for_each(|(at, leaf)| self.give((tokens.start + at).min(tokens.end - 1), leaf));
        }
        let (tokens, leaves) = (self.tokens.stretch(tokens), self.leaves.stretch(leaves));
        self.alignment.partings.push(Parting { tokens, leaves, is_respelt });
    }
}
