//! Universal PropBank: CoNLL-U with a column of frames, then one column of roles for each predicate. A role is marked
//! on its head word, and its phrase is that word's subtree.

use super::{Rules, Sentence};
use crate::condition::subtrees;
use crate::conllu::{self, Token};

pub(super) fn read(rules: &Rules, source: &conllu::Sentence) -> Result<Sentence, String> {
    let words: Vec<&Token> = source.words().collect();
    if words.iter().all(|word| word.extra.is_none()) && source.metadata("propbank").is_none() {
        return Err("expected Universal PropBank's columns of frames and roles after the tenth".to_owned());
    }
    let mut sentence = Sentence::default();
    for (index, word) in words.iter().enumerate() {
        let is_joined = index > 0 && words[index - 1].misc_value("SpaceAfter") == Some("No");
        sentence.push(if is_joined { "" } else { &rules.space }, word.form);
    }
    let cell = |word: usize, column| {
        words[word].extra?.split('\t').nth(column).map(str::trim).filter(|&cell| !matches!(cell, "" | "_"))
    };
    let subtrees = subtrees(words.len(), |word| (words[word].head? as usize).checked_sub(1));
    for (n_before, predicate) in (0..words.len()).filter(|&word| cell(word, 0).is_some()).enumerate() {
        let condition = |head: usize| {
            let (role, subtree) = (cell(head, n_before + 1)?, subtrees[head].clone());
            let forms: Vec<_> = words[subtree.clone()].iter().map(|word| word.form).collect();
            let kind = rules.kind_of(&format!("{role}/{} {}", words[head].upos, forms.join(" ")))?;
            // In a relative clause the marked head is the noun that the clause modifies.
            (!subtree.contains(&predicate)).then_some((subtree, kind))
        };
        if rules.event.matches(&format!("{} {}", words[predicate].upos, cell(predicate, 0).unwrap_or_default())) {
            sentence.events.push((predicate, (0..words.len()).filter_map(condition).collect()));
        }
    }
    Ok(sentence)
}
