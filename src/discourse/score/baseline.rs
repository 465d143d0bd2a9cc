//! Analyses that take no knowledge, for a score to be read against.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::discourse::document::ROOT_RELATION;
use crate::discourse::{Arc, Document, ROOT, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Each unit depends on the one before it, with the commonest label.
    Previous,
    /// Each unit depends on the one after it, with the commonest label.
    Next,
    /// Each sentence is one unit, and depends on the one before it.
    Sentences,
}

impl FromStr for Baseline {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "previous" => Ok(Self::Previous),
            "next" => Ok(Self::Next),
            "sentences" => Ok(Self::Sentences),
            _ => Err("expected previous, next or sentences"),
        }
    }
}

impl Baseline {
    pub fn analyse(self, gold: &[Document]) -> Vec<Document> {
        let commonest = |is_root_arc: bool| {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            let arcs = gold.iter().flat_map(Document::primary_arcs).filter(|arc| (arc.head == ROOT) == is_root_arc);
            arcs.for_each(|arc| *counts.entry(&arc.relation).or_default() += 1);
            counts.into_iter().max_by_key(|&(_, count)| count).map_or(ROOT_RELATION, |(label, _)| label)
        };
        let (root_label, label) = (commonest(true), commonest(false));
        let analyse = |gold: &Document| {
            let units: Vec<&Unit> = gold.units().collect();
            let pieces = units.split_inclusive(|unit| self != Self::Sentences || unit.ends_sentence);
            let join =
                |piece: &[&Unit]| Unit::new(&piece.iter().map(|unit| &unit.text[..]).collect::<Vec<_>>().join(" "));
            let mut guess = Document { file: gold.file.clone(), ..Document::new(&gold.name, pieces.map(join)) };
            for unit in guess.ids() {
                let head = if self == Self::Next { (unit + 1) % (guess.n_units() + 1) } else { unit - 1 };
                guess.link(Arc::new(head, unit, if head == ROOT { root_label } else { label }));
            }
            guess
        };
        gold.iter().map(analyse).collect()
    }
}
