//! Training a segmenter, or a parser that also segments, labels given pairs and marks connectives.

mod choices;
mod examples;

use choices::{Choices, Reading};
pub use examples::{Example, Material};

use super::labelling::Labeller;
use super::network::{KIND, Network};
use crate::discourse::Document;
use crate::neural::{D, Encoder, ModelFile, Pass, Result, Scores, Task, Tensor, Weights, ops};
use crate::score::{Counts, percent};

pub struct Trainer {
    network: Network,
    development: Vec<Example>,
    consistency: f64,
}

impl Trainer {
    /// Documents without arcs teach only segmentation, and if none has any, the model is a segmenter.
    ///
    /// A `consistency` above 0 reads each batch twice and draws the two readings together (Liang et al. 2021, R-Drop).
    pub fn new(
        (encoder, weights): (Encoder, &mut Weights),
        material: &Material,
        development: &[Document],
        consistency: f64,
    ) -> Result<(Self, Vec<Example>)> {
        let network = Network::new(encoder, material.repertoire(), weights)?;
        let repertoire = &network.repertoire;
        let example = |document| Example::of_tree(document, repertoire.scheme_of(document).unwrap_or(0), repertoire);
        let development = development.iter().filter(|document| document.n_units() > 0).map(example).collect();
        let examples = material.examples(repertoire, &network.encoder)?;
        Ok((Self { network, development, consistency }, examples))
    }

    /// The bytes of the model file.
    pub fn model(&self, weights: &Weights) -> Result<Vec<u8>> {
        ModelFile::write(KIND, &self.network.repertoire, &self.network.encoder, weights)
    }

    /// The loss of the same choices in two readings, and of their disagreement.
    fn paired_loss(&self, first: &Choices, second: &Choices) -> Result<Tensor> {
        let (a, b) = (ops::log_softmax(&first.scores)?, ops::log_softmax(&second.scores)?);
        let divergence = ((a.exp()? - b.exp()?)? * (a - b)?)?.sum(D::Minus1)?.mean_all()?;
        let disagreement = (divergence * (self.consistency * first.weight))?;
        Ok(((first.loss()? + second.loss()? + disagreement)? / 2.0)?)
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
        let reading = Reading::new(&self.network, batch, pass)?;
        let choices = reading.choices()?;
        let losses: Vec<_> = if self.consistency > 0.0 {
            let again = reading.again()?.choices()?;
            choices.iter().zip(&again).map(|(first, second)| self.paired_loss(first, second)).collect()
        } else {
            choices.iter().map(Choices::loss).collect()
        };
        let nothing = (ops::select(&reading.words.vectors, [0])?.sum_all()? * 0.0)?;
        losses.into_iter().try_fold(nothing, |total, loss| Ok((total + loss?)?))
    }

    fn evaluate(&self) -> Result<Scores> {
        let (mut starts, mut n_arcs, mut n_attached, mut n_labelled) = (Counts::default(), 0, 0, 0);
        for Example { passage, scheme, arcs: gold, .. } in &self.development {
            let (words, mut divided) = (self.network.read(&[&passage.words], &Pass::inference())?, passage.clone());
            let scheme = scheme.unwrap_or(0);
            let [odds, _] = self.network.start_odds(&words, scheme)?;
            divided.divide(|word| odds[word] > 0.0);
            let [expected, found] =
                [passage, &divided].map(|passage| passage.units[1..].iter().map(|unit| unit.words.start).collect());
            starts += Counts::between(expected, found);
            // A document that is only segmented has no arcs to get right.
            let has_arcs = gold.iter().any(Option::is_some);
            let Some(scoring) = self.network.scoring(passage, &words, scheme)?.filter(|_| has_arcs) else { continue };
            let attachments = scoring.tree()?;
            let labels = Labeller::new(&self.network.repertoire.schemes[scheme], None).choose(passage, &attachments);
            for ((gold, found), label) in gold.iter().zip(attachments).zip(labels) {
                let attached = gold.filter(|gold| gold.head == found.arc.head);
                n_arcs += 1;
                n_attached += usize::from(attached.is_some());
                n_labelled += usize::from(attached.is_some_and(|gold| gold.label == Some(label.0)));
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
