//! Predicate-argument dependencies between the words of a sentence.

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
        Self { graph, categories: Vec::new(), quality: None }
    }

    pub fn with_categories(self, categories: Vec<Category>) -> Self {
        Self { categories, ..self }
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
    tokens: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    categories: Vec<Category>,
    arcs: Vec<Arc>,
}

impl From<Graph> for Record {
    fn from(graph: Graph) -> Self {
        let arcs = graph.arcs().collect();
        let tokens = graph.graph.into_nodes_edges().0.into_iter().map(|node| node.weight).collect();
        Self { tokens, categories: graph.categories, arcs }
    }
}

impl TryFrom<Record> for Graph {
    type Error = String;

    fn try_from(Record { tokens, categories, arcs }: Record) -> Result<Self, String> {
        let n_tokens = tokens.len();
        if let Some(position) = arcs.iter().flat_map(|arc| [arc.head, arc.dependent]).find(|&at| at >= n_tokens) {
            return Err(format!("an arc names position {position}, but there are {n_tokens} tokens, counted from 0"));
        }
        if !categories.is_empty() && categories.len() != n_tokens {
            return Err(format!("there are {} categories for {n_tokens} tokens", categories.len()));
        }
        Ok(Self::new(tokens, arcs).with_categories(categories))
    }
}
