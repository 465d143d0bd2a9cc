use std::io::Write;
use std::path::PathBuf;

use super::{Context, LayoutArgs, TypeArgs};
use crate::text::japanese::Layout;
use crate::{condition, corpus};

/// List what breaks the guideline: a link that dangles, leaves its paragraph or goes to a heading
#[derive(clap::Args)]
pub struct Args {
    /// brat files, folders or archives
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    layout: LayoutArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let layout = self.layout.read(context)?;
        let (documents, mut problems) = self.types.read_with_faults(context, &self.files);
        problems.extend(
            documents.iter().flat_map(|one| condition::check(one, layout.as_ref().unwrap_or(Layout::built_in()))),
        );
        if !problems.is_empty() {
            context.fail();
        }
        let n_links: usize =
            documents.iter().flat_map(|document| document.events()).map(|event| event.links.len()).sum();
        if self.json {
            let object = |corpus::Error { location, message }| serde_json::json!({"file": location.file, "line": location.line, "message": message});
            let problems: Vec<_> = problems.into_iter().map(object).collect();
            let report = serde_json::json!({"documents": documents.len(), "links": n_links, "problems": problems});
            return Ok(context.write_json(&report)?);
        }
        problems.iter().try_for_each(|problem| writeln!(context, "{problem}"))?;
        Ok(writeln!(context, "documents: {}, links: {n_links}, problems: {}", documents.len(), problems.len())?)
    }
}
