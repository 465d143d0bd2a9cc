//! Files of every kind as the examples of a Gram matrix.

use super::{Encoding, Graph, erase_relations, svmlight, whole_graph};
use crate::corpus::{Chunk, Corpus, Error, Kind, Location, whole_file};
use crate::discourse::{self, Format};
use crate::kernel::Collection;
use crate::tree::Tree;
use crate::{conllu, penn};

/// Tiny trees take far more memory than text, and a matrix of this many would take terabytes.
const MAX_EXAMPLES_IN_FILE: usize = 500_000;

const KINDS: &[Kind] = &[Kind::Trees, Kind::Conllu, Kind::Discourse, Kind::Examples];

/// How files become examples. The kind of each file is recognised from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub encoding: Encoding,
    /// Whether the relations of discourse graphs are erased.
    pub shape_only: bool,
    /// Whether all the trees of a file are one example.
    pub by_file: bool,
}

/// Where an example came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub location: Location,
    /// Its class in an SVM-light-TK file.
    pub class: Option<String>,
    /// Whether the example is malformed, so that an empty forest keeps its place.
    pub is_lost: bool,
}

struct Example {
    origin: Origin,
    graphs: Vec<Graph>,
}

impl Example {
    fn new(location: Location, trees: impl IntoIterator<Item = Tree>) -> Self {
        Self {
            origin: Origin { location, class: None, is_lost: false },
            graphs: trees.into_iter().map(|tree| (tree, Vec::new())).collect(),
        }
    }
}

impl Reading {
    /// Adds a corpus to a collection. Gives the origin of each example added, and each error, in order.
    pub fn read(self, corpus: &Corpus, collection: &mut Collection) -> Vec<Result<Origin, Error>> {
        let is_wanted =
            |name: &str, head: &str| Kind::of(name, head).is_among(KINDS) || discourse::holds_documents(name, head);
        let mut origins = Vec::new();
        let store = |examples: Result<Vec<Result<Example, Error>>, Error>| {
            for example in examples.unwrap_or_else(|error| vec![Err(error)]) {
                origins.push(example.map(|Example { origin, graphs }| {
                    collection.push_graphs(graphs.iter().map(|(tree, links)| (tree, &links[..])));
                    origin
                }));
            }
            Ok::<_, std::convert::Infallible>(())
        };
        let Ok(()) = corpus.clone().with_filter(is_wanted).map_chunks(whole_file, |file| self.read_file(&file), store);
        origins
    }

    fn read_file(self, file: &Chunk) -> Vec<Result<Example, Error>> {
        let mut examples: Vec<_> = self.read_items(file).take(MAX_EXAMPLES_IN_FILE + 1).collect();
        if examples.len() > MAX_EXAMPLES_IN_FILE {
            let message = format!("this file has more trees than the limit of {MAX_EXAMPLES_IN_FILE} for a kernel");
            return vec![Err(Location::file(file.name()).error(message))];
        }
        if self.by_file {
            let graphs =
                examples.extract_if(.., |example| example.is_ok()).flatten().flat_map(|example| example.graphs);
            let whole = Example { graphs: graphs.collect(), ..Example::new(Location::file(file.name()), []) };
            examples.push(Ok(whole));
        }
        examples
    }

    fn read_items(self, file: &Chunk) -> Box<dyn Iterator<Item = Result<Example, Error>> + '_> {
        let format = Format::detect(file.name(), file.lossy_text());
        if file.kind() == Kind::Examples {
            let example = |svmlight::Line { location, class, trees }| {
                let mut example = Example::new(location, trees);
                example.origin.class = Some(class);
                example
            };
            Box::new(svmlight::read(file).flat_map(move |line| in_place(line.map(example))))
        } else if file.kind() == Kind::Conllu && !matches!(format, Some(Format::Tok | Format::Tok2023)) {
            let mut reader = conllu::Reader::new(file);
            let next = move || {
                Some(reader.next()?.and_then(|sentence| {
                    let tree = self.encoding.to_tree(&sentence).map_err(|message| reader.location().error(message))?;
                    Ok(Example::new(reader.location(), [tree]))
                }))
            };
            Box::new(std::iter::from_fn(next).flat_map(in_place))
        } else if let Some(format) = format.filter(|_| file.kind() != Kind::Trees) {
            let documents = discourse::read_as(format, file);
            let is_alone = documents.len() == 1;
            let example = move |document: discourse::Document| {
                let mut graph = whole_graph(&document)?;
                if self.shape_only {
                    erase_relations(&mut graph);
                }
                let place = if is_alone { document.file } else { format!("{}#{}", document.file, document.name) };
                Ok(Example { graphs: vec![graph], ..Example::new(Location::file(place), []) })
            };
            Box::new(documents.into_iter().map(move |document| example(document?)).flat_map(in_place))
        } else if let Err(refusal) = file.expect(KINDS) {
            Box::new(std::iter::once(Err(refusal)))
        } else {
            let mut reader = penn::Reader::new(file);
            let next = move || {
                let example = reader.next()?.map(|tree| Example::new(reader.location(), [tree]));
                Some(in_place(example).take(if reader.has_lost_tree() { 2 } else { 1 }))
            };
            Box::new(std::iter::from_fn(next).flatten())
        }
    }
}

/// An example; or its error, and then an empty one in its place.
fn in_place(example: Result<Example, Error>) -> impl Iterator<Item = Result<Example, Error>> {
    let origin = |error: &Error| Origin { location: error.location.clone(), class: None, is_lost: true };
    let empty = example.as_ref().err().map(|error| Ok(Example { origin: origin(error), graphs: Vec::new() }));
    std::iter::once(example).chain(empty)
}
