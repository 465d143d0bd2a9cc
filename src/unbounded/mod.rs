//! Suites of unbounded dependencies in the format of Rimell, Clark and Steedman (2009): read, extract, score.
//!
//! [`Suite::read`] or an [`Extractor`] gives [`Item`]s, and [`score`] compares each with an [`Analysis`] of its sentence.

mod construction;
mod extract;
mod files;
mod pairing;
mod score;

pub use construction::Construction;
pub use extract::Extractor;
pub use files::{Part, Suite};
pub use pairing::analyse_trees;
pub use score::{Analysis, Miss, Recall, Report, score};

use serde::{Deserialize, Serialize};

/// A sentence and the dependencies that one construction makes in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub construction: Construction,
    /// The treebank file that the sentence came from.
    pub source: String,
    /// Spelt as in Penn trees, with `-LRB-` for a bracket.
    pub tokens: Vec<String>,
    pub dependencies: Vec<Dependency>,
}

/// A basic Stanford dependency between two tokens, which are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Dependency {
    pub head: usize,
    pub dependent: usize,
    pub label: Relation,
}

impl Dependency {
    /// The dependency as a suite's file has it: `dobj drew_4 map_1`.
    pub fn spell(self, tokens: &[String]) -> String {
        let Self { head, dependent, label } = self;
        format!("{} {}_{head} {}_{dependent}", label.name(), tokens[head], tokens[dependent])
    }
}

/// One of the Stanford labels that the suite uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub struct Relation {
    row: usize,
    column: usize,
}

/// What the dependent is to the head, which decides the arcs that recover a dependency.
#[derive(Clone, Copy)]
enum Role {
    Subject,
    Object,
    Modifier,
    /// A word that takes the head as any of its arguments.
    Functor,
}

const LABELS: [(Role, &[&str]); 4] = [
    (Role::Subject, &["nsubj"]),
    (Role::Object, &["nsubjpass", "dobj", "obj2", "iobj", "pobj", "xcomp", "ccomp"]),
    (Role::Modifier, &["advmod", "prep", "amod", "nn"]),
    (Role::Functor, &["infmod", "partmod", "aux", "auxpass", "cop", "complm"]),
];

impl Relation {
    pub fn name(self) -> &'static str {
        LABELS[self.row].1[self.column]
    }

    fn role(self) -> Role {
        LABELS[self.row].0
    }
}

impl From<Relation> for &str {
    fn from(relation: Relation) -> Self {
        relation.name()
    }
}

impl TryFrom<String> for Relation {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let all = || (0..LABELS.len()).flat_map(|row| (0..LABELS[row].1.len()).map(move |column| Self { row, column }));
        all().find(|relation| relation.name() == name).ok_or_else(|| {
            format!("unknown label `{name}`; expected one of {}", all().map(Self::name).collect::<Vec<_>>().join(", "))
        })
    }
}
