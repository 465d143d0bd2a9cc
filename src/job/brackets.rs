//! Scoring bracketed trees as evalb does.

use std::fmt::{self, Display};

use anyhow::ensure;
use serde::Serialize;

use super::{Remarks, Result, Trees};
use crate::brackets::{self, Comparison, Event, Report, SentenceScore, Settings, Status, Summary};
use crate::corpus::Location;
use crate::score::{Counts, percent};
use crate::tree::Tree;

#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    #[serde(flatten)]
    pub report: Report,
    /// With a second system, by a paired bootstrap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_sentence: Option<Vec<SentenceScore>>,
}

/// Scores a system's trees, and compares them with an `other` system's if there is one. A pair with different words is
/// reported and not scored.
pub fn score<T: Trees>(
    [gold, test]: [&T; 2],
    other: Option<&T>,
    settings: &Settings,
    by_sentence: bool,
    remarks: &Remarks,
) -> Result<Scores> {
    let keeps_sentences = by_sentence || other.is_some();
    let evaluate = |test: &T| -> Result<(Report, Vec<SentenceScore>)> {
        let mut scores = Vec::new();
        let sink = |event| match event {
            Event::Sentence(score) => scores.extend(keeps_sentences.then_some(score)),
            Event::Trouble(error) => remarks.report(error),
        };
        let report = match gold.as_corpus().zip(test.as_corpus()) {
            // Two files are read side by side, so that a blank line can stand for a failed parse.
            Some((gold, test)) => brackets::evaluate(&gold, &test, settings, sink),
            None => {
                let [gold, test] = [keep(gold, remarks)?, keep(test, remarks)?];
                brackets::evaluate_trees([numbered("<gold>", &gold), numbered("<test>", &test)], settings, sink)
            }
        }?;
        if let n_skipped @ 1.. = report.all.skipped_sentences {
            let name = test.as_corpus().map_or("<test>".to_owned(), |corpus| corpus.name());
            remarks.warn(format_args!("{name}: sentences skipped because the tree has no word to score: {n_skipped}"));
        }
        ensure!(report.all.sentences > 0, "there is no pair of trees to score");
        remarks.count_items(report.all.valid_sentences);
        Ok((report, scores))
    };
    let (report, scores) = evaluate(test)?;
    let comparison = other.map(evaluate).transpose()?.map(|(_, others)| Comparison::between(&scores, &others));
    Ok(Scores { report, comparison, by_sentence: by_sentence.then_some(scores) })
}

fn keep(trees: &impl Trees, remarks: &Remarks) -> Result<Vec<Option<Tree>>> {
    let mut kept = Vec::new();
    let push = |tree| {
        kept.push(tree);
        Ok(())
    };
    trees.map(remarks, |tree, _| Ok(tree.clone()), push)?;
    Ok(kept)
}

fn numbered<'a>(name: &str, trees: &'a [Option<Tree>]) -> impl Iterator<Item = (Location, Option<&'a Tree>)> + use<'a> {
    let name = Location::file(name).file;
    (1..).zip(trees).map(move |(number, tree)| (Location::line(name.clone(), number), tree.as_ref()))
}

/// The rows are laid out as evalb's are, for the scripts that read them.
impl Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { report, comparison, by_sentence } = self;
        if let Some(scores) = by_sentence {
            writeln!(out, "  ID  Len. Stat. Recall  Prec.  Matched  Gold Test  Cross  Words  Tags  Tag acc.")?;
            scores.iter().zip(1..).try_for_each(|(score, number)| write_sentence(out, number, score))?;
            writeln!(out)?;
        }
        write!(out, "-- Settings --\n{}", report.settings)?;
        write_summary(out, "All", &report.all, true)?;
        write_summary(out, &format!("len<={}", report.settings.cutoff_length), &report.short, true)?;
        let Some(Comparison { sentences, f1, other_f1, difference, interval, p_value }) = comparison else {
            return Ok(());
        };
        writeln!(out, "\n-- Paired bootstrap --\n{:<25} = {sentences:6}", "Sentences valid in either")?;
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
}

pub(super) fn write_sentence(out: &mut impl fmt::Write, number: usize, score: &SentenceScore) -> fmt::Result {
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

pub(super) fn write_summary(
    out: &mut impl fmt::Write,
    title: &str,
    summary: &Summary,
    shows_failures: bool,
) -> fmt::Result {
    writeln!(out, "\n-- {title} --")?;
    let counts = [
        ("Number of sentence", summary.sentences),
        ("Number of Error sentence", summary.error_sentences),
        ("Number of Skip  sentence", summary.skipped_sentences),
        ("Number of Valid sentence", summary.valid_sentences),
    ];
    let mut rates = vec![
        ("Bracketing Recall", summary.recall),
        ("Bracketing Precision", summary.precision),
        ("Bracketing FMeasure", summary.f1),
        ("Complete match", summary.complete_match),
        ("Average crossing", summary.average_crossing),
        ("No crossing", summary.no_crossing),
        ("2 or less crossing", summary.two_or_less_crossing),
        ("Tagging accuracy", summary.tagging_accuracy),
    ];
    if shows_failures && summary.valid_sentences < summary.sentences {
        rates.insert(3, ("F1 counting failures", summary.with_failures.f1));
    }
    counts.iter().try_for_each(|(name, count)| writeln!(out, "{name:<25} = {count:6}"))?;
    rates.iter().try_for_each(|(name, rate)| writeln!(out, "{name:<25} = {rate:6.2}"))
}
