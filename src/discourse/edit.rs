//! Changes to a document. Cycles and second roots are let through, for the checker to report.

use petgraph::graph::NodeIndex;

use super::{Arc, Document, Fields, ROOT, Unit};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("there is no unit {0}")]
    NoSuchUnit(usize),
    #[error("unit {0} can only be split between two parts of its text")]
    BadSplit(usize),
}

impl Document {
    /// Makes the next write spell the document out afresh instead of repeating the text it was read from.
    /// Every edit does this.
    pub fn mark_changed(&mut self) {
        if let Some(source) = &mut self.source {
            source.is_current = false;
        }
    }

    pub fn unit_mut(&mut self, id: usize) -> &mut Unit {
        self.mark_changed();
        &mut self.graph[NodeIndex::new(id)]
    }

    pub fn fields_mut(&mut self) -> &mut Fields {
        self.mark_changed();
        &mut self.fields
    }

    /// Adds an arc beside any that its dependent has.
    pub fn add_arc(&mut self, arc: Arc) -> Result<(), EditError> {
        self.check_ends(&arc)?;
        self.mark_changed();
        self.link(arc);
        Ok(())
    }

    /// Gives a unit this head in place of any other. Its secondary arcs stay.
    pub fn attach(&mut self, arc: Arc) -> Result<(), EditError> {
        self.check_ends(&arc)?;
        self.detach(arc.dependent);
        self.add_arc(arc)
    }

    /// Leaves a unit without a head.
    pub fn detach(&mut self, id: usize) {
        if self.arc_of(id).is_some() {
            self.retain_arcs(|arc| arc.is_secondary || arc.dependent != id);
        }
    }

    pub fn retain_arcs(&mut self, keep: impl FnMut(&Arc) -> bool) {
        self.rearrange(|_, arcs| arcs.retain(keep));
    }

    /// Replaces all arcs.
    pub fn set_arcs(&mut self, new_arcs: Vec<Arc>) -> Result<(), EditError> {
        new_arcs.iter().try_for_each(|arc| self.check_ends(arc))?;
        self.rearrange(|_, arcs| *arcs = new_arcs);
        Ok(())
    }

    /// Replaces all units, and leaves no arcs.
    pub fn set_units(&mut self, new_units: Vec<Unit>) {
        self.rearrange(|units, arcs| {
            units.splice(1.., new_units);
            arcs.clear();
        });
    }

    /// Cuts a unit at a byte offset of its text. The first part keeps the arcs; the second is unattached.
    pub fn split_unit(&mut self, id: usize, offset: usize) -> Result<(), EditError> {
        self.check_unit(id)?;
        let parts = self.unit(id).text.split_at_checked(offset);
        let parts = parts.filter(|(before, after)| !before.trim().is_empty() && !after.trim().is_empty());
        let (before, after) = parts.ok_or(EditError::BadSplit(id))?;
        let first = Unit { fields: self.unit(id).fields.clone(), ..Unit::new(before) };
        let second = Unit { text: Unit::new(after).text, ..self.unit(id).clone() };
        let cut_word = (!before.ends_with(' ') && !after.starts_with(' '))
            .then(|| self.n_words_before(id) + first.signal_tokens().count());
        self.rearrange(|units, arcs| {
            units.splice(id..=id, [first, second]);
            renumber(arcs, |other| other + usize::from(other > id));
            renumber_tokens(arcs, |token| token + usize::from(cut_word.is_some_and(|cut| token > cut)));
        });
        Ok(())
    }

    /// Joins a unit to the next. The whole keeps the dependents of both, and the head of the one that governs.
    pub fn merge_units(&mut self, id: usize) -> Result<(), EditError> {
        [id, id + 1].into_iter().try_for_each(|id| self.check_unit(id))?;
        self.merge_units_as(id, self.seems_glued(id))
    }

    /// Whether a unit and the next meet in a script that is written without spaces.
    pub fn seems_glued(&self, id: usize) -> bool {
        self.unit(id).text.ends_with(is_unspaced) && self.unit(id + 1).text.starts_with(is_unspaced)
    }

    /// As [`merge_units`](Self::merge_units), where it is known whether a space stood between the two.
    pub fn merge_units_as(&mut self, id: usize, is_glued: bool) -> Result<(), EditError> {
        [id, id + 1].into_iter().try_for_each(|id| self.check_unit(id))?;
        let mut ancestors = std::iter::successors(self.head(id), |&unit| self.head(unit)).take(self.n_units());
        let second_governs = self.head(id).is_none() && self.head(id + 1).is_some_and(|head| head != id)
            || ancestors.any(|ancestor| ancestor == id + 1);
        let governed = if second_governs { id } else { id + 1 };
        let (first, second) = (self.unit(id), self.unit(id + 1));
        let glued_word = is_glued.then(|| self.n_words_before(id + 1));
        let mut whole = second.clone();
        whole.text = Unit::new(&[&first.text[..], &second.text].join(if is_glued { "" } else { " " })).text;
        whole.fields.extend(first.fields.clone());
        self.rearrange(|units, arcs| {
            units.splice(id..=id + 1, [whole]);
            arcs.retain(|arc| arc.is_secondary || arc.dependent != governed);
            renumber(arcs, |other| other - usize::from(other > id));
            arcs.retain(|arc| (arc.head, arc.dependent) != (id, id));
            // Two sets of heights cannot be told into one order.
            arcs.iter_mut().filter(|arc| arc.head == id).for_each(|arc| arc.height = None);
            renumber_tokens(arcs, |token| token - usize::from(glued_word.is_some_and(|glued| token > glued)));
        });
        Ok(())
    }

    /// Takes the graph apart, and builds it again from the changed units (the root first) and arcs.
    pub(super) fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Unit>, &mut Vec<Arc>)) {
        self.mark_changed();
        let (nodes, edges) = std::mem::take(&mut self.graph).into_nodes_edges();
        let mut units = nodes.into_iter().map(|node| node.weight).collect();
        let mut arcs = edges.into_iter().map(|edge| edge.weight).collect();
        change(&mut units, &mut arcs);
        for unit in units {
            self.graph.add_node(unit);
        }
        arcs.into_iter().for_each(|arc| self.link(arc));
    }

    /// Adds an arc whose ends are known to exist.
    pub(super) fn link(&mut self, arc: Arc) {
        self.graph.add_edge(NodeIndex::new(arc.head), NodeIndex::new(arc.dependent), arc);
    }

    fn check_unit(&self, id: usize) -> Result<(), EditError> {
        if self.ids().contains(&id) { Ok(()) } else { Err(EditError::NoSuchUnit(id)) }
    }

    fn check_ends(&self, arc: &Arc) -> Result<(), EditError> {
        self.check_unit(arc.dependent)?;
        if arc.head == ROOT { Ok(()) } else { self.check_unit(arc.head) }
    }

    fn n_words_before(&self, id: usize) -> usize {
        self.units().take(id - 1).map(|unit| unit.signal_tokens().count()).sum()
    }
}

fn renumber(arcs: &mut [Arc], new_id: impl Fn(usize) -> usize) {
    arcs.iter_mut().for_each(|arc| (arc.head, arc.dependent) = (new_id(arc.head), new_id(arc.dependent)));
}

fn renumber_tokens(arcs: &mut [Arc], new_position: impl Fn(usize) -> usize) {
    for signal in arcs.iter_mut().flat_map(|arc| &mut arc.signals) {
        signal.tokens.iter_mut().for_each(|token| *token = new_position(*token));
        signal.tokens.dedup();
    }
}

/// Kana, Chinese characters and their punctuation, which are written without spaces.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}
