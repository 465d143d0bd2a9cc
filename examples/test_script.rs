//! Tests a script on random trees. If it changes the words of one, the smallest such tree is shown.
//!
//! `cargo run --example test_script --features strategies -- grammars/transforms/strip-function-tags.tf`

use proptest::prop_assert_eq;
use proptest::test_runner::TestRunner;
use treeform::{penn, rewrite::Script, strategies};

fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).ok_or_else(|| anyhow::anyhow!("name a script"))?;
    let script = Script::parse(&std::fs::read_to_string(path)?)?;
    TestRunner::deterministic().run(&strategies::penn_tree(), |before| {
        let mut after = before.clone();
        script.apply(&mut after)?;
        prop_assert_eq!(Vec::from_iter(penn::words(&after)), Vec::from_iter(penn::words(&before)));
        Ok(())
    })?;
    println!("the script keeps the words of every tree that was tried");
    Ok(())
}
