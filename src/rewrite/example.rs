//! The examples that stand beside a rule.

use std::fmt::{self, Display};

use super::load::category;
use super::memo::Memo;
use super::text::{Definitions, Text, item_end, split_word};
use super::{Change, Error, Mistake, Outcome, Pass, Script};
use crate::category::Category;
use crate::penn;
use crate::tree::Tree;

#[derive(Debug)]
pub struct Example {
    place: String,
    start: Option<Category>,
    before: Tree,
    /// None if the tree is to be deleted.
    after: Option<Tree>,
}

/// What came of one example. Trees are on one line, and a deleted tree is empty.
#[derive(Clone, Debug)]
pub struct ExampleResult {
    pub rule: String,
    /// The example's file and line.
    pub place: String,
    pub expected: String,
    pub actual: Result<String, Error>,
    pub changes: Vec<Change>,
}

impl ExampleResult {
    pub fn passed(&self) -> bool {
        self.actual.as_ref() == Ok(&self.expected)
    }
}

impl Display for ExampleResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.passed() { "passes" } else { "fails" };
        write!(f, "{}: the example of `{}` {verdict}\n  expected {}", self.place, self.rule, self.expected)?;
        match &self.actual {
            Ok(actual) => write!(f, "\n  got      {actual}")?,
            Err(error) => return write!(f, "\n  but {error}"),
        }
        self.changes.iter().try_for_each(|change| write!(f, "\n    {change}"))
    }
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

    fn run(&self, passes: &[Pass], pass: &Pass, rule: &str, memo: &mut Memo) -> ExampleResult {
        let mut changes = Vec::new();
        let mut apply = |explain: Option<&mut dyn FnMut(Change)>| {
            let (mut tree, mut outcome) = (self.before.clone(), Outcome::default());
            memo.start_tree(passes);
            pass.run(&mut tree, self.start, memo, &mut outcome, explain.map(|explain| explain as _))?;
            outcome.relabel(&mut tree);
            Ok(if outcome.deleted { String::new() } else { penn::to_string(&tree) })
        };
        // Describing every change of a rule that never stops would take seconds.
        let actual = apply(None).and_then(|_| apply(Some(&mut |change| changes.push(change))));
        ExampleResult {
            rule: rule.to_owned(),
            place: self.place.clone(),
            expected: self.after.as_ref().map(penn::to_string).unwrap_or_default(),
            actual,
            changes,
        }
    }
}

/// How many more brackets a text opens than it closes.
fn balance(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum()
}

impl Script {
    /// Runs each example through the pass that its rule is in.
    pub fn run_examples(&self) -> Vec<ExampleResult> {
        let (mut results, mut memo) = (Vec::new(), Memo::default());
        for pass in &self.passes {
            for rule in &pass.rules {
                for example in &rule.examples {
                    results.push(example.run(&self.passes, pass, rule.name(), &mut memo));
                }
            }
        }
        results
    }
}
