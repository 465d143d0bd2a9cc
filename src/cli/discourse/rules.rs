use std::path::PathBuf;

use super::documents;
use crate::cli::Context;
use crate::cli::flags::own_copy;
use crate::discourse_parser::Guideline;
use crate::{corpus, job};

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
        let (trees, remarks) = (context.corpus(&self.files), context.remarks());
        if self.against.is_empty() {
            return job::discourse::divide(&trees, guideline, self.json, &remarks, |text| context.write_text(text));
        }
        let differences = job::discourse::review(&trees, guideline, documents(context, &self.against), &remarks)?;
        context.fail_if(!differences.is_empty());
        differences.iter().try_for_each(|difference| context.write_report(difference, self.json))
    }
}
