//! Events and conditions taken from treebanks such as Keyaki, and from Universal PropBank.

mod propbank;
mod trees;

use std::convert::Infallible;
use std::ops::Range;
use std::path::Path;

use fancy_regex::Regex;
use serde::{Deserialize, Deserializer, de};

use super::{Document, Kind, Types};
use crate::corpus::{Corpus, Error, Location};
use crate::{brat, conllu, penn};

/// Which parts of a corpus are events and conditions, as in `grammars/conditions/import-*.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    format: Format,
    /// What stands between words.
    space: String,
    /// Leaves that are no part of the text.
    silent: Option<Pattern>,
    event: Pattern,
    /// Phrases whose events are also events of their parent.
    heads: Option<Pattern>,
    /// Whether a condition holds only for events after it.
    #[serde(default)]
    head_final: bool,
    /// What is left out at the end of a condition.
    trim: Option<Pattern>,
    /// The first that matches gives the kind.
    conditions: Vec<(Kind, Pattern)>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Trees,
    Propbank,
}

#[derive(Debug)]
struct Pattern(Regex);

impl Pattern {
    fn matches(&self, text: &str) -> bool {
        self.0.is_match(text).unwrap_or(false)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Regex::new(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// The rules that come with the program, by name.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("keyaki", include_str!("../../../grammars/conditions/import-keyaki.toml")),
    ("keyaki-cues", include_str!("../../../grammars/conditions/import-keyaki-cues.toml")),
    ("penn", include_str!("../../../grammars/conditions/import-penn.toml")),
    ("propbank", include_str!("../../../grammars/conditions/import-propbank.toml")),
];

/// One sentence. Ranges count characters from its start.
#[derive(Default)]
struct Sentence {
    text: String,
    words: Vec<Range<usize>>,
    is_punctuation: Vec<bool>,
    /// Each event's word, with the words and the kind of each condition.
    events: Vec<(usize, Vec<Phrase>)>,
}

type Phrase = (Range<usize>, Kind);

impl Sentence {
    fn push(&mut self, space: &str, word: &str) {
        let start = self.words.last().map_or(0, |last| last.end + space.chars().count());
        self.text.extend([if self.words.is_empty() { "" } else { space }, word]);
        self.words.push(start..start + word.chars().count());
        self.is_punctuation.push(word.chars().all(|character| ",.;:!?-、。，".contains(character)));
    }

    /// The characters of a run of words, less the punctuation at its edges.
    fn span(&self, words: Range<usize>) -> Option<Range<usize>> {
        let mut kept = words.filter(|&word| !self.is_punctuation[word]);
        let first = kept.next()?;
        Some(self.words[first].start..self.words[kept.next_back().unwrap_or(first)].end)
    }
}

impl Rules {
    fn kind_of(&self, description: &str) -> Option<Kind> {
        self.conditions.iter().find(|(_, pattern)| pattern.matches(description)).map(|&(kind, _)| kind)
    }

    fn n_trimmed(&self, condition: &str) -> usize {
        let found = self.trim.as_ref().and_then(|trim| trim.0.find(condition).ok()?);
        found.map_or(0, |found| condition[found.start()..].chars().count())
    }

    /// One document for each file, with each sentence a paragraph.
    pub fn import(&self, corpus: &Corpus, types: &Types) -> (Vec<Document>, Vec<Error>) {
        let (mut sentences, mut errors) = (Vec::new(), Vec::new());
        let keep = |read: Result<(Result<Sentence, String>, Location), Error>| {
            match read {
                Ok((Ok(sentence), place)) => sentences.extend((!sentence.text.is_empty()).then_some((place, sentence))),
                Ok((Err(message), place)) => errors.push(place.error(message)),
                Err(error) => errors.push(error),
            }
            Ok::<_, Infallible>(())
        };
        let Ok(()) = match self.format {
            Format::Trees => penn::map_trees(corpus, |tree, place| (Ok(trees::read(self, tree)), place), keep),
            Format::Propbank => {
                conllu::map_sentences(corpus, |words, place| (propbank::read(self, words), place), keep)
            }
        };
        let files = sentences.chunk_by(|(first, _), (second, _)| first.file == second.file);
        (files.map(|file| document(self, corpus, file, types)).collect(), errors)
    }
}

fn document(rules: &Rules, corpus: &Corpus, sentences: &[(Location, Sentence)], types: &Types) -> Document {
    let file = &*sentences[0].0.file;
    let root = corpus.paths().iter().find(|root| Path::new(file).starts_with(root));
    let name = brat::document_name(root.map_or(Path::new("-"), |root| root), file);
    let text: String = sentences.iter().flat_map(|(_, sentence)| [&sentence.text, "\n\n"]).collect();
    let mut document = Document::blank(brat::Document::new(&name, text), types);
    let mut start = 0;
    for (_, sentence) in sentences {
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        for (word, conditions) in &sentence.events {
            let event = document.add_event(shifted(sentence.words[*word].clone()));
            for (span, kind) in
                conditions.iter().filter_map(|(words, kind)| Some((sentence.span(words.clone())?, *kind)))
            {
                let span = shifted(span);
                let n_trimmed = rules.n_trimmed(document.text().slice(span.clone()));
                document.add_link(event, span.start..span.end - n_trimmed, kind, None);
            }
        }
        start += sentence.text.chars().count() + 2;
    }
    document
}
