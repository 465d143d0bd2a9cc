//! GUM's `.rsd`: number, text, height, two spare columns, features, head, relation, secondary edges, signals.

use serde_json::Value;

use super::read::{Fault, assemble, expect_id, filled, number};
use super::signal::{self, Room};
use super::without;
use crate::discourse::{Arc, Document, Nuclearity, ROOT, Unit};

const SPARE_COLUMNS: [&str; 2] = ["column4", "column5"];
const SENTENCE: &str = "sid";
const PARAGRAPH: &str = "pid";
/// Stands between a feature that comes again, as in `caption=caption|caption`, and its position. No feature has it.
const REPEAT: char = '|';
/// GUM numbers no paragraphs, but gives the first unit of each block one of these features.
const BLOCK_STARTS: [&str; 4] = ["para", "heading", "item", "caption"];

/// Whether a feature is counted afresh from the ends of sentences or paragraphs when it is written.
pub fn is_renumbered(key: &str) -> bool {
    key == SENTENCE || key == PARAGRAPH
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let (mut units, mut arcs, mut room) = (Vec::new(), Vec::new(), Room::in_proportion_to(text));
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let mut cells = line.split('\t');
        let [id, words, height, fourth, fifth, features, head, label, edges, signals] =
            std::array::from_fn(|_| cells.next().unwrap_or(&line[line.len()..]));
        if head.is_empty() && label.is_empty() || cells.any(|cell| filled(cell).is_some()) {
            return Err(Fault::at(line, "expected 10 columns with tabs between them"));
        }
        units.push(unit(words, [fourth, fifth], features));
        expect_id(id, units.len())?;
        if let Some(head) = filled(head) {
            let mut arc = labelled(number(head, "a head's number")?, units.len(), label);
            arc.height = optional_height(height)?.filter(|_| arc.head != ROOT);
            arc.signals = signal::read(signals, &mut room)?;
            arcs.push((arc, head));
        }
        for edge in filled(edges).into_iter().flat_map(|edges| edges.split('|')) {
            arcs.push((secondary_arc(edge, units.len(), &mut room)?, edge));
        }
    }
    let block_ends = block_ends(units.iter());
    for at in 0..units.len() {
        let ends = |key| {
            units[at]
                .fields
                .get(key)
                .is_some_and(|own| units.get(at + 1).is_none_or(|next| next.fields.get(key) != Some(own)))
        };
        (units[at].ends_sentence, units[at].ends_paragraph) = (ends(SENTENCE), ends(PARAGRAPH) || block_ends[at]);
    }
    // A number that stands alone says no more than the ends do.
    for unit in units.iter_mut().filter(|unit| unit.fields.keys().all(|key| is_renumbered(key))) {
        unit.fields.clear();
    }
    assemble(units, arcs)
}

fn block_ends<'a>(units: impl Iterator<Item = &'a Unit> + Clone) -> Vec<bool> {
    let starts = units.map(|unit| BLOCK_STARTS.iter().any(|&key| unit.fields.get(key).is_some_and(Value::is_string)));
    starts.clone().skip(1).chain([starts.into_iter().any(|is_start| is_start)]).collect()
}

fn unit(words: &str, spare: [&str; 2], features: &str) -> Unit {
    let mut unit = Unit::new(words);
    let spare = SPARE_COLUMNS.into_iter().zip(spare).filter_map(|(key, cell)| Some((key, filled(cell)?.into())));
    let features = filled(features).into_iter().flat_map(|features| features.split('|'));
    let features =
        features.map(|pair| pair.split_once('=').map_or((pair, Value::Bool(true)), |(key, value)| (key, value.into())));
    for (key, value) in spare.chain(features) {
        let is_repeat = unit.fields.contains_key(key);
        unit.fields.insert(if is_repeat { format!("{key}{REPEAT}{}", unit.fields.len()) } else { key.into() }, value);
    }
    unit
}

