mod common;

use common::Scratch;
use proptest::prelude::*;
use treeform::brat::{self, Annotation, Config, Document};
use treeform::corpus::Corpus;

const EVERY_FORM: &str = "T1\tName 0 3;8 12\tAda King\nT2\tMove 13 17\tleft\nT3\tName 0 3\tAda\n\
    E1\tMove:T2 Theme:T1\nR1\tAlias Arg1:T1 Arg2:T3\nA1\tNegation E1\nM1\tConfidence E1 High\n\
    N1\tReference T1 Wikipedia:974\tAda Lovelace\n*\tEquiv T1 T3\n#1\tAnnotatorNotes E1\twhen?\n";

fn messages(text: &str, standoff: &str) -> String {
    Document::parse("a", text, standoff).1.iter().map(|error| format!("{error}\n")).collect()
}

#[test]
fn every_form_of_line_is_understood() {
    let (document, errors) = Document::parse("a", "Ada and King left", EVERY_FORM);
    assert_eq!(errors, []);
    assert_eq!(document.annotations().map(|annotation| format!("{annotation}\n")).collect::<String>(), EVERY_FORM);
}

#[test]
fn removing_takes_what_refers_to_the_annotation() {
    let (mut document, _) = Document::parse("a", "Ada and King left", EVERY_FORM);
    document.remove("T1");
    assert_eq!(document.to_standoff(), "T2\tMove 13 17\tleft\nT3\tName 0 3\tAda\n");
    assert!(document.replace(Annotation::parse("T3\tPerson 8 12\tKing").unwrap()));
    assert!(document.to_standoff().ends_with("left\nT3\tPerson 8 12\tKing\n"));
}

#[test]
fn crlf_counts_as_stored() {
    assert_eq!(messages("Hi\r\nBo", "T1\tName 4 6\tBo\r\n"), "");
    assert!(messages("Hi\r\nBo", "T1\tName 3 5\tBo").contains("leave out the CR"));
    assert!(messages("Hi\nBo", "T1\tName 4 6\tBo").contains("count CRLF"));
}

#[test]
fn lines_may_end_in_cr_alone() {
    let (mut document, errors) = Document::parse("a", "Hi Bo", "T1\tWord 0 2\tHi\rT2\tName 3 5\tBo\r");
    assert_eq!(errors, []);
    document.add_span("Letter", 0..1);
    assert_eq!(document.to_standoff(), "T1\tWord 0 2\tHi\rT2\tName 3 5\tBo\rT3\tLetter 0 1\tH\r");
}

#[test]
fn offsets_in_other_units_are_recognised() {
    assert_eq!(messages("😀 Bo", "T1\tName 2 4\tBo"), "");
    assert!(messages("😀 Bo", "T1\tName 3 5\tBo").contains("UTF-16"));
    assert!(messages("雨の日", "T1\tTime 6 9\t日").contains("UTF-8 bytes"));
}

#[test]
fn a_byte_order_mark_is_skipped_and_counted_only_if_the_offsets_count_it() {
    let scratch = Scratch::default();
    for (name, standoff) in [("a", "\u{feff}T1\tName 0 2\tBo"), ("b", "T1\tName 1 3\tBo")] {
        scratch.file(&format!("{name}.TXT"), "\u{feff}Bo ran");
        let (documents, errors) = brat::read_all(&Corpus::new([scratch.file(&format!("{name}.ann"), standoff)]));
        assert_eq!((errors, documents[0].annotations().count(), &*documents[0].name), (vec![], 1, name));
    }
    assert!(messages("Bo ran", "T1\tName 1 3\tBo").contains("one too high"));
}

#[test]
fn new_spans_count_a_byte_order_mark_as_brat_does() {
    let scratch = Scratch::default();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut zipped, "\u{feff}Bo ran".as_bytes()).unwrap();
    for file in [scratch.file("a.txt", "\u{feff}Bo ran"), scratch.file("b.txt.gz", zipped.finish().unwrap())] {
        let (mut documents, _) = brat::read_all(&Corpus::new([file]));
        let at = documents[0].text().as_str().find("ran").unwrap();
        let span = documents[0].text().characters(at..at + 3);
        documents[0].add_span("Event", span);
        assert_eq!(documents[0].to_standoff(), "T1\tEvent 4 7\tran\n");
    }
}

#[test]
fn the_cause_that_explains_all_spans_is_named_for_each() {
    for (text, standoff, cause) in [
        ("Hi\nBo\nAl", "T1\tX 4 6\tBo\nT2\tX 7 9\tAl", "one too high"),
        ("Hi\r\nBo\r\nAl", "T1\tX 1 3\tHi\nT2\tX 7 9\tAl", "with LF; also the offsets are one too high"),
        ("A title. Bo ran", "T1\tX 0 2\tBo\nT2\tX 3 6\tran", "every offset is 9 too low"),
        ("Bo ran", "T1\tX 0 1\tBo\nT2\tX 3 5\tran", "last character"),
        ("Zoe\u{308} ran", "T1\tX 0 3\tZoë\nT2\tX 4 7\tran", "composed letters (NFC)"),
    ] {
        assert_eq!(messages(text, standoff).matches(cause).count(), 2, "{}", messages(text, standoff));
    }
}

