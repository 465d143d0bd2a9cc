#![no_main]

use treeform::pattern::{Budget, Macros, Pattern};
use treeform_fuzz::{parts, placed, sample_trees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [text, macros] = parts(text);
    let macros = placed(macros, [Macros::parse("macros", macros)]).pop().unwrap_or_default();
    let Ok(text) = macros.expand(text) else { return };
    let pattern = match Pattern::new(&text) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(text.get(error.span.clone()).is_some(), "{error:?}"),
    };
    for tree in sample_trees() {
        for found in pattern.find_all(&tree, &mut Budget::new(10_000)).unwrap_or_default() {
            // The short cuts that skip nodes must not skip this one.
            assert_ne!(pattern.is_match_at(&tree, found.node(), &mut Budget::new(10_000)), Ok(false));
        }
    }
});
