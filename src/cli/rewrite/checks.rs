//! `--examples` and `--verify`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use serde_json::{Value, json};

use crate::cli::Context;
use crate::penn;
use crate::rewrite::{ExampleResult, Failure, Property, Script, Verification};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Check {
    Words,
    Traces,
    Idempotence,
}

impl From<Check> for Property {
    fn from(check: Check) -> Self {
        match check {
            Check::Words => Self::Words,
            Check::Traces => Self::Traces,
            Check::Idempotence => Self::Idempotence,
        }
    }
}

pub fn verify(
    context: &mut Context,
    script: &Script,
    files: &[PathBuf],
    checks: &[Check],
    as_json: bool,
) -> anyhow::Result<()> {
    let properties: Vec<_> = checks.iter().map(|&check| check.into()).collect();
    let Verification { n_trees, is_stopped, outcomes } =
        script.verify_corpus(&context.corpus(files), &properties, |error| context.report(error));
    ensure!(n_trees > 0, "there are no trees to verify the script on");
    if outcomes.iter().any(|(_, failure)| failure.is_some()) {
        context.fail();
    }
    if as_json {
        let describe = |(property, failure): &(Property, Option<Failure>)| match failure {
            None => json!({"property": property, "failed": 0}),
            Some(Failure { n_trees, first, smallest }) => json!({
                "property": property, "failed": n_trees, "file": first.file, "line": first.line,
                "smallest": penn::to_string(&smallest.tree), "evidence": Value::from_iter(smallest.evidence.clone()),
            }),
        };
        let properties: Value = outcomes.iter().map(describe).collect();
        return Ok(context.write_json(&json!({"trees": n_trees, "stopped": is_stopped, "properties": properties}))?);
    }
    for (property, failure) in outcomes {
        let Some(Failure { n_trees: n_failed, first, smallest }) = failure else {
            writeln!(context, "ok      {property}")?;
            continue;
        };
        writeln!(context, "FAILED  {property}: not on {n_failed} of {n_trees} trees, first at {first}")?;
        for (heading, text) in [("smallest", penn::to_string(&smallest.tree))].iter().chain(&smallest.evidence) {
            writeln!(context, "        {heading:9}{text}")?;
        }
    }
    let stopped = if is_stopped { "; stopped there, since rules keep failing" } else { "" };
    Ok(writeln!(context, "trees checked: {n_trees}{stopped}")?)
}

pub fn examples(context: &mut Context, script: &Script, as_json: bool) -> anyhow::Result<()> {
    let results = script.run_examples();
    let failures: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
    let (n_examples, n_passed) = (results.len(), results.len() - failures.len());
    if !failures.is_empty() {
        context.fail();
    }
    if as_json {
        let describe = |ExampleResult { rule, place, expected, actual, .. }: &ExampleResult| {
            let (actual, error) = (actual.as_ref().ok(), actual.as_ref().err().map(ToString::to_string));
            json!({"rule": rule, "place": place, "expected": expected, "actual": actual, "error": error})
        };
        let failures: Value = failures.into_iter().map(describe).collect();
        return Ok(context.write_json(&json!({"examples": n_examples, "passed": n_passed, "failures": failures}))?);
    }
    failures.iter().try_for_each(|failure| writeln!(context, "{failure}\n"))?;
    Ok(writeln!(context, "{n_passed} of {n_examples} examples pass")?)
}
