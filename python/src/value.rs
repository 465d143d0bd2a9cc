//! Plain values on their way to and from Python.

use std::path::PathBuf;

use clap::ValueEnum;
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::sync::GILOnceCell;
use pyo3::types::{PyBytes, PyString, PyTuple};
use serde::Serialize;
use treeform::corpus::{self, Corpus, Encoding};
use treeform::draw::Drawing;
use treeform::job;

use crate::error::{Result, bad_value, os_error};
use crate::run;

/// A report, which Python gets as dicts and lists.
pub struct Report(Vec<u8>);

impl Report {
    pub fn of(value: impl Serialize) -> Self {
        Self(serde_json::to_vec(&value).expect("a report is plain data"))
    }

    /// That of a job which runs [`aside`](run::aside).
    pub fn of_job<T: Serialize>(
        py: Python,
        work: impl FnOnce(&job::Remarks) -> job::Result<T> + Send + 'static,
    ) -> Result<Self> {
        run::aside(py, |remarks| work(remarks).map(Self::of))
    }
}

/// A list of records that is written as it grows, so that a record may borrow from what is soon gone.
#[derive(Default)]
pub struct Rows(Vec<u8>);

impl Rows {
    pub fn push(&mut self, record: impl Serialize) -> job::Result<()> {
        self.0.push(if self.0.is_empty() { b'[' } else { b',' });
        Ok(serde_json::to_writer(&mut self.0, &record)?)
    }
}

impl From<Rows> for Report {
    fn from(Rows(mut json): Rows) -> Self {
        json.extend_from_slice(if json.is_empty() { b"[]" } else { b"]" });
        Self(json)
    }
}

impl<'py> IntoPyObject<'py> for Report {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static LOADS: GILOnceCell<PyObject> = GILOnceCell::new();
        LOADS.import(py, "treeform._reports", "load")?.call1((PyBytes::new(py, &self.0),))
    }
}

/// A path that exists.
#[derive(Clone)]
pub struct Path(pub PathBuf);

impl Path {
    pub fn name(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    pub fn text(&self) -> job::Result<String> {
        Ok(corpus::read_text(&self.0, None)?)
    }

    /// A file of settings. `parse` takes its name and its text.
    pub fn read<T, E: Into<job::Error>>(&self, parse: impl FnOnce(&str, &str) -> job::Result<T, E>) -> job::Result<T> {
        parse(&self.name(), &self.text()?).map_err(Into::into)
    }

    /// For a pickle, which may be read in another working directory.
    pub fn absolute(&self) -> PathBuf {
        std::path::absolute(&self.0).unwrap_or_else(|_| self.0.clone())
    }
}

impl FromPyObject<'_> for Path {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let path: PathBuf = object.extract()?;
        std::fs::metadata(&path).map_err(|error| os_error(error, &path))?;
        Ok(Self(path))
    }
}

/// `default`, `fast`, or the full path of a file.
pub struct ModelName(pub PathBuf);

impl ModelName {
    pub fn new(name: PathBuf) -> Self {
        Self(if name == *"default" || name == *"fast" { name } else { Path(name).absolute() })
    }
}

impl FromPyObject<'_> for ModelName {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let name = Self::new(object.extract()?);
        if name.0.is_absolute() { object.extract::<Path>().map(|_| name) } else { Ok(name) }
    }
}

pub fn is_path(object: &Bound<PyAny>) -> PyResult<bool> {
    Ok(object.is_instance_of::<PyString>() || object.hasattr(pyo3::intern!(object.py(), "__fspath__"))?)
}

/// One path or several.
pub struct Files(pub Corpus);

impl Files {
    pub fn in_encoding(self, name: Option<&str>) -> PyResult<Corpus> {
        Ok(self.0.with_encoding(encoding(name)?))
    }
}

impl FromPyObject<'_> for Files {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let paths: Vec<Path> = match is_path(object)? {
            true => vec![object.extract()?],
            false => object.try_iter()?.map(|item| item?.extract()).collect::<PyResult<_>>()?,
        };
        Ok(Self(Corpus::new(paths.into_iter().map(|path| path.0)).with_log(run::log())))
    }
}

/// One of the command line's choices, by its name.
pub fn choice<T: ValueEnum>(name: &str) -> PyResult<T> {
    T::from_str(name, true).map_err(|_| {
        let names = T::value_variants().iter().filter_map(|value| Some(value.to_possible_value()?.get_name().into()));
        bad_value(format!("expected one of {}, not `{name}`", names.collect::<Vec<String>>().join(", ")))
    })
}

pub fn quality(name: &str) -> Option<treeform::gcg::Quality> {
    serde_json::from_value(name.into()).ok()
}

pub fn encoding(name: Option<&str>) -> PyResult<Option<&'static Encoding>> {
    name.map(|name| corpus::encoding_named(name).map_err(bad_value)).transpose()
}

pub fn draw(drawing: &impl Drawing, format: &str, width: usize) -> Result<String> {
    Ok(choice::<job::draw::Output>(format)?.render(drawing, width))
}

/// Calls a function of `treeform._neighbours`, which imports the other package.
pub fn neighbour<'py>(name: &str, argument: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    argument.py().import("treeform._neighbours")?.call_method1(name, (argument,))
}

/// What `__reduce__` returns.
pub type Pickle<'py> = (Bound<'py, PyAny>, Bound<'py, PyTuple>);

/// Pickles an object as the arguments of its class's `_restore`.
pub fn pickle<'py, C: PyTypeInfo>(
    py: Python<'py>,
    state: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Pickle<'py>> {
    Ok((py.get_type::<C>().getattr("_restore")?, state.into_pyobject(py)?))
}
