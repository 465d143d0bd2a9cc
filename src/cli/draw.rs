use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Context;
use super::flags::GrammarArgs;
use crate::corpus::{Error, Location, has_extension, without_gz};
use crate::discourse::{self, Document};
use crate::draw::discourse::Diagram;
use crate::draw::svg::Picture;
use crate::draw::{Arcs, Drawing, Phrases, TooLarge, latex};
use crate::gcg::Grammar;
use crate::tree::Tree;
use crate::{conllu, penn};

/// A document is put together in memory, and no viewer copes with a whole corpus.
const MAX_IN_DOCUMENT: usize = 500;

/// Draw trees, derivations, dependency graphs and discourse trees
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    /// The form of the input [default: by the first file's extension, or else trees]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Input>,
    /// The form of the output [default: by the output's extension, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Output>,
    /// Draw the dependency graph of each tree or derivation
    #[arg(long)]
    deps: bool,
    /// Draw only these sentences, counted from 1
    #[arg(short, long, value_name = "N", value_delimiter = ',')]
    number: Vec<NonZeroUsize>,
    /// Columns that a text drawing may take [default: the terminal's, or else 120]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    #[command(flatten)]
    grammar: GrammarArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Input {
    /// Penn trees or derivations
    Trees,
    Conllu,
    /// Any discourse format
    Discourse,
    /// Any discourse format, drawn as an RST tree
    Rst,
}

impl Input {
    fn named(path: Option<&Path>) -> Self {
        match path {
            _ if is_named(path, &["conllu", "conll", "conllx"]) => Self::Conllu,
            Some(file) if is_named(path, &["json"]) || discourse::holds_documents(&file.to_string_lossy(), "") => {
                Self::Discourse
            }
            _ => Self::Trees,
        }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    Text,
    Svg,
    Latex,
}

enum Sentence {
    Tree(Tree),
    Graph(Result<Arcs, TooLarge>),
    Discourse(Box<Document>),
}

/// Ends the reading once the last sentence that was asked for is drawn.
#[derive(Debug, thiserror::Error)]
#[error("done")]
struct Done;

fn is_named(path: Option<&Path>, extensions: &[&str]) -> bool {
    path.is_some_and(|path| has_extension(without_gz(&path.to_string_lossy()), extensions))
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let output = match (self.to, context.output_path()) {
            (Some(output), _) => output,
            (_, path) if is_named(path, &["svg"]) => Output::Svg,
            (_, path) if is_named(path, &["tex"]) => Output::Latex,
            (_, path) if is_named(path, &["png", "pdf", "jpg"]) => bail!("drawings are written as text, .svg or .tex"),
            _ => Output::Text,
        };
        let terminal = terminal_size::terminal_size().filter(|_| context.writes_to_terminal());
        let width = self.width.or(terminal.map(|(width, _)| width.0.into())).unwrap_or(120);
        let (mut n_drawn, mut pictures, mut environments) = (0, Vec::new(), String::new());
        self.for_each_drawing(context, |drawing, context| {
            n_drawn += 1;
            match output {
                Output::Text => write!(context, "{}{}", if n_drawn > 1 { "\n" } else { "" }, drawing.to_text(width))?,
                _ if n_drawn > MAX_IN_DOCUMENT => {
                    bail!("a document holds at most {MAX_IN_DOCUMENT} drawings; choose some with --number")
                }
                Output::Svg => pictures.push(drawing.to_svg()),
                Output::Latex => environments += &drawing.to_latex(),
            }
            Ok(())
        })?;
        match output {
            Output::Text => {}
            _ if n_drawn == 0 => bail!("there is nothing to draw"),
            Output::Svg => write!(context, "{}", Picture::stack(pictures).finish())?,
            Output::Latex => write!(context, "{}", latex::document(&environments))?,
        }
        Ok(())
    }

    fn for_each_drawing(
        &self,
        context: &mut Context,
        mut write: impl FnMut(&dyn Drawing, &mut Context) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (corpus, grammar) = (context.corpus(&self.files), self.grammar.load()?);
        let (mut n_read, last) = (0, self.number.iter().max().map(|last| last.get()));
        let take = |read: Result<(Sentence, Location), Error>| {
            n_read += 1;
            if let Some((sentence, location)) = context.ok(read)
                && (last.is_none() || self.number.iter().any(|number| number.get() == n_read))
            {
                let drawing = self.drawing(&sentence, &grammar).map_err(|error| location.error(error));
                context.ok(drawing).map_or(Ok(()), |drawing| write(&*drawing, context))?;
            }
            if last == Some(n_read) { Err(anyhow::Error::new(Done)) } else { Ok(()) }
        };
        let in_file = |document: Document| {
            let location = Location::file(&document.file[..]);
            (Sentence::Discourse(Box::new(document)), location)
        };
        let reading = match self.from.unwrap_or_else(|| Input::named(self.files.first().map(PathBuf::as_path))) {
            Input::Conllu => {
                conllu::map_sentences(&corpus, |read, at| (Sentence::Graph(Arcs::from_sentence(read)), at), take)
            }
            Input::Trees => penn::map_trees(&corpus, |tree, at| (Sentence::Tree(tree.clone()), at), take),
            Input::Discourse | Input::Rst => discourse::map_documents(&corpus, in_file, take),
        };
        match (reading, last) {
            (Err(error), _) if error.is::<Done>() => Ok(()),
            (Ok(()), Some(last)) => bail!("there is no sentence {last}: the input has {n_read}"),
            (reading, _) => reading,
        }
    }

    fn drawing<'a>(&self, sentence: &'a Sentence, grammar: &'a Grammar) -> anyhow::Result<Box<dyn Drawing + 'a>> {
        Ok(match sentence {
            Sentence::Tree(tree) if self.deps => Box::new(Arcs::from_graph(&grammar.analyse(tree)?)?),
            Sentence::Tree(tree) => Box::new(Phrases::new(tree, grammar)?),
            Sentence::Graph(arcs) => Box::new(arcs.clone()?),
            Sentence::Discourse(document) if self.deps => Box::new(Diagram::arcs(document)),
            Sentence::Discourse(document) if self.from == Some(Input::Rst) => Box::new(Diagram::rst(document)),
            Sentence::Discourse(document) => Box::new(Diagram::of(document)),
        })
    }
}
