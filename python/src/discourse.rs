//! Discourse graphs: reading, writing, checking, counting, comparing and scoring.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;
use treeform::corpus::{self, Chunk, Location};
use treeform::discourse::{self, Conversion, Format, Scheme};
use treeform::draw::discourse::Diagram;
use treeform::job::{
    self,
    discourse::{Opponent, Scoring},
};
use treeform::similarity::{self, Grouping, Settings};

use crate::error::{Result, bad_value};
use crate::kernel::Kernel;
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Files, Path, Pickle, Report, pickle};

/// A text's discourse units and the relations between them, made from the text of a file in any discourse format.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Document {
    pub document: Arc<discourse::Document>,
    /// Whether it is still what its file says.
    pub is_as_read: bool,
}

/// A built-in scheme by its name, or the user's by its path.
pub fn scheme(name: Option<PathBuf>) -> Result<Option<Scheme>> {
    let load = |name: PathBuf| Scheme::load(&name.to_string_lossy(), |path| corpus::read_text(path, None));
    Ok(name.map(load).transpose()?)
}

#[pymethods]
impl Document {
    #[new]
    #[pyo3(signature = (text, *, name = "<text>"))]
    fn new(text: &str, name: &str) -> Result<Self> {
        Ok(Self { document: discourse::parse(name, text)?.into(), is_as_read: true })
    }

    /// The name that pairs it with other versions of itself.
    #[getter]
    fn name(&self) -> &str {
        &self.document.name
    }

    /// The file that it was read from.
    #[getter]
    fn file(&self) -> &str {
        &self.document.file
    }

    /// A record for each unit, with its `id` from 1, its `text`, its `head` and `relation`, and any further fields.
    #[getter]
    fn units(&self) -> Report {
        Report::of(job::discourse::unit_records(&self.document))
    }

    /// A record for each arc, secondary ones included. The head 0 is the root.
    #[getter]
    fn arcs(&self) -> Report {
        Report::of(Vec::from_iter(self.document.arcs()))
    }

    /// The document in a format such as "scidtb", "rs3", "dis", "rsd" or "tsv". Each loss gives a warning.
    ///
    /// `relabel` names a scheme, or its file, to map the relations to.
    #[pyo3(signature = (format, *, relabel = None))]
    fn to_text(&self, py: Python, format: &str, relabel: Option<PathBuf>) -> Result<String> {
        let (format, target): (Format, _) = (format.parse().map_err(bad_value)?, scheme(relabel)?);
        let conversion = Conversion { target_scheme: target.as_ref(), ..Conversion::to(format) };
        run::in_steps(py, |remarks| job::discourse::to_text(&self.document, conversion, remarks))
    }

    /// A record for each fault, such as a cycle or an unknown label; with `strict`, also for crossing arcs.
    #[pyo3(signature = (*, scheme = None, strict = false))]
    fn check(&self, py: Python, scheme: Option<PathBuf>, strict: bool) -> Result<Report> {
        let (scheme, this) = (self::scheme(scheme)?, job::discourse::Documents::Held(vec![(*self.document).clone()]));
        Ok(Report::of(
            run::in_steps(py, |remarks| job::discourse::check(this, scheme.as_ref(), strict, remarks))?.faults,
        ))
    }

    /// A Tree for a Kernel: each unit is a node that is labelled with its relation, over its dependents.
    fn to_tree(&self) -> Result<Tree> {
        Ok(Tree::own(similarity::whole_graph(&self.document)?.0, Some(Location::file(self.file()))))
    }

