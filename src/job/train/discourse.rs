//! Training a discourse parser, or only its segmenter.

use anyhow::ensure;

use super::{Defaults, Training};
use crate::corpus::Corpus;
use crate::discourse::{Document, holds_documents, rels_rows, without_copies};
use crate::discourse_parser::TokenTable;
use crate::discourse_parser::train::{Material, Trainer};
use crate::job::discourse::Documents;
use crate::job::{Remarks, Result};
use crate::neural::Schedule;

pub fn defaults() -> Defaults {
    let schedule = Schedule { n_epochs: 20, batch_size: 1200, head_rate: 1e-3, ..Schedule::default() };
    Defaults {
        encoder: "roberta-base",
        rank: 16,
        schedule,
        built_in: vec![("default", treeform_model_discourse::MODEL)],
    }
}

pub struct Lessons {
    /// Each with how many times its documents count.
    pub treebanks: Vec<(Corpus, f64)>,
    /// DISRPT's `.rels` files.
    pub pairs: Option<Corpus>,
    /// DISRPT's `.tok` or `.conllu` files.
    pub connectives: Option<Corpus>,
    pub development: Option<Corpus>,
    /// A segmenter learns none.
    pub learns_arcs: bool,
    /// How strongly two readings of a batch are drawn together.
    pub consistency: f64,
}

impl Lessons {
    pub fn train(&self, mut training: Training, remarks: &Remarks) -> Result<Vec<u8>> {
        let (material, mut development) = (self.read(remarks)?, Vec::new());
        if let Some(corpus) = &self.development {
            development = documents(corpus, remarks)?;
            ensure!(!development.is_empty(), "{} has no document to score the model on", remarks.style().option("dev"));
        }
        let n_units: usize = material.documents().map(Document::n_units).sum();
        remarks.comment(format_args!("training on {} documents with {n_units} units", material.documents().count()));
        let (encoder, mut weights) = training.encoder(material.words())?;
        let (trainer, examples) = Trainer::new((encoder, &mut weights), &material, &development, self.consistency)?;
        training.run(&trainer, &examples, &weights)?;
        Ok(trainer.model(&weights)?)
    }

    fn read(&self, remarks: &Remarks) -> Result<Material> {
        let mut material = Material::default();
        for (corpus, weight) in &self.treebanks {
            let documents = documents(corpus, remarks)?;
            ensure!(!documents.is_empty(), "there is no document to train on");
            let has_arcs = documents.iter().any(|document| document.primary_arcs().next().is_some());
            ensure!(has_arcs || !self.learns_arcs, "no document has arcs; `train segmenter` learns from units alone");
            material.add_treebank(documents, *weight);
        }
        if !self.learns_arcs {
            material.remove_arcs();
        }
        let files = |corpus: &Corpus| corpus.clone().with_filter(holds_documents).read_files();
        for file in self.pairs.iter().flat_map(files) {
            let file = file?;
            let n_pairs = material.add_pairs(file.name(), &remarks.all_ok(rels_rows(&file))?);
            ensure!(n_pairs > 0, "{}: no row has both its words and a label", file.name());
        }
        for file in self.connectives.iter().flat_map(files) {
            let file = file?;
            let n_connectives = material.add_connectives(TokenTable::read(&file)?.documents);
            ensure!(n_connectives > 0, "{}: no token is marked Conn=B-conn or Seg=B-Conn", file.name());
        }
        Ok(material)
    }
}

fn documents(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Document>> {
    Documents::Files(corpus.clone()).read(remarks).map(without_copies)
}
