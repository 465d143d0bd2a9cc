//! Drawing the trees, graphs or documents of a corpus.

use std::io::{self, BufRead};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{bail, ensure};

use super::{Remarks, Result};
use crate::corpus::{self, Corpus, Kind, Location};
use crate::discourse::{self, Document};
use crate::draw::discourse::{Classic, Diagram};
use crate::draw::svg::Picture;
use crate::draw::{Arcs, Drawing, Phrases, TooLarge, latex};
use crate::gcg::Grammar;
use crate::tree::Tree;
use crate::{brat, conllu, penn};

/// A document is put together in memory, and no viewer copes with a whole corpus.
const MAX_IN_DOCUMENT: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Input {
    /// Penn trees or derivations
    Trees,
    Conllu,
    /// Any discourse format
    Discourse,
    /// Any discourse format, drawn as an RST tree
    Rst,
    /// Pairs of .txt and .ann files
    Brat,
}

impl Input {
    /// By the first input. Whatever shows no other form is taken to hold trees.
    fn of(corpus: &Corpus) -> Self {
        let name = corpus.name();
        let head = match corpus.paths().first() {
            Some(path) if path.is_dir() || corpus::has_extension(&name, &["zip"]) => return Self::of_folder(path),
            // A pipe can be read only once, so this looks at its buffer and takes nothing out.
            Some(path) if path == Path::new("-") => {
                io::stdin().lock().fill_buf().map(|start| String::from_utf8_lossy(start).into_owned()).ok()
            }
            Some(path) if path.is_file() => corpus.head(),
            _ => None,
        };
        let head = head.unwrap_or_default();
        match Kind::of(&name, &head) {
            Kind::Conllu => Self::Conllu,
            Kind::Standoff => Self::Brat,
            Kind::Text if Path::new(&name).with_extension("ann").is_file() => Self::Brat,
            _ if discourse::holds_documents(&name, &head) => Self::Discourse,
            Kind::Json => Self::Discourse,
            _ => Self::Trees,
        }
    }

