//! What a model can say: its schemes with their labels, and the outputs of the network that stand for them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::split::Join;
use crate::discourse::{Arc, Document, Nuclearity, ROOT};

/// What an arc or a given pair can be called.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label {
    pub relation: String,
    pub nuclearity: Option<Nuclearity>,
    pub is_root: bool,
    /// For a given pair, the label that corpora share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared: Option<String>,
}

impl Label {
    pub fn of(arc: &Arc) -> Self {
        Self { relation: arc.relation.clone(), nuclearity: arc.nuclearity, is_root: arc.head == ROOT, shared: None }
    }

    /// Nuclei depend on the first of them.
    pub fn allows(&self, join: Join) -> bool {
        !self.is_root && (join.is_headed_left || self.nuclearity != Some(Nuclearity::Nucleus))
    }
}

/// The labels of one treebank's scheme, or of one framework of given pairs, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inventory {
    pub name: String,
    pub labels: Vec<Label>,
    /// Whether the order in which a head takes its dependents was learnt.
    pub has_heights: bool,
}

impl Inventory {
    pub fn new(name: &str, labels: impl Iterator<Item = Label>) -> Self {
        Self { name: name.to_owned(), labels: Vec::from_iter(BTreeSet::from_iter(labels)), has_heights: false }
    }

    pub fn position(&self, label: &Label) -> Option<usize> {
        self.labels.binary_search(label).ok()
    }

    /// Labels of one name share an output across schemes, so that a small treebank learns from a large one.
    fn outputs(&self) -> impl Iterator<Item = Output> {
        let name = |label: &Label| (label.relation.to_lowercase(), label.is_root);
        let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
        self.labels.iter().map(move |label| {
            let count = counts.entry(name(label)).or_default();
            *count += 1;
            Output::Label { name: name(label), occurrence: *count }
        })
    }
}

/// One of the scores that the network gives a pair of units.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Output {
    Arc,
    Label {
        name: (String, bool),
        occurrence: usize,
    },
    /// Higher for an arc that attaches later.
    Height,
}

/// A choice that the network makes at each word, as two scores.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Boundary {
    Unit,
    Sentence,
    /// What a scheme adds to the scores of `Unit`.
    UnitIn(String),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Repertoire {
    /// The first is the default. Those of a segmenter have no labels.
    pub schemes: Vec<Inventory>,
    pub frameworks: Vec<Inventory>,
    pub has_connectives: bool,
    /// A plain model has one scheme, and knows nothing of sentence starts, paragraphs or heights.
    #[serde(skip)]
    pub is_plain: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Plain(Vec<Label>),
    Full { schemes: Vec<Inventory>, frameworks: Vec<Inventory>, has_connectives: bool },
}

impl TryFrom<Stored> for Repertoire {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        match stored {
            Stored::Plain(labels) => {
                let schemes = vec![Inventory { name: String::new(), labels, has_heights: false }];
                Ok(Self { schemes, frameworks: Vec::new(), has_connectives: false, is_plain: true })
            }
            Stored::Full { schemes, .. } if schemes.is_empty() => Err("the model has no scheme"),
            Stored::Full { schemes, frameworks, has_connectives } => {
                Ok(Self { schemes, frameworks, has_connectives, is_plain: false })
            }
        }
    }
}

impl Repertoire {
    pub fn parses(&self) -> bool {
        self.schemes.iter().chain(&self.frameworks).any(|inventory| !inventory.labels.is_empty())
    }

    pub fn outputs(&self) -> Vec<Output> {
        let mut seen = rustc_hash::FxHashSet::default();
        let labels = self.schemes.iter().chain(&self.frameworks).flat_map(Inventory::outputs);
        let labels = labels.filter(|output| seen.insert(output.clone()));
        [Output::Arc].into_iter().chain(labels).chain((!self.is_plain).then_some(Output::Height)).collect()
    }

    /// The output of each label of each inventory.
    pub fn columns(&self, inventories: &[Inventory]) -> Vec<Vec<usize>> {
        let columns: rustc_hash::FxHashMap<_, _> = self.outputs().into_iter().zip(0..).collect();
        inventories.iter().map(|inventory| inventory.outputs().map(|output| columns[&output]).collect()).collect()
    }

    /// The splitter's outputs: each label of each scheme of RST trees, as headed right and as headed left.
    pub fn joins(&self) -> Vec<(&str, &Label, bool)> {
        let schemes = self.schemes.iter().filter(|scheme| scheme.has_heights);
        let labels = schemes.flat_map(|scheme| scheme.labels.iter().map(|label| (&*scheme.name, label)));
        labels.flat_map(|(scheme, label)| [false, true].map(|is_headed_left| (scheme, label, is_headed_left))).collect()
    }

    /// The splitter's output for each join of a scheme.
    pub fn join_columns(&self, scheme: usize) -> Vec<usize> {
        let joins = self.joins().into_iter().enumerate();
        joins.filter(|(_, (name, ..))| *name == self.schemes[scheme].name).map(|(column, _)| column).collect()
    }

    pub fn boundaries(&self) -> Vec<Boundary> {
        let own = self.schemes.iter().map(|scheme| Boundary::UnitIn(scheme.name.clone()));
        let all = [Boundary::Unit, Boundary::Sentence].into_iter().chain(own);
        all.take(if self.is_plain { 1 } else { usize::MAX }).collect()
    }

    /// The scheme that spells most of a document's labels as it does, if one spells most of them.
    pub fn scheme_of(&self, document: &Document) -> Option<usize> {
        let arcs = || document.primary_arcs().filter(|arc| arc.head != ROOT);
        let fit = |scheme: &Inventory| {
            arcs().filter(|arc| scheme.labels.iter().any(|label| label.relation == arc.relation)).count()
        };
        let (best, n_known) = self.schemes.iter().map(fit).enumerate().rev().max_by_key(|&(_, n_known)| n_known)?;
        (2 * n_known > arcs().count()).then_some(best)
    }
}
