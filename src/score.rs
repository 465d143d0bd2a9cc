//! Precision, recall, F1, kappa and bootstrap intervals. Rates are percentages.

use std::hash::Hash;
use std::iter::Sum;
use std::ops::AddAssign;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// `part` as a percentage of `whole`, or 0 if there is no whole.
pub fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { 100.0 * part as f64 / whole as f64 }
}

/// How many items a reference and a system have, and how many they share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub matched: usize,
    pub gold: usize,
    pub test: usize,
}

impl Counts {
    /// Compares two multisets.
    pub fn between<T: Ord>(mut gold: Vec<T>, mut test: Vec<T>) -> Self {
        gold.sort_unstable();
        test.sort_unstable();
        let mut candidates = test.iter().peekable();
        let is_matched = |item: &&T| {
            while candidates.next_if(|candidate| candidate < item).is_some() {}
            candidates.next_if_eq(item).is_some()
        };
        Self { matched: gold.iter().filter(is_matched).count(), gold: gold.len(), test: test.len() }
    }

    pub fn precision(self) -> f64 {
        percent(self.matched, self.test)
    }

    pub fn recall(self) -> f64 {
        percent(self.matched, self.gold)
    }

    pub fn f1(self) -> f64 {
        percent(2 * self.matched, self.gold + self.test)
    }

    pub fn scores(self) -> Scores {
        Scores { precision: self.precision(), recall: self.recall(), f1: self.f1(), counts: self }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.matched += other.matched;
        self.gold += other.gold;
        self.test += other.test;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        let mut total = Self::default();
        items.for_each(|item| total += item);
        total
    }
}

/// [`Counts`] with their rates, for reports.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Scores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    #[serde(flatten)]
    pub counts: Counts,
}

/// Named scores, in order. As JSON they are one object, and as text a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measures(pub Vec<(String, Scores)>);

impl Measures {
    pub fn f1(&self, measure: &str) -> Option<f64> {
        self.0.iter().find(|(name, _)| name == measure).map(|(_, scores)| scores.f1)
    }
}

impl<N: Into<String>> FromIterator<(N, Counts)> for Measures {
    fn from_iter<I: IntoIterator<Item = (N, Counts)>>(measures: I) -> Self {
        Self(measures.into_iter().map(|(name, counts)| (name.into(), counts.scores())).collect())
    }
}

impl Serialize for Measures {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, scores)| (name, scores)))
    }
}

impl std::fmt::Display for Measures {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let width = self.0.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
        writeln!(f, "{:width$}  precision  recall      F1   matched      gold      test", "")?;
        self.0.iter().try_for_each(|(name, Scores { precision, recall, f1, counts })| {
            let Counts { matched, gold, test } = counts;
            let padding = " ".repeat(width - name.width());
            writeln!(f, "{name}{padding}  {precision:>9.2} {recall:>7.2} {f1:>7.2} {matched:>9} {gold:>9} {test:>9}")
        })
    }
}

/// Cohen's kappa over pairs of judgements, from -1 to 1.
pub fn kappa<T: Eq + Hash>(pairs: impl IntoIterator<Item = (T, T)>) -> f64 {
    let mut margins: FxHashMap<T, (usize, usize)> = FxHashMap::default();
    let (mut n_pairs, mut n_agreed) = (0, 0);
    for (first, second) in pairs {
        n_pairs += 1;
        n_agreed += usize::from(first == second);
        margins.entry(first).or_default().0 += 1;
        margins.entry(second).or_default().1 += 1;
    }
    if n_agreed == n_pairs {
        return 1.0;
    }
    let chance = margins.values().map(|(first, second)| first * second).sum::<usize>() as f64 / n_pairs as f64;
    (n_agreed as f64 - chance) / (n_pairs as f64 - chance)
}

/// A normal variable stays within so many standard deviations 95% of the time.
pub(crate) const Z: f64 = 1.959_964;

/// What a variance between two or more documents is multiplied by, since few give a poor estimate (Korn and Graubard 1998).
pub(crate) fn small_sample_factor(n_documents: f64) -> f64 {
    let freedom = n_documents - 1.0;
    // The series of Student's t.
    let t = Z + 2.372 / freedom + 2.822 / freedom.powi(2) + 2.556 / freedom.powi(3) + 1.590 / freedom.powi(4);
    n_documents / freedom * (t / Z).powi(2)
}

/// A 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's, of a percentage.
    pub fn of_share(hits: f64, n: f64) -> Self {
        let margin = Z * (hits * (n - hits) / n.max(f64::MIN_POSITIVE) + Z * Z / 4.0).sqrt();
        let end = |margin: f64| (100.0 * (hits + Z * Z / 2.0 + margin) / (n + Z * Z)).clamp(0.0, 100.0);
        Self { low: end(-margin), high: end(margin) }
    }

    /// Resamples of one item, or of items that are all right, never differ, which does not make their rate sure. The
    /// interval is then that of so many independent cases.
    pub(crate) fn unless_point(self, n_cases: usize) -> Self {
        let n = n_cases as f64;
        if self.low < self.high { self } else { Self::of_share(n * self.low / 100.0, n) }
    }

    /// The middle 95% of sorted values, of which there is at least one.
    pub fn of_sorted(values: &[f64]) -> Self {
        let margin = values.len() / 40;
        Self { low: values[margin], high: values[values.len() - 1 - margin] }
    }
}

/// A statistic on each of 1,000 seeded resamples of the items, sorted.
pub fn resample<T: Sync>(items: &[T], statistic: impl Fn(&mut dyn Iterator<Item = &T>) -> f64 + Sync) -> Vec<f64> {
    sorted(samples(items).map(|mut sample| statistic(&mut sample)))
}

fn samples<T: Sync>(items: &[T]) -> impl ParallelIterator<Item = impl Iterator<Item = &T> + Send> {
    let mut seeds = fastrand::Rng::with_seed(0);
    let generators = Vec::from_iter((0..1000).map(|_| seeds.fork())).into_par_iter();
    generators.map(move |mut random| items.iter().map(move |_| &items[random.u32(..items.len() as u32) as usize]))
}

fn sorted(values: impl ParallelIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

/// The percentile bootstrap interval of a rate, over items such as sentences or documents.
pub fn bootstrap(items: &[Counts], rate: fn(Counts) -> f64) -> Interval {
    Interval::of_sorted(&sorted(samples(items).map(|sample| rate(sample.copied().sum()))))
        .unless_point(items.iter().map(|item| item.gold).sum())
}
