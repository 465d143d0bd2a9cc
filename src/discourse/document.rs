//! The one model: units in text order, and labelled arcs between them.

use std::ops::RangeInclusive;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use super::Format;

/// The virtual unit that heads a document. Real units count from 1.
pub const ROOT: usize = 0;

/// The label of a root in formats that leave it unnamed.
pub(super) const ROOT_RELATION: &str = "ROOT";

/// Whatever else a file says about a unit or a document, in the file's order.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// An elementary discourse unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unit {
    /// On one line, with single spaces and without `<S>` or `<P>`.
    pub text: String,
    pub ends_sentence: bool,
    pub ends_paragraph: bool,
    pub fields: Fields,
    /// The text as the file spelt it, stray spaces and all. It is written back for as long as it means the same.
    #[serde(skip)]
    pub spelling: Option<String>,
}

impl Unit {
    pub fn new(text: &str) -> Self {
        let is_tidy = !text.contains("  ") && !text.bytes().any(|byte| byte < b' ');
        let text = match is_tidy {
            true => text.trim_ascii().to_owned(),
            false => text.split(|c| c <= ' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "),
        };
        Self { text, ..Self::default() }
    }

    /// Reads text that may end in `<S>` for the end of a sentence and `<P>` for the end of a paragraph.
    pub fn from_marked(marked: &str) -> Self {
        let mut unit = Self::new(marked);
        while let Some(mark) = ["<S>", "<P>"].into_iter().find(|mark| unit.text.ends_with(mark)) {
            *(if mark == "<S>" { &mut unit.ends_sentence } else { &mut unit.ends_paragraph }) = true;
            unit.text.truncate(unit.text[..unit.text.len() - mark.len()].trim_ascii_end().len());
        }
        unit
    }

    /// The text with its `<S>` and `<P>`.
    pub fn marked(&self) -> String {
        let mark = |is_there, mark| if is_there { mark } else { "" };
        [&self.text, mark(self.ends_sentence, " <S>"), mark(self.ends_paragraph, " <P>")].concat()
    }

    /// Its characters but white space, by which differently spaced copies of a text are compared.
    pub(crate) fn letters(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|character| !character.is_whitespace())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words_in(&self.text)
    }

    /// What the numbers in a [`Signal`] count. As in rstWeb, only a plain space parts them.
    pub(super) fn signal_tokens(&self) -> impl Iterator<Item = &str> {
        self.text.split_ascii_whitespace()
    }
}

/// A no-break space parts words as a plain one does.
pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let is_space = |letter: char| letter.is_ascii_whitespace() || matches!(letter, '\u{a0}' | '\u{2007}' | '\u{202f}');
    text.split(is_space).filter(|word| !word.is_empty())
}

/// What a dependent is to its head: a satellite, or a further nucleus of a multinuclear relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nuclearity {
    Nucleus,
    Satellite,
}

/// Words or other evidence that signal a relation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signal {
    pub kind: String,
    pub subtype: String,
    /// Positions among the document's space-separated words, from 1.
    pub tokens: Vec<usize>,
    pub status: Option<String>,
}

/// A relation that names the role of `dependent` towards `head`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arc {
    pub head: usize,
    pub dependent: usize,
    pub relation: String,
    /// Pure dependency formats do not say.
    pub nuclearity: Option<Nuclearity>,
    /// How many constituents the head has formed before this arc attaches: 0 for the bare unit.
    pub height: Option<u32>,
    /// Whether the arc stands outside the tree, as eRST's secondary edges do.
    pub is_secondary: bool,
    /// For a secondary arc, the height of the constituent at the dependent's end.
    pub dependent_height: Option<u32>,
    pub signals: Vec<Signal>,
}

impl Arc {
    pub fn new(head: usize, dependent: usize, relation: impl Into<String>) -> Self {
        Self { head, dependent, relation: relation.into(), ..Self::default() }
    }

    pub fn is_multinuclear(&self) -> bool {
        self.nuclearity == Some(Nuclearity::Nucleus)
    }
}

/// The text that a document was read from. Writers take from it what the model has no place for.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub format: Format,
    pub text: String,
    /// Where each piece of the text starts in its file. The rows of `.rels` need not stand together.
    pub offsets: Vec<usize>,
    /// Whether the document still says what the text says.
    pub is_current: bool,
    /// Whether its file has columns that the format does not define, which the text lacks.
    pub had_extra_columns: bool,
}

/// A text's units and the arcs between them. It need not be a tree: faulty and unfinished annotation is held as it is.
///
/// It is parsed from any discourse format, and printed as `tsv`.
#[derive(Clone)]
pub struct Document {
    /// Its own name if the format gives one, or else its file's name without extensions.
    pub name: String,
    /// The file it was read from.
    pub file: String,
    pub(super) fields: Fields,
    pub(super) declared_relations: Vec<(String, Nuclearity)>,
    /// A node's index is its unit's number.
    pub(super) graph: DiGraph<Unit, Arc>,
    pub(super) source: Option<Source>,
}

