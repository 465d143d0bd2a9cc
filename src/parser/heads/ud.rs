//! Universal Dependencies: four labels for each word, and a head and a relation by biaffine scores (Dozat and Manning
//! 2017). A word that is its own head is the root.

use serde::{Deserialize, Serialize};

use super::classes::{self, Classes, row_len, split};
use super::lemma::{self, Dictionary};
use super::pairs::{self, PairScorer};
use super::{Annotator, Derive, Head, Result};
use crate::conllu::{Analysis, ROOT, UNSPECIFIED, Word};
use crate::gcg::Arc;
use crate::neural::{self, Kind, Linear, Pass, Scores, Tensor, Weights, Words};
use crate::parser::network::{plain, values};
use crate::spanning::best_tree;
use crate::{penn, ud};

const WORDS: &str = "words";

#[derive(Serialize, Deserialize)]
pub struct Labels {
    /// UPOS, XPOS, the features, and the edit that makes the lemma.
    words: [Classes; 4],
    relations: [Classes; 1],
    dictionary: Dictionary,
    /// Whether the rules give the lemmas that the dictionary lacks, and the edits only their case.
    #[serde(default)]
    has_lemmas_by_rule: bool,
    /// Whether the treebank has enhanced graphs.
    is_enhanced: bool,
}

pub struct Ud {
    labels: Labels,
    words: Linear,
    arcs: PairScorer,
}

pub struct Target {
    labels: [Option<usize>; 4],
    head: usize,
    relation: [Option<usize>; 1],
}

fn word_labels(word: &Word) -> [String; 4] {
    [word.upos.clone(), word.xpos.clone(), word.feats.clone(), lemma::edit(&word.form, &word.lemma)]
}

impl Head for Ud {
    const KIND: Kind = Kind { name: "ud", version: 1 };
    const BUILT_IN: &[(&str, &[u8])] =
        &[("default", treeform_model_heads::UD), ("fast", treeform_model_heads::FAST_UD)];

    type Sentence = Analysis;
    type Labels = Labels;
    type Targets = Vec<Target>;
    type Rules = ud::Grammar;

    fn words(sentence: &Analysis) -> Vec<&str> {
        sentence.words.iter().map(|word| &*word.form).collect()
    }

    fn labels_of(sentences: &[Analysis], rules: &ud::Grammar) -> Labels {
        let words = || sentences.iter().flat_map(|sentence| &sentence.words);
        let all: Vec<_> = words().map(word_labels).collect();
        let min_counts = [1, 1, 3, 3];
        Labels {
            words: std::array::from_fn(|label| Classes::frequent(all.iter().map(|it| &it[label]), min_counts[label])),
            relations: [Classes::frequent(words().map(|word| &word.deprel), 1)],
            dictionary: Dictionary::of(words(), rules),
            has_lemmas_by_rule: lemma::rules_fit(words(), rules),
            is_enhanced: words().any(|word| !word.deps.is_empty()),
        }
    }

    fn carry_over(old: &Labels, new: &Labels, weights: &mut Weights) -> neural::Result<()> {
        classes::carry_over(weights, WORDS, &old.words, &new.words)?;
        classes::carry_over(weights, pairs::LABELS, &old.relations, &new.relations)
    }

    fn new(labels: Labels, width: usize, weights: &mut Weights) -> neural::Result<Self> {
        let words = Linear::new(weights, WORDS, width, row_len(&labels.words))?;
        Ok(Self { words, arcs: PairScorer::new(weights, width, row_len(&labels.relations))?, labels })
    }

    fn labels(&self) -> &Labels {
        &self.labels
    }

    fn targets(&self, sentence: &Analysis) -> Vec<Target> {
        let target = |(index, word): (usize, &Word)| {
            let values = word_labels(word);
            Target {
                labels: std::array::from_fn(|label| self.labels.words[label].index(&values[label])),
                head: word.head.checked_sub(1).unwrap_or(index),
                relation: [self.labels.relations[0].index(&word.deprel)],
            }
        };
        sentence.words.iter().enumerate().map(target).collect()
    }

    fn loss(&self, Words { vectors, groups }: &Words, targets: &[&Vec<Target>], pass: &Pass) -> neural::Result<Tensor> {
        let all = || targets.iter().copied().flatten();
        let placed = targets.iter().zip(groups.ranges());
        let arcs = placed.flat_map(|(words, rows)| rows.clone().zip(words.iter().map(move |it| rows.start + it.head)));
        let pairs = self.arcs.forward(vectors, groups)?;
        let relations = self.arcs.labels(&pairs, &arcs.collect::<Vec<_>>(), pass)?;

        let of_words = all().map(|word| word.labels).collect::<Vec<_>>();
        let of_words = classes::loss(&self.words.forward(vectors)?, &self.labels.words, &of_words)?;
        let of_relations = all().map(|word| word.relation).collect::<Vec<_>>();
        let of_relations = classes::loss(&relations, &self.labels.relations, &of_relations)?;
        let of_heads = neural::cross_entropy(&pairs.scores, &all().map(|word| Some(word.head)).collect::<Vec<_>>())?;
        Ok((of_heads + ((of_words + of_relations)? / groups.n_rows() as f64)?)?)
    }

