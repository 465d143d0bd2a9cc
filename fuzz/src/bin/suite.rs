#![no_main]

use treeform::{corpus::Corpus, unbounded::Suite};
use treeform_fuzz::{file, folder, placed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let corpus = Corpus::new([file("dev.obj_qus", text)]);
    let (suite, errors) = Suite::read(&corpus, None);
    // A binary file is refused whole, with no line.
    if corpus.read_text().is_ok() {
        placed::<()>(text, errors.into_iter().map(Err));
    }
    if !suite.items.is_empty() && !text.contains('\u{feff}') {
        suite.write(&treeform::corpus::Folder::new(folder()).with_force(true)).unwrap();
        let copy = Corpus::new([folder().join("obj_qus")]);
        // An item's source may be named like the start of a binary file.
        if copy.read_files().iter().all(Result::is_ok) {
            assert_eq!(Suite::read(&copy, None), (Suite { warnings: Vec::new(), ..suite }, Vec::new()));
        }
    }
});