impl Document {
    /// A document with no arcs yet.
    pub fn new(name: impl Into<String>, units: impl IntoIterator<Item = Unit>) -> Self {
        let mut graph = DiGraph::new();
        for unit in [Unit::new("ROOT")].into_iter().chain(units) {
            graph.add_node(unit);
        }
        let (fields, declared_relations) = Default::default();
        Self { name: name.into(), file: String::new(), fields, declared_relations, graph, source: None }
    }

    pub fn n_units(&self) -> usize {
        self.graph.node_count() - 1
    }

    /// The numbers of the units.
    pub fn ids(&self) -> RangeInclusive<usize> {
        1..=self.n_units()
    }

    pub fn unit(&self, id: usize) -> &Unit {
        &self.graph[NodeIndex::new(id)]
    }

    /// The units in text order, without the root.
    pub fn units(&self) -> impl ExactSizeIterator<Item = &Unit> + DoubleEndedIterator + Clone {
        self.graph.raw_nodes()[1..].iter().map(|node| &node.weight)
    }

    /// Every arc, secondary ones included.
    pub fn arcs(&self) -> impl Iterator<Item = &Arc> + Clone {
        self.graph.raw_edges().iter().map(|edge| &edge.weight)
    }

    pub fn primary_arcs(&self) -> impl Iterator<Item = &Arc> + Clone {
        self.arcs().filter(|arc| !arc.is_secondary)
    }

    /// Every arc whose dependent is this unit, in the order they were added.
    pub fn arcs_into(&self, id: usize) -> Vec<&Arc> {
        let mut arcs: Vec<_> = self.edges(id, Direction::Incoming).collect();
        arcs.reverse();
        arcs
    }

    /// The arc that attaches a unit; of several, the first.
    pub fn arc_of(&self, id: usize) -> Option<&Arc> {
        self.edges(id, Direction::Incoming).filter(|arc| !arc.is_secondary).last()
    }

    pub fn head(&self, id: usize) -> Option<usize> {
        self.arc_of(id).map(|arc| arc.head)
    }

    /// The primary arcs from a unit, in the text order of their dependents.
    pub fn arcs_from(&self, id: usize) -> Vec<&Arc> {
        let mut arcs: Vec<_> = self.edges(id, Direction::Outgoing).filter(|arc| !arc.is_secondary).collect();
        arcs.sort_by_key(|arc| arc.dependent);
        arcs
    }

    /// Newest first, which is petgraph's order.
    fn edges(&self, id: usize, direction: Direction) -> impl Iterator<Item = &Arc> {
        self.graph.edges_directed(NodeIndex::new(id), direction).map(|edge| edge.weight())
    }

    /// For petgraph's algorithms. A node's index is its unit's number.
    pub fn graph(&self) -> &DiGraph<Unit, Arc> {
        &self.graph
    }

    /// Whether sentence ends are marked. `.rs3` and `.dis` files have none.
    pub fn has_sentences(&self) -> bool {
        self.units().any(|unit| unit.ends_sentence)
    }

    /// The sentence of each unit, from 1, indexed by the unit's number.
    pub fn sentence_numbers(&self) -> Vec<usize> {
        self.number_by(|unit| unit.ends_sentence)
    }

    /// The paragraph of each unit, from 1, indexed by the unit's number.
    pub fn paragraph_numbers(&self) -> Vec<usize> {
        self.number_by(|unit| unit.ends_paragraph)
    }

    fn number_by(&self, is_end: fn(&Unit) -> bool) -> Vec<usize> {
        let numbers =
            self.units().scan(1, |next, unit| Some(std::mem::replace(next, *next + usize::from(is_end(unit)))));
        [0].into_iter().chain(numbers).collect()
    }

    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The relations that an `.rs3` header lists, used or not.
    pub fn declared_relations(&self) -> &[(String, Nuclearity)] {
        &self.declared_relations
    }

    /// The format it was read from.
    pub fn format(&self) -> Option<Format> {
        self.source.as_ref().map(|source| source.format)
    }

    /// Whether every unit should have one head. Segmentations and `.rels` files promise no such thing.
    pub fn is_meant_as_tree(&self) -> bool {
        self.format().is_none_or(Format::holds_trees) || self.edges(ROOT, Direction::Outgoing).next().is_some()
    }

    /// The text it was read from, if that was in one of these formats.
    pub(super) fn source_in(&self, formats: &[Format]) -> Option<&str> {
        self.source.as_ref().filter(|source| formats.contains(&source.format)).map(|source| &source.text[..])
    }
}
