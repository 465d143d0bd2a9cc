#![no_main]

use treeform_fuzz::relations::{CONLLU, RAW_TEXT, check};

// The raw text is the sample's after whatever follows a form feed. Without one, there is no raw text.
libfuzzer_sys::fuzz_target!(|text: &str| match text.split_once('\u{c}') {
    Some((pipes, start)) => {
        check(&[("harbour", pipes), ("harbour.conllu", CONLLU), ("harbour.txt", &[start, RAW_TEXT].concat())])
    }
    None => check(&[("harbour", text), ("harbour.conllu", CONLLU)]),
});
