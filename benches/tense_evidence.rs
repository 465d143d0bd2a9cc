//! Whether tense classes help to name implicit relations: `cargo bench --bench tense_evidence -- FILES`.
//!
//! A linear classifier is trained with and without them, and scored by cross-validation over documents.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use treeform::corpus::Corpus;
use treeform::neural::{
    self, Device, Encoder, Hub, Linear, Pass, Schedule, Scores, Start, Task, Tensor, Weights, cross_entropy, ops,
};
use treeform::score::{Interval, resample};
use treeform::tense::{Collection, Language, Relation};

const N_FOLDS: usize = 5;
const N_SEEDS: u64 = 3;

/// The relations of some documents, each with the number of its document and those of its senses.
struct Data {
    relations: Vec<Relation>,
    documents: Vec<usize>,
    senses: Vec<Vec<usize>>,
    n_senses: usize,
}

fn numbering<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    BTreeSet::from_iter(items).into_iter().zip(0..).collect()
}

impl Data {
    fn read(corpus: &Corpus) -> Self {
        let mut relations = Collection::read(corpus, None, Language::english(), &|_| Err("no syntax".into())).relations;
        relations.retain(|relation| relation.kind.as_deref() == Some("Implicit"));
        let documents = numbering(relations.iter().map(|relation| &relation.document));
        let senses = numbering(relations.iter().flat_map(|relation| relation.senses_at(2)));
        let own_senses = |relation: &Relation| relation.senses_at(2).iter().map(|sense| senses[sense]).collect();
        Self {
            documents: relations.iter().map(|relation| documents[&relation.document]).collect(),
            senses: relations.iter().map(own_senses).collect(),
            n_senses: senses.len(),
            relations,
        }
    }

    /// A column for each value that the features take.
    fn marks(&self, features: impl Fn(&Relation) -> Vec<String>) -> Result<Tensor> {
        let columns = numbering(self.relations.iter().flat_map(&features));
        let mut rows = vec![vec![0f32; columns.len()]; self.relations.len()];
        for (row, relation) in rows.iter_mut().zip(&self.relations) {
            features(relation).iter().for_each(|feature| row[columns[feature]] = 4.0);
        }
        Ok(Tensor::new(rows, &Device::Cpu)?)
    }

    /// The mean vector of each argument, read together by the frozen encoder, with each column standardised.
    fn vectors(&self) -> Result<Tensor> {
        let start = Start::Pretrained { encoder: "roberta-base".into(), rank: 1 };
        let (encoder, _) = Encoder::start(&start, [""; 0], &Hub::default(), 1, &Device::Cpu)?;
        let vector = |relation: &Relation| -> Result<_> {
            let [first, second] = relation.arguments.each_ref().map(|own| Vec::from_iter(own.text.split(' ')));
            let words = encoder.encode([&encoder.pieces(&[&first[..], &second].concat())?], &Pass::inference())?;
            Ok(ops::means(&words.vectors, [0..first.len(), first.len()..first.len() + second.len()])?.flatten_all()?)
        };
        let vectors = Tensor::stack(&self.relations.iter().map(vector).collect::<Result<Vec<_>>>()?, 0)?;
        Ok(vectors.broadcast_sub(&vectors.mean(0)?)?.broadcast_div(&(vectors.var(0)?.sqrt()? * 4.0)?)?)
    }

    /// For each relation, the share of runs in which it is named rightly by a classifier that has not seen its document.
    fn hits(&self, features: &Tensor) -> Result<Vec<f64>> {
        let mut hits = vec![0.0; self.relations.len()];
        for (fold, seed) in (0..N_FOLDS).flat_map(|fold| (1..=N_SEEDS).map(move |seed| (fold, seed))) {
            let (held_out, seen): (Vec<_>, Vec<_>) =
                (0..hits.len()).partition(|&at| self.documents[at] % N_FOLDS == fold);
            let mut weights = Weights::fresh(seed, &Device::Cpu);
            let layer = Linear::new(&mut weights, "senses", features.dim(1)?, self.n_senses)?;
            let classifier = Classifier { data: self, features, layer };
            let schedule =
                Schedule { n_epochs: 10, batch_size: 64, head_rate: 3e-3, dropout: 0.3, seed, ..Schedule::default() };
            neural::train(&classifier, &seen, &weights, &schedule, |_| ())?;
            let guesses =
                classifier.scores(held_out.iter().copied(), &Pass::inference())?.argmax(1)?.to_vec1::<u32>()?;
            for (at, guess) in held_out.into_iter().zip(guesses) {
                hits[at] += f64::from(self.senses[at].contains(&(guess as usize))) / N_SEEDS as f64;
            }
        }
        Ok(hits)
    }

    fn compare(&self, name: &str, features: &Tensor, tenses: &Tensor) -> Result<()> {
        let (without, with) = (self.hits(features)?, self.hits(&Tensor::cat(&[features, tenses], 1)?)?);
        let mut gains = BTreeMap::<usize, (f64, f64)>::new();
        for (at, document) in self.documents.iter().enumerate() {
            let (gain, count) = gains.entry(*document).or_default();
            (*gain, *count) = (*gain + with[at] - without[at], *count + 1.0);
        }
        let Interval { low, high } = Interval::of_sorted(&resample(&Vec::from_iter(gains.into_values()), |sample| {
            let (gain, count) = sample.fold((0.0, 0.0), |total, own| (total.0 + own.0, total.1 + own.1));
            100.0 * gain / count
        }));
        let [without, with] = [without, with].map(|hits| 100.0 * hits.iter().sum::<f64>() / hits.len() as f64);
        println!("| {name} | {without:.1} | {with:.1} | {:+.1} | {low:+.1} to {high:+.1} |", with - without);
        Ok(())
    }
}

struct Classifier<'a> {
    data: &'a Data,
    features: &'a Tensor,
    layer: Linear,
}

impl Classifier<'_> {
    fn scores(&self, relations: impl Iterator<Item = usize>, pass: &Pass) -> neural::Result<Tensor> {
        self.layer.forward(&pass.dropout(&ops::select(self.features, relations)?)?)
    }
}

impl Task for Classifier<'_> {
    type Example = usize;

    fn size(&self, _: &usize) -> usize {
        1
    }

    fn loss(&self, batch: &[&usize], pass: &Pass) -> neural::Result<Tensor> {
        let senses = Vec::from_iter(batch.iter().map(|&&at| self.data.senses[at].first().copied()));
        cross_entropy(&self.scores(batch.iter().map(|&&at| at), pass)?, &senses)
    }

    fn evaluate(&self) -> neural::Result<Scores> {
        Ok(Scores::new())
    }
}

fn main() -> Result<()> {
    let paths = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    if paths.is_empty() {
        println!("skipped: name PDTB-style relations and their syntax, as for `tense shifts`");
        return Ok(());
    }
    let data = Data::read(&Corpus::new(paths));
    println!("{} implicit relations with {} senses", data.relations.len(), data.n_senses);
    let places = data.marks(|relation| vec![relation.is_between_sentences().to_string()])?;
    let tenses = data.marks(|relation| {
        let [from, to] = relation.arguments.each_ref().map(|argument| argument.class);
        vec![format!("{from} >"), format!("> {to}"), format!("{from} > {to}"), (from == to).to_string()]
    })?;
    data.compare("Only whether the arguments share a sentence", &places, &tenses)?;
    data.compare("That, and roberta-base's vectors", &Tensor::cat(&[&places, &data.vectors()?], 1)?, &tenses)
}
