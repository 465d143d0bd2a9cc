mod common;

use std::collections::BTreeSet;

use common::{Scratch, treeform};
use treeform::corpus::{Corpus, Location};
use treeform::gcg::{Arc, Graph};
use treeform::penn;
use treeform::unbounded::{Analysis, Construction, Extractor, Part, Report, Suite, score};

const TREES: &str = "corpora/sample/trees.mrg";
const SUITE: &str = "corpora/sample/suite";

fn read(path: &str) -> Suite {
    let (suite, errors) = Suite::read(&Corpus::new([path]), None);
    assert_eq!((errors, &suite.warnings), (vec![], &vec![]));
    suite
}

/// Each dependency that is extracted from a tree, after its construction's title.
fn extracted(tree: &str) -> Vec<String> {
    let items = Extractor::english().extract(&penn::parse(tree).unwrap(), Location::file("x")).unwrap();
    let mut lines = Vec::new();
    for item in items {
        lines.extend(
            item.dependencies.iter().map(|one| format!("{}: {}", item.construction.title(), one.spell(&item.tokens))),
        );
    }
    lines
}

/// Scores the sentence `a b c d` against one graph.
fn scored(dependencies: &str, arcs: &[(usize, u8, usize)]) -> Report {
    let scratch = Scratch::default();
    let suite = read(&scratch.file("dev.obj_qus", format!("x.mrg\na b c d\n{dependencies}\n")));
    let arcs = arcs.iter().map(|&(head, label, dependent)| Arc { head, label, dependent, construction: None });
    score(&suite.items, &[Analysis::Graph(Graph::new(suite.items[0].tokens.clone(), arcs.collect()))])
}

#[test]
fn each_label_is_recovered_by_its_own_arcs_and_no_others() {
    for (labels, (from, to), numbers) in [
        ("nsubj", (0, 1), 1..=1),
        ("nsubjpass dobj obj2 iobj pobj xcomp ccomp", (0, 1), 2..=4),
        ("advmod prep amod nn", (1, 0), 1..=1),
        ("infmod partmod aux auxpass cop complm", (1, 0), 1..=4),
    ] {
        for (label, number) in labels.split(' ').flat_map(|label| [1, 2, 4, 5].map(|number| (label, number))) {
            let recovered = |arc| scored(&format!("{label} a_0 b_1"), &[arc]).total.recovered;
            assert_eq!(recovered((from, number, to)), usize::from(numbers.contains(&number)), "{label} {number}");
            assert_eq!(recovered((to, number, from)), 0, "{label} {number}");
        }
    }
}

#[test]
fn chains_are_not_followed_and_surplus_arcs_cost_slot_precision() {
    let report = scored("dobj a_0 b_1\ndobj c_2 b_1", &[(0, 2, 1), (0, 2, 3), (0, 1, 2), (2, 2, 3), (3, 2, 1)]);
    assert_eq!((report.total.recall, report.total.slot_precision), (50.0, 50.0));
    assert_eq!(report.misses[0].dependency.spell(&report.misses[0].tokens), "dobj c_2 b_1");
}

#[test]
fn a_failure_scores_zero_and_avg_weighs_constructions_alike() {
    let scratch = Scratch::default();
    scratch.file("s/obj_qus/dev.obj_qus", "x\na b\nnsubj a_0 b_1\n\n".repeat(4));
    scratch.file("s/sbj_embedded/dev.sbj_embedded", "x\na b\nnsubj a_0 b_1\n\n");
    let arc = Arc { head: 0, label: 1, dependent: 1, construction: None };
    let right = || Analysis::Graph(Graph::new(vec!["a".into(), "b".into()], vec![arc]));
    let report =
        score(&read(&scratch.path("s")).items, &[right(), right(), right(), Analysis::Skipped, Analysis::Failed]);
    assert_eq!((report.total.recall, report.avg, report.skipped_items, report.failed_items), (75.0, 50.0, 1, 1));
    assert!(report.total.interval.low < 75.0 && report.total.interval.high == 100.0);
}