fn optional_height(cell: &str) -> Result<Option<u32>, Fault<'_>> {
    filled(cell).map(|height| number(height, "an attachment height")).transpose()
}

fn secondary_arc<'a>(edge: &'a str, dependent: usize, room: &mut Room) -> Result<Arc, Fault<'a>> {
    let mut parts = edge.splitn(5, ':');
    let [head, relation, dependent_height, height, signals] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    Ok(Arc {
        is_secondary: true,
        height: optional_height(height)?,
        dependent_height: optional_height(dependent_height)?,
        signals: signal::read(signals, room)?,
        ..Arc::new(number(head, "a secondary edge's head")?, dependent, relation)
    })
}

/// An arc from a label that may end in `_r` for a satellite or `_m` for a nucleus.
pub fn labelled(head: usize, dependent: usize, label: &str) -> Arc {
    let (relation, nuclearity) = match label.trim().rsplit_once('_') {
        Some((relation, "r")) => (relation, Some(Nuclearity::Satellite)),
        Some((relation, "m")) => (relation, Some(Nuclearity::Nucleus)),
        _ => (label.trim(), None),
    };
    Arc { nuclearity, ..Arc::new(head, dependent, relation) }
}

/// The reverse of [`labelled`].
pub fn label(arc: &Arc) -> String {
    arc.relation.clone() + arc.nuclearity.map_or("", |_| if arc.is_multinuclear() { "_m" } else { "_r" })
}

/// A field's value as it can stand in a table's cell.
pub fn cell(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.replace(['\t', '\n', '\r'], " "))
}

pub fn write(document: &Document) -> String {
    let words: Vec<&str> = document.units().flat_map(Unit::signal_tokens).collect();
    let sentences = document.has_sentences().then(|| (SENTENCE, document.sentence_numbers()));
    let needs_numbers =
        document.units().zip(block_ends(document.units())).any(|(unit, end)| unit.ends_paragraph && !end);
    let paragraphs = needs_numbers.then(|| (PARAGRAPH, document.paragraph_numbers()));
    let or_blank = |text: String| if text.is_empty() { "_".to_owned() } else { text };
    let height = |height: Option<u32>| or_blank(height.map(|height| height.to_string()).unwrap_or_default());
    let line = |id: usize| {
        let (unit, arc) = (document.unit(id), document.arc_of(id));
        let mut features = unit.fields.clone();
        let [fourth, fifth] = SPARE_COLUMNS.map(|key| or_blank(features.shift_remove(key).iter().map(cell).collect()));
        features
            .extend(sentences.iter().chain(&paragraphs).map(|(key, numbers)| (key.to_string(), numbers[id].into())));
        let feature = |(key, value): (&String, &Value)| match (key.split(REPEAT).next().unwrap_or(key), value) {
            (key, Value::Bool(true)) => key.to_owned(),
            (key, _) => format!("{key}={}", cell(value)),
        };
        let edge = |edge: &Arc| {
            let (from, to, signals) =
                (height(edge.dependent_height), height(edge.height), signal::write(&edge.signals, &words));
            format!("{}:{}:{from}:{to}:{signals}", edge.head, without(&edge.relation, ":|"))
        };
        let edges = document.arcs_into(id).into_iter().filter(|edge| arc.is_none_or(|arc| !std::ptr::eq(arc, *edge)));
        let cells = [
            id.to_string(),
            unit.text.clone(),
            height(arc.and_then(|arc| if arc.head == ROOT { Some(0) } else { arc.height })),
            fourth,
            fifth,
            or_blank(features.iter().map(feature).collect::<Vec<_>>().join("|")),
            or_blank(arc.map(|arc| arc.head.to_string()).unwrap_or_default()),
            or_blank(arc.map(label).unwrap_or_default()),
            or_blank(edges.map(edge).collect::<Vec<_>>().join("|")),
            signal::write(arc.map_or(&[], |arc| &arc.signals), &words),
        ];
        cells.map(|cell| without(&cell, "")).join("\t") + "\n"
    };
    document.ids().map(line).collect()
}
