//! Predictors of reading time, for each word of any input or for each token of an experiment.

use std::ops::Range;
use std::sync::Arc;

use anyhow::ensure;

use super::{Analyser, Analysis, Place, Remarks, Result, Trees};
use crate::corpus::Location;
use crate::gcg::{FRAGMENTS, Quality};
use crate::penn;
use crate::predictors::{Alignment, COLUMNS, Cell, Parting, Record, Settings, Tokens, Values, align};

/// How many differences between the tokens and the text are named one by one.
const MAX_WARNINGS: usize = 20;

/// Where the values of a table come from.
#[derive(Clone, Copy)]
pub struct Predictors<'a> {
    pub analyser: Analyser<'a>,
    pub settings: &'a Settings,
    /// With these, a row is one of their tokens and not a leaf.
    pub tokens: Option<&'a Tokens>,
}

struct Leaf {
    file: Arc<str>,
    /// From 0, in the file.
    sentence: usize,
    /// From 1, in the sentence.
    position: usize,
    word: String,
    values: Values,
    quality: &'static str,
}

impl Predictors<'_> {
    /// The experiment's own columns come first. One of ours gives way to theirs by taking a longer name.
    pub fn columns(&self) -> Vec<String> {
        let mut columns = self.tokens.map(|tokens| tokens.columns.clone()).unwrap_or_default();
        let token = if self.tokens.is_some() { "rolled" } else { "word" };
        let measures = COLUMNS.iter().map(|column| column.name);
        for name in ["file", "sentid", "sentpos", token].into_iter().chain(measures).chain(["quality"]) {
            let mut name = name.to_owned();
            while columns.contains(&name) {
                name += "_treeform";
            }
            columns.push(name);
        }
        columns
    }

    /// Gives `sink` each row. A source that is files may hold text too. A sentence that fails has no rows.
    pub fn run(
        &self,
        sources: &[impl Trees],
        remarks: &Remarks,
        mut sink: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let columns = self.columns();
        let mut write = |cells: Vec<Cell>| sink(Record { columns: &columns, cells });
        let Some(tokens) = self.tokens else {
            return self.for_each_leaf(sources, remarks, |leaf| {
                write(leaf.cells(leaf.position, Cell::Text(&leaf.word), leaf.values).collect())
            });
        };
        let mut leaves = Vec::new();
        self.for_each_leaf(sources, remarks, |leaf| {
            leaves.push(leaf);
            Ok(())
        })?;
        let alignment = align(&tokens.words(), &Vec::from_iter(leaves.iter().map(|leaf| &*leaf.word)));
        tell_differences(tokens, &leaves, &alignment, remarks)?;
        let mut places = Positions::default();
        for ((_, row), owned) in tokens.rows.iter().zip(&alignment.leaves) {
            let copy = |(index, cell)| if index == tokens.word_column { Cell::Text(cell) } else { Cell::Copied(cell) };
            let mut cells: Vec<_> = row.iter().map(String::as_str).enumerate().map(copy).collect();
            if let Some(values) = owned.iter().map(|&leaf| leaves[leaf].values).reduce(Values::join) {
                let position = places.next(owned[0] + 1 - leaves[owned[0]].position, owned[0]);
                cells.extend(leaves[owned[0]].cells(position, Cell::Count(owned.len() - 1), values));
            }
            cells.resize(columns.len(), Cell::Missing);
            write(cells)?;
        }
        Ok(())
    }

    fn for_each_leaf(
        &self,
        sources: &[impl Trees],
        remarks: &Remarks,
        mut sink: impl FnMut(Leaf) -> Result<()>,
    ) -> Result<()> {
        let measure = |analysis: Analysis| {
            let Some(derivation) = analysis.derivation() else { return Ok(Default::default()) };
            let source = if let Analysis::Converted(source, _) = analysis { Some(source) } else { None };
            let values = self.settings.measure(&self.analyser.models.grammar, derivation, source)?;
            Ok((quality(&analysis), Vec::from_iter(penn::words(derivation).map(str::to_owned).zip(values))))
        };
        let mut deliver = |place: &Place, measured: Option<(_, Vec<_>)>| {
            let ((quality, words), sentence) = (measured.unwrap_or_default(), place.number - 1);
            (1..).zip(words).try_for_each(|(position, (word, values))| {
                sink(Leaf { file: place.location.file.clone(), sentence, position, word, values, quality })
            })
        };
        sources.iter().try_for_each(|source| self.analyser.map_any(source, remarks, measure, &mut deliver))
    }
}

