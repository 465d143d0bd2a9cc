//! Reading, writing and counting trees.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use treeform::corpus::AtomicFile;
use treeform::penn;
use treeform::stats::Statistics;

use crate::error::{Error, Result, raise_first, warn};
use crate::input::Trees;
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Report};

/// Every tree of some files, folders, archives or bracketed texts, in order.
///
/// A malformed tree raises InputError; with `skip_errors` each one in a file gives a warning, and the others are kept.
#[pyfunction]
#[pyo3(signature = (source, *, encoding = None, skip_errors = false))]
pub fn read(py: Python, mut source: Trees, encoding: Option<&str>, skip_errors: bool) -> Result<Vec<Tree>> {
    source.encoding = value::encoding(encoding)?;
    let (mut trees, mut errors) = (Vec::new(), Vec::new());
    let keep = |tree: Result<Tree>| {
        match tree {
            Err(error) if skip_errors => errors.push(PyErr::from(error)),
            tree => trees.push(tree?),
        }
        Ok(())
    };
    source.for_each(py, |item| Ok(item.keep()), keep)?;
    errors.iter().try_for_each(|error| warn(py, error.value(py)))?;
    Ok(trees)
}

/// Writes trees one to a line. The file is replaced whole or not at all.
#[pyfunction]
pub fn write(py: Python, trees: Trees, path: PathBuf) -> Result<()> {
    let cannot_write = |error| Error::os(error, &path);
    let mut file = BufWriter::new(AtomicFile::create(&path).map_err(cannot_write)?);
    trees.for_each(
        py,
        |item| Ok(penn::to_string(item.tree())),
        |line| writeln!(file, "{}", line?).map_err(cannot_write),
    )?;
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
            trees.for_each(py, |item| Ok(item.keep()), |tree| tree.map(|tree| statistics.add(tree.whole())))?;
            Report::of(statistics)
        }
    }
}
