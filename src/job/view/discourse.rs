//! A discourse document to edit, and two to adjudicate.

use serde::Serialize;

use crate::discourse::score::adjudication::{Difference, Row};
use crate::discourse::score::{Comparison, Report};
use crate::discourse::{self, Arc, Document, Scheme};
use crate::draw::discourse::Diagram;
use crate::job::Result;

#[derive(Serialize)]
pub struct Outline<'a> {
    units: Vec<Unit<'a>>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Unit<'a> {
    id: usize,
    text: &'a str,
    ends_sentence: bool,
    ends_paragraph: bool,
    /// The primary one comes first.
    arcs: Vec<DrawnArc<'a>>,
}

#[derive(Serialize)]
struct DrawnArc<'a> {
    head: usize,
    relation: &'a str,
    is_multinuclear: bool,
    is_further: bool,
    lane: Option<usize>,
    /// The parser's confidence, if it is low.
    doubt: Option<f64>,
}

#[derive(Serialize)]
struct Problem {
    unit: usize,
    is_fault: bool,
    message: String,
}

impl<'a> Outline<'a> {
    /// `doubt` tells of a unit's primary arc.
    pub fn new(document: &'a Document, scheme: Option<&Scheme>, doubt: impl Fn(usize) -> Option<f64>) -> Self {
        let diagram = Diagram::arcs(document);
        let units = document.ids().map(|id| Unit::new(document, &diagram, id, doubt(id))).collect();
        Self { units, problems: problems(document, scheme) }
    }

    /// Puts a remark on the whole document before its problems.
    pub fn warn(&mut self, message: String) {
        self.problems.insert(0, Problem { unit: 1, is_fault: false, message });
    }
}

impl<'a> Unit<'a> {
    fn new(document: &'a Document, diagram: &Diagram, id: usize, doubt: Option<f64>) -> Self {
        let drawn = |arc: &'a Arc| {
            let is_further = document.arc_of(id) != Some(arc);
            DrawnArc {
                head: arc.head,
                relation: &arc.relation,
                is_multinuclear: arc.is_multinuclear(),
                is_further,
                lane: diagram.lane_of(arc),
                doubt: doubt.filter(|_| !is_further),
            }
        };
        let mut arcs: Vec<_> = document.arcs_into(id).into_iter().map(drawn).collect();
        arcs.sort_by_key(|arc| arc.is_further);
        let discourse::Unit { text, ends_sentence, ends_paragraph, .. } = document.unit(id);
        Self { id, text, ends_sentence: *ends_sentence, ends_paragraph: *ends_paragraph, arcs }
    }
}

fn problems(document: &Document, scheme: Option<&Scheme>) -> Vec<Problem> {
    let problem = |discourse::Problem { unit, rule, message }| Problem { unit, is_fault: rule.is_fault(), message };
    discourse::check(document, scheme).into_iter().map(problem).collect()
}

/// Two annotations and the adjudicated one, side by side.
#[derive(Serialize)]
pub struct Compared<'a> {
    scores: Option<Scores>,
    segmentation: f64,
    /// Of the adjudicated document.
    problems: Vec<Problem>,
    rows: Vec<ComparedRow<'a>>,
}

#[derive(Serialize)]
struct Scores {
    uas: f64,
    las: f64,
    kappa: f64,
}

#[derive(Serialize)]
struct ComparedRow<'a> {
    differences: &'a [Difference],
    is_settled: bool,
    is_taken: [bool; 2],
    is_outdated: bool,
    units: [Vec<Unit<'a>>; 3],
}

impl<'a> Compared<'a> {
    /// Takes each row of their adjudication with whether it is outdated.
    pub fn new(sides: [&'a Document; 3], rows: impl Iterator<Item = (&'a Row, bool)>) -> Result<Self> {
        let (report, diagrams) = (Report::of(&[Comparison::new(sides[0], sides[1])?]), sides.map(Diagram::arcs));
        let row = |(row, is_outdated): (&'a Row, bool)| ComparedRow {
            differences: &row.differences,
            is_settled: row.is_settled,
            is_taken: row.is_taken,
            is_outdated,
            units: std::array::from_fn(|side| {
                row.units[side].clone().map(|id| Unit::new(sides[side], &diagrams[side], id, None)).collect()
            }),
        };
        Ok(Self {
            scores: report.trees.map(|trees| Scores { uas: trees.uas, las: trees.las, kappa: trees.kappa }),
            segmentation: report.segmentation.f1,
            problems: problems(sides[2], None),
            rows: rows.map(row).collect(),
        })
    }
}
