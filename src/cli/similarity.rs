use std::io::Write;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use regex::Regex;

use super::{Context, kernel};
use crate::draw::heat_map;
use crate::kernel::{Format, Kernel};
use crate::similarity::{Document, Finding, GroupTest, Grouping, Settings, Study, View};
use crate::table::table;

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
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Print one matrix as tab-separated rows instead of the report
    #[arg(long, value_name = "VIEW", conflicts_with = "json")]
    matrix: Option<View>,
    /// List the shared fragments that weigh most for two documents instead
    #[arg(long, conflicts_with_all = ["matrix", "chart", "groups", "group_pattern"])]
    explain: bool,
    /// How many fragments to list
    #[arg(long, value_name = "N", default_value_t = kernel::N_FRAGMENTS, requires = "explain")]
    top: usize,
    /// Erase the relations from the fragments
    #[arg(long, requires = "explain")]
    shape: bool,
    /// Print the report, with both matrices, as JSON
    #[arg(long)]
    json: bool,
}

/// Beyond this many documents a matrix is too wide for the report.
const MAX_PRINTED: usize = 16;

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (kernel, grouping) = (self.settings.kernel()?, self.grouping(context)?);
        let (documents, remarks) = Document::read_all(&context.corpus(&self.files), self.sentences);
        remarks.into_iter().for_each(|remark| context.note(remark));
        let documents: Vec<_> = documents.into_iter().filter_map(|document| context.ok(document)).collect();
        if self.explain {
            return self.write_explanation(context, &kernel, &documents);
        }
        ensure!(documents.len() >= 2, "expected at least two documents, found {}", documents.len());
        let settings = Settings { kernel, grouping, permutations: self.permutations, cutoff: self.cutoff };
        let study = Study::new(&documents, &settings)?;
        let n_uncut = documents.iter().filter(|document| document.paragraphs.len() == 1).count();
        if (1..documents.len()).contains(&n_uncut) {
            context.note(format_args!("documents with no paragraph boundary, each compared as one tree: {n_uncut}"));
        }
        if settings.grouping.is_some() {
            check_groups(context, &study);
        }
        if let Some(path) = &self.chart {
            context.write_extra_file(path, &heat_map(&study))?;
        }
        if let Some(view) = self.matrix {
            let rows: Vec<_> = study.view(view).matrix.iter().map(Vec::as_slice).enumerate().collect();
            Ok(context.write_all(&Format::Tsv.rows(&rows, |_| ""))?)
        } else if self.json {
            Ok(context.write_json(&study)?)
        } else {
            write_report(context, &study)
        }
    }

    fn grouping(&self, context: &Context) -> anyhow::Result<Option<Grouping>> {
        Ok(match &self.groups {
            Some(path) => Some(Grouping::table(&path.to_string_lossy(), &context.read_text(path)?)?),
            None => self.group_pattern.clone().map(Grouping::Pattern),
        })
    }

    fn write_explanation(&self, context: &mut Context, kernel: &Kernel, documents: &[Document]) -> anyhow::Result<()> {
        if documents.len() != 2 {
            bail!("--explain takes two documents, not {}", documents.len());
        }
        let gram = if self.shape { View::Shape } else { View::Relations }.gram(kernel, documents)?;
        kernel::write_fragments(context, &gram.explain(0, 1, self.top)?, self.json)
    }
}

fn check_groups(context: &mut Context, study: &Study) {
    let ungrouped: Vec<_> = study.documents.iter().filter(|document| document.group.is_none()).collect();
    if let Some(first) = ungrouped.first() {
        context.note(format_args!(
            "documents in no group, left out of the test: {}, such as {}",
            ungrouped.len(),
            first.name
        ));
    }
    if study.relations.group_test.is_none() {
        context.report("the test needs at least two groups, and one with at least two documents");
    }
}

fn write_report(out: &mut Context, study: &Study) -> anyhow::Result<()> {
    let names = study.short_names();
    let header = ["document", "paragraphs", "relations", "z", "shape", "z", "unusual in"].map(String::from).to_vec();
    let row = |(at, document): (usize, &Finding)| {
        let mut row = vec![names[at].to_owned(), document.profile.paragraphs.to_string()];
        for view in [&study.relations, &study.shape] {
            row.extend([number(view.means[at]), format!("{:.1}", view.z_scores[at])]);
        }
        row.extend(document.unusual_in.map(|view| view_name(view).to_owned()));
        row
    };
    write_table(out, "Mean similarity to the other documents", header, study.documents.iter().enumerate().map(row))?;

    for view in [View::Relations, View::Shape] {
        let comparison = study.view(view);
        if names.len() <= MAX_PRINTED {
            let header = std::iter::once(String::new()).chain((1..=names.len()).map(|at| at.to_string())).collect();
            let rows = comparison.matrix.iter().enumerate().map(|(at, values)| {
                std::iter::once(format!("{} {}", at + 1, names[at])).chain(values.iter().copied().map(number)).collect()
            });
            write_table(out, &format!("\nSimilarity in {}", view_name(view)), header, rows)?;
        }
        if let Some(GroupTest { within, between, p_value, permutations, groups }) = &comparison.group_test {
            let (name, within, between) = (view_name(view), number(*within), number(*between));
            let title = format!(
                "\nGroups in {name}: {within} within, {between} between, p = {} by {permutations} permutations",
                number(*p_value)
            );
            let rows = groups.iter().map(|it| {
                vec![
                    it.name.clone(),
                    it.documents.to_string(),
                    it.within.map_or("-".into(), number),
                    number(it.between),
                ]
            });
            write_table(out, &title, ["group", "documents", "within", "between"].map(String::from).to_vec(), rows)?;
        }
    }

    let corpus = &study.corpus;
    for (name, Finding { unusual_in, profile, .. }) in names.iter().zip(&study.documents) {
        let Some(view) = unusual_in else { continue };
        let shape = [
            ("units per paragraph", profile.units_per_paragraph, corpus.units_per_paragraph),
            ("depth", profile.depth, corpus.depth),
            ("branching %", profile.branching, corpus.branching),
        ];
        let shares = profile
            .departures(corpus)
            .into_iter()
            .take(3)
            .map(|(relation, own, usual)| (format!("{relation} %"), own, usual));
        let rows = shape.into_iter().map(|(measure, own, usual)| (measure.to_owned(), own, usual)).chain(shares);
        let rows = rows.map(|(measure, own, usual)| vec![measure, format!("{own:.1}"), format!("{usual:.1}")]);
        let title = format!("\n{name} is unusual in its {}", view_name(*view));
        write_table(out, &title, ["", "here", "corpus"].map(String::from).to_vec(), rows)?;
    }
    Ok(())
}

fn view_name(view: View) -> &'static str {
    if view == View::Shape { "shape" } else { "relations" }
}

fn number(value: f64) -> String {
    if value == 0.0 || (1e-4..1e6).contains(&value) { format!("{value:.4}") } else { format!("{value:.2e}") }
}

fn write_table(
    out: &mut Context,
    title: &str,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> std::io::Result<()> {
    write!(out, "{title}\n{}", table(1, std::iter::once(header).chain(rows)))
}
