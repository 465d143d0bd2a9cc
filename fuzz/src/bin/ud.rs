#![no_main]

use treeform::ud::Grammar;
use treeform_fuzz::{file, folder, parts, read_trees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [trees, words] = parts(text);
    for (name, contents) in [("words.toml", words), ("convert.tf", "pass none\n"), ("enhance.tf", "pass none\n")] {
        file(name, contents);
    }
    let own = Grammar::load(folder()).ok();
    for tree in read_trees(trees).iter().flatten() {
        for analysis in own.iter().chain([Grammar::english()]).flat_map(|grammar| grammar.convert(tree)) {
            assert!(analysis.words.is_empty() || analysis.is_tree(), "{analysis}");
        }
    }
});
