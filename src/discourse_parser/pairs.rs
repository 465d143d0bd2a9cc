//! Given pairs of spans in one text, and the scores of their relations.

use std::ops::Range;

use super::excerpts::{Excerpt, excerpts};
use super::layout::Outline;
use super::network::Network;
use super::passage::{Passage, Span};
use super::scorer::{Pair, Scorer, node};
use crate::discourse::RelsRow;
use crate::neural::{Pass, Result, Tensor, ops};

/// As much of a text as its pairs show, cut wherever a span starts or ends.
#[derive(Clone)]
pub struct Pairs {
    pub passage: Passage,
    /// The number that each word has in the whole text, after the root's 0.
    pub numbers: Vec<usize>,
    pub pairs: Vec<Given>,
}

#[derive(Clone)]
pub struct Given {
    /// Its position among the rows.
    pub row: usize,
    /// The words of the head and of the dependent, in order. Neither is empty.
    pub ends: [Vec<usize>; 2],
    /// DISRPT's `rel_type`, or nothing.
    pub kind: String,
}

impl Pairs {
    /// The texts that some rows show, and the rows that show no words.
    pub fn of_rows(rows: &[RelsRow]) -> (Vec<Self>, Vec<usize>) {
        let (excerpts, unreadable) = excerpts(rows);
        (excerpts.into_iter().map(Self::new).collect(), unreadable)
    }

    fn new(Excerpt { words, starts, sentence_starts, mut pairs }: Excerpt) -> Self {
        let (words, mut passage) = (Vec::from_iter(words), Passage::empty());
        for piece in words.chunk_by(|_, (next, _)| !starts.contains(next)) {
            let starts_sentence = passage.words.is_empty() || sentence_starts.contains(&piece[0].0);
            passage.push(piece.iter().map(|&(_, word)| word), starts_sentence);
        }
        let numbers: Vec<usize> = [0].into_iter().chain(words.iter().map(|&(number, _)| number)).collect();
        for word in pairs.iter_mut().flat_map(|pair| &mut pair.ends).flatten() {
            *word = numbers.partition_point(|number| number < word);
        }
        Self { passage, numbers, pairs }
    }

    /// For each pair, a score for each of the model's outputs. `vectors` has a row for each word of the passage.
    pub fn scores(&self, network: &Network, scorer: &Scorer, vectors: &Tensor, pass: &Pass) -> Result<Tensor> {
        const UNKNOWN_KIND_SHARE: f32 = 0.15;
        let (passage, ends) = (&self.passage, || self.pairs.iter().flat_map(|pair| &pair.ends));
        let sentence_at = |word: usize| passage.units[passage.unit_at(word)].sentence;
        let hull = |words: &[usize]| words[0]..words[words.len() - 1] + 1;

        // A span may have gaps, so its words are repeated side by side after the passage's.
        let (n_words, mut n_rows) = (self.numbers.len(), self.numbers.len());
        let rows = ops::select(vectors, (0..n_words).chain(ends().flatten().copied()))?;
        let nodes = ends().map(|words| {
            let Range { start, end } = hull(words);
            let around = passage.sentences[sentence_at(start)].start..passage.sentences[sentence_at(end - 1)].end;
            n_rows += words.len();
            node(n_rows - words.len()..n_rows, around)
        });
        let roles = scorer.roles(&rows, nodes, pass)?;

        let (outline, mut random) = (Outline::without_paragraphs(passage), pass.random());
        let pair = |(at, given): (usize, &Given)| {
            let [head, dependent] =
                given.ends.each_ref().map(|words| Span { words: hull(words), sentence: sentence_at(words[0]) });
            let [first, second] = [&head, &dependent].map(|span| (passage.unit_at(span.words.start), span));
            let kind = if pass.is_training() && random.f32() < UNKNOWN_KIND_SHARE { "" } else { &given.kind };
            Pair { head: 2 * at, dependent: 2 * at + 1, layout: outline.of_given(first, second, kind), scheme: None }
        };
        let pairs: Vec<_> = self.pairs.iter().enumerate().map(pair).collect();

        let cues = network.cues.as_ref().zip(network.connectives.as_ref()).map(|(cues, connectives)| {
            let scores = connectives.forward(&vectors.detach(), &Pass::inference())?.to_vec2::<f32>()?;
            cues.forward(&self.pairs, vectors, &Vec::from_iter(scores.iter().map(|own| own[1] - own[0])), pass)
        });
        scorer.scores(&roles, &pairs, cues.transpose()?.as_ref(), pass)
    }
}
