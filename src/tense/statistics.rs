//! Shares with their intervals, and exact tests corrected for multiple comparisons.

use serde::Serialize;

use crate::score::{Interval, percent};

/// `count` out of `of`, as a percentage with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
    pub rate: f64,
    pub interval: Interval,
}

impl Share {
    pub fn new(count: usize, of: usize) -> Self {
        const Z: f64 = 1.959_964;
        let (hits, n) = (count as f64, of as f64);
        let margin = Z * (hits * (n - hits) / n.max(1.0) + Z * Z / 4.0).sqrt();
        let end = |margin: f64| (100.0 * (hits + Z * Z / 2.0 + margin) / (n + Z * Z)).clamp(0.0, 100.0);
        Self { count, of, rate: percent(count, of), interval: Interval { low: end(-margin), high: end(margin) } }
    }

    /// What is left of a whole without one of its parts.
    pub(super) fn without(self, part: Self) -> Self {
        Self::new(self.count - part.count, self.of - part.of)
    }
}

/// Fisher's exact test, two-sided, of whether two shares differ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    pub p: f64,
    /// After Holm's correction, over all tests of its kind in the study.
    pub adjusted_p: f64,
}

impl Test {
    pub fn between(first: Share, second: Share) -> Self {
        let n_hits = first.count + second.count;
        let (least, most) = (n_hits.saturating_sub(second.of), n_hits.min(first.of));
        // The logarithm of each table's hypergeometric probability, up to a constant, from that of the table before.
        let mut logs = vec![0.0];
        for k in least..most {
            let ratio = ((first.of - k) * (n_hits - k)) as f64 / ((k + 1) * (second.of + k + 1 - n_hits)) as f64;
            logs.push(logs[k - least] + ratio.ln());
        }
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        let mass = |limit: f64| logs.iter().filter(|&&log| log <= limit).map(|log| (log - peak).exp()).sum::<f64>();
        let p = mass(logs[first.count - least] + 1e-7) / mass(peak);
        Self { p, adjusted_p: p }
    }

    /// Applies Holm's correction to a family of tests.
    pub fn adjust<'a>(family: impl Iterator<Item = &'a mut Self>) {
        let mut family: Vec<_> = family.collect();
        family.sort_by(|a, b| a.p.total_cmp(&b.p));
        let mut floor = 0.0;
        for (n_left, test) in (1..=family.len()).rev().zip(family) {
            floor = (test.p * n_left as f64).clamp(floor, 1.0);
            test.adjusted_p = floor;
        }
    }

    pub fn is_significant(self) -> bool {
        self.adjusted_p < 0.05
    }
}

/// The adjusted p-value, with a star if it is under 0.05.
impl std::fmt::Display for Test {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let value = if self.adjusted_p < 0.001 { "<0.001".to_owned() } else { format!("{:.3}", self.adjusted_p) };
        f.pad(&(value + if self.is_significant() { "*" } else { "" }))
    }
}
