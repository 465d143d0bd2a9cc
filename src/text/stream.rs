//! A corpus of plain text as a stream of sentences.

use super::{Sentence, Tokenizer, after_sentence};
use crate::corpus::{Chunk, Corpus, Error, after_line, line_end};

/// No sentence is as long as this, so a text that has one lacks its stops or its line ends.
const MAX_TOKENS: usize = 10_000;

/// Runs `work` on batches of sentences in parallel, and gives each sentence with its result to `sink` in input order.
///
/// Without a tokenizer every line, even an empty one, is a sentence of ready-made tokens. Offsets count from the start
/// of the file's text. A sentence that is too long, or has bytes that are not text, is an error and then an empty one.
pub fn map_sentences<T: Send, E: Send>(
    corpus: &Corpus,
    tokenizer: Option<&Tokenizer>,
    work: impl Fn(&[Sentence]) -> Result<Vec<T>, E> + Sync,
    mut sink: impl FnMut(Result<(Sentence, T), Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_chunk = |chunk: Chunk| {
        let text = if chunk.is_lead_in() { "" } else { chunk.lossy_text() };
        let mut sentences = tokenizer.map_or_else(|| tokenized_lines(text), |tokenizer| tokenizer.sentences(text));
        let errors: Vec<_> = sentences.iter_mut().map(|sentence| empty_if_faulty(sentence, &chunk)).collect();
        (work(&sentences), sentences.into_iter().zip(errors), chunk)
    };
    let (mut n_bytes, mut n_chars) = (0, 0);
    let cut = if tokenizer.is_some() { after_sentence } else { after_line };
    corpus.clone().with_lead_in().map_chunks(cut, work_on_chunk, |worked| {
        let (results, sentences, chunk) = match worked {
            Ok(worked) => worked,
            Err(error) => return sink(Err(error)),
        };
        if chunk.starts_file() {
            (n_bytes, n_chars) = (0, 0);
        }
        for ((mut sentence, error), result) in sentences.zip(results?) {
            if let Some(error) = error {
                sink(Err(error))?;
            }
            sentence.shift(n_bytes, n_chars);
            sink(Ok((sentence, result)))?;
        }
        n_bytes += chunk.lossy_text().len();
        n_chars += chunk.lossy_text().chars().count();
        Ok(())
    })
}

fn empty_if_faulty(sentence: &mut Sentence, chunk: &Chunk) -> Option<Error> {
    let (bytes, n_tokens) = (sentence.bytes(), sentence.tokens.len());
    let error = chunk.slice(bytes.clone()).err().or_else(|| {
        let message = || format!("this sentence has {n_tokens} tokens; the limit is {MAX_TOKENS}");
        (n_tokens > MAX_TOKENS).then(|| chunk.error_at(bytes.start, message()))
    })?;
    *sentence = Sentence::default();
    Some(error)
}

/// A sentence of ready-made tokens for each line, with offsets into the whole text.
pub fn tokenized_lines(text: &str) -> Vec<Sentence> {
    let (mut n_bytes, mut n_chars) = (0, 0);
    let sentence = |line: &str| {
        let mut sentence = Sentence::tokenized(line);
        sentence.shift(n_bytes, n_chars);
        (n_bytes, n_chars) = (n_bytes + line.len(), n_chars + line.chars().count());
        sentence
    };
    text.split_inclusive(line_end(text)).map(sentence).collect()
}
