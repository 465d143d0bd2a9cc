#![no_main]

use treeform::discourse_parser::{Parser, Text};
use treeform_fuzz::model::{SENTENCE, file, hub};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match Parser::load(Some(&file(input)), &hub()) {
        Ok(parser) => {
            let text = Text::raw(&[SENTENCE; 2].join(" "));
            drop((parser.parse_text(&text, None), parser.connectives(&text)));
        }
        Err(error) => treeform_fuzz::model::check(error),
    }
});