    fn predict(&self, Words { vectors, groups }: &Words, batch: &[Vec<&str>]) -> neural::Result<Vec<Analysis>> {
        let pairs = self.arcs.forward(vectors, groups)?;
        let (scores, longest) = (values(&pairs.scores)?, groups.longest());
        let trees: Vec<_> =
            groups.ranges().map(|rows| heads(rows.len(), &scores[rows.start * longest..], longest)).collect();
        let placed = trees.iter().zip(groups.ranges());
        let arcs = placed.flat_map(|(heads, rows)| rows.clone().zip(heads.iter().map(move |head| rows.start + head)));
        let relations = values(&self.arcs.labels(&pairs, &arcs.collect::<Vec<_>>(), &Pass::inference())?)?;
        let labels = values(&self.words.forward(vectors)?)?;

        let mut rows =
            labels.chunks(row_len(&self.labels.words)).zip(relations.chunks(row_len(&self.labels.relations)));
        let sentences = batch.iter().zip(trees).map(|(forms, heads)| {
            let words = forms.iter().zip(heads).zip(rows.by_ref()).enumerate();
            let words = words.map(|(index, ((form, head), (labels, relations)))| {
                let deprel = self.labels.relations[0].best_of(relations, |name| (name == ROOT) == (head == index));
                let head = if head == index { 0 } else { head + 1 };
                Word { head, deprel: deprel.to_owned(), ..self.word(form, labels) }
            });
            Analysis { words: words.collect() }
        });
        Ok(sentences.collect())
    }

    fn join(parts: Vec<Analysis>) -> Analysis {
        let mut all = Vec::<Word>::new();
        for Analysis { words } in parts {
            let (n_before, root) = (all.len(), all.iter().position(|word| word.head == 0));
            all.extend(words.into_iter().map(|word| match (word.head, root) {
                (0, None) => word,
                (0, Some(root)) => Word { head: root + 1, deprel: UNSPECIFIED.to_owned(), ..word },
                (head, _) => Word { head: head + n_before, ..word },
            }));
        }
        Analysis { words: all }
    }

    fn finish(&self, sentence: &mut Analysis, rules: &ud::Grammar, derive: Derive) -> Result<()> {
        if self.labels.has_lemmas_by_rule {
            sentence.words.iter_mut().for_each(|word| self.mend_lemma(word, rules));
        }
        if !self.labels.is_enhanced || sentence.words.is_empty() || rules.enhance(sentence, &[])?.is_empty() {
            return Ok(());
        }
        // The rules had to guess at a gap, which the derivation shows.
        let gap = |arc: Arc| ud::Gap { filler: arc.dependent, host: arc.head, argument: arc.label };
        let gaps: Vec<_> = derive()?.arcs().filter(|arc| arc.construction.is_some()).map(gap).collect();
        if !gaps.is_empty() {
            rules.enhance(sentence, &gaps)?;
        }
        Ok(())
    }

    fn score(gold: &[Analysis], mut test: Vec<Analysis>) -> Result<Scores> {
        let test_words = test.iter_mut().flat_map(|sentence| &mut sentence.words);
        let gold_words = gold.iter().flat_map(|sentence| &sentence.words);
        test_words.zip(gold_words).for_each(|(test, gold)| test.form.clone_from(&gold.form));
        let measures = ud::compare(&gold.iter().cloned().collect(), &test.into_iter().collect())?;
        let shown = ["LAS", "UPOS", "XPOS", "UFeats", "Lemmas", "ELAS"];
        Ok(shown.into_iter().filter_map(|name| Some((name.to_owned(), measures.f1(name)?))).collect())
    }
}

impl Annotator<Ud> {
    /// Whether its analyses have an enhanced graph.
    pub fn is_enhanced(&self) -> bool {
        self.head.labels.is_enhanced
    }
}

impl Ud {
    fn mend_lemma(&self, word: &mut Word, rules: &ud::Grammar) {
        if self.labels.dictionary.get(&word.form, &word.xpos).is_none()
            && let Some(by_rule) = rules.lemma(&plain(&word.form), &word.xpos)
            && !lemma::is_same_word(&by_rule, &word.lemma)
        {
            word.lemma = by_rule;
        }
    }

    fn word(&self, token: &str, logits: &[f32]) -> Word {
        let (labels, logits) = (&self.labels.words, split(&self.labels.words, logits));
        let [upos, xpos, feats] = [0, 1, 2].map(|label| labels[label].best(logits[label]).to_owned());
        let (form, dictionary) = (penn::unescape(token).into_owned(), &self.labels.dictionary);
        let known = dictionary.get(&form, &xpos).filter(|lemma| !lemma.is_empty()).cloned();
        let lemma = known.or_else(|| {
            let word = plain(token);
            let best =
                |is_allowed: &dyn Fn(&str) -> bool| lemma::apply(labels[3].best_of(logits[3], is_allowed), &word);
            best(&|_| true).or_else(|| best(&|edit| lemma::apply(edit, &word).is_some()))
        });
        Word { lemma: lemma.unwrap_or_else(|| form.clone()), form, upos, xpos, feats, ..Word::default() }
    }
}

/// Each word's best head if those form a tree, which may then have crossing arcs; or else the best projective tree.
fn heads(n_words: usize, scores: &[f32], row_len: usize) -> Vec<usize> {
    let score = |head: usize, dependent: usize| scores[dependent * row_len + head];
    let best = |word: usize| (0..n_words).max_by(|&a, &b| score(a, word).total_cmp(&score(b, word))).unwrap_or(word);
    let greedy: Vec<_> = (0..n_words).map(best).collect();
    let top = |word: usize| std::iter::successors(Some(word), |&word| Some(greedy[word])).nth(n_words);
    if (0..n_words).all(|word| top(word) == top(0)) {
        return greedy;
    }
    let tree = best_tree(n_words, &|head, dependent| score(head.unwrap_or(dependent), dependent));
    tree.into_iter().enumerate().map(|(word, head)| head.unwrap_or(word)).collect()
}
