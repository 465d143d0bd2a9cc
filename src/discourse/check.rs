//! Faults in annotation: those of any tree, and breaches of a scheme's own rules.

use std::borrow::Cow;

use petgraph::visit::EdgeFiltered;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::format::mistyped_groups;
use super::scheme::label_key;
use super::{Arc, Document, Nuclearity, ROOT, Rst, Scheme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Cycle,
    Unattached,
    SecondRoot,
    SeveralHeads,
    EmptyUnit,
    GroupType,
    UnknownLabel,
    RootLabel,
    Chain,
    Once,
    WithinSentence,
    CrossingArcs,
    SeveralSatellites,
    LostCharacter,
}

impl Rule {
    /// The others are irregularities that some corpora allow.
    pub fn is_fault(self) -> bool {
        self < Self::CrossingArcs
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub unit: usize,
    pub rule: Rule,
    pub message: String,
}

/// A document's faults and irregularities, in the order of their units.
pub fn check(document: &Document, scheme: Option<&Scheme>) -> Vec<Problem> {
    let mut checker = Checker { document, scheme, problems: Vec::new() };
    if document.is_meant_as_tree() {
        checker.attachment();
        checker.roots();
        checker.irregular_shapes();
    }
    // PDTB-style relations may run in circles.
    if document.is_meant_as_tree() || scheme.is_some_and(|scheme| scheme.graph) {
        checker.cycles();
    }
    checker.groups();
    checker.text();
    checker.labels();
    checker.problems.sort_by_key(|problem| (problem.unit, problem.rule));
    checker.problems
}

/// The scheme to check each document against: its header, or else the built-in scheme that the documents share,
/// since one short document may fit several.
pub fn schemes_of(documents: &[Document]) -> Vec<Option<Cow<'static, Scheme>>> {
    let shared = Scheme::recognize(documents);
    let built_in = |document: &Document| {
        let is_spelt_in =
            |scheme: &Scheme, arc: &Arc| scheme.relation(&arc.relation).is_some_and(|r| r.name == arc.relation);
        let fits = |scheme: &&Scheme| {
            3 * document.arcs().filter(|arc| is_spelt_in(scheme, arc)).count() >= 2 * document.arcs().count()
        };
        shared.filter(fits).or_else(|| Scheme::recognize([document])).map(Cow::Borrowed)
    };
    documents
        .par_iter()
        .map(|document| Scheme::declared_in(document).map(Cow::Owned).or_else(|| built_in(document)))
        .collect()
}