#[test]
fn a_users_copy_is_read_without_its_extra_files_and_one_part_at_a_time() {
    let scratch = Scratch::default();
    scratch.file("s/obj_qus/dev.obj_qus", "x\ndev\n");
    scratch.file(
        "s/obj_qus/test.obj_qus",
        "\u{feff}x.mrg \r\na_b -LRB- \r\ndobj  a_b_0\t-LRB-_1\r\n \r\n\r\ny.mrg\r\nno arcs",
    );
    for stray in ["all.obj_qus", "test.raw.obj_qus", ".test.obj_qus.swp", "test.obj_qus~"] {
        scratch.file(&format!("s/obj_qus/{stray}"), "stray");
    }
    let suite = read(&scratch.path("s"));
    assert_eq!((suite.part, suite.items.len()), (Part::Test, 2));
    assert_eq!(suite.items[0].dependencies[0].spell(&suite.items[0].tokens), "dobj a_b_0 -LRB-_1");
    assert_eq!(Suite::read(&Corpus::new([scratch.path("s")]), Some(Part::Dev)).0.items[0].tokens, ["dev"]);
    suite.write(&treeform::corpus::Folder::new(scratch.path("copy"))).unwrap();
    assert_eq!(read(&scratch.path("copy")), suite);
}

#[test]
fn a_bad_item_is_reported_with_its_line_and_the_others_are_kept() {
    let scratch = Scratch::default();
    let text = "x\na b\ndobj a_0 b_2\n\nx\na b\nobj a_0 b_1\n\nx\na b\ndobj a b\n\nalone\n\nx\na b\ndobj a_1 b_0\n";
    let (suite, errors) = Suite::read(&Corpus::new([scratch.file("dev.obj_qus", text)]), None);
    assert!(errors.iter().map(|error| error.location.line.unwrap()).eq([3, 7, 11, 13]));
    assert_eq!((suite.items.len(), suite.warnings.len()), (1, 1));
}

#[test]
fn the_sample_suite_is_what_the_samples_traces_give() {
    let scratch = Scratch::default();
    treeform(&["suite", "extract", TREES, "--part", "dev", "-o", &scratch.path("s")], "").ok();
    let (suite, mut extracted) = (read(SUITE), read(&scratch.path("s")));
    extracted.items.retain(|item| item.construction.is_published());
    assert_eq!(extracted, suite);
    assert_eq!(suite.items.iter().map(|item| item.construction).collect::<BTreeSet<_>>(), Construction::ALL.into());
}

#[test]
fn extraction_follows_the_suites_conventions() {
    let relative = |clause: &str| extracted(&format!("(NP (NP (NNS maps)) (SBAR (WHNP-1 (WDT that)) {clause}))"));
    let subject = |predicate: &str| relative(&format!("(S (NP-SBJ-2 (-NONE- *T*-1)) {predicate})"));
    assert_eq!(
        subject("(VP (VP (VBD were) (VP (VBN lost) (NP (-NONE- *-2)))) (CC and) (VP (VBD faded)))"),
        ["Sbj RC: nsubjpass lost_3 maps_0", "Sbj RC: nsubj faded_5 maps_0"]
    );
    assert_eq!(subject("(VP (VBP have) (VP (VBN faded)))"), ["Sbj RC: nsubj faded_3 maps_0"]);
    assert_eq!(
        subject("(VP (VBP are) (ADJP-PRD (JJ old) (CC and) (JJ rare)))"),
        ["Sbj RC: nsubj old_3 maps_0", "Sbj RC: nsubj rare_5 maps_0"]
    );
    assert_eq!(subject("(VP (VBP are) (NP-PRD (CD 5) (NN %)))"), ["Sbj RC: nsubj %_4 maps_0"]);
    assert_eq!(
        extracted(
            "(NP (NP (JJ old) (NML (-NONE- *RNR*-1))) (CC and) (NP (NN sea) (NML (-NONE- *RNR*-1))) (NML-1 (NNS maps)))"
        ),
        ["RNR: amod maps_3 old_0", "RNR: nn maps_3 sea_2"]
    );
    // CRAFT has the index on the phrase.
    assert_eq!(relative("(S (NP-SBJ-1 (-NONE- *T*)) (VP (VBD faded)))"), ["Sbj RC: nsubj faded_2 maps_0"]);
    // A missing adjunct is none of the seven constructions.
    assert!(relative("(S (NP-SBJ (PRP we)) (VP (VBD left) (NP-TMP (-NONE- *T*-1))))").is_empty());
}

