//! What a conversion loses. The written text is read back and compared, so nothing can go missing unsaid.

use std::fmt::{self, Display};

use serde_json::Value;

use super::format::is_renumbered;
use super::{Arc, Document, Format, ROOT, Rst, Signal, Unit};

/// One kind of information that did not survive, and the units it belonged to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub what: &'static str,
    /// Empty for what belongs to the whole document.
    pub units: Vec<usize>,
}

impl Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.units[..] {
            [] => write!(f, "{}", self.what),
            [unit] => write!(f, "{} (unit {unit})", self.what),
            [unit, others @ ..] => write!(f, "{} (unit {unit} and {} more)", self.what, others.len()),
        }
    }
}

impl Format {
    /// The document's text in this format, and what reading that text would not give back.
    pub fn convert(self, document: &Document) -> (String, Vec<Loss>) {
        let text = self.write(document);
        let extra_columns = document.source.iter().filter(|source| source.had_extra_columns);
        let extra_columns =
            extra_columns.map(|_| Loss { what: "the columns that DISRPT does not define", units: Vec::new() });
        if self.unchanged_source(document).is_some() {
            return (text, extra_columns.collect());
        }
        let mut losses = match self.read_one(&document.file, &text) {
            Ok(copy) if copy.n_units() == document.n_units() && self.split(&text).len() <= 1 => {
                document.losses_in(&copy)
            }
            Ok(_) => vec![Loss { what: "the division into units, and with it some arcs", units: Vec::new() }],
            Err(_) => vec![Loss { what: "the document, which cannot be read back from it", units: Vec::new() }],
        };
        let is_dependency_source = document.format().is_none_or(|own| !own.holds_constituents());
        if matches!(self, Self::Rs3 | Self::Rs4) && is_dependency_source {
            let units: Vec<usize> = document.crossings().iter().map(|(arc, _)| arc.dependent).collect();
            losses
                .extend((!units.is_empty()).then_some(Loss { what: "unbroken constituents, since arcs cross", units }));
        }
        let dropped = document.source.as_ref().and_then(|source| source.format.extras_lost_in(self, &source.text));
        losses.extend(dropped.map(|what| Loss { what, units: Vec::new() }));
        losses.extend(extra_columns);
        (text, losses)
    }
}

impl Document {
    /// What this document says and a copy with as many units does not.
    pub fn losses_in(&self, copy: &Document) -> Vec<Loss> {
        let mut losses = Vec::new();
        let mut note = |what, is_lost: &dyn Fn(usize) -> bool| {
            let units: Vec<usize> = self.ids().filter(|&id| is_lost(id)).collect();
            losses.extend((!units.is_empty()).then_some(Loss { what, units }));
        };
        let unit = |is_lost: fn(&Unit, &Unit) -> bool| move |id| is_lost(self.unit(id), copy.unit(id));
        note("text", &unit(|old, new| old.text != new.text));
        note("sentence ends", &unit(|old, new| old.ends_sentence && !new.ends_sentence));
        note("paragraph ends", &unit(|old, new| old.ends_paragraph && !new.ends_paragraph));
        note(
            "extra fields",
            &unit(|old, new| {
                !old.fields.iter().all(|(key, value)| {
                    new.fields.get(key).is_some_and(|kept| is_kept(value, kept) || is_renumbered(key))
                })
            }),
        );
        let is_lost_root = |id| self.head(id) == Some(ROOT) && copy.head(id).is_none();
        note("the root", &is_lost_root);
        note("heads", &|id| self.head(id) != copy.head(id) && !is_lost_root(id));
        let arc = |is_lost: fn(&Arc, &Arc) -> bool| {
            move |id| self.arc_of(id).zip(copy.arc_of(id)).is_some_and(|(old, new)| is_lost(old, new))
        };
        note("relation names", &arc(|old, new| old.relation != new.relation));
        note("nuclearity", &arc(|old, new| old.nuclearity.is_some() && old.nuclearity != new.nuclearity));
        if self.ids().any(arc(|old, new| old.height.is_some() && old.height != new.height)) {
            let (old, new) = (attachment_spans(self), attachment_spans(copy));
            note("the order of attachment", &|id| old[id] != new[id] && self.head(id) == copy.head(id));
        }
        note("secondary edges and further heads", &|id| further_arcs(self, id) != further_arcs(copy, id));
        note("signals", &|id| signals(self, id) != signals(copy, id));

        let mut note = |what, is_lost: bool| losses.extend(is_lost.then(|| Loss { what, units: Vec::new() }));
        note("the document's extra fields", self.fields.keys().any(|key| !copy.fields.contains_key(key)));
        note("the header", self.declared_relations.iter().any(|relation| !copy.declared_relations.contains(relation)));
        losses
    }
}

/// Tables give a number back as its digits.
fn is_kept(value: &Value, kept: &Value) -> bool {
    kept == value || value.is_number() && kept.as_str() == Some(&value.to_string())
}

/// The span of the constituent that each unit's arc forms.
fn attachment_spans(document: &Document) -> Vec<(usize, usize)> {
    let document = document.with_nuclearity();
    let rst = Rst::of(&document);
    let mut spans = vec![(0, 0); document.n_units() + 1];
    for node in &rst.nodes {
        node.children.iter().for_each(|&child| spans[rst.nodes[child].head] = node.span);
    }
    spans
}

fn further_arcs(document: &Document, id: usize) -> Vec<(usize, &str)> {
    let is_further = |arc: &&Arc| document.arc_of(id).is_none_or(|first| !std::ptr::eq(first, *arc));
    let arcs = document.arcs_into(id).into_iter().filter(is_further);
    let mut arcs: Vec<_> = arcs.map(|arc| (arc.head, &arc.relation[..])).collect();
    arcs.sort_unstable();
    arcs
}

fn signals(document: &Document, id: usize) -> Vec<&Signal> {
    let mut signals: Vec<_> = document.arcs_into(id).into_iter().flat_map(|arc| &arc.signals).collect();
    signals.sort_unstable();
    signals
}
