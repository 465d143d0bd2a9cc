//! The scores of a set of documents.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Comparison, Link, Parseval, rate};
use crate::discourse::Format;
use crate::discourse::scheme::label_key;
use crate::score::{self, Counts, Interval, Scores};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub documents: usize,
    /// Missing if either side is only a segmentation.
    #[serde(flatten)]
    pub trees: Option<TreeScores>,
    pub segmentation: Scores,
    pub segmentation_interval: Interval,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TreeScores {
    /// Pooled over all units, root arcs included. Where segmentations differ it is F1.
    pub uas: f64,
    pub las: f64,
    /// Cohen's, from -1 to 1, on the labels of units that have the same head.
    pub kappa: f64,
    /// On the labels of all units that both sides have.
    pub kappa_all_units: f64,
    /// From resampling the documents.
    pub uas_interval: Interval,
    pub las_interval: Interval,
    pub unlabelled: Scores,
    pub labelled: Scores,
    pub secondary_edges: Scores,
    pub rst_parseval: Parseval,
    pub original_parseval: Parseval,
    /// Commonest in the gold first.
    pub relations: Vec<RelationScores>,
    /// Among units that have the same head; commonest first.
    pub confusion: Vec<Confusion>,
}

/// An arc counts if its head and its label are both right.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RelationScores {
    pub relation: String,
    #[serde(flatten)]
    pub scores: Scores,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Confusion {
    pub gold: String,
    pub test: String,
    pub count: usize,
}

impl Report {
    pub fn of(comparisons: &[Comparison]) -> Self {
        let may_have_arcs =
            |side: &super::Side| !side.links.is_empty() || side.document.format().is_some_and(Format::holds_trees);
        let has_trees = comparisons.iter().any(|pair| may_have_arcs(&pair.gold) && may_have_arcs(&pair.test));
        let (segmentation, segmentation_interval) = pooled(comparisons, Comparison::segmentation);
        let trees = has_trees.then(|| TreeScores::of(comparisons));
        Self { documents: comparisons.len(), trees, segmentation, segmentation_interval }
    }
}

fn pooled<'a>(comparisons: &[Comparison<'a>], count: fn(&Comparison<'a>) -> Counts) -> (Scores, Interval) {
    let counts: Vec<Counts> = comparisons.iter().map(count).collect();
    (counts.iter().copied().sum::<Counts>().scores(), score::bootstrap(&counts, rate))
}

impl TreeScores {
    fn of(comparisons: &[Comparison]) -> Self {
        let (unlabelled, uas_interval) = pooled(comparisons, Comparison::unlabelled);
        let (labelled, las_interval) = pooled(comparisons, Comparison::labelled);
        let all: Vec<(&Link, &Link)> = comparisons.iter().flat_map(Comparison::counterparts).collect();
        let with_same_head: Vec<_> = all.iter().copied().filter(|(gold, test)| gold.head == test.head).collect();
        let kappa = |pairs: &[(&Link, &Link)]| match pairs {
            [] => 0.0,
            _ => score::kappa(pairs.iter().map(|(gold, test)| (&gold.label, &test.label))),
        };
        let documents =
            comparisons.iter().map(|pair| pair.test.scored()).chain(comparisons.iter().map(|pair| pair.gold.scored()));
        let spellings: BTreeMap<_, _> =
            documents.flat_map(|it| it.arcs()).map(|arc| (label_key(&arc.relation), &arc.relation)).collect();
        let spell = |label: &String| spellings.get(label).copied().unwrap_or(label).clone();

        let mut by_relation: BTreeMap<&String, Counts> = BTreeMap::new();
        for pair in comparisons {
            pair.gold.links.iter().for_each(|link| by_relation.entry(&link.label).or_default().gold += 1);
            pair.test.links.iter().for_each(|link| by_relation.entry(&link.label).or_default().test += 1);
        }
        let mut by_pair: BTreeMap<_, usize> = BTreeMap::new();
        for (gold, test) in &with_same_head {
            by_relation.entry(&gold.label).or_default().matched += usize::from(gold.label == test.label);
            *by_pair.entry((&gold.label, &test.label)).or_default() += 1;
        }
        let relations = by_relation
            .iter()
            .map(|(label, counts)| RelationScores { relation: spell(label), scores: counts.scores() });
        let confusion =
            by_pair.iter().map(|((gold, test), &count)| Confusion { gold: spell(gold), test: spell(test), count });
        let (mut relations, mut confusion): (Vec<_>, Vec<_>) = (relations.collect(), confusion.collect());
        relations.sort_by_key(|row| std::cmp::Reverse(row.scores.counts.gold));
        confusion.sort_by_key(|cell| std::cmp::Reverse(cell.count));
        Self {
            uas: rate(unlabelled.counts),
            las: rate(labelled.counts),
            kappa: kappa(&with_same_head),
            kappa_all_units: kappa(&all),
            uas_interval,
            las_interval,
            unlabelled,
            labelled,
            secondary_edges: comparisons.iter().map(Comparison::secondary).sum::<Counts>().scores(),
            rst_parseval: Parseval::of(comparisons.iter().map(|pair| pair.parseval[0])),
            original_parseval: Parseval::of(comparisons.iter().map(|pair| pair.parseval[1])),
            relations,
            confusion,
        }
    }
}
