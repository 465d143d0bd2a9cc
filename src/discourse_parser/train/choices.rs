//! The choices that a network makes in reading a batch, with their right answers.

use std::ops::Range;

use super::examples::{Answer, Answers, Example};
use crate::discourse_parser::layout::Outline;
use crate::discourse_parser::network::Network;
use crate::discourse_parser::passage::Passage;
use crate::discourse_parser::scorer::{Pair, Scorer, nodes};
use crate::discourse_parser::split::Split;
use crate::discourse_parser::splitter::Splitter;
use crate::neural::{Pass, Result, Tensor, Words, ops};

/// The share of longer words that are hidden, so that the network leans less on one field's terms.
const HIDDEN_SHARE: f32 = 0.08;
/// The share of documents that are read without their paragraphs, as many texts have to be.
const UNBROKEN_SHARE: f32 = 0.25;
/// The share of a label's probability that is spread over all labels (Szegedy et al. 2016).
const SMOOTHING: f32 = 0.05;
const IMPOSSIBLE: f32 = -1e4;

/// Boundaries and connectives are rare among words, so their mean loss is small beside that of arcs.
const WORD_WEIGHT: f64 = 4.0;
const HEAD_WEIGHT: f64 = 1.5;
const HEIGHT_WEIGHT: f64 = 0.3;
const SPLIT_WEIGHT: f64 = 1.5;
const PAIR_WEIGHT: f64 = 1.0;
const FRAMEWORK_WEIGHT: f64 = 0.1;

/// The scores of some choices of one kind, the probability that each should have, and how much they count.
pub struct Choices {
    pub scores: Tensor,
    targets: Tensor,
    pub weight: f64,
}

impl Choices {
    pub fn loss(&self) -> Result<Tensor> {
        let total = (ops::log_softmax(&self.scores)? * &self.targets)?.sum_all()?;
        Ok((total * (-self.weight / self.scores.dim(0)? as f64))?)
    }

    fn plain(scores: Tensor, answers: impl Iterator<Item = usize>, weight: f64) -> Result<Self> {
        let (width, mut targets) = (scores.dim(1)?, vec![0f32; scores.elem_count()]);
        answers.enumerate().for_each(|(row, answer)| targets[row * width + answer] = 1.0);
        Ok(Self { targets: Tensor::from_vec(targets, scores.shape(), scores.device())?, scores, weight })
    }

    /// Each choice is among a run of the rows of one column, of which the first is right.
    fn first_of(scores: Tensor, runs: &[Range<usize>], weight: f64) -> Result<Self> {
        let (n_rows, longest) = (scores.dim(0)?, runs.iter().map(Range::len).max().unwrap_or(1));
        let padding = Tensor::from_slice(&[IMPOSSIBLE], (1, 1), scores.device())?;
        let padded = |rows: &Range<usize>| rows.clone().chain(std::iter::repeat(n_rows)).take(longest);
        let scores = ops::select(&Tensor::cat(&[scores, padding], 0)?, runs.iter().flat_map(padded))?;
        Self::plain(scores.reshape(((), longest))?, runs.iter().map(|_| 0), weight)
    }

    /// Each answer is the columns that may be chosen, and the right column.
    fn among<'a>(scores: Tensor, answers: impl Iterator<Item = (&'a [usize], usize)>, weight: f64) -> Result<Self> {
        let (width, size) = (scores.dim(1)?, scores.elem_count());
        let (mut mask, mut targets) = (vec![IMPOSSIBLE; size], vec![0f32; size]);
        for (row, (columns, right)) in answers.enumerate() {
            for at in columns.iter().map(|column| row * width + column) {
                (mask[at], targets[at]) = (0.0, SMOOTHING / columns.len() as f32);
            }
            targets[row * width + right] += 1.0 - SMOOTHING;
        }
        let [mask, targets] = [mask, targets].map(|values| Tensor::from_vec(values, scores.shape(), scores.device()));
        Ok(Self { scores: (scores + mask?)?, targets: targets?, weight })
    }
}

/// One reading of a batch.
pub struct Reading<'a> {
    network: &'a Network,
    batch: &'a [&'a Example],
    pass: &'a Pass,
    /// Draws what is to be chosen, which two readings of a batch must share.
    seed: u64,
    pub words: Words,
}

