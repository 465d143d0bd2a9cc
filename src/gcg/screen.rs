//! Telling from a file's first trees that it is no treebank that the grammar can convert.

use std::collections::BTreeSet;

use super::Grammar;
use crate::corpus::{Chunk, Corpus, Kind};
use crate::penn::{self, Reader};
use crate::tree::{Tree, basic_category};

/// How many trees are looked at, at most.
const MAX_TREES: usize = 100;
/// A tree with fewer words shows nothing of its treebank.
const MIN_TREE_WORDS: usize = 3;
/// Nor do fewer different words than this show their language.
const MIN_WORDS: usize = 120;
/// Running text has ten times as many of the grammar's common words.
const WORDS_PER_COMMON_WORD: usize = 70;

impl Grammar {
    /// The corpus, but refusing each file of trees that is plainly in another style or language.
    pub fn screen(&self, corpus: Corpus) -> Corpus {
        let grammar = self.clone();
        corpus.with_screen(Kind::Trees, move |head| {
            let head = Chunk::new("", head);
            let trees = || Reader::new(&head).flatten().take(MAX_TREES).take_while(|it| !grammar.is_derivation(it));
            let reason = grammar.foreign_labels(trees()).or_else(|| grammar.foreign_words(trees()))?;
            Some(format!("this is no treebank that the grammar can convert: {reason}"))
        })
    }

    /// Most trees must be over a third unknown. A file that opens with a wholly known one is not read on.
    fn foreign_labels(&self, trees: impl Iterator<Item = Tree>) -> Option<String> {
        const MAX_SHOWN: usize = 8;
        let (mut n_trees, mut n_foreign, mut unknown) = (0, 0, BTreeSet::new());
        for tree in trees.filter(|tree| penn::words(tree).count() >= MIN_TREE_WORDS) {
            let Ok(Some(conversion)) = self.convert(&tree) else { continue };
            let n_unknown = conversion.doubts.unknown_labels.len();
            if n_unknown == 0 && n_foreign == 0 {
                return None;
            }
            let phrases = tree.preorder(tree.root()).filter(|&node| !tree.is_word(node));
            let labels: BTreeSet<_> = phrases.map(|node| basic_category(tree.label(node))).collect();
            n_trees += 1;
            n_foreign += usize::from(3 * n_unknown > labels.len());
            unknown.extend(conversion.doubts.unknown_labels.into_keys());
        }
        let shown: Vec<_> = unknown.iter().take(MAX_SHOWN).map(String::as_str).collect();
        (2 * n_foreign > n_trees)
            .then(|| format!("its labels are not those of the English Penn Treebank, such as {}", shown.join(", ")))
    }

    fn foreign_words(&self, trees: impl Iterator<Item = Tree>) -> Option<String> {
        let common = Some(&self.rules().common_words).filter(|words| !words.is_empty())?;
        let (mut n_words, mut n_common, mut different) = (0, 0, BTreeSet::new());
        for tree in trees {
            for word in penn::words(&tree).filter(|word| word.starts_with(char::is_alphabetic)) {
                n_words += 1;
                different.insert(word.to_owned());
                n_common += usize::from(common.iter().any(|known| known.eq_ignore_ascii_case(word)));
            }
            if n_common * WORDS_PER_COMMON_WORD > n_words.max(MIN_WORDS) {
                return None;
            }
        }
        (different.len() >= MIN_WORDS).then(|| {
            let examples = common[..common.len().min(3)].join("`, `");
            format!("its words are of another language; {n_common} of the first {n_words} are such as `{examples}`")
        })
    }
}
