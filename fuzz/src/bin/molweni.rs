#![no_main]

use treeform::discourse::Format::*;

libfuzzer_sys::fuzz_target!(|text: &str| treeform_fuzz::discourse::check(&[Molweni], text));
