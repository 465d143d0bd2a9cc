//! Morphemes with IPADIC's features.

use std::ops::Range;
use std::path::Path;

use vibrato::Tokenizer;

use super::composed::Composed;
use super::{DictionaryError, dictionary};

/// The lattice is large, so a text that has no stops is analysed in parts.
const MAX_PART_BYTES: usize = 30_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Morpheme<'a> {
    /// With its kana composed, and without the line break if the text wraps inside the word.
    pub surface: String,
    pub bytes: Range<usize>,
    /// IPADIC's comma-separated fields, as MeCab prints them.
    pub features: &'a str,
}

impl<'a> Morpheme<'a> {
    fn field(&self, index: usize) -> &'a str {
        self.features.split(',').nth(index).filter(|&field| field != "*").unwrap_or_default()
    }

    /// Such as 名詞.
    pub fn part_of_speech(&self) -> &'a str {
        self.field(0)
    }

    /// The three levels under the part of speech, such as 非自立 and 副詞可能; empty where there is none.
    pub fn subcategories(&self) -> [&'a str; 3] {
        [1, 2, 3].map(|index| self.field(index))
    }

    /// Such as 連用形, or empty.
    pub fn inflection(&self) -> &'a str {
        self.field(5)
    }

    /// The dictionary form, or the surface of an unknown word.
    pub fn lemma(&self) -> &str {
        Some(self.field(6)).filter(|lemma| !lemma.is_empty()).unwrap_or(&self.surface)
    }
}

/// A morphological analyser. It is large: load one and share it among threads.
pub struct Analyzer(Tokenizer);

impl Analyzer {
    /// Loads IPADIC from the folder of its source files: the one given, else the one that `TREEFORM_IPADIC` names,
    /// else Debian's. The first use compiles it, which takes seconds, into the user's cache folder.
    pub fn load(folder: Option<&Path>) -> Result<Self, DictionaryError> {
        let folder = dictionary::find(folder)?;
        // MeCab's own settings.
        let tokenizer = Tokenizer::new(dictionary::load(&folder)?).max_grouping_len(24).ignore_space(true);
        tokenizer.map(Self).map_err(|error| DictionaryError::unreadable(&folder, error))
    }

    /// The morphemes of one sentence of a text, without white space.
    pub fn morphemes(&self, text: &str, sentence: Range<usize>) -> Vec<Morpheme<'_>> {
        let composed = Composed::new(&text[sentence.clone()]);
        // Japanese lines wrap anywhere, so they are joined; `origins` leads from each byte back to the text.
        let (mut joined, mut origins) = (String::new(), Vec::new());
        for (at, character) in composed.text.char_indices() {
            let is_break = matches!(character, '\r' | '\n');
            if !is_break || joined.ends_with(|last: char| last.is_ascii_alphanumeric()) {
                joined.push(if is_break { ' ' } else { character });
                origins.extend((0..character.len_utf8()).map(|byte| at + byte));
            }
        }
        let (mut worker, mut morphemes, mut offset) = (self.0.new_worker(), Vec::new(), 0);
        while offset < joined.len() {
            let part = &joined[offset..joined.floor_char_boundary(offset + MAX_PART_BYTES)];
            worker.reset_sentence(part);
            worker.tokenize();
            let morpheme = |index| {
                let token = worker.token(index);
                let start = offset + token.range_byte().end - token.surface().trim_start().len();
                let surface = Some(token.surface().trim()).filter(|surface| !surface.is_empty())?;
                let own = composed.original(origins[start]..origins[start + surface.len() - 1] + 1);
                let bytes = sentence.start + own.start..sentence.start + own.end;
                Some(Morpheme { surface: surface.to_owned(), bytes, features: token.feature() })
            };
            morphemes.extend((0..worker.num_tokens()).filter_map(morpheme));
            offset += part.len();
        }
        morphemes
    }
}