    /// A corpus such as GUM has files of several forms, and then the first of these wins.
    fn of_folder(folder: &Path) -> Self {
        let has = |filter: fn(&str, &str) -> bool| Corpus::new([folder]).with_filter(filter).head().is_some();
        if has(|name, head| Kind::of(name, head).is_among(&[Kind::Trees])) {
            Self::Trees
        } else if has(|name, head| Kind::of(name, head) != Kind::Conllu && discourse::holds_documents(name, head)) {
            Self::Discourse
        } else if has(|name, head| Kind::of(name, head) == Kind::Conllu) {
            Self::Conllu
        } else if has(|name, head| Kind::of(name, head) == Kind::Standoff) {
            Self::Brat
        } else {
            Self::Trees
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Output {
    Text,
    Svg,
    Latex,
}

impl Output {
    /// One drawing by itself. Text takes at most `width` columns.
    pub fn render(self, drawing: &dyn Drawing, width: usize) -> String {
        match self {
            Self::Text => drawing.to_text(width),
            Self::Svg => drawing.to_svg().finish(),
            Self::Latex => drawing.to_latex(),
        }
    }
}

pub struct Options<'a> {
    pub input: Option<Input>,
    pub output: Output,
    /// Whether a tree or a document is drawn as its dependencies.
    pub as_dependencies: bool,
    /// Whether a document is drawn as the classic RST diagram.
    pub is_classic: bool,
    /// The units of that diagram, if not all.
    pub units: Option<RangeInclusive<usize>>,
    /// The sentences to draw, counted from 1; or none for all.
    pub numbers: &'a [NonZeroUsize],
    /// The columns that a text drawing may take.
    pub width: usize,
    pub grammar: &'a Grammar,
}

enum Sentence {
    Tree(Tree),
    Graph(Result<Arcs, TooLarge>),
    Discourse(Box<Document>),
}

enum Drawn {
    Text(String),
    Svg(Picture),
    Latex(String),
}

/// Where only some sentences are wanted, each waits to be drawn until its number is known.
enum Item {
    Read(Sentence, Location),
    Drawn(Result<Drawn>),
}

/// Ends the reading once the last sentence that was asked for is drawn.
#[derive(Debug, thiserror::Error)]
#[error("done")]
struct Done;

/// Gives `sink` the text drawings one by one, or one SVG or LaTeX document with them all.
pub fn draw(
    corpus: &Corpus,
    options: &Options,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let is_drawable = !options.is_classic || options.output != Output::Text;
    ensure!(is_drawable, "the classic diagram is too wide for text; write it as .svg or .tex");
    let (mut n_drawn, mut pictures, mut environments) = (0, Vec::new(), String::new());
    options.for_each_drawing(corpus, remarks, |drawn| {
        n_drawn += 1;
        match drawn {
            Drawn::Text(text) => sink(&[if n_drawn > 1 { "\n" } else { "" }, &text].concat())?,
            _ if n_drawn > MAX_IN_DOCUMENT => {
                let option = remarks.style().option("number");
                bail!("a document holds at most {MAX_IN_DOCUMENT} drawings; choose some with {option}")
            }
            Drawn::Svg(picture) => pictures.push(picture),
            Drawn::Latex(environment) => environments += &environment,
        }
        Ok(())
    })?;
    ensure!(n_drawn > 0 || options.output == Output::Text, "there is nothing to draw");
    match options.output {
        Output::Text => Ok(()),
        Output::Svg => sink(&Picture::stack(pictures).finish()),
        Output::Latex => sink(&latex::document(&environments)),
    }
}

fn annotated_lines(corpus: &Corpus) -> impl Iterator<Item = Result<(Sentence, Location), corpus::Error>> {
    let (documents, errors) = brat::read_all(corpus);
    let lines = |document: brat::Document| {
        Arcs::from_standoff(&document).into_iter().map(move |arcs| Ok((Sentence::Graph(arcs), document.source.clone())))
    };
    documents.into_iter().flat_map(lines).chain(errors.into_iter().map(Err))
}

impl Options<'_> {
    fn for_each_drawing(
        &self,
        corpus: &Corpus,
        remarks: &Remarks,
        mut write: impl FnMut(Drawn) -> Result<()>,
    ) -> Result<()> {
        let (mut n_read, last) = (0, self.numbers.iter().max().map(|last| last.get()));
        let item = |sentence, location| match last {
            Some(_) => Item::Read(sentence, location),
            None => Item::Drawn(self.draw(&sentence, location)),
        };
        let mut take = |read: Result<Item, corpus::Error>| {
            n_read += 1;
            let is_wanted = last.is_none() || self.numbers.iter().any(|number| number.get() == n_read);
            if let Some(item) = remarks.ok(read)?.filter(|_| is_wanted) {
                let drawn = match item {
                    Item::Read(sentence, location) => self.draw(&sentence, location),
                    Item::Drawn(drawn) => drawn,
                };
                remarks.ok(drawn)?.map_or(Ok(()), &mut write)?;
            }
            if last == Some(n_read) { Err(anyhow::Error::new(Done)) } else { Ok(()) }
        };
        let in_file = |document: Document| {
            let location = Location::file(&document.file[..]);
            item(Sentence::Discourse(Box::new(document)), location)
        };
        let reading = match self.input.or(self.is_classic.then_some(Input::Rst)).unwrap_or_else(|| Input::of(corpus)) {
            Input::Conllu => {
                conllu::map_sentences(corpus, |read, at| item(Sentence::Graph(Arcs::from_sentence(read)), at), take)
            }
            Input::Trees => penn::map_trees(corpus, |tree, at| item(Sentence::Tree(tree.clone()), at), take),
            Input::Discourse | Input::Rst => discourse::map_documents(corpus, in_file, take),
            Input::Brat => annotated_lines(corpus).try_for_each(|read| take(read.map(|(line, at)| item(line, at)))),
        };
        match (reading, last) {
            (Err(error), _) if error.is::<Done>() => Ok(()),
            (Ok(()), Some(last)) => bail!("there is no sentence {last}: the input has {n_read}"),
            (reading, _) => reading,
        }
    }

    fn draw(&self, sentence: &Sentence, location: Location) -> Result<Drawn> {
        let drawing = self.drawing(sentence).map_err(|error| error.context(location))?;
        Ok(match self.output {
            Output::Text => Drawn::Text(drawing.to_text(self.width)),
            Output::Svg => Drawn::Svg(drawing.to_svg()),
            Output::Latex => Drawn::Latex(drawing.to_latex()),
        })
    }

    fn drawing<'a>(&'a self, sentence: &'a Sentence) -> Result<Box<dyn Drawing + 'a>> {
        Ok(match sentence {
            Sentence::Tree(tree) if self.as_dependencies => Box::new(Arcs::from_graph(&self.grammar.analyse(tree)?)?),
            Sentence::Tree(tree) => Box::new(Phrases::new(tree, self.grammar)?),
            Sentence::Graph(arcs) => Box::new(arcs.clone()?),
            Sentence::Discourse(document) if self.is_classic => Box::new(Classic::new(document, self.units.clone())?),
            Sentence::Discourse(document) if self.as_dependencies => Box::new(Diagram::arcs(document)),
            Sentence::Discourse(document) if self.input == Some(Input::Rst) => Box::new(Diagram::rst(document)),
            Sentence::Discourse(document) => Box::new(Diagram::of(document)),
        })
    }
}
