//! `--shard`: the parts in order are the whole.

mod common;

use common::{Scratch, seeded, treeform};
use proptest::prelude::*;
use treeform::corpus::{Corpus, after_line};
use treeform::text::{self, Tokenizer};

const TREES: &str = "corpora/sample/trees.mrg";

fn parts(arguments: &[&str], n_shards: usize) -> Vec<String> {
    let run = |number| treeform(&[arguments, &["--shard", &format!("{number}/{n_shards}")]].concat(), "");
    (1..=n_shards).map(run).inspect(|run| assert!(run.status < 2, "{}", run.stderr)).map(|run| run.stdout).collect()
}

#[test]
fn every_command_joins_up() {
    let commands: [&[&str]; 9] = [
        &["cat", TREES, "corpora/weather.mrg"],
        &["grep", "--json", "NP", "corpora/weather.mrg", TREES],
        &["rewrite", "strip-traces", TREES],
        &["deps", "--json", TREES],
        &["kernel", TREES],
        &["kernel", "--to", "libsvm", TREES],
        &["kernel", "--top", "2", TREES],
        &["tense", "--json", "corpora/tense/grid.conllu"],
        &["discourse", "convert", "--to", "edus", "corpora/discourse/annotators"],
    ];
    for arguments in commands {
        let parts = parts(arguments, 3);
        assert!(parts.iter().filter(|part| !part.is_empty()).count() > 1, "{arguments:?}");
        assert_eq!(parts.concat(), treeform(arguments, "").ok(), "{arguments:?}");
    }
}

#[test]
fn equal_trees_are_shared_evenly() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", "( (S\n  (NN rain)))\n".repeat(100));
    for part in parts(&["cat", &file], 4) {
        assert!(part.lines().count().abs_diff(25) <= 1, "{part}");
    }
}

#[cfg(all(feature = "neural", feature = "japanese"))]
#[test]
fn segmented_files_stay_apart() {
    let scratch = Scratch::default();
    let files = ["a.txt", "b.txt"].map(|name| scratch.file(name, "雨が降った。\n"));
    assert_eq!(parts(&["discourse", "segment", &files[0], &files[1]], 3).concat(), "雨が降った。\n\n雨が降った。\n");
}

#[cfg(all(feature = "neural", feature = "japanese"))]
#[test]
fn a_later_shard_does_not_replace_a_document_of_the_same_name() {
    let (text, table) = (("t.txt", "It rained.\n"), ("t.tsv", "1\t0\tROOT\t雨が降った。\n"));
    for (command, (name, contents), reason) in [
        (&["discourse", "convert", "--to", "rsd"][..], table, "an earlier document took"),
        (&["discourse", "parse", "--model", "fast"], table, "an earlier document took"),
        (&["conditions", "detect"], text, "two documents are named"),
    ] {
        let scratch = Scratch::default();
        let [first, second] = ["a", "b"].map(|folder| scratch.file(&format!("{folder}/{name}"), contents));
        let run = treeform(&[command, &[&first, &second, "-o", &scratch.path("out"), "--shard", "2/2"]].concat(), "");
        assert!(run.status == 2 && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn tokenised_lines_can_be_cut_as_raw_text() {
    assert_eq!(text::after_sentence(b"it rained .\nwe hid .\nit"), Some(20));
}

#[test]
fn a_fault_is_reported_by_one_shard_at_its_line() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", "( (NN a))\n".repeat(8) + "( (NN b)\n( (NN c))\n");
    assert_eq!(treeform(&["cat", &file, "--shard", "1/2"], "").status, 0);
    assert_eq!(treeform(&["cat", &file, "--shard", "2/2"], "").stderr, treeform(&["cat", &file], "").stderr);
}

#[test]
fn what_cannot_be_sharded_is_refused() {
    let refused: [(&[&str], &str); 4] = [
        (&["cat", TREES, "--shard", "0/2"], "from 1 to N"),
        (&["cat", TREES, "--shard", "3/2"], "from 1 to N"),
        (&["cat", "--shard", "1/2"], "a pipe cannot be sharded"),
        (&["eval", "brackets", TREES, TREES, "--shard", "1/2"], "unexpected argument"),
    ];
    for (arguments, reason) in refused {
        let run = treeform(arguments, "(NN a)");
        assert!(run.status == 2 && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn offsets_count_from_the_start_of_the_file() {
    let scratch = Scratch::default();
    let corpus = Corpus::new([scratch.file("a.txt", "Zoë ran.\n\nBo hid.\n\n".repeat(9))]).with_chunk_bytes(30);
    let read = |shard: Option<&str>| {
        let (corpus, mut sentences) = (corpus.clone().with_shard(shard.map(|it| it.parse().unwrap())), Vec::new());
        let work = |batch: &[text::Sentence]| Ok(vec![(); batch.len()]);
        text::map_sentences(&corpus, Some(Tokenizer::english()), work, |read| read.map(|it| sentences.push(it.0)))
            .unwrap();
        sentences
    };
    assert_eq!([read(Some("1/2")), read(Some("2/2"))].concat(), read(None));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_byte_is_in_one_shard(
        texts in prop::collection::vec("[aé\n]{0,40}", 1..4),
        n_shards in 1..9,
        chunk_bytes in 1..30usize,
    ) {
        let scratch = Scratch::default();
        let files = texts.iter().enumerate().map(|(index, text)| scratch.file(&index.to_string(), text));
        let (corpus, mut joined) = (Corpus::new(files).with_chunk_bytes(chunk_bytes), String::new());
        for number in 1..=n_shards {
            let shard = corpus.clone().with_shard(format!("{number}/{n_shards}").parse().ok());
            let text = |chunk: treeform::corpus::Chunk| chunk.text().map(str::to_owned);
            shard.map_chunks(after_line, text, |text| text.flatten().map(|text| joined += &text)).unwrap();
        }
        prop_assert_eq!(joined, texts.concat());
    }
}
