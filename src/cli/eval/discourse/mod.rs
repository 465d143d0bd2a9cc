mod print;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use serde::Serialize;

use crate::cli::Context;
use crate::cli::discourse::{load_scheme, place, read_documents};
use crate::discourse::score::{self, Agreement, Annotator, Baseline, Dispute, Pairing, Report};
use crate::discourse::{Document, Scheme, without_copies};

/// Score discourse trees or segmentations; rank several annotators
#[derive(clap::Args)]
pub struct Args {
    /// The reference: a file, a folder or an archive in any discourse format
    gold: PathBuf,
    /// What to score, paired with the reference by name; several are ranked and compared with each other
    #[arg(required_unless_present_any = ["baseline", "versions"])]
    test: Vec<PathBuf>,
    /// Score a baseline instead: previous, next or sentences
    #[arg(long, value_name = "NAME", conflicts_with_all = ["test", "versions"])]
    baseline: Option<Baseline>,
    /// Compare the reference's own documents whose names agree up to this mark, such as _anno
    #[arg(long, value_name = "MARK", conflicts_with = "test", allow_hyphen_values = true)]
    versions: Option<String>,
    /// Score the scheme's coarse classes
    #[arg(long, conflicts_with = "relabel")]
    coarse: bool,
    /// Map the relations of both sides to this scheme first: a name or a file
    #[arg(long, value_name = "SCHEME")]
    relabel: Option<String>,
    /// The input's scheme [default: recognised from the labels]
    #[arg(long)]
    scheme: Option<String>,
    /// Also print the scores of each relation and the confusion table
    #[arg(long)]
    relations: bool,
    /// Also list the units that are analysed differently
    #[arg(long)]
    disagreements: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a, T> {
    /// Which relation names were compared.
    labels: &'a str,
    #[serde(flatten)]
    scores: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    disagreements: Option<Vec<Dispute<'a>>>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let paths = [&self.gold].into_iter().chain(&self.test);
        let mut sets: Vec<Vec<Document>> =
            paths.clone().map(|path| without_copies(read_documents(context, std::slice::from_ref(path)))).collect();
        let mut names: Vec<String> = paths.map(|path| path.display().to_string()).collect();
        let labels = self.prepare(context, &mut sets)?;
        if let Some(baseline) = self.baseline {
            sets.push(baseline.analyse(&sets[0]));
        }
        names.resize(2.max(sets.len()), "the other".to_owned());
        let pairings: Vec<(&[Document], Pairing)> = match &self.versions {
            Some(mark) => vec![(&sets[0], score::pair_versions(&sets[0], mark))],
            None => sets[1..].iter().map(|test| (&test[..], score::pair(&sets[0], test))).collect(),
        };
        let mut annotators = Vec::new();
        for (name, (documents, pairing)) in names[1..].iter().zip(pairings) {
            self.report_unpaired(context, name, &pairing);
            annotators.push(Annotator { name, documents, comparisons: pairing.comparisons });
        }
        ensure!(annotators.iter().any(|one| !one.comparisons.is_empty()), "there is no pair of documents to score");
        let [annotator] = &annotators[..] else {
            let scores = Agreement::of(&names[0], &annotators);
            return Ok(match self.json {
                true => context.write_json(&Json { labels: &labels, scores, disagreements: None }),
                false => write!(context, "{}", print::agreement(&scores, &labels, self.relations)),
            }?);
        };
        let scores = Report::of(&annotator.comparisons);
        let disagreements = self.disagreements.then(|| score::disputes(&annotators));
        if self.json {
            return Ok(context.write_json(&Json { labels: &labels, scores, disagreements })?);
        }
        let relations = if self.relations { print::relations(&scores) } else { String::new() };
        Ok(write!(
            context,
            "{}{relations}{}",
            print::report(&scores, &labels),
            print::disputes(&disagreements.unwrap_or_default())
        )?)
    }

    /// Maps the relations if asked to, and names the result.
    fn prepare(&self, context: &Context, sets: &mut [Vec<Document>]) -> anyhow::Result<String> {
        let (chosen, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        if chosen.is_some() {
            sets.iter_mut().flatten().for_each(|document| document.infer_nuclearity(chosen.as_ref()));
        }
        let scheme = chosen.as_ref().or_else(|| Scheme::recognize(&sets[0]));
        let coarse =
            || scheme.and_then(Scheme::coarse).context("these labels have no built-in coarse classes; use --relabel");
        let Some(target) = self.coarse.then(coarse).transpose()?.or(target.as_ref()) else {
            return Ok("as given".to_owned());
        };
        score::relabel(sets, chosen.as_ref(), target)?;
        Ok(target.name.clone())
    }

    /// A system must analyse every document. Annotators may each have done a part.
    fn report_unpaired(&self, context: &mut Context, name: &str, pairing: &Pairing) {
        pairing.errors.iter().for_each(|error| context.report(error));
        match pairing.only_gold.len() {
            0 => {}
            n if self.test.len() > 1 => context.note(format_args!("{name} lacks {n} of the reference's documents")),
            _ => pairing.only_gold.iter().for_each(|gold| {
                context.report(format_args!("{}: not scored, since {name} has no such document", place(gold)))
            }),
        }
        if !pairing.only_test.is_empty() {
            context.note(format_args!("the reference lacks {} of the documents in {name}", pairing.only_test.len()));
        }
    }
}
