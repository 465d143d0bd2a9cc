use std::path::{Path, PathBuf};

use super::Context;
use super::flags::PatternArgs;
use crate::job::{self, rewrite::Rewriting};
use crate::rewrite::{self, Property, Script};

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
    verify: Vec<Property>,
    /// Print the report of --examples or --verify as JSON
    #[arg(long, requires = "report")]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let script = self.load(context)?;
        if self.examples {
            let report = job::rewrite::examples(&script);
            context.fail_if(!report.failures.is_empty());
            return context.write_report(&report, self.json);
        }
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        if !self.verify.is_empty() {
            let report = job::rewrite::verify(&corpus, &script, &self.verify, &remarks)?;
            context.fail_if(report.has_failure());
            return context.write_report(&report, self.json);
        }
        context.allow_replacing_input(!self.diff);
        let rewriting = Rewriting { script: &script, explains: self.explain, as_diff: self.diff };
        rewriting.run(&corpus, &remarks, |text| context.write_text(text))
    }

    fn load(&self, context: &Context) -> anyhow::Result<Script> {
        let script = Script::load_with_macros(&self.script, &self.dialect.macros(context)?, |name| {
            context.protect(Path::new(name));
            rewrite::read_script(Path::new(name), context.encoding())
        })?;
        Ok(self.dialect.heads(context)?.iter().fold(script, Script::with_heads))
    }
}
