//! A script's properties over a whole corpus.

use std::collections::BTreeMap;

use super::{Property, Script, Violation};
use crate::corpus::{Corpus, Error, Location};
use crate::penn::{self, Reader};

/// A rule that is cut off on this many trees is at fault itself, and each time is slow, so a run stops there.
pub const MAX_CUT_OFF: usize = 5;

#[derive(Clone, Debug)]
pub struct Verification {
    pub n_trees: usize,
    /// Whether the run ended early, at [`MAX_CUT_OFF`].
    pub is_stopped: bool,
    /// [`Property::Finishes`], then those that were asked for.
    pub outcomes: Vec<(Property, Option<Failure>)>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub n_trees: usize,
    pub first: Location,
    /// The first tree, shrunk.
    pub smallest: Violation,
}

impl Script {
    pub fn verify_corpus(
        &self,
        corpus: &Corpus,
        properties: &[Property],
        mut on_error: impl FnMut(Error),
    ) -> Verification {
        let verify = |reader: &mut Reader| {
            let (mut results, mut n_faults) = (Vec::new(), 0);
            while let Some(read) = reader.advance().filter(|_| n_faults < MAX_CUT_OFF) {
                let result = read.map(|()| (reader.location(), self.verify(reader.tree(), properties)));
                let violations = result.iter().flat_map(|(_, violations)| violations);
                n_faults += violations.filter(|violation| violation.property == Property::Finishes).count();
                results.push(result);
            }
            results
        };
        let (mut n_trees, mut failures) = (0, BTreeMap::new());
        let run = penn::map_chunks(corpus, verify, |results| {
            for result in results.unwrap_or_else(|error| vec![Err(error)]) {
                let Ok((location, violations)) = result.map_err(&mut on_error) else { continue };
                n_trees += 1;
                for smallest in violations {
                    let entry = failures.entry(smallest.property);
                    entry.or_insert(Failure { n_trees: 0, first: location.clone(), smallest }).n_trees += 1;
                }
                if failures.get(&Property::Finishes).is_some_and(|failure| failure.n_trees == MAX_CUT_OFF) {
                    return Err(());
                }
            }
            Ok(())
        });
        let shrink = |failure: Failure| Failure { smallest: self.shrink(failure.smallest), ..failure };
        let outcome = |&property| (property, failures.remove(&property).map(shrink));
        let outcomes = [Property::Finishes].iter().chain(properties).map(outcome).collect();
        Verification { n_trees, is_stopped: run.is_err(), outcomes }
    }
}
