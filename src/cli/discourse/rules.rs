use std::io::Write;
use std::path::PathBuf;

use super::read_documents;
use crate::cli::Context;
use crate::cli::flags::own_copy;
use crate::discourse_parser::{Difference, Division, Guideline, review};
use crate::{corpus, penn};

/// Divide parsed sentences by the GENIA-DTB guideline, naming the rule behind each unit
///
/// For plain text, put `treeform parse` before it in a pipe.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of Penn trees or derivations [default: standard input]
    files: Vec<PathBuf>,
    /// List where an annotation of the same sentences departs from the rules; status 1 if it does
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// The guideline: a changed copy of grammars/english-units.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print one JSON object for each sentence, or for each difference
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let own: Option<Guideline> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let guideline = own.as_ref().unwrap_or_else(|| Guideline::english());
        let mut sentences: Vec<Division> = Vec::new();
        penn::map_trees(
            &context.corpus(&self.files),
            |tree, location| guideline.divide(tree).map_err(|error| location.error(error)),
            |division| match context.ok(division.flatten()) {
                Some(division) if !self.against.is_empty() => {
                    sentences.push(division);
                    Ok(())
                }
                Some(division) if self.json => context.write_json(&division),
                Some(division) => division.units().try_for_each(|(text, rule)| writeln!(context, "{rule}\t{text}")),
                None => Ok(()),
            },
        )?;
        if self.against.is_empty() {
            return Ok(());
        }
        for difference in review(&read_documents(context, &self.against), &sentences)? {
            context.fail();
            let Difference { document, unit, is_missing, rule, context: words } = &difference;
            let advice = match (is_missing, rule) {
                (true, Some(rule)) => format!("split ({rule})"),
                (_, rule) => format!("join ({})", rule.as_deref().unwrap_or("no rule")),
            };
            match self.json {
                true => context.write_json(&difference)?,
                false => writeln!(context, "{document}: unit {unit}: {advice}: {words}")?,
            }
        }
        Ok(())
    }
}
