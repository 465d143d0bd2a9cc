//! SciDTB's JSON: `{"root": [{"id", "parent", "text", "relation"}, ...]}`, with the root as entry 0.

use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Deserializer, Value};

use super::read::{Fault, assemble, split_at};
use crate::discourse::{Arc, Document, Fields, Format, ROOT, Unit};

const OWN_KEYS: [&str; 4] = ["id", "parent", "text", "relation"];
const NO_RELATION: &str = "null";

pub fn split(text: &str) -> Vec<&str> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    split_at(text, std::iter::from_fn(|| values.next()?.ok().map(|_| values.byte_offset())))
}

pub fn object(text: &str) -> Result<Fields, Fault<'_>> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        Fault::at_line(text, error.line(), error.column(), message.split(" at line ").next().unwrap_or_default())
    })
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let mut fields = object(text)?;
    let Some(Value::Array(entries)) = fields.shift_remove("root") else {
        return Err(Fault::at(text, "expected a list of units under \"root\""));
    };
    let mut places = text.match_indices("\"id\"").map(|(_, place)| place);
    let (mut root, mut units, mut arcs) = (None, Vec::new(), Vec::new());
    for entry in entries {
        let place = places.next().unwrap_or(text);
        let lacks = |key| Fault::at(place, format!("the entry after unit {} has no usable \"{key}\"", units.len()));
        let Value::Object(mut entry) = entry else { return Err(lacks("id")) };
        let [id, parent, spelling, relation] = OWN_KEYS.map(|key| entry.shift_remove(key).unwrap_or_default());
        let id = integer(&id).ok_or_else(|| lacks("id"))?;
        let parent = if parent.is_null() { -1 } else { integer(&parent).ok_or_else(|| lacks("parent"))? };
        let Value::String(spelling) = spelling else { return Err(lacks("text")) };
        let unit = Unit::from_marked(&spelling);
        let unit = Unit { fields: entry, spelling: Some(spelling), ..unit };
        if id == 0 && root.is_none() {
            root = Some(unit);
            continue;
        }
        units.push(unit);
        if id != units.len() as i64 {
            return Err(Fault::at(place, format!("expected unit {}, but found unit {id}", units.len())));
        }
        if let Ok(head) = usize::try_from(parent) {
            arcs.push((Arc::new(head, units.len(), relation.as_str().unwrap_or(NO_RELATION)), place));
        }
    }
    let mut document = assemble(units, arcs)?;
    document.fields = fields;
    if let Some(root) = root {
        *document.unit_mut(ROOT) = root;
    }
    Ok(document)
}

/// Annotation tools write some numbers as strings.
pub fn integer(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub fn write(document: &Document) -> String {
    let entry = |id: usize| {
        let (unit, arc) = (document.unit(id), document.arc_of(id));
        let marked = unit.marked();
        let spelling = unit.spelling.clone().filter(|spelling| Unit::from_marked(spelling).marked() == marked);
        let parent = arc.map_or(-1, |arc| arc.head as i64);
        let relation = arc.map_or(NO_RELATION, |arc| &arc.relation);
        let own = [Value::from(id), parent.into(), spelling.unwrap_or(marked).into(), relation.into()];
        Value::Object(followed_by(OWN_KEYS.map(String::from).into_iter().zip(own).collect(), &unit.fields))
    };
    let root = Fields::from_iter([("root".to_owned(), (0..=document.n_units()).map(entry).collect())]);
    let second_line = document.source_in(&[Format::Scidtb]).and_then(|text| text.lines().nth(1));
    let indent = second_line.map_or("\t", |line| &line[..line.len() - line.trim_ascii_start().len()]);
    let mut json = Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(indent.as_bytes()));
    followed_by(root, &document.fields).serialize(&mut json).expect("JSON values can be written to memory");
    String::from_utf8_lossy(&json.into_inner()).into_owned() + "\n"
}

fn followed_by(mut own: Fields, others: &Fields) -> Fields {
    for (key, value) in others {
        own.entry(key).or_insert_with(|| value.clone());
    }
    own
}
