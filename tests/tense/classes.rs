use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use treeform::conllu::{self, Id, Token};
use treeform::corpus::{Chunk, Corpus};
use treeform::tense::Language;

use crate::common::{self, Scratch, treeform};
use crate::{GRID, json_lines, read};

/// The sentences of the grid that come out wrong from some form of it.
fn wrong(input: &str, checks_clauses: bool) -> Vec<String> {
    let found = json_lines(&treeform(&["tense", "--json", "--clauses"], input).ok());
    let grid = Chunk::new(GRID, &read(GRID));
    let expected: Vec<_> = conllu::Reader::new(&grid).map(Result::unwrap).collect();
    assert_eq!(found.len(), expected.len());
    let judge = |(found, expected): (&serde_json::Value, &conllu::Sentence)| {
        let clauses: Vec<_> =
            found["clauses"].as_array().unwrap().iter().map(|one| one["class"].as_str().unwrap()).collect();
        let is_right = found["class"].as_str() == expected.metadata("class")
            && expected.metadata("clauses").is_none_or(|wanted| !checks_clauses || wanted == clauses.join("; "));
        (!is_right).then(|| format!("{}: {} {clauses:?}", expected.metadata("text").unwrap(), found["class"]))
    };
    found.iter().zip(&expected).filter_map(judge).collect()
}

fn edited_grid(edit: impl Fn(&mut Token)) -> String {
    let grid = Chunk::new(GRID, &read(GRID));
    let edited = conllu::Reader::new(&grid).map(Result::unwrap).map(|mut sentence| {
        sentence.tokens.iter_mut().for_each(&edit);
        sentence.to_string()
    });
    edited.collect()
}

const NONE: [&str; 0] = [];

#[test]
fn the_grid_is_right_from_conllu_with_any_of_lemmas_tags_and_features() {
    assert_eq!(read(GRID).lines().filter(|line| line.starts_with("# class")).collect::<BTreeSet<_>>().len(), 18);
    for blanks in 0..8 {
        let grid = edited_grid(|token| {
            let columns = [&mut token.lemma, &mut token.xpos, &mut token.feats].into_iter().enumerate();
            columns.filter(|(bit, _)| blanks >> bit & 1 == 1).for_each(|(_, column)| *column = "_");
        });
        assert_eq!(wrong(&grid, true), NONE, "blanks {blanks:03b}");
    }
}

#[test]
fn the_grid_is_right_with_stanford_labels() {
    let grid = edited_grid(|token| {
        (token.lemma, token.upos, token.feats) = ("_", "_", "_");
        token.deprel = match token.deprel {
            "aux:pass" => "auxpass",
            "nsubj:pass" => "nsubjpass",
            "obj" => "dobj",
            "conj" => "conj_and",
            "mark" if token.form == "to" => "aux",
            label => label,
        };
    });
    assert_eq!(wrong(&grid, true), NONE);
}

#[test]
fn the_grid_is_right_with_no_tags_at_all() {
    let grid = edited_grid(|token| [token.lemma, token.upos, token.xpos, token.feats] = ["_"; 4]);
    assert_eq!(wrong(&grid, false), NONE);
}

#[test]
fn the_grid_is_right_from_penn_trees_and_from_their_derivations() {
    let trees = read("corpora/tense/grid.mrg");
    assert_eq!(wrong(&trees, true), NONE);
    assert_eq!(wrong(&treeform(&["convert"], &trees).ok(), true), NONE);
}

#[test]
#[cfg(feature = "neural")]
fn the_grid_is_right_from_raw_text() {
    if !crate::common::may_download() {
        return;
    }
    let grid = read(GRID);
    let texts: Vec<&str> = grid.lines().filter_map(|line| line.strip_prefix("# text = ")).collect();
    assert_eq!(wrong(&texts.join("\n\n"), false), NONE);
}

