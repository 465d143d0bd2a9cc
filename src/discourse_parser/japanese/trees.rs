//! A document's arcs: between its sentences, and within those that are divided into clauses.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::relations::ClauseRules;
use super::sentence::Sentence;
use super::{Cues, REACH, Related, Step, Votes, running_text};
use crate::discourse::{Arc, Document, ROOT, Unit};
use crate::discourse_parser::decode::softmax;
use crate::discourse_parser::set_arcs;
use crate::text::japanese::Analyzer;

/// The indices of each sentence's units. Where no end of a sentence is marked, each unit is one.
pub(super) fn sentences(units: &[&Unit]) -> Vec<Range<usize>> {
    let has_marks = units.iter().any(|unit| unit.ends_sentence);
    let is_last = |unit: &&Unit| !has_marks || unit.ends_sentence || unit.ends_paragraph || unit.text.ends_with('。');
    let lengths = units.split_inclusive(is_last).map(<[_]>::len);
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

/// `related` is what a network sees between units, by their indices. Without one, each unit is taken for a sentence.
pub(super) fn attach(document: &mut Document, cues: &Cues, analyzer: &Analyzer, related: Option<&[Related]>) {
    let units: Vec<_> = document.units().collect();
    let spans = related.map_or_else(|| (0..units.len()).map(|unit| unit..unit + 1).collect(), |_| sentences(&units));
    let (mut within, mut between) = (FxHashMap::default(), vec![Vec::new(); spans.len()]);
    for &one in related.unwrap_or_default() {
        match one.clauses.map(|unit| spans.partition_point(|span| span.end <= unit)) {
            [first, second] if first == second => drop(within.insert(one.clauses, one)),
            clauses => between[clauses[1]].push(Related { clauses, ..one }),
        }
    }

    let texts: Vec<String> =
        spans.iter().map(|span| units[span.clone()].iter().copied().map(running_text).collect()).collect();
    let sentences: Vec<_> = texts.iter().map(|text| Sentence::read(text, cues, analyzer)).collect();
    let (mut arcs, mut first) = (Vec::<(Arc, f64)>::new(), 1);
    for ((id, span), related) in (1usize..).zip(&spans).zip(&between) {
        let mut votes = Votes::default();
        if id == 1 || units[span.start - 1].ends_paragraph {
            first = id;
            votes.add(ROOT, &cues.relations.initial, 0.0);
        } else {
            let earliest = first.max(id.saturating_sub(REACH));
            Step { cues, sentences: &sentences[..id], arcs: &arcs, earliest, related }.vote(&mut votes);
        }
        let shares = softmax(votes.0.iter().map(|vote| vote.2 / cues.points.temperature));
        // Of equals the first is taken, which is the nearest.
        let best = votes.0.iter().zip(shares).rev().max_by(|a, b| a.1.total_cmp(&b.1));
        arcs.extend(best.map(|(&(head, relation, _), share)| (Arc::new(head, id, relation), share.into())));
    }

    // A sentence's last clause stands for it.
    let unit_of = |sentence: usize| if sentence == ROOT { ROOT } else { spans[sentence - 1].end };
    let arcs = arcs.into_iter().zip(&spans).flat_map(|((arc, share), span)| {
        let own = (Arc::new(unit_of(arc.head), span.end, arc.relation), share);
        clause_arcs(span.clone(), &within, cues.clause_rules()).into_iter().chain([own])
    });
    set_arcs(document, arcs.collect());
}

/// Each clause but the last hangs on the later one to which it is most surely related, or else on the next.
fn clause_arcs(span: Range<usize>, related: &FxHashMap<[usize; 2], Related>, rules: &ClauseRules) -> Vec<(Arc, f64)> {
    /// Nothing is known of such an arc but that its head is a likely one.
    const UNRELATED: f64 = 0.5;
    // The clauses that one before them can reach without crossing an arc, the nearest last.
    let (mut open, mut arcs) = (vec![span.end - 1], Vec::new());
    for clause in span.rev().skip(1) {
        let candidates = open.iter().enumerate().rev().take(REACH);
        let candidates = candidates.filter_map(|(at, &head)| Some((at, related.get(&[clause, head])?)));
        let (label, confidence) = match candidates.max_by(|a, b| a.1.confidence.total_cmp(&b.1.confidence)) {
            Some((at, best)) => {
                open.truncate(at + 1);
                (rules.label(best, true), best.confidence.into())
            }
            None => (&*rules.unrelated, UNRELATED),
        };
        arcs.push((Arc::new(open[open.len() - 1] + 1, clause + 1, label), confidence));
        open.push(clause);
    }
    arcs.reverse();
    arcs
}
