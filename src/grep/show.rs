//! The ways of showing a match.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Hit;
use crate::penn;
use crate::tree::{NodeId, Tree};

/// What goes before and after a highlighted node.
pub type Marks = [&'static str; 2];

/// How to show a node on one line.
#[derive(Clone, Copy, Debug)]
pub enum View {
    Subtree,
    WholeTree(Marks),
    Words,
    /// The words of the whole tree.
    Sentence,
    /// Words and empty elements.
    Leaves,
    Label,
    /// The node's place in preorder, from 1.
    Number,
}

impl View {
    fn write(self, out: &mut String, tree: &Tree, node: NodeId) {
        match self {
            Self::Subtree => penn::write(out, tree, node),
            Self::WholeTree(marks) => penn::write_marked(out, tree, tree.root(), Some((node, marks))),
            Self::Words => out.push_str(&join(tree, penn::word_nodes(tree, node))),
            Self::Sentence => Self::Words.write(out, tree, tree.root()),
            Self::Leaves => out.push_str(&join(tree, tree.leaves(node).filter(|&leaf| tree.is_word(leaf)))),
            Self::Label => out.push_str(tree.label(node)),
            Self::Number => out.push_str(&(node.index() + 1).to_string()),
        }
    }
}

fn join(tree: &Tree, nodes: impl Iterator<Item = NodeId>) -> String {
    nodes.map(|node| tree.label(node)).collect::<Vec<_>>().join(" ")
}

/// A match as data.
#[derive(Serialize)]
pub struct Details {
    #[serde(flatten)]
    pub node: NodeDetails,
    pub names: Map<String, Value>,
    pub variables: Map<String, Value>,
}

#[derive(Serialize)]
pub struct NodeDetails {
    /// The place in preorder, from 0, words included.
    pub node: usize,
    pub label: String,
    /// The half-open range of the sentence's words, from 0. Empty elements do not count.
    pub span: (usize, usize),
    pub words: String,
    pub subtree: String,
}

impl Hit<'_> {
    /// The matched node, or the nodes with the given names between tabs. A name that is not bound shows as nothing.
    pub fn show(self, view: View, names: &[String]) -> String {
        let mut out = String::with_capacity(256);
        if names.is_empty() {
            view.write(&mut out, self.tree, self.found.node());
        }
        for (position, name) in names.iter().enumerate() {
            if position > 0 {
                out.push('\t');
            }
            if let Some(node) = self.pattern.name_index(name).and_then(|index| self.found.named(index)) {
                view.write(&mut out, self.tree, node);
            }
        }
        out
    }

    pub fn details(self) -> Details {
        let Self { tree, pattern, found } = self;
        let mut words = penn::word_nodes(tree, tree.root()).peekable();
        let spans = tree.spans(|leaf| words.next_if_eq(&leaf).is_some());
        let describe = |node: NodeId| {
            let mut subtree = String::new();
            penn::write(&mut subtree, tree, node);
            let (label, words) = (tree.label(node).to_owned(), join(tree, penn::word_nodes(tree, node)));
            NodeDetails { node: node.index(), label, span: spans[node.index()], words, subtree }
        };
        let names = pattern.names().iter().enumerate();
        let variables = pattern.variables().iter().enumerate();
        Details {
            node: describe(found.node()),
            names: names.filter_map(|(at, name)| Some((name.clone(), json!(describe(found.named(at)?))))).collect(),
            variables: variables.filter_map(|(at, name)| Some((name.clone(), json!(found.variable(at)?)))).collect(),
        }
    }
}
