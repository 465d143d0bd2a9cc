//! What the network makes of a sentence's events and conditions.

use std::ops::Range;

use super::Network;
use super::network::{N_KINDS, chances, link};
use super::passage::{MOST_WORDS, Passage};
use crate::neural::{Groups, Pass, Result, Tensor};
use crate::text::japanese::Morpheme;

#[derive(Default)]
pub struct Opinion {
    /// The words that it takes for events.
    pub events: Vec<Range<usize>>,
    /// The words that links can lead to: those, and the ones that it was given.
    pub targets: Vec<Range<usize>>,
    /// One for each word.
    pub cues: Vec<Cue>,
}

/// A word as the last of a condition.
pub struct Cue {
    /// The likeliest phrase that ends with it.
    pub phrase: Range<usize>,
    /// The probability that this is a condition proper, a time and a place.
    pub kinds: [f32; N_KINDS],
    /// For each target, the probability that the phrase belongs to it.
    pub links: Vec<f32>,
}

impl Network {
    /// Takes sentences, each with the words that are known to be events. A very long one is read only in part.
    pub fn opinions(&self, sentences: &[(Vec<Morpheme>, Vec<Range<usize>>)]) -> Result<Vec<Opinion>> {
        let read = |morphemes: &[Morpheme]| Passage::new(&morphemes[..morphemes.len().min(MOST_WORDS)], &self.encoder);
        let passages = sentences.iter().map(|(morphemes, _)| read(morphemes)).collect::<Result<Vec<_>>>()?;
        if passages.iter().all(|passage| passage.words.is_empty()) {
            return Ok(passages.iter().map(|_| Opinion::default()).collect());
        }
        let words = self.read(&Vec::from_iter(&passages), &Pass::inference())?;
        let opinion = |((passage, (_, known)), rows): ((&Passage, &(_, Vec<_>)), Range<usize>)| match rows.len() {
            0 => Ok(Opinion::default()),
            n_rows => self.opinion(passage, known, &words.vectors.narrow(0, rows.start, n_rows)?),
        };
        passages.iter().zip(sentences).zip(words.groups.ranges()).map(opinion).collect()
    }

    fn opinion(&self, passage: &Passage, known: &[Range<usize>], vectors: &Tensor) -> Result<Opinion> {
        let (pass, words) = (Pass::inference(), &passage.words);
        let are_events = chances(&self.events.forward(vectors, &pass)?)?;
        let events: Vec<_> = (0..words.len()).filter(|&word| are_events[word][1] > 0.5).collect();
        let mut targets: Vec<_> = known.iter().filter_map(|bytes| Some(passage.words_at(bytes)?.start)).collect();
        targets.extend(&events);
        targets.sort_unstable();
        targets.dedup();

        let pairs = (0..words.len()).flat_map(|cue| targets.iter().map(move |&event| link(passage, 0, cue, event)));
        let links = match &Vec::from_iter(pairs)[..] {
            [] => Vec::new(),
            pairs => chances(&self.links.forward(vectors, pairs, &pass)?)?,
        };
        let kinds = chances(&self.cues.forward(vectors, &pass)?)?;
        let starts = self.starts.forward(vectors, &Groups::new([words.len()], vectors.device())?, &pass)?;
        let starts = starts.squeeze(1)?.to_vec2::<f32>()?;
        let cue = |cue: usize| {
            let possible = (0..=cue).filter(|&start| !words[start].is_comma);
            let start = possible.max_by(|&a, &b| starts[cue][a].total_cmp(&starts[cue][b])).unwrap_or(cue);
            Cue {
                phrase: words[start].bytes.start..words[cue].bytes.end,
                kinds: std::array::from_fn(|kind| kinds[cue][1 + kind]),
                links: links[cue * targets.len()..][..targets.len()].iter().map(|link| link[1]).collect(),
            }
        };
        let bytes = |chosen: &[usize]| chosen.iter().map(|&word| words[word].bytes.clone()).collect();
        Ok(Opinion { events: bytes(&events), targets: bytes(&targets), cues: (0..words.len()).map(cue).collect() })
    }
}
