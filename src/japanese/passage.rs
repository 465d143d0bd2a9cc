//! A sentence or a few clauses, as the network reads them.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::neural::{Encoder, Pieces, Result};
use crate::text::japanese::Morpheme;

pub const MOST_WORDS: usize = 640;
pub const N_FORMS: usize = 2048;
pub const FORMS_IN_A_WORD: usize = 4;

pub struct Passage {
    pub pieces: Pieces,
    pub words: Vec<Word>,
}

pub struct Word {
    pub bytes: Range<usize>,
    /// Rows of the network's table. They tell apart words that share a piece, as in ときは.
    pub forms: [usize; FORMS_IN_A_WORD],
    pub is_punctuation: bool,
    pub is_comma: bool,
    pub is_stop: bool,
}

impl Passage {
    /// Takes from one to [`MOST_WORDS`] morphemes.
    pub fn new(morphemes: &[Morpheme], encoder: &Encoder) -> Result<Self> {
        let key_at = |index: usize| morphemes.get(index).map_or("", key);
        let word = |(index, morpheme): (usize, &Morpheme)| Word {
            bytes: morpheme.bytes.clone(),
            forms: [
                row(["tag", morpheme.part_of_speech(), morpheme.subcategories()[0], morpheme.inflection()]),
                row(["before", key_at(index.wrapping_sub(1))]),
                row(["own", key_at(index)]),
                row(["after", key_at(index + 1)]),
            ],
            is_punctuation: !morpheme.surface.contains(char::is_alphanumeric),
            is_comma: morpheme.surface.starts_with(['、', '，', ',']),
            is_stop: morpheme.surface.starts_with(['。', '．', '！', '？', '!', '?']),
        };
        let surfaces: Vec<_> = morphemes.iter().map(|morpheme| morpheme.surface.as_str()).collect();
        Ok(Self { pieces: encoder.pieces_of_run(&surfaces)?, words: morphemes.iter().enumerate().map(word).collect() })
    }

    /// The words that share a byte with a range.
    pub fn words_at(&self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let start = self.words.partition_point(|word| word.bytes.end <= bytes.start);
        let end = self.words.partition_point(|word| word.bytes.start < bytes.end);
        (start < end).then_some(start..end)
    }

    /// The last of some words that is no punctuation, or else the first.
    pub fn last_spoken(&self, words: Range<usize>) -> usize {
        words.clone().rfind(|&word| !self.words[word].is_punctuation).unwrap_or(words.start)
    }

    pub fn count(&self, words: Range<usize>, is_counted: fn(&Word) -> bool) -> usize {
        self.words.get(words).unwrap_or_default().iter().filter(|word| is_counted(word)).count()
    }
}

/// A word of an open class is known by that class alone.
fn key<'a>(morpheme: &'a Morpheme) -> &'a str {
    match morpheme.subcategories()[0] {
        "自立" | "一般" | "固有名詞" | "サ変接続" | "形容動詞語幹" | "数" => {
            morpheme.part_of_speech()
        }
        _ => morpheme.lemma(),
    }
}

fn row<const N: usize>(parts: [&str; N]) -> usize {
    (xxh3_64(parts.join(" ").as_bytes()) % N_FORMS as u64) as usize
}
