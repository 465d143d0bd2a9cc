//! Tokens and sentences with offsets into the original text.
//!
//! ```
//! let sentences = treeform::text::Tokenizer::english().sentences("She didn’t go. Mr. Li did.");
//! assert!(sentences[0].words().eq(["She", "did", "n't", "go", "."]));
//! assert_eq!((sentences[1].bytes(), sentences[1].chars()), (17..28, 15..26));
//! ```

mod abbreviations;
pub mod japanese;
mod language;
mod lexicon;
mod lines;
mod marks;
mod sentences;
mod stream;
mod tokens;

use std::ops::Range;
use std::sync::LazyLock;

pub use language::{foreign_sentence, foreign_text};
use lexicon::Lexicon;
pub use sentences::after_sentence;
pub use stream::{Offset, Placed, Splitting, map_sentences, place, tokenized_lines};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// As a treebank spells it, which for quotes, brackets, dashes and ligatures is not as the text does.
    pub text: String,
    /// Where it stands in the text, in bytes.
    pub bytes: Range<usize>,
    /// The same in Unicode scalar values.
    pub chars: Range<usize>,
    /// What the text has, if that is something else.
    typed: Option<String>,
}

impl Token {
    /// The token as it was typed.
    pub fn form(&self) -> &str {
        self.typed.as_ref().unwrap_or(&self.text)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    pub tokens: Vec<Token>,
    /// Whether a paragraph ends before it. The first sentence of a text never has this.
    pub starts_paragraph: bool,
}

impl Sentence {
    /// Ready-made tokens, separated by white space and kept as they are.
    pub fn tokenized(line: &str) -> Self {
        let mut offsets = Offsets::new(line);
        let token = |word: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            offsets.token(word.to_owned(), start..start + word.len())
        };
        Self { tokens: line.split_ascii_whitespace().map(token).collect(), starts_paragraph: false }
    }

    /// Ready-made tokens that stand in no text, so that their offsets are all 0.
    pub fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        let mut sentence = Self::default();
        sentence.tokens.extend(words.into_iter().map(|word| Offsets::new("").token(word, 0..0)));
        sentence
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| token.text.as_str())
    }

    pub fn forms(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(Token::form)
    }

    /// The sentence as it was typed, on one line and with single spaces.
    pub fn text(&self) -> String {
        let (mut text, mut end) = (String::new(), 0);
        for token in &self.tokens {
            let is_attached = text.is_empty() || !token.bytes.is_empty() && token.bytes.start == end;
            text.extend([if is_attached { "" } else { " " }, token.form()]);
            end = token.bytes.end;
        }
        text
    }

    pub fn bytes(&self) -> Range<usize> {
        self.tokens.first().zip(self.tokens.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
    }

    pub fn chars(&self) -> Range<usize> {
        self.tokens.first().zip(self.tokens.last()).map_or(0..0, |(first, last)| first.chars.start..last.chars.end)
    }

    /// Makes the offsets count from a place that many bytes and characters earlier.
    pub fn shift(&mut self, n_bytes: usize, n_chars: usize) {
        for Token { bytes, chars, .. } in &mut self.tokens {
            *bytes = bytes.start + n_bytes..bytes.end + n_bytes;
            *chars = chars.start + n_chars..chars.end + n_chars;
        }
    }
}

/// Splits text into sentences of Penn Treebank tokens. Hyphenated words stay whole.
///
/// Other word lists are deserialised from the form of `grammars/english-tokens.toml`.
#[derive(Debug, serde::Deserialize)]
#[serde(transparent)]
pub struct Tokenizer {
    lexicon: Lexicon,
}

impl Tokenizer {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Tokenizer> = LazyLock::new(|| {
            toml::from_str(include_str!("../../grammars/english-tokens.toml")).expect("the built-in lists load")
        });
        &ENGLISH
    }

    /// The sentences of a text. A blank line ends one, and so does a line break unless the text is wrapped there.
    pub fn sentences(&self, text: &str) -> Vec<Sentence> {
        sentences::split(&self.lexicon, text, self.tokens(text))
    }

    /// The tokens of a text, whatever its sentences.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        tokens::split(&self.lexicon, text)
    }
}

/// Counts characters while tokens are made from left to right.
struct Offsets<'a> {
    text: &'a str,
    byte: usize,
    char: usize,
}

impl<'a> Offsets<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, byte: 0, char: 0 }
    }

    fn advance(&mut self, byte: usize) -> usize {
        self.char += self.text[self.byte..byte].chars().count();
        self.byte = byte;
        self.char
    }

    fn token(&mut self, text: String, bytes: Range<usize>) -> Token {
        let typed = Some(&self.text[bytes.clone()]).filter(|&typed| typed != text && !typed.is_empty());
        // A word may be hyphenated over the end of a line.
        let typed = typed.map(|typed| typed.split_ascii_whitespace().collect());
        Token { text, chars: self.advance(bytes.start)..self.advance(bytes.end), bytes, typed }
    }
}
