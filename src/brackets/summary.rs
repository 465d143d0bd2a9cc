//! Scores of sentences and of corpora, and the difference between two systems.

use std::ops::AddAssign;

use serde::Serialize;

use crate::score::{self, Counts, Interval, Scores, percent};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Valid,
    /// The trees are not of the same sentence, for the reason given.
    Error(String),
    /// The test tree has no word to score, as when a parser fails.
    Skipped,
}

/// Only a valid sentence has anything but a length and `unscored` brackets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SentenceScore {
    pub status: Status,
    pub length: usize,
    pub brackets: Counts,
    /// The brackets that evalb leaves out, none of which is matched.
    pub unscored: Counts,
    pub crossing: usize,
    pub words: usize,
    pub correct_tags: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Totals {
    sentences: usize,
    errors: usize,
    skipped: usize,
    brackets: Counts,
    unscored: Counts,
    crossing: usize,
    words: usize,
    correct_tags: usize,
    n_complete: usize,
    n_without_crossing: usize,
    n_with_little_crossing: usize,
}

impl AddAssign<&SentenceScore> for Totals {
    fn add_assign(&mut self, sentence: &SentenceScore) {
        self.sentences += 1;
        self.unscored += sentence.unscored;
        match sentence.status {
            Status::Error(_) => self.errors += 1,
            Status::Skipped => self.skipped += 1,
            Status::Valid => {
                let Counts { matched, gold, test } = sentence.brackets;
                self.brackets += sentence.brackets;
                self.crossing += sentence.crossing;
                self.words += sentence.words;
                self.correct_tags += sentence.correct_tags;
                self.n_complete += usize::from(matched == gold && matched == test);
                self.n_without_crossing += usize::from(sentence.crossing == 0);
                self.n_with_little_crossing += usize::from(sentence.crossing <= 2);
            }
        }
    }
}

/// The figures of one of evalb's summaries. Rates are percentages, over the valid sentences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    #[serde(flatten)]
    pub brackets: Counts,
    /// Over all sentences: every bracket of one that is skipped or in error counts as wrong.
    pub with_failures: Scores,
    pub sentences: usize,
    pub error_sentences: usize,
    pub skipped_sentences: usize,
    pub valid_sentences: usize,
    pub complete_match: f64,
    pub average_crossing: f64,
    pub no_crossing: f64,
    pub two_or_less_crossing: f64,
    pub tagging_accuracy: f64,
}

impl Totals {
    pub fn summary(&self) -> Summary {
        let n_valid = self.sentences - self.errors - self.skipped;
        let (precision, recall) = (self.brackets.precision(), self.brackets.recall());
        Summary {
            precision,
            recall,
            // Worked out in evalb's way, so that a tie rounds in the same direction.
            f1: if self.brackets.matched == 0 { 0.0 } else { 2.0 * precision * recall / (precision + recall) },
            brackets: self.brackets,
            with_failures: [self.brackets, self.unscored].into_iter().sum::<Counts>().scores(),
            sentences: self.sentences,
            error_sentences: self.errors,
            skipped_sentences: self.skipped,
            valid_sentences: n_valid,
            complete_match: percent(self.n_complete, n_valid),
            average_crossing: self.crossing as f64 / n_valid.max(1) as f64,
            no_crossing: percent(self.n_without_crossing, n_valid),
            two_or_less_crossing: percent(self.n_with_little_crossing, n_valid),
            tagging_accuracy: percent(self.correct_tags, self.words),
        }
    }
}

/// A paired bootstrap test on the sentences that are valid for either system. A failure finds no bracket.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub sentences: usize,
    pub f1: f64,
    pub other_f1: f64,
    /// `f1` less `other_f1`.
    pub difference: f64,
    pub interval: Interval,
    /// Two-sided: how often a resample's difference is as far from the real one as that is from zero.
    pub p_value: f64,
}

impl Comparison {
    pub fn between(first: &[SentenceScore], second: &[SentenceScore]) -> Self {
        let valid = first.iter().zip(second).filter(|(a, b)| a.status == Status::Valid || b.status == Status::Valid);
        let all = |score: &SentenceScore| [score.brackets, score.unscored].into_iter().sum::<Counts>();
        let pairs: Vec<_> = valid.map(|(first, second)| [all(first), all(second)]).collect();
        let scores = |sample: &mut dyn Iterator<Item = &[Counts; 2]>| {
            let mut totals = [Counts::default(); 2];
            for [first, second] in sample {
                totals[0] += *first;
                totals[1] += *second;
            }
            totals.map(Counts::f1)
        };
        let subtract = |[first, second]: [f64; 2]| first - second;
        let [f1, other_f1] = scores(&mut pairs.iter());
        let (difference, resampled) = (f1 - other_f1, score::resample(&pairs, |sample| subtract(scores(sample))));
        let n_as_far = resampled.iter().filter(|&value| (value - difference).abs() >= difference.abs()).count();
        let p_value = (n_as_far + 1) as f64 / (resampled.len() + 1) as f64;
        Self { sentences: pairs.len(), f1, other_f1, difference, interval: Interval::of_sorted(&resampled), p_value }
    }
}
