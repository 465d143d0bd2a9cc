//! Training: a treebank in, and the bytes of a model file out.

#[cfg(feature = "japanese")]
pub mod conditions;
pub mod discourse;
pub mod heads;
#[cfg(feature = "japanese")]
pub mod japanese;
pub mod parser;

use crate::neural::{self, Encoder, Event, Hub, Schedule, Start, Task, Weights};

/// How a task is trained unless the user says otherwise.
pub struct Defaults {
    pub encoder: &'static str,
    pub rank: usize,
    pub schedule: Schedule,
    /// The built-in models that it can go on from, by name.
    pub built_in: Vec<(&'static str, &'static [u8])>,
}

/// What every kind of training is told.
pub struct Training {
    pub start: Start,
    pub schedule: Schedule,
    pub hub: Hub,
    pub listener: Box<dyn FnMut(Event)>,
}

impl Training {
    fn encoder(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> neural::Result<(Encoder, Weights)> {
        Encoder::start(&self.start, words, &self.hub, self.schedule.seed, &neural::training_device()?)
    }

    fn run<T: Task>(&mut self, task: &T, examples: &[T::Example], weights: &Weights) -> neural::Result<()> {
        neural::train(task, examples, weights, &self.schedule, &mut self.listener).map(drop)
    }
}
