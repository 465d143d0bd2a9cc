//! Between a sentence's columns and the dependency tree in brackets that scripts work on.

use rustc_hash::FxHashMap;

use crate::conllu::{ROOT, UNSPECIFIED, Word};
use crate::rewrite::{COPY, ID, bare, feature};
use crate::tree::{NodeId, Place, Tree};

/// The feature that holds what the enhanced graph adds to a relation, such as a preposition.
const MARKER: &str = "Marker";
/// The feature that is `No` on an arc which the enhanced graph lacks.
const ENHANCED: &str = "Enhanced";

/// The word at `filler` is that argument of the word at `host`, at any distance. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub filler: usize,
    pub host: usize,
    pub argument: u8,
}

/// A basic tree in brackets, with lemmas for words, and the leaf of each word. The heads must form a tree. The
/// host of a gap has the number of the argument as `Lacks`, and its `Of` equals the `Filler` of its filler. If it
/// is in a clause under its filler, `Under=Yes` stands before the two.
pub fn to_tree(words: &[Word], gaps: &[Gap]) -> (Tree, Vec<NodeId>) {
    let mut tree = Tree::new(ROOT);
    let nodes: Vec<_> = words.iter().map(|word| tree.new_phrase(&word.deprel.replace(':', "-"))).collect();
    let mut leaves = Vec::new();
    for (word, &node) in words.iter().zip(&nodes) {
        let (tag, leaf) = (tree.new_phrase(&word.xpos), tree.new_word(&word.lemma));
        tree.attach(leaf, Place::LastChildOf(tag));
        tree.attach(tag, Place::LastChildOf(node));
        leaves.push(leaf);
        match word.head.checked_sub(1) {
            Some(head) => tree.attach(node, Place::LastChildOf(nodes[head])),
            None => tree.set_root(node),
        }
    }
    for &Gap { filler, host, argument } in gaps {
        let is_under_filler = tree.ancestors(nodes[host]).any(|node| node == nodes[filler]);
        let mut mark = |node, features: String| tree.set_label(node, &format!("{}|{features}", tree.label(node)));
        if is_under_filler {
            mark(nodes[host], "Under=Yes".to_owned());
        }
        mark(nodes[host], format!("Lacks={argument}|Of={filler}"));
        mark(nodes[filler], format!("Filler={filler}"));
    }
    (tree, leaves)
}

/// One word's place in a tree.
#[derive(Clone, Default)]
pub struct Arcs {
    pub head: usize,
    pub relation: String,
    pub enhanced: Vec<(usize, String)>,
}

/// The arcs of the words with these leaves. Whatever a script has done, they form a tree and a connected graph.
pub fn read_arcs(tree: &Tree, leaves: &[NodeId]) -> Vec<Arcs> {
    let reading = Reading::new(tree, leaves);
    let mut arcs: Vec<_> = (1..=leaves.len()).map(|word| reading.basic(word)).collect();
    for (head, dependent, node) in reading.further_arcs() {
        arcs[dependent - 1].enhanced.push((head, enhanced_relation(tree.label(node))));
    }
    restore_lost_words(&mut arcs);
    for Arcs { enhanced, .. } in &mut arcs {
        enhanced.sort_unstable();
        enhanced.dedup();
    }
    arcs
}

/// Words are numbered from 1, and 0 stands for none.
struct Reading<'a> {
    tree: &'a Tree,
    /// For each word the node over its tag, if that is still in the tree.
    nodes: Vec<Option<NodeId>>,
    /// For each node its own word, or else that of the nearest node above it that has one.
    words: Vec<usize>,
    by_id: FxHashMap<&'a str, usize>,
    root: usize,
}

impl<'a> Reading<'a> {
    fn new(tree: &'a Tree, leaves: &[NodeId]) -> Self {
        let mut numbers = vec![0; tree.arena_len()];
        leaves.iter().zip(1..).for_each(|(leaf, number)| numbers[leaf.index()] = number);
        let (mut nodes, mut words) = (vec![None; leaves.len()], vec![0; tree.arena_len()]);
        let (mut by_id, mut root) = (FxHashMap::default(), None);
        for node in tree.preorder(tree.root()) {
            let mut own_word = None;
            for tag in tree.children(node) {
                let Some(word @ 1..) = tree.first_child(tag).map(|leaf| numbers[leaf.index()]) else { continue };
                nodes[word - 1] = Some(node);
                by_id.extend(feature(tree.label(tag), ID).map(|id| (id, word)));
                own_word = own_word.or(Some(word));
            }
            root = root.or(own_word);
            words[node.index()] = own_word.or(tree.parent(node).map(|parent| words[parent.index()])).unwrap_or(0);
        }
        Self { tree, nodes, words, by_id, root: root.unwrap_or(1) }
    }

    fn head_of(&self, node: NodeId) -> usize {
        let above = self.tree.parent(node).map(|parent| self.words[parent.index()]);
        above.filter(|&word| word > 0).unwrap_or(self.root)
    }

    fn basic(&self, word: usize) -> Arcs {
        let plain = |head, name: &str| Arcs { head, relation: name.into(), enhanced: vec![(head, name.into())] };
        match self.nodes[word - 1] {
            _ if word == self.root => plain(0, ROOT),
            None => plain(self.root, UNSPECIFIED),
            Some(node) if self.words[node.index()] != word => plain(self.words[node.index()], UNSPECIFIED),
            Some(node) => {
                let (head, label) = (self.head_of(node), self.tree.label(node));
                let is_enhanced = feature(label, ENHANCED) != Some("No");
                let enhanced = is_enhanced.then(|| (head, enhanced_relation(label))).into_iter().collect();
                Arcs { head, relation: relation(label), enhanced }
            }
        }
    }

    /// The head, the dependent and the node of each arc that `link` made.
    fn further_arcs(&self) -> impl Iterator<Item = (usize, usize, NodeId)> {
        let tree = self.tree;
        let is_further = |label| feature(label, COPY).is_some() && feature(label, ENHANCED) != Some("No");
        let copies =
            tree.preorder(tree.root()).filter(move |&node| !tree.is_leaf(node) && is_further(tree.label(node)));
        let arcs = copies.filter_map(move |node| {
            let dependent = tree.children(node).find_map(|tag| self.by_id.get(feature(tree.label(tag), ID)?))?;
            Some((self.head_of(node), *dependent, node))
        });
        arcs.filter(|(head, dependent, _)| head != dependent)
    }
}

fn relation(label: &str) -> String {
    let name = bare(label);
    let is_relation = name != ROOT && !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase() || c == b'-');
    if is_relation { name.replace('-', ":") } else { UNSPECIFIED.to_owned() }
}

fn enhanced_relation(label: &str) -> String {
    feature(label, MARKER).map_or_else(|| relation(label), |marker| format!("{}:{marker}", relation(label)))
}

/// Gives its basic arc to each word that the enhanced graph does not reach.
fn restore_lost_words(arcs: &mut [Arcs]) {
    let mut dependents = vec![Vec::new(); arcs.len() + 1];
    for (word, Arcs { enhanced, .. }) in (1..).zip(&*arcs) {
        enhanced.iter().for_each(|&(head, _)| dependents[head].push(word));
    }
    let (mut is_reached, mut next) = (vec![false; arcs.len() + 1], vec![0]);
    while let Some(word) = next.pop() {
        is_reached[word] = true;
        next.append(&mut dependents[word]);
    }
    for (word, _) in arcs.iter_mut().zip(&is_reached[1..]).filter(|(_, is_reached)| !**is_reached) {
        word.enhanced.push((word.head, word.relation.clone()));
    }
}
