#![no_main]

use treeform::{penn, rewrite::Script};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let script = match Script::parse(text) {
        Ok(script) => script,
        Err(error) => return assert!(error.to_string().contains("<script>:"), "{error}"),
    };
    script.run_examples();
    for mut tree in treeform_fuzz::sample_trees() {
        match script.apply(&mut tree) {
            Ok(outcome) if !outcome.deleted => drop(penn::parse(&penn::to_string(&tree)).unwrap()),
            Ok(_) => {}
            Err(_) => return,
        }
    }
});
