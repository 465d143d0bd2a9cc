//! A gap with its sentence, and the columns by which rows are selected, counted and written.

use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{Construction, Function, Gap, Island};
use crate::chat::Speaker;
use crate::gcg::Quality;

/// What the gaps of one sentence share.
#[derive(Clone, Debug, Serialize)]
pub struct Sentence {
    pub file: Arc<str>,
    /// From 1, in its file.
    #[serde(rename = "sentence")]
    pub number: usize,
    /// Only a transcript has one.
    #[serde(flatten)]
    pub speaker: Option<Speaker>,
    /// How the conversion went, if the sentence was a Penn tree.
    pub quality: Option<Quality>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    pub sentence: &'a Sentence,
    #[serde(flatten)]
    pub gap: &'a Gap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Values {
    Numbers,
    /// One or more from a closed list.
    Choices(&'static [&'static str]),
    /// Words of the sentence, whose letter case does not count.
    Words,
    Names,
}

#[derive(Clone, Copy, Debug)]
enum Reader {
    OfSentence(fn(&Sentence) -> Value),
    OfGap(fn(&Gap) -> Value),
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    pub(super) values: Values,
    reader: Reader,
}

const FLAG: Values = Values::Choices(&["true", "false"]);

const fn of_sentence(name: &'static str, values: Values, read: fn(&Sentence) -> Value) -> Column {
    Column { name, values, reader: Reader::OfSentence(read) }
}

macro_rules! of_gap {
    ($field:ident, $values:expr) => {
        Column { name: stringify!($field), values: $values, reader: Reader::OfGap(|gap| value(&gap.$field)) }
    };
}

fn value(field: impl Serialize) -> Value {
    serde_json::to_value(field).expect("a row is plain data")
}

fn of_speaker<'a, T: Serialize>(sentence: &'a Sentence, field: impl Fn(&'a Speaker) -> T) -> Value {
    value(sentence.speaker.as_ref().map(field))
}

fn folder(sentence: &Sentence) -> Value {
    let parent = std::path::Path::new(&*sentence.file).parent().and_then(|parent| parent.to_str());
    parent.filter(|parent| !parent.is_empty()).unwrap_or(".").into()
}

/// In the order of a CSV file. They are the keys of a row in JSON, and `folder`.
pub const COLUMNS: &[Column] = &[
    of_sentence("folder", Values::Names, folder),
    of_sentence("file", Values::Names, |sentence| value(&sentence.file)),
    of_sentence("sentence", Values::Numbers, |sentence| sentence.number.into()),
    of_sentence("speaker", Values::Names, |sentence| of_speaker(sentence, |speaker| &speaker.code)),
    of_sentence("role", Values::Names, |sentence| of_speaker(sentence, |speaker| &speaker.role)),
    of_sentence("age", Values::Names, |sentence| of_speaker(sentence, |speaker| &speaker.age)),
    of_sentence("age_months", Values::Numbers, |sentence| of_speaker(sentence, |speaker| speaker.age_months)),
    of_gap!(construction, Values::Choices(Construction::NAMES)),
    of_gap!(embedded, FLAG),
    of_gap!(function, Values::Choices(Function::NAMES)),
    of_gap!(filler, Values::Numbers),
    of_gap!(filler_word, Values::Words),
    of_gap!(host, Values::Numbers),
    of_gap!(host_word, Values::Words),
    of_gap!(distance, Values::Numbers),
    of_gap!(depth, Values::Numbers),
    of_gap!(finite_depth, Values::Numbers),
    of_gap!(verbs, Values::Words),
    of_gap!(wh_word, Values::Words),
    of_gap!(overt, FLAG),
    of_gap!(across_the_board, FLAG),
    of_gap!(parasitic, FLAG),
    of_gap!(islands, Values::Choices(Island::NAMES)),
    of_gap!(confidence, Values::Numbers),
    of_sentence("quality", Values::Choices(&["clean", "guessed", "fragmented"]), |sentence| value(sentence.quality)),
    of_sentence("text", Values::Names, |sentence| value(&sentence.text)),
];

/// `embedded` as the table shows it.
const CLAUSE: Column = Column {
    name: "clause",
    values: Values::Choices(&["matrix", "embedded"]),
    reader: Reader::OfGap(|gap| gap.clause().into()),
};

impl Column {
    /// Whether all the gaps of a sentence have one value, which the sentence has even with no gap.
    pub fn is_of_sentence(self) -> bool {
        matches!(self.reader, Reader::OfSentence(_))
    }

    /// Without a gap, a gap's columns are null.
    pub fn read(self, sentence: &Sentence, gap: Option<&Gap>) -> Value {
        match self.reader {
            Reader::OfSentence(read) => read(sentence),
            Reader::OfGap(read) => gap.map_or(Value::Null, read),
        }
    }
}

impl FromStr for Column {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = COLUMNS.iter().chain([&CLAUSE]).find(|column| column.name == name.trim().replace('-', "_"));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = COLUMNS.iter().map(|column| column.name).collect();
            format!("there is no column `{name}`; the columns are {}", names.join(", "))
        })
    }
}

/// A value as the cell of a table. The items of a list have spaces between them.
pub(super) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
