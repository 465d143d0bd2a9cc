//! Penn trees with empty elements: a score for each span's being a phrase, and labels for words and phrases.

use serde::{Deserialize, Serialize};

use super::classes::{self, Classes, row_len, split};
use super::pairs::{self, PairScorer, Pairs};
use super::spans::{Span, fold, unfold};
use super::{Derive, Head, Result};
use crate::gcg::Graph;
use crate::neural::{self, Groups, Kind, Linear, Pass, Scores, Tensor, Weights, Words, ops};
use crate::parser::network::values;
use crate::traces::{Scoring, Style};
use crate::tree::{Place, Tree};

const WORDS: &str = "words";
/// A rarer label is not learnt.
const MIN_COUNT: usize = 4;

/// The values of a [`Span`]'s name, of what is before it, of what is after it, and of a phrase's functions.
#[derive(Serialize, Deserialize)]
pub struct Labels {
    words: [Classes; 3],
    phrases: [Classes; 4],
}

pub struct Penn {
    labels: Labels,
    words: Linear,
    /// A word's part in the boundary after it, and in the one before it.
    sides: [Linear; 2],
    phrases: PairScorer,
}

pub struct Targets {
    words: Vec<[Option<usize>; 3]>,
    phrases: Vec<((usize, usize), PhraseClasses)>,
}

type PhraseClasses = [Option<usize>; 4];

fn label(span: &Span, index: usize) -> &str {
    [&span.name, &span.before, &span.after, &span.functions][index]
}

fn indices<const N: usize>(labels: &[Classes; N], span: &Span) -> [Option<usize>; N] {
    std::array::from_fn(|index| labels[index].index(label(span, index)))
}

fn best_span<const N: usize>(labels: &[Classes; N], logits: &[f32], (start, end): (usize, usize)) -> Span {
    let mut best = labels.iter().zip(split(labels, logits)).map(|(classes, logits)| classes.best(logits).to_owned());
    let [name, before, after, functions] = std::array::from_fn(|_| best.next().unwrap_or_default());
    Span { start, end, name, before, after, functions }
}

impl Head for Penn {
    const KIND: Kind = Kind { name: "penn", version: 1 };
    const BUILT_IN: &[(&str, &[u8])] =
        &[("default", treeform_model_heads::PENN), ("fast", treeform_model_heads::FAST_PENN)];

    /// A sentence with no words has no tree.
    type Sentence = Option<Tree>;
    type Labels = Labels;
    type Targets = Targets;
    type Rules = Style;

    fn words(tree: &Option<Tree>) -> Vec<&str> {
        tree.iter().flat_map(crate::penn::words).collect()
    }

    fn labels_of(trees: &[Option<Tree>], _: &Self::Rules) -> Labels {
        let folded: Vec<_> = trees.iter().flatten().map(fold).collect();
        let classes = |kind: usize, index: usize| {
            let spans = folded.iter().flat_map(|spans| &spans[kind]);
            Classes::frequent(spans.map(|span| label(span, index)), MIN_COUNT)
        };
        Labels { words: std::array::from_fn(|at| classes(0, at)), phrases: std::array::from_fn(|at| classes(1, at)) }
    }

    fn carry_over(old: &Labels, new: &Labels, weights: &mut Weights) -> neural::Result<()> {
        classes::carry_over(weights, WORDS, &old.words, &new.words)?;
        classes::carry_over(weights, pairs::LABELS, &old.phrases, &new.phrases)
    }

    fn new(labels: Labels, width: usize, weights: &mut Weights) -> neural::Result<Self> {
        Ok(Self {
            words: Linear::new(weights, WORDS, width, row_len(&labels.words))?,
            sides: [Linear::new(weights, "before", width, width)?, Linear::new(weights, "after", width, width)?],
            phrases: PairScorer::new(weights, width, row_len(&labels.phrases))?,
            labels,
        })
    }

    fn labels(&self) -> &Labels {
        &self.labels
    }

    fn targets(&self, tree: &Option<Tree>) -> Targets {
        let [words, phrases] = tree.as_ref().map(fold).unwrap_or_default();
        Targets {
            words: words.iter().map(|word| indices(&self.labels.words, word)).collect(),
            phrases: phrases.iter().map(|it| ((it.start, it.end), indices(&self.labels.phrases, it))).collect(),
        }
    }

    fn loss(&self, words: &Words, targets: &[&Targets], pass: &Pass) -> neural::Result<Tensor> {
        let (pairs, boundaries) = self.spans(words, pass)?;
        let (mut phrases, mut phrase_labels, mut places, mut answers) = (vec![], vec![], vec![], vec![]);
        for (targets, rows) in targets.iter().zip(boundaries.ranges()) {
            let mut is_phrase = vec![0f32; rows.len() * rows.len()];
            for &((start, end), labels) in &targets.phrases {
                is_phrase[start * rows.len() + end] = 1.0;
                phrases.push((rows.start + start, rows.start + end));
                phrase_labels.push(labels);
            }
            for (start, end) in all_spans(targets.words.len()) {
                places.push((rows.start + start) * boundaries.longest() + end);
                answers.push(is_phrase[start * rows.len() + end]);
            }
        }
        let word_labels: Vec<_> = targets.iter().flat_map(|targets| &targets.words).copied().collect();
        let mut total = classes::loss(&self.words.forward(&words.vectors)?, &self.labels.words, &word_labels)?;
        if !phrases.is_empty() {
            let logits = self.phrases.labels(&pairs, &phrases, pass)?;
            total = (total + classes::loss(&logits, &self.labels.phrases, &phrase_labels)?)?;
        }
        let logits = ops::select(&pairs.scores.reshape((pairs.scores.elem_count(), 1))?, places)?.flatten_all()?;
        let of_spans = neural::binary_cross_entropy(&logits, &Tensor::new(&answers[..], logits.device())?)?;
        Ok(((total + (of_spans * answers.len() as f64)?)? / word_labels.len() as f64)?)
    }

