//! Keeping text in other languages from the built-in models, which would analyse it as if it were English.

use std::sync::{Mutex, PoisonError};

use super::Remarks;
use crate::corpus::{Chunk, Corpus, Kind, Location};
use crate::text::{Tokenizer, foreign_sentence, foreign_text};

const OPTION: &str = "any-language";

/// Refuses whole files, and counts single sentences for a warning. Any number of threads may share it.
pub(super) struct LanguageCheck {
    is_on: bool,
    /// A language that the job reads besides English.
    also_read: Option<&'static str>,
    /// How many sentences are foreign, with the place and the language of the first.
    found: Mutex<Option<(usize, Location, &'static str)>>,
}

impl LanguageCheck {
    pub fn new(is_on: bool, also_read: Option<&'static str>) -> Self {
        Self { is_on, also_read, found: Mutex::default() }
    }

    #[cfg(feature = "neural")]
    pub fn of_discourse(models: &super::Models) -> Self {
        Self::new(models.discourse_file().is_none() && !models.any_language, Some("Japanese"))
    }

    /// The corpus, but refusing each text that plainly opens in another language.
    pub fn screen(&self, corpus: Corpus, remarks: &Remarks) -> Corpus {
        let (also_read, option) = (self.also_read, remarks.style().switch(OPTION));
        let objection = move |head: &str| {
            let language = foreign_text(head).filter(|&language| Some(language) != also_read)?;
            Some(format!(
                "this seems to be {language}, and the model is for English; {option} analyses it all the same"
            ))
        };
        if self.is_on { corpus.with_screen(Kind::Text, objection) } else { corpus }
    }

    pub fn sentence(&self, text: &str, location: impl FnOnce() -> Location) {
        let language = self.is_on.then(|| foreign_sentence(text)).flatten();
        let Some(language) = language.filter(|&language| Some(language) != self.also_read) else { return };
        let (location, mut found) = (location(), self.found.lock().unwrap_or_else(PoisonError::into_inner));
        let order = |at: &Location| (at.file.clone(), at.line, at.column);
        *found = Some(match found.take() {
            Some((count, first, its_language)) if order(&first) <= order(&location) => (count + 1, first, its_language),
            later => (later.map_or(1, |(count, ..)| count + 1), location, language),
        });
    }

    /// Looks at each sentence of some prose.
    pub fn prose(&self, chunk: &Chunk) {
        let (text, mut location, mut n_passed) = (chunk.lossy_text(), chunk.start().clone(), 0);
        for bytes in Tokenizer::english().sentences(text).iter().map(|sentence| sentence.bytes()) {
            location.advance(&text[std::mem::replace(&mut n_passed, bytes.start)..bytes.start]);
            self.sentence(&text[bytes], || location.clone());
        }
    }

    pub fn warn(&self, remarks: &Remarks) {
        match self.found.lock().unwrap_or_else(PoisonError::into_inner).take() {
            None => {}
            Some((1, place, language)) => {
                remarks.warn(format_args!("{place}: 1 sentence seems to be {language}, but was analysed as English"));
            }
            Some((count, place, language)) => remarks.warn(format_args!(
                "{count} sentences seem not to be English, but were analysed as English; the first, at {place}, seems \
                 to be {language}"
            )),
        }
    }
}
