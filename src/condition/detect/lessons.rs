//! Annotated documents as the sentences that the Japanese network learns from.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sentence::{Mention, Sentence};
use super::{Error, Grammar, Language, Tools, mark_events};
use crate::condition::Document;
use crate::japanese::train::{self, Phrase};

/// The sentences of `documents`. In `phrases`, the same texts may have any other phrases marked as conditions.
pub fn annotated_sentences(
    documents: &[Document],
    phrases: &[Document],
    tools: &Tools,
) -> Result<Vec<train::Sentence>, Error> {
    let mut sentences = read(documents, tools)?;
    let mut others: FxHashMap<_, _> = read(phrases, tools)?.into_iter().map(|one| (one.text, one.phrases)).collect();
    for sentence in &mut sentences {
        let others = others.remove(&sentence.text).unwrap_or_default();
        sentence.phrases.extend(others.into_iter().map(|phrase| Phrase { kind: None, ..phrase }));
    }
    Ok(sentences)
}

fn read(documents: &[Document], tools: &Tools) -> Result<Vec<train::Sentence>, Error> {
    let (grammar, mut sentences) = (Grammar::built_in(Language::Japanese), Vec::new());
    for document in documents.iter().filter(|document| !document.events().is_empty()) {
        Language::Japanese.expect_in(document)?;
        let mut paragraphs = tools.paragraphs(&grammar, document)?;
        mark_events(&mut paragraphs, document);
        sentences.extend(paragraphs.iter().flat_map(|one| &one.sentences).map(|one| annotated(one, document)));
    }
    Ok(sentences)
}

/// A condition in another sentence is beyond the network.
fn annotated(sentence: &Sentence, document: &Document) -> train::Sentence {
    let Range { start, end } = sentence.bytes;
    let own = |bytes: &Range<usize>| bytes.start.saturating_sub(start)..bytes.end - start;
    let head = |mention: &Mention| own(&sentence.words[sentence.head_of((mention.first, mention.last))].bytes);
    let mut phrases: Vec<Phrase> = Vec::new();
    for mention in &sentence.events {
        for condition in document.conditions_of(&document.events()[mention.event]) {
            let bytes = document.text().bytes(condition.span.clone());
            if !(start + 1..=end).contains(&bytes.end) {
                continue;
            }
            let (bytes, kind) = (own(&bytes), Some(condition.kind as usize));
            match phrases.iter_mut().find(|phrase| phrase.bytes.end == bytes.end) {
                Some(phrase) => phrase.events.push(head(mention)),
                None => phrases.push(Phrase { bytes, kind, events: vec![head(mention)] }),
            }
        }
    }
    let text = document.text().as_str()[start..end].to_owned();
    train::Sentence { text, events: sentence.events.iter().map(head).collect(), phrases }
}
