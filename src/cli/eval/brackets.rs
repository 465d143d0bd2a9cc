use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::brackets::{self, Comparison, Event, Report, SentenceScore, Settings, Status, Summary};
use crate::cli::Context;
use crate::score::{Counts, percent};

/// Score bracketed trees as evalb does
#[derive(clap::Args)]
pub struct Args {
    /// The reference: a file, a folder or an archive
    gold: PathBuf,
    /// The system's trees, in the same order
    test: PathBuf,
    /// A second system's trees, to compare with the first by a paired bootstrap
    other: Option<PathBuf>,
    /// One of evalb's .prm files, followed exactly [default: COLLINS.prm's settings, with the root wrapper unscored
    /// and punctuation deleted by its gold tag]
    #[arg(short, long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Use COLLINS.prm exactly as evalb does
    #[arg(long, conflicts_with = "params")]
    strict: bool,
    /// The longest sentence of the second summary
    #[arg(short, long, value_name = "N")]
    cutoff: Option<usize>,
    /// Give up when more pairs than this have different words
    #[arg(short = 'e', long, value_name = "N")]
    max_errors: Option<usize>,
    /// Also print each sentence's scores
    #[arg(long)]
    sentences: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_sentence: Option<&'a [SentenceScore]>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let mut settings = match &self.params {
            Some(path) => Settings::parse(&path.to_string_lossy(), &context.read_text(path)?)?,
            None => Settings { strict: self.strict, ..Settings::default() },
        };
        settings.cutoff_length = self.cutoff.unwrap_or(settings.cutoff_length);
        settings.max_errors = self.max_errors.unwrap_or(settings.max_errors);
        let (report, scores) = self.evaluate(context, &self.test, &settings)?;
        let other = self.other.as_ref().map(|other| self.evaluate(context, other, &settings)).transpose()?;
        let comparison = other.map(|(_, other_scores)| Comparison::between(&scores, &other_scores));
        let output = Output { report, comparison, by_sentence: self.sentences.then_some(&scores) };
        Ok(if self.json { context.write_json(&output) } else { print(context, &output) }?)
    }

    fn evaluate(
        &self,
        context: &mut Context,
        test: &Path,
        settings: &Settings,
    ) -> anyhow::Result<(Report, Vec<SentenceScore>)> {
        let corpora = [&*self.gold, test].map(|path| context.corpus(&[path.into()]));
        let mut scores = Vec::new();
        let report = brackets::evaluate(&corpora[0], &corpora[1], settings, |event| match event {
            Event::Sentence(score) => scores.extend((self.sentences || self.other.is_some()).then_some(score)),
            Event::Trouble(error) => context.report(error),
        })?;
        if let n_skipped @ 1.. = report.all.skipped_sentences {
            context.note(format_args!(
                "warning: {}: sentences skipped because the tree has no word to score: {n_skipped}",
                test.display()
            ));
        }
        Ok((report, scores))
    }
}

/// The rows are laid out as evalb's are, for the scripts that read them.
fn print(out: &mut impl Write, Output { report, comparison, by_sentence }: &Output) -> io::Result<()> {
    if let Some(scores) = by_sentence {
        writeln!(out, "  ID  Len. Stat. Recall  Prec.  Matched  Gold Test  Cross  Words  Tags  Tag acc.")?;
        scores.iter().zip(1..).try_for_each(|(score, number)| print_sentence(out, number, score))?;
        writeln!(out)?;
    }
    write!(out, "-- Settings --\n{}", report.settings)?;
    print_summary(out, "All", &report.all)?;
    print_summary(out, &format!("len<={}", report.settings.cutoff_length), &report.short)?;
    let Some(Comparison { sentences, f1, other_f1, difference, interval, p_value }) = comparison else { return Ok(()) };
    writeln!(out, "\n-- Paired bootstrap --\n{:<25} = {sentences:6}", "Sentences valid in both")?;
    for (name, value) in
        [("F1 of the first system", f1), ("F1 of the second system", other_f1), ("Difference", difference)]
    {
        writeln!(out, "{name:<25} = {value:6.2}")?;
    }
    writeln!(
        out,
        "{:<25} = {:6.2} to {:.2}\n{:<25} = {p_value:6.3}",
        "95% interval", interval.low, interval.high, "p, two-sided"
    )
}

fn print_sentence(out: &mut impl Write, number: usize, score: &SentenceScore) -> io::Result<()> {
    let SentenceScore { length, brackets, crossing, words, correct_tags, .. } = *score;
    let status = match score.status {
        Status::Valid => 0,
        Status::Error(_) => 1,
        Status::Skipped => 2,
    };
    let (Counts { matched, gold, test }, recall, precision) = (brackets, brackets.recall(), brackets.precision());
    write!(
        out,
        "{number:4}  {length:3}    {status}  {recall:6.2} {precision:6.2}   {matched:3}    {gold:3}  {test:3}    {crossing:3}"
    )?;
    writeln!(out, "   {words:4}  {correct_tags:4}   {:6.2}", percent(correct_tags, words))
}

fn print_summary(out: &mut impl Write, title: &str, summary: &Summary) -> io::Result<()> {
    writeln!(out, "\n-- {title} --")?;
    let counts = [
        ("Number of sentence", summary.sentences),
        ("Number of Error sentence", summary.error_sentences),
        ("Number of Skip  sentence", summary.skipped_sentences),
        ("Number of Valid sentence", summary.valid_sentences),
    ];
    let rates = [
        ("Bracketing Recall", summary.recall),
        ("Bracketing Precision", summary.precision),
        ("Bracketing FMeasure", summary.f1),
        ("Complete match", summary.complete_match),
        ("Average crossing", summary.average_crossing),
        ("No crossing", summary.no_crossing),
        ("2 or less crossing", summary.two_or_less_crossing),
        ("Tagging accuracy", summary.tagging_accuracy),
    ];
    counts.iter().try_for_each(|(name, count)| writeln!(out, "{name:<25} = {count:6}"))?;
    rates.iter().try_for_each(|(name, rate)| writeln!(out, "{name:<25} = {rate:6.2}"))
}
