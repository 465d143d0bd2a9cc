//! A script's examples, and its properties over a corpus.

use std::fmt::{self, Display};

use anyhow::ensure;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::corpus::Corpus;
use crate::job::{Remarks, Result};
use crate::penn;
use crate::rewrite::{ExampleResult, Failure, Property, Script, Verification};

pub struct Verdicts(pub Verification);

/// Checks properties on each tree, and shrinks the first failure of each to a small tree.
pub fn verify(corpus: &Corpus, script: &Script, properties: &[Property], remarks: &Remarks) -> Result<Verdicts> {
    let verification = script.verify_corpus(corpus, properties, |error| remarks.report(error));
    ensure!(verification.n_trees > 0, "there are no trees to verify the script on");
    remarks.count_items(verification.n_trees);
    Ok(Verdicts(verification))
}

impl Verdicts {
    pub fn has_failure(&self) -> bool {
        self.0.outcomes.iter().any(|(_, failure)| failure.is_some())
    }
}

impl Serialize for Verdicts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let describe = |(property, failure): &(Property, Option<Failure>)| match failure {
            None => json!({"property": property, "failed": 0}),
            Some(Failure { n_trees, first, smallest }) => json!({
                "property": property, "failed": n_trees, "file": first.file, "line": first.line,
                "smallest": penn::to_string(&smallest.tree), "evidence": Value::from_iter(smallest.evidence.clone()),
            }),
        };
        let Verification { n_trees, is_stopped, outcomes } = &self.0;
        let properties: Value = outcomes.iter().map(describe).collect();
        json!({"trees": n_trees, "stopped": is_stopped, "properties": properties}).serialize(serializer)
    }
}

impl Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Verification { n_trees, is_stopped, outcomes } = &self.0;
        for (property, failure) in outcomes {
            let Some(Failure { n_trees: n_failed, first, smallest }) = failure else {
                writeln!(f, "ok      {property}")?;
                continue;
            };
            writeln!(f, "FAILED  {property}: not on {n_failed} of {n_trees} trees, first at {first}")?;
            for (heading, text) in [("smallest", penn::to_string(&smallest.tree))].iter().chain(&smallest.evidence) {
                writeln!(f, "        {heading:9}{text}")?;
            }
        }
        let stopped = if *is_stopped { "; stopped there, since rules keep failing" } else { "" };
        writeln!(f, "trees checked: {n_trees}{stopped}")
    }
}

#[derive(Serialize)]
pub struct Examples {
    pub examples: usize,
    pub passed: usize,
    #[serde(serialize_with = "as_records")]
    pub failures: Vec<ExampleResult>,
}

/// Runs the examples that stand beside a script's rules.
pub fn examples(script: &Script) -> Examples {
    let (passed, failures): (Vec<_>, Vec<_>) = script.run_examples().into_iter().partition(ExampleResult::passed);
    Examples { examples: passed.len() + failures.len(), passed: passed.len(), failures }
}

fn as_records<S: Serializer>(failures: &[ExampleResult], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(failures.iter().map(|ExampleResult { rule, place, expected, actual, .. }| {
        let (actual, error) = (actual.as_ref().ok(), actual.as_ref().err().map(ToString::to_string));
        json!({"rule": rule, "place": place, "expected": expected, "actual": actual, "error": error})
    }))
}

impl Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.failures.iter().try_for_each(|failure| writeln!(f, "{failure}\n"))?;
        writeln!(f, "{} of {} examples pass", self.passed, self.examples)
    }
}
