use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::discourse::{documents, load_scheme};
use crate::discourse::score::Baseline;
use crate::job::discourse::{Opponent, Relabelling, Scoring};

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

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let relabelling =
            self.coarse.then_some(Relabelling::Coarse).or(target.as_ref().map(Relabelling::To)).unwrap_or_default();
        let named = |path: PathBuf| (path.display().to_string(), documents(context, &[path]));
        let opponent = self.baseline.map(Opponent::Baseline).or(self.versions.map(Opponent::Versions));
        let opponent = opponent.unwrap_or_else(|| Opponent::Systems(self.test.into_iter().map(named).collect()));
        let scoring = Scoring { scheme: scheme.as_ref(), relabelling, lists_disagreements: self.disagreements };
        scoring.run(named(self.gold), opponent, &context.remarks(), |scores| match self.json {
            true => Ok(context.write_json(&scores)?),
            false => context.write_text(&scores.to_text(self.relations)),
        })
    }
}