#[test]
fn the_further_families_are_read_off_traces_and_indices() {
    let relative = |predicate: &str| {
        format!("(NP (NP (NNS maps)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ-2 (PRP we)) {predicate})))")
    };
    let gap = "(NP (-NONE- *T*-1))";
    for (tree, expected) in [
        (
            relative(&format!("(VP (VBD tried) (S (NP-SBJ (-NONE- *-2)) (VP (TO to) (VP (VB draw) {gap}))))")),
            &["Obj RC: dobj draw_5 maps_0", "Control: nsubj draw_5 we_2", "Long: dobj draw_5 maps_0"][..],
        ),
        (
            relative(&format!("(VP (VBD filed) {gap} (PP (IN without) (S-NOM (VP (VBG reading) {gap}))))")),
            &[
                "Obj RC: dobj filed_3 maps_0",
                "Obj RC: dobj reading_5 maps_0",
                "Long: dobj reading_5 maps_0",
                "Parasitic: dobj reading_5 maps_0",
            ],
        ),
        (
            "(SBARQ (WHADVP-1 (WRB why)) (SQ (VBD did) (NP-SBJ (PRP we)) (VP (VB go) (ADVP (-NONE- *T*-1)))))".into(),
            &["Adjunct: advmod go_3 why_0"],
        ),
        (
            format!(
                "(S (NP-SBJ (NNS maps)) (VP (VBP are) (ADJP-PRD (JJ hard)
                    (SBAR (WHNP-1 (-NONE- 0)) (S (VP (TO to) (VP (VB draw) {gap})))))))"
            ),
            &["Tough: dobj draw_4 maps_0"],
        ),
        (
            "(NP (NP (JJR more) (NNS maps)) (SBAR (IN than) (S (NP-SBJ (PRP we)) (VP (VBD sold) (NP (-NONE- *?*))))))"
                .into(),
            &["Compar: dobj sold_4 maps_1"],
        ),
        (
            "(S (S (NP-SBJ-1 (PRP we)) (VP (VBD drew) (NP-2 (NNS maps)))) (CC and)
                (S (NP-SBJ=1 (NNP Bo)) (NP=2 (NNS charts))))"
                .into(),
            &["Gapping: nsubj drew_1 Bo_4", "Gapping: dobj drew_1 charts_5"],
        ),
    ] {
        assert_eq!(extracted(&tree), expected);
    }
}

#[test]
fn the_families_are_scored_apart_from_the_total() {
    let scratch = Scratch::default();
    scratch.file("s/dev.obj_extract_red_rel", "x\nmaps Ana drew\ndobj drew_2 maps_0\n");
    scratch.file("s/dev.control", "x\nmaps Ana drew\nnsubj drew_2 maps_0\n");
    let report = treeform(&["eval", "unbounded", &scratch.path("s"), "--json", "--trees", "-"], MAP).json();
    assert_eq!([&report["total"]["recall"], &report["avg"], &report["families"][0]["recall"]], [100.0, 100.0, 0.0]);
}

