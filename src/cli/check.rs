use std::io::Write;
use std::path::PathBuf;

use super::Context;
use super::flags::GrammarArgs;
use crate::corpus::Location;
use crate::penn;
use crate::tree::Tree;

/// Type-check derivations
///
/// The status is 1 if a node follows from no rule.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of derivations [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, serde::Serialize)]
struct Report {
    derivations: usize,
    ill_typed: usize,
    faults: Vec<String>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let rules = self.grammar.load()?.rules();
        let check = |tree: &mut Tree, location: Location| -> Vec<String> {
            rules.check(tree).faults.iter().map(|fault| format!("{location}: {fault}")).collect()
        };
        let mut report = Report::default();
        penn::map_trees(&context.corpus(&self.files), check, |faults| {
            let Some(faults) = context.ok(faults) else { return Ok(()) };
            report.derivations += 1;
            report.ill_typed += usize::from(!faults.is_empty());
            if self.json {
                report.faults.extend(faults);
                return Ok(());
            }
            faults.iter().try_for_each(|fault| writeln!(context, "{fault}"))
        })?;
        if report.ill_typed > 0 {
            context.fail();
        }
        match self.json {
            true => context.write_json(&report)?,
            false => writeln!(context, "{} checked, {} ill-typed", report.derivations, report.ill_typed)?,
        }
        Ok(())
    }
}
