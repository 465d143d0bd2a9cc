//! A clause's conditions belong to the events that head it.

use super::{Rules, Sentence};
use crate::penn;
use crate::tree::{NodeId, Tree};

/// How many later sisters a rule can see.
const MAX_SISTERS: usize = 8;

pub(super) fn read(rules: &Rules, tree: &Tree) -> Sentence {
    let mut sentence = Sentence::default();
    let mut is_spoken = vec![false; tree.arena_len()];
    let mut words = Vec::new();
    for word in penn::word_nodes(tree, tree.root()) {
        let tag = tree.parent(word).map_or("", |parent| tree.label(parent));
        if !rules.silent.as_ref().is_some_and(|silent| silent.matches(&format!("{tag} {}", tree.label(word)))) {
            is_spoken[word.index()] = true;
            words.push(penn::unescape(tree.label(word)));
            sentence.push(&rules.space, &words[words.len() - 1]);
        }
    }
    let spans = tree.spans(|leaf| is_spoken[leaf.index()]);
    let span = |node: NodeId| spans[node.index()].0..spans[node.index()].1;
    // The events that head each node, as indices into the sentence's.
    let mut heads: Vec<Vec<usize>> = vec![Vec::new(); tree.arena_len()];
    for parent in tree.postorder(tree.root()) {
        let mut conditions = Vec::new();
        for child in tree.children(parent).filter(|&child| !tree.is_word(child) && !span(child).is_empty()) {
            let sisters = std::iter::successors(Some(child), |&node| tree.next_sibling(node)).take(1 + MAX_SISTERS);
            let labels = sisters.map(|node| tree.label(node)).collect::<Vec<_>>().join(">");
            let description = format!("{}/{labels} {}", tree.label(parent), words[span(child)].join(&rules.space));
            if let Some(kind) = rules.kind_of(&description) {
                conditions.push((span(child), kind));
            } else if tree.is_preterminal(child) && rules.event.matches(&description) {
                heads[parent.index()].push(sentence.events.len());
                sentence.events.push((span(child).start, Vec::new()));
            } else if rules.heads.as_ref().is_some_and(|pattern| pattern.matches(&description)) {
                let inner = std::mem::take(&mut heads[child.index()]);
                heads[parent.index()].extend(inner);
            }
        }
        for &event in &heads[parent.index()] {
            let (word, own) = &mut sentence.events[event];
            own.extend(conditions.iter().filter(|(words, _)| !rules.head_final || words.end <= *word).cloned());
        }
    }
    sentence.events.sort_by_key(|&(word, _)| word);
    sentence
}
