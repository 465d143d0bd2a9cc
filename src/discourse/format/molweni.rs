//! Molweni's JSON: a list of dialogues, each with `edus`, and `relations` from a head `x` to a dependent `y`.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value, json};

use super::read::{Fault, assemble};
use super::scidtb::{integer, object};
use crate::discourse::{Arc, Document, ROOT, Unit};

pub fn detect(text: &str) -> bool {
    let opens_list = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
    opens_list && text.contains("\"edus\"")
}

/// The items of the list. From a fault on, the rest of the text is one item.
pub fn split(mut text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "[],\u{feff}".contains(c));
        if text.is_empty() {
            return items;
        }
        let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let end = values.next().and_then(Result::ok).map_or(text.len(), |_| values.byte_offset());
        items.push(&text[..end]);
        text = &text[end..];
    }
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let mut fields = object(text.trim_matches(['[', ']', '\n']))?;
    let [id, edus, relations] = ["id", "edus", "relations"].map(|key| fields.shift_remove(key).unwrap_or_default());
    let Value::Array(edus) = edus else { return Err(Fault::at(text, "expected a list of units under \"edus\"")) };
    let unit = |(index, edu): (usize, Value)| {
        let lacks_text = || Fault::at(text, format!("item {index} of \"edus\" has no usable \"text\""));
        let Value::Object(mut fields) = edu else { return Err(lacks_text()) };
        let Some(Value::String(words)) = fields.shift_remove("text") else { return Err(lacks_text()) };
        Ok(Unit { fields, ends_sentence: true, ..Unit::new(&words) })
    };
    let units: Vec<Unit> = edus.into_iter().enumerate().map(unit).collect::<Result<_, _>>()?;
    let arc = |relation: &Value| {
        let end = |key| usize::try_from(integer(relation.get(key)?)?).ok().filter(|&index| index < units.len());
        let parts = end("x").zip(end("y")).zip(relation.get("type").and_then(Value::as_str));
        let expected = || format!("expected \"type\", and \"x\" and \"y\" below {}, but found {relation}", units.len());
        parts.map(|((x, y), label)| (Arc::new(x + 1, y + 1, label), text)).ok_or_else(|| Fault::at(text, expected()))
    };
    let arcs = match relations {
        Value::Null => Vec::new(),
        Value::Array(relations) => relations.iter().map(arc).collect::<Result<_, _>>()?,
        _ => return Err(Fault::at(text, "expected a list under \"relations\"")),
    };
    let name = if id.is_null() { String::new() } else { super::rsd::cell(&id) };
    Ok(Document { name, fields, ..assemble(units, arcs)? })
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}\n]\n", Vec::from_iter(items).join(",\n"))
}

/// One item of the list.
pub fn write(document: &Document) -> String {
    let edu = |unit: &Unit| {
        let mut fields = unit.fields.clone();
        fields.insert("text".to_owned(), unit.text.as_str().into());
        Value::Object(fields)
    };
    let relation = |arc: &Arc| json!({"x": arc.head - 1, "y": arc.dependent - 1, "type": arc.relation});
    let mut fields = document.fields.clone();
    fields.insert("id".to_owned(), document.name.as_str().into());
    fields.insert("edus".to_owned(), document.units().map(edu).collect());
    fields.insert("relations".to_owned(), document.arcs().filter(|arc| arc.head != ROOT).map(relation).collect());
    format!("{:#}", Value::Object(fields))
}
