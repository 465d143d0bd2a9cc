//! Tregex patterns and their matches.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use smallvec::SmallVec;
use treeform::corpus::Location;
use treeform::grep::search_tree;
use treeform::job::{self, grep::Row};
use treeform::pattern::{self, Budget, Macros};
use treeform::tree::NodeId;

use crate::error::{PatternError, Result, at};
use crate::input::{Item, Trees};
use crate::run;
use crate::tree::Tree;
use crate::value::{Path, Pickle, Report, pickle};

/// A compiled Tregex pattern, such as `Pattern("NP < JJ=modifier")`.
///
/// `macros` is a Tregex macro file, and `heads` a file of head rules to use instead of Collins's.
#[pyclass(frozen, module = "treeform")]
pub struct Pattern {
    pattern: pattern::Pattern,
    heads: Option<String>,
}

/// The categories whose head had to be guessed.
type Guesses = Mutex<BTreeSet<String>>;

impl Pattern {
    fn visit(
        &self,
        item: &mut Item,
        once: bool,
        guesses: &Guesses,
        mut visit: impl FnMut(&pattern::Match),
    ) -> job::Result<()> {
        item.apply(|tree| {
            let mut guessed = Vec::new();
            let searched = search_tree(&self.pattern, tree, (once, Budget::default()), &mut guessed, |found| {
                visit(found);
                ControlFlow::Continue(())
            });
            for category in guessed {
                guesses.lock().unwrap_or_else(PoisonError::into_inner).insert(category);
            }
            searched
        })
    }

    fn bindings(&self, found: &pattern::Match) -> Option<Box<Bindings>> {
        let (names, variables) = (self.pattern.names(), self.pattern.variables());
        if names.is_empty() && variables.is_empty() {
            return None;
        }
        let (names, variables) = (names.iter().enumerate(), variables.iter().enumerate());
        Some(Box::new((
            names.filter_map(|(at, name)| Some((name.clone(), found.named(at)?.index()))).collect(),
            variables.filter_map(|(at, name)| Some((name.clone(), found.variable(at)?.into()))).collect(),
        )))
    }
}

fn warn_of(py: Python, guesses: Guesses) -> Result<()> {
    let categories = guesses.into_inner().unwrap_or_else(PoisonError::into_inner);
    if categories.is_empty() {
        return Ok(());
    }
    run::in_steps(py, |remarks| {
        categories.iter().for_each(|category| job::grep::warn_of_guessed_head(category, remarks));
        Ok(())
    })
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (text, *, macros = None, heads = None))]
    fn new(text: &str, macros: Option<Path>, heads: Option<Path>) -> Result<Self> {
        let macros = macros.map(|path| path.read(Macros::parse)).transpose()?;
        let expanded = macros.map(|macros| macros.expand(text)).transpose().map_err(|error| reject(text, error))?;
        let name = heads.as_ref().map(Path::name).unwrap_or_default();
        Self::_restore(expanded.as_deref().unwrap_or(text), heads.map(|path| path.text()).transpose()?, &name)
    }

    /// The matches, in Tregex's order. With `once`, a node comes once however many ways the pattern matches at it.
    #[pyo3(signature = (trees, *, once = false))]
    fn search(&self, py: Python, trees: Trees, once: bool) -> Result<Vec<Match>> {
        let (mut matches, mut index, guesses) = (Vec::new(), 0, Guesses::default());
        let search = |item: &mut Item| {
            let mut found = SmallVec::<[_; 4]>::new();
            self.visit(item, once, &guesses, |one| found.push((one.node(), self.bindings(one))))?;
            Ok((!found.is_empty()).then(|| (item.keep(), found)))
        };
        trees.for_each(py, search, |found| {
            if let Some((tree, found)) = found? {
                matches.extend(found.into_iter().map(|(node, bindings)| Match {
                    node: tree.at(node),
                    index,
                    bindings,
                }));
            }
            index += 1;
            Ok(())
        })?;
        warn_of(py, guesses).map(|()| matches)
    }

    /// The number of matches.
    #[pyo3(signature = (trees, *, once = false))]
    fn count(&self, py: Python, trees: Trees, once: bool) -> Result<usize> {
        let (mut total, guesses) = (0, Guesses::default());
        let count = |item: &mut Item| {
            let mut n_matches = 0;
            self.visit(item, once, &guesses, |_| n_matches += 1).map(|()| n_matches)
        };
        trees.for_each(py, count, |count| count.map(|count: usize| total += count))?;
        warn_of(py, guesses).map(|()| total)
    }

    /// The matches as flat records, for `pandas.DataFrame`.
    #[pyo3(signature = (trees, *, once = false))]
    fn records(&self, py: Python, trees: Trees, once: bool) -> Result<Report> {
        let matches = self.search(py, trees, once)?;
        Ok(py.allow_threads(|| Report::of(Vec::from_iter(matches.iter().map(Match::row)))))
    }

    fn __str__(&self) -> &str {
        self.pattern.as_str()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Pattern({})", PyString::new(py, self.__str__()).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (self.__str__(), self.heads.as_deref(), "<heads>"))
    }

    #[staticmethod]
    fn _restore(text: &str, heads: Option<String>, heads_name: &str) -> Result<Self> {
        let mut pattern = pattern::Pattern::new(text).map_err(|error| reject(text, error))?;
        if let Some(rules) = &heads {
            pattern = pattern.with_heads(pattern::read_heads(heads_name, rules)?);
        }
        Ok(Self { pattern, heads })
    }
}

