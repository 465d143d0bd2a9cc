//! A whole study, and its relations as a table of features.

use std::io::Write;

use serde::Serialize;

use super::{Relation, Selection, Study, Table, Transition};
use crate::table::csv_line;

/// The senses and transitions to look into. Where it names none, the commonest are taken.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub senses: Vec<String>,
    pub transitions: Vec<Transition>,
    pub comparison: Option<[String; 2]>,
}

/// Every analysis of the paper.
#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    pub selection: &'a Selection,
    pub relations: usize,
    pub shifts: Table<'a>,
    pub reported_speech: Table<'a>,
    pub distributions: Vec<Table<'a>>,
    pub across_senses: Vec<Table<'a>>,
    pub comparison: Option<Table<'a>>,
}

impl<'a> Report<'a> {
    /// Fails if the focus names a sense that no selected relation has.
    pub fn new(
        relations: &'a [Relation],
        selection: &'a Selection,
        focus: &Focus,
        n_examples: usize,
    ) -> Result<Self, String> {
        let study = Study::new(relations, selection, n_examples);
        let senses = match &focus.senses[..] {
            [] => [&study.all].into_iter().chain(&study.senses).collect(),
            names => names.iter().map(|name| study.sense(name)).collect::<Result<Vec<_>, _>>()?,
        };
        let transitions = match &focus.transitions[..] {
            [] => study.commonest_shifts().into_iter().take(3).collect(),
            transitions => transitions.to_vec(),
        };
        let pair = match &focus.comparison {
            Some([first, second]) => Some((study.sense(first)?, study.sense(second)?)),
            None => study.senses.first().zip(study.senses.get(1)),
        };
        Ok(Self {
            selection,
            relations: study.n_relations(),
            shifts: study.shifts(),
            reported_speech: study.reported_speech(),
            distributions: senses.into_iter().map(|sense| study.distribution(sense)).collect(),
            across_senses: transitions.into_iter().map(|transition| study.across_senses(transition)).collect(),
            comparison: pair.map(|(first, second)| study.comparison(first, second)),
        })
    }

    /// The tables that a focus asks for, or else the three that sum the study up.
    pub fn tables(&self, focus: &Focus) -> Vec<&Table<'a>> {
        let mut tables = Vec::from_iter(self.distributions.iter().take(focus.senses.len()));
        tables.extend(self.across_senses.iter().take(focus.transitions.len()));
        tables.extend(self.comparison.iter().filter(|_| focus.comparison.is_some()));
        if tables.is_empty() {
            tables.extend([&self.shifts, &self.distributions[0], &self.reported_speech]);
        }
        tables
    }
}

/// Writes CSV with a row for each selected relation.
pub fn write_features(relations: &[Relation], selection: &Selection, mut out: impl Write) -> std::io::Result<()> {
    const OF_RELATION: [&str; 6] = ["document", "type", "sense", "between_sentences", "shift", "transition"];
    const OF_ARGUMENT: [&str; 8] =
        ["class", "tense", "perfect", "progressive", "reported", "sentence", "verbs", "text"];
    let of_arguments =
        ["arg1", "arg2"].iter().flat_map(|argument| OF_ARGUMENT.map(|name| format!("{argument}_{name}")));
    let mut text = csv_line(OF_RELATION.map(str::to_owned).into_iter().chain(of_arguments));
    let flag = |value| u8::from(value).to_string();
    for relation in relations.iter().filter(|relation| selection.admits(relation)) {
        let transition = selection.transition(relation);
        let mut cells = vec![
            relation.document.clone(),
            relation.kind.clone().unwrap_or_default(),
            relation.senses_at(selection.level).join(";"),
            flag(relation.is_between_sentences()),
            transition.map(|transition| flag(transition.is_shift())).unwrap_or_default(),
            transition.map(|Transition { from, to }| format!("{from}>{to}")).unwrap_or_default(),
        ];
        for argument in &relation.arguments {
            let class = selection.class(argument);
            cells.extend([class.to_string(), class.tense().map_or("", |tense| tense.name()).to_owned()]);
            cells.extend([class.is_perfect(), class.is_progressive(), argument.is_reported].map(flag));
            cells.extend([argument.sentence.to_string(), argument.verbs.clone(), argument.text.clone()]);
        }
        text += &csv_line(cells);
    }
    out.write_all(text.as_bytes())
}
