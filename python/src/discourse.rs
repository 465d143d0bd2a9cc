//! Discourse graphs: reading, writing, checking, counting, comparing and scoring.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;
use rayon::iter::Either;
use rayon::prelude::*;
use serde_json::json;
use treeform::corpus::{self, Chunk, Location};
use treeform::discourse::{self, Conversion, Format, Identity, Scheme, Tally, score};
use treeform::draw::discourse::Diagram;
use treeform::similarity::{self, Grouping, Settings, Study};

use crate::error::{Error, InputError, Result, raise_first, warn};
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
    fn units(&self) -> Result<Report> {
        let record = |(id, unit): (usize, &discourse::Unit)| {
            let arc = self.document.arc_of(id);
            let mut record = unit.fields.clone();
            let own = [
                ("id", json!(id)),
                ("text", json!(unit.text)),
                ("head", json!(arc.map(|arc| arc.head))),
                ("relation", json!(arc.map(|arc| &arc.relation))),
                ("ends_sentence", json!(unit.ends_sentence)),
                ("ends_paragraph", json!(unit.ends_paragraph)),
            ];
            for (position, (key, value)) in own.into_iter().enumerate() {
                record.shift_insert(position, key.into(), value);
            }
            record
        };
        Report::of(Vec::from_iter((1..).zip(self.document.units()).map(record)))
    }

    /// A record for each arc, secondary ones included. The head 0 is the root.
    #[getter]
    fn arcs(&self) -> Result<Report> {
        Report::of(Vec::from_iter(self.document.arcs()))
    }

    /// The document in a format such as "scidtb", "rs3", "dis", "rsd" or "tsv". Each loss gives a warning.
    ///
    /// `relabel` names a scheme, or its file, to map the relations to.
    #[pyo3(signature = (format, *, relabel = None))]
    fn to_text(&self, py: Python, format: &str, relabel: Option<PathBuf>) -> Result<String> {
        let (format, target): (Format, _) = (format.parse().map_err(Error::value)?, scheme(relabel)?);
        let conversion = Conversion { target_scheme: target.as_ref(), ..Conversion::to(format) };
        let (text, losses) = conversion.apply((*self.document).clone())?;
        losses.iter().try_for_each(|loss| warn(py, format!("{}: {format} loses {loss}", self.name())))?;
        Ok(text)
    }

    /// A record for each fault, such as a cycle or an unknown label; with `strict`, also for crossing arcs.
    #[pyo3(signature = (*, scheme = None, strict = false))]
    fn check(&self, scheme: Option<PathBuf>, strict: bool) -> Result<Report> {
        let (chosen, own) = (self::scheme(scheme)?, discourse::schemes_of(std::slice::from_ref(&self.document)));
        let mut problems = discourse::check(&self.document, chosen.as_ref().or(own[0].as_deref()));
        problems.retain(|problem| strict || problem.rule.is_fault());
        Report::of(problems)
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
            None => json!([Vec::from_iter(document.units()), Vec::from_iter(document.arcs()), document.fields()])
                .to_string(),
        };
        Ok(pickle::<Self>(py, (self.name(), self.file(), format.map(Format::name), text))?)
    }

    #[staticmethod]
    fn _restore(name: String, file: String, format: Option<&str>, text: &str) -> Result<Self> {
        let mut document = match format {
            Some(format) => {
                discourse::read_as(format.parse().map_err(Error::value)?, &Chunk::new(&file, text)).remove(0)?
            }
            None => {
                let (units, arcs, fields): (Vec<discourse::Unit>, _, _) = serde_json::from_str(text)?;
                let mut document = discourse::Document::new("", units);
                document.set_arcs(arcs).map_err(Error::value)?;
                *document.fields_mut() = fields;
                document
            }
        };
        (document.name, document.file) = (name, file);
        Ok(Self { document: document.into(), is_as_read: format.is_some() })
    }
}

/// Paths or `Document`s: one, or an iterable.
pub struct Documents(pub Vec<discourse::Document>);

