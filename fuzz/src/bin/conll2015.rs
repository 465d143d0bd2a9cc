#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [relations, parses] = treeform_fuzz::parts(text);
    treeform_fuzz::relations::check(&[("relations.json", relations), ("parses.json", parses)]);
});
