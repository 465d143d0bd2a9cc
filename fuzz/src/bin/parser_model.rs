#![no_main]

use treeform::gcg::Grammar;
use treeform::parser::{Model, Parser};
use treeform_fuzz::model::{SENTENCE, file, hub};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let parser = match Parser::load(&Model::File(file(input)), Grammar::english(), &hub()) {
        Ok(parser) => parser,
        Err(error) => return treeform_fuzz::model::check(error),
    };
    for analysis in parser.parse(&[Vec::from_iter(SENTENCE.split(' '))]).iter().flatten().flatten() {
        parser.dependencies(analysis);
    }
});