#[test]
fn extraction_agrees_with_the_published_suite() {
    let Some(folder) = common::data("unbounded") else { return };
    let scratch = Scratch::default();
    treeform(&["suite", "extract", &format!("{folder}/dev-gold-trees.mrg"), "-o", &scratch.path("s")], "").ok();
    let ours = read(&scratch.path("s")).items;
    let (mut n_published, mut differences) = (0, Vec::new());
    for item in read(&folder).items.iter().filter(|item| ours.iter().any(|our| our.tokens == item.tokens)) {
        let same = ours.iter().find(|our| our.tokens == item.tokens && our.construction == item.construction);
        n_published += item.dependencies.len();
        let absent = item.dependencies.iter().filter(|one| same.is_none_or(|our| !our.dependencies.contains(one)));
        differences.extend(absent.map(|dependency| dependency.spell(&item.tokens)));
    }
    assert_eq!(n_published, 50);
    assert_eq!(differences, ["nsubj made_23 Holdings_19", "nsubj costs_29 Petrus_26"]);
}

#[test]
fn a_mistake_in_the_rules_is_placed_and_a_treebank_without_traces_writes_nothing() {
    let scratch = Scratch::default();
    let rules = scratch.file("rules.toml", "construction = []\nrole = {}\nheads = ['NP < NN']\n");
    let run = treeform(&["suite", "extract", TREES, "--rules", &rules, "-o", &scratch.path("s")], "");
    assert!(run.status == 2 && run.stderr.contains("rules.toml:3:10: this pattern must name a node `head`"), "{run:?}");
    assert_eq!(treeform(&["suite", "extract", "-o", &scratch.path("s")], "(S (NP (NN rain)))").status, 1);
    assert!(!std::path::Path::new(&scratch.path("s")).exists());
}

const MAP: &str = "(N (N maps) (V-gN (N Ana) (V-aN-gN (V-aN-bN drew))))";

#[test]
fn items_are_paired_with_derivations_by_their_words() {
    let scratch = Scratch::default();
    let items = "x\nmaps Ana drew\ndobj drew_2 maps_0\nnsubj drew_2 maps_0\n\nx\nmaps Bo drew\ndobj drew_2 maps_0\n";
    let suite = scratch.file("dev.obj_extract_red_rel", items);
    let report = treeform(&["eval", "unbounded", &suite, "--json", "--trees", "-"], format!("(N rain)\n{MAP}")).json();
    assert_eq!((&report["total"]["recall"], &report["skipped_items"]), (&50.0.into(), &1.into()));
    assert_eq!(report["misses"][0]["label"], "nsubj");
    let run = treeform(&["eval", "unbounded", &suite, "--trees", "-"], "(N rain)");
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("no tree has the words"), "{run:?}");
}

#[test]
fn graphs_in_json_are_compared_with_derivations() {
    let scratch = Scratch::default();
    let arcs = r#"[{"head": 2, "label": 1, "dependent": 1}, {"head": 2, "label": 3, "dependent": 0}, {"head": 0, "label": 1, "dependent": 1}]"#;
    let test = format!(
        "{{\"tokens\": [], \"arcs\": []}}\r\n\n{{\"tokens\": [\"maps\", \"Ana\", \"drew\"], \"arcs\": {arcs}}}\n"
    );
    let report = treeform(&["eval", "deps", &scratch.file("gold", MAP), "-", "--json"], test).json();
    assert_eq!([&report["recall"], &report["f1"], &report["unlabelled"]["recall"]], [50.0, 40.0, 100.0]);
}

#[test]
fn graphs_that_do_not_line_up_are_never_scored() {
    let scratch = Scratch::default();
    let gold = scratch.file("gold", format!("{MAP}\n(N rain)\n"));
    for (test, message) in [
        (format!("{MAP}\n(N snow)\n"), "word 1 is `snow`, but it is `rain` in the gold sentence at"),
        (MAP.to_owned(), "gold:2:1: this sentence has no partner"),
        (format!("{MAP}\n(N rain\n"), "nothing was scored"),
    ] {
        let run = treeform(&["eval", "deps", &gold, "-"], test);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(message), "{run:?}");
    }
}
