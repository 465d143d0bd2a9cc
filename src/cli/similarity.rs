use std::io::Write;
use std::path::PathBuf;

use regex::Regex;

use super::discourse::documents;
use super::{Context, kernel};
use crate::draw::heat_map;
use crate::job::kernel::N_FRAGMENTS;
use crate::job::similarity;
use crate::similarity::{Grouping, Settings, View};

/// Compare documents by their discourse trees, with the relations and without
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: kernel::Settings,
    /// Make a node of each sentence instead of each unit
    #[arg(long)]
    sentences: bool,
    /// A file with a document and its author or genre on each line
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// Take the group from the document's name or path, as in 'GUM_([a-z]+)_'
    #[arg(long, value_name = "REGEX", conflicts_with = "groups")]
    group_pattern: Option<Regex>,
    /// How many random groupings to test against
    #[arg(long, value_name = "N", default_value_t = Settings::default().permutations)]
    permutations: usize,
    /// How many standard deviations below the average make a document unusual
    #[arg(long, value_name = "Z", default_value_t = Settings::default().cutoff)]
    cutoff: f64,
    /// Also draw both matrices, ordered by clustering, in this SVG file
    #[arg(long, value_name = "FILE", value_parser = crate::cli::flags::chart_path)]
    chart: Option<PathBuf>,
    /// Print one matrix as tab-separated rows instead of the report
    #[arg(long, value_name = "VIEW", conflicts_with = "json")]
    matrix: Option<View>,
    /// List the shared fragments that weigh most for two documents instead
    #[arg(long, conflicts_with_all = ["matrix", "chart", "groups", "group_pattern"])]
    explain: bool,
    /// How many fragments to list
    #[arg(long, value_name = "N", default_value_t = N_FRAGMENTS, requires = "explain")]
    top: usize,
    /// Erase the relations from the fragments
    #[arg(long, requires = "explain")]
    shape: bool,
    /// Print the report, with both matrices, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (kernel, remarks) = (self.settings.kernel()?, context.remarks());
        let table = super::flags::own_copy(context, self.groups.as_ref(), Grouping::table)?;
        let documents = similarity::read(documents(context, &self.files), self.sentences, &remarks)?;
        if self.explain {
            let view = if self.shape { View::Shape } else { View::Relations };
            let fragments = similarity::explain(&documents, &kernel, view, self.top)?;
            return fragments.iter().try_for_each(|fragment| context.write_report(fragment, self.json));
        }
        let grouping = table.or(self.group_pattern.map(Grouping::Pattern));
        let settings = Settings { kernel, grouping, permutations: self.permutations, cutoff: self.cutoff };
        let study = similarity::study(&documents, &settings, &remarks)?;
        if let Some(path) = &self.chart {
            context.write_extra_file(path, &heat_map(&study))?;
        }
        match self.matrix {
            Some(view) => Ok(context.write_all(&similarity::matrix(&study, view))?),
            None => context.write_report(&study, self.json),
        }
    }
}
