//! RST-Parseval (Marcu 2000) and original Parseval, as Morey, Muller and Asher (2017) define them.

use serde::Serialize;

use super::align::Boundary;
use super::rate;
use crate::discourse::rst::SPAN;
use crate::discourse::scheme::label_key;
use crate::discourse::{Document, Nuclearity, Rst};
use crate::score::Counts;

/// Matches by span; by span and nuclearity; by span and relation; by all three.
pub type Matches = [Counts; 4];

struct Bracket {
    span: (Boundary, Boundary),
    nuclearity: [Option<Nuclearity>; 2],
    relation: String,
}

/// Every node but the top with its own role, and every inner node with the roles of its children.
fn brackets(document: &Document, boundaries: &[Boundary]) -> [Vec<Bracket>; 2] {
    let document = document.with_nuclearity();
    let rst = Rst::without_gaps(&document).binarized();
    let (mut all, mut inner) = (Vec::new(), Vec::new());
    for node in &rst.nodes {
        let span = (boundaries[node.span.0 - 1], boundaries[node.span.1]);
        if node.nuclearity.is_some() {
            all.push(Bracket { span, nuclearity: [node.nuclearity, None], relation: label_key(node.relation) });
        }
        if let [left, right] = node.children[..] {
            let (left, right) = (&rst.nodes[left], &rst.nodes[right]);
            let relation = label_key(if left.relation == SPAN { right.relation } else { left.relation });
            inner.push(Bracket { span, nuclearity: [left.nuclearity, right.nuclearity], relation });
        }
    }
    [all, inner]
}

/// For RST-Parseval and for original Parseval.
pub fn compare(gold: &Document, test: &Document, boundaries: &[Vec<Boundary>; 2]) -> [Matches; 2] {
    let sides = [brackets(gold, &boundaries[0]), brackets(test, &boundaries[1])];
    let count = |metric: usize, (with_nuclearity, with_relation): (bool, bool)| {
        let [gold, test] = sides.each_ref().map(|side| {
            let brackets = side[metric].iter();
            brackets
                .map(|it| (it.span, with_nuclearity.then_some(it.nuclearity), with_relation.then_some(&it.relation)))
                .collect()
        });
        Counts::between(gold, test)
    };
    [0, 1].map(|metric| [(false, false), (true, false), (false, true), (true, true)].map(|parts| count(metric, parts)))
}

/// F1 scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Levels {
    pub span: f64,
    pub nuclearity: f64,
    pub relation: f64,
    pub full: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Parseval {
    /// From the counts of all documents.
    pub micro: Levels,
    /// The mean of the documents' scores.
    #[serde(rename = "macro")]
    pub macro_average: Levels,
}

impl Parseval {
    pub(super) fn of(documents: impl Iterator<Item = Matches>) -> Self {
        // A document of one unit has nothing to get right or wrong.
        let documents: Vec<Matches> = documents.filter(|matches| matches[0] != Counts::default()).collect();
        let levels = |score: &dyn Fn(usize) -> f64| Levels {
            span: score(0),
            nuclearity: score(1),
            relation: score(2),
            full: score(3),
        };
        let micro = levels(&|level| rate(documents.iter().map(|matches| matches[level]).sum()));
        let mean =
            |level: usize| documents.iter().map(|matches| rate(matches[level])).sum::<f64>() / documents.len() as f64;
        Self { micro, macro_average: if documents.is_empty() { micro } else { levels(&mean) } }
    }
}
