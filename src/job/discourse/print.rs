//! The reports as text.

use crate::discourse::score::{Agreement, Dispute, Levels, Report, Standing};
use crate::score::{Interval, Scores};
use crate::table::{row, table};

fn two_places(values: impl IntoIterator<Item = f64>) -> impl Iterator<Item = String> {
    values.into_iter().map(|value| format!("{value:.2}"))
}

pub fn report(report: &Report, labels: &str) -> String {
    let line = |name, f1, scores: &Scores, interval: Interval| {
        let counts = [scores.counts.matched, scores.counts.gold, scores.counts.test].map(|count| count.to_string());
        let interval = format!("{:.2}-{:.2}", interval.low, interval.high);
        row(name, two_places([f1]).chain([interval]).chain(two_places([scores.precision, scores.recall])).chain(counts))
    };
    let mut rows = vec![row("", ["score", "95%", "precision", "recall", "matched", "gold", "test"])];
    if let Some(trees) = &report.trees {
        rows.push(line("UAS", trees.uas, &trees.unlabelled, trees.uas_interval));
        rows.push(line("LAS", trees.las, &trees.labelled, trees.las_interval));
    }
    rows.push(line("segmentation", report.segmentation.f1, &report.segmentation, report.segmentation_interval));
    let mut text = format!("documents: {}, labels: {labels}\n\n{}", report.documents, table(1, rows));
    let Some(trees) = &report.trees else { return text };
    text += &format!("\nkappa: {:.4} on units with the same head, {:.4} on all\n", trees.kappa, trees.kappa_all_units);
    if trees.secondary_edges.counts != Default::default() {
        text += &format!("secondary edges: F1 {:.2}\n", trees.secondary_edges.f1);
    }
    let levels = |name, it: Levels| row(name, two_places([it.span, it.nuclearity, it.relation, it.full]));
    let rows = [
        row("", ["span", "nuclearity", "relation", "full"]),
        levels("RST-Parseval, micro", trees.rst_parseval.micro),
        levels("RST-Parseval, macro", trees.rst_parseval.macro_average),
        levels("original Parseval, micro", trees.original_parseval.micro),
        levels("original Parseval, macro", trees.original_parseval.macro_average),
    ];
    text + "\n" + &table(1, rows)
}

pub fn relations(report: &Report) -> String {
    let Some(trees) = &report.trees else { return String::new() };
    let numbered = || (1..).zip(&trees.relations).map(|(number, it)| (format!("{number:>2} {}", it.relation), it));
    let scores = numbered().map(|(name, it)| {
        let Scores { precision, recall, f1, counts } = it.scores;
        row(name, two_places([precision, recall, f1]).chain([counts.gold, counts.test].map(|count| count.to_string())))
    });
    let cell = |gold: &str, test: &str| {
        let cell = trees.confusion.iter().find(|cell| cell.gold == gold && cell.test == test);
        cell.map_or(".".to_owned(), |cell| cell.count.to_string())
    };
    let confusion = numbered()
        .map(|(name, gold)| row(name, trees.relations.iter().map(|test| cell(&gold.relation, &test.relation))));
    let scores = table(1, [row("", ["precision", "recall", "F1", "gold", "test"])].into_iter().chain(scores));
    let confusion = table(1, [row("gold \\ test", 1..=trees.relations.len())].into_iter().chain(confusion));
    format!("\n{scores}\nconfusion, among units with the same head\n{confusion}")
}

pub fn disputes(disputes: &[Dispute]) -> String {
    let describe = |dispute: &Dispute| {
        let others = dispute.others.iter().map(|(name, analysis)| row(format!("  {name}"), [analysis]));
        let analyses = table(2, [row("  reference", [&dispute.reference])].into_iter().chain(others));
        format!("\n{}: unit {}: {}\n{analyses}", dispute.document, dispute.unit, dispute.text)
    };
    disputes.iter().map(describe).collect()
}

pub fn agreement(agreement: &Agreement, labels: &str, with_relations: bool) -> String {
    let standings = |title, standings: &[Standing], name: fn(usize, &Standing) -> String| {
        let line = |(at, standing): (usize, &Standing)| {
            let report = &standing.report;
            let trees = report.trees.as_ref().map(|it| {
                let interval = format!("{:.2}-{:.2}", it.las_interval.low, it.las_interval.high);
                [format!("{:.2}", it.uas), format!("{:.2}", it.las), interval, format!("{:.4}", it.kappa)]
            });
            let cells = [report.documents.to_string()].into_iter().chain(trees.unwrap_or(["-"; 4].map(String::from)));
            row(name(at, standing), cells.chain(two_places([report.segmentation.f1])))
        };
        let header = row(title, ["documents", "UAS", "LAS", "95%", "kappa", "segmentation"]);
        table(1, [header].into_iter().chain(standings.iter().enumerate().map(line)))
    };
    let ranking = standings("against the reference", &agreement.ranking, |at, it| format!("{}. {}", at + 1, it.test));
    let pairs = standings("against each other", &agreement.pairs, |_, it| format!("{}, {}", it.gold, it.test));
    let details =
        agreement.ranking.iter().filter(|_| with_relations).map(|it| format!("\n{}{}", it.test, relations(&it.report)));
    format!(
        "labels: {labels}\n\n{ranking}\n{pairs}{}{}",
        details.collect::<String>(),
        disputes(&agreement.disagreements)
    )
}
