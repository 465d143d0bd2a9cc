//! Scripts that edit trees.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use treeform::pattern::{Macros, read_heads};
use treeform::{job, rewrite};

use crate::error::Result;
use crate::input::{Item, OneTree, Trees};
use crate::tree::Tree;
use crate::value::{Path, Pickle, Report, pickle};

const INLINE: &str = "<script>";

/// A file's name and text.
type File = (String, String);

/// A script that edits trees, such as one written for Tsurgeon, made from its text.
///
/// `macros` is a Tregex macro file, and `heads` a file of head rules to use instead of Collins's.
#[pyclass(frozen, module = "treeform")]
pub struct Script {
    script: rewrite::Script,
    name: String,
    /// Everything that was read, so that a pickle needs no file.
    sources: BTreeMap<String, String>,
    macros: Option<File>,
    heads: Option<File>,
}

impl Script {
    fn apply_to(&self, item: &mut Item) -> job::Result<Option<Tree>> {
        let mut tree = item.tree().clone();
        let outcome = item.apply(|_| self.script.apply(&mut tree))?;
        Ok((!outcome.deleted).then(|| item.derive(tree)))
    }
}

fn read(path: Option<Path>) -> Result<Option<File>> {
    path.map(|path| Ok((path.name(), path.text()?))).transpose()
}

#[pymethods]
impl Script {
    #[new]
    #[pyo3(signature = (text, *, macros = None, heads = None))]
    fn new(text: String, macros: Option<Path>, heads: Option<Path>) -> Result<Self> {
        Self::_restore(INLINE.into(), [(INLINE.into(), text)].into(), read(macros)?, read(heads)?)
    }

    /// A script file, or a standard transform such as "strip-traces" or "binarise".
    #[staticmethod]
    #[pyo3(signature = (name, *, macros = None, heads = None))]
    fn load(name: PathBuf, macros: Option<Path>, heads: Option<Path>) -> Result<Self> {
        Self::_restore(name.to_string_lossy().into(), BTreeMap::new(), read(macros)?, read(heads)?)
    }

    /// An edited copy of one tree, or None if the script deletes it whole.
    fn apply(&self, tree: OneTree) -> Result<Option<Tree>> {
        Ok(self.apply_to(&mut Item::Held(&tree.0))?)
    }

    /// As `apply`, for each of many trees.
    fn apply_all(&self, py: Python, trees: Trees) -> Result<Vec<Option<Tree>>> {
        trees.map(py, |item| self.apply_to(item))
    }

    /// A record of each change that the script makes to one tree: its pass, its rule, and the part before and after.
    fn explain(&self, tree: OneTree) -> Result<Report> {
        let mut changes = Vec::new();
        tree.0.apply(|tree| self.script.explain(&mut tree.clone(), |change| changes.push(change)))?;
        Ok(Report::of(changes))
    }

    fn __repr__(&self) -> String {
        format!("<Script {}>", self.name.trim_matches(['<', '>']))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.name, &self.sources, self.macros.clone(), self.heads.clone()))
    }

    #[staticmethod]
    fn _restore(
        name: String,
        mut sources: BTreeMap<String, String>,
        macros: Option<File>,
        heads: Option<File>,
    ) -> Result<Self> {
        let parsed_macros = macros.as_ref().map(|(name, text)| Macros::parse(name, text)).transpose()?;
        let mut script = rewrite::Script::load_with_macros(&name, parsed_macros.as_slice(), |name| {
            if !sources.contains_key(name) {
                sources.insert(name.into(), rewrite::read_script(name.as_ref(), None)?);
            }
            Ok::<_, String>(sources[name].clone())
        })?;
        if let Some((name, text)) = &heads {
            script = script.with_heads(&read_heads(name, text)?);
        }
        Ok(Self { script, name, sources, macros, heads })
    }
}
