//! The best well-typed derivations under the network's scores, by charts with ever wider beams.

use super::Analysis;
use super::chart::{Beam, Chart, Item};
use super::confidence::Calibration;
use super::labels::Labels;
use super::memo::Memo;
use super::scores::{Candidate, Distribution, Scorer, candidates};
use crate::gcg::{FRAGMENTS, Rules};
use crate::tree::Builder;

/// The width of each beam, the categories that a span keeps, and the spans that it tries for each word.
const BEAMS: [(f32, usize, usize); 4] = [(5.0, 12, 4), (8.0, 20, 8), (12.0, 32, 16), (20.0, 64, 32)];
/// How much work one chart may do for each word and each derivation asked for.
const MAX_TRIES_PER_WORD: usize = 40_000;
/// What each piece costs a row of fragments, in log probability.
const FRAGMENT_COST: f32 = 12.0;
/// Obeying the grammar costs a little here and there, which no wider beam would win back.
const SLACK_PER_WORD: f32 = 0.1;
/// Scores closer than this are equal but for rounding.
const ROUNDING: f32 = 1e-3;

/// A search, with what it has learnt of one grammar and one set of labels.
#[derive(Default)]
pub struct Search {
    memo: Memo,
}

impl Search {
    /// Up to `n_best` derivations of a sentence of one or more words, best first, or else one row of fragments.
    /// Their confidence is not yet calibrated: it is the product of the probabilities of their nodes.
    pub fn run<S: Scorer>(
        &mut self,
        (rules, labels): (&Rules, &Labels),
        words: &[impl AsRef<str>],
        scorer: &S,
        n_best: usize,
    ) -> Result<Vec<Analysis>, S::Error> {
        self.memo.trim();
        let n_words = words.len();
        let word_labels = rows(scorer.words(), labels.word_sizes());
        let words_bound: f32 = word_labels.iter().flatten().map(Distribution::best_score).sum();
        let candidates = candidates(scorer, n_words, BEAMS[BEAMS.len() - 1].0);
        let mut phrase_logits = Vec::new();
        let mut n_scored = 0;
        let mut best: Option<(Chart, Option<f32>)> = None;

        for (width, n_categories, spans_per_word) in BEAMS {
            let n_spans = candidates.partition_point(|span| span.regret <= width).min(spans_per_word * n_words);
            if n_spans > n_scored {
                let new_spans: Vec<_> = candidates[n_scored..n_spans].iter().map(|candidate| candidate.span).collect();
                phrase_logits.extend(scorer.phrases(&new_spans)?);
                n_scored = n_spans;
            }
            let mut phrases: Vec<_> =
                candidates.iter().copied().zip(rows(&phrase_logits, labels.phrase_sizes())).collect();
            let bound = words_bound + phrases.iter().take(n_words - 1).map(best_score).sum::<f32>();
            phrases.sort_by_key(|(candidate, _)| candidate.span.1 - candidate.span.0);

            let mut chart = Chart::new(rules, labels, &mut self.memo, Beam { width, n_categories, n_best }, n_words);
            word_labels.iter().enumerate().for_each(|(position, &word)| chart.add_word(&mut self.memo, position, word));
            let is_finished = phrases.into_iter().all(|(candidate, phrase)| {
                chart.add_phrase(&mut self.memo, candidate, phrase);
                chart.n_tries <= MAX_TRIES_PER_WORD * n_words * n_best
            });

            let score = chart.roots().next().map(|root| root.score);
            let last_score = chart.roots().nth(n_best - 1).map(|root| root.score);
            let earlier_score = best.as_ref().and_then(|(_, score)| *score);
            // What a beam leaves out is at least its width behind the bound, which ignores the grammar.
            let is_settled = last_score.is_some_and(|last| {
                bound - last <= width + SLACK_PER_WORD * n_words as f32
                    || (n_best == 1 && earlier_score.is_some_and(|earlier| last < earlier + ROUNDING))
            });
            if best.is_none() || (is_finished && score >= earlier_score) {
                best = Some((chart, score));
            }
            if is_settled || !is_finished {
                break;
            }
        }

        let (chart, _) = best.expect("the first chart is kept");
        let mut analysis = |pieces: &[&Item], is_whole: bool| {
            let (mut builder, mut costs) = (Builder::default(), Vec::new());
            let mut words = words.iter().map(AsRef::as_ref);
            if !is_whole {
                builder.open(FRAGMENTS);
            }
            pieces.iter().for_each(|piece| chart.build(&mut self.memo, piece, &mut words, (&mut builder, &mut costs)));
            if !is_whole {
                builder.close();
            }
            let confidence = if is_whole { f64::from(pieces[0].score).exp() } else { 0.0 };
            Analysis { derivation: builder.finish(), confidence, costs, calibration: Calibration::default() }
        };
        let wholes: Vec<_> = chart.roots().map(|root| analysis(&[root], true)).collect();
        Ok(if wholes.is_empty() { vec![analysis(&fragments(&chart, n_words), false)] } else { wholes })
    }
}

fn rows<const N: usize>(logits: &[f32], sizes: [usize; N]) -> Vec<[Distribution<'_>; N]> {
    logits.chunks_exact(sizes.iter().sum()).map(|row| Distribution::split(row, sizes)).collect()
}

fn best_score((candidate, labels): &(Candidate, [Distribution; 3])) -> f32 {
    candidate.score + labels.iter().map(Distribution::best_score).sum::<f32>()
}

/// The best row of items that covers the sentence.
fn fragments<'a>(chart: &'a Chart, n_words: usize) -> Vec<&'a Item> {
    // From each position: the score of the rest, and where its first piece ends.
    let mut rests = vec![(0.0, n_words); n_words + 1];
    for start in (0..n_words).rev() {
        let row = |&end: &usize| (chart.cell((start, end))[0].score - FRAGMENT_COST + rests[end].0, end);
        rests[start] = chart.ends(start).iter().map(row).max_by(|a, b| a.0.total_cmp(&b.0)).expect("words have items");
    }
    let starts = std::iter::successors(Some(0), |&start| Some(rests[start].1).filter(|&end| end < n_words));
    starts.map(|start| &chart.cell((start, rests[start].1))[0]).collect()
}
