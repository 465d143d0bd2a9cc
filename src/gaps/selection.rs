//! Conditions on rows, such as `construction=question|relative,depth>=1`.

use std::cmp::Ordering;
use std::str::FromStr;

use serde_json::Value;

use super::row::{Values, cell};
use super::{Column, Gap, Sentence};

/// Stands for a missing value or an empty list.
const NONE: &str = "none";

/// Each comparison with the orderings that satisfy it. One that starts another comes after it.
const COMPARISONS: [(&str, &[Ordering]); 4] = [
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">", &[Ordering::Greater]),
    ("<", &[Ordering::Less]),
];

/// Conditions that must all hold. The default selects every row.
#[derive(Clone, Debug, Default)]
pub struct Selection(Vec<(Column, Test)>);

#[derive(Clone, Debug)]
enum Test {
    /// The value, or an item of it, is one of these; or it is none of them.
    Among {
        choices: Vec<String>,
        is_wanted: bool,
    },
    Compared(&'static [Ordering], f64),
}

impl Selection {
    /// Whether the conditions on the sentence's own columns hold.
    pub fn has_sentence(&self, sentence: &Sentence) -> bool {
        let mut own = self.0.iter().filter(|(column, _)| column.is_of_sentence());
        own.all(|(column, test)| test.holds(&column.read(sentence, None)))
    }

    pub fn has(&self, sentence: &Sentence, gap: &Gap) -> bool {
        self.0.iter().all(|(column, test)| test.holds(&column.read(sentence, Some(gap))))
    }
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(',').filter(|part| !part.trim().is_empty()).map(condition).collect::<Result<_, _>>().map(Self)
    }
}

/// All must hold.
impl FromIterator<Selection> for Selection {
    fn from_iter<I: IntoIterator<Item = Self>>(selections: I) -> Self {
        Self(selections.into_iter().flat_map(|selection| selection.0).collect())
    }
}

fn condition(text: &str) -> Result<(Column, Test), String> {
    let malformed = || format!("expected a condition such as `function=object` or `depth>=1`, but found `{text}`");
    let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(malformed)?);
    let column: Column = name.parse()?;
    if let Some((orderings, bound)) =
        COMPARISONS.iter().find_map(|&(sign, orderings)| Some((orderings, rest.strip_prefix(sign)?)))
    {
        if column.values != Values::Numbers {
            return Err(format!("`{}` is no number, so it takes only `=` and `!=`", column.name));
        }
        return Ok((column, Test::Compared(orderings, number(column, bound)?)));
    }
    let choices = ["!=", "==", "="].iter().find_map(|sign| rest.strip_prefix(sign)).ok_or_else(malformed)?;
    let choices = choices.split('|').map(|text| choice(column, text.trim())).collect::<Result<_, _>>()?;
    Ok((column, Test::Among { choices, is_wanted: !rest.starts_with('!') }))
}

fn number(column: Column, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("`{}` is a number, and `{text}` is not", column.name))
}

/// A value as [`spelling`] gives it.
fn choice(column: Column, text: &str) -> Result<String, String> {
    let choice = text.to_lowercase();
    match column.values {
        _ if choice == NONE => Ok(choice),
        Values::Numbers => Ok(number(column, text)?.to_string()),
        Values::Choices(known) if !known.contains(&choice.as_str()) => {
            Err(format!("`{}` cannot be `{text}`; it is one of {}", column.name, known.join(", ")))
        }
        _ if choice.is_empty() => Err(format!("expected a value for `{}`, or `{NONE}`", column.name)),
        _ => Ok(choice),
    }
}

fn spelling(value: &Value) -> String {
    match value.as_f64() {
        Some(number) => number.to_string(),
        None => Some(cell(value).to_lowercase()).filter(|text| !text.is_empty()).unwrap_or_else(|| NONE.to_owned()),
    }
}

impl Test {
    fn holds(&self, value: &Value) -> bool {
        match self {
            Self::Among { choices, is_wanted } => {
                let mut items = value.as_array().into_iter().flatten().chain([value]);
                items.any(|item| choices.contains(&spelling(item))) == *is_wanted
            }
            Self::Compared(orderings, bound) => {
                value.as_f64().is_some_and(|number| orderings.contains(&number.total_cmp(bound)))
            }
        }
    }
}
