//! Trees one by one, from files or from memory, and the jobs that need nothing else.

use std::convert::Infallible;

use super::{Error, Remarks, Result};
use crate::corpus::{Corpus, Location};
use crate::penn::{self, Reader};
use crate::stats::Statistics;
use crate::tree::Tree;

/// Where a job's trees come from.
pub trait Trees {
    /// Runs `work` on each tree in parallel, and gives the results to `sink` in order. A tree that is malformed, or on
    /// which `work` fails, is a fault and then `None`.
    fn map<T: Send>(
        &self,
        remarks: &Remarks,
        work: impl Fn(&Tree, &Location) -> Result<T> + Sync,
        sink: impl FnMut(Option<T>) -> Result<()>,
    ) -> Result<()>;

    /// The files, if the trees are those of some files.
    fn as_corpus(&self) -> Option<Corpus>;
}

/// What came of reading on in a file.
pub(super) enum Step<T> {
    Item(Result<T>),
    /// A fault that is in no item's place.
    Stray(Error),
}

impl<T> Step<T> {
    /// Reads the next tree and works on it.
    pub(super) fn next(reader: &mut Reader, work: impl FnOnce(&Tree, &Location) -> Result<T>) -> Option<Self> {
        Some(match reader.advance()? {
            Ok(()) => {
                let location = reader.location();
                Self::Item(work(reader.tree(), &location).map_err(|error| error.context(location)))
            }
            Err(error) if reader.has_lost_tree() => Self::Item(Err(error.into())),
            Err(error) => Self::Stray(error.into()),
        })
    }

    /// The number of items, failed ones included.
    pub(super) fn count(steps: impl IntoIterator<Item = Self>) -> usize {
        steps.into_iter().filter(|step| matches!(step, Self::Item(_))).count()
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Item(item) => Step::Item(item.map(change)),
            Self::Stray(error) => Step::Stray(error),
        }
    }

    pub(super) fn deliver(self, remarks: &Remarks, sink: impl FnOnce(Option<T>) -> Result<()>) -> Result<()> {
        match self {
            Self::Item(item) => sink(remarks.ok(item)?),
            Self::Stray(error) => remarks.fault(error),
        }
    }
}

impl Trees for Corpus {
    fn map<T: Send>(
        &self,
        remarks: &Remarks,
        work: impl Fn(&Tree, &Location) -> Result<T> + Sync,
        mut sink: impl FnMut(Option<T>) -> Result<()>,
    ) -> Result<()> {
        let on_chunk = |reader: &mut Reader| Vec::from_iter(std::iter::from_fn(|| Step::next(reader, &work)));
        penn::map_chunks(self, on_chunk, |steps| match steps {
            Ok(steps) => steps.into_iter().try_for_each(|step| step.deliver(remarks, &mut sink)),
            Err(error) => remarks.fault(error),
        })
    }

    fn as_corpus(&self) -> Option<Corpus> {
        Some(self.clone())
    }
}

/// The number of trees in the shards before this one, malformed ones included.
pub(super) fn n_before_shard(trees: &impl Trees) -> usize {
    let Some(corpus) = trees.as_corpus() else { return 0 };
    let count = |reader: &mut Reader| Step::count(std::iter::from_fn(|| Step::next(reader, |_, _| Ok(()))));
    let mut total = 0;
    let Ok(()) = penn::map_chunks(&corpus.before_shard(), count, |n_trees| {
        total += n_trees.unwrap_or(0);
        Ok::<_, Infallible>(())
    });
    total
}

/// Each tree on one line, or its words as plain text. The line of a malformed tree is empty.
pub fn cat(
    trees: &impl Trees,
    as_words: bool,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let line = |tree: &Tree, location: &Location| {
        let warning = penn::bracket_in_word(tree)
            .map(|word| format!("{location}: the bracket after `{word}` is read as a node; in a word, write it -LRB-"));
        Ok((if as_words { penn::plain_text(tree) } else { penn::to_string(tree) }, warning))
    };
    trees.map(remarks, line, |line| {
        let (line, warning) = line.unwrap_or_default();
        warning.inspect(|warning| remarks.warn(warning));
        sink(&line)
    })
}

pub fn stats(trees: &impl Trees, remarks: &Remarks) -> Result<Statistics> {
    let Some(corpus) = trees.as_corpus() else {
        let mut statistics = Statistics::default();
        let add = |tree: Option<Tree>| {
            tree.inspect(|tree| statistics.add(tree));
            Ok(())
        };
        return trees.map(remarks, |tree, _| Ok(tree.clone()), add).map(|()| statistics);
    };
    let mut outcome = Ok(());
    let statistics = Statistics::of_corpus(&corpus, |error| {
        if outcome.is_ok() {
            outcome = remarks.fault(error);
        }
    });
    remarks.count_items(statistics.trees);
    outcome.map(|()| statistics)
}
