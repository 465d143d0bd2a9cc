//! A dependency graph in the DEPS column of CoNLL-U, beside a basic tree, as the UD validator asks.

use std::collections::VecDeque;

use super::{Arc, Graph};
use crate::conllu::{Analysis, ROOT, UNSPECIFIED, Word};
use crate::penn;

/// A relation may hold no digit.
const NUMBERS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

impl Graph {
    /// The graph as a file of one sentence. See [`over`](Self::over).
    pub fn to_conllu(&self) -> String {
        self.over(None).to_conllu(1)
    }

    /// A basic tree of the same words, with the categories in XPOS. DEPS has each word's basic arc and then its arcs in
    /// this graph, as `dep:arg_one`, `dep:arg_two` and so on. MISC names the construction of each unbounded arc by its
    /// head. Without a basic tree, one is made that only spans the graph.
    pub fn over(&self, basic: Option<Analysis>) -> Analysis {
        let basic = basic.filter(|basic| basic.words.len() == self.tokens().len());
        let mut words = basic.map_or_else(|| self.spanning_tree(), |basic| basic.words);
        let mut incoming: Vec<Vec<Arc>> = vec![Vec::new(); words.len()];
        self.arcs().filter(|arc| arc.head != arc.dependent).for_each(|arc| incoming[arc.dependent].push(arc));
        for (position, (word, arcs)) in words.iter_mut().zip(incoming).enumerate() {
            word.xpos = self.categories().get(position).map(ToString::to_string).unwrap_or_default();
            word.deps = arcs.iter().map(|arc| (arc.head + 1, relation(arc.label))).collect();
            word.deps.push((word.head, word.deprel.clone()));
            word.deps.sort();
            let unbounded = arcs.iter().filter_map(|arc| Some(format!("{}:{}", arc.head + 1, arc.construction?)));
            word.misc = unbounded
                .reduce(|all, next| format!("{all},{next}"))
                .map(|all| format!("Unbounded={all}"))
                .unwrap_or_default();
        }
        let mut analysis = Analysis { words };
        self.text().inspect(|text| analysis.spell(text, self.forms()));
        analysis
    }

    /// The root is the word with most arguments, and the words that no arc leads to depend on it.
    fn spanning_tree(&self) -> Vec<Word> {
        let n_words = self.tokens().len();
        let (mut neighbours, mut n_arguments) = (vec![Vec::new(); n_words], vec![0; n_words]);
        for Arc { head, dependent, .. } in self.arcs() {
            neighbours[head].push(dependent);
            neighbours[dependent].push(head);
            n_arguments[head] += 1;
        }
        let Some(root) = (0..n_words).rev().max_by_key(|&word| n_arguments[word]) else { return Vec::new() };
        let (mut heads, mut next) = (vec![None; n_words], VecDeque::from([root]));
        heads[root] = Some(0);
        while let Some(word) = next.pop_front() {
            for &neighbour in &neighbours[word] {
                if heads[neighbour].is_none() {
                    heads[neighbour] = Some(word + 1);
                    next.push_back(neighbour);
                }
            }
        }
        let word = |(position, token): (usize, &str)| {
            let is_punctuation = self.categories().get(position).is_some_and(|category| category.is_punctuation());
            let (upos, deprel) = if is_punctuation { ("PUNCT", "punct") } else { ("X", UNSPECIFIED) };
            Word {
                form: penn::unescape(token).into_owned(),
                upos: upos.to_owned(),
                head: heads[position].unwrap_or(root + 1),
                deprel: if position == root { ROOT } else { deprel }.to_owned(),
                ..Word::default()
            }
        };
        self.tokens().enumerate().map(word).collect()
    }
}

fn relation(label: u8) -> String {
    let digits = label.to_string().into_bytes().into_iter().map(|digit| NUMBERS[usize::from(digit - b'0')]);
    digits.fold(format!("{UNSPECIFIED}:arg"), |relation, digit| format!("{relation}_{digit}"))
}
