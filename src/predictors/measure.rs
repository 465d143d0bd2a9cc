//! Putting each word's values together.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::columns::Values;
use super::integration::{Integration, Variant};
use super::left_corner::{self, State};
use super::settings::{Settings, Verbs};
use super::storage::{open_after_each, storage};
use crate::gaps::{Describer, Gap};
use crate::gcg::{Dialect, Fault, Grammar, Graph, Skeleton};
use crate::tree::Tree;
use crate::{penn, rewrite};

/// In the order of the columns: plain, `c`, `m` and `cm`.
const VARIANTS: [Variant; 4] = [
    Variant { merges_conjuncts: false, skips_modifiers: false },
    Variant { merges_conjuncts: true, skips_modifiers: false },
    Variant { merges_conjuncts: false, skips_modifiers: true },
    Variant { merges_conjuncts: true, skips_modifiers: true },
];

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    IllTyped(#[from] Fault),
    #[error(transparent)]
    Rewrite(#[from] rewrite::Error),
    #[error("a script of the modelblocks dialect changes the words")]
    ChangedWords,
}

impl Settings {
    /// The values of each word of a derivation, punctuation included. If it was converted from one of the authors' trees,
    /// their columns come from that `source`, slips and all.
    pub fn measure(&self, grammar: &Grammar, derivation: &Tree, source: Option<&Tree>) -> Result<Vec<Values>, Error> {
        let (graph, gaps) = (grammar.dependencies(derivation)?, Describer::english().gaps(grammar, derivation)?);
        let marked = match source.filter(|source| Dialect::of(source) == Dialect::Modelblocks) {
            Some(source) => Cow::Borrowed(source),
            None => grammar.in_dialect(derivation, Dialect::Modelblocks)?,
        };
        let skeleton =
            |keep: &dyn Fn(&str) -> bool| Skeleton::new(&marked, penn::sentence_root(&marked), self.noun, keep);
        let (whole, spoken) = (skeleton(&|_| true), skeleton(&|word| !self.is_punctuation(word)));
        if !graph.tokens().eq(whole.words.iter().map(|&(word, _)| word)) {
            return Err(Error::ChangedWords);
        }
        let weighings = [Verbs::Light, Verbs::Heavy].map(|verbs| Integration::new(self, &whole, verbs));
        let (stored, states) = (storage(self, &whole), left_corner::states(self, &spoken));
        let own = own_columns(&weighings[0], &graph, &gaps);
        let (mut next_states, silence) = (states.iter(), State::default());
        let values = whole.words.iter().enumerate().map(|(word, &(spelling, _))| {
            let costs = weighings.each_ref().map(|costs| VARIANTS.map(|variant| costs.cost(word, variant).total()));
            let state = if self.is_punctuation(spelling) { None } else { next_states.next() };
            let parts: [&[usize]; _] = [
                &weighings.each_ref().map(|costs| costs.referents(word)),
                costs.as_flattened(),
                &[stored[word]],
                &left_corner_columns(state.unwrap_or(&silence), &states),
                &own[word],
            ];
            Values(parts.concat().try_into().expect("each column has a value"))
        });
        Ok(values.collect())
    }
}

fn left_corner_columns(state: &State, states: &[State]) -> Vec<usize> {
    let sizes = |words: &Range<usize>| {
        let referents = |verbs: usize| states[words.clone()].iter().map(|state| state.referents[verbs]).sum();
        [words.len(), referents(0), referents(1)]
    };
    let longer = if state.constituent.len() > state.embedding.len() { &state.constituent } else { &state.embedding };
    let parts: [&[usize]; _] = [
        &state.referents,
        &[state.ends_constituent.into(), state.joins.into(), state.depth],
        &[state.starts_embedding.into(), state.ends_embedding.into()],
        &sizes(&state.embedding),
        &sizes(&state.constituent),
        &sizes(longer),
    ];
    parts.concat()
}

/// `dltgap`, `opengaps`, `fillerdist` and `deplen`. A dependency is paid for at its later end.
fn own_columns(costs: &Integration, graph: &Graph, gaps: &[Gap]) -> Vec<[usize; 4]> {
    let n_words = graph.tokens().len();
    let in_order = |first: usize, second: usize| (first.min(second), first.max(second));
    let (mut gap_costs, mut distances, mut lengths) = (vec![0; n_words], vec![0; n_words], vec![0; n_words]);
    for gap in gaps {
        let (start, end) = in_order(gap.filler, gap.host);
        gap_costs[end] += costs.between(start, end);
        distances[end] = gap.distance.max(distances[end]);
    }
    // Two arcs between the same words are one dependency.
    let mut pairs: Vec<_> = graph.arcs().map(|arc| in_order(arc.head, arc.dependent)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.iter().for_each(|&(start, end)| lengths[end] += end - start);
    // A filler with several gaps waits once, until the last.
    let waits: FxHashMap<_, _> = gaps.iter().map(|gap| ((gap.opening, gap.filler), gap.filler.max(gap.host))).collect();
    let open = open_after_each(n_words, waits.into_iter().map(|((opening, _), end)| (opening.min(end), end)));
    let own =
        |word| [costs.cost(word, VARIANTS[0]).plain + gap_costs[word], open[word], distances[word], lengths[word]];
    (0..n_words).map(own).collect()
}
