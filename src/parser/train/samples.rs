//! The sentences to train on, and how often each is seen.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::hash::{BuildHasher, Hash};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Makers;
use super::templates::settle;
use crate::corpus::{Corpus, Error, Location};
use crate::gcg::{Construction, Conversion, Grammar, Summary};
use crate::parser::network::plain;
use crate::parser::{Constituent, MAX_WORDS};
use crate::tree::Tree;
use crate::{penn, rewrite};

/// The share of sentences that are respelt. Most text to be parsed has its hyphenated words whole.
const RESPELT: f64 = 0.75;
/// How many sentences one script adds at most, and the templates in all, as a share of the treebanks' own.
const SCRIPT_SHARE: f64 = 0.025;
const TEMPLATE_SHARE: f64 = 0.3;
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
}

impl Sample {
    fn new(grammar: &Grammar, derivation: &Tree, frequency: f64) -> Option<Self> {
        let constituents = Constituent::all_in(grammar.rules(), derivation)?;
        let graph = grammar.dependencies(derivation).ok().filter(|graph| graph.tokens().len() <= MAX_WORDS)?;
        let mut constructions: Vec<_> = graph.arcs().filter_map(|arc| arc.construction).collect();
        constructions.sort_unstable();
        constructions.dedup();
        let words = graph.tokens().map(str::to_owned).collect();
        Some(Self { words, constituents, frequency, constructions })
    }

    /// The words as the encoder is given them.
    pub fn plain_words(&self) -> impl Iterator<Item = impl AsRef<str>> {
        self.words.iter().map(|word| plain(word))
    }
}

/// Samples being gathered.
pub struct Samples<'a> {
    grammar: &'a Grammar,
    makers: &'a Makers,
    seed: u64,
    samples: Vec<Sample>,
    /// What each script has made, with its choices still open.
    drafts: BTreeMap<usize, Vec<Tree>>,
    loans: BTreeMap<String, usize>,
    /// How the Penn trees were converted.
    pub summary: Summary,
    /// How many sentences were left out, for want of a whole derivation or for their length.
    pub n_skipped: usize,
}

/// What one tree of a treebank gives.
struct Yield {
    location: Location,
    conversion: Option<Conversion>,
    sample: Option<Sample>,
    drafts: Vec<(usize, Tree)>,
    loans: Vec<String>,
}

impl<'a> Samples<'a> {
    pub fn new(grammar: &'a Grammar, makers: &'a Makers, seed: u64) -> Self {
        let (samples, drafts, loans, summary) = Default::default();
        Self { grammar, makers, seed, samples, drafts, loans, summary, n_skipped: 0 }
    }

    /// Adds Penn trees and derivations. Returns what could not be read.
    pub fn add_treebank(&mut self, corpus: &Corpus, frequency: f64) -> Vec<Error> {
        let (grammar, makers, seed) = (self.grammar, self.makers, self.seed);
        let read = |tree: &Tree, location: Location| -> Result<_, rewrite::Error> {
            let (conversion, drafts, loans) = if grammar.is_derivation(tree) {
                (grammar.convert(tree)?, Vec::new(), Vec::new())
            } else {
                (convert(grammar, makers, tree, seed)?, makers.drafts(tree)?, makers.loans(tree)?)
            };
            let sample = conversion.as_ref().and_then(|found| Sample::new(grammar, &found.derivation, frequency));
            Ok(Yield { location, conversion, sample, drafts, loans })
        };
        let read = |tree: &mut Tree, at: Location| read(tree, at.clone()).map_err(|error| at.error(error));
        let mut errors = Vec::new();
        let Ok(()) = penn::map_trees(&grammar.screen(corpus.clone()), read, |found| {
            match found.and_then(|found| found) {
                Ok(found) => self.keep(found),
                Err(error) => errors.push(error),
            }
            Ok::<_, Infallible>(())
        });
        errors
    }

    fn keep(&mut self, Yield { location, conversion, sample, drafts, loans }: Yield) {
        self.summary.add(conversion.as_ref(), || location);
        if conversion.is_some() {
            self.add(sample);
        }
        drafts.into_iter().for_each(|(script, draft)| self.drafts.entry(script).or_default().push(draft));
        loans.into_iter().for_each(|loan| *self.loans.entry(loan).or_default() += 1);
    }

    pub fn add_derivation(&mut self, derivation: &Tree, frequency: f64) {
        self.add(Sample::new(self.grammar, derivation, frequency));
    }

    fn add(&mut self, sample: Option<Sample>) {
        self.n_skipped += usize::from(sample.is_none());
        self.samples.extend(sample);
    }

    fn total_frequency(&self) -> f64 {
        self.samples.iter().map(|sample| sample.frequency).sum()
    }

    /// The trees that the scripts and templates make, `amount` times as many as usual.
    pub fn make(&self, amount: f64) -> Vec<Tree> {
        let mut pools = self.makers.templates.clone();
        pools.borrow(&self.loans);
        let count = |share: f64| (share * amount * self.total_frequency()).ceil() as usize;
        let sentence = penn::parse("(ROOT ~sentence)").expect("this is a tree");
        let mut drafts = vec![&sentence; count(TEMPLATE_SHARE)];
        for of_script in self.drafts.values() {
            let mut of_script: Vec<_> = of_script.iter().collect();
            random_for(&self.seed).shuffle(&mut of_script);
            drafts.extend(of_script.into_iter().take(count(SCRIPT_SHARE)));
        }
        let expand = |(index, draft): (usize, &Tree)| pools.expand(draft, &mut random_for(&(self.seed, index)));
        drafts.into_par_iter().enumerate().filter_map(expand).map(settle).collect()
    }

    /// The samples of the made trees that are converted without a guess.
    pub fn of_made(&self, trees: &[Tree]) -> Result<Vec<Sample>, rewrite::Error> {
        let sample = |tree| {
            let clean = convert(self.grammar, self.makers, tree, self.seed)?.filter(Conversion::is_clean);
            Ok(clean.and_then(|conversion| Sample::new(self.grammar, &conversion.derivation, 1.0)))
        };
        trees.par_iter().map(sample).filter_map(Result::transpose).collect()
    }

    /// The samples, with rare constructions made more frequent.
    pub fn balanced(mut self) -> Vec<Sample> {
        let (total, mut totals) = (self.total_frequency(), FxHashMap::<_, f64>::default());
        for sample in &self.samples {
            sample.constructions.iter().for_each(|&kind| *totals.entry(kind).or_default() += sample.frequency);
        }
        for sample in &mut self.samples {
            let boost = |construction| (RARE_SHARE * total / totals[construction]).sqrt();
            sample.frequency *= sample.constructions.iter().map(boost).fold(1.0, f64::max).min(MOST_OVERSAMPLING);
        }
        self.samples
    }
}

/// Converts a tree, which is mostly respelt first.
fn convert(grammar: &Grammar, makers: &Makers, tree: &Tree, seed: u64) -> Result<Option<Conversion>, rewrite::Error> {
    let mut random = random_for(&(seed, penn::to_string(tree)));
    if random.f64() < RESPELT { grammar.convert(&makers.respell(tree, &mut random)?) } else { grammar.convert(tree) }
}

/// Seeded by the sentence, so that no choice depends on the threads.
fn random_for(seed: &impl Hash) -> fastrand::Rng {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(seed)).fork()
}
