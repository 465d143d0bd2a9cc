use std::path::PathBuf;

use super::Context;
use super::flags::{GrammarArgs, JSON, ParserArgs, SplittingArgs, by_extension, own_copy};
use crate::corpus;
use crate::gcg::Dialect;
use crate::job::{self, Analyser, Models, ParseFormat as Format};
use crate::parser::MAX_N_BEST;
use crate::text::Tokenizer;
use crate::{traces, ud};

const GRAMMAR: &str =
    "Your copy of the grammar, from `treeform grammar`; with --to ud or penn, of the folder of that name";

/// Parse English text into derivations, dependencies, Penn trees or Universal Dependencies
///
/// A sentence with no whole derivation becomes FRAGMENTS over well-typed pieces, and is named on standard error.
#[derive(clap::Args)]
#[command(mut_arg("grammar", |flag| flag.help(GRAMMAR)))]
pub struct Args {
    /// Files, folders or archives of plain text [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    splitting: SplittingArgs,
    /// How to split text: a changed copy of grammars/english-tokens.toml
    #[arg(long, value_name = "FILE", conflicts_with = "tokenized")]
    rules: Option<PathBuf>,
    /// The form of the output [default: by the output's extension, or else derivation]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// How to write derivations
    #[arg(long, value_name = "NAME", default_value = "treeform")]
    dialect: Dialect,
    /// Give up to N analyses of each sentence, best first, each with its confidence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_N_BEST as i64))]
    nbest: Option<u8>,
    #[command(flatten)]
    model: ParserArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, Format::Json), (&["conllu"], Format::Conllu)]);
        let to = self.json.then_some(Format::Json).or(self.to).or(implied).unwrap_or(Format::Derivation);
        let own_tokenizer: Option<Tokenizer> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let splitting = self.splitting.splitting(own_tokenizer.as_ref().unwrap_or_else(|| Tokenizer::english()));
        let grammars = match (to, self.grammar.folder()) {
            (Format::Penn, Some(folder)) => Models { penn_style: traces::Style::load(folder)?, ..Models::default() },
            (Format::Ud, Some(folder)) => Models { ud_grammar: ud::Grammar::load(folder)?, ..Models::default() },
            _ => self.grammar.models()?,
        };
        let models = self.model.models(grammars);
        let analyser = Analyser { splitting, n_best: self.nbest.unwrap_or(1).into(), ..Analyser::new(&models) };
        job::parse(&context.corpus(&self.files), to.analyser(analyser)?, &context.remarks(), |number, parse| {
            context.write_text(&to.render(
                &parse.in_dialect(self.dialect, &models.grammar)?,
                number,
                self.nbest.is_some(),
            ))
        })
    }
}
