use std::fs;

use treeform::text::japanese::{Analyzer, DictionaryError};

use crate::common::{self, Scratch, treeform};
use crate::{document, links};

fn has_dictionary() -> bool {
    let is_missing = matches!(Analyzer::load(None), Err(DictionaryError::Missing(_)));
    if is_missing {
        eprintln!("skipped: IPADIC is not installed");
    }
    !is_missing
}

/// The links found in a text, as `event <- condition (kind`.
fn detect(text: impl AsRef<[u8]>) -> Vec<String> {
    listed(&treeform(&["conditions", "detect", "--model", "fast"], text).ok())
}

fn listed(output: &str) -> Vec<String> {
    output.lines().map(|line| line.split_once(' ').unwrap().1.rsplit_once(' ').unwrap().0.to_owned()).collect()
}

#[test]
fn japanese_conditions_are_whole_phrases() {
    if !has_dictionary() {
        return;
    }
    let text = "第2節　車に乗るときは注意する\n\nドアを開けるときや車から降りるときは、他の車に注意しましょう。\n\n\
        雨の日では、運転者は速度を落としましょう。また、ライトを点灯しましょう。\n\n私は本を読んだ。";
    let expected = [
        "注意 <- ドアを開けるときや車から降りるとき (condition",
        "落とし <- 雨の日では (time",
        "点灯 <- 雨の日では (time",
    ];
    assert_eq!(detect(text), expected);
}

#[test]
fn the_japanese_network_finds_conditionals_steps_and_copular_events() {
    if !common::may_download() || !has_dictionary() {
        return;
    }
    let text = "アイコンをクリックすると、設定画面が表示されます。\n\n春になると、桜が咲く。\n\n雨が降ったら、試合は中止です。\n\n\
        学生なら入場料は半額だ。\n\nお金があれば、旅行に行きたい。\n\n手を洗ってから食べてください。\n\n\
        事故の続発を防ぐため、安全な場所に車を止め、エンジンを切らなければなりません。\n\n来ると言った。";
    let expected = [
        "表示 <- アイコンをクリックすると (condition",
        "咲く <- 春になると (condition",
        "中止 <- 雨が降ったら (condition",
        "半額 <- 学生なら (condition",
        "行き <- お金があれば (condition",
        "食べ <- 手を洗ってから (time",
        "切ら <- 安全な場所に車を止め (time",
    ];
    let mut found = listed(&treeform(&["conditions", "detect"], text).ok());
    found.retain(|link| !link.ends_with("(place"));
    assert_eq!(found, expected);
}

#[test]
fn a_joint_detector_learns_its_annotation_and_is_one_file() {
    if !has_dictionary() {
        return;
    }
    let scratch = Scratch::default();
    let (text, model) =
        (scratch.file("own/a.txt", "合図のあとで門を開ける。\n\n門を閉める。\n"), scratch.path("joint.model"));
    scratch.file(
        "own/a.ann",
        "T1\tEvent 8 11\t開ける\nT2\tTime 0 6\t合図のあとで\nT3\tEvent 16 19\t閉める\nR1\tRequires Arg1:T1 Arg2:T2\n",
    );
    let own = scratch.path("own");
    treeform(
        &["train", "conditions", &own, "--method", "joint", "--shape", "1x16", "--epochs", "40", "-o", &model],
        "",
    )
    .ok();
    let run = treeform(&["conditions", "detect", "--model", &model], fs::read(text).unwrap());
    assert_eq!(listed(&run.ok()), ["開ける <- 合図のあとで (time"]);
}

#[test]
fn english_conditions_carry_over_within_a_paragraph_only() {
    let text = "The driver wears a seat belt when driving a car.\n\n\
        If the road is wet, slow down. In that case, use the lights.\n\nThen close the door.\n";
    let expected = [
        "wears <- when driving a car (condition",
        "slow <- If the road is wet (condition",
        "use <- If the road is wet (condition",
    ];
    assert_eq!(detect(text), expected);
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', " \r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(detect(utf16), expected);
}

#[test]
fn a_command_that_opens_a_sentence_is_an_event() {
    let expected = ["Wear <- before handling the acid (time", "Water <- in the morning (time"];
    assert_eq!(detect("Wear gloves before handling the acid.\n\nWater the plants in the morning."), expected);
}