fn reject(text: &str, error: pattern::Error) -> PyErr {
    at::<PatternError>(Location::in_text("<pattern>", text, error.span.start), error)
}

/// One way in which a pattern matches. `match["name"]` is the node that the pattern calls `=name`.
#[pyclass(frozen, mapping, module = "treeform")]
pub struct Match {
    /// The node that the pattern's first description stands for.
    #[pyo3(get)]
    node: Tree,
    /// The position of its tree among those that were searched, from 0.
    #[pyo3(get)]
    index: usize,
    /// Most patterns bind nothing, and their matches are quicker to make for being small.
    bindings: Option<Box<Bindings>>,
}

/// The indices of the named nodes, and the texts of the variables.
type Bindings = (Vec<(String, usize)>, Vec<(String, String)>);

impl Match {
    fn row(&self) -> Row<'_> {
        let (names, variables) = self.bindings.as_deref().map_or((&[][..], &[][..]), |(names, texts)| (names, texts));
        Row::new((self.node.whole(), self.node.place(), self.index), self.node.node, names, variables)
    }
}

#[pymethods]
impl Match {
    /// The whole tree.
    #[getter]
    fn tree(&self) -> Tree {
        self.node.root()
    }

    /// The named nodes. A name in a part of the pattern that this match does without is left out.
    #[getter]
    fn names(&self) -> BTreeMap<&str, Tree> {
        let names = self.bindings.iter().flat_map(|bindings| &bindings.0);
        names.map(|(name, node)| (&**name, self.node.at(NodeId::from_index(*node)))).collect()
    }

    /// The texts that the pattern captures with `#1%name`.
    #[getter]
    fn variables(&self) -> BTreeMap<String, String> {
        self.bindings.iter().flat_map(|bindings| &bindings.1).cloned().collect()
    }

    /// A flat record. Each named node gives its words under `names.NAME`.
    fn to_dict(&self) -> Report {
        Report::of(self.row())
    }

    fn __getitem__(&self, name: &str) -> PyResult<Tree> {
        self.names().remove(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.names().contains_key(name)
    }

    fn __repr__(&self) -> String {
        format!("<Match in tree {}: {}>", self.index, self.node.__str__())
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.node._repr_svg_()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (self.node.clone(), self.index, self.bindings.as_deref().cloned()))
    }

    #[staticmethod]
    fn _restore(node: Tree, index: usize, bindings: Option<Bindings>) -> Self {
        Self { node, index, bindings: bindings.map(Box::new) }
    }
}
