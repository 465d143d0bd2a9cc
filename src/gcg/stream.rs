//! The dependency graphs of a corpus, for scoring.

use std::convert::Infallible;

use super::{Grammar, Graph};
use crate::corpus::{Chunk, Corpus, Error, Kind, Location, after_line, map_in_order};
use crate::penn;

type Read = Result<(Location, Graph), Error>;

/// The graphs of Penn trees, of derivations, or of lines of JSON. Sentences with no words are left out.
pub fn read_graphs(corpus: &Corpus, grammar: &Grammar) -> Vec<Read> {
    let corpus = corpus.clone().with_kinds(&[Kind::Trees, Kind::Json]);
    let cut = |kind| if kind == Kind::Json { after_line } else { penn::cut };
    let read = |chunk: Result<Chunk, Error>| match chunk {
        Ok(chunk) if chunk.kind() == Kind::Json => read_json(&chunk),
        Ok(chunk) => read_trees(&chunk, grammar),
        Err(error) => vec![Err(error)],
    };
    let mut graphs = Vec::new();
    let keep = |read: Vec<Read>| {
        graphs.extend(read);
        Ok::<_, Infallible>(())
    };
    let Ok(()) = map_in_order(|send| corpus.for_each_chunk(cut, send), read, keep);
    graphs.retain(|read| !read.as_ref().is_ok_and(|(_, graph)| graph.tokens().len() == 0));
    graphs
}

fn read_json(chunk: &Chunk) -> Vec<Read> {
    let read = |(number, line): (usize, &str)| {
        let place = Location::line(chunk.name(), number);
        match serde_json::from_str(line) {
            Ok(Some(graph)) => Ok((place, graph)),
            Ok(None) => Err(place.error("this sentence has no graph, since its tree could not be read")),
            Err(error) => Err(place.error(error)),
        }
    };
    let lines =
        |text| (chunk.start().line.unwrap_or(1)..).zip(str::lines(text)).filter(|(_, line)| !line.trim().is_empty());
    chunk.text().map_or_else(|error| vec![Err(error)], |text| lines(text).map(read).collect())
}

fn read_trees(chunk: &Chunk, grammar: &Grammar) -> Vec<Read> {
    let mut reader = penn::Reader::new(chunk);
    let analyse = |place: Location, tree: &_| match grammar.analyse(tree) {
        Ok(graph) => Ok((place, graph)),
        Err(fault) => Err(place.error(fault)),
    };
    std::iter::from_fn(|| Some(reader.advance()?.and_then(|()| analyse(reader.location(), reader.tree())))).collect()
}
