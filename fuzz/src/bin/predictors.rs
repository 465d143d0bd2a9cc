#![no_main]

use treeform::gcg::Grammar;
use treeform::penn;
use treeform::predictors::{Settings, Tokens, align};
use treeform_fuzz::{parts, placed, read_trees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [trees, table] = parts(text);
    let (grammar, tables) = (Grammar::english(), placed(table, [Tokens::parse("fuzz.tsv", table, None)]));
    for tree in read_trees(trees).iter().flatten() {
        let Ok(Some(conversion)) = grammar.convert(tree) else { continue };
        let leaves = Vec::from_iter(penn::words(&conversion.derivation));
        if let Ok(values) = Settings::english().measure(grammar, &conversion.derivation, Some(tree)) {
            assert_eq!(values.len(), leaves.len());
        }
        for tokens in &tables {
            assert!(align(&tokens.words(), &leaves).leaves.iter().flatten().all(|&leaf| leaf < leaves.len()));
        }
    }
});
