use std::io::Write;
use std::path::PathBuf;

use super::Context;
use super::flags::{GrammarArgs, JSON, by_extension};
use crate::gcg::{self, Graph};

/// Print the dependencies of derivations or Penn trees
///
/// Penn trees are converted first.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// The form of the output [default: by the output's extension, or else table]
    #[arg(long, value_name = "FORMAT")]
    to: Option<GraphFormat>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum GraphFormat {
    /// The sentence, then one arc a line
    Table,
    /// One object a line
    Json,
    /// CoNLL-U with the graph in DEPS
    Conllu,
}

impl GraphFormat {
    /// One sentence's output, with its line ends.
    pub fn render(self, graph: &Graph) -> String {
        match self {
            Self::Table => graph.to_table() + "\n",
            Self::Json => serde_json::to_string(graph).expect("a graph is plain data") + "\n",
            // CoNLL-U has no empty sentence.
            Self::Conllu if graph.tokens().len() == 0 => String::new(),
            Self::Conllu => graph.to_conllu(),
        }
    }
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, GraphFormat::Json), (&["conllu"], GraphFormat::Conllu)]);
        let to = self.to.or(implied).unwrap_or(GraphFormat::Table);
        let grammar = self.grammar.load()?;
        let format = if self.json { GraphFormat::Json } else { to };
        let render = |graph: Graph| format.render(&graph);
        Ok(gcg::map_graphs(&context.corpus(&self.files), grammar, render, |text| {
            context.ok(text).map_or(Ok(()), |text| context.write_all(text.as_bytes()))
        })?)
    }
}
