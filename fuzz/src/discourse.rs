//! What holds for a document in any discourse format.

use treeform::corpus::Chunk;
use treeform::discourse::{self, Document, Format, Scheme, Tally, Unit};
use treeform::draw::discourse::{Classic, Diagram};

/// Reads a file as the layout that is detected, if that is one of these, and otherwise as the first.
pub fn check(layouts: &[Format], text: &str) {
    let format = Format::detect("fuzz", text).filter(|found| layouts.contains(found)).unwrap_or(layouts[0]);
    let mut results = discourse::read_as(format, &Chunk::new("fuzz", text));
    results.retain(|result| result.as_ref().err().is_none_or(|error| error.message != "this file has no document"));
    for mut document in crate::placed(text, results) {
        discourse::check(&document, Some(&Scheme::for_editing(&document)));
        Tally::default().add(&document);
        crate::draw(&Diagram::arcs(&document));
        crate::draw(&Diagram::rst(&document));
        Classic::new(&document, None).iter().for_each(crate::draw);
        Format::all().for_each(|target| check_conversion(&document, target));
        document.mark_changed();
        check_conversion(&document, format);
    }
}

/// What is written can be read, and gives the document back unless a loss was reported.
fn check_conversion(document: &Document, format: Format) {
    let (text, losses) = format.convert(document);
    let has_words = document.units().flat_map(Unit::words).any(|word| !word.replace('\u{feff}', "").trim().is_empty());
    if !has_words || format.extension() == "rels" && text.lines().count() == 1 {
        return;
    }
    let copies = discourse::read_as(format, &Chunk::new("fuzz", &text)).into_iter().collect::<Result<Vec<_>, _>>();
    let copies = copies.unwrap_or_else(|error| panic!("{format} is not read back: {error}\n{text}"));
    // A byte order mark that starts a text is dropped.
    if losses.is_empty() && !text.starts_with('\u{feff}') {
        let n_units: Vec<_> = copies.iter().map(Document::n_units).collect();
        assert_eq!(n_units, [document.n_units()], "{format} changes the units\n{text}");
        assert_eq!(document.losses_in(&copies[0]), [], "{format} loses more than it says\n{text}");
    }
}
