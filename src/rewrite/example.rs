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
    /// Whether the next line belongs to the example, although it is not indented further.
    pub fn goes_on(text: &str, next: &str) -> bool {
        text.matches('(').count() > text.matches(')').count() || next.trim_start().starts_with("=>")
    }

    pub fn parse(text: &Text, place: String, definitions: &Definitions) -> Result<Self, Mistake> {
        let trees = split_word(text).1;
        let (start, trees) = trees.split_at(if trees.starts_with('{') { item_end(trees).unwrap_or(0) } else { 0 });
        let start = (!start.is_empty()).then(|| category(&text.slice(start), definitions)).transpose()?;
        // An arrow inside brackets is a word.
        let is_outside = |&at: &usize| trees[..at].matches('(').count() <= trees[..at].matches(')').count();
        let arrow = trees.match_indices("=>").map(|(at, _)| at).find(is_outside);
        let arrow = arrow.ok_or_else(|| text.mistake(trees, "expected `TREE => TREE`, with balanced brackets"))?;
        let tree = |part: &str| penn::parse(part).map_err(|error| text.mistake(part, error.message));
        let after = Some(trees[arrow + 2..].trim()).filter(|after| !after.is_empty());
        Ok(Self { place, start, before: tree(trees[..arrow].trim())?, after: after.map(tree).transpose()? })
    }

    fn run(&self, pass: &Pass, rule: &str, memo: &mut Memo) -> ExampleResult {
        let (mut tree, mut outcome, mut changes) = (self.before.clone(), Outcome::default(), Vec::new());
        let run = pass.run(&mut tree, self.start, memo, &mut outcome, Some(&mut |change| changes.push(change)));
        outcome.relabel(&mut tree);
        ExampleResult {
            rule: rule.to_owned(),
            place: self.place.clone(),
            expected: self.after.as_ref().map(penn::to_string).unwrap_or_default(),
            actual: run.map(|()| if outcome.deleted { String::new() } else { penn::to_string(&tree) }),
            changes,
        }
    }
}

impl Script {
    /// Runs each example through the pass that its rule is in.
    pub fn run_examples(&self) -> Vec<ExampleResult> {
        let (mut results, mut memo) = (Vec::new(), Memo::default());
        for pass in &self.passes {
            for rule in &pass.rules {
                for example in &rule.examples {
                    memo.start_tree(&self.passes);
                    results.push(example.run(pass, rule.name(), &mut memo));
                }
            }
        }
        results
    }
}
