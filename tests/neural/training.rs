use std::cell::Cell;
use std::time::Duration;

use treeform::neural::{
    Device, Error, Event, ModelFile, Pass, Result, Schedule, Scores, Start, Task, Tensor, train, training_device,
};

use crate::common::Scratch;
use crate::tagger::{Example, Tagger, error, hub, pretrained, schedule, small, values};

#[test]
fn each_kind_of_encoder_learns_and_keeps_it_in_its_file() {
    let scratch = Scratch::default();
    let encoder = pretrained(&scratch, 64, 1);
    let lent = Start::Small { shape: "2x32".parse().unwrap(), lender: Some(encoder.clone()) };
    let [whole, adapted] = [0, 8].map(|rank| Start::Pretrained { encoder: encoder.clone(), rank });
    for start in [small(), lent, whole, adapted] {
        let (tagger, weights) = Tagger::start(&start, &training_device().unwrap());
        let scores = train(&tagger, &tagger.examples(600, 1), &weights, &schedule(5), |_| {}).unwrap();
        let loaded = Tagger::load(&tagger.save(&weights), &hub(&scratch)).unwrap().evaluate().unwrap();
        assert!(scores[0].1 > 90.0 && loaded[0].1 > 90.0, "{start:?}: {scores:?}, then {loaded:?}");
    }
}

#[test]
fn training_goes_on_from_a_model_and_leaves_frozen_layers_alone() {
    let scratch = Scratch::default();
    let [whole, adapted] = [0, 8].map(|rank| Start::Pretrained { encoder: pretrained(&scratch, 64, 1), rank });
    for start in [small(), whole, adapted] {
        let (tagger, weights) = Tagger::start(&start, &Device::Cpu);
        train(&tagger, &tagger.examples(600, 1), &weights, &schedule(5), |_| {}).unwrap();
        let first = tagger.save(&weights);
        let vectors = |bytes: &[u8]| {
            let Tagger { encoder, .. } = Tagger::load(bytes, &hub(&scratch)).unwrap();
            values(&encoder.encode([&encoder.pieces(&["a", "cat"]).unwrap()], &Pass::inference()).unwrap().vectors)
        };
        for n_frozen_layers in [None, Some(2)] {
            let model = ModelFile::parse_any(&first, "first").unwrap().into();
            let (tagger, weights) = Tagger::start(&Start::Trained { model, n_frozen_layers }, &Device::Cpu);
            assert!(tagger.evaluate().unwrap()[0].1 > 90.0, "{start:?}");
            train(&tagger, &tagger.examples(100, 2), &weights, &schedule(1), |_| {}).unwrap();
            let change = error(&vectors(&tagger.save(&weights)), &vectors(&first));
            assert_eq!(change < 1e-4, n_frozen_layers.is_some(), "{start:?}: {change}");
        }
    }
}

/// A tagger that fails after some steps, and whose scores are scripted.
struct Scripted {
    tagger: Tagger,
    n_steps_left: Cell<usize>,
    scores: Cell<&'static [f64]>,
    factor: f64,
}

impl Task for Scripted {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        self.tagger.size(example)
    }

    fn loss(&self, batch: &[&Example], pass: &Pass) -> Result<Tensor> {
        self.n_steps_left.set(self.n_steps_left.get().checked_sub(1).ok_or(Error::NoExamples)?);
        Ok((self.tagger.loss(batch, pass)? * self.factor)?)
    }

    fn evaluate(&self) -> Result<Scores> {
        Ok(self.scores.get().split_first().map_or_else(Vec::new, |(&score, rest)| {
            self.scores.set(rest);
            vec![("score".to_owned(), score)]
        }))
    }
}

/// Returns the model, and the model as it was at each evaluation.
fn run(schedule: &Schedule, n_steps: usize, scores: &'static [f64], factor: f64) -> Result<(Vec<u8>, Vec<Vec<u8>>)> {
    let (tagger, weights) = Tagger::start(&small(), &Device::Cpu);
    let (task, mut evaluated) =
        (Scripted { tagger, n_steps_left: n_steps.into(), scores: scores.into(), factor }, vec![]);
    train(&task, &task.tagger.examples(60, 1), &weights, schedule, |event| {
        if let Event::Evaluated { .. } = event {
            evaluated.push(task.tagger.save(&weights));
        }
    })?;
    Ok((task.tagger.save(&weights), evaluated))
}

#[test]
fn the_seed_decides_the_model() {
    let model = |seed| run(&Schedule { seed, ..schedule(1) }, 100, &[], 1.0).unwrap().0;
    assert!(model(1) == model(1) && model(1) != model(2));
}

#[test]
fn an_interrupted_run_resumes_to_the_same_model() {
    let scratch = Scratch::default();
    let resumable = Schedule { checkpoint: Some(scratch.path("checkpoint").into()), ..schedule(4) };
    assert!(run(&resumable, 14, &[], 1.0).is_err());
    let other = run(&Schedule { seed: 2, ..resumable.clone() }, 100, &[], 1.0).unwrap_err().to_string();
    assert!(other.ends_with("checkpoint: not a checkpoint of these data and settings; delete it to start afresh"));
    assert!(run(&resumable, 14, &[], 1.0).unwrap().0 == run(&schedule(4), 100, &[], 1.0).unwrap().0);
}

#[test]
fn the_best_weights_are_kept() {
    let (model, evaluated) = run(&schedule(2), 100, &[1.0, 3.0, 2.0, 2.5, 0.0], 1.0).unwrap();
    assert_eq!(evaluated.iter().map(|other| *other == model).collect::<Vec<_>>(), [false, true, false, false, false]);
}

#[test]
fn the_clock_ends_a_long_schedule() {
    let hurried = Schedule { time_limit: Some(Duration::from_millis(50)), ..schedule(1_000_000) };
    assert!(!run(&hurried, 10_000, &[], 1.0).unwrap().1.is_empty());
}

#[test]
fn divergence_and_lack_of_data_are_errors() {
    assert!(matches!(run(&schedule(10), 100, &[], f64::NAN), Err(Error::Diverged)));
    assert!(matches!(run(&schedule(1), 100, &[], f64::NAN), Err(Error::Diverged)));
    let (tagger, weights) = Tagger::start(&small(), &Device::Cpu);
    assert!(matches!(train(&tagger, &[], &weights, &schedule(1), |_| {}), Err(Error::NoExamples)));
}
