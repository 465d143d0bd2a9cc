//! A log-linear model that chooses one of several options, each a list of hashed features.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A hash of a string or a tuple. Stored models depend on it, so it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Code(pub u32);

pub trait Encode {
    fn code(&self) -> Code;
}

impl Encode for Code {
    fn code(&self) -> Code {
        *self
    }
}

impl Encode for &str {
    /// FNV-1a.
    #[inline]
    fn code(&self) -> Code {
        Code(self.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
    }
}

impl Encode for usize {
    fn code(&self) -> Code {
        Code(*self as u32)
    }
}

impl Encode for bool {
    fn code(&self) -> Code {
        Code(u32::from(*self))
    }
}

impl<A: Encode, B: Encode> Encode for (A, B) {
    #[inline]
    fn code(&self) -> Code {
        let both = u64::from(self.0.code().0) << 32 | u64::from(self.1.code().0);
        let mixed = (both ^ both >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        Code(((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32)
    }
}

/// The code of several values together.
macro_rules! code {
    ($last:expr) => { $crate::condition::detect::linear::Encode::code(&$last) };
    ($first:expr, $($rest:expr),+) => { code!(($first, code!($($rest),+))) };
}
pub(super) use code;

pub type Features = Vec<Code>;

#[derive(Clone, Debug, Default)]
pub struct Weights(pub FxHashMap<Code, f32>);

impl Weights {
    pub fn probabilities(&self, options: &[Features]) -> Vec<f32> {
        let score = |features: &Features| features.iter().filter_map(|feature| self.0.get(feature)).sum();
        softmax(options.iter().map(score).collect())
    }

    /// The likeliest of at least one option.
    pub fn best(&self, options: &[Features]) -> usize {
        let probabilities = self.probabilities(options);
        (0..options.len()).max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b])).unwrap_or(0)
    }

    /// The probability of an option against one with no features.
    pub fn probability(&self, features: Features) -> f32 {
        self.probabilities(&[Vec::new(), features])[1]
    }
}

fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

/// Choices to learn from, with their features numbered.
#[derive(Default)]
pub struct Examples {
    numbers: FxHashMap<Code, u32>,
    counts: Vec<f32>,
    /// Most have two options.
    choices: Vec<(SmallVec<[Vec<u32>; 2]>, usize)>,
}

impl Examples {
    pub fn add(&mut self, options: Vec<Features>, right: usize) {
        let mut number = |feature| {
            let number = *self.numbers.entry(feature).or_insert(self.counts.len() as u32);
            self.counts.resize(self.numbers.len(), 0.0);
            self.counts[number as usize] += 1.0;
            number
        };
        let options = options.into_iter().map(|features| features.into_iter().map(&mut number).collect()).collect();
        self.choices.push((options, right));
    }

    pub fn add_yes_or_no(&mut self, features: Features, is_yes: bool) {
        self.add(vec![Vec::new(), features], usize::from(is_yes));
    }

    /// Maximises the likelihood less `penalty / 2` times the squared weights, by AdaGrad with a falling rate.
    pub fn fit(mut self, penalty: f32) -> Weights {
        const N_EPOCHS: usize = 15;
        const RATE: f32 = 0.15;
        /// Most weights are smaller than this, and leaving them out hardly changes a score.
        const SMALLEST: f32 = 0.02;
        // Each use of a feature bears its share of the penalty.
        let mut cells: Vec<_> = self.counts.iter().map(|count| [0.0, 1.0, penalty / count]).collect();
        let mut random = fastrand::Rng::with_seed(0);
        for epoch in 0..N_EPOCHS {
            let rate = RATE * (1.0 - epoch as f32 / N_EPOCHS as f32);
            random.shuffle(&mut self.choices);
            for (options, right) in &self.choices {
                let score = |features: &Vec<u32>| features.iter().map(|&feature| cells[feature as usize][0]).sum();
                let probabilities = softmax(options.iter().map(score).collect());
                for (option, features) in options.iter().enumerate() {
                    let error = probabilities[option] - f32::from(option == *right);
                    for &feature in features {
                        let [weight, squares, share] = &mut cells[feature as usize];
                        *squares += error * error;
                        let step = rate / squares.sqrt();
                        *weight = (*weight - step * error) / (1.0 + step * *share);
                    }
                }
            }
        }
        let weights = self.numbers.into_iter().map(|(feature, number)| (feature, cells[number as usize][0]));
        Weights(weights.filter(|(_, weight)| weight.abs() >= SMALLEST).collect())
    }
}