impl<'a> Reading<'a> {
    pub fn new(network: &'a Network, batch: &'a [&'a Example], pass: &'a Pass) -> Result<Self> {
        let mut random = pass.random();
        let texts: Vec<_> = batch.iter().map(|example| with_hidden_words(&example.passage, &mut random)).collect();
        Ok(Self { network, batch, pass, seed: random.u64(..), words: network.read(&texts, pass)? })
    }

    /// The same choices, with other words hidden and other numbers dropped.
    pub fn again(&self) -> Result<Self> {
        Ok(Self { seed: self.seed, ..Self::new(self.network, self.batch, self.pass)? })
    }

    pub fn choices(&self) -> Result<Vec<Choices>> {
        let mut choices = self.boundaries()?;
        choices.extend(self.connectives()?);
        if let Some(scorer) = &self.network.scorer {
            choices.extend(self.arcs(scorer)?);
            for (example, first_row) in self.placed() {
                for table in &example.tables {
                    choices.extend(self.given_pairs(scorer, table, first_row)?);
                }
            }
        }
        Ok(choices)
    }

    /// Each example with the row of its root.
    fn placed(&self) -> impl Iterator<Item = (&'a Example, usize)> {
        self.batch.iter().copied().zip(self.words.groups.ranges().map(|rows| rows.start))
    }

    fn boundaries(&self) -> Result<Vec<Choices>> {
        let (mut words, mut answers) = (Vec::new(), Vec::new());
        for (Example { passage, scheme, .. }, first_row) in self.placed() {
            let Some(scheme) = *scheme else { continue };
            words.extend((2..=passage.words.len()).map(|word| (first_row + word, scheme)));
            answers.extend((2..=passage.words.len()).map(|word| passage.starts_at(word)));
        }
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let starts = self.network.starts(&self.words.vectors, &words, self.pass)?;
        let kinds = [starts.of_units].into_iter().chain(starts.of_sentences).zip([WORD_WEIGHT, WORD_WEIGHT / 2.0]);
        let answers = |kind: usize| answers.iter().map(move |starts| starts[kind].into());
        kinds.enumerate().map(|(kind, (scores, weight))| Choices::plain(scores, answers(kind), weight)).collect()
    }

    fn connectives(&self) -> Result<Option<Choices>> {
        let marked = self.placed().flat_map(|(example, row)| (row + 1..).zip(example.connectives.iter().flatten()));
        let (rows, answers): (Vec<_>, Vec<_>) = marked.map(|(row, &mark)| (row, mark as usize)).unzip();
        let Some(layers) = self.network.connectives.as_ref().filter(|_| !rows.is_empty()) else { return Ok(None) };
        let scores = layers.forward(&self.pass.dropout(&ops::select(&self.words.vectors, rows)?)?, self.pass)?;
        Choices::plain(scores, answers.into_iter(), WORD_WEIGHT).map(Some)
    }

    /// The choice of a head for each attached unit, of a label for the right head, and of the later of two arcs.
    fn arcs(&self, scorer: &Scorer) -> Result<Vec<Choices>> {
        let (mut units, mut pairs, mut random) = (Vec::new(), Vec::new(), fastrand::Rng::with_seed(self.seed));
        let (mut candidates, mut labels, mut rivals) = (Vec::new(), Vec::new(), Vec::new());
        let mut trees = Vec::new();
        for (example @ Example { passage, scheme, arcs, .. }, first_row) in self.placed() {
            let (Some(scheme), first_node) = (*scheme, units.len()) else { continue };
            units.extend(nodes(passage, first_row));
            let is_unbroken = random.f32() < UNBROKEN_SHARE;
            let outline = if is_unbroken { Outline::without_paragraphs(passage) } else { Outline::new(passage) };
            let (columns, mut right_pairs) = (&self.network.scheme_columns[scheme][..], vec![0; passage.units.len()]);
            for (dependent, answer) in (1..).zip(arcs).filter_map(|(unit, answer)| Some((unit, (*answer)?))) {
                // The right head is each unit's first candidate.
                let (start, wrong) = (pairs.len(), passage.candidates(dependent).filter(|&head| head != answer.head));
                pairs.extend([answer.head].into_iter().chain(wrong).map(|head| Pair {
                    head: first_node + head,
                    dependent: first_node + dependent,
                    layout: outline.of_arc(head, dependent),
                    scheme: Some(scheme),
                }));
                candidates.push(start..pairs.len());
                labels.extend(answer.label.map(|label| (start, (columns, columns[label]))));
                right_pairs[dependent] = start;
            }
            rivals.extend(later_and_earlier(arcs).into_iter().flatten().map(|unit| right_pairs[unit]));
            trees.extend((!example.splits.is_empty()).then_some((example, scheme, outline, first_node..units.len())));
        }
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let roles = scorer.roles(&self.words.vectors, units.into_iter(), self.pass)?;
        let scores = scorer.scores(&roles, &pairs, None, self.pass)?;

        let mut choices = vec![Choices::first_of(scores.narrow(1, 0, 1)?.contiguous()?, &candidates, HEAD_WEIGHT)?];
        if !labels.is_empty() {
            let of_labels = ops::select(&scores, labels.iter().map(|&(pair, _)| pair))?;
            choices.push(Choices::among(of_labels, labels.iter().map(|&(_, answer)| answer), 1.0)?);
        }
        if !rivals.is_empty() {
            let (n_choices, of_rivals) = (rivals.len() / 2, ops::select(&scores, rivals)?);
            let heights = of_rivals.narrow(1, scores.dim(1)? - 1, 1)?.contiguous()?.reshape((n_choices, 2))?;
            choices.push(Choices::plain(heights, std::iter::repeat_n(0, n_choices), HEIGHT_WEIGHT)?);
        }
        for (splitter, (example, scheme, outline, rows)) in self.network.splitter.iter().cycle().zip(trees) {
            choices.extend(self.splits(splitter, (example, scheme), &outline, &ops::select(&roles.units, rows)?)?);
        }
        Ok(choices)
    }

    /// The choice of a cut for each span of an RST tree, and of a join for the right cut.
    fn splits(
        &self,
        splitter: &Splitter,
        (example, scheme): (&Example, usize),
        outline: &Outline,
        units: &Tensor,
    ) -> Result<[Choices; 2]> {
        let (mut candidates, mut runs, share) = (Vec::new(), Vec::new(), (self.batch.len() as f64).recip());
        let right = Vec::from_iter(example.splits.iter().map(|&(split, _)| split));
        let strays = stray_splits(&example.passage, &right, fastrand::Rng::with_seed(self.seed));
        for split in right.iter().copied().chain(strays) {
            let start = candidates.len();
            candidates.push(split);
            candidates.extend(Split::candidates(&example.passage, split.span()).filter(|&other| other != split));
            runs.push(start..candidates.len());
        }
        let (views, columns) =
            (splitter.read(units, outline, self.pass)?, self.network.repertoire.join_columns(scheme));
        let joins = example.splits.iter().map(|(_, join)| (&columns[..], columns[join.position()]));
        Ok([
            Choices::first_of(splitter.splits(&views, outline, &candidates, self.pass)?, &runs, SPLIT_WEIGHT * share)?,
            Choices::among(splitter.joins(&views, outline, &right, self.pass)?, joins, share)?,
        ])
    }

    /// A label is chosen within its framework, and among all, from which a file's framework can be told.
    fn given_pairs(&self, scorer: &Scorer, table: &Answers, first_row: usize) -> Result<[Choices; 2]> {
        let vectors = ops::select(&self.words.vectors, table.pairs.numbers.iter().map(|number| first_row + number))?;
        let scores = table.pairs.scores(self.network, scorer, &vectors, self.pass)?;
        let (all, own) = (self.network.framework_columns.concat(), &self.network.framework_columns[table.framework]);
        let among = |columns: &[usize], weight: f64| {
            let answers = table.labels.iter().map(|&label| (columns, own[label]));
            Choices::among(scores.clone(), answers, weight / self.batch.len() as f64)
        };
        Ok([among(own, PAIR_WEIGHT)?, among(&all, FRAMEWORK_WEIGHT)?])
    }
}

/// Runs of sentences by chance, each split where the tree parts its ends. They teach how to go on after a wrong split.
fn stray_splits(passage: &Passage, tree: &[Split], mut random: fastrand::Rng) -> impl Iterator<Item = Split> {
    const MOST_SENTENCES: usize = 16;
    let sentences = &passage.sentences;
    (1..sentences.len()).filter_map(move |start| {
        let end = sentences.get(start + random.usize(1..MOST_SENTENCES))?.end;
        let (first, last) = (passage.unit_at(sentences[start].start), passage.unit_at(end - 1));
        let parts_ends =
            |split: &&Split| split.first <= first && (first..last).contains(&split.cut) && last <= split.last;
        Some(Split { first, last, ..*tree.iter().find(parts_ends)? })
    })
}

/// Each two units on different sides of one head, of which one attaches after the other.
fn later_and_earlier(arcs: &[Option<Answer>]) -> Vec<[usize; 2]> {
    let known = (1usize..).zip(arcs).filter_map(|(unit, arc)| Some((arc.as_ref()?.head, unit, arc.as_ref()?.height?)));
    let mut known: Vec<_> = known.collect();
    known.sort_unstable();
    let mut rivals = Vec::new();
    for siblings in known.chunk_by(|a, b| a.0 == b.0) {
        let (left, right) = siblings.split_at(siblings.partition_point(|&(head, unit, _)| unit < head));
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).filter(|(a, b)| a.2 != b.2);
        rivals.extend(pairs.map(|(a, b)| if a.2 > b.2 { [a.1, b.1] } else { [b.1, a.1] }));
    }
    rivals
}

fn with_hidden_words<'a>(passage: &'a Passage, random: &mut fastrand::Rng) -> Vec<&'a str> {
    passage.words.iter().map(|word| if word.len() > 4 && random.f32() < HIDDEN_SHARE { "_" } else { word }).collect()
}
