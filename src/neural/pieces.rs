//! Words as pieces, laid out in the windows that the encoder reads.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;
use serde_json::json;
use smallvec::SmallVec;
use tokenizers::Tokenizer;
use unicode_normalization::UnicodeNormalization;

use super::capitals::recased;
use super::{Error, Result};

/// Longer words, such as addresses, lose their middle.
const MOST_PIECES_IN_A_WORD: usize = 16;
const MOST_CHARACTERS_IN_A_WORD: usize = 64;
/// More pieces of context at the edge of a window cost time and gain no accuracy.
const WIDEST_MARGIN: usize = 32;
const MOST_CACHED_WORDS: usize = 1 << 18;

type Ids = SmallVec<[u32; 4]>;

/// A sentence or a document, ready for the encoder. One that is too long for it is read in overlapping windows.
#[derive(Clone, Debug, Default)]
pub struct Pieces {
    /// The windows, one after another, each between its opening and closing marks.
    pub(super) ids: Vec<u32>,
    pub(super) window_lengths: SmallVec<[usize; 1]>,
    /// The place of each word in `ids`.
    pub(super) words: Vec<Range<u32>>,
}

impl Pieces {
    /// The number of pieces that the encoder will read, which is a measure of its work.
    pub fn n_pieces(&self) -> usize {
        self.ids.len()
    }

    pub fn n_words(&self) -> usize {
        self.words.len()
    }

    /// Makes the opening mark a word before the first, to stand for the root of a tree or for the whole text.
    pub fn with_root(mut self) -> Self {
        self.words.insert(0, 0..1);
        self
    }
}

pub(super) struct Splitter {
    tokenizer: Tokenizer,
    marks: [u32; 2],
    pub unknown: u32,
    cache: RwLock<FxHashMap<Box<str>, Ids>>,
}

