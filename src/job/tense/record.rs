//! A sentence's tense as a record, and as text.

use serde::Serialize;

use super::Placed;
use crate::corpus::Location;
use crate::job::json_line;
use crate::tense::{Class, Clause};

#[derive(Clone, Debug, Serialize)]
pub struct ClauseRecord<'a> {
    pub tense: Option<&'static str>,
    pub perfect: bool,
    pub progressive: bool,
    pub class: Class,
    pub head: usize,
    /// The verb group as one text, as its words, and as their positions.
    pub verbs: String,
    pub words: Vec<&'a str>,
    pub positions: Vec<usize>,
}

/// One clause, with its sentence.
#[derive(Clone, Debug, Serialize)]
pub struct Record<'a> {
    #[serde(flatten)]
    pub clause: ClauseRecord<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_id: Option<&'a str>,
    #[serde(flatten)]
    pub location: &'a Location,
    pub index: usize,
    pub text: &'a str,
    /// All of the sentence's, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clauses: Option<Vec<ClauseRecord<'a>>>,
}

impl<'a> Placed<'a> {
    /// A record for the main clause, or for every clause.
    pub fn records(self, of_all_clauses: bool) -> Vec<Record<'a>> {
        match of_all_clauses {
            true => self.sentence.clauses().map(|clause| self.record(clause)).collect(),
            false => vec![self.record(&self.sentence.main_clause())],
        }
    }

    /// A sentence's output with its line ends; or what stands in the place of one that failed.
    pub fn render(placed: Option<Self>, with_clauses: bool, as_json: bool) -> String {
        let Some(placed @ Self { sentence, .. }) = placed else {
            return if as_json { "null\n" } else { "\n" }.to_owned();
        };
        let (main, text) = (sentence.main_clause(), sentence.text());
        if as_json {
            let clauses = with_clauses.then(|| sentence.clauses().map(|clause| placed.clause(clause)).collect());
            json_line(&Record { clauses, ..placed.record(&main) })
        } else if with_clauses {
            let lines = sentence.clauses().map(|clause| format!("  {}: {}\n", clause.class, sentence.verbs(clause)));
            format!("{text}\n{}", String::from_iter(lines))
        } else {
            format!("{}\t{}\t{text}\n", main.class, sentence.verbs(&main))
        }
    }

    fn record(self, clause: &Clause) -> Record<'a> {
        let Self { sentence, location, index } = self;
        Record {
            clause: self.clause(clause),
            sent_id: sentence.id.as_deref(),
            location,
            index,
            text: sentence.text(),
            clauses: None,
        }
    }

    fn clause(self, clause @ Clause { head, class, verbs }: &Clause) -> ClauseRecord<'a> {
        ClauseRecord {
            tense: class.tense().map(|tense| tense.name()),
            perfect: class.is_perfect(),
            progressive: class.is_progressive(),
            class: *class,
            head: *head,
            verbs: self.sentence.verbs(clause),
            words: verbs.iter().map(|&position| self.sentence.word(position)).collect(),
            positions: verbs.to_vec(),
        }
    }
}
