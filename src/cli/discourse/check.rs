use std::io::Write;
use std::path::PathBuf;

use super::{documents, load_scheme};
use crate::cli::Context;
use crate::job;

/// Find cycles, unattached units, second roots, unknown labels and breaches of a scheme's rules
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// A scheme's name or file [default: the file's header, or the scheme that the labels in its folder fit]
    #[arg(long)]
    scheme: Option<String>,
    /// Also count crossing arcs, several satellites on one node and U+FFFD as faults
    #[arg(long)]
    strict: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, remarks) = (load_scheme(context, self.scheme.as_deref())?, context.remarks());
        let report = job::discourse::check(documents(context, &self.files), scheme.as_ref(), self.strict, &remarks)?;
        context.fail_if(report.faulty_documents > 0);
        context.write_report(&report, self.json)?;
        context.flush()?;
        report.summarise(!self.json, &remarks);
        Ok(())
    }
}