    /// A `networkx.MultiDiGraph` over the units' ids and the root 0, with an edge from each head to its dependent.
    fn to_networkx<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        value::neighbour("document_to_networkx", this.as_any())
    }

    /// A drawing as "text" of at most `width` columns, as "svg" or as "latex".
    #[pyo3(signature = (format = "text", *, width = 100))]
    fn draw(&self, format: &str, width: usize) -> Result<String> {
        value::draw(&Diagram::of(&self.document), format, width)
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.draw("svg", 0).ok()
    }

    fn __repr__(&self) -> String {
        format!("<Document {} with {} units>", self.name(), self.document.n_units())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Pickle<'py>> {
        let document = &*self.document;
        let format = document.format().filter(|_| self.is_as_read);
        let text = match format {
            Some(format) => format.write(document),
            None => serde_json::to_string(&(
                Vec::from_iter(document.units()),
                Vec::from_iter(document.arcs()),
                document.fields(),
            ))?,
        };
        Ok(pickle::<Self>(py, (self.name(), self.file(), format.map(Format::name), text))?)
    }

    #[staticmethod]
    fn _restore(name: String, file: String, format: Option<&str>, text: &str) -> Result<Self> {
        let mut document = match format {
            Some(format) => {
                discourse::read_as(format.parse().map_err(bad_value)?, &Chunk::new(&file, text)).remove(0)?
            }
            None => {
                let (units, arcs, fields): (Vec<discourse::Unit>, _, _) = serde_json::from_str(text)?;
                let mut document = discourse::Document::new("", units);
                document.set_arcs(arcs).map_err(bad_value)?;
                *document.fields_mut() = fields;
                document
            }
        };
        (document.name, document.file) = (name, file);
        Ok(Self { document: document.into(), is_as_read: format.is_some() })
    }
}

/// Paths or `Document`s: one, or an iterable.
pub struct Documents(pub job::discourse::Documents);

impl FromPyObject<'_> for Documents {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let is_document = Bound::is_instance_of::<Document>;
        let is_one = value::is_path(object)? || is_document(object);
        let items = if is_one { vec![object.clone()] } else { object.try_iter()?.collect::<PyResult<_>>()? };
        let files = |paths| {
            PyList::new(object.py(), paths)?.extract().map(|Files(corpus)| job::discourse::Documents::Files(corpus))
        };
        if !items.iter().any(is_document) {
            return files(&items[..]).map(Self);
        }
        let mut documents = Vec::new();
        for run in items.chunk_by(|a, b| !is_document(a) && !is_document(b)) {
            match run[0].downcast::<Document>() {
                Ok(one) => documents.push((*one.get().document).clone()),
                Err(_) => documents.extend(Self(files(run)?).read(object.py())?),
            }
        }
        Ok(Self(job::discourse::Documents::Held(documents)))
    }
}

impl Documents {
    pub fn read(self, py: Python) -> Result<Vec<discourse::Document>> {
        run::in_steps(py, |remarks| self.0.read(remarks))
    }
}

/// Every document of some files, folders or archives in any discourse format.
#[pyfunction]
#[pyo3(signature = (paths, *, encoding = None))]
pub fn read_discourse(py: Python, paths: Files, encoding: Option<&str>) -> Result<Vec<Document>> {
    let documents = Documents(job::discourse::Documents::Files(paths.in_encoding(encoding)?)).read(py)?;
    Ok(documents.into_iter().map(|document| Document { document: document.into(), is_as_read: true }).collect())
}

/// Counts of units, distances, depths and relations, as `treeform discourse stats --json` gives them.
///
/// A document counts once, however many formats hold it. Beside trees, those that are only segmented are left out.
#[pyfunction]
pub fn discourse_stats(py: Python, documents: Documents) -> Result<Report> {
    Report::of_job(py, move |remarks| job::discourse::stats(vec![(String::new(), documents.0)], None, None, remarks))
}

/// Attachment scores, kappa and segmentation scores of documents that are paired by name.
#[pyfunction]
pub fn score_discourse(py: Python, gold: Documents, test: Documents) -> Result<Report> {
    let (gold, test) = (("the reference".to_owned(), gold.0), Opponent::Systems(vec![("the test".to_owned(), test.0)]));
    run::aside(py, move |remarks| Scoring::default().run(gold, test, remarks, |scores| Ok(Report::of(scores))))
}

/// Documents compared by their discourse trees, as `treeform similarity --json` gives it.
///
/// `groups` is a file with a document and its author or genre on each line.
#[pyfunction]
#[pyo3(signature = (documents, *, kernel = None, groups = None, sentences = false))]
pub fn discourse_similarity(
    py: Python,
    documents: Documents,
    kernel: Option<Kernel>,
    groups: Option<Path>,
    sentences: bool,
) -> Result<Report> {
    let grouping = groups.map(|path| path.read(Grouping::table)).transpose()?;
    let settings =
        Settings { kernel: kernel.map(|kernel| kernel.0).unwrap_or_default(), grouping, ..Settings::default() };
    Report::of_job(py, move |remarks| {
        job::similarity::study(&job::similarity::read(documents.0, sentences, remarks)?, &settings, remarks)
    })
}
