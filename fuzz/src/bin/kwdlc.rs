#![no_main]

use treeform::corpus::Chunk;
use treeform::discourse::Format;
use treeform::kwdlc::{self, score};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for document in treeform_fuzz::placed(text, kwdlc::read(&Chunk::new("fuzz", text))) {
        let written = document.to_string();
        let copy = kwdlc::read(&Chunk::new("copy", &written)).remove(0).unwrap();
        assert_eq!(copy.to_string(), written);
        let (_, scores) = score::relations([[&document, &copy]]).0.remove(0);
        assert_eq!(scores.counts.matched, scores.counts.gold);
    }
    treeform_fuzz::discourse::check(&[Format::Kwdlc], text);
});
