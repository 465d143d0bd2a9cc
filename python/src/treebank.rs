//! Reading, writing and counting trees.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use treeform::corpus::AtomicFile;
use treeform::{job, penn};

use crate::error::{Error, LimitError, Result, at, bad_value, os_error, warn};
use crate::input::{Item, Trees};
use crate::tree::Tree;
use crate::value::Report;

/// Every tree of some files, folders, archives or bracketed texts, in order.
///
/// A malformed tree raises InputError; with `skip_errors` each one gives a warning, and the others are kept.
#[pyfunction]
#[pyo3(signature = (source, *, encoding = None, skip_errors = false))]
pub fn read(py: Python, source: Trees, encoding: Option<&str>, skip_errors: bool) -> Result<Vec<Tree>> {
    let (mut trees, mut errors) = (Vec::new(), Vec::new());
    let keep = |tree: job::Result<Option<Tree>>| {
        match tree {
            Err(error) if skip_errors => errors.push(PyErr::from(Error::from(error))),
            tree => trees.extend(tree?),
        }
        Ok(())
    };
    source.in_encoding(encoding)?.for_each(py, |item| Ok(Some(item.keep())), keep)?;
    errors.iter().try_for_each(|error| warn(py, error.value(py)))?;
    Ok(trees)
}

/// Writes trees one to a line, and an empty line for None. A name that ends in `.gz` is compressed.
///
/// The file is replaced whole or not at all.
#[pyfunction]
pub fn write(py: Python, trees: Trees, path: PathBuf) -> Result<()> {
    let cannot_write = |error| os_error(error, &path);
    let mut file = BufWriter::new(AtomicFile::create_text(&path).map_err(cannot_write)?);
    let line = |item: &mut Item| match item.tree() {
        word if word.is_word(word.root()) => Err(bad_value("a bare word could not be read back as a tree").into()),
        tree => match tree.check_depth() {
            Ok(()) => Ok(penn::to_string(tree)),
            Err(error) => Err(at::<LimitError>(item.location(), error).into()),
        },
    };
    trees.for_each(py, line, |line| Ok(writeln!(file, "{}", line?).map_err(cannot_write)?))?;
    Ok(py.allow_threads(|| file.into_inner().map_err(std::io::Error::from)?.commit()).map_err(cannot_write)?)
}

/// Counts of trees, tokens, labels, rules and traces, as `treeform stats --json` gives them.
#[pyfunction]
pub fn stats(py: Python, trees: Trees) -> Result<Report> {
    Report::of_job(py, move |remarks| job::stats(&trees, remarks))
}
