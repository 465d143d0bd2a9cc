//! Training a parser: treebanks to [`Samples`], and those to a [`Trainer`], which is a task for the training loop.

mod maker;
mod samples;
mod teacher;
mod templates;

use rayon::prelude::*;

pub use maker::Makers;
pub use samples::{Sample, Samples};
pub use teacher::Teacher;
pub use templates::Pools;

use super::confidence::{Calibration, arc_features, sentence_features};
use super::labels::Labels;
use super::model::{KIND, Settings};
use super::network::{Network, Outputs, pieces};
use super::{Analysis, Parser, Span};
use crate::gcg::{Arc, Grammar, Graph};
use crate::neural::{self, Encoder, Linear, ModelFile, Pass, Pieces, Result, Scores, Task, Tensor, Weights, ops};
use crate::score::{Counts, percent};

/// A sample as the network sees it.
pub struct Example {
    pieces: Pieces,
    words: Vec<[usize; 2]>,
    phrases: Vec<(Span, [usize; 3])>,
    frequency: f64,
    /// The teacher's vector for each word.
    lesson: Option<Tensor>,
}

pub struct Trainer {
    parser: Parser,
    development: Vec<Graph>,
    /// Predicts the teacher's vectors from the student's.
    imitation: Option<Linear>,
}

impl Trainer {
    /// `development` holds the graphs of the sentences to be scored on.
    pub fn new(
        grammar: &Grammar,
        (encoder, weights): (Encoder, &mut Weights),
        samples: &[Sample],
        development: Vec<Graph>,
        teacher: Option<&Teacher>,
    ) -> Result<(Self, Vec<Example>)> {
        let mut labels = Labels::of(samples.iter().flat_map(|sample| &sample.constituents));
        if let Some(earlier) = weights.earlier_settings::<Labels>(KIND)? {
            labels.merge(&earlier);
            weights.carry_over("words", &earlier.word_outputs(), &labels.word_outputs())?;
            weights.carry_over("phrases", &earlier.phrase_outputs(), &labels.phrase_outputs())?;
        }
        let example = |sample: &Sample| {
            let (words, phrases): (Vec<_>, Vec<_>) = sample.constituents.iter().partition(|node| node.is_word());
            Ok(Example {
                pieces: pieces(&encoder, &sample.words)?,
                words: words.into_iter().map(|word| labels.word_classes(word)).collect(),
                phrases: phrases
                    .into_iter()
                    .map(|node| ((node.start, node.end), labels.phrase_classes(node)))
                    .collect(),
                frequency: sample.frequency,
                lesson: None,
            })
        };
        let mut examples: Vec<_> = samples.par_iter().map(example).collect::<Result<_>>()?;
        let mut imitation = None;
        if let Some(teacher) = teacher {
            examples
                .iter_mut()
                .zip(teacher.lessons(samples)?)
                .for_each(|(example, lesson)| example.lesson = Some(lesson));
            imitation = Some(Linear::new(weights, "imitation", encoder.width(), teacher.width())?);
        }
        let parser = Parser::new(grammar, Network::new(encoder, labels, weights)?, Calibration::default());
        Ok((Self { parser, development, imitation }, examples))
    }

    /// The bytes of the model's file.
    pub fn model(&self, weights: &Weights) -> Result<Vec<u8>> {
        let network = &self.parser.network;
        let settings = Settings { labels: network.labels().clone(), calibration: self.calibration()? };
        ModelFile::write(KIND, &settings, &network.encoder, weights)
    }

    /// Each development graph, with the analysis of its words and that analysis's graph.
    fn parse_development(&self) -> Result<impl Iterator<Item = (&Graph, Analysis, Graph)>> {
        let sentences: Vec<Vec<&str>> = self.development.iter().map(|graph| graph.tokens().collect()).collect();
        let pairs = self.development.iter().zip(self.parser.parse(&sentences)?);
        Ok(pairs.filter_map(|(gold, analysis)| {
            let test = self.parser.dependencies(analysis.as_ref()?);
            Some((gold, analysis?, test))
        }))
    }

    fn calibration(&self) -> Result<Calibration> {
        let (mut arcs, mut sentences) = (Vec::new(), Vec::new());
        for (gold, Analysis { costs, .. }, test) in self.parse_development()? {
            let is_right = |arc| gold.arcs().any(|other| link(other) == link(arc));
            arcs.extend(test.arcs().map(|arc| (arc_features(&costs, arc), is_right(arc))));
            sentences.push((sentence_features(&costs), gold.arcs().map(link).eq(test.arcs().map(link))));
        }
        Ok(Calibration::fit(&arcs, &sentences))
    }
}

