//! The sentences to train on, and how often each is seen.

use std::convert::Infallible;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Makers;
use crate::corpus::{Corpus, Error, Location};
use crate::gcg::{Construction, Conversion, Grammar};
use crate::parser::network::plain;
use crate::parser::{Constituent, MAX_WORDS};
use crate::penn;
use crate::tree::Tree;

/// The share of sentences that are respelt. Most text to be parsed has its hyphenated words whole.
const RESPELT: f64 = 0.75;
/// What one script makes is seen at most this often, as a share of the treebanks' own sentences.
const MADE_SHARE: f64 = 0.025;
/// A construction that is in fewer of the sentences than this is oversampled, up to so many times.
const RARE_SHARE: f64 = 0.03;
const MOST_OVERSAMPLING: f64 = 3.0;

/// A sentence with a whole derivation.
pub struct Sample {
    pub words: Vec<String>,
    pub constituents: Vec<Constituent>,
    /// How often it is seen in an epoch, on average.
    pub frequency: f64,
    constructions: Vec<Construction>,
    /// The number of the script that made it.
    maker: Option<usize>,
}

impl Sample {
    fn new(grammar: &Grammar, derivation: &Tree, frequency: f64) -> Option<Self> {
        let constituents = Constituent::all_in(grammar.rules(), derivation)?;
        let graph = grammar.dependencies(derivation).ok().filter(|graph| graph.tokens().len() <= MAX_WORDS)?;
        let mut constructions: Vec<_> = graph.arcs().filter_map(|arc| arc.construction).collect();
        constructions.sort_unstable();
        constructions.dedup();
        let words = graph.tokens().map(str::to_owned).collect();
        Some(Self { words, constituents, frequency, constructions, maker: None })
    }

    /// The words as the encoder is given them.
    pub fn plain_words(&self) -> impl Iterator<Item = impl AsRef<str>> {
        self.words.iter().map(|word| plain(word))
    }
}

/// Samples being gathered.
pub struct Samples<'a> {
    grammar: &'a Grammar,
    samples: Vec<Sample>,
    /// How many sentences were left out, for want of a whole derivation or for their length.
    pub n_skipped: usize,
}

impl<'a> Samples<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        Self { grammar, samples: Vec::new(), n_skipped: 0 }
    }

    /// Adds Penn trees, with what the makers make of them, and derivations. Returns what could not be read.
    pub fn add_treebank(&mut self, corpus: &Corpus, frequency: f64, makers: &Makers, seed: u64) -> Vec<Error> {
        let grammar = self.grammar;
        let samples_of = |tree: &mut Tree, location: Location| {
            if grammar.is_derivation(tree) {
                return Ok(vec![Sample::new(grammar, tree, frequency)]);
            }
            let mut random = random_for(&(seed, penn::to_string(tree)));
            let made = makers.make(tree, &mut random).map_err(|error| location.clone().error(error))?;
            let made = made.into_iter().map(|(number, tree)| (Some(number), tree, frequency.min(1.0)));
            let mut samples = Vec::new();
            for (maker, mut tree, frequency) in [(None, tree.clone(), frequency)].into_iter().chain(made) {
                if random.f64() < RESPELT {
                    tree = makers.respell(&tree, &mut random).map_err(|error| location.clone().error(error))?;
                }
                let Some(Conversion { derivation, .. }) =
                    grammar.convert(&tree).map_err(|error| location.clone().error(error))?
                else {
                    continue;
                };
                let sample = Sample::new(grammar, &derivation, frequency).map(|sample| Sample { maker, ..sample });
                if sample.is_some() || maker.is_none() {
                    samples.push(sample);
                }
            }
            Ok(samples)
        };
        let mut errors = Vec::new();
        let Ok(()) = penn::map_trees(corpus, samples_of, |samples| {
            match samples.and_then(|samples| samples) {
                Ok(samples) => samples.into_iter().for_each(|sample| self.add(sample)),
                Err(error) => errors.push(error),
            }
            Ok::<_, Infallible>(())
        });
        errors
    }

    pub fn add_derivation(&mut self, derivation: &Tree, frequency: f64) {
        self.add(Sample::new(self.grammar, derivation, frequency));
    }

    fn add(&mut self, sample: Option<Sample>) {
        self.n_skipped += usize::from(sample.is_none());
        self.samples.extend(sample);
    }

    /// How many of the samples a script made.
    pub fn n_made(&self) -> usize {
        self.samples.iter().filter(|sample| sample.maker.is_some()).count()
    }

    /// The samples, with rare constructions made more frequent and made sentences kept to their share.
    pub fn balanced(mut self) -> Vec<Sample> {
        let (mut by_maker, mut by_construction) = (FxHashMap::<_, f64>::default(), FxHashMap::<_, f64>::default());
        for sample in &self.samples {
            *by_maker.entry(sample.maker).or_default() += sample.frequency;
            for &construction in sample.constructions.iter().filter(|_| sample.maker.is_none()) {
                *by_construction.entry(construction).or_default() += sample.frequency;
            }
        }
        let total = by_maker.get(&None).copied().unwrap_or_default();
        for sample in &mut self.samples {
            let boost = |construction| (RARE_SHARE * total / by_construction[construction]).sqrt();
            sample.frequency *= match sample.maker {
                Some(_) => (MADE_SHARE * total / by_maker[&sample.maker]).min(1.0),
                None => sample.constructions.iter().map(boost).fold(1.0, f64::max).min(MOST_OVERSAMPLING),
            };
        }
        self.samples
    }
}

/// Seeded by the sentence, so that no choice depends on the threads.
fn random_for(seed: &impl Hash) -> fastrand::Rng {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(seed))
}
