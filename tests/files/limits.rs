//! Refusals past the limits of `docs/files.md`.

use std::io::{Cursor, Write};

use treeform::corpus::MAX_ITEM_BYTES;

use crate::common::{Scratch, treeform};
use crate::{assert_refused, gzip, run_on};

const MIB: usize = 1 << 20;

#[test]
fn an_archive_that_expands_too_far_is_refused_before_any_work() {
    let scratch = Scratch::default();
    for unit in ["a", "\n", "(A b)\n", ")\n("] {
        let member = gzip(unit.repeat(MIB / unit.len()).as_bytes());
        let file = scratch.file("a.mrg.gz", member.repeat(1000));
        for command in ["cat {}", "kernel {}", "discourse convert --to tsv {}"] {
            assert_refused(run_on(command, &file), "expands over 200 times");
        }
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("0.mrg", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&b"(A b)\n".repeat(MIB)).unwrap();
    let mut one = zip::ZipArchive::new(zip.finish().unwrap()).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..20 {
        zip.raw_copy_file_rename(one.by_index(0).unwrap(), format!("{number}.mrg")).unwrap();
    }
    assert_refused(run_on("cat {}", &scratch.file("a.zip", zip.finish().unwrap().into_inner())), "expands over 200");
}

#[test]
fn a_small_archive_may_expand_any_number_of_times() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg.gz", gzip(&b"(A b)\n".repeat(100_000)));
    assert_eq!(run_on("grep --count A {}", &file).ok(), "100000\n");
}

#[test]
fn an_item_past_the_limit_is_refused_and_the_next_file_is_read() {
    let scratch = Scratch::default();
    scratch.file("a.tsv", vec![b'a'; MAX_ITEM_BYTES + 1]);
    scratch.file("b.tsv", "1\t0\tROOT\tRain\n");
    let run = run_on("discourse convert --to edus {}", &scratch.path(""));
    assert!(run.status == 2 && run.stdout.starts_with("Rain") && run.stderr.contains("limit of 64 MiB"), "{run:?}");
}

#[test]
fn a_flood_of_errors_is_counted() {
    let run = treeform(&["cat"], "(A b))\n".repeat(10_500));
    assert_eq!(run.stderr.lines().count(), 10_001);
    assert_eq!((run.status, run.stdout), (2, "\n".repeat(10_500)));
    assert!(run.stderr.contains("500 more errors are not shown; the last is: <stdin>:10500:"));
}

#[test]
fn a_tree_too_deep_to_read_back_is_not_written() {
    let flat = |n_children: usize| format!("(NP{})\n", " (NN a)".repeat(n_children));
    let fragments = treeform(&["convert"], flat(1100)).ok();
    assert!(fragments.starts_with("(FRAGMENTS ") && treeform(&["cat"], &fragments).ok() == fragments);
    let run = treeform(&["rewrite", "binarise"], flat(1001));
    assert!(run.status == 2 && run.stdout == flat(1001) && run.stderr.contains("1001 levels deep"), "{run:?}");
    let deepest = treeform(&["rewrite", "binarise"], flat(1000)).ok();
    assert_eq!(treeform(&["cat"], &deepest).ok(), deepest);
}

#[test]
fn a_kernel_refuses_a_flood_of_tiny_trees() {
    assert_refused(treeform(&["kernel"], "(A b)\n".repeat(500_001)), "more trees than the limit of 500000");
}
