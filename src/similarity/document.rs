//! A discourse graph as trees: a node is a unit, labelled with its relation, over its dependents in text order.

use crate::corpus::{Error, Location};
use crate::discourse::{self, ROOT};
use crate::kernel::Link;
use crate::tree::{NodeId, Place, Tree};

/// A tree, and the arcs that it has no room for: secondary edges, further heads, and those that close a cycle.
pub type Graph = (Tree, Vec<Link>);

const EMPTY_ROOT: &str = "DOC";
/// The relation of whatever hangs from the empty root.
const START: &str = "ROOT";
const ERASED: &str = "*";

/// A document as its paragraphs.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    pub file: String,
    pub paragraphs: Vec<Graph>,
}

impl Document {
    /// Whether some paragraph has a relation within it.
    pub fn has_structure(&self) -> bool {
        self.paragraphs.iter().any(|graph| structure(graph.clone()).is_some())
    }

    /// Cuts the tree at paragraph boundaries, and hangs the pieces of each paragraph from an empty root. With
    /// `by_sentence`, a sentence is one node, attached as its highest unit is.
    pub fn new(document: &discourse::Document, by_sentence: bool) -> Result<Self, Error> {
        let paragraphs = cut(document, &document.paragraph_numbers(), by_sentence)?;
        Ok(Self { name: document.name.clone(), file: document.file.clone(), paragraphs })
    }
}

/// A whole document as one tree.
pub fn whole_graph(document: &discourse::Document) -> Result<Graph, Error> {
    Ok(cut(document, &vec![1; document.n_units() + 1], false)?.swap_remove(0))
}

/// Leaves only the shape.
pub fn erase_relations((tree, links): &mut Graph) {
    let units: Vec<_> = tree.preorder(tree.root()).skip(1).collect();
    units.into_iter().for_each(|unit| tree.set_label(unit, ERASED));
    links.iter_mut().for_each(|link| link.label = ERASED.repeat(2));
}

/// A paragraph without what every paragraph has: units with no relation in it, and an empty root over one piece.
pub(super) fn structure((mut tree, links): Graph) -> Option<Graph> {
    let is_alone = |unit: &NodeId| tree.is_leaf(*unit) && links.iter().all(|link| !link.ends.contains(unit));
    let (alone, pieces): (Vec<_>, Vec<_>) = tree.children(tree.root()).partition(is_alone);
    alone.into_iter().for_each(|unit| tree.detach(unit));
    if let [piece] = pieces[..] {
        tree.set_root(piece);
    }
    (!pieces.is_empty()).then_some((tree, links))
}

/// `parts` has each unit's part, from 1.
fn cut(document: &discourse::Document, parts: &[usize], by_sentence: bool) -> Result<Vec<Graph>, Error> {
    let refuse = |lack| Err(Location::file(&document.file[..]).error(format!("{} has no {lack}", document.name)));
    if document.n_units() != 1 && document.arcs().next().is_none() {
        return refuse("discourse relations");
    }
    if by_sentence && !document.has_sentences() {
        return refuse("sentence boundaries");
    }
    let heads = document.tree_heads();
    let leaders = if by_sentence { sentence_leaders(document) } else { (0..heads.len()).collect() };
    let tree_arc = |unit: usize| document.arc_of(unit).filter(|arc| arc.head == heads[unit]);
    let is_within = |a: usize, b: usize| a != ROOT && b != ROOT && parts[leaders[a]] == parts[leaders[b]];

    let mut graphs = vec![(Tree::new(EMPTY_ROOT), Vec::new()); parts[document.n_units()]];
    let mut nodes = vec![None; heads.len()];
    let kept = || document.ids().filter(|&unit| leaders[unit] == unit);
    for unit in kept() {
        let label = tree_arc(unit).filter(|arc| is_within(arc.head, unit)).map_or(START, |arc| &arc.relation);
        nodes[unit] = Some(graphs[parts[unit] - 1].0.new_word(label));
    }
    let node = |unit: usize| nodes[leaders[unit]].expect("a leader has a node");
    for unit in kept() {
        let (tree, _) = &mut graphs[parts[unit] - 1];
        let parent = if is_within(heads[unit], unit) { node(heads[unit]) } else { tree.root() };
        tree.attach(node(unit), Place::LastChildOf(parent));
    }
    for arc in document.arcs().filter(|arc| is_within(arc.head, arc.dependent)) {
        let ends = [node(arc.head), node(arc.dependent)];
        let is_in_tree =
            leaders[arc.dependent] == arc.dependent && tree_arc(arc.dependent).is_some_and(|it| std::ptr::eq(it, arc));
        if !is_in_tree && ends[0] != ends[1] {
            graphs[parts[leaders[arc.dependent]] - 1].1.push(Link { ends, label: arc.relation.clone() });
        }
    }
    graphs.retain(|(tree, _)| !tree.is_leaf(tree.root()));
    Ok(graphs)
}

/// For each unit, the first of the highest units of its sentence.
fn sentence_leaders(document: &discourse::Document) -> Vec<usize> {
    let (sentences, depths) = (document.sentence_numbers(), document.depths());
    let units: Vec<_> = (0..sentences.len()).collect();
    let leader =
        |units: &[usize]| vec![units.iter().copied().min_by_key(|&unit| depths[unit]).unwrap_or(ROOT); units.len()];
    units.chunk_by(|&a, &b| sentences[a] == sentences[b]).flat_map(leader).collect()
}
