use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;

use super::Context;
use super::flags::{GrammarArgs, by_extension};
use crate::job::draw::{self, Input, Options, Output};

/// Draw trees, derivations, dependency graphs, discourse trees and brat annotations
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    /// The form of the input [default: told from the first input, or else trees]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Input>,
    /// The form of the output [default: by the output's extension, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Output>,
    /// Draw the dependency graph of each tree or derivation
    #[arg(long)]
    deps: bool,
    /// Draw a discourse file as the classic RST diagram, in SVG or LaTeX
    #[arg(long, conflicts_with = "deps")]
    classic: bool,
    /// Draw only these units of that diagram, as in 3-9
    #[arg(long, value_name = "FIRST-LAST", value_parser = units, conflicts_with = "deps")]
    units: Option<RangeInclusive<usize>>,
    /// Draw only these sentences, counted from 1
    #[arg(short, long, value_name = "N", value_delimiter = ',')]
    number: Vec<NonZeroUsize>,
    /// Columns that a text drawing may take [default: the terminal's, or else 120]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    #[command(flatten)]
    grammar: GrammarArgs,
}

fn units(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let units = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    units.filter(|units| *units.start() > 0 && !units.is_empty()).ok_or("expected units such as 3-9, counted from 1")
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let is_raster = by_extension(context, &[(&["png", "pdf", "jpg"], ())]).is_some();
        ensure!(self.to.is_some() || !is_raster, "drawings are written as text, .svg or .tex");
        let implied = by_extension(context, &[(&["svg"], Output::Svg), (&["tex"], Output::Latex)]);
        let terminal = terminal_size::terminal_size().filter(|_| context.writes_to_terminal());
        let options = Options {
            input: self.from,
            output: self.to.or(implied).unwrap_or(Output::Text),
            as_dependencies: self.deps,
            is_classic: self.classic || self.units.is_some(),
            units: self.units,
            numbers: &self.number,
            width: self.width.or(terminal.map(|(width, _)| width.0.into())).unwrap_or(120),
            grammar: &self.grammar.load()?,
        };
        draw::draw(&context.corpus(&self.files), &options, &context.remarks(), |text| context.write_text(text))
    }
}
