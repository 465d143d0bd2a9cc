//! Training a segmenter, or a parser that also segments.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::attach::attach;
use super::network::{ArcScorer, KIND, Label, Network, Pair};
use super::passage::Passage;
use crate::discourse::{Arc, Document, ROOT};
use crate::neural::{D, Encoder, ModelFile, Pass, Result, Scores, Task, Tensor, Weights, Words, cross_entropy, ops};
use crate::score::{Counts, percent};

/// The share of longer words that are hidden, so that the network leans less on one field's terms.
const HIDDEN_SHARE: f32 = 0.08;
/// Boundaries are rare among words, so their mean loss is small beside that of arcs.
const BOUNDARY_WEIGHT: f64 = 4.0;
/// The share of a label's probability that is spread over all labels (Szegedy et al. 2016).
const SMOOTHING: f64 = 0.05;

pub struct Example {
    passage: Passage,
    /// The head and the label of each unit, from unit 1.
    arcs: Vec<Option<(usize, Option<usize>)>>,
    n_pieces: usize,
    frequency: f64,
}

pub struct Trainer {
    network: Network,
    development: Vec<Example>,
    consistency: f64,
}

/// The scores of some choices of one kind, the right answers, and how much they count.
struct Choices {
    scores: Tensor,
    answers: Vec<Option<usize>>,
    weight: f64,
    smoothing: f64,
}

impl Trainer {
    /// Documents without arcs teach only segmentation, and if none has any, the model is a segmenter.
    ///
    /// A `consistency` above 0 reads each batch twice and draws the two readings together (Liang et al. 2021, R-Drop).
    pub fn new(
        (encoder, weights): (Encoder, &mut Weights),
        documents: &[Document],
        development: &[Document],
        consistency: f64,
    ) -> Result<(Self, Vec<Example>)> {
        let labels: BTreeSet<_> = documents.iter().flat_map(Document::primary_arcs).map(label_of).collect();
        let network = Network::new(encoder, labels.into_iter().collect(), weights)?;
        let (examples, development) = (examples(&network, documents)?, examples(&network, development)?);
        Ok((Self { network, development, consistency }, examples))
    }

    /// The bytes of the model file.
    pub fn model(&self, weights: &Weights) -> Result<Vec<u8>> {
        ModelFile::write(KIND, &self.network.labels, &self.network.encoder, weights)
    }

    fn loss_of(&self, Choices { scores, answers, weight, smoothing }: Choices) -> Result<Tensor> {
        let (mut loss, logs) = (cross_entropy(&scores, &answers)?, ops::log_softmax(&scores)?);
        if smoothing > 0.0 {
            loss = (loss - (logs.mean_all()? * smoothing)?)?;
        }
        if self.consistency > 0.0 {
            let half = answers.len() / 2;
            let (first, second) = (logs.narrow(0, 0, half)?, logs.narrow(0, half, half)?);
            let divergence = ((first.exp()? - second.exp()?)? * (first - second)?)?.sum(D::Minus1)?.mean_all()?;
            loss = (loss + (divergence * (self.consistency / 2.0))?)?;
        }
        Ok((loss * weight)?)
    }
}

impl Task for Trainer {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        example.n_pieces
    }

    fn frequency(&self, example: &Example) -> f64 {
        example.frequency
    }

    fn loss(&self, batch: &[&Example], pass: &Pass) -> Result<Tensor> {
        let batch = batch.repeat(if self.consistency > 0.0 { 2 } else { 1 });
        let passages: Vec<_> = batch.iter().map(|example| &example.passage).collect();
        let mut random = pass.random();
        let texts: Vec<_> = passages.iter().map(|passage| with_hidden_words(passage, &mut random)).collect();
        let words = self.network.read(&texts, pass)?;

        let mut choices = Vec::new();
        let answers: Vec<_> =
            passages.iter().flat_map(|passage| passage.boundaries()).map(|is| Some(is.into())).collect();
        if !answers.is_empty() {
            let scores = self.network.boundaries(&passages, &words, pass)?;
            choices.push(Choices { scores, answers, weight: BOUNDARY_WEIGHT, smoothing: 0.0 });
        }
        if let Some(scorer) = &self.network.arcs {
            choices.extend(arc_choices(scorer, &batch, &words, pass)?);
        }
        let nothing = (ops::select(&words.vectors, [0])?.sum_all()? * 0.0)?;
        choices.into_iter().try_fold(nothing, |total, choices| Ok((total + self.loss_of(choices)?)?))
    }

    fn evaluate(&self) -> Result<Scores> {
        let (mut starts, mut n_arcs, mut n_attached, mut n_labelled) = (Counts::default(), 0, 0, 0);
        for Example { passage, arcs: gold, .. } in &self.development {
            let (words, mut divided) = (self.network.read(&[&passage.words], &Pass::inference())?, passage.clone());
            self.network.divide(&mut divided, &words)?;
            let [expected, found] =
                [passage, &divided].map(|passage| passage.units[1..].iter().map(|unit| unit.words.start).collect());
            starts += Counts::between(expected, found);
            // A document that is only segmented has no arcs to get right.
            let has_arcs = gold.iter().any(Option::is_some);
            let Some(scorer) = self.network.arcs.as_ref().filter(|_| has_arcs) else { continue };
            for (gold, arc) in gold.iter().zip(attach(scorer, passage, &words)?) {
                let (head, (label, _)) = (arc.head, arc.label(&self.network.labels, |label| label));
                n_arcs += 1;
                n_attached += usize::from(gold.is_some_and(|gold| gold.0 == head));
                n_labelled += usize::from(*gold == Some((head, Some(label))));
            }
        }
        let scores = [
            ("LAS", percent(n_labelled, n_arcs), n_arcs),
            ("UAS", percent(n_attached, n_arcs), n_arcs),
            ("segmentation", starts.f1(), starts.gold),
        ];
        Ok(scores.into_iter().filter(|score| score.2 > 0).map(|(name, score, _)| (name.to_owned(), score)).collect())
    }
}

