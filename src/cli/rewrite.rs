use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Context;
use crate::corpus::Error;
use crate::penn::{self, Reader};
use crate::rewrite::{self, Fault, Script};
use crate::tree::Tree;

/// A rule that is cut off this often is at fault itself, and each time is slow.
const MAX_CUT_OFF: usize = 5;

/// Edit trees with a script, such as one written for Tsurgeon
#[derive(clap::Args)]
pub struct Args {
    /// A script file
    script: String,
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// Also say, on standard error, which rule made which change
    #[arg(long)]
    explain: bool,
    /// Print the changes as a diff instead of the trees
    #[arg(long)]
    diff: bool,
    /// Run the examples that stand beside the script's rules
    #[arg(long, conflicts_with_all = ["files", "explain", "diff"])]
    examples: bool,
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
        let script = Script::load(&self.script, |name| context.read_text(Path::new(name)))?;
        if self.examples {
            return run_examples(&script, context);
        }
        let mut n_cut_off = 0;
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
            if let Err(error) = &outcome {
                let is_cut_off = !matches!(error.fault, Fault::Impossible(_));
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

fn run_examples(script: &Script, context: &mut Context) -> anyhow::Result<()> {
    let results = script.run_examples();
    let failures: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
    for failure in &failures {
        writeln!(context, "{failure}\n")?;
        context.fail();
    }
    Ok(writeln!(context, "{} of {} examples pass", results.len() - failures.len(), results.len())?)
}
