use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{load_scheme, place, read_documents};
use crate::cli::Context;
use crate::discourse::{Document, Problem, Survey};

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
        let chosen = load_scheme(context, self.scheme.as_deref())?;
        let documents = read_documents(context, &self.files);
        let Survey { faults, n_faulty, n_irregular, n_without_scheme } =
            Survey::of(&documents, chosen.as_ref(), self.strict);
        if self.json {
            let describe = |(document, problem): &(&Document, Problem)| {
                let Problem { unit, rule, message } = problem;
                json!({"file": document.file, "document": document.name, "unit": unit, "rule": rule, "message": message})
            };
            let faults: Vec<_> = faults.iter().map(describe).collect();
            context
                .write_json(&json!({"documents": documents.len(), "faulty_documents": n_faulty, "faults": faults}))?;
        } else {
            for (document, problem) in &faults {
                writeln!(context, "{}: unit {}: {}", place(document), problem.unit, problem.message)?;
            }
            context.flush()?;
            context.note(format_args!("documents: {}, with faults: {n_faulty}", documents.len()));
        }
        if n_irregular > 0 {
            context.note(format_args!("with irregularities such as crossing arcs: {n_irregular}; --strict lists them"));
        }
        if n_without_scheme > 0 {
            context.note(format_args!(
                "in no known scheme, so that labels went unchecked: {n_without_scheme}; see --scheme"
            ));
        }
        if n_faulty > 0 {
            context.fail();
        }
        Ok(())
    }
}