impl FromPyObject<'_> for Documents {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let is_one = value::is_path(object)? || object.is_instance_of::<Document>();
        let items = if is_one { vec![object.clone()] } else { object.try_iter()?.collect::<PyResult<_>>()? };
        let mut documents = Vec::new();
        for run in items.chunk_by(|a, b| !a.is_instance_of::<Document>() && !b.is_instance_of::<Document>()) {
            match run[0].downcast::<Document>() {
                Ok(one) => documents.push((*one.get().document).clone()),
                Err(_) => {
                    documents.extend(read_all(object.py(), &PyList::new(object.py(), run)?.extract::<Files>()?.0)?)
                }
            }
        }
        Ok(Self(documents))
    }
}

impl Documents {
    /// Without copies in other formats, and beside trees without documents that are only segmented.
    fn distinct_trees(self) -> Vec<discourse::Document> {
        let mut documents = self.0.into_par_iter().map(|document| (Identity::of(&document), document)).collect();
        discourse::keep_distinct_trees(&mut documents);
        documents.into_iter().map(|(_, document)| document).collect()
    }
}

fn read_all(py: Python, corpus: &corpus::Corpus) -> Result<Vec<discourse::Document>> {
    run::in_steps(py, |signals| {
        let mut documents = Vec::new();
        discourse::map_documents(corpus, std::convert::identity, |document| {
            documents.push(document?);
            signals.check()
        })?;
        Ok(documents)
    })
}

/// Every document of some files, folders or archives in any discourse format.
#[pyfunction]
#[pyo3(signature = (paths, *, encoding = None))]
pub fn read_discourse(py: Python, paths: Files, encoding: Option<&str>) -> Result<Vec<Document>> {
    let documents = read_all(py, &paths.in_encoding(encoding)?)?;
    Ok(documents.into_iter().map(|document| Document { document: document.into(), is_as_read: true }).collect())
}

/// Counts of units, distances, depths and relations, as `treeform discourse stats --json` gives them.
///
/// A document counts once, however many formats hold it. Beside trees, those that are only segmented are left out.
#[pyfunction]
pub fn discourse_stats(py: Python, documents: Documents) -> Result<Report> {
    run::aside(py, move || {
        let mut tally = Tally::default();
        documents.distinct_trees().iter().for_each(|document| tally.add(document));
        Report::of(tally.stats())
    })
}

/// Attachment scores, kappa and segmentation scores of documents that are paired by name.
#[pyfunction]
pub fn score_discourse(py: Python, gold: Documents, test: Documents) -> Result<Report> {
    run::aside(py, move || {
        let [gold, test] = [gold, test].map(|documents| discourse::without_copies(documents.0));
        let pairing = score::pair(&gold, &test);
        raise_first(pairing.errors)?;
        let missing =
            |gold: &discourse::Document| Location::file(&*gold.file).error(format!("{} has no counterpart", gold.name));
        raise_first(pairing.only_gold.into_iter().map(missing))?;
        if pairing.comparisons.is_empty() {
            return Err(Error::new::<InputError>("there is no pair of documents to score"));
        }
        Report::of(score::Report::of(&pairing.comparisons))
    })
}

/// Documents compared by their discourse trees, as `treeform similarity --json` gives it.
///
/// `groups` is a file with a document and its author or genre on each line.
#[pyfunction]
#[pyo3(signature = (documents, *, kernel = None, groups = None, sentences = false))]
pub fn discourse_similarity(
    documents: &Bound<PyAny>,
    kernel: Option<Kernel>,
    groups: Option<Path>,
    sentences: bool,
) -> Result<Report> {
    // Files are compared without holding their documents. A generator can be looked at only once.
    let source = match (!documents.hasattr("__next__")?).then(|| documents.extract::<Files>()) {
        Some(Ok(files)) => Either::Left(files.0),
        _ => Either::Right(documents.extract::<Documents>()?),
    };
    run::aside(documents.py(), move || {
        let cut = |document| similarity::Document::new(&document, sentences);
        let documents = match source {
            Either::Left(corpus) => similarity::Document::read_all(&corpus, sentences).0,
            Either::Right(held) => held.distinct_trees().into_par_iter().map(cut).collect(),
        };
        let documents = documents.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        if documents.len() < 2 {
            return Err(Error::value("expected at least two documents"));
        }
        let grouping = groups.map(|path| Ok::<_, Error>(Grouping::table(&path.name(), &path.text()?)?)).transpose()?;
        let settings =
            Settings { kernel: kernel.map(|kernel| kernel.0).unwrap_or_default(), grouping, ..Settings::default() };
        Report::of(Study::new(&documents, &settings)?)
    })
}
