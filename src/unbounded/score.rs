//! Recall of a suite's dependencies, and slot precision. The scorer follows no chains and makes no exceptions.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Construction, Dependency, Item, Role};
use crate::gcg::Graph;
use crate::score::{Counts, Interval, bootstrap, percent, resample};

/// What a system made of an item's sentence.
#[derive(Clone, Debug)]
pub enum Analysis {
    /// A graph over the item's own tokens.
    Graph(Graph),
    /// Every dependency is missed.
    Failed,
    /// No tree was given, so the item is left out and counted.
    Skipped,
}

/// The scores of a suite. Rates are percentages.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The published constructions that have a dependency to score.
    pub constructions: Vec<Recall>,
    /// The same for the further families, which the total and the mean leave out.
    pub families: Vec<Recall>,
    /// The constructions' dependencies pooled.
    pub total: Recall,
    /// The mean of the constructions' recall.
    pub avg: f64,
    pub avg_interval: Interval,
    pub skipped_items: usize,
    pub failed_items: usize,
    pub misses: Vec<Miss>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Recall {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub construction: Option<Construction>,
    pub items: usize,
    pub dependencies: usize,
    pub recovered: usize,
    pub recall: f64,
    /// A 95% bootstrap interval over items.
    pub interval: Interval,
    /// Of the arcs that share head and label with an arc that recovered a dependency, the share that recovered one.
    pub slot_precision: f64,
}

/// A dependency that was not recovered.
#[derive(Clone, Debug, Serialize)]
pub struct Miss {
    pub construction: Construction,
    pub source: String,
    pub tokens: Vec<String>,
    #[serde(flatten)]
    pub dependency: Dependency,
}

/// Head, label and dependent.
type Arc = (usize, usize, usize);

struct Outcome {
    construction: Construction,
    dependencies: Counts,
    slots: Counts,
}

impl Report {
    /// How many items were scored, those of the families included.
    pub fn n_items(&self) -> usize {
        self.families.iter().chain([&self.total]).map(|row| row.items).sum()
    }
}

/// Scores each item against the analysis at the same position.
///
/// # Panics
/// If there is not one analysis for each item.
pub fn score(items: &[Item], analyses: &[Analysis]) -> Report {
    assert_eq!(items.len(), analyses.len(), "each item has an analysis");
    let (mut outcomes, mut misses) = (Vec::new(), Vec::new());
    for (item, analysis) in items.iter().zip(analyses) {
        let arcs = match analysis {
            Analysis::Graph(graph) => graph.arcs().map(|arc| (arc.head, arc.label.into(), arc.dependent)).collect(),
            Analysis::Failed => BTreeSet::new(),
            Analysis::Skipped => continue,
        };
        outcomes.push(judge(item, &arcs, &mut misses));
    }
    let (outcomes, further): (Vec<_>, Vec<_>) =
        outcomes.into_iter().partition(|outcome| outcome.construction.is_published());
    let rows = |outcomes: &[Outcome]| {
        Construction::each().map(|one| recall(outcomes, Some(one))).filter(|row| row.dependencies > 0).collect()
    };
    let count = |is_kind: fn(&&Analysis) -> bool| analyses.iter().filter(is_kind).count();
    let total = recall(&outcomes, None);
    Report {
        constructions: rows(&outcomes),
        families: rows(&further),
        avg: mean_recall(&mut outcomes.iter()),
        avg_interval: Interval::of_sorted(&resample(&outcomes, mean_recall)).unless_point(total.dependencies),
        total,
        skipped_items: count(|analysis| matches!(analysis, Analysis::Skipped)),
        failed_items: count(|analysis| matches!(analysis, Analysis::Failed)),
        misses,
    }
}

/// Objects may have any number but the subject's, because the grammar numbers arguments by position.
fn recovers((from, number, to): Arc, Dependency { head, dependent, label }: Dependency) -> bool {
    let (ends, numbers) = match label.role() {
        Role::Subject => ((head, dependent), 1..=1),
        Role::Object => ((head, dependent), 2..=4),
        Role::Modifier => ((dependent, head), 1..=1),
        Role::Functor => ((dependent, head), 1..=4),
    };
    (from, to) == ends && numbers.contains(&number)
}

fn judge(item: &Item, arcs: &BTreeSet<Arc>, misses: &mut Vec<Miss>) -> Outcome {
    let Item { construction, source, tokens, dependencies } = item;
    let n_earlier_misses = misses.len();
    let mut useful = BTreeSet::new();
    for &dependency in dependencies {
        let mut recovering = arcs.iter().copied().filter(|&arc| recovers(arc, dependency)).peekable();
        if recovering.peek().is_none() {
            misses.push(Miss {
                construction: *construction,
                source: source.clone(),
                tokens: tokens.clone(),
                dependency,
            });
        }
        useful.extend(recovering);
    }
    let shares_slot = |arc: &&Arc| useful.iter().any(|useful| (useful.0, useful.1) == (arc.0, arc.1));
    let n_recovered = dependencies.len() - (misses.len() - n_earlier_misses);
    Outcome {
        construction: *construction,
        dependencies: Counts { matched: n_recovered, gold: dependencies.len(), test: 0 },
        slots: Counts { matched: useful.len(), gold: 0, test: arcs.iter().filter(shares_slot).count() },
    }
}

fn recall(outcomes: &[Outcome], construction: Option<Construction>) -> Recall {
    let outcomes = outcomes.iter().filter(|outcome| construction.is_none_or(|one| one == outcome.construction));
    let items: Vec<Counts> = outcomes.clone().map(|outcome| outcome.dependencies).collect();
    let Counts { matched: recovered, gold: dependencies, .. } = items.iter().copied().sum();
    Recall {
        construction,
        items: items.len(),
        dependencies,
        recovered,
        recall: percent(recovered, dependencies),
        interval: bootstrap(&items, Counts::recall),
        slot_precision: outcomes.map(|outcome| outcome.slots).sum::<Counts>().precision(),
    }
}

fn mean_recall(outcomes: &mut dyn Iterator<Item = &Outcome>) -> f64 {
    let mut totals = [Counts::default(); Construction::ALL.len()];
    outcomes.for_each(|outcome| totals[outcome.construction as usize] += outcome.dependencies);
    let scored = totals.iter().filter(|counts| counts.gold > 0);
    scored.clone().map(|counts| counts.recall()).sum::<f64>() / scored.count().max(1) as f64
}
