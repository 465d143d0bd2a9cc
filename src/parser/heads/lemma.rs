//! A lemma as an edit of its word (Chrupała 2006): a change of case, letters to cut from the end, and letters to add.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::conllu::Word;
use crate::ud;

const CASES: [char; 4] = ['l', 'k', 'c', 'u'];

/// In lower case, kept as it is, capitalised, or in upper case.
fn in_case(form: &str, case: char) -> String {
    match (case, form.chars().next()) {
        ('l', _) => form.to_lowercase(),
        ('u', _) => form.to_uppercase(),
        ('c', Some(first)) => first.to_uppercase().chain(form[first.len_utf8()..].to_lowercase().chars()).collect(),
        _ => form.to_owned(),
    }
}

/// The edit that cuts least, as in `lies\ty`.
pub fn edit(form: &str, lemma: &str) -> String {
    let edits = CASES.map(|case| {
        let word = in_case(form, case);
        let shared = word.chars().zip(lemma.chars()).take_while(|(ours, theirs)| ours == theirs);
        let n_bytes: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
        format!("{case}{}\t{}", &word[n_bytes..], &lemma[n_bytes..])
    });
    edits.into_iter().min_by_key(String::len).unwrap_or_default()
}

/// The lemma, if the word ends as the edit expects.
pub fn apply(edit: &str, form: &str) -> Option<String> {
    let mut letters = edit.chars();
    let (case, (cut, added)) = (letters.next()?, letters.as_str().split_once('\t')?);
    Some(in_case(form, case).strip_suffix(cut)?.to_owned() + added).filter(|lemma| !lemma.is_empty())
}

/// Whether the rules spell nearly all of a treebank's lemmas as it does. They then beat the edits on words that it lacks.
pub fn rules_fit<'a>(words: impl Iterator<Item = &'a Word>, rules: &ud::Grammar) -> bool {
    const LEAST_SHARE: f64 = 0.97;
    let fits = |word: &Word| rules.lemma(&word.form, &word.xpos).is_some_and(|lemma| is_same_word(&lemma, &word.lemma));
    let outcomes: Vec<_> = words.map(fits).collect();
    outcomes.iter().filter(|&&fits| fits).count() as f64 > LEAST_SHARE * outcomes.len() as f64
}

pub fn is_same_word(one: &str, other: &str) -> bool {
    one == other || one.to_lowercase() == other.to_lowercase()
}

/// The lemmas of the training words, by form and tag, but for those that are the form and that no rule would change. No
/// edit that is worth learning fits the irregular ones. The lemma is empty where only the sentence can tell, as for *'s*.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dictionary(BTreeMap<String, String>);

fn key(form: &str, tag: &str) -> String {
    format!("{form} {tag}")
}

impl Dictionary {
    pub fn of<'a>(words: impl Iterator<Item = &'a Word>, rules: &ud::Grammar) -> Self {
        let mut counts = FxHashMap::<_, BTreeMap<&str, usize>>::default();
        for word in words.filter(|word| !word.lemma.is_empty()) {
            *counts.entry((&*word.form, &*word.xpos)).or_default().entry(&word.lemma).or_default() += 1;
        }
        let commonest = counts.into_iter().filter_map(|((form, tag), lemmas)| {
            let total: usize = lemmas.values().sum();
            if lemmas.values().filter(|&&count| count >= 5 && 20 * count >= total).count() > 1 {
                return Some((key(form, tag), String::new()));
            }
            let (lemma, _) = lemmas.into_iter().max_by_key(|&(lemma, count)| (count, lemma == form))?;
            let is_plain = lemma == form && rules.lemma(form, tag).is_none_or(|by_rule| by_rule == form);
            (!is_plain).then(|| (key(form, tag), lemma.to_owned()))
        });
        Self(commonest.collect())
    }

    pub fn get(&self, form: &str, tag: &str) -> Option<&String> {
        self.0.get(&key(form, tag))
    }
}
