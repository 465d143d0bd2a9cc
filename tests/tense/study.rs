use serde_json::{Value, json};
use treeform::tense::{Sample, Share, Test};

use crate::common::{self, Scratch, treeform};
use crate::{STUDY, read};

fn report(arguments: &[&str]) -> Value {
    treeform(&[&["tense", "shifts", "--json"], arguments].concat(), "").json()
}

fn counts(table: &Value) -> Value {
    table["rows"].as_array().unwrap().iter().map(|row| json!([row["name"], row["count"], row["of"]])).collect()
}

#[test]
fn intervals_and_tests_have_their_textbook_values() {
    let interval = Share::new(81, 263).interval;
    assert_eq!(format!("{:.2} {:.2}", interval.low, interval.high), "25.53 36.62");
    // Fisher's lady tasting tea, and a lopsided table.
    let p = |a, b, c, d| Test::between(Share::new(a, b), Share::new(c, d)).p;
    assert!((p(3, 4, 1, 4) - 34.0 / 70.0).abs() < 1e-12);
    assert!((p(1, 10, 11, 14) - 0.002_759_456).abs() < 1e-8);
    assert_eq!(p(0, 5, 0, 9), 1.0);
    let mut tests = [0.01, 0.04, 0.03, 0.005].map(|p| Test { p, adjusted_p: p });
    Test::adjust(tests.iter_mut());
    assert_eq!(tests.map(|test| format!("{:.2}", test.adjusted_p)), ["0.03", "0.06", "0.06", "0.02"]);
}

/// Each document has a rate of its own, and each favours one of two senses that do not differ.
#[test]
fn intervals_and_tests_hold_their_level_where_documents_differ() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut n_covered, mut n_rejected, mut n_naively_rejected) = (0, 0, 0);
    for _ in 0..400 {
        let mut samples = [Sample(Vec::new()), Sample(Vec::new())];
        for document in 0..20 {
            let rate = 0.1 + 0.6 * random.f64();
            for (sample, of) in samples.iter_mut().zip(if document % 2 == 0 { [40, 4] } else { [4, 40] }) {
                sample.0.push(((0..of).filter(|_| random.f64() < rate).count(), of));
            }
        }
        let [first, second] = &samples;
        n_covered += usize::from((first.share().interval.low..first.share().interval.high).contains(&40.0));
        n_rejected += usize::from(first.test(second).is_significant());
        n_naively_rejected += usize::from(Test::between(first.share(), second.share()).is_significant());
    }
    assert!(
        n_covered >= 360 && n_rejected <= 28 && n_naively_rejected > 80,
        "{n_covered} {n_rejected} {n_naively_rejected}"
    );
    assert!(Sample(vec![(7, 10); 30]).test(&Sample(vec![(3, 10); 30])).p < 0.001);
}

#[test]
fn each_analysis_counts_the_sample() {
    let focus =
        ["--level", "1", "--sense", "temporal", "--transition", "present:past", "--compare", "Expansion", "Comparison"];
    let report = report(&[&[STUDY][..], &focus].concat());
    let per_sense = |counts: [[u8; 2]; 5]| -> Value {
        let names = ["All", "Comparison", "Contingency", "Expansion", "Temporal"];
        names.iter().zip(counts).map(|(name, [count, of])| json!([name, count, of])).collect()
    };
    assert_eq!(counts(&report["shifts"]), per_sense([[2, 3], [0, 1], [0, 0], [1, 1], [1, 1]]));
    assert_eq!(counts(&report["across_senses"][0]), per_sense([[1, 3], [0, 1], [0, 0], [1, 1], [0, 1]]));
    assert_eq!(counts(&report["reported_speech"]), per_sense([[1, 8], [1, 2], [0, 2], [0, 2], [0, 2]]));
    assert_eq!(counts(&report["distributions"][0]), json!([["past → past perfect", 1, 1]]));
    assert_eq!(counts(&report["comparison"]), json!([["present → past", 1, 1], ["future → future", 0, 1]]));
    assert_eq!(report["distributions"][0]["rows"][0]["examples"][0]["arguments"][1]["verbs"], "had left");
}

#[test]
fn the_sentences_tense_makes_reported_speech_a_shift() {
    let report = report(&[STUDY, "--tense-of", "sentence", "--sense", "Concession"]);
    assert_eq!(counts(&report["distributions"][0]), json!([["past → future", 1, 1]]));
}

#[test]
fn an_unknown_sense_or_type_is_answered_with_the_known_ones() {
    for (flag, known) in [("--sense", "Temporal.Asynchronous"), ("--type", "explicit, implicit, all")] {
        let run = treeform(&["tense", "shifts", STUDY, flag, "nonesuch"], "");
        assert!(run.status == 2 && run.stderr.contains(known), "{run:?}");
    }
}

#[test]
fn the_corpus_text_stays_text_in_the_page_and_the_spreadsheet() {
    let scratch = Scratch::default();
    scratch.file("in/a.tsv", "1\t0\tROOT\t=1 rains\n2\t1\t<i>cause\t<script> sank\n");
    scratch.file("in/a.mrg", "(S (NP (CD =1)) (VP (VBZ rains))) (S (NP (NN <script>)) (VP (VBD sank)))");
    let output = |name| {
        treeform(&["tense", "shifts", &scratch.path("in"), "-o", &scratch.path(name)], "").ok();
        read(&scratch.path(name))
    };
    assert!(output("out.csv").contains(",'=1 rains,"));
    let page = output("out.html");
    assert!(page.contains("&lt;script&gt; sank") && page.contains("&lt;i&gt;cause") && page.contains("<svg"));
    assert!(["<script", "<i>cause", "src=", "href="].iter().all(|text| !page.contains(text)));
    assert!(output("out.svg").contains("&lt;i&gt;cause"));
}

#[test]
fn a_charts_axis_holds_the_widest_whisker() {
    // No relation of this sense has the transition, but its interval runs to 79%.
    let args = ["tense", "shifts", STUDY, "--level", "1", "--transition", "present:future", "--to"];
    let svg = treeform(&[&args[..], &["svg"]].concat(), "").ok();
    assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains(">80%<"), "{svg}");
    assert!(treeform(&[&args[..], &["html"]].concat(), "").ok().contains("0 to 80%"));
}

/// The reference rates are for 237 documents, of which these are 207.
#[test]
fn gums_rates_are_the_reference_rates_within_sampling_error() {
    let Some(gum) = common::data("gum") else { return };
    let report = report(&[&gum, "--between-sentences", "--tense-of", "sentence"]);
    let rates =
        [("All", 34.2), ("Expansion.Conjunction", 36.2), ("Temporal.Asynchronous", 18.8), ("Contingency.Cause", 38.4)];
    for (name, rate) in rates {
        let row = report["shifts"]["rows"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        let end = |end: &str| row["interval"][end].as_f64().unwrap();
        assert!((end("low")..end("high")).contains(&rate), "{name}: {}", row["rate"]);
    }
}