struct Checker<'a> {
    document: &'a Document,
    scheme: Option<&'a Scheme>,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn report(&mut self, unit: usize, rule: Rule, message: impl Into<String>) {
        self.problems.push(Problem { unit, rule, message: message.into() });
    }

    fn attachment(&mut self) {
        for unit in self.document.ids() {
            match self.document.arcs_into(unit).iter().filter(|arc| !arc.is_secondary).count() {
                0 => self.report(unit, Rule::Unattached, "unattached"),
                1 => {}
                _ if self.scheme.is_some_and(|scheme| scheme.graph) => {}
                n_heads => self.report(unit, Rule::SeveralHeads, format!("has {n_heads} heads")),
            }
        }
    }

    fn cycles(&mut self) {
        let primary = EdgeFiltered::from_fn(self.document.graph(), |edge| !edge.weight().is_secondary);
        for mut units in petgraph::algo::kosaraju_scc(&primary).into_iter().filter(|units| units.len() > 1) {
            units.sort_unstable();
            let names: Vec<String> = units.iter().map(|unit| unit.index().to_string()).collect();
            self.report(units[0].index(), Rule::Cycle, format!("cycle through units {}", names.join(", ")));
        }
        for arc in self.document.primary_arcs().filter(|arc| arc.head == arc.dependent) {
            self.report(arc.dependent, Rule::Cycle, "cycle: it is its own head");
        }
    }

    fn has_root_label(&self, arc: &Arc) -> bool {
        label_key(&arc.relation) == "root"
            || self.scheme.and_then(|s| s.relation(&arc.relation)).is_some_and(|r| r.root)
    }

    fn roots(&mut self) {
        let roots = self.document.arcs_from(ROOT);
        let rank = |arc: &Arc| (!self.has_root_label(arc), self.document.arcs_from(arc.dependent).is_empty());
        let main = roots.iter().min_by_key(|arc| rank(arc)).map_or(ROOT, |arc| arc.dependent);
        let allows_several = self.scheme.is_some_and(|scheme| scheme.several_roots);
        for arc @ Arc { head, dependent, relation, .. } in self.document.primary_arcs() {
            match (*head == ROOT, self.has_root_label(arc)) {
                (true, _) if *dependent != main && !allows_several => {
                    self.report(*dependent, Rule::SecondRoot, format!("second root, beside unit {main}"))
                }
                (true, false) => {
                    self.report(*dependent, Rule::RootLabel, format!("is the root but is labelled {relation}"))
                }
                (false, true) => self.report(
                    *dependent,
                    Rule::RootLabel,
                    format!("is labelled {relation} but its head is unit {head}"),
                ),
                _ => {}
            }
        }
    }

    fn irregular_shapes(&mut self) {
        for (arc, _) in self.document.crossings() {
            self.report(arc.dependent, Rule::CrossingArcs, format!("its arc from unit {} crosses another", arc.head));
        }
        let rst = Rst::of(self.document);
        for node in &rst.nodes {
            let n = node
                .children
                .iter()
                .filter(|&&child| rst.nodes[child].nuclearity == Some(Nuclearity::Satellite))
                .count();
            if n > 1 {
                self.report(node.head, Rule::SeveralSatellites, format!("heads a node with {n} satellites"));
            }
        }
    }

    fn groups(&mut self) {
        for (unit, id) in mistyped_groups(self.document) {
            let message = format!("group {id} is read as multinuclear, though its type or the header says otherwise");
            self.report(unit, Rule::GroupType, message);
        }
    }

    fn text(&mut self) {
        for (id, unit) in self.document.ids().zip(self.document.units()) {
            if unit.text.is_empty() {
                self.report(id, Rule::EmptyUnit, "has no text");
            } else if unit.text.contains(char::REPLACEMENT_CHARACTER) {
                self.report(id, Rule::LostCharacter, "has U+FFFD where a character was lost");
            }
        }
    }

    fn labels(&mut self) {
        let Some(scheme) = self.scheme else { return };
        let sentences = self.document.sentence_numbers();
        let (mut first_uses, mut last_links) = (FxHashMap::default(), FxHashMap::default());
        for arc in self.document.ids().flat_map(|unit| self.document.arcs_into(unit)) {
            let Arc { head, dependent, relation: label, .. } = arc;
            let Some(relation) = scheme.relation(label) else {
                if !self.has_root_label(arc) {
                    self.report(
                        *dependent,
                        Rule::UnknownLabel,
                        format!("unknown label `{label}`: not in {}", scheme.name),
                    );
                }
                continue;
            };
            if arc.is_secondary || *head == ROOT {
                continue;
            }
            let first = *first_uses.entry(&relation.name).or_insert(*dependent);
            if relation.once && first != *dependent {
                self.report(*dependent, Rule::Once, format!("{label} should occur once, and unit {first} has it too"));
            }
            if let Some(last) =
                last_links.insert((&relation.name, head, dependent > head), dependent).filter(|_| relation.chain)
            {
                self.report(
                    *dependent,
                    Rule::Chain,
                    format!("{label} should form a chain, but unit {head} heads unit {last} too"),
                );
            }
            if relation.within_sentence && sentences[*head] != sentences[*dependent] {
                self.report(
                    *dependent,
                    Rule::WithinSentence,
                    format!("{label} joins it to unit {head}, in another sentence"),
                );
            }
        }
    }
}
