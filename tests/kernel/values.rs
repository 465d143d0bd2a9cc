//! Reference matrices, and values past the range of a float.

use std::fs::read_to_string;

use treeform::kernel::{Error, Format, Gram, Kernel, Kind};
use treeform::penn;

use crate::{assert_close, common, kernel, matrix, numbers};

/// Compares the rows and columns of some lines of `trees.txt` with a reference matrix.
fn check(name: &str, lines: std::ops::Range<usize>, options: &str) {
    let Some(folder) = common::data("kernels") else { return };
    let trees = read_to_string(format!("{folder}/trees.txt")).unwrap();
    let reference = read_to_string(format!("{folder}/{name}.tsv")).unwrap();
    let part = |text: &str| {
        text.lines().skip(lines.start).take(lines.len()).map(|line| format!("{line}\n")).collect::<Vec<_>>()
    };
    let expected: Vec<_> = part(&reference).iter().flat_map(|row| numbers(row)[lines.clone()].to_vec()).collect();
    assert_close(&matrix(&format!("--raw {options}"), &part(&trees).concat()), &expected);
}

#[test]
fn subset_trees_match_svm_light_tk() {
    check("sst_lambda0.4", 0..52, "");
    check("sst_lambda1", 0..52, "--kind sst --lambda 1");
    check("sst_presence_first12", 0..12, "--lambda 1 --presence");
}

#[test]
fn subtrees_match_svm_light_tk_where_no_leaf_has_an_inner_label() {
    check("st_lambda0.4", 12..44, "--kind st");
    check("st_lambda1", 12..44, "--kind st --lambda 1");
    assert_eq!(matrix("--kind st --lambda 1 --raw", "(S (A)(B))\n(S (A a)(B b))"), [1.0, 0.0, 0.0, 3.0]);
}

#[test]
fn partial_trees_match_svm_light_tk() {
    check("pt_lambda0.4_mu0.4", 0..52, "--kind pt --max-length 5");
    check("pt_lambda1_mu1", 0..52, "--kind pt --max-length 5 --lambda 1 --mu 1");
    check("pt_lambda0.8_mu0.3", 0..52, "--kind pt --max-length 5 --lambda 0.8 --mu 0.3");
    check("pt_nocap_lambda0.4_mu0.4", 0..52, "--kind pt");
}

#[test]
fn normalised_values_survive_overflow() {
    // Each child doubles the root's fragments, and the two trees differ in three words.
    let wide = |other: &str| {
        let children = (0..1500).map(|at| format!("(T{at} {}{at})", if at < 3 { other } else { "w" }));
        penn::parse(&format!("(S {})", children.collect::<String>())).unwrap()
    };
    let trees =
        [wide("w"), wide("x"), penn::parse("(A (B b) (C c))").unwrap(), penn::parse("(A (B b) (C d))").unwrap()];
    let kernel = Kernel { lambda: 1.0, mu: 1.0, ..Kernel::default() };
    for kernel in [kernel, Kernel { presence: true, ..kernel }] {
        assert_close(&kernel.block(&trees[..1], &trees[..2]).unwrap(), &[1.0, 0.125]);
    }
    assert_close(&kernel.matrix(&trees).unwrap()[10..12], &[1.0, 0.5]);
    assert_eq!(Kernel { normalise: false, ..kernel }.matrix(&trees), Err(Error::Overflow(0)));
    // A child is left out, is there without its word, or is there with it.
    let partial = Kernel { kind: Kind::PartialTree, ..kernel };
    assert_close(&partial.block(&trees[..1], &trees[1..2]).unwrap(), &[8.0 / 27.0]);
}

#[test]
fn raw_values_are_right_up_to_the_largest_float() {
    let children: String = (0..1000).map(|at| format!("(T{at} w)")).collect();
    assert_close(&matrix("--raw --lambda 1", &format!("(S {children})")), &[2f64.powi(1000)]);
}

#[test]
fn a_tree_with_no_fragment_is_like_nothing() {
    assert_eq!(matrix("", "(A)\n(A a)"), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(Kernel::default().matrix([]), Ok(Vec::new()));
}

#[test]
fn text_is_short_and_exact() {
    let text = |values: &[f64]| String::from_utf8(Format::Tsv.rows(&[(0, values)], |_| "")).unwrap();
    assert_eq!(text(&[0.0, 0.001, 0.4, 0.5, 0.0625, 1.0, 1e-9]), "0.0\t0.001\t0.4\t0.5\t0.0625\t1.0\t1e-9\n");
    let mut random = fastrand::Rng::with_seed(1);
    let mut values: Vec<f64> = (0..20_000).map(|_| 10f64.powf(1.0 - 6.0 * random.f64())).collect();
    values.extend([1f64.next_down(), 0.001f64.next_down(), f64::MAX, f64::MIN_POSITIVE]);
    assert_eq!(crate::numbers(&text(&values)), values);
}

#[test]
fn a_compressed_files_name_still_tells_its_format() {
    assert_eq!(Format::of_file("train.libsvm.gz"), Format::Libsvm);
}

#[test]
fn a_matrix_in_bands_equals_its_rows() {
    let tree = |at: usize| penn::parse(&format!("(S (A a{}) (B (C c{}) (D d{})))", at % 7, at % 11, at % 3)).unwrap();
    let trees = Vec::from_iter((0..520).map(tree));
    let gram = Gram::square(&Kernel::default(), trees.iter().collect()).unwrap();
    assert_close(&gram.to_vec().unwrap(), &Vec::from_iter((0..520).flat_map(|row| gram.row(row).unwrap())));
}

#[test]
fn a_tree_past_the_limit_is_refused() {
    let run = kernel("--kind pt", &format!("(A a) (S{})", " (NN a)".repeat(10_000)));
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("example 2 has a tree of 20001 nodes"), "{}", run.stderr);
}
