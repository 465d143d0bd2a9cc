use std::path::PathBuf;

use super::{documents, load_scheme};
use crate::cli::Context;
use crate::{corpus, job};

/// Count units, distances, depths, crossing arcs and relations
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives; several folders are shown side by side [default: standard input]
    files: Vec<PathBuf>,
    /// Give each argument a column even if they are all files
    #[arg(long)]
    each: bool,
    /// Map the relations to this scheme first, so that corpora can be compared
    #[arg(long, value_name = "SCHEME")]
    relabel: Option<String>,
    /// The input's scheme, for --relabel [default: recognised from the labels]
    #[arg(long, requires = "relabel")]
    scheme: Option<String>,
    /// Also draw the relations and the distances in this SVG file
    #[arg(long, value_name = "FILE", value_parser = crate::cli::flags::chart_path)]
    chart: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let is_corpus = |path: &PathBuf| path.is_dir() || corpus::has_extension(&path.to_string_lossy(), &["zip"]);
        let are_apart = self.files.len() > 1 && (self.each || self.files.iter().any(is_corpus));
        let groups: Vec<&[PathBuf]> = if are_apart { self.files.chunks(1).collect() } else { vec![&self.files] };
        let named = |paths| (context.corpus(paths).name(), documents(context, paths));
        let corpora = groups.into_iter().map(named).collect();
        let total = job::discourse::stats(corpora, scheme.as_ref(), target.as_ref(), &context.remarks())?;
        if let Some(path) = &self.chart {
            context.write_extra_file(path, &total.chart())?;
        }
        context.write_report(&total, self.json)
    }
}