#[test]
fn a_span_over_a_line_break_is_written_in_fragments() {
    let mut document = Document::new("a", "ab\ncd");
    document.add_span("X", 0..5);
    assert_eq!(document.to_standoff(), "T1\tX 0 2;3 5\tab cd\n");
}

#[test]
fn tokenized_text_is_recognised() {
    assert!(messages("ice-cold", "T1\tX 0 8\tice - cold").contains("tokenized"));
}

#[test]
fn a_bad_line_is_placed_and_kept() {
    let standoff = "T1\tX 0 2\tBo\nT1\tX 0 1\tB\nT2 X 0 1 B\nR1\tLink Arg1:T1 Arg2:T7\nT3\tX 2 1\to";
    let (mut document, errors) = Document::parse("a", "Bo", standoff);
    assert_eq!(errors.iter().map(|error| error.location.line.unwrap()).collect::<Vec<_>>(), [2, 3, 5]);
    assert_eq!(document.dangling()[0].to_string(), "a.ann:4: R1 refers to T7, which does not exist");
    assert_eq!(document.add_span("X", 1..2), "T8");
    assert_eq!(document.to_standoff(), format!("{standoff}\nT8\tX 1 2\to\n"));
}

#[test]
fn a_configuration_expands_macros_and_takes_new_types() {
    let text = "[entities]\nA\n[events]\n<X>=A|B\n!Life\n\tDie\tWho?:<X>, Where:C\n";
    let mut config = Config::parse("annotation.conf", text).unwrap();
    let die = config.declarations().last().unwrap();
    assert_eq!((die.depth, &die.arguments[0]), (1, &("Who?".to_owned(), vec!["A".to_owned(), "B".to_owned()])));
    config.declare("entities", "A", &[]);
    assert_eq!(config.to_string(), text);
    config.declare("relations", "Needs", &[("Arg1", &["A"]), ("Arg2", &["A", "B"])]);
    assert_eq!(config.to_string(), format!("{text}[relations]\nNeeds\tArg1:A, Arg2:A|B\n[attributes]\n"));
}

#[test]
fn a_second_annotation_of_one_text_is_an_error() {
    let scratch = common::Scratch::default();
    let standoff = "T1\tName 0 2\tBo\n";
    let files = [("a.ann", standoff), ("a.ann.gz", ""), ("a.txt", "Bo"), ("b.ann", standoff), ("c.txt", "Ana")];
    for (name, text) in files {
        let mut file = treeform::corpus::AtomicFile::create_text(scratch.path(name).as_ref()).unwrap();
        std::io::Write::write_all(&mut file, text.as_bytes()).and_then(|()| file.commit()).unwrap();
    }
    let (documents, errors) = brat::read_all(&Corpus::new([scratch.path("")]));
    assert_eq!(Vec::from_iter(documents.iter().map(|it| (&*it.name, it.annotations().count()))), [("a", 1), ("c", 0)]);
    let [second, orphan] = &errors[..] else { panic!("{errors:?}") };
    assert!(second.location.file.ends_with("a.ann.gz") && second.message.contains("a.ann annotates the same text"));
    assert!(orphan.location.file.ends_with("b.ann") && orphan.message.contains("no .txt file"));
}

#[test]
fn published_collections_are_written_back_byte_for_byte() {
    let names = ["brat-examples", "materials-syntheses/data", "osr-ror"];
    for folder in names.iter().filter_map(|name| common::data(&format!("conditions/{name}"))) {
        let (documents, errors) = brat::read_all(&Corpus::new([&folder]));
        assert_eq!(errors, []);
        assert!(documents.len() >= 7);
        for document in documents {
            let stored = std::fs::read_to_string(format!("{folder}/{}.ann", document.name)).unwrap();
            assert_eq!((document.to_standoff(), document.dangling()), (stored, vec![]));
        }
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|e| e.file_name() == Config::FILE_NAME)
        {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            assert_eq!(Config::parse("", &text).unwrap().to_string(), text);
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn added_spans_are_read_back(text in "[a 雨😀\t\r\n]{0,12}", start in 0..12usize, length in 0..12usize) {
        let mut document = Document::new("a", text.clone());
        document.add_span("X", start..start + length);
        let (read, errors) = Document::parse("a", text, &document.to_standoff());
        prop_assert_eq!(errors, []);
        prop_assert!(read.annotations().eq(document.annotations()));
    }

    #[test]
    fn any_file_is_written_back(standoff in "([TERAN*#]1?\t[X:0-9 ;]{0,9}[\ta雨]{0,3}\r?\n?){0,4}") {
        prop_assert_eq!(Document::parse("a", "a雨\r\na", &standoff).0.to_standoff(), standoff);
    }
}
