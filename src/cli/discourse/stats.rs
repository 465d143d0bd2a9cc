use std::convert::Infallible;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::load_scheme;
use crate::cli::Context;
use crate::discourse::{self, Document, Identity, Mapping, Scheme, Stats, Tally};
use crate::table::{row, table};
use crate::{corpus, draw};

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
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    stats: &'a Stats,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    corpora: Vec<Named<'a>>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let is_corpus = |path: &PathBuf| path.is_dir() || corpus::has_extension(&path.to_string_lossy(), &["zip"]);
        let are_apart = self.files.len() > 1 && (self.each || self.files.iter().any(is_corpus));
        let groups: Vec<&[PathBuf]> = if are_apart { self.files.chunks(1).collect() } else { vec![&self.files] };
        let total = |documents: &[(Identity, Tally)]| documents.iter().map(|(_, tally)| tally).sum::<Tally>().stats();
        let (mut all, mut columns) = (Vec::new(), Vec::new());
        for paths in groups {
            let mut documents = tally_each(context, paths, scheme.as_ref(), target.as_ref());
            discourse::keep_distinct_trees(&mut documents).into_iter().for_each(|remark| context.note(remark));
            columns.extend(are_apart.then(|| (paths[0].to_string_lossy(), total(&documents))));
            all.append(&mut documents);
        }
        if let n_copies @ 1.. = discourse::remove_copies(&mut all) {
            context.note(format_args!("left out of the total because another column has them: {n_copies}"));
        }
        let all = total(&all);
        let mut columns: Vec<(&str, &Stats)> = columns.iter().map(|(name, stats)| (&name[..], stats)).collect();
        if let Some(path) = &self.chart {
            let pooled = [("all", &all)];
            let chart = draw::discourse::chart(if are_apart { &columns } else { &pooled });
            context.write_extra_file(path, &chart)?;
        }
        if self.json {
            let corpora = columns.iter().map(|&(name, stats)| Named { name, stats, corpora: Vec::new() }).collect();
            return Ok(context.write_json(&Named { name: "all", stats: &all, corpora })?);
        }
        columns.push(("all", &all));
        Ok(write!(context, "{}", table(1, rows(&columns)))?)
    }
}

/// Each document counted by itself, with its relations mapped to the `target`.
fn tally_each(
    context: &mut Context,
    paths: &[PathBuf],
    scheme: Option<&Scheme>,
    target: Option<&Scheme>,
) -> Vec<(Identity, Tally)> {
    let count = |mut document: Document| {
        let (identity, mut tally) = (Identity::of(&document), Tally::default());
        let target = target.filter(|_| document.arcs().next().is_some());
        let mapping = target.map(|target| Mapping::for_documents([&document], scheme, target)).transpose();
        if let Ok(Some(mapping)) = &mapping {
            mapping.relabel(&mut document);
        }
        tally.add(&document);
        ((identity, tally), mapping.map_err(|error| format!("{}: {error}", document.file)).err())
    };
    let mut documents = Vec::new();
    let Ok(()) = discourse::map_documents(&context.corpus(paths), count, |counted| {
        if let Some((document, error)) = context.ok(counted) {
            error.into_iter().for_each(|error| context.report(error));
            documents.push(document);
        }
        Ok::<_, Infallible>(())
    });
    documents
}

fn rows(columns: &[(&str, &Stats)]) -> Vec<Vec<String>> {
    let corpora: Vec<&Stats> = columns.iter().map(|&(_, stats)| stats).collect();
    let count = |name, get: fn(&Stats) -> usize| row(name, corpora.iter().map(|stats| get(stats)));
    let mean = |name, get: fn(&Stats) -> Option<f64>| {
        row(name, corpora.iter().map(|stats| get(stats).map_or("-".to_owned(), |mean| format!("{mean:.3}"))))
    };
    let mut rows = vec![
        row("", columns.iter().map(|(name, _)| name)),
        count("documents", |stats| stats.documents),
        count("units", |stats| stats.edus),
        mean("units per document", |stats| stats.edus_per_document),
        mean("distance", |stats| stats.mean_distance),
        mean("  without root arcs", |stats| stats.mean_distance_without_root),
        mean("  mean of documents", |stats| stats.mean_document_distance),
        mean("root position", |stats| stats.mean_root_position),
        mean("depth", |stats| stats.mean_depth),
        count("  greatest", |stats| stats.max_depth),
        count("crossing pairs of arcs", |stats| stats.crossing_pairs),
        count("  in documents", |stats| stats.documents_with_crossings),
        count("secondary edges", |stats| stats.secondary_edges),
        Vec::new(),
    ];
    let shares = discourse::relation_table(&corpora).into_iter();
    rows.extend(shares.map(|(relation, shares)| row(relation, shares.iter().map(|share| format!("{share:.1}%")))));
    rows
}
