use treeform::corpus::Chunk;
use treeform::discourse::{self, Format};
use treeform::kwdlc::{self, Document, Relation, score};

use crate::common::data;

const VOTED: &str = "# A-ID:a\n1 雨なので、\n2 休む。\n3 熱もあるからだ。\n\
    1-2 原因・理由:7  談話関係なし:3\n1-3 談話関係なし  対比(方向なし):少数意見\n2-3 根拠(逆方向)\n";

fn read(text: &str) -> Vec<Document> {
    kwdlc::read(&Chunk::new("a.txt", text)).into_iter().map(Result::unwrap).collect()
}

#[test]
fn files_are_written_as_they_were_read() {
    let documents = read(&format!("\u{feff}{}", VOTED.replace('\n', " \r\n")));
    assert_eq!(documents[0].to_string(), VOTED);
    let relations: Vec<_> = documents[0].pairs.iter().map(kwdlc::Pair::relation).collect();
    assert_eq!(relations, [Some(Relation::Cause), None, Some(Relation::Evidence)]);
    for path in ["kwdlc/crowd-train.txt", "kwdlc/expert-dev.txt"].into_iter().filter_map(data) {
        let text = std::fs::read_to_string(path).unwrap();
        let written: String = read(&text).iter().map(|document| format!("{document}\n")).collect();
        assert!(written.trim_end() == text.trim_end());
    }
}

#[test]
fn a_faulty_line_is_named_and_costs_only_its_document() {
    for (line, reason) in [
        ("4 飛んだ。", "expected clause 3"),
        ("3", "has no text"),
        ("2-1 条件", "the earlier first"),
        ("1-3 条件", "two of the 2 clauses"),
        ("1-2 理屈", "`理屈` is none of"),
        ("1-2 条件(上)", "`上` is none of"),
        ("1-2 条件:多い", "a number of votes"),
    ] {
        let results = kwdlc::read(&Chunk::new("a.txt", &format!("# A-ID:b\n1 あ。\n2 い。\n{line}\n\n{VOTED}")));
        let error = results[0].as_ref().unwrap_err().to_string();
        assert!(error.starts_with("a.txt:4") && error.contains(reason) && results[1].is_ok(), "{error}");
    }
}

#[test]
fn a_related_pair_is_an_arc_to_its_cause() {
    let mut document = discourse::parse("a.txt", VOTED).unwrap();
    let arcs: Vec<_> = document.arcs().map(|arc| (arc.head, arc.dependent, &*arc.relation)).collect();
    assert_eq!(arcs, [(2, 1, "原因・理由"), (2, 3, "その他根拠")]);
    assert_eq!(Format::Kwdlc.write(&document), VOTED);
    document.mark_changed();
    assert!(Format::Kwdlc.write(&document).ends_with("からだ。\n1-2 原因・理由(順方向)\n2-3 その他根拠(逆方向)\n"));
}

#[test]
fn scores_ignore_direction_and_numbering() {
    let test = read(
        "# A-ID:a\n1 雨\n2 なので、\n3 休む。\n4 熱もあるからだ。\n2-3 原因・理由(逆方向)\n3-4 条件(順方向)\n2-4 対比\n",
    );
    let gold = read(VOTED);
    let (boundaries, relations) = (score::boundaries([[&gold[0], &test[0]]]), score::relations([[&gold[0], &test[0]]]));
    let counts = [boundaries, relations.0[0].1.counts].map(|counts| (counts.matched, counts.gold, counts.test));
    assert_eq!(counts, [(2, 2, 3), (1, 2, 3)]);
}
