//! What the network makes of a sentence's events and conditions.

use std::ops::Range;

use super::Network;
use super::network::{N_KINDS, chances, clause_pairs, link};
use super::passage::{MOST_WORDS, Passage};
use crate::kwdlc::Relation;
use crate::neural::{Groups, Pass, Result, Words};
use crate::text::japanese::Morpheme;

#[derive(Default)]
pub struct Opinion {
    /// The words that links can lead to: those that it was given, and those that it takes for events.
    pub targets: Vec<Range<usize>>,
    /// One for each word.
    pub words: Vec<Word>,
    /// One for each pair of its clauses, if the network knows clauses.
    pub conditionals: Vec<Conditional>,
}

/// A clause as the condition of a later one, in the sense of KWDLC.
pub struct Conditional {
    /// The phrase that ends with the clause's last word.
    pub condition: Range<usize>,
    pub consequence: Range<usize>,
    pub probability: f32,
}

pub struct Word {
    /// The probability that it is an event.
    pub event: f32,
    /// The likeliest phrase that ends with it.
    pub phrase: Range<usize>,
    /// The probability that this phrase is a condition proper, a time and a place.
    pub kinds: [f32; N_KINDS],
    /// For each target, the probability that the phrase belongs to it.
    pub links: Vec<f32>,
}

impl Network {
    /// Takes sentences, each with the words that may be events. A very long one is read only in part.
    pub fn opinions(&self, sentences: &[(Vec<Morpheme>, Vec<Range<usize>>)]) -> Result<Vec<Opinion>> {
        let read = |morphemes: &[Morpheme]| Passage::new(&morphemes[..morphemes.len().min(MOST_WORDS)], &self.encoder);
        let passages = sentences.iter().map(|(morphemes, _)| read(morphemes)).collect::<Result<Vec<_>>>()?;
        if passages.iter().all(|passage| passage.words.is_empty()) {
            return Ok(passages.iter().map(|_| Opinion::default()).collect());
        }
        let words = self.read(&Vec::from_iter(&passages), &Pass::inference())?;
        let opinion = |((passage, (_, known)), rows): ((&Passage, &(_, Vec<_>)), Range<usize>)| match rows.len() {
            0 => Ok(Opinion::default()),
            n_rows => {
                let (vectors, groups) =
                    (words.vectors.narrow(0, rows.start, n_rows)?, Groups::new([n_rows], self.encoder.device())?);
                self.opinion(passage, known, &Words { vectors, groups })
            }
        };
        passages.iter().zip(sentences).zip(words.groups.ranges()).map(opinion).collect()
    }

    fn opinion(&self, passage: &Passage, known: &[Range<usize>], read: &Words) -> Result<Opinion> {
        let (pass, words, vectors) = (Pass::inference(), &passage.words, &read.vectors);
        let are_events = chances(&self.events.forward(vectors, &pass)?)?;
        let mut targets: Vec<_> = known.iter().filter_map(|bytes| Some(passage.words_at(bytes)?.start)).collect();
        targets.extend((0..words.len()).filter(|&word| are_events[word][1] > 0.3));
        targets.sort_unstable();
        targets.dedup();

        let pairs = (0..words.len()).flat_map(|cue| targets.iter().map(move |&event| link(passage, 0, cue, event)));
        let links = match &Vec::from_iter(pairs)[..] {
            [] => Vec::new(),
            pairs => chances(&self.links.forward(vectors, pairs, &pass)?)?,
        };
        let kinds = chances(&self.cues.forward(vectors, &pass)?)?;
        let starts = self.starts.forward(vectors, &read.groups, &pass)?;
        let starts = starts.squeeze(1)?.to_vec2::<f32>()?;
        let cue = |cue: usize| {
            let possible = (0..=cue).filter(|&start| !words[start].is_comma);
            let start = possible.max_by(|&a, &b| starts[cue][a].total_cmp(&starts[cue][b])).unwrap_or(cue);
            Word {
                event: are_events[cue][1],
                phrase: words[start].bytes.start..words[cue].bytes.end,
                kinds: std::array::from_fn(|kind| kinds[cue][1 + kind]),
                links: links[cue * targets.len()..][..targets.len()].iter().map(|link| link[1]).collect(),
            }
        };
        let judged: Vec<_> = (0..words.len()).map(cue).collect();
        Ok(Opinion {
            targets: targets.iter().map(|&word| words[word].bytes.clone()).collect(),
            conditionals: if self.knows_clauses() { self.conditionals(passage, read, &judged)? } else { Vec::new() },
            words: judged,
        })
    }

    fn conditionals(&self, passage: &Passage, read: &Words, judged: &[Word]) -> Result<Vec<Conditional>> {
        let (are_ends, words) = (self.are_ends(&read.vectors)?, &passage.words);
        let lengths = are_ends.split_inclusive(|&is_end| is_end).map(<[_]>::len);
        let clauses = Vec::from_iter(lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)));
        let Some(scores) = self.relation_scores(read, &[(passage, &clauses)], &Pass::inference())? else {
            return Ok(Vec::new());
        };
        let conditional = |([first, second], chances): ([usize; 2], Vec<f32>)| Conditional {
            condition: judged[passage.last_spoken(clauses[first].clone())].phrase.clone(),
            consequence: words[clauses[second].start].bytes.start..words[clauses[second].end - 1].bytes.end,
            probability: chances[1 + Relation::Condition as usize],
        };
        Ok(clause_pairs(clauses.len()).zip(chances(&scores)?).map(conditional).collect())
    }
}

impl Opinion {
    /// The word that ends at a byte.
    pub fn word_before(&self, end: usize) -> Option<&Word> {
        self.words.binary_search_by_key(&end, |word| word.phrase.end).ok().map(|at| &self.words[at])
    }
}
