//! The examples that stand beside a rule.

use super::Mistake;
use super::text::{Definitions, Text, category, item_end, split_word};
use crate::category::Category;
use crate::penn;
use crate::tree::Tree;

#[derive(Debug)]
pub struct Example {
    pub place: String,
    pub start: Option<Category>,
    pub before: Tree,
    /// None if the tree is to be deleted.
    pub after: Option<Tree>,
}

impl Example {
    /// How many of the next lines belong to the example, although they are not indented further.
    pub fn n_further_lines<'a>(text: &str, lines: impl Iterator<Item = &'a str>) -> usize {
        let mut n_open = balance(text);
        let belongs = |line: &&str| {
            let was_open = n_open > 0;
            n_open += balance(line);
            was_open || line.trim_start().starts_with("=>")
        };
        lines.take_while(belongs).count()
    }

    pub fn parse(text: &Text, place: String, definitions: &Definitions) -> Result<Self, Mistake> {
        let trees = split_word(text).1;
        let (start, trees) = trees.split_at(if trees.starts_with('{') { item_end(trees).unwrap_or(0) } else { 0 });
        let start = (!start.is_empty()).then(|| category(&text.slice(start), definitions)).transpose()?;
        // An arrow inside brackets is a word.
        let (mut n_open, mut n_read) = (0, 0);
        let arrow = trees.match_indices("=>").map(|(at, _)| at).find(|&at| {
            n_open += balance(&trees[std::mem::replace(&mut n_read, at)..at]);
            n_open <= 0
        });
        let arrow = arrow.ok_or_else(|| text.mistake(trees, "expected `TREE => TREE`, with balanced brackets"))?;
        let tree = |part: &str| penn::parse(part).map_err(|error| text.mistake(part, error.message));
        let after = Some(trees[arrow + 2..].trim()).filter(|after| !after.is_empty());
        Ok(Self { place, start, before: tree(trees[..arrow].trim())?, after: after.map(tree).transpose()? })
    }
}

/// How many more brackets a text opens than it closes.
fn balance(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum()
}
