use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Context;
use crate::corpus::Error;
use crate::pattern::Macros;
use crate::penn::{self, Reader};
use crate::rewrite::{self, Fault, Property, Script};
use crate::tree::{HeadRules, Tree};

/// A rule that is cut off this often is at fault itself, and each time is slow.
const MAX_CUT_OFF: usize = 5;

/// Edit trees with a script, such as one written for Tsurgeon
#[derive(clap::Args)]
pub struct Args {
    /// A script file, or one of: strip-traces, strip-function-tags, remove-punctuation, binarise, unbinarise,
    /// collapse-unary, expand-unary
    script: String,
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// A file of Tregex macros: a name, a tab and a replacement on each line
    #[arg(long, value_name = "FILE")]
    macros: Vec<PathBuf>,
    /// Head rules to use instead of Collins's
    #[arg(long, value_name = "FILE")]
    heads: Option<PathBuf>,
    /// Also say, on standard error, which rule made which change
    #[arg(long)]
    explain: bool,
    /// Print the changes as a diff instead of the trees
    #[arg(long)]
    diff: bool,
    /// Run the examples that stand beside the script's rules
    #[arg(long, conflicts_with_all = ["files", "explain", "diff"])]
    examples: bool,
    /// Check properties on the trees instead of printing them, and shrink each failure to a small tree
    #[arg(long, value_name = "PROPERTIES", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(default_missing_value = "words,traces,idempotence", conflicts_with_all = ["explain", "diff", "examples"])]
    verify: Vec<Check>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Check {
    Words,
    Traces,
    Idempotence,
}

impl From<Check> for Property {
    fn from(check: Check) -> Self {
        match check {
            Check::Words => Self::Words,
            Check::Traces => Self::Traces,
            Check::Idempotence => Self::Idempotence,
        }
    }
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
            return run_examples(&script, context);
        } else if !self.verify.is_empty() {
            return self.verify(&script, context);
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

    fn load(&self, context: &Context) -> anyhow::Result<Script> {
        let macros = self.macros.iter().map(|path| Macros::parse(&path.to_string_lossy(), &context.read_text(path)?));
        let macros = macros.collect::<Result<Vec<_>, _>>()?;
        let script = Script::load_with_macros(&self.script, &macros, |name| {
            rewrite::read_script(Path::new(name), context.encoding())
        })?;
        let Some(path) = &self.heads else { return Ok(script) };
        Ok(script.with_heads(&HeadRules::parse(&path.to_string_lossy(), &context.read_text(path)?)?.into()))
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

    fn verify(&self, script: &Script, context: &mut Context) -> anyhow::Result<()> {
        let properties: Vec<_> = self.verify.iter().map(|&check| check.into()).collect();
        let verify = |reader: &mut Reader| {
            let (mut results, mut n_faults) = (Vec::new(), 0);
            while let Some(read) = reader.advance().filter(|_| n_faults < MAX_CUT_OFF) {
                let result = read.map(|()| (reader.location(), script.verify(reader.tree(), &properties)));
                let violations = result.iter().flat_map(|(_, violations)| violations);
                n_faults += violations.filter(|violation| violation.property == Property::Finishes).count();
                results.push(result);
            }
            results
        };
        // For each property that fails: on how many trees, and the first.
        let (mut n_trees, mut failures) = (0, BTreeMap::new());
        let corpus = context.corpus(&self.files);
        let whole_run = penn::map_chunks(&corpus, verify, |results| {
            for result in context.ok(results).into_iter().flatten() {
                let Some((location, violations)) = context.ok(result) else { continue };
                n_trees += 1;
                for violation in violations {
                    failures.entry(violation.property).or_insert((0, location.clone(), violation)).0 += 1;
                }
                if failures.get(&Property::Finishes).is_some_and(|failure| failure.0 == MAX_CUT_OFF) {
                    return Err(());
                }
            }
            Ok(())
        });
        if n_trees == 0 {
            bail!("there are no trees to verify the script on");
        }
        for property in [Property::Finishes].into_iter().chain(properties) {
            let Some((n_failed, location, violation)) = failures.remove(&property) else {
                writeln!(context, "ok      {property}")?;
                continue;
            };
            let smallest = script.shrink(violation);
            writeln!(context, "FAILED  {property}: not on {n_failed} of {n_trees} trees, first at {location}")?;
            for (heading, text) in [("smallest", penn::to_string(&smallest.tree))].iter().chain(&smallest.evidence) {
                writeln!(context, "        {heading:9}{text}")?;
            }
            context.fail();
        }
        let stopped = if whole_run.is_ok() { "" } else { "; stopped there, since rules keep failing" };
        Ok(writeln!(context, "trees checked: {n_trees}{stopped}")?)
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
