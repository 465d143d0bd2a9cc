//! A corpus of plain text as a stream of sentences.

use super::{Sentence, Tokenizer, after_sentence};
use crate::corpus::{Chunk, Corpus, Error, after_line};

/// Runs `work` on batches of sentences in parallel, and gives each sentence with its result to `sink` in input order.
///
/// Without a tokenizer every line, even an empty one, is a sentence of ready-made tokens. Offsets count from the start
/// of the file's text. A sentence with bytes that are not text is kept, with U+FFFD for them, after an error.
pub fn map_sentences<T: Send, E: Send>(
    corpus: &Corpus,
    tokenizer: Option<&Tokenizer>,
    work: impl Fn(&[Sentence]) -> Result<Vec<T>, E> + Sync,
    mut sink: impl FnMut(Result<(Sentence, T), Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_chunk = |chunk: Chunk| {
        let text = if chunk.is_lead_in() { "" } else { chunk.lossy_text() };
        let sentences = tokenizer.map_or_else(|| tokenized_lines(text), |tokenizer| tokenizer.sentences(text));
        (work(&sentences), sentences, chunk)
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
        for (mut sentence, result) in sentences.into_iter().zip(results?) {
            if let Err(error) = chunk.slice(sentence.bytes()) {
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

/// A sentence of ready-made tokens for each line, with offsets into the whole text.
pub fn tokenized_lines(text: &str) -> Vec<Sentence> {
    let (mut n_bytes, mut n_chars) = (0, 0);
    let sentence = |line: &str| {
        let mut sentence = Sentence::tokenized(line);
        sentence.shift(n_bytes, n_chars);
        (n_bytes, n_chars) = (n_bytes + line.len(), n_chars + line.chars().count());
        sentence
    };
    text.split_inclusive('\n').map(sentence).collect()
}
