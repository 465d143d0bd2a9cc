//! A tree reduced to what is scored: its tokens and its brackets.

use smallvec::SmallVec;

use super::Settings;
use super::labels::Labels;
use super::text::{Set, Text};
use crate::penn;
use crate::tree::{NodeId, Tree};

#[derive(Clone, Default)]
pub struct Sentence {
    /// Without empty elements.
    pub tokens: Vec<Token>,
    /// In preorder, which is by start and then from wide to narrow.
    pub brackets: Vec<Bracket>,
    pub length: usize,
    /// The words that are hashed, for messages.
    long_words: Vec<(Text, Box<str>)>,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub tag: Text,
    pub word: Text,
    pub is_kept: bool,
}

#[derive(Clone, Copy)]
pub struct Bracket {
    pub category: Text,
    pub start: u32,
    pub end: u32,
    pub is_matched: bool,
}

impl Sentence {
    pub fn n_kept(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_kept).count()
    }

    /// Takes out the tokens that are not kept, and then the brackets that are left empty.
    pub fn delete_unkept(&mut self, n_kept_before: &mut Vec<u32>) {
        n_kept_before.clear();
        let mut n_kept = 0;
        for at in 0..self.tokens.len() {
            n_kept_before.push(n_kept as u32);
            self.tokens[n_kept] = self.tokens[at];
            n_kept += usize::from(self.tokens[at].is_kept);
        }
        n_kept_before.push(n_kept as u32);
        self.tokens.truncate(n_kept);
        let mut n_left = 0;
        for at in 0..self.brackets.len() {
            let bracket = self.brackets[at];
            let (start, end) = (n_kept_before[bracket.start as usize], n_kept_before[bracket.end as usize]);
            self.brackets[n_left] = Bracket { start, end, ..bracket };
            n_left += usize::from(start < end);
        }
        self.brackets.truncate(n_left);
    }

    pub fn spell(&self, text: Text) -> String {
        let long_word = || self.long_words.iter().find(|(hash, _)| *hash == text).map(|(_, word)| word.to_string());
        text.spelling().or_else(long_word).unwrap_or_else(|| "a long tag".into())
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.tokens.len() as u32;
        let shifted = |bracket: Bracket| Bracket { start: bracket.start + shift, end: bracket.end + shift, ..bracket };
        self.brackets.extend(other.brackets.into_iter().map(shifted));
        self.tokens.extend(other.tokens);
        self.long_words.extend(other.long_words);
        self.length += other.length;
    }
}

/// The settings that say what a tree's sentence is.
pub struct Extractor {
    is_strict: bool,
    is_spmrl: bool,
    labels: Labels,
    deleted_tags: Set,
    deleted_categories: Set,
    deleted_for_length: Set,
}

impl Extractor {
    pub fn new(settings: &Settings) -> Self {
        let deleted = &settings.deleted_labels;
        let equal_to_deleted =
            settings.equal_labels.iter().filter(|pair| pair.iter().any(|label| deleted.contains(label)));
        Self {
            is_strict: settings.strict,
            is_spmrl: settings.spmrl,
            labels: Labels::new(settings),
            deleted_tags: Set::new(deleted),
            deleted_categories: Set::new(deleted.iter().chain(equal_to_deleted.flatten())),
            deleted_for_length: Set::new(&settings.deleted_for_length),
        }
    }

    pub fn extract(&self, tree: &Tree) -> Sentence {
        let tag = |tree: &Tree, node| Text::new(&self.labels.of_tag(tree.label(node)));
        self.extract_with(tree, tag, |tree, node| Text::new(&self.labels.of_phrase(tree.label(node))))
    }

    /// Quicker, for a tree from a text that [`Labels::may_be_in`] has cleared.
    pub fn extract_plain(&self, tree: &Tree) -> Sentence {
        self.extract_with(tree, Text::whole_label, Text::category)
    }