#[test]
fn without_traces_only_the_voice_of_an_apostrophe_s_is_in_doubt() {
    let trees = read("corpora/tense/grid.mrg").replace("-SBJ-1", "").replace("-SBJ", "").replace("-PRD", "");
    let bare = regex::Regex::new(r" \(NP \(-NONE- [^)]*\)\)").unwrap().replace_all(&trees, "");
    assert_eq!(wrong(&bare, true), [r#"She's admired.: "present perfect" ["present perfect"]"#]);
}

#[test]
fn apostrophe_d_before_a_bare_verb_is_no_perfect() {
    let tree = "(SBARQ (WHNP (WP What)) (SQ (VBD 'd) (NP (PRP you)) (VP (VB do))))";
    assert_eq!(treeform(&["tense"], tree).ok(), "past\t'd do\tWhat 'd you do\n");
}

#[test]
fn apostrophe_s_is_has_by_its_place_whatever_its_lemma() {
    let conllu = |words: &[(&str, &str, usize, &str)]| -> String {
        let line = |(id, (form, tag, head, label)): (usize, &(&str, &str, usize, &str))| {
            let lemma = if *form == "'s" { "be" } else { "_" };
            format!("{id}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
        };
        (1..).zip(words).map(line).collect::<String>() + "\n"
    };
    let left = conllu(&[("Bo", "NNP", 3, "nsubj"), ("'s", "VBZ", 3, "aux"), ("left", "VBN", 0, "root")]);
    let been =
        [("How", "WRB", 0, "root"), ("'s", "VBZ", 1, "cop"), ("it", "PRP", 1, "nsubj"), ("been", "VBN", 1, "cop")];
    let expected = "present perfect\t's left\tBo 's left\npresent perfect\t's been\tHow 's it been\n";
    assert_eq!(treeform(&["tense"], left + &conllu(&been)).ok(), expected);
}

#[test]
fn had_better_is_no_perfect() {
    let tree = "(S (NP (PRP I)) (VP (VBD had) (ADVP (RBR better)) (VP (VB go))))";
    assert_eq!(treeform(&["tense"], tree).ok(), "past\thad go\tI had better go\n");
}

#[test]
fn json_has_the_deciding_words_and_no_tense_for_an_imperative() {
    let trees = "(S (NP (PRP We)) (VP (VBD had) (RB not) (VP (VBN been) (VP (VBG sleeping)))))\n(S (VP (VB Go)))";
    let [past, command] = &json_lines(&treeform(&["tense", "--json"], trees).ok())[..] else { panic!() };
    let fields = |line: &serde_json::Value| json!([line["tense"], line["perfect"], line["progressive"], line["words"]]);
    assert_eq!(fields(past), json!(["past", true, true, ["had", "been", "sleeping"]]));
    assert_eq!(fields(command), json!([null, false, false, ["Go"]]));
}

#[test]
fn a_bad_sentence_costs_only_itself_and_the_word_lists_can_be_changed() {
    let scratch = Scratch::default();
    let could = "1\tI\t_\t_\tPRP\t_\t2\tnsubj\t_\t_\n2\tcould\t_\t_\tMD\t_\t0\troot\t_\t_\n\n";
    let run = treeform(&["tense", &scratch.file("a.CONLLU", format!("1 no tabs\n\n{could}"))], "");
    assert_eq!((run.status, &run.stdout[..]), (2, "\nconditional\tcould\tI could\n"));
    assert!(run.stderr.contains("a.CONLLU:1:1: expected 10 columns"), "{run:?}");
    let rules = read("grammars/english-tense.toml")
        .replace(" could ", " ")
        .replace("present = \"can ", "present = \"could can ");
    assert_eq!(
        treeform(&["tense", "--rules", &scratch.file("rules.toml", rules)], could).ok(),
        "present\tcould\tI could\n"
    );
}

/// `edu_tense` is an automatic labelling too. It has one class for most modals, which is left out.
#[test]
fn units_agree_with_gums_edu_tense() {
    let Some(gum) = common::data("gum") else { return };
    let (mut n_compared, mut n_agreed) = (0, 0);
    for file in Corpus::new([&gum]).with_filter(|name, _| name.ends_with(".rsd")).read_files() {
        let file = file.unwrap();
        let conllu = Chunk::new("", &read(&file.name().replace("/rsd/", "/dep/").replace(".rsd", ".conllu")));
        let sentences =
            conllu::Reader::new(&conllu).map(|sentence| Language::english().read_conllu(&sentence.unwrap()));
        let mut sentences = sentences.peekable();
        let mut start = 0;
        for columns in
            file.lossy_text().lines().map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row.len() > 5)
        {
            let sentence = sentences.peek().unwrap();
            let end = start + columns[1].split(' ').count();
            let class = sentence.clause_of(std::slice::from_ref(&(start..end.min(sentence.n_words())))).class;
            let label = columns[5].split('|').find_map(|field| field.strip_prefix("edu_tense=")).unwrap();
            if !matches!(label, "None" | "Modal") {
                let names = [
                    ("Simp", ""),
                    ("Pres", "present"),
                    ("Past", "past"),
                    ("Fut", "future"),
                    ("Perf", " perfect"),
                    ("Prog", " progressive"),
                ];
                let expected = names.iter().fold(label.to_owned(), |label, (short, long)| label.replace(short, long));
                n_compared += 1;
                n_agreed += usize::from(class.to_string() == expected);
            }
            start = if end < sentence.n_words() { end } else { sentences.next().map_or(0, |_| 0) };
        }
    }
    println!("{n_agreed} of {n_compared}");
    assert!(n_compared > 13_000 && 100 * n_agreed >= 98 * n_compared, "{n_agreed} of {n_compared}");
}

proptest! {
    #![proptest_config(common::seeded(256))]

    #[test]
    fn any_arcs_give_clauses_within_the_sentence(words in prop::collection::vec((0..5usize, 0..5usize, 0..7usize, 0..8u32), 1..8)) {
        let n_words = words.len() as u32;
        let token = |(id, &(form, tag, label, head)): (u32, &(usize, usize, usize, u32))| Token {
            xpos: ["VBZ", "VBN", "VB", "MD", "_"][tag],
            head: Some(head % (n_words + 1)),
            deprel: ["aux", "cop", "conj", "nsubj", "mark", "ccomp", "punct"][label],
            ..Token::new(Id::Word(id), ["'s", "'d", "to", "being", "put"][form])
        };
        let tokens = (1..).zip(&words).map(token).collect();
        let sentence = Language::english().read_conllu(&conllu::Sentence { comments: vec![], tokens });
        let main = sentence.main_clause();
        prop_assert!(sentence.clauses().chain([&main]).flat_map(|clause| &clause.verbs).all(|&verb| verb < words.len()));
    }
}
