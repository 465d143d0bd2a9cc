//! The user's copy of the grammar.

use std::path::PathBuf;

use pyo3::prelude::*;
use treeform::gcg;

use crate::error::Result;
use crate::value::{Path, Pickle, pickle};

/// A folder with rules.toml and convert.tf, as `treeform grammar` writes it, to use instead of the built-in English.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Grammar {
    grammar: gcg::Grammar,
    folder: PathBuf,
}

#[pymethods]
impl Grammar {
    #[new]
    fn new(folder: Path) -> Result<Self> {
        Ok(Self { grammar: gcg::Grammar::load(&folder.0)?, folder: folder.absolute() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.folder,))
    }

    #[staticmethod]
    fn _restore(folder: Path) -> Result<Self> {
        Self::new(folder)
    }
}

pub fn or_english(grammar: Option<Grammar>) -> gcg::Grammar {
    grammar.map_or_else(|| gcg::Grammar::english().clone(), |own| own.grammar)
}
