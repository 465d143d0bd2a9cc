use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::GrammarArgs;
use crate::job::suite;
use crate::unbounded::Part;

/// Score the recovery of a suite's unbounded dependencies
#[derive(clap::Args)]
pub struct Args {
    /// A folder or archive in the format of Rimell, Clark and Steedman (2009)
    suite: PathBuf,
    /// Take the analyses from Penn trees or derivations, paired with the items by their words [default: parse]
    #[arg(long, num_args = 1.., value_name = "FILES")]
    #[cfg_attr(not(feature = "neural"), arg(required = true))]
    trees: Vec<PathBuf>,
    /// The part to score [default: test, or dev if the suite has no test files]
    #[arg(long, value_enum)]
    part: Option<Part>,
    /// List the dependencies that were missed
    #[arg(long)]
    misses: bool,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON, with the misses
    #[arg(long)]
    json: bool,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: crate::cli::flags::ParserArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let models = self.grammar.models()?;
        #[cfg(feature = "neural")]
        let models = self.model.models(models);
        let trees = (!self.trees.is_empty()).then(|| context.corpus(&self.trees));
        let scores =
            suite::score(&context.corpus(&[self.suite]), self.part, trees.as_ref(), &models, &context.remarks())?;
        if self.misses && !self.json {
            scores.report.misses.iter().try_for_each(|miss| context.write_line(miss))?;
        }
        context.write_report(&scores, self.json)
    }
}
