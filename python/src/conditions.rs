//! The conditions of events.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::prelude::*;
use treeform::brat;
use treeform::condition::detect::{Detector, Model, Tools};
use treeform::condition::{Document, Types};
use treeform::job::conditions::{compare, detect, read};

use crate::error::{Result, bad_value};
use crate::models::hub;
use crate::run;
use crate::value::{Files, ModelName, Path, Pickle, Report, pickle};

/// The user's names for the brat types.
type Names = Option<BTreeMap<String, String>>;

fn types_of(names: Names) -> PyResult<Types> {
    let mut types = Types::default();
    for (key, name) in names.unwrap_or_default() {
        match &*key {
            "event" => types.event = vec![name],
            "condition" => types.condition = vec![name],
            "time" => types.time = vec![name],
            "place" => types.place = vec![name],
            "link" => types.link = name,
            _ => return Err(bad_value(format!("expected one of event, condition, time, place, link, not `{key}`"))),
        }
    }
    Ok(types)
}

fn records(documents: Vec<Document>) -> Report {
    Report::of(Vec::from_iter(documents.iter().flat_map(Document::records)))
}

/// A record for each event in some brat files, with its conditions.
///
/// `types` renames the brat types, with the keys event, condition, time, place and link.
#[pyfunction]
#[pyo3(signature = (paths, *, types = None, encoding = None))]
pub fn read_conditions(py: Python, paths: Files, types: Names, encoding: Option<&str>) -> Result<Report> {
    let corpus = paths.in_encoding(encoding)?;
    run::aside(py, move |remarks| read(&corpus, &types_of(types)?, remarks).map(records))
}

/// Link, exact-span and overlap scores between two brat folders, as `treeform eval conditions --json` gives them.
#[pyfunction]
#[pyo3(signature = (gold, test, *, types = None, encoding = None))]
pub fn score_conditions(py: Python, gold: Files, test: Files, types: Names, encoding: Option<&str>) -> Result<Report> {
    let (gold, test) = (gold.in_encoding(encoding)?, test.in_encoding(encoding)?);
    let types = types_of(types)?;
    Report::of_job(py, move |remarks| compare(&read(&gold, &types, remarks)?, &read(&test, &types, remarks)?, remarks))
}

/// Finds events and their conditions in Japanese or English.
///
/// `model` is `"default"`, `"fast"`, which needs no download, or a file from `treeform train conditions`. `threshold` is
/// the least confidence of a link, and `dictionary` the folder of IPADIC. `parser` serves the built-in English detector:
/// `"fast"` unless you name `"default"`, which is more accurate, or a file.
#[pyclass(frozen, module = "treeform")]
pub struct ConditionDetector {
    detector: Arc<Detector>,
    model: Option<std::path::PathBuf>,
    threshold: Option<f32>,
    dictionary: Option<Path>,
    parser: Option<std::path::PathBuf>,
}

#[pymethods]
impl ConditionDetector {
    #[new]
    #[pyo3(signature = (model = None, *, threshold = None, dictionary = None, parser = None))]
    fn new(
        py: Python,
        model: Option<ModelName>,
        threshold: Option<f32>,
        dictionary: Option<Path>,
        parser: Option<ModelName>,
    ) -> Result<Self> {
        let least = threshold.unwrap_or(Detector::DEFAULT_THRESHOLD);
        if !(0.0..=1.0).contains(&least) {
            return Err(bad_value("the threshold must be from 0 to 1").into());
        }
        let [model, parser] = [model, parser].map(|name| name.map(|name| name.0));
        run::aside(py, move |_| {
            let weights = model.as_ref().map_or(Ok(Model::BuiltIn), |name| Model::named(name, &hub(None)))?;
            let tools = Tools::new(dictionary.as_ref().map(Path::absolute), None);
            let Ok(chosen) = parser.as_ref().map(|name| name.to_string_lossy().parse()).transpose();
            let detector = Detector::new(weights, tools).with_english(chosen, None)?;
            Ok(Self {
                detector: detector.with_hub(hub(None)).with_threshold(least).into(),
                parser,
                model,
                threshold,
                dictionary,
            })
        })
    }

    /// A record for each event of a text, with its conditions. Offsets count characters.
    fn detect(&self, py: Python, text: String) -> Result<Report> {
        let detector = self.detector.clone();
        let (document, _) = Document::read(brat::Document::new("<text>", text), &Types::default());
        run::aside(py, move |remarks| detect([document], &detector, remarks).map(records))
    }

    /// The same for text or brat files, whose marked events are kept. `types` is as for `read_conditions`.
    #[pyo3(signature = (paths, *, types = None, encoding = None))]
    fn detect_files(&self, py: Python, paths: Files, types: Names, encoding: Option<&str>) -> Result<Report> {
        let (detector, corpus) = (self.detector.clone(), paths.in_encoding(encoding)?);
        run::aside(py, move |remarks| {
            detect(read(&corpus, &types_of(types)?, remarks)?, &detector, remarks).map(records)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.model, self.threshold, self.dictionary.as_ref().map(Path::absolute), &self.parser))
    }

    #[staticmethod]
    fn _restore(
        py: Python,
        model: Option<ModelName>,
        threshold: Option<f32>,
        dictionary: Option<Path>,
        parser: Option<ModelName>,
    ) -> Result<Self> {
        Self::new(py, model, threshold, dictionary, parser)
    }
}
