//! What the jobs on discourse do with Japanese, by whichever model was chosen for it.

use anyhow::{Context, bail};

use crate::discourse::{Document, Mapping, Scheme, Unit};
use crate::discourse_parser::japanese::{self, Reader};
use crate::discourse_parser::{Parser, Schemes, Text, cut};
use crate::job::models::Japanese;
use crate::job::{Models, Result};

/// What divides sentences.
pub enum Divider<'a> {
    Reader(Reader<'a>),
    Segmenter(&'a Parser),
}

impl Models {
    /// The network, with what it needs to read a text.
    pub(super) fn reader(&self) -> Result<Reader<'_>> {
        match self.japanese()? {
            Japanese::Network(network) => Ok(Reader { network, analyzer: self.analyzer()?, cues: self.cues() }),
            Japanese::Cues => bail!("the model `fast` knows no clauses; use the default one"),
            Japanese::Parser => bail!("KWDLC's relations need the default model, or one from `train japanese`"),
        }
    }

    /// Whether the user has a model that was trained on a treebank's own units, which then need not be sentences.
    pub(super) fn has_own_units(&self) -> Result<bool> {
        Ok(self.segmenter.is_some() || self.discourse_file().is_some() && matches!(self.japanese()?, Japanese::Parser))
    }

    pub(super) fn divider(&self) -> Result<Divider<'_>> {
        if let Some(segmenter) = self.segmenter()? {
            return Ok(Divider::Segmenter(segmenter));
        }
        match self.japanese()? {
            Japanese::Parser => self.discourse_parser().map(Divider::Segmenter),
            _ => self.reader().map(Divider::Reader),
        }
    }

    /// Loads what [`parse_japanese`](Self::parse_japanese) needs, and checks the schemes.
    pub(super) fn load_japanese(&self, schemes: Schemes) -> Result<()> {
        match self.japanese()? {
            Japanese::Parser => Ok(self.discourse_parser()?.check(schemes)?),
            _ => self.analyzer().map(drop),
        }
    }

    pub(super) fn parse_japanese(&self, document: &mut Document, schemes: Schemes) -> Result<()> {
        match self.japanese()? {
            Japanese::Parser => return Ok(self.discourse_parser()?.parse(document, schemes)?),
            Japanese::Network(_) => self.reader()?.parse(document)?,
            Japanese::Cues => japanese::parse(document, self.cues(), self.analyzer()?),
        }
        if let Some(scheme) = schemes.relabel.or(schemes.given) {
            Mapping::for_documents([&*document], Scheme::named("japanese"), scheme)?.convert(document);
        }
        Ok(())
    }
}

impl Divider<'_> {
    pub fn divide<'a>(&self, sentences: impl IntoIterator<Item = &'a Unit>) -> Result<Vec<Unit>> {
        let sentences = Vec::from_iter(sentences);
        match self {
            Self::Reader(reader) => {
                let clauses = reader.clauses(&Vec::from_iter(sentences.iter().map(|unit| &*unit.text)))?;
                Ok(sentences.iter().zip(clauses).flat_map(|(sentence, clauses)| cut(sentence, &clauses)).collect())
            }
            Self::Segmenter(segmenter) => {
                let divide = |sentence: &Unit| {
                    let parts =
                        segmenter.segment(&Text::tokenized(&sentence.text)).context("cannot divide a sentence")?;
                    Ok(cut(sentence, &Vec::from_iter(parts.iter().map(|part| &*part.text))))
                };
                Ok(sentences.into_iter().map(divide).collect::<Result<Vec<_>>>()?.concat())
            }
        }
    }
}
