//! The measures of the CoNLL 2018 and IWPT 2020 shared tasks.

use std::ops::Range;

use super::{DifferentTexts, Treebank};
use crate::conllu::Word;
use crate::score::{Counts, Measures};

const UNIVERSAL_FEATURES: [&str; 21] = [
    "PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number", "Case", "Definite",
    "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident", "Polarity", "Person", "Polite",
];
const FUNCTION_RELATIONS: [&str; 7] = ["aux", "cop", "mark", "det", "clf", "case", "cc"];
const PUNCTUATION: &str = "punct";

/// Scores one analysis of a text against another. The measures have the official scorer's names. `LAS-punct` is not
/// among those: it is LAS without the reference's punctuation.
pub fn compare(gold: &Treebank, test: &Treebank) -> Result<Measures, DifferentTexts> {
    let paired = Paired::new(gold, test)?;
    let spans = |spans: &[Range<usize>]| spans.iter().map(|span| (span.start, span.end)).collect();
    let has_upos = |gold: &Word, test: &Word| gold.upos == test.upos;
    let has_xpos = |gold: &Word, test: &Word| gold.xpos == test.xpos;
    let has_features = |gold: &Word, test: &Word| universal_features(gold) == universal_features(test);
    let has_tags = |gold: &Word, test: &Word| has_upos(gold, test) && has_features(gold, test);
    let has_lemma = |gold: &Word, test: &Word| gold.lemma.is_empty() || gold.lemma == test.lemma;
    let has_head = |gold: &Word, test: &Word| paired.in_gold[test.head] == Some(gold.head);
    let has_arc = |gold: &Word, test: &Word| has_head(gold, test) && universal(&gold.deprel) == universal(&test.deprel);
    let all = |is_right: &dyn Fn(&Word, &Word) -> bool| paired.count(|_| true, is_right);

    let not_punctuation = paired.count(|word| universal(&word.deprel) != PUNCTUATION, has_arc);
    let measures = [
        ("Tokens", Counts::between(spans(&gold.tokens), spans(&test.tokens))),
        ("Sentences", Counts::between(spans(&gold.sentences), spans(&test.sentences))),
        ("Words", all(&|_, _| true)),
        ("UPOS", all(&has_upos)),
        ("XPOS", all(&has_xpos)),
        ("UFeats", all(&has_features)),
        ("AllTags", all(&|gold, test| has_tags(gold, test) && has_xpos(gold, test))),
        ("Lemmas", all(&has_lemma)),
        ("UAS", all(&has_head)),
        ("LAS", all(&has_arc)),
        ("CLAS", paired.count(is_content_word, has_arc)),
        ("BLEX", paired.count(is_content_word, |gold, test| has_arc(gold, test) && has_lemma(gold, test))),
        ("ELAS", paired.count_enhanced(|relation| relation)),
        ("EULAS", paired.count_enhanced(universal)),
        ("LAS-punct", Counts { test: test.words.len() - paired.n_with_gold_punctuation(), ..not_punctuation }),
    ];
    Ok(measures.into_iter().collect())
}

struct Paired<'a> {
    gold: &'a [Word],
    test: &'a [Word],
    pairs: Vec<(&'a Word, &'a Word)>,
    /// For each head of the test, the same head of the reference.
    in_gold: Vec<Option<usize>>,
}

impl<'a> Paired<'a> {
    fn new(gold: &'a Treebank, test: &'a Treebank) -> Result<Self, DifferentTexts> {
        let indices = gold.align(test)?;
        let mut in_gold = vec![None; test.words.len() + 1];
        in_gold[0] = Some(0);
        indices.iter().for_each(|&(gold, test)| in_gold[test + 1] = Some(gold + 1));
        let pairs = indices.iter().map(|&(left, right)| (&gold.words[left], &test.words[right])).collect();
        Ok(Self { gold: &gold.words, test: &test.words, pairs, in_gold })
    }

    fn count(&self, is_counted: impl Fn(&Word) -> bool, is_right: impl Fn(&Word, &Word) -> bool) -> Counts {
        let [gold, test] = [self.gold, self.test].map(|words| words.iter().filter(|word| is_counted(word)).count());
        let matched = self.pairs.iter().filter(|(gold, test)| is_counted(gold) && is_right(gold, test)).count();
        Counts { matched, gold, test }
    }

    fn count_enhanced(&self, view: fn(&str) -> &str) -> Counts {
        let [gold, test] = [self.gold, self.test].map(|words| words.iter().map(|word| word.deps.len()).sum());
        let n_shared = |(gold, test): &(&Word, &Word)| {
            let gold = gold.deps.iter().map(|(head, relation)| (Some(*head), view(relation)));
            let test = test.deps.iter().map(|(head, relation)| (self.in_gold[*head], view(relation)));
            Counts::between(gold.collect(), test.collect()).matched
        };
        Counts { matched: self.pairs.iter().map(n_shared).sum(), gold, test }
    }

    fn n_with_gold_punctuation(&self) -> usize {
        self.pairs.iter().filter(|(gold, _)| universal(&gold.deprel) == PUNCTUATION).count()
    }
}

/// A relation without its subtype.
fn universal(relation: &str) -> &str {
    relation.split_once(':').map_or(relation, |(universal, _)| universal)
}

fn is_content_word(word: &Word) -> bool {
    let relation = universal(&word.deprel);
    relation != PUNCTUATION && !FUNCTION_RELATIONS.contains(&relation)
}

fn universal_features(word: &Word) -> Vec<&str> {
    let is_universal =
        |feature: &&str| feature.split_once('=').is_some_and(|(key, _)| UNIVERSAL_FEATURES.contains(&key));
    let mut features: Vec<_> = word.feats.split('|').filter(is_universal).collect();
    features.sort_unstable();
    features
}
