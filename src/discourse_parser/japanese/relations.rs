//! From the network's probabilities for a pair of clauses to a relation and its direction.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cues::Expression;
use crate::kwdlc::{Direction, Relation};

/// `grammars/japanese-discourse.toml` explains each field.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClauseRules {
    pub unrelated: String,
    pub points: f32,
    pub points_for_confidence: f32,
    relations: BTreeMap<Relation, Rule>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    threshold: f32,
    backward: Option<Expression>,
    source: String,
    outcome: String,
}

/// A relation between two clauses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Related {
    /// Their indices, the earlier first.
    #[serde(skip)]
    pub clauses: [usize; 2],
    pub relation: Relation,
    pub direction: Direction,
    /// The network's probability, which for the built-in one is about that of a crowd's agreeing on it.
    pub confidence: f32,
}

impl ClauseRules {
    /// The relation that passes its threshold by most, if any does. `texts` are those of all the clauses.
    #[cfg(feature = "neural")]
    pub fn decide(&self, clauses: [usize; 2], chances: crate::japanese::Chances, texts: &[&str]) -> Option<Related> {
        let scored = self.relations.iter().map(|(&relation, rule)| (relation, rule, chances[relation as usize]));
        let passing = scored.filter(|(_, rule, confidence)| *confidence >= rule.threshold);
        let (relation, rule, confidence) =
            passing.max_by(|a, b| (a.2 - a.1.threshold).total_cmp(&(b.2 - b.1.threshold)))?;
        let direction = match &rule.backward {
            None => Direction::Neither,
            Some(cue) if cue.is_match(&clauses.map(|clause| texts[clause]).join("\n")) => Direction::Backward,
            Some(_) => Direction::Forward,
        };
        Some(Related { clauses, relation, direction, confidence: (confidence * 1e3).round() / 1e3 })
    }

    /// The label of an arc whose dependent is the earlier of two related clauses, or else the later.
    pub fn label(&self, related: &Related, is_earlier: bool) -> &str {
        let is_source = is_earlier != (related.direction == Direction::Backward);
        let rule = self.relations.get(&related.relation);
        rule.map_or(&self.unrelated, |rule| if is_source { &rule.source } else { &rule.outcome })
    }
}
