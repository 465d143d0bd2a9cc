//! A trained parser as the teacher of a smaller one: it parses plain text for it, and shows it its word vectors.

use std::convert::Infallible;

use rayon::prelude::*;

use super::{Sample, Samples};
use crate::corpus::{Corpus, Error};
use crate::gcg::Grammar;
use crate::neural::{DType, Device, Encoder, Hub, Pass, Result, Tensor};
use crate::parser::network::pieces;
use crate::parser::{Model, Parser};
use crate::text::{self, Sentence, Tokenizer};

/// How much imitating the teacher's vectors counts beside getting the labels right.
const IMITATION_WEIGHT: f64 = 4.0;
const BATCH_SENTENCES: usize = 256;

pub struct Teacher {
    /// Its encoder runs on the device that trains, while the processors search.
    parser: Parser,
}

impl Teacher {
    pub fn load(model: &Model, grammar: &Grammar, hub: &Hub, device: &Device) -> Result<Self> {
        let mut parser = Parser::load(model, grammar, hub)?;
        if !device.is_cpu() {
            parser.network.encoder = model.read()?.open_unpacked(hub, device)?.0;
        }
        Ok(Self { parser })
    }

    fn encoder(&self) -> &Encoder {
        &self.parser.network.encoder
    }

    /// Parses plain text and adds the whole derivations to the samples. Returns what could not be read.
    pub fn annotate(&self, corpus: &Corpus, samples: &mut Samples) -> Result<Vec<Error>> {
        let (mut sentences, mut errors) = (Vec::new(), Vec::new());
        let no_work = |sentences: &[Sentence]| Ok(vec![(); sentences.len()]);
        let Ok(()) = text::map_sentences(corpus, Some(Tokenizer::english()), no_work, |read| {
            match read {
                Ok((sentence, ())) => sentences.push(sentence.words().map(str::to_owned).collect::<Vec<_>>()),
                Err(error) => errors.push(error),
            }
            Ok::<_, Infallible>(())
        });
        for analysis in self.parser.parse(&sentences)?.into_iter().flatten() {
            samples.add_derivation(&analysis.derivation, 1.0);
        }
        Ok(errors)
    }

    pub(super) fn width(&self) -> usize {
        self.encoder().width()
    }

    /// The vectors of each sample's words, with every column standardised, since a few would otherwise outweigh all.
    pub(super) fn lessons(&self, samples: &[Sample]) -> Result<Vec<Tensor>> {
        let pieces: Vec<_> =
            samples.par_iter().map(|sample| pieces(self.encoder(), &sample.words)).collect::<Result<_>>()?;
        let some = pieces.iter().step_by(pieces.len().div_ceil(BATCH_SENTENCES).max(1));
        let some = self.encoder().encode(some, &Pass::inference())?.vectors;
        let means = some.mean_keepdim(0)?;
        let deviations = (some.broadcast_sub(&means)?.sqr()?.mean_keepdim(0)? + 1e-6)?.sqrt()?;
        let mut lessons = Vec::new();
        for batch in pieces.chunks(BATCH_SENTENCES) {
            let words = self.encoder().encode(batch, &Pass::inference())?;
            let vectors =
                words.vectors.broadcast_sub(&means)?.broadcast_div(&deviations)?.to_dtype(DType::F16)?.detach();
            for rows in words.groups.ranges() {
                lessons.push(vectors.narrow(0, rows.start, rows.len())?);
            }
        }
        Ok(lessons)
    }
}

pub(super) fn loss(imitations: &Tensor, lessons: &[&Tensor]) -> Result<Tensor> {
    let errors = (imitations - Tensor::cat(lessons, 0)?.to_dtype(DType::F32)?)?;
    Ok((errors.sqr()?.mean(1)?.mean_all()? * IMITATION_WEIGHT)?)
}
