use treeform::corpus::Chunk;
use treeform::similarity::Encoding;
use treeform::{conllu, penn};

use crate::common::Scratch;
use crate::{assert_close, kernel, matrix, numbers};

const FOX_AND_HEN: &str = "(NP (D a) (N fox))\n(NP (D a) (N hen))\n";
const DOGS_BARK: &str = "1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\n\n";

/// <https://github.com/SAG-KeLP/kelp-full/issues/11>
#[test]
fn leaves_match_only_when_asked() {
    assert_eq!(matrix("--lambda 1 --raw", FOX_AND_HEN), [6.0, 3.0, 3.0, 6.0]);
    assert_close(&matrix("--lambda 1", FOX_AND_HEN), &[1.0, 0.5, 0.5, 1.0]);
    assert_eq!(matrix("--lambda 1 --raw --leaves", FOX_AND_HEN), [8.0, 4.0, 4.0, 8.0]);
}

/// <https://github.com/SAG-KeLP/kelp-full/issues/20>
#[test]
fn shared_fragments_are_listed_up_to_a_limit() {
    let all = "0.400000\t1\t1\t(D a)\n0.400000\t1\t1\t(NP D N)\n0.160000\t1\t1\t(NP (D a) N)\n";
    assert_eq!(kernel("--raw --explain 1 2", FOX_AND_HEN).ok(), all);
    assert_eq!(kernel("--explain 1 2 --top 1 --json", FOX_AND_HEN).json()["fragment"], "(D a)");
}

/// <https://github.com/SAG-KeLP/kelp-full/issues/6>
#[test]
fn dependency_parses_become_trees() {
    let encode = |encoding: Encoding, text: &str| {
        let chunk = Chunk::new("", text);
        encoding
            .to_tree(&conllu::Reader::new(&chunk).next().unwrap().unwrap())
            .map(|tree| penn::to_string(&tree))
            .unwrap()
    };
    assert_eq!(encode(Encoding::Grct, DOGS_BARK), "(root (nsubj (NOUN dog)) (VERB bark))");
    assert_eq!(encode(Encoding::Lct, DOGS_BARK), "(bark (dog NOUN nsubj) VERB root)");
    assert_eq!(encode(Encoding::Loct, DOGS_BARK), "(bark dog)");
    let longer = DOGS_BARK.replace("\n\n", "\n3\tloudly\t_\t_\tRB\t_\t2\tadvmod\t_\t_\n");
    assert_eq!(encode(Encoding::Grct, &longer), "(root (nsubj (NOUN dog)) (VERB bark) (advmod (RB loudly)))");
    assert_eq!(matrix("--raw --lambda 1", DOGS_BARK), [10.0]);
    assert_eq!(matrix("--raw --lambda 1 --dependencies loct", DOGS_BARK), [1.0]);
    assert_eq!(kernel("", &DOGS_BARK.replace("\t0\t", "\t1\t")).status, 2);
}

/// <https://github.com/SAG-KeLP/kelp-full/issues/2>
#[test]
fn forests_are_compared_pair_by_pair() {
    let examples =
        "# two texts\r\n+1 |BT| (A a) |BT| (B b) |ET| 1:0.5\r\n\r\n-1 |BT| (A a) |BT| (A a) |BT| (C c) |BT| |ET|\r\n";
    assert_eq!(kernel("--raw --lambda 1 --to libsvm", examples).ok(), "+1 0:1 1:2.0 2:2.0\n-1 0:2 1:2.0 2:5.0\n");
    let scratch = Scratch::default();
    let files = [scratch.file("two.mrg", "(A a)\n(B b)"), scratch.file("three.mrg", "(A a)\n(A a)\n(C c)")].join(" ");
    let cosine = 2.0 / 10f64.sqrt();
    assert_close(&matrix(&format!("--by-file {files}"), ""), &[1.0, cosine, cosine, 1.0]);
}

#[test]
fn test_against_train_is_written_for_numpy_and_libsvm() {
    let scratch = Scratch::default();
    let (train, output) = (scratch.file("train", FOX_AND_HEN), scratch.path("K.NPY"));
    kernel(&format!("--raw --lambda 1 - --against {train} -o {output}"), "(N hen)").ok();
    let bytes = std::fs::read(output).unwrap();
    let (header, values) = bytes.split_at(10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
    assert!(header.starts_with(b"\x93NUMPY\x01\x00") && header.ends_with(b"\n") && header.len() % 64 == 0);
    assert_eq!(header[10..].trim_ascii_end(), b"{'descr': '<f8', 'fortran_order': False, 'shape': (1, 2), }");
    assert_eq!(values, [0.0, 1.0].map(f64::to_le_bytes).concat());
    let options =
        format!("--raw --lambda 1 - --against {train} --to libsvm --classes {}", scratch.file("classes", "3\n"));
    assert_eq!(kernel(&options, "(N hen)").ok(), "3 0:1 1:0.0 2:1.0\n");
    assert!(kernel(&options, FOX_AND_HEN).stderr.contains("1 classes for 2 rows"));
}

#[test]
fn neighbours_are_the_largest_values_of_each_row_at_any_number_of_threads() {
    let trees: String = (0..90).map(|at| format!("(S (A a{})(B b{})(C c{}))\n", at % 2, at % 7, at % 11)).collect();
    let rows = kernel("--threads 1", &trees).ok();
    assert_eq!(kernel("--threads 3", &trees).ok(), rows);
    let top = kernel("--top 3 --json", &trees).ok();
    assert_eq!(top.lines().count(), 90);
    for (row, (values, line)) in rows.lines().map(numbers).zip(top.lines()).enumerate() {
        let mut columns: Vec<_> = (0..90).filter(|&column| column != row).collect();
        columns.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        let found =
            line["neighbours"].as_array().unwrap().iter().map(|near| near["column"].as_u64().unwrap() as usize - 1);
        assert_eq!(found.collect::<Vec<_>>(), columns[..3]);
    }
}

#[test]
fn trouble_is_named() {
    for (options, input, message) in [
        ("--lambda 0", FOX_AND_HEN, "lambda must be between"),
        ("--mu NaN", FOX_AND_HEN, "mu must be between"),
        ("--kind pt --presence", FOX_AND_HEN, "no presence form"),
        ("--kind pt --max-length 0", FOX_AND_HEN, "at least 1"),
        ("--explain 1 3", FOX_AND_HEN, "no example 3"),
        ("", "", "no trees"),
        ("", "1 |BT| (A a) |ET|\n1 |BT| (A a)\n", "<stdin>:2:13: expected `|ET|`"),
        ("", "1 |BT| (A a) |BT| (B b |ET|\n", "<stdin>:1:19: this tree lacks a closing bracket"),
    ] {
        let run = kernel(options, input);
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
    let run = kernel("", "(A a)\n(B (C c)\n(A a)\n");
    assert_eq!((run.status, numbers(&run.stdout).len()), (2, 9));
}
