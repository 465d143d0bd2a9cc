//! Gaps counted by the values of some columns, as rates per 1,000 sentences.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Map, Value};

use super::row::{Values, cell};
use super::{Column, Gap, Sentence};
use crate::score::Interval;
use crate::table::table;

/// A value for each column that is counted by.
type Key = Vec<Value>;

/// The counts so far.
pub struct Tally {
    by: Vec<Column>,
    /// Under keys in which a gap's own columns are null.
    n_sentences: FxHashMap<Key, usize>,
    n_gaps: FxHashMap<Key, usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub by: Vec<&'static str>,
    pub sentences: usize,
    pub gaps: usize,
    pub rows: Vec<Rate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rate {
    /// The value of each column that is counted by.
    #[serde(flatten)]
    pub values: Map<String, Value>,
    pub gaps: usize,
    /// The sentences that have this row's values in the columns that belong to a sentence, such as `speaker`.
    pub sentences: usize,
    pub per_1000: f64,
    /// The 95% score interval of a Poisson rate.
    pub interval: Interval,
}

impl Tally {
    /// With no columns, it counts by construction.
    pub fn new(by: &[Column]) -> Self {
        let by = if by.is_empty() { vec!["construction".parse().expect("it is a column")] } else { by.to_vec() };
        Self { by, n_sentences: FxHashMap::default(), n_gaps: FxHashMap::default() }
    }

    pub fn add(&mut self, sentence: &Sentence, gaps: &[Gap]) {
        let key = |gap| -> Key {
            let read = |column: &Column| match column.read(sentence, gap) {
                Value::Null => Value::Null,
                words if column.values == Values::Words => cell(&words).to_lowercase().into(),
                value => value,
            };
            self.by.iter().map(read).collect()
        };
        *self.n_sentences.entry(key(None)).or_default() += 1;
        gaps.iter().for_each(|gap| *self.n_gaps.entry(key(Some(gap))).or_default() += 1);
    }

    /// The rows of one group of sentences stand together, commonest first.
    pub fn finish(mut self) -> Summary {
        self.add_zeros();
        let mut counts: Vec<_> = self.n_gaps.iter().map(|(key, &n_gaps)| (self.group_of(key), key, n_gaps)).collect();
        let is_ordinal = self.by.iter().any(|column| column.values == Values::Numbers && !column.is_of_sentence());
        counts.sort_by(|(first_group, first, n_first), (second_group, second, n_second)| {
            let by_count = if is_ordinal { Ordering::Equal } else { n_second.cmp(n_first) };
            compare(first_group, second_group).then(by_count).then_with(|| compare(first, second))
        });
        let names = || self.by.iter().map(|column| column.name);
        let rate = |(group, key, n_gaps): (Key, &Key, usize)| {
            Rate::new(names().map(str::to_owned).zip(key.iter().cloned()).collect(), n_gaps, self.n_sentences[&group])
        };
        Summary {
            by: names().collect(),
            sentences: self.n_sentences.values().sum(),
            gaps: self.n_gaps.values().sum(),
            rows: counts.into_iter().map(rate).collect(),
        }
    }

    /// A kind of gap that one group of sentences lacks is a finding too. Words are too many to list for every group.
    fn add_zeros(&mut self) {
        if self.by.iter().any(|column| column.values == Values::Words || column.name == "confidence") {
            return;
        }
        let nothing = vec![Value::Null; self.by.len()];
        let mut kinds: FxHashSet<Key> = self.n_gaps.keys().map(|key| self.combine(&nothing, key)).collect();
        if self.by.iter().all(|column| column.is_of_sentence()) {
            kinds.insert(nothing);
        }
        let pairs = self.n_sentences.keys().flat_map(|group| kinds.iter().map(move |kind| (group, kind)));
        for key in pairs.map(|(group, kind)| self.combine(group, kind)).collect::<Vec<_>>() {
            self.n_gaps.entry(key).or_default();
        }
    }

    /// The sentence's columns of one key with the gap's columns of another.
    fn combine(&self, sentence: &[Value], gap: &[Value]) -> Key {
        let pick = |(at, column): (usize, &Column)| if column.is_of_sentence() { &sentence[at] } else { &gap[at] };
        self.by.iter().enumerate().map(pick).cloned().collect()
    }

    fn group_of(&self, key: &Key) -> Key {
        self.combine(key, &vec![Value::Null; key.len()])
    }
}

fn compare(first: &Key, second: &Key) -> Ordering {
    let compare = |(first, second): (&Value, &Value)| match (first.as_f64(), second.as_f64()) {
        (Some(first), Some(second)) => first.total_cmp(&second),
        _ => cell(first).cmp(&cell(second)),
    };
    first.iter().zip(second).map(compare).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

impl Rate {
    fn new(values: Map<String, Value>, gaps: usize, sentences: usize) -> Self {
        const Z: f64 = 1.959_964;
        let (count, scale) = (gaps as f64, 1000.0 / sentences as f64);
        let (centre, radius) = (count + Z * Z / 2.0, Z * (count + Z * Z / 4.0).sqrt());
        let low = if gaps == 0 { 0.0 } else { centre - radius };
        let interval = Interval { low: low * scale, high: (centre + radius) * scale };
        Self { values, gaps, sentences, per_1000: count * scale, interval }
    }
}

impl Summary {
    /// A row's values as text, in the order of the columns.
    pub fn cells(&self, rate: &Rate) -> Vec<String> {
        self.by.iter().map(|&name| cell(&rate.values[name])).collect()
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let header = self.by.iter().chain(&["gaps", "sentences", "per 1,000", "95% interval"]);
        let row = |rate: &Rate| {
            let Rate { gaps, sentences, per_1000, interval: Interval { low, high }, .. } = rate;
            let counts = [gaps.to_string(), sentences.to_string()];
            [self.cells(rate), counts.into(), vec![format!("{per_1000:.1}"), format!("{low:.1}-{high:.1}")]].concat()
        };
        let rows = [header.map(ToString::to_string).collect()].into_iter().chain(self.rows.iter().map(row));
        writeln!(f, "{}{} gaps in {} sentences", table(self.by.len(), rows), self.gaps, self.sentences)
    }
}
