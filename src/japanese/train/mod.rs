//! Teaching the network clauses and relations from KWDLC's files, and conditions from annotated sentences.

mod examples;

pub use examples::{Example, Material, Phrase, Sentence};

use super::network::{KIND, Network, Settings, link};
use super::passage::Passage;
use crate::neural::{Encoder, Mlp, Pass, Result, Scores, Task, Tensor, Weights, cross_entropy, ops};
use crate::text::japanese::Analyzer;

/// The weights of the losses. Few words end a condition, so their mean loss is small.
const END: f64 = 2.0;
const RELATION: f64 = 1.5;
const EVENT: f64 = 1.0;
const CUE: f64 = 5.0;
const LINK: f64 = 1.5;
const START: f64 = 0.3;

pub struct Trainer {
    pub network: Network,
}

impl Trainer {
    pub fn new(
        (encoder, weights): (Encoder, &mut Weights),
        material: &Material,
        analyzer: &Analyzer,
    ) -> Result<(Self, Vec<Example>)> {
        let examples = material.examples(&encoder, analyzer)?;
        let mut settings = match weights.earlier_settings(KIND)? {
            Some(settings) => settings,
            None => first_settings(&encoder, &examples)?,
        };
        settings.knows_clauses = !material.documents.is_empty();
        settings.knows_conditions = !material.sentences.is_empty();
        Ok((Self { network: Network::new(settings, encoder, weights)? }, examples))
    }
}

fn first_settings(encoder: &Encoder, examples: &[Example]) -> Result<Settings> {
    const N_SAMPLES: usize = 64;
    if examples.is_empty() {
        return Err(crate::neural::Error::NoExamples);
    }
    let samples = examples.iter().step_by(examples.len().div_ceil(N_SAMPLES));
    let vectors = encoder.encode(samples.map(|example| &example.passage.pieces), &Pass::inference())?.vectors;
    let means = vectors.mean(0)?;
    let scales = (vectors.broadcast_sub(&means)?.sqr()?.mean(0)? + 1e-4)?.sqrt()?.recip()?;
    Ok(Settings { means: means.to_vec1()?, scales: scales.to_vec1()?, knows_clauses: false, knows_conditions: false })
}

impl Task for Trainer {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        example.passage.pieces.n_pieces()
    }

    fn frequency(&self, example: &Example) -> f64 {
        example.frequency
    }

    fn loss(&self, batch: &[&Example], pass: &Pass) -> Result<Tensor> {
        let network = &self.network;
        let passages: Vec<&Passage> = batch.iter().map(|example| &example.passage).collect();
        let words = network.read(&passages, pass)?;
        let tags: Vec<_> = batch.iter().flat_map(|example| &example.tags).collect();
        let of_words =
            |head: &Mlp, targets: Vec<Option<usize>>| cross_entropy(&head.forward(&words.vectors, pass)?, &targets);
        let starts = network.starts.forward(&words.vectors, &words.groups, pass)?;
        let mut losses = vec![
            (END, of_words(&network.ends, tags.iter().map(|tags| tags.end).collect())?),
            (EVENT, of_words(&network.events, tags.iter().map(|tags| tags.event).collect())?),
            (CUE, of_words(&network.cues, tags.iter().map(|tags| tags.cue).collect())?),
            (START, cross_entropy(&starts, &Vec::from_iter(tags.iter().map(|tags| tags.start)))?),
        ];

        let (mut links, mut are_linked) = (Vec::new(), Vec::new());
        for (example, rows) in batch.iter().zip(words.groups.ranges()) {
            for &(cue, event, is_linked) in &example.links {
                links.push(link(&example.passage, rows.start, cue, event));
                are_linked.push(Some(usize::from(is_linked)));
            }
        }
        if !links.is_empty() {
            losses.push((LINK, cross_entropy(&network.links.forward(&words.vectors, &links, pass)?, &are_linked)?));
        }
        let divided: Vec<_> = batch.iter().map(|example| (&example.passage, &example.clauses[..])).collect();
        if let Some(scores) = network.relation_scores(&words, &divided, pass)? {
            let shares = batch.iter().flat_map(|example| example.relations.as_flattened()).copied().collect();
            let shares = Tensor::from_vec(shares, scores.shape(), scores.device())?;
            losses.push((RELATION, (ops::log_softmax(&scores)? * shares)?.sum(1)?.mean_all()?.neg()?));
        }
        let weighted = losses.into_iter().map(|(weight, loss)| Ok((loss * weight)?)).collect::<Result<Vec<_>>>()?;
        Ok(Tensor::stack(&weighted, 0)?.sum_all()?)
    }

    fn evaluate(&self) -> Result<Scores> {
        Ok(Scores::new())
    }
}
