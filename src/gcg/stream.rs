//! A corpus of trees or derivations as a stream of dependency graphs.

use std::convert::Infallible;

use super::{Grammar, Graph};
use crate::corpus::{Chunk, Corpus, Error, Location, after_line, has_extension};
use crate::penn;

type Read = Result<(Location, Graph), Error>;

/// Runs `work` on the graph of each Penn tree or derivation in parallel, and gives the results, and the errors, to `sink`
/// in input order. An empty line before a derivation on one line is a sentence with no words, as conversion writes it.
pub fn map_graphs<T: Send, E>(
    corpus: &Corpus,
    grammar: &Grammar,
    work: impl Fn(Graph) -> T + Sync,
    mut sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_chunk = |chunk: Chunk| -> Vec<_> {
        read_trees(&chunk, grammar).into_iter().map(|read| read.map(|(_, graph)| work(graph))).collect()
    };
    corpus.clone().with_filter(penn::holds_trees).map_chunks(before_empty_lines, work_on_chunk, |results| match results
    {
        Ok(results) => results.into_iter().try_for_each(&mut sink),
        Err(error) => sink(Err(error)),
    })
}

/// Keeps empty lines in one chunk with the tree after them.
fn before_empty_lines(bytes: &[u8]) -> Option<usize> {
    let start = penn::cut(bytes)?;
    let end = bytes[..start].trim_ascii_end().len();
    (end > 0).then(|| memchr::memchr(b'\n', &bytes[end..start]).map_or(start, |at| end + at + 1))
}

/// The graphs of Penn trees, of derivations, or of lines of JSON. Sentences with no words are left out.
pub fn read_graphs(corpus: &Corpus, grammar: &Grammar) -> Vec<Read> {
    let cut = |bytes: &[u8]| if is_json(bytes) { after_line(bytes) } else { penn::cut(bytes) };
    let filter = |name: &str, head: &str| has_extension(name, &["json", "jsonl"]) || penn::holds_trees(name, head);
    let read = |chunk: Chunk| {
        if is_json(chunk.lossy_text().as_bytes()) { read_json(&chunk) } else { read_trees(&chunk, grammar) }
    };
    let mut graphs = Vec::new();
    let Ok(()) = corpus.clone().with_filter(filter).map_chunks(cut, read, |read| {
        graphs.extend(read.unwrap_or_else(|error| vec![Err(error)]));
        Ok::<_, Infallible>(())
    });
    graphs.retain(|read| !read.as_ref().is_ok_and(|(_, graph)| graph.tokens().len() == 0));
    graphs
}

fn is_json(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"{")
}

fn read_json(chunk: &Chunk) -> Vec<Read> {
    let read = |(number, line): (usize, &str)| {
        let place = Location::line(chunk.name(), number);
        serde_json::from_str(line).map(|graph| (place.clone(), graph)).map_err(|error| place.error(error))
    };
    let lines =
        |text| (chunk.start().line.unwrap_or(1)..).zip(str::lines(text)).filter(|(_, line)| !line.trim().is_empty());
    chunk.text().map_or_else(|error| vec![Err(error)], |text| lines(text).map(read).collect())
}

fn read_trees(chunk: &Chunk, grammar: &Grammar) -> Vec<Read> {
    let lines: Vec<_> = chunk.lossy_text().lines().map(str::trim).collect();
    let (mut reader, mut graphs) = (penn::Reader::new(chunk), Vec::new());
    while let Some(read) = reader.advance() {
        if let Err(error) = read {
            graphs.push(Err(error));
            continue;
        }
        let (place, tree) = (reader.location(), reader.tree());
        if place.column == Some(1)
            && let Some([earlier @ .., line]) = lines.get(..=place.line.unwrap_or(1) - chunk.start().line.unwrap_or(1))
            && let n_empty @ 1.. = earlier.iter().rev().take_while(|line| line.is_empty()).count()
            && line.matches('(').count() == line.matches(')').count()
            && grammar.is_derivation(tree)
        {
            graphs.extend(std::iter::repeat_n(Ok((place.clone(), Graph::default())), n_empty));
        }
        graphs.push(grammar.analyse(tree).map(|graph| (place.clone(), graph)).map_err(|fault| place.error(fault)));
    }
    graphs
}