#[test]
fn complements_idioms_and_adverbs_are_no_conditions() {
    let text = "I wonder if it rains. She looked at the sky. In fact, he left very quickly. We believe in ghosts.";
    assert_eq!(detect(text), [""; 0]);
}

#[test]
fn only_an_instruction_takes_over_a_condition_and_only_once() {
    let text = "If you smell gas, close the valve. Then open the windows. Read the manual.\n\n\
        If you see a bear, walk away. Bears run fast.\n\nIn 1990, she left. Look it up.\n\n\
        If it is cold, wear a hat. Drink water if you sweat.\n\nThe door locks if you wait. In that case, call us.\n\n\
        1. If it is red, stop.\n2. Press the button.";
    let found: Vec<_> = detect(text).iter().map(|link| link.split(" (").next().unwrap().to_owned()).collect();
    let expected = [
        "close <- If you smell gas",
        "open <- If you smell gas",
        "walk <- If you see a bear",
        "left <- In 1990",
        "wear <- If it is cold",
        "Drink <- if you sweat",
        "locks <- if you wait",
        "call <- if you wait",
        "stop <- If it is red",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_marked_event_may_be_a_noun_an_adjective_or_several_words() {
    let scratch = Scratch::default();
    let text = "The <meeting> on Tuesday was long.\n\nWhen it snows, the road is <dangerous>.\n\n\
        You <must slow down> if it rains.";
    let listed = treeform(&["conditions", "detect", &document(&scratch, "in/a", text, "")], "").ok();
    for link in ["meeting <- on Tuesday (time", "dangerous <- When it snows (", "must slow down <- if it rains ("] {
        assert!(listed.contains(link), "{listed}");
    }
}

#[test]
fn the_english_patterns_can_be_changed() {
    let (scratch, rules) = (Scratch::default(), treeform(&["grammar", "conditions/english-syntax.toml"], "").ok());
    let run = |rules: String, more: &[&str]| {
        let rules = scratch.file("rules.toml", rules);
        treeform(&[&["conditions", "detect", "--rules", &rules], more].concat(), "If it rains, stay at home.")
    };
    let listed = run(rules.replace("evidence = [", "evidence = [[-20.0, 'head=NOUN/home'],"), &[]).ok();
    assert!(listed.contains("stay <- If it rains") && !listed.contains("at home"), "{listed}");
    for (run, complaint) in [
        (run(rules.replace("=verb", ""), &[]), "must name a node `=verb`"),
        (run(rules.replace("{with_at}", "{missing}"), &[]), "rules.toml"),
        (run(rules.clone(), &["--model", RELEASED_RANKER]), "this model does not use them"),
        (run(rules.clone(), &["--parser", "missing"]), "no such file"),
    ] {
        assert!(run.status == 2 && run.stderr.contains(complaint), "{run:?}");
    }
}

#[test]
fn text_in_another_language_gets_a_warning() {
    let text = "Wenn es regnet, schließen wir das Fenster und bleiben den ganzen Tag zu Hause. ".repeat(5);
    let run = treeform(&["conditions", "detect"], text);
    assert!(run.status == 0 && run.stderr.contains("seems to be German"), "{run:?}");
}

#[test]
fn the_english_detector_keeps_its_score_on_web_text() {
    let Some(folder) = common::data("conditions/up-ewt/UP_English-EWT") else { return };
    let (scratch, corpus) = (Scratch::default(), format!("{folder}/en_ewt-up-dev.conllu"));
    treeform(&["conditions", "convert", "--from", "propbank", &corpus, "-o", &scratch.path("gold")], "").ok();
    let scores = treeform(&["eval", "conditions", "--json", &scratch.path("gold")], "").json();
    assert!(scores["link"]["f1"].as_f64().unwrap() > 62.0, "{scores}");
}

#[test]
fn detection_adds_links_and_keeps_all_else() {
    let scratch = Scratch::default();
    let more = "T7\tThing 25 28\tlid\t\n#1\tAnnotatorNotes T7\tours\nE1\tEvent:T1 Theme:T7";
    let folder = document(&scratch, "in/deep/a", "😀 If it rains,\r\n<shut> the lid.", more);
    let before = fs::read_to_string(format!("{folder}/a.ann")).unwrap();
    for (from, to) in [("in", "out"), ("out", "again")] {
        treeform(&["conditions", "detect", &scratch.path(from), "-o", &scratch.path(to)], "").ok();
    }
    let read = |name: &str| fs::read_to_string(scratch.path(name)).unwrap();
    let after = read("out/deep/a.ann");
    let added = after.strip_prefix(&before).unwrap();
    assert!(
        added.starts_with(
            "\nT8\tCondition 2 13\tIf it rains\nR1\tRequires Arg1:E1 Arg2:T8\n#2\tAnnotatorNotes R1\tconfidence 0."
        ),
        "{added}"
    );
    assert_eq!((read("again/deep/a.ann"), read("out/deep/a.txt")), (after, read("in/deep/a.txt")));
}

#[test]
fn each_subfolder_keeps_its_configuration() {
    let scratch = Scratch::default();
    document(&scratch, "in/deep/er/a", "If it rains, <shut> the lid.", "");
    scratch.file("in/deep/annotation.conf", "[entities]\nThing\n");
    treeform(&["conditions", "detect", &scratch.path("in"), "-o", &scratch.path("out")], "").ok();
    let config = fs::read_to_string(scratch.path("out/deep/annotation.conf")).unwrap();
    assert!(config.starts_with("[entities]\nThing\n") && config.contains("Requires"), "{config}");
}

#[test]
fn an_ending_is_no_second_event() {
    if has_dictionary() {
        let found = detect("車を運転するときは、同乗者にも着用させなければなりません。");
        assert_eq!(found, ["着用 <- 車を運転するとき (condition"]);
    }
}

#[test]
fn a_confidence_outlives_trailing_spaces() {
    let scratch = Scratch::default();
    let more = links(&[(2, 1)]) + "#1\tAnnotatorNotes R1\tconfidence 0.75  \n";
    let folder = document(&scratch, "in/a", "[If wet], <stop>.", &more);
    assert_eq!(treeform(&["conditions", "convert", &folder], "").ok(), "a:8 stop <- If wet (condition 0.75)\n");
}

#[test]
fn odd_text_is_no_trouble() {
    let long = "if it rains , stop and ".repeat(300);
    for text in ["", "\n\n", "。", "1. \n- \n(2)", ", , ,", "if", &long] {
        assert_eq!(treeform(&["conditions", "detect"], text).stderr, "");
    }
}

#[test]
fn a_missing_dictionary_is_explained_once() {
    let run = treeform(&["conditions", "detect", "--dictionary", "src"], "雨が降れば休む。");
    assert_eq!((run.status, run.stderr.matches("apt-get install mecab-ipadic").count()), (2, 1));
}

/// Paragraphs in a scheme that no built-in model knows: a condition starts with `given` and holds in the next sentence.
fn given_corpus(scratch: &Scratch, name: &str, nouns: &[&str]) -> String {
    let paragraph =
        |noun| format!("[Given a {noun}], we <look>. They <copy> the {noun}.\n\nA {noun} <falls>. We <look>.\n\n");
    let pairs: Vec<_> = (0..nouns.len()).flat_map(|n| [(5 * n + 2, 5 * n + 1), (5 * n + 3, 5 * n + 1)]).collect();
    document(scratch, name, &nouns.iter().map(paragraph).collect::<String>(), &links(&pairs))
}

#[test]
fn training_learns_conditions_in_earlier_sentences() {
    let scratch = Scratch::default();
    let train = given_corpus(&scratch, "train/a", &["cat", "red map", "key", "tall tree", "cup"].repeat(4));
    let (dev, model, out) =
        (given_corpus(&scratch, "dev/a", &["hat", "big box"]), scratch.path("model"), scratch.path("out"));
    let report = treeform(&["train", "conditions", &train, "--dev", &dev, "-o", &model], "").ok();
    assert!(report.contains("exact        100.0   100.0  100.0"), "{report}");

    let run = treeform(&["conditions", "detect", "--model", &model, "-o", &out], "雨が降る。");
    assert!(run.status == 2 && run.stderr.contains("is in Japanese, but the model is for English"), "{run:?}");
    let bytes = fs::read(&model).unwrap();
    for (at, complaint) in [(bytes.len() - 3, "damaged"), ("treeform model ".len(), "newer treeform")] {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        let run = treeform(&["conditions", "detect", "--model", &scratch.file("changed", changed)], "Go.");
        assert!(run.status == 2 && run.stderr.contains(complaint), "{run:?}");
    }
    let run = treeform(&["conditions", "detect", "--model", &scratch.file("cut", &bytes[..bytes.len() - 8])], "Go.");
    assert!(run.status == 2 && run.stderr.contains("cut short"), "{run:?}");
}

/// The first release trained this model on `corpora/conditions/english.txt`.
const RELEASED_RANKER: &str = "tests/conditions/first-ranker.model";

/// The expected links are the first release's, from its model and from its copy of the rules.
#[test]
fn a_users_ranker_and_rules_give_the_links_that_they_gave() {
    let (scratch, text) = (Scratch::default(), "tests/conditions/first-ranker.txt");
    let expected = fs::read_to_string("tests/conditions/first-ranker.links").unwrap();
    let stored = fs::read(RELEASED_RANKER).unwrap();
    let header: serde_json::Value =
        serde_json::from_slice(stored.split(|&byte| byte == b'\n').nth(2).unwrap()).unwrap();
    let (rules, model) = (scratch.file("rules.toml", header["grammar"].as_str().unwrap()), scratch.path("model"));
    treeform(&["train", "conditions", "corpora/conditions/english.txt", "--rules", &rules, "-o", &model], "").ok();
    for model in [RELEASED_RANKER, &model] {
        assert_eq!(treeform(&["conditions", "detect", "--model", model, text], "").ok(), expected);
    }
}

#[test]
fn a_ranker_in_its_first_container_still_opens() {
    let (scratch, old) = (Scratch::default(), RELEASED_RANKER);
    let scores =
        treeform(&["eval", "conditions", "--json", "--model", old, "corpora/conditions/english.txt"], "").json();
    assert_eq!(scores["exact"]["f1"], 92.3076923076923);
    let mut bytes = fs::read(old).unwrap();
    *bytes.last_mut().unwrap() ^= 4;
    let run = treeform(&["conditions", "detect", "--model", &scratch.file("changed", bytes)], "Go.");
    assert!(run.status == 2 && run.stderr.contains("damaged"), "{run:?}");
}

#[test]
fn the_baseline_sees_one_sentence_only() {
    let scratch = Scratch::default();
    let (train, model) =
        (given_corpus(&scratch, "train/a", &["cat", "red map", "key"].repeat(3)), scratch.path("model"));
    let options = ["--method=bio", "--shape=2x32", "--epochs=25", "--batch=60", "--rate=0.006", "--head-rate=0.006"];
    treeform(&[&["train", "conditions", &train, "-o", &model], &options[..]].concat(), "").ok();
    let scores = treeform(&["eval", "conditions", "--json", "--model", &model, &train], "").json();
    assert_eq!(["precision", "recall"].map(|name| scores["exact"][name].as_f64().unwrap()), [100.0, 50.0]);
}

#[test]
fn training_without_links_says_so() {
    let scratch = Scratch::default();
    let run = treeform(
        &["train", "conditions", &document(&scratch, "in/a", "We <go>.", ""), "-o", &scratch.path("model")],
        "",
    );
    assert!(run.status == 2 && run.stderr.contains("has no link"), "{run:?}");
}

#[test]
fn the_ranker_keeps_its_score_on_the_rules_of_the_road() {
    let Some(folder) = common::data("conditions/osr-ror").filter(|_| has_dictionary()) else { return };
    let scratch = Scratch::default();
    let model = scratch.path("model");
    treeform(&["train", "conditions", &format!("{folder}/train"), "-o", &model], "").ok();
    let scores = treeform(&["eval", "conditions", "--json", "--model", &model, &format!("{folder}/dev")], "").json();
    assert!(
        scores["link"]["f1"].as_f64().unwrap() > 57.0 && scores["exact"]["f1"].as_f64().unwrap() > 45.0,
        "{scores}"
    );
}
