//! Running the examples that stand beside a script's rules.

use std::fmt::{self, Display};

use super::example::Example;
use super::memo::Memo;
use super::pass::Pass;
use super::{Change, Error, Outcome, Script};
use crate::penn;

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
    fn run(&self, pass: &Pass, rule: &str, memo: &mut Memo) -> ExampleResult {
        let mut changes = Vec::new();
        let mut apply = |explain: Option<&mut dyn FnMut(Change)>| {
            let (mut tree, mut outcome) = (self.before.clone(), Outcome::default());
            memo.update(&mut tree);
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

impl Script {
    /// Runs each example through the pass that its rule is in.
    pub fn run_examples(&self) -> Vec<ExampleResult> {
        let (mut results, mut memo) = (Vec::new(), Memo::new(&self.passes));
        for pass in &self.passes {
            for rule in &pass.rules {
                for example in &rule.examples {
                    results.push(example.run(pass, rule.name(), &mut memo));
                }
            }
        }
        results
    }
}
