//! Reading, writing and counting trees.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use treeform::corpus::AtomicFile;
use treeform::penn;
use treeform::stats::Statistics;

use crate::error::{Error, LimitError, Result, raise_first, warn};
use crate::input::{Item, Trees};
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Report};

/// Every tree of some files, folders, archives or bracketed texts, in order.
///
/// A malformed tree raises InputError; with `skip_errors` each one gives a warning, and the others are kept.
#[pyfunction]
#[pyo3(signature = (source, *, encoding = None, skip_errors = false))]
pub fn read(py: Python, mut source: Trees, encoding: Option<&str>, skip_errors: bool) -> Result<Vec<Tree>> {
    source.encoding = value::encoding(encoding)?;
    let (mut trees, mut errors) = (Vec::new(), Vec::new());
    let keep = |tree: Result<Option<Tree>>| {
        match tree {
            Err(error) if skip_errors => errors.push(PyErr::from(error)),
            tree => trees.extend(tree?),
        }
        Ok(())
    };
    source.for_each(py, |item| Ok(Some(item.keep())), keep)?;
    errors.iter().try_for_each(|error| warn(py, error.value(py)))?;
    Ok(trees)
}

/// Writes trees one to a line, and an empty line for None. A name that ends in `.gz` is compressed.
///
/// The file is replaced whole or not at all.
#[pyfunction]
pub fn write(py: Python, trees: Trees, path: PathBuf) -> Result<()> {
    let cannot_write = |error| Error::os(error, &path);
    let mut file = BufWriter::new(AtomicFile::create_text(&path).map_err(cannot_write)?);
    let line = |item: &mut Item| match item.tree() {
        word if word.is_word(word.root()) => Err(Error::value("a bare word could not be read back as a tree")),
        tree => match tree.check_depth() {
            Ok(()) => Ok(penn::to_string(tree)),
            Err(error) => Err(Error::at::<LimitError>(item.location(), error)),
        },
    };
    trees.for_each(py, line, |line| writeln!(file, "{}", line?).map_err(cannot_write))?;
    py.allow_threads(|| file.into_inner().map_err(std::io::Error::from)?.commit()).map_err(cannot_write)
}

/// Counts of trees, tokens, labels, rules and traces, as `treeform stats --json` gives them.
#[pyfunction]
pub fn stats(py: Python, trees: Trees) -> Result<Report> {
    match trees.as_corpus() {
        Some(corpus) => run::aside(py, move || {
            let mut errors = Vec::new();
            let statistics = Statistics::of_corpus(&corpus, |error| errors.push(error));
            raise_first(errors).and_then(|()| Report::of(statistics))
        }),
        None => {
            let mut statistics = Statistics::default();
            let mut add = |tree: Option<Tree>| tree.iter().for_each(|tree| statistics.add(tree.whole()));
            trees.for_each(py, |item| Ok(Some(item.keep())), |tree| tree.map(&mut add))?;
            Report::of(statistics)
        }
    }
}