    fn extract_with(
        &self,
        tree: &Tree,
        tag: impl Fn(&Tree, NodeId) -> Text,
        category: impl Fn(&Tree, NodeId) -> Text,
    ) -> Sentence {
        let Some(nodes) = tree.preorder_range(tree.root()) else { return self.extract(&tree.subtree(tree.root())) };
        // Few distinct sizes let the allocator hand back memory that is still in the cache.
        let capacity = (nodes.end / 2).next_power_of_two().max(32);
        let mut sentence = Sentence {
            tokens: Vec::with_capacity(capacity),
            brackets: Vec::with_capacity(capacity),
            ..Default::default()
        };
        // For each node, the tokens before it and the node after its subtree.
        let mut places = SmallVec::<[_; 256]>::from_elem((0, nodes.end as u32), nodes.end + 1);
        let places = &mut places[..];
        let (mut at, first_scored) = (0, self.n_wrappers(tree));
        while at < nodes.end {
            let (node, start) = (NodeId::from_index(at), sentence.tokens.len() as u32);
            places[at].0 = start;
            at += 1;
            if tree.is_preterminal(node) {
                self.add_token(&mut sentence, tag(tree, node), tree, Some(NodeId::from_index(at)));
                at += 1;
            } else if tree.is_leaf(node) {
                self.add_odd_leaf(&mut sentence, tree, node);
            } else {
                let parent_end = places[tree.parent(node).unwrap_or(node).index()].1;
                let end = tree.next_sibling(node).map_or(parent_end, |next| next.index() as u32);
                places[node.index()].1 = end;
                let category = category(tree, node);
                if node.index() >= first_scored && !self.deleted_categories.contains(category) {
                    sentence.brackets.push(Bracket { category, start, end, is_matched: false });
                }
            }
        }
        places[nodes.end].0 = sentence.tokens.len() as u32;
        sentence.brackets.iter_mut().for_each(|bracket| bracket.end = places[bracket.end as usize].0);
        sentence
    }

    /// How many nodes from the root down only wrap the sentence. Parsers have a few more names for them than treebanks.
    fn n_wrappers(&self, tree: &Tree) -> usize {
        let is_wrapper =
            |label: &str| penn::is_wrapper(label) || matches!(label, "S1" | "VROOT" | "Root" | "root" | "top");
        let line = std::iter::successors(Some(tree.root()), |&node| tree.only_child(node));
        let is_unscored =
            |label: &str| if self.is_strict { self.is_spmrl && label.is_empty() } else { is_wrapper(label) };
        line.take_while(|&node| is_unscored(tree.label(node))).count()
    }

    #[inline(always)]
    fn add_token(&self, sentence: &mut Sentence, tag: Text, tree: &Tree, leaf: Option<NodeId>) {
        let (is_kept, has_length) = (!self.deleted_tags.contains(tag), !self.deleted_for_length.contains(tag));
        let word = if let Some(leaf) = leaf { Text::whole_label(tree, leaf) } else { Text::default() };
        if let Some(leaf) = leaf.filter(|&leaf| tree.label_length(leaf) > Text::MAX_SHORT) {
            sentence.long_words.push((word, tree.label(leaf).into()));
        }
        sentence.length += usize::from(has_length);
        if is_kept | has_length {
            sentence.tokens.push(Token { tag, word, is_kept });
        }
    }

    /// A word without a tag, or a tag without a word.
    #[cold]
    fn add_odd_leaf(&self, sentence: &mut Sentence, tree: &Tree, leaf: NodeId) {
        if tree.is_word(leaf) {
            if !penn::is_empty_element(tree, leaf) {
                self.add_token(sentence, Text::default(), tree, Some(leaf));
            }
        } else if self.is_strict && leaf != tree.root() && tree.label_length(leaf) > 0 {
            // evalb reads `(HYPH )` as a tag over an empty word, but `(())` as a failed parse.
            self.add_token(sentence, Text::whole_label(tree, leaf), tree, None);
        }
    }
}
