//! Where the network divides sentences, and what relations it sees between clauses.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Network;
use super::network::{chances, clause_pairs};
use super::passage::{MOST_WORDS, Passage};
use crate::kwdlc::Relation;
use crate::neural::{Pass, Result};
use crate::text::japanese::Morpheme;

/// Clauses are read so many at a time, which is about the three sentences of a document of KWDLC.
const WINDOW: usize = 6;
/// Each window starts this far after the last, so every pair up to this far apart is seen.
const STRIDE: usize = 3;
/// A longer clause loses its middle.
const MOST_WORDS_IN_A_CLAUSE: usize = MOST_WORDS / WINDOW;
const PASSAGES_IN_A_BATCH: usize = 16;

/// The probability of each of [`Relation::ALL`]. What is left is that of no relation.
pub type Chances = [f32; Relation::ALL.len()];

impl Network {
    /// For each sentence, the bytes at which its second and later clauses start.
    pub fn clause_starts(&self, sentences: &[Vec<Morpheme>]) -> Result<Vec<Vec<usize>>> {
        let parts: Vec<_> = sentences.iter().flat_map(|sentence| sentence.chunks(MOST_WORDS)).collect();
        let mut are_ends = Vec::new();
        for batch in parts.chunks(PASSAGES_IN_A_BATCH) {
            let passages = batch.iter().map(|part| Passage::new(part, &self.encoder)).collect::<Result<Vec<_>>>()?;
            let words = self.read(&Vec::from_iter(&passages), &Pass::inference())?;
            are_ends.extend(self.are_ends(&words.vectors)?);
        }
        let mut are_ends = are_ends.into_iter();
        let is_spoken = |word: &Morpheme| word.surface.contains(char::is_alphanumeric);
        let starts = |sentence: &Vec<Morpheme>| {
            let last_spoken = sentence.iter().rposition(is_spoken).unwrap_or(0);
            let (mut starts, mut has_words) = (Vec::new(), false);
            for ((index, word), is_end) in sentence.iter().enumerate().zip(&mut are_ends) {
                has_words |= is_spoken(word);
                // Marks alone make no clause.
                if is_end && has_words && index < last_spoken {
                    starts.push(sentence[index + 1].bytes.start);
                    has_words = false;
                }
            }
            starts
        };
        Ok(sentences.iter().map(starts).collect())
    }

    /// The chances for each pair of nearby clauses, by their indices. `clauses` are in order.
    pub fn relations(&self, morphemes: &[Morpheme], clauses: &[Range<usize>]) -> Result<BTreeMap<[usize; 2], Chances>> {
        let n_before = |byte: usize| morphemes.partition_point(|word| word.bytes.start < byte);
        let words = clauses.iter().map(|clause| &morphemes[n_before(clause.start)..n_before(clause.end)]);
        let clauses: Vec<_> = words.enumerate().filter(|(_, words)| !words.is_empty()).collect();
        if clauses.len() < 2 {
            return Ok(BTreeMap::new());
        }
        let (size, mut found) = (WINDOW.min(clauses.len()), BTreeMap::<_, Vec<Vec<f32>>>::new());
        let last_start = clauses.len() - size;
        let starts = (0..last_start).step_by(STRIDE).chain([last_start]);
        for batch in Vec::from_iter(starts.map(|start| &clauses[start..start + size])).chunks(PASSAGES_IN_A_BATCH) {
            let windows = batch.iter().map(|window| self.window(window)).collect::<Result<Vec<_>>>()?;
            let words = self.read(&Vec::from_iter(windows.iter().map(|(passage, _)| passage)), &Pass::inference())?;
            let divided: Vec<_> = windows.iter().map(|(passage, clauses)| (passage, &clauses[..])).collect();
            let Some(scores) = self.relation_scores(&words, &divided, &Pass::inference())? else { continue };
            let pairs = batch.iter().flat_map(|window| clause_pairs(size).map(|pair| pair.map(|at| window[at].0)));
            pairs.zip(chances(&scores)?).for_each(|(pair, chances)| found.entry(pair).or_default().push(chances));
        }
        let mean = |rows: Vec<Vec<f32>>| {
            std::array::from_fn(|at| rows.iter().map(|row| row[1 + at]).sum::<f32>() / rows.len() as f32)
        };
        Ok(found.into_iter().map(|(pair, rows)| (pair, mean(rows))).collect())
    }

    /// Some clauses as a passage, and the words of each.
    fn window(&self, clauses: &[(usize, &[Morpheme])]) -> Result<(Passage, Vec<Range<usize>>)> {
        let (mut morphemes, mut spans) = (Vec::new(), Vec::new());
        for (_, words) in clauses {
            let (start, middle) = (morphemes.len(), words.len().min(MOST_WORDS_IN_A_CLAUSE) / 2);
            let n_left_out = words.len().saturating_sub(MOST_WORDS_IN_A_CLAUSE);
            morphemes.extend(words[..middle].iter().chain(&words[middle + n_left_out..]).cloned());
            spans.push(start..morphemes.len());
        }
        Ok((Passage::new(&morphemes, &self.encoder)?, spans))
    }
}
