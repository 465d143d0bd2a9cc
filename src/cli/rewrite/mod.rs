mod checks;

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Context;
use super::flags::PatternArgs;
use crate::corpus::Error;
use crate::penn::{self, Reader};
use crate::rewrite::{self, Fault, MAX_CUT_OFF, Script};
use crate::tree::Tree;

/// Edit trees with a script, such as one written for Tsurgeon
#[derive(clap::Args)]
pub struct Args {
    /// A script file, or one of: strip-traces, standardise-traces, strip-function-tags, remove-punctuation, binarise,
    /// unbinarise, collapse-unary, expand-unary
    script: String,
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: PatternArgs,
    /// Also say, on standard error, which rule made which change
    #[arg(long)]
    explain: bool,
    /// Print the changes as a diff instead of the trees
    #[arg(long)]
    diff: bool,
    /// Run the examples that stand beside the script's rules
    #[arg(long, group = "report", conflicts_with_all = ["files", "explain", "diff"])]
    examples: bool,
    /// Check properties on the trees instead of printing them, and shrink each failure to a small tree
    #[arg(long, value_name = "PROPERTIES", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(default_missing_value = "words,traces,idempotence", group = "report", conflicts_with_all = ["explain", "diff"])]
    verify: Vec<checks::Check>,
    /// Print the report of --examples or --verify as JSON
    #[arg(long, requires = "report")]
    json: bool,
}

/// What came of a chunk of trees.
#[derive(Default)]
struct Batch {
    output: String,
    explanations: String,
    /// Each with whether it is a rule that was cut off.
    errors: Vec<(Error, bool)>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let script = self.load(context)?;
        if self.examples {
            return checks::examples(context, &script, self.json);
        } else if !self.verify.is_empty() {
            return checks::verify(context, &script, &self.files, &self.verify, self.json);
        }
        let mut n_cut_off = 0;
        context.allow_replacing_input(!self.diff);
        let corpus = context.corpus(&self.files);
        let rewrite = |reader: &mut Reader| self.rewrite_chunk(&script, reader);
        penn::map_chunks(&corpus, rewrite, |batch| {
            let Some(batch) = context.ok(batch) else { return Ok(()) };
            if !batch.explanations.is_empty() {
                context.note(batch.explanations.trim_end());
            }
            context.write_all(batch.output.as_bytes())?;
            for (error, is_cut_off) in batch.errors {
                context.report(error);
                n_cut_off += usize::from(is_cut_off);
            }
            if n_cut_off >= MAX_CUT_OFF {
                bail!("stopped, since rules were cut off on {n_cut_off} trees");
            }
            Ok(())
        })
    }

    fn load(&self, context: &Context) -> anyhow::Result<Script> {
        let script = Script::load_with_macros(&self.script, &self.dialect.macros(context)?, |name| {
            context.protect(Path::new(name));
            rewrite::read_script(Path::new(name), context.encoding())
        })?;
        Ok(self.dialect.heads(context)?.iter().fold(script, Script::with_heads))
    }

    fn rewrite_chunk(&self, script: &Script, reader: &mut Reader) -> Batch {
        let (mut batch, mut tree, mut n_cut_off) = (Batch::default(), Tree::new(""), 0);
        while let Some(read) = reader.advance().filter(|_| n_cut_off < MAX_CUT_OFF) {
            if let Err(error) = read {
                batch.errors.push((error, false));
                continue;
            }
            tree.clone_from(reader.tree());
            let outcome = if self.explain {
                let _ = writeln!(batch.explanations, "{}", reader.location());
                script.explain(&mut tree, |change| batch.explanations += &format!("  {change}\n"))
            } else {
                script.apply(&mut tree)
            };
            let is_cut_off = outcome.as_ref().is_err_and(|error| !matches!(error.fault, Fault::Impossible(_)));
            let outcome = outcome.map_err(anyhow::Error::from).and_then(|outcome| {
                tree.check_depth()?;
                Ok(outcome)
            });
            if let Err(error) = &outcome {
                batch
                    .errors
                    .push((reader.location().error(format!("{error}; the tree is left as it was")), is_cut_off));
                n_cut_off += usize::from(is_cut_off);
                tree.clone_from(reader.tree());
            }
            let result = (!outcome.is_ok_and(|outcome| outcome.deleted)).then_some(&tree);
            if !self.diff {
                result.inspect(|tree| penn::write(&mut batch.output, tree, tree.root()));
                batch.output.push('\n');
            } else if result != Some(reader.tree()) {
                let (location, hunks) = (reader.location(), rewrite::diff(reader.tree(), result));
                let _ = write!(batch.output, "--- {location}\n+++ {location} rewritten\n{hunks}");
            }
        }
        batch
    }
}