    fn predict(&self, words: &Words, batch: &[Vec<&str>]) -> neural::Result<Vec<Option<Tree>>> {
        let (pairs, boundaries) = self.spans(words, &Pass::inference())?;
        let (scores, longest) = (values(&pairs.scores)?, boundaries.longest());
        let best = |rows: std::ops::Range<usize>| phrases(rows.len() - 1, &scores[rows.start * longest..], longest);
        let chosen: Vec<_> = boundaries.ranges().map(best).collect();
        let placed = chosen.iter().zip(boundaries.ranges());
        let all =
            placed.flat_map(|(spans, rows)| spans.iter().map(move |span| (rows.start + span.0, rows.start + span.1)));
        let of_phrases = values(&self.phrases.labels(&pairs, &all.collect::<Vec<_>>(), &Pass::inference())?)?;
        let of_words = values(&self.words.forward(&words.vectors)?)?;

        let Labels { words, phrases } = &self.labels;
        let (mut of_words, mut of_phrases) = (of_words.chunks(row_len(words)), of_phrases.chunks(row_len(phrases)));
        let trees = batch.iter().zip(chosen).map(|(forms, spans)| {
            let tagged = (0..forms.len()).zip(&mut of_words).map(|(at, row)| best_span(words, row, (at, at + 1)));
            let labelled = spans.into_iter().zip(&mut of_phrases).map(|(span, row)| best_span(phrases, row, span));
            Some(unfold(forms, &tagged.collect::<Vec<_>>(), &labelled.collect::<Vec<_>>()))
        });
        Ok(trees.collect())
    }

    fn join(parts: Vec<Option<Tree>>) -> Option<Tree> {
        parts.into_iter().flatten().reduce(|mut all, part| {
            for child in part.children(part.root()) {
                let copy = all.graft(&part, child);
                all.attach(copy, Place::LastChildOf(all.root()));
            }
            all
        })
    }

    fn finish(&self, tree: &mut Option<Tree>, style: &Style, derive: Derive) -> Result<()> {
        let Some(tree) = tree else { return Ok(()) };
        let (linked, doubts) = style.link(tree, &[])?;
        // The derivation is surer of a gap that may lie far from its filler.
        let graph = if doubts.is_empty() { Graph::default() } else { derive()? };
        let hosts: Vec<_> =
            graph.arcs().filter(|arc| arc.construction.is_some()).map(|arc| (arc.head, arc.label)).collect();
        *tree = if hosts.is_empty() { linked } else { style.link(tree, &hosts)?.0 };
        Ok(())
    }

    fn score(gold: &[Option<Tree>], test: Vec<Option<Tree>>) -> Result<Scores> {
        let measures = Scoring::english().compare(gold.iter().flatten().zip(test.iter().flatten()))?;
        Ok(measures.0.into_iter().map(|(name, scores)| (name, scores.f1)).collect())
    }
}

impl Penn {
    fn spans(&self, Words { vectors, groups }: &Words, pass: &Pass) -> neural::Result<(Pairs, Groups)> {
        let boundaries = Groups::new(groups.lengths().iter().map(|n_words| n_words + 1), vectors.device())?;
        // The first boundary has no word before it, and the last has none after it.
        let each = || groups.ranges().flat_map(|words| (words.start..=words.end).map(move |at| (at, words.clone())));
        let before = each().map(|(at, words)| at.max(words.start + 1) - 1..at);
        let after = each().map(|(at, words)| at..words.end.min(at + 1));
        let sum = ops::means(&self.sides[0].forward(vectors)?, before)?
            + ops::means(&self.sides[1].forward(vectors)?, after)?;
        Ok((self.phrases.forward(&pass.dropout(&ops::gelu(&sum?)?)?, &boundaries)?, boundaries))
    }
}

fn all_spans(n_words: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n_words).flat_map(move |start| (start + 1..=n_words).map(move |end| (start, end)))
}

/// The whole sentence, and the likely spans that cross no likelier one, parents first.
fn phrases(n_words: usize, scores: &[f32], row_len: usize) -> Vec<(usize, usize)> {
    /// F1 is highest when a span is taken at a little less than even odds.
    const LOWEST_LOGIT: f32 = -0.25;
    let score = |&(start, end): &(usize, usize)| scores[start * row_len + end];
    let mut likely: Vec<_> = all_spans(n_words).filter(|span| score(span) > LOWEST_LOGIT).collect();
    likely.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let mut chosen = vec![(0, n_words)];
    for span in likely {
        let crosses = |a: (usize, usize), b: (usize, usize)| a.0 < b.0 && b.0 < a.1 && a.1 < b.1;
        if !chosen.iter().any(|&other| other == span || crosses(other, span) || crosses(span, other)) {
            chosen.push(span);
        }
    }
    chosen.sort_by_key(|&(start, end)| (start, n_words - end));
    chosen
}
