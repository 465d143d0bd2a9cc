//! Predicate-argument dependencies between the words of a sentence.

use std::collections::HashMap;

use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use super::Quality;
use crate::category::Category;

/// What lets an arc reach across any number of clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construction {
    /// *the pilot who drew maps*
    SubjectRelative,
    /// *the map that Ana drew*
    ObjectRelative,
    /// *the map Ana drew*
    ReducedRelative,
    /// *what Ana drew*
    FreeRelative,
    /// *which map did Ana draw*
    Question,
    /// *the pilot who Bo says drew it*
    EmbeddedSubject,
    /// *the town where Ana lives*
    AdjunctRelative,
    /// *this map, Ana drew*; also a fronted quotation
    Topicalization,
    /// *a map is hard to draw*
    Tough,
    /// *it was a map that Ana drew*
    Cleft,
    /// *more maps than Bo sold*
    Comparative,
    /// *Ana drew and Bo sold maps*
    RightNodeRaising,
    /// *a pilot came who drew maps*
    Extraposition,
}

impl std::fmt::Display for Construction {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// The word at `dependent` is argument number `label` of the word at `head`; with the label 0, it is what the clause of
/// `head` modifies. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Arc {
    pub head: usize,
    pub label: u8,
    pub dependent: usize,
    /// Set on unbounded arcs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub construction: Option<Construction>,
}

/// A sentence's dependencies. A word may have several heads, and cycles occur.
///
/// It is parsed and printed as one line of JSON, and debugged as a table.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(into = "Record", try_from = "Record")]
pub struct Graph {
    graph: DiGraph<String, Arc>,
    categories: Vec<Category>,
    quality: Option<Quality>,
    text: Option<String>,
    forms: Vec<String>,
    confidences: Vec<f64>,
}

impl Graph {
    /// # Panics
    /// If an arc names a position that has no token.
    pub fn new(tokens: Vec<String>, mut arcs: Vec<Arc>) -> Self {
        // Where a word is reached both locally and through a gap, the local arc stays.
        arcs.sort_unstable();
        arcs.dedup_by_key(|arc| (arc.head, arc.label, arc.dependent));
        let mut graph = DiGraph::with_capacity(tokens.len(), arcs.len());
        for token in tokens {
            graph.add_node(token);
        }
        for arc in arcs {
            graph.add_edge(NodeIndex::new(arc.head), NodeIndex::new(arc.dependent), arc);
        }
        Self { graph, ..Self::default() }
    }

    pub fn with_categories(self, categories: Vec<Category>) -> Self {
        Self { categories, ..self }
    }

    /// The graph of a text, with each token as it was typed there.
    pub fn with_text(self, text: String, forms: Vec<String>) -> Self {
        Self { text: Some(text), forms, ..self }
    }

    /// The graph with the probability of each arc, to four places.
    pub fn with_confidences(self, of_arc: impl Fn(Arc) -> f32) -> Self {
        Self { confidences: self.arcs().map(|arc| (f64::from(of_arc(arc)) * 1e4).round() / 1e4).collect(), ..self }
    }

    /// The probabilities of the arcs in their order, if a parser gave them.
    pub fn confidences(&self) -> &[f64] {
        &self.confidences
    }

    /// The sentence as it was typed, if it was read from a text.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// A token as it was typed, or else as a treebank spells it.
    pub fn form(&self, position: usize) -> &str {
        self.forms.get(position).map_or(self.token(position), String::as_str)
    }

    pub fn forms(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.tokens().len()).map(|position| self.form(position))
    }

    pub fn with_quality(self, quality: Option<Quality>) -> Self {
        Self { quality, ..self }
    }

    /// How the conversion went, if the graph was read off a Penn tree. It is no part of the graph's JSON.
    pub fn quality(&self) -> Option<Quality> {
        self.quality
    }

    pub fn tokens(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.graph.raw_nodes().iter().map(|node| node.weight.as_str())
    }

    pub fn token(&self, position: usize) -> &str {
        &self.graph[NodeIndex::new(position)]
    }

    /// The tokens' lexical categories, or none if they are not known.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// The arcs, ordered by head, label and dependent.
    pub fn arcs(&self) -> impl ExactSizeIterator<Item = Arc> + Clone {
        self.graph.raw_edges().iter().map(|edge| edge.weight)
    }

    /// The graph for petgraph's algorithms. A node's index is its token's position.
    pub fn as_petgraph(&self) -> &DiGraph<String, Arc> {
        &self.graph
    }
}

#[derive(Serialize, Deserialize)]
struct Record {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    tokens: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forms: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    categories: Vec<Category>,
    arcs: Vec<ArcRecord>,
}

#[derive(Serialize, Deserialize)]
struct ArcRecord {
    #[serde(flatten)]
    arc: Arc,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    confidence: Option<f64>,
}

impl From<Graph> for Record {
    fn from(graph: Graph) -> Self {
        let record = |(index, arc)| ArcRecord { arc, confidence: graph.confidences.get(index).copied() };
        let arcs = graph.arcs().enumerate().map(record).collect();
        let tokens = graph.graph.into_nodes_edges().0.into_iter().map(|node| node.weight).collect();
        Self { text: graph.text, tokens, forms: graph.forms, categories: graph.categories, arcs }
    }
}

impl TryFrom<Record> for Graph {
    type Error = String;

    fn try_from(Record { text, tokens, forms, categories, arcs }: Record) -> Result<Self, String> {
        let known: HashMap<_, _> = arcs.iter().filter_map(|it| Some((it.arc, it.confidence?))).collect();
        let arcs: Vec<_> = arcs.into_iter().map(|record| record.arc).collect();
        let n_tokens = tokens.len();
        if let Some(position) = arcs.iter().flat_map(|arc| [arc.head, arc.dependent]).find(|&at| at >= n_tokens) {
            return Err(format!("an arc names position {position}, but there are {n_tokens} tokens, counted from 0"));
        }
        for (name, count) in [("categories", categories.len()), ("forms", forms.len())] {
            if count != 0 && count != n_tokens {
                return Err(format!("there are {count} {name} for {n_tokens} tokens"));
            }
        }
        let graph = Self::new(tokens, arcs);
        let confidences = graph.arcs().map(|arc| known.get(&arc).copied()).collect::<Option<_>>().unwrap_or_default();
        Ok(Self { categories, text, forms, confidences, ..graph })
    }
}
