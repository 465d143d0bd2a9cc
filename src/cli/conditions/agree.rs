use std::path::PathBuf;

use super::{Context, TypeArgs};
use crate::job::conditions::{self, Agreement};

/// Measure how far two annotators agree, and list the events on which they do not
#[derive(clap::Args)]
pub struct Args {
    /// One annotator's brat folder or file
    first: PathBuf,
    /// The other's, with the same file names
    second: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let [first, second] = [self.first, self.second].map(|path| context.corpus(&[path]));
        let comparison = conditions::compare_files([&first, &second], &self.types.types(), &context.remarks())?;
        context.write_report(&Agreement::from(comparison), self.json)
    }
}
