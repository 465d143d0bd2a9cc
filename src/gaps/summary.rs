//! Gaps counted by the values of some columns, as rates per 1,000 sentences.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Map, Value};

use super::row::{Values, cell};
use super::spread::{Sizes, Spread};
use super::{Column, Gap, Sentence};
use crate::score::Interval;
use crate::table::table;

/// A value for each column that is counted by.
type Key = Vec<Value>;

/// The counts so far.
pub struct Tally {
    by: Vec<Column>,
    /// Under keys in which a gap's own columns are null.
    sentences: FxHashMap<Key, Sizes>,
    gaps: FxHashMap<Key, Spread>,
    file: FileCounts,
}

/// Those of the file that is being read.
#[derive(Default)]
struct FileCounts {
    name: Arc<str>,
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
    /// The 95% score interval of a Poisson rate, widened as far as the files differ by more than chance.
    pub interval: Interval,
}

impl Tally {
    /// With no columns, it counts by construction.
    pub fn new(by: &[Column]) -> Self {
        let by = if by.is_empty() { vec!["construction".parse().expect("it is a column")] } else { by.to_vec() };
        Self { by, sentences: FxHashMap::default(), gaps: FxHashMap::default(), file: FileCounts::default() }
    }

    pub fn add(&mut self, sentence: &Sentence, gaps: &[Gap]) {
        if sentence.file != self.file.name {
            self.end_file();
            self.file.name = sentence.file.clone();
        }
        let key = |gap| -> Key {
            let read = |column: &Column| match column.read(sentence, gap) {
                Value::Null => Value::Null,
                words if column.values == Values::Words => cell(&words).to_lowercase().into(),
                value => value,
            };
            self.by.iter().map(read).collect()
        };
        *self.file.n_sentences.entry(key(None)).or_default() += 1;
        gaps.iter().for_each(|gap| *self.file.n_gaps.entry(key(Some(gap))).or_default() += 1);
    }

    fn end_file(&mut self) {
        let FileCounts { n_sentences, n_gaps, .. } = std::mem::take(&mut self.file);
        for (key, count) in n_gaps {
            let size = n_sentences[&self.group_of(&key)];
            self.gaps.entry(key).or_default().add_file(count, size);
        }
        n_sentences.into_iter().for_each(|(group, size)| self.sentences.entry(group).or_default().add_file(size));
    }

    /// The rows of one group of sentences stand together, commonest first.
    pub fn finish(mut self) -> Summary {
        self.end_file();
        self.add_zeros();
        let mut counts: Vec<_> = self.gaps.iter().map(|(key, gaps)| (self.group_of(key), key, gaps)).collect();
        let is_ordinal = self.by.iter().any(|column| column.values == Values::Numbers && !column.is_of_sentence());
        counts.sort_by(|(first_group, first, first_gaps), (second_group, second, second_gaps)| {
            let by_count = if is_ordinal { Ordering::Equal } else { second_gaps.total.cmp(&first_gaps.total) };
            compare(first_group, second_group).then(by_count).then_with(|| compare(first, second))
        });
        let names = || self.by.iter().map(|column| column.name);
        let rate = |(group, key, gaps): (Key, &Key, &Spread)| {
            Rate::new(names().map(str::to_owned).zip(key.iter().cloned()).collect(), gaps, &self.sentences[&group])
        };
        Summary {
            by: names().collect(),
            sentences: self.sentences.values().map(|sizes| sizes.total).sum(),
            gaps: self.gaps.values().map(|gaps| gaps.total).sum(),
            rows: counts.into_iter().map(rate).collect(),
        }
    }

    /// A kind of gap that one group of sentences lacks is a finding too. Words are too many to list for every group.
    fn add_zeros(&mut self) {
        if self.by.iter().any(|column| column.values == Values::Words || column.name == "confidence") {
            return;
        }
        let nothing = vec![Value::Null; self.by.len()];
        let mut kinds: FxHashSet<Key> = self.gaps.keys().map(|key| self.combine(&nothing, key)).collect();
        if self.by.iter().all(|column| column.is_of_sentence()) {
            kinds.insert(nothing);
        }
        let pairs = self.sentences.keys().flat_map(|group| kinds.iter().map(move |kind| (group, kind)));
        for key in pairs.map(|(group, kind)| self.combine(group, kind)).collect::<Vec<_>>() {
            self.gaps.entry(key).or_default();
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
    fn new(values: Map<String, Value>, gaps: &Spread, sentences: &Sizes) -> Self {
        let (Interval { low, high }, scale) = (gaps.interval(sentences), 1000.0 / sentences.total as f64);
        let interval = Interval { low: low * scale, high: high * scale };
        Self { values, gaps: gaps.total, sentences: sentences.total, per_1000: gaps.total as f64 * scale, interval }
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