fn quality(analysis: &Analysis) -> &'static str {
    match analysis {
        _ if analysis.derivation().is_some_and(|tree| tree.label(penn::sentence_root(tree)) == FRAGMENTS) => {
            "fragmented"
        }
        Analysis::Converted(_, conversion) if conversion.quality() == Quality::Guessed => "guessed",
        #[cfg(feature = "neural")]
        Analysis::Parsed(..) => "parsed",
        _ => "clean",
    }
}

impl Leaf {
    fn cells<'a>(&'a self, position: usize, token: Cell<'a>, values: Values) -> impl Iterator<Item = Cell<'a>> {
        let place = [Cell::Text(&self.file), Cell::Count(self.sentence), Cell::Count(position), token];
        place.into_iter().chain(values.0.map(Cell::Count)).chain([Cell::Text(self.quality)])
    }
}

/// Counts tokens within their sentence.
#[derive(Default)]
struct Positions {
    /// The first leaves of the last token's sentence and of that token.
    last: Option<(usize, usize)>,
    position: usize,
}

impl Positions {
    fn next(&mut self, sentence_start: usize, leaf: usize) -> usize {
        let last = self.last.replace((sentence_start, leaf));
        let goes_on = last.is_some_and(|(last_start, last_leaf)| last_start == sentence_start && last_leaf < leaf);
        self.position = if goes_on { self.position + 1 } else { 1 };
        self.position
    }
}

fn tell_differences(tokens: &Tokens, leaves: &[Leaf], alignment: &Alignment, remarks: &Remarks) -> Result<()> {
    let n_missing = alignment.leaves.iter().filter(|owned| owned.is_empty()).count();
    ensure!(n_missing < tokens.rows.len(), "{}: none of its tokens is in the input", tokens.file);
    let words = tokens.words();
    for parting in alignment.partings.iter().take(MAX_WARNINGS) {
        let place = Location::line(&*tokens.file, tokens.rows[parting.tokens.start].0);
        remarks.warn(format_args!("{place}: {}", describe(parting, &words, leaves)));
    }
    if let n_more @ 1.. = alignment.partings.len().saturating_sub(MAX_WARNINGS) {
        remarks.warn(format_args!("{}: the tokens and the text part in {n_more} more places", tokens.file));
    }
    if n_missing > 0 {
        remarks.warn(format_args!("{}: {n_missing} of {} tokens have no values", tokens.file, words.len()));
    }
    Ok(())
}

fn describe(parting: &Parting, words: &[&str], leaves: &[Leaf]) -> String {
    let quote = |range: &Range<usize>, word: &dyn Fn(usize) -> String| match range.len() {
        0..=6 => format!("\"{}\"", Vec::from_iter(range.clone().map(word)).join(" ")),
        n_words => {
            format!("\"{} {} … {}\" ({n_words} tokens)", word(range.start), word(range.start + 1), word(range.end - 1))
        }
    };
    let shown = quote(&parting.tokens, &|token| words[token].into());
    let read = quote(&parting.leaves, &|leaf| leaves[leaf].word.clone());
    let Leaf { file, sentence, .. } = &leaves[parting.leaves.start.min(parting.leaves.end)];
    let place = format!("sentence {} of {file}", sentence + 1);
    match (parting.tokens.is_empty(), parting.leaves.is_empty()) {
        _ if parting.is_respelt => format!("{shown} is {read} in {place}, and gets its values"),
        (true, true) => format!("the tokens go back to {place}"),
        (true, false) => format!("no token shows {read}, from {place}"),
        (false, true) => format!("{shown} is not in the text, near {place}"),
        (false, false) => format!("the tokens have {shown} where the text has {read}, from {place}"),
    }
}
