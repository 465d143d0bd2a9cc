//! Labels and words in a form that is quick to compare.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::tree::{NodeId, Tree};

/// A label or a word as a number: its bytes, or from 16 bytes on a 127-bit hash of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Text(u64, u64);

impl Text {
    pub const MAX_SHORT: usize = 15;

    pub fn new(text: &str) -> Self {
        let mut short = [0; 16];
        let bytes = match text.len() {
            ..=Self::MAX_SHORT => {
                short[..text.len()].copy_from_slice(text.as_bytes());
                u128::from_le_bytes(short)
            }
            _ => Self::hash(text.as_bytes()),
        };
        Self(bytes as u64, (bytes >> 64) as u64)
    }

    /// The text, unless it is hashed.
    pub fn spelling(self) -> Option<String> {
        let bytes = [self.0, self.1].map(u64::to_le_bytes);
        (self.1 >> 63 == 0).then(|| String::from_utf8_lossy(bytes.as_flattened()).trim_end_matches('\0').into())
    }

    /// The first `length` bytes of a label.
    #[inline(always)]
    fn label(tree: &Tree, node: NodeId, length: usize) -> Self {
        let bytes = match length {
            ..=Self::MAX_SHORT => u128::from_le_bytes(tree.label_window(node)) & ((1 << (8 * length)) - 1),
            _ => Self::hash(&tree.label_bytes(node)[..length]),
        };
        Self(bytes as u64, (bytes >> 64) as u64)
    }

    #[cold]
    fn hash(bytes: &[u8]) -> u128 {
        let half = |seed: u8| u128::from(BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, bytes)));
        1 << 127 | half(0) << 64 | half(1)
    }

    #[inline(always)]
    pub fn whole_label(tree: &Tree, node: NodeId) -> Self {
        Self::label(tree, node, tree.label_length(node))
    }

    /// evalb cuts at the first hyphen or equals sign, wherever it is.
    #[inline(always)]
    pub fn category(tree: &Tree, node: NodeId) -> Self {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let head = u64::from_le_bytes(tree.label_window(node));
        // The two marks differ in one bit, so one search for a zero byte finds either.
        let others = (head | (ONES * u64::from(b'-' ^ b'='))) ^ (ONES * u64::from(b'='));
        let length = match others.wrapping_sub(ONES) & !others & (ONES << 7) {
            0 if tree.label_length(node) > 8 => tree.label(node).find(['-', '=']).unwrap_or(usize::MAX),
            marks => marks.trailing_zeros() as usize / 8,
        };
        Self::label(tree, node, length.min(tree.label_length(node)))
    }
}

/// Texts that the settings list, in a table that is searched without a branch.
pub struct Set {
    slots: [Text; 256],
    /// The members whose slot was taken.
    others: Vec<Text>,
}

impl Set {
    /// UTF-8 has no such bytes.
    const VACANT: Text = Text(u64::MAX, 0);

    pub fn new<'a>(texts: impl IntoIterator<Item = &'a String>) -> Self {
        let mut set = Self { slots: [Self::VACANT; 256], others: Vec::new() };
        for text in texts.into_iter().map(|text| Text::new(text)) {
            let ousted = std::mem::replace(&mut set.slots[Self::slot(text)], text);
            set.others.extend(Some(ousted).filter(|&ousted| ousted != Self::VACANT && ousted != text));
        }
        set
    }

    #[inline(always)]
    fn slot(text: Text) -> usize {
        (text.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
    }

    #[inline(always)]
    pub fn contains(&self, text: Text) -> bool {
        let is_it = |member: &Text| (member.0 ^ text.0) | (member.1 ^ text.1) == 0;
        self.others.iter().fold(is_it(&self.slots[Self::slot(text)]), |found, member| found | is_it(member))
    }
}

/// Pairs of texts that count as equal. As in evalb, this is not transitive.
pub struct Equations(Vec<[Text; 2]>);

impl Equations {
    pub fn new(pairs: &[[String; 2]]) -> Self {
        Self(pairs.iter().map(|pair| pair.each_ref().map(|text| Text::new(text))).collect())
    }

    #[inline(always)]
    pub fn hold(&self, first: &Text, second: &Text) -> bool {
        first == second || self.0.iter().any(|[a, b]| (a, b) == (first, second) || (b, a) == (first, second))
    }
}
