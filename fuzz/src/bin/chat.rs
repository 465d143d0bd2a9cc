#![no_main]

use treeform::chat::Header;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let utterances = Header::default().utterances(text);
    let whole: String = utterances.iter().flat_map(|it| [&it.before, &text[it.bytes.clone()], &it.after]).collect();
    assert!(utterances.is_empty() || whole == text);
});
