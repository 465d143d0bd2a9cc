#![no_main]

use treeform::{conllu::Reader, corpus::Chunk, draw::Arcs, tense::Language};
use treeform_fuzz::{draw, placed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for sentence in placed(text, Reader::new(&Chunk::new("fuzz.conllu", text))) {
        Arcs::from_sentence(&sentence).iter().for_each(draw);
        Language::english().read_conllu(&sentence).main_clause();
        let written = Chunk::new("copy.conllu", &sentence.to_string());
        assert_eq!(Reader::new(&written).collect::<Vec<_>>(), [Ok(sentence)]);
    }
});
