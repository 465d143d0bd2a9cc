//! A Penn tree as labelled spans, with each empty element folded into the label of a neighbour, and back.

use crate::penn;
use crate::tree::{Label, NodeId, Place, Tree};

/// Stands for a phrase's children in its chain.
const HOLE: &str = "@";
const ROOT: &str = "ROOT";

/// A word, or the phrases over `start..end`, each of which is the only child with words of the one above.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    /// A word's tag, or the phrases with their empty children, as in `(S (NP-SBJ (-NONE- *)) (VP @))`.
    pub name: String,
    /// The function tags of the top phrase, as in `-SBJ`.
    pub functions: String,
    /// The empty sisters before it, if it has no sister with words there.
    pub before: String,
    /// The empty sisters after it.
    pub after: String,
}

/// The words and the phrases of a tree, parents first.
pub fn fold(tree: &Tree) -> [Vec<Span>; 2] {
    let ends = tree.spans(|leaf| tree.is_word(leaf) && !penn::is_empty_element(tree, leaf));
    let has_words = |node: &NodeId| ends[node.index()].0 < ends[node.index()].1;
    let spoken = |node| tree.children(node).filter(has_words);
    let is_word = |node| tree.is_word(node) || tree.is_preterminal(node);
    let only_phrase = |node| spoken(node).next().filter(|&child| spoken(node).count() == 1 && !is_word(child));
    let empty_sisters = |first: Option<NodeId>| {
        let sisters = std::iter::successors(first, |&node| tree.next_sibling(node));
        sisters.take_while(|node| !has_words(node)).map(|node| penn::to_string(&tree.subtree(node))).collect::<String>()
    };

    let (mut words, mut phrases, root) = (Vec::new(), Vec::new(), tree.root());
    let is_wrapped = penn::is_wrapper(tree.label(root));
    let mut pending: Vec<_> = if is_wrapped { spoken(root).rev().collect() } else { vec![root] };
    while let Some(node) = pending.pop() {
        let (start, end) = ends[node.index()];
        let first_sister = tree.parent(node).filter(|&parent| spoken(parent).next() == Some(node));
        let before = empty_sisters(first_sister.and_then(|parent| tree.first_child(parent)));
        let span = Span { start, end, before, after: empty_sisters(tree.next_sibling(node)), ..Span::default() };
        if is_word(node) {
            words.push(Span { name: if tree.is_word(node) { "" } else { tree.label(node) }.to_owned(), ..span });
            continue;
        }
        let (category, functions) = tree.label(node).split_at(Label::new(tree.label(node)).category().len());
        let chain: Vec<_> = std::iter::successors(Some(node), |&node| only_phrase(node)).collect();
        let mut name = HOLE.to_owned();
        for (depth, &phrase) in chain.iter().enumerate().rev() {
            let label = if depth == 0 { category } else { tree.label(phrase) };
            let around = |&child| (empty_sisters(tree.first_child(phrase)), empty_sisters(tree.next_sibling(child)));
            let (before, after) = chain.get(depth + 1).map(around).unwrap_or_default();
            name = format!("({label} {before}{name}{after})");
        }
        phrases.push(Span { name, functions: functions.to_owned(), ..span });
        pending.extend(spoken(chain[chain.len() - 1]).rev());
    }
    [words, phrases]
}

/// The tree under `ROOT`. The phrases do not cross, and parents come first.
pub fn unfold(forms: &[&str], words: &[Span], phrases: &[Span]) -> Tree {
    let mut tree = Tree::new(ROOT);
    let (mut open, mut phrases) = (vec![(tree.root(), usize::MAX)], phrases.iter().peekable());
    for (index, (form, word)) in forms.iter().zip(words).enumerate() {
        open.retain(|&(_, end)| end > index);
        while let Some(phrase) = phrases.next_if(|phrase| phrase.start == index) {
            let Ok(chain) = penn::parse(&phrase.name) else { continue };
            let top = tree.graft(&chain, chain.root());
            let hole = tree.leaves(top).find(|&leaf| tree.label(leaf) == HOLE);
            let Some((hole, bottom)) = hole.and_then(|hole| Some((hole, tree.parent(hole)?))) else { continue };
            tree.detach(hole);
            tree.set_label(top, &format!("{}{}", tree.label(top), phrase.functions));
            append(&mut tree, open[open.len() - 1].0, top, phrase);
            open.push((bottom, phrase.end));
        }
        let (tag, leaf) = (tree.new_phrase(&word.name), tree.new_word(&penn::escape(form)));
        tree.attach(leaf, Place::LastChildOf(tag));
        append(&mut tree, open[open.len() - 1].0, tag, word);
    }
    tree.subtree(tree.root())
}

/// Makes a node the last child, with its empty sisters.
fn append(tree: &mut Tree, parent: NodeId, node: NodeId, Span { before, after, .. }: &Span) {
    let append_empty = |tree: &mut Tree, sisters: &str| {
        let row = (!sisters.is_empty()).then(|| penn::parse(&format!("({HOLE} {sisters})")));
        let Some(Ok(row)) = row else { return };
        for sister in row.children(row.root()) {
            let copy = tree.graft(&row, sister);
            tree.attach(copy, Place::LastChildOf(parent));
        }
    };
    append_empty(tree, before);
    tree.attach(node, Place::LastChildOf(parent));
    append_empty(tree, after);
}
