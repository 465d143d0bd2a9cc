//! Clauses and their relations, from the trained network.

use std::ops::Range;

use super::{Cues, Related, running_text, trees};
use crate::discourse::{Document, Unit};
use crate::japanese::Network;
use crate::neural::Result;
use crate::text::japanese::{Analyzer, Composed};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub network: &'a Network,
    pub analyzer: &'a Analyzer,
    pub cues: &'a Cues,
}

impl Reader<'_> {
    /// The clauses of each sentence, which together are its text.
    pub fn clauses<'t>(&self, sentences: &[&'t str]) -> Result<Vec<Vec<&'t str>>> {
        let morphemes: Vec<_> = sentences.iter().map(|text| self.analyzer.morphemes(text, 0..text.len())).collect();
        let cut = |(text, starts): (&&'t str, Vec<usize>)| {
            let mut start = 0;
            starts.into_iter().chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
        };
        Ok(sentences.iter().zip(self.network.clause_starts(&morphemes)?).map(cut).collect())
    }

    /// The related pairs among some clauses that follow one another.
    pub fn relate(&self, clauses: &[&str]) -> Result<Vec<Related>> {
        let composed: Vec<_> = clauses.iter().map(|clause| Composed::new(clause.trim()).text).collect();
        let (clauses, text) = (Vec::from_iter(composed.iter().map(|clause| &**clause)), composed.concat());
        let spans = clauses.iter().scan(0, |end, clause| Some(std::mem::replace(end, *end + clause.len())..*end));
        let found = self.network.relations(&self.analyzer.morphemes(&text, 0..text.len()), &Vec::from_iter(spans))?;
        let decide = |(pair, chances)| self.cues.clause_rules().decide(pair, chances, &clauses);
        Ok(found.into_iter().filter_map(decide).collect())
    }

    /// As [`parse`](super::parse), with the arcs of cause, contrast and condition that the network sees. The units
    /// may be sentences or clauses.
    pub fn parse(&self, document: &mut Document) -> Result<()> {
        let (units, mut related) = (Vec::from_iter(document.units()), Vec::new());
        let mut n_before = 0;
        for paragraph in units.split_inclusive(|unit| unit.ends_paragraph) {
            related.extend(self.relate_units(paragraph, n_before..n_before + paragraph.len())?);
            n_before += paragraph.len();
        }
        trees::attach(document, self.cues, self.analyzer, Some(&related));
        Ok(())
    }

    /// The relations between clauses of different units, by the indices of those units.
    fn relate_units(&self, units: &[&Unit], indices: Range<usize>) -> Result<Vec<Related>> {
        if units.len() < 2 {
            return Ok(Vec::new());
        }
        let texts: Vec<_> = units.iter().map(|unit| running_text(unit)).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let are_clauses = trees::sentences(units).len() < units.len();
        let clauses = if are_clauses { texts.iter().map(|&text| vec![text]).collect() } else { self.clauses(&texts)? };
        let owners: Vec<_> = indices.zip(&clauses).flat_map(|(unit, own)| own.iter().map(move |_| unit)).collect();
        let related = self.relate(&clauses.concat())?.into_iter();
        let between_units = related.map(|one| Related { clauses: one.clauses.map(|clause| owners[clause]), ..one });
        Ok(between_units.filter(|one| one.clauses[0] != one.clauses[1]).collect())
    }
}
