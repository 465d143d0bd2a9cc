//! A sentence's dependencies.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::prelude::*;
use treeform::corpus::Location;
use treeform::draw::Arcs;
use treeform::{gcg, job};

use crate::error::Result;
use crate::value::{self, Pickle, Report, pickle};

/// The predicate-argument dependencies of a sentence. A word may have several heads.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone, Default)]
pub struct Graph(pub gcg::Graph);

#[pymethods]
impl Graph {
    /// The sentence's words.
    #[getter]
    fn tokens(&self) -> Vec<&str> {
        self.0.tokens().collect()
    }

    /// The words as they were typed, where `tokens` spells quotes and brackets as a treebank does.
    #[getter]
    fn forms(&self) -> Vec<&str> {
        self.0.forms().collect()
    }

    /// The tokens' lexical categories.
    #[getter]
    fn categories(&self) -> Vec<String> {
        self.0.categories().iter().map(ToString::to_string).collect()
    }

    /// How the conversion went, if the graph was read off a Penn tree: "clean", "guessed" or "fragmented".
    #[getter]
    fn quality(&self) -> Option<String> {
        self.0.quality().map(|quality| quality.to_string())
    }

    /// A record for each arc: the token at `dependent` is argument number `label` of the token at `head`.
    /// Positions count from 0. An unbounded arc names its `construction`, and a parser's arc has a `confidence`.
    #[getter]
    fn arcs(&self) -> Report {
        Report::of(job::arc_records(&self.0))
    }

    /// The object that `treeform deps --to json` prints.
    fn to_dict(&self) -> Report {
        Report::of(&self.0)
    }

    /// A graph from a line of `treeform deps --to json`.
    #[staticmethod]
    fn from_json(text: &str) -> Result<Self> {
        let read = serde_json::from_str(text).map_err(|error| {
            let location = Location { file: "<text>".into(), line: Some(error.line()), column: Some(error.column()) };
            location.error(error.to_string().split(" at line ").next().unwrap_or_default())
        });
        Ok(Self(read?))
    }

    /// CoNLL-U with the graph in DEPS.
    fn to_conllu(&self) -> String {
        self.0.to_conllu()
    }

    /// A `networkx.MultiDiGraph` over the tokens' positions, with an edge from each head to its dependent.
    fn to_networkx<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        value::neighbour("graph_to_networkx", this.as_any())
    }

    /// A drawing as "text" of at most `width` columns, as "svg" or as "latex".
    #[pyo3(signature = (format = "text", *, width = 100))]
    fn draw(&self, format: &str, width: usize) -> Result<String> {
        value::draw(&Arcs::from_graph(&self.0)?, format, width)
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.draw("svg", 0).ok()
    }

    fn __str__(&self) -> String {
        self.0.to_table()
    }

    fn __repr__(&self) -> String {
        format!("<Graph with {} arcs: {}>", self.0.arcs().len(), self.tokens().join(" "))
    }

    fn __eq__(&self, other: &Self) -> bool {
        let (this, other) = (&self.0, &other.0);
        this.tokens().eq(other.tokens()) && this.categories() == other.categories() && this.arcs().eq(other.arcs())
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.tokens())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Pickle<'py>> {
        Ok(pickle::<Self>(py, (serde_json::to_string(&self.0)?, self.quality()))?)
    }

    #[staticmethod]
    #[pyo3(signature = (text, quality = None))]
    fn _restore(text: &str, quality: Option<&str>) -> Result<Self> {
        Ok(Self(Self::from_json(text)?.0.with_quality(quality.and_then(value::quality))))
    }
}
