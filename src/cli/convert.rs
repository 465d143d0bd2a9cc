use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use super::Context;
use super::flags::GrammarArgs;
use crate::corpus::Error;
use crate::gcg::{Grammar, Summary};
use crate::penn::{self, Reader};

/// Convert Penn trees to GCG derivations, one a line
///
/// A tree with no whole derivation becomes FRAGMENTS over well-typed pieces, and one with no words an empty line.
/// A summary goes to standard error.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// End in status 1 if a tree is not clean: it needed a guess, or has no whole derivation
    #[arg(long)]
    strict: bool,
    /// Also say, on standard error, which rule made which change
    #[arg(long)]
    explain: bool,
    /// Write the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Batch {
    lines: String,
    explanation: String,
    errors: Vec<Error>,
    summary: Summary,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = self.grammar.load()?;
        let mut summary = Summary::default();
        context.allow_replacing_input(true);
        let corpus = context.corpus(&self.files);
        let deliver = |batch| {
            let Some(batch): Option<Batch> = context.ok(batch) else { return Ok(()) };
            batch.explanation.lines().for_each(|line| context.note(line));
            batch.errors.iter().for_each(|error| context.report(error));
            summary.merge(batch.summary);
            context.write_all(batch.lines.as_bytes())
        };
        penn::map_chunks(&corpus, |reader| self.convert(grammar, reader), deliver)?;
        if context.output_path().is_none() {
            context.flush()?;
        }
        context.note(if self.json { serde_json::to_string(&summary)? } else { summary.to_string() });
        if self.strict && !summary.is_clean() {
            context.fail();
        }
        Ok(())
    }

    fn convert(&self, grammar: &Grammar, reader: &mut Reader) -> Batch {
        let mut batch = Batch::default();
        while let Some(read) = reader.advance() {
            if let Err(error) = read {
                batch.errors.push(error);
                continue;
            }
            let converted = match self.explain {
                true => grammar.explain(reader.tree(), |change| _ = writeln!(batch.explanation, "{change}")),
                false => grammar.convert(reader.tree()),
            };
            match converted {
                Ok(conversion) => {
                    batch.summary.add(conversion.as_ref(), || reader.location());
                    conversion.inspect(|done| penn::write(&mut batch.lines, &done.derivation, done.derivation.root()));
                }
                Err(error) => batch.errors.push(reader.location().error(error)),
            }
            batch.lines.push('\n');
        }
        batch
    }
}