impl Splitter {
    /// Reads a `tokenizer.json`.
    pub fn new(json: &[u8]) -> tokenizers::Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(json)?;
        tokenizer.with_padding(None).with_truncation(None)?;
        // A word that looks like a mark, such as `<s>`, is still a word.
        tokenizer.set_encode_special_tokens(true);
        let marks = <[u32; 2]>::try_from(tokenizer.encode_fast("", true)?.get_ids());
        let marks = marks.map_err(|_| "expected one mark before a text and one after it")?;
        let unknown = ["<unk>", "[UNK]"].iter().find_map(|name| tokenizer.token_to_id(name)).unwrap_or(marks[1]);
        Ok(Self { tokenizer, marks, unknown, cache: RwLock::default() })
    }

    /// Makes pieces of the words' characters, their commonest endings, and the commonest words.
    pub fn learn(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        const MOST_PIECES: usize = 16_000;
        let mut counts = FxHashMap::<String, usize>::default();
        words.into_iter().for_each(|word| *counts.entry(word.as_ref().to_owned()).or_default() += 1);
        let mut candidates = FxHashMap::<String, usize>::default();
        for (word, count) in counts {
            for character in word.chars() {
                candidates.extend([format!("{character}"), format!("##{character}")].map(|piece| (piece, usize::MAX)));
            }
            let endings = word.char_indices().skip(1).map(|(start, _)| &word[start..]);
            let endings = endings.filter(|ending| ending.len() <= 4).map(|ending| (format!("##{ending}"), 1));
            for (piece, count) in endings.chain([(word.clone(), count)]) {
                let total = candidates.entry(piece).or_default();
                *total = total.saturating_add(count);
            }
        }
        let marks = ["[UNK]", "[CLS]", "[SEP]"];
        candidates.retain(|piece, count| *count > 1 && !marks.contains(&piece.as_str()));
        let mut pieces: Vec<&str> = candidates.keys().map(String::as_str).collect();
        pieces.sort_by_key(|&piece| (Reverse(candidates[piece]), piece));
        let numbered = marks.into_iter().chain(pieces).take(MOST_PIECES).zip(0..);
        let vocabulary: serde_json::Map<_, _> = numbered.map(|(piece, id)| (piece.to_owned(), json!(id))).collect();
        let tokenizer = json!({
            "pre_tokenizer": {"type": "WhitespaceSplit"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "model": {
                "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                "max_input_chars_per_word": MOST_CHARACTERS_IN_A_WORD, "vocab": vocabulary,
            },
        });
        Self::new(tokenizer.to_string().as_bytes()).map_err(Error::Pieces)
    }

    pub fn to_json(&self) -> Result<String> {
        self.tokenizer.to_string(false).map_err(Error::Pieces)
    }

    pub fn n_ids(&self) -> usize {
        self.tokenizer.get_vocab_size(true)
    }

    /// How rare a spelling is. Pieces are numbered from the commonest.
    fn rarity(&self, word: &str) -> (bool, usize, u64) {
        let cached = self.cache.read().unwrap_or_else(PoisonError::into_inner).get(word).cloned();
        let ids = cached.or_else(|| self.split(word).ok()).unwrap_or_default();
        (ids.contains(&self.unknown), ids.len(), ids.iter().map(|&id| u64::from(id)).sum())
    }

    fn split(&self, word: &str) -> Result<Ids> {
        // Ligatures, wide letters and decomposed accents are the same word to every model.
        let plain: String = word.nfkc().collect();
        // RoBERTa's pieces include the space before a word, and the other encoders ignore it.
        let encoding = self.tokenizer.encode_fast(format!(" {plain}"), false).map_err(Error::Pieces)?;
        let mut ids = Ids::from_slice(encoding.get_ids());
        if ids.is_empty() {
            ids.push(self.unknown);
        } else if ids.len() > MOST_PIECES_IN_A_WORD {
            ids.drain(MOST_PIECES_IN_A_WORD / 2..ids.len() - MOST_PIECES_IN_A_WORD / 2);
        }
        let mut cache = self.cache.write().unwrap_or_else(PoisonError::into_inner);
        if cache.len() == MOST_CACHED_WORDS {
            cache.clear();
        }
        cache.insert(word.into(), ids.clone());
        Ok(ids)
    }

    /// Lays words out in windows of at most `window_len` pieces, which must be 64 or more. A word takes its vector from
    /// a window in which it has about an eighth of that length as context on each side, or the widest margin.
    pub fn pieces(&self, words: &[&str], window_len: usize) -> Result<Pieces> {
        let cut = |word: &&str| word.char_indices().nth(MOST_CHARACTERS_IN_A_WORD).map_or(word.len(), |(end, _)| end);
        let words: Vec<&str> = words.iter().map(|word| &word[..cut(word)]).collect();
        let words = recased(&words, |spelling| self.rarity(spelling));
        let words = words.iter().map(|word| &**word);
        let cached: Vec<_> = {
            let cache = self.cache.read().unwrap_or_else(PoisonError::into_inner);
            words.map(|word| cache.get(word).cloned().ok_or(word)).collect()
        };
        let (mut ids, mut starts) = (Vec::new(), vec![0]);
        for found in cached {
            ids.extend(found.or_else(|word| self.split(word))?);
            starts.push(ids.len());
        }
        Ok(self.lay_out(&ids, &starts, window_len))
    }

    /// As [`pieces`](Self::pieces), for words that are written without spaces. They are split as one text, which is
    /// how the encoder learnt them, so neighbours may share a piece.
    pub fn pieces_of_run(&self, words: &[&str], window_len: usize) -> Result<Pieces> {
        let (mut text, mut spans) = (String::new(), Vec::new());
        let is_latin = |letter: char| letter.is_ascii_alphabetic();
        for word in words {
            text.extend((text.ends_with(is_latin) && word.starts_with(is_latin)).then_some(' '));
            let start = text.len();
            text.extend(word.nfkc().take(MOST_CHARACTERS_IN_A_WORD));
            spans.push(start..text.len());
        }
        let encoding = self.tokenizer.encode(text, false).map_err(Error::Pieces)?;
        let (ids, offsets) = (encoding.get_ids(), encoding.get_offsets());
        let pieces = self.lay_out(ids, &Vec::from_iter(0..=ids.len()), window_len);
        let place = |span: Range<usize>| {
            let first = offsets.partition_point(|&(_, end)| end <= span.start);
            let end = offsets.partition_point(|&(start, _)| start < span.end).max(first);
            // A word at the edge of a window keeps the pieces that lie on its first side.
            let mut runs = pieces.words[first..end].chunk_by(|one, next| one.end == next.start);
            runs.next().map_or(0..0, |run| run[0].start..run[run.len() - 1].end)
        };
        Ok(Pieces { words: spans.into_iter().map(place).collect(), ..pieces })
    }

    /// `starts` has the place of each word in `ids`, and then their end.
    fn lay_out(&self, ids: &[u32], starts: &[usize], window_len: usize) -> Pieces {
        let (capacity, margin, n_words) = (window_len - 2, (window_len / 8).min(WIDEST_MARGIN), starts.len() - 1);
        let last_start_until = |limit: usize| starts.partition_point(|&start| start <= limit) - 1;
        let mut pieces = Pieces::default();
        loop {
            let next = pieces.words.len();
            let first = last_start_until(starts[next].saturating_sub(margin));
            let end = last_start_until(starts[first] + capacity);
            let owned_end = if end == n_words { end } else { last_start_until(starts[end] - margin).max(next + 1) };
            let place = |word: usize| (pieces.ids.len() + 1 + starts[word] - starts[first]) as u32;
            pieces.words.extend((next..owned_end).map(|word| place(word)..place(word + 1)));
            pieces.ids.extend([&self.marks[..1], &ids[starts[first]..starts[end]], &self.marks[1..]].concat());
            pieces.window_lengths.push(starts[end] - starts[first] + 2);
            if owned_end == n_words {
                return pieces;
            }
        }
    }
}
