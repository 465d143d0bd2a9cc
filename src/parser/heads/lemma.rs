//! A lemma as an edit of its word (Chrupała 2006): a change of case, letters to cut from the end, and letters to add.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::conllu::Word;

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

/// The lemmas of the training words whose lemma is not their form, by form and tag. No edit that is worth learning fits
/// the irregular ones.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dictionary(BTreeMap<String, String>);

fn key(form: &str, tag: &str) -> String {
    format!("{form} {tag}")
}

impl Dictionary {
    pub fn of<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let mut counts = FxHashMap::<_, BTreeMap<&str, usize>>::default();
        for word in words.filter(|word| !word.lemma.is_empty()) {
            *counts.entry((&*word.form, &*word.xpos)).or_default().entry(&word.lemma).or_default() += 1;
        }
        let commonest = counts.into_iter().filter_map(|((form, tag), lemmas)| {
            let (lemma, _) = lemmas.into_iter().max_by_key(|&(lemma, count)| (count, lemma == form))?;
            (lemma != form).then(|| (key(form, tag), lemma.to_owned()))
        });
        Self(commonest.collect())
    }

    pub fn get(&self, form: &str, tag: &str) -> Option<&String> {
        self.0.get(&key(form, tag))
    }
}
