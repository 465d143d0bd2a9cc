//! Shares with their intervals, and tests corrected for multiple comparisons.
//!
//! Relations of one document are alike, so each counts for less than one. The design effect (Rao and Scott 1992) says how
//! much less: it is the variance between documents over the variance that independent relations would give.

use serde::Serialize;

use crate::score::{Interval, percent, small_sample_factor};

/// `count` out of `of`, as a percentage with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
    pub rate: f64,
    pub interval: Interval,
}

impl Share {
    /// Of independent items.
    pub fn new(count: usize, of: usize) -> Self {
        Self::with_design_effect(count, of, 1.0)
    }

    fn with_design_effect(count: usize, of: usize, effect: f64) -> Self {
        let interval = Interval::of_share(count as f64 / effect, of as f64 / effect);
        Self { count, of, rate: percent(count, of), interval }
    }
}

/// For each document of a study, how many items are counted, and out of how many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample(pub Vec<(usize, usize)>);

impl Sample {
    fn totals(&self) -> (usize, usize) {
        self.0.iter().fold((0, 0), |totals, document| (totals.0 + document.0, totals.1 + document.1))
    }

    pub fn share(&self) -> Share {
        let (count, of) = self.totals();
        Share::with_design_effect(count, of, design_effect(&[(self, 1.0)]))
    }

    /// What is left of a whole without one of its parts.
    pub(super) fn without(&self, part: &Self) -> Self {
        Self(self.0.iter().zip(&part.0).map(|(whole, part)| (whole.0 - part.0, whole.1 - part.1)).collect())
    }

    /// Whether two samples of the same documents differ, by their counts over the design effect of the difference.
    pub fn test(&self, other: &Self) -> Test {
        let effect = design_effect(&[(self, 1.0), (other, -1.0)]);
        let [first, second] = [self, other].map(|sample| {
            let ((count, of), reduced) = (sample.totals(), |n: usize| (n as f64 / effect).round() as usize);
            Share::new(reduced(count), reduced(count) + reduced(of - count))
        });
        Test::between(first, second)
    }
}

/// Of a sum of shares, each with its sign, around their pooled rate. It is at least 1, and is 1 for a single document.
fn design_effect(terms: &[(&Sample, f64)]) -> f64 {
    let totals: Vec<_> = terms.iter().map(|(sample, _)| sample.totals()).collect();
    let rate = percent(totals.iter().map(|total| total.0).sum(), totals.iter().map(|total| total.1).sum()) / 100.0;
    let (mut between, mut independent, mut n_documents) = (0.0, 0.0, 0.0);
    for document in 0..terms[0].0.0.len() {
        let (mut residual, mut is_present) = (0.0, false);
        for ((sample, sign), total) in terms.iter().zip(&totals) {
            let ((count, of), weight) = (sample.0[document], sign / total.1.max(1) as f64);
            let (hits, misses) = (count as f64, (of - count) as f64);
            residual += weight * (hits * (1.0 - rate) - misses * rate);
            independent += weight * weight * (hits * (1.0 - rate).powi(2) + misses * rate * rate);
            is_present |= of > 0;
        }
        between += residual * residual;
        n_documents += f64::from(is_present);
    }
    if n_documents < 2.0 || independent == 0.0 {
        return 1.0;
    }
    (between / independent * small_sample_factor(n_documents)).max(1.0)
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