fn label_of(arc: &Arc) -> Label {
    Label { relation: arc.relation.clone(), nuclearity: arc.nuclearity, is_root: arc.head == ROOT }
}

fn examples(network: &Network, documents: &[Document]) -> Result<Vec<Example>> {
    let passages: Vec<_> = documents.iter().map(Passage::of_document).collect();
    let mut n_versions = FxHashMap::<_, f64>::default();
    passages.iter().for_each(|passage| *n_versions.entry(&passage.words).or_default() += 1.0);
    let example = |(document, passage): (&Document, &Passage)| {
        let answer = |arc: &Arc| (arc.head, network.labels.binary_search(&label_of(arc)).ok());
        Ok(Example {
            passage: passage.clone(),
            arcs: document.ids().map(|id| document.arc_of(id).filter(|arc| arc.head != id).map(answer)).collect(),
            n_pieces: network.encoder.pieces(&passage.words)?.n_pieces(),
            // A second annotation of a text is worth less than a new text.
            frequency: n_versions[&passage.words].sqrt().recip(),
        })
    };
    documents.iter().zip(&passages).filter(|(document, _)| document.n_units() > 0).map(example).collect()
}

fn with_hidden_words<'a>(passage: &'a Passage, random: &mut fastrand::Rng) -> Vec<&'a str> {
    passage.words.iter().map(|word| if word.len() > 4 && random.f32() < HIDDEN_SHARE { "_" } else { word }).collect()
}

/// The choice of a head for each attached unit, and of a label for the right head.
fn arc_choices(scorer: &ArcScorer, batch: &[&Example], words: &Words, pass: &Pass) -> Result<Vec<Choices>> {
    // The right head is each unit's first candidate.
    let (mut pairs, mut candidates, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for (passage, example) in batch.iter().enumerate() {
        for (dependent, arc) in (1usize..).zip(&example.arcs) {
            let Some((right, label)) = *arc else { continue };
            let wrong = example.passage.candidates(dependent).filter(|&head| head != right);
            let start = pairs.len();
            pairs.extend([right].into_iter().chain(wrong).map(|head| Pair { passage, head, dependent }));
            candidates.push(start..pairs.len());
            labels.push(label);
        }
    }
    let Some(longest) = candidates.iter().map(|rows| rows.len()).max() else { return Ok(Vec::new()) };
    let passages: Vec<_> = batch.iter().map(|example| &example.passage).collect();
    let scores = scorer.scores(&passages, &scorer.roles(&passages, words, pass)?, &pairs, pass)?;

    let padding = Tensor::from_slice(&[-1e4f32], (1, 1), scores.device())?;
    let of_arcs = Tensor::cat(&[scores.narrow(1, 0, 1)?.contiguous()?, padding], 0)?;
    let padded = candidates.iter().flat_map(|rows| rows.clone().chain(std::iter::repeat(pairs.len())).take(longest));
    let of_heads = ops::select(&of_arcs, padded)?.reshape(((), longest))?;
    let of_right = ops::select(&scores, candidates.iter().map(|rows| rows.start))?;
    let of_labels = of_right.narrow(1, 1, scores.dim(1)? - 1)?.contiguous()?;
    Ok(vec![
        Choices { scores: of_heads, answers: vec![Some(0); labels.len()], weight: 1.0, smoothing: 0.0 },
        Choices { scores: of_labels, answers: labels, weight: 1.0, smoothing: SMOOTHING },
    ])
}
