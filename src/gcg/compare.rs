//! Scoring one set of dependency graphs against another.

use serde::Serialize;

use super::Graph;
use crate::corpus::{Error, Location};
use crate::penn;
use crate::score::{Counts, Interval, Scores, bootstrap, percent};

/// How far two sets of graphs agree. Rates are percentages.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub labelled: Scores,
    /// A 95% bootstrap interval over sentences.
    pub f1_interval: Interval,
    pub unlabelled: Scores,
    pub sentences: usize,
    /// The share of sentences whose graphs are the same.
    pub exact_match: f64,
}

/// Compares graphs pair by pair. Sentences that differ in their words, or have no partner, are an error.
pub fn compare(gold: &[(Location, Graph)], test: &[(Location, Graph)]) -> Result<Comparison, Error> {
    let (mut labelled, mut unlabelled) = (Vec::new(), Counts::default());
    for ((gold_place, gold), (test_place, test)) in gold.iter().zip(test) {
        let [gold_words, test_words] = [gold, test].map(|graph| graph.tokens().map(penn::unescape).collect::<Vec<_>>());
        if gold_words != test_words {
            let at = gold_words.iter().zip(&test_words).take_while(|(gold, test)| gold == test).count();
            let [expected, found] = [gold_words, test_words]
                .map(|words| words.get(at).map_or("the sentence's end".to_owned(), |word| format!("`{word}`")));
            let message =
                format!("word {} is {found}, but it is {expected} in the gold sentence at {gold_place}", at + 1);
            return Err(test_place.clone().error(message));
        }
        let arcs = |graph: &Graph, is_labelled: bool| {
            graph.arcs().map(|arc| (arc.head, arc.dependent, is_labelled.then_some(arc.label))).collect()
        };
        labelled.push(Counts::between(arcs(gold, true), arcs(test, true)));
        unlabelled += Counts::between(arcs(gold, false), arcs(test, false));
    }
    if let Some((place, _)) = gold.get(test.len()).or(test.get(gold.len())) {
        let counts = format!("there are {} gold and {} test sentences", gold.len(), test.len());
        return Err(place.clone().error(format!("this sentence has no partner: {counts}")));
    }
    let n_exact = labelled.iter().filter(|counts| 2 * counts.matched == counts.gold + counts.test).count();
    Ok(Comparison {
        labelled: labelled.iter().copied().sum::<Counts>().scores(),
        f1_interval: bootstrap(&labelled, Counts::f1),
        unlabelled: unlabelled.scores(),
        sentences: labelled.len(),
        exact_match: percent(n_exact, labelled.len()),
    })
}