fn link(arc: Arc) -> (usize, u8, usize) {
    (arc.head, arc.label, arc.dependent)
}

impl Task for Trainer {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        example.pieces.n_pieces()
    }

    fn frequency(&self, example: &Example) -> f64 {
        example.frequency
    }

    /// The loss for each word, of all labels and spans.
    fn loss(&self, batch: &[&Example], pass: &Pass) -> Result<Tensor> {
        let network = &self.parser.network;
        let words = network.encoder.encode(batch.iter().map(|example| &example.pieces), pass)?;
        let outputs = network.forward(&words, pass)?;
        let word_classes: Vec<_> = batch.iter().flat_map(|example| &example.words).copied().collect();
        let mut total = label_loss(&outputs.words, network.labels().word_sizes(), &word_classes)?;

        let (spans, phrase_classes): (Vec<_>, Vec<_>) = (batch.iter().zip(outputs.boundaries.ranges()))
            .flat_map(|(example, boundaries)| {
                let first = boundaries.start;
                example.phrases.iter().map(move |&((start, end), classes)| ((first + start, first + end), classes))
            })
            .unzip();
        if !spans.is_empty() {
            let phrases = network.phrases(&outputs, spans.into_iter(), pass)?;
            total = (total + label_loss(&phrases, network.labels().phrase_sizes(), &phrase_classes)?)?;
            total = (total + span_loss(&outputs, batch)?)?;
        }
        let mut loss = (total / word_classes.len() as f64)?;
        if let Some(imitation) = &self.imitation {
            let lessons: Vec<_> = batch.iter().filter_map(|example| example.lesson.as_ref()).collect();
            loss = (loss + teacher::loss(&imitation.forward(&words.vectors)?, &lessons)?)?;
        }
        Ok(loss)
    }

    fn evaluate(&self) -> Result<Scores> {
        if self.development.is_empty() {
            return Ok(Scores::new());
        }
        let (mut all, mut unbounded, mut n_whole) = (Counts::default(), Counts::default(), 0);
        for (gold, analysis, test) in self.parse_development()? {
            let arcs = |graph: &Graph, are_local_too: bool| {
                let arcs = graph.arcs().filter(|arc| are_local_too || arc.construction.is_some());
                arcs.map(link).collect()
            };
            all += Counts::between(arcs(gold, true), arcs(&test, true));
            unbounded += Counts::between(arcs(gold, false), arcs(&test, false));
            n_whole += usize::from(analysis.is_whole());
        }
        let scores = [
            ("F1", all.f1()),
            ("unbounded recall", unbounded.recall()),
            ("precision", unbounded.precision()),
            ("whole", percent(n_whole, self.development.len())),
        ];
        Ok(scores.map(|(name, score)| (name.to_owned(), score)).into())
    }
}

/// The summed loss of rows of logits that each hold several labels.
fn label_loss<const N: usize>(logits: &Tensor, sizes: [usize; N], classes: &[[usize; N]]) -> Result<Tensor> {
    let loss = |label: usize| {
        let logits = logits.narrow(1, sizes[..label].iter().sum(), sizes[label])?.contiguous()?;
        neural::cross_entropy(&logits, &classes.iter().map(|row| Some(row[label])).collect::<Vec<_>>())
    };
    let losses: Vec<_> = (0..N).map(loss).collect::<Result<_>>()?;
    Ok((Tensor::stack(&losses, 0)?.sum_all()? * classes.len() as f64)?)
}

/// The summed loss of saying whether each span of two or more words is a constituent.
fn span_loss(outputs: &Outputs, batch: &[&Example]) -> Result<Tensor> {
    let longest = outputs.boundaries.longest();
    let (mut places, mut targets) = (Vec::new(), Vec::new());
    for (example, boundaries) in batch.iter().zip(outputs.boundaries.ranges()) {
        let n_words = example.words.len();
        let mut is_constituent = vec![0f32; n_words * (n_words + 1)];
        example.phrases.iter().for_each(|&((start, end), _)| is_constituent[start * (n_words + 1) + end] = 1.0);
        for (start, end) in (0..n_words).flat_map(|start| (start + 2..=n_words).map(move |end| (start, end))) {
            places.push((boundaries.start + start) * longest + end);
            targets.push(is_constituent[start * (n_words + 1) + end]);
        }
    }
    let logits = ops::select(&outputs.spans.reshape((outputs.spans.elem_count(), 1))?, places)?.flatten_all()?;
    let loss = neural::binary_cross_entropy(&logits, &Tensor::from_slice(&targets, targets.len(), logits.device())?)?;
    Ok((loss * targets.len() as f64)?)
}
