#![no_main]

use treeform::brat;
use treeform::condition::detect::{Detector, Model, Tools};
use treeform::condition::{Document, Types};
use treeform_fuzz::model::{SENTENCE, file, hub};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let model = match Model::read(&file(input), &hub()) {
        Ok(model) => model,
        Err(error) => return treeform_fuzz::model::check(error),
    };
    let text = [SENTENCE; 2].join(" ");
    let (mut document, _) = Document::read(brat::Document::new("fuzz", text), &Types::default());
    document.add_event(14..19);
    drop(Detector::new(model, Tools::default()).annotate(&mut document));
});
