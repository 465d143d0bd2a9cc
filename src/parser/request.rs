//! Any of a sentence's three analyses, from one pass of the encoder.

use std::ops::Deref;

use anyhow::Result;

use super::heads::{Annotator, Head, Penn, Ud};
use super::{Analysis, Parser};
use crate::neural::{self, Words};
use crate::tree::Tree;
use crate::{conllu, traces, ud};

/// What is to be computed.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The most derivations; with 0 there is no search.
    pub n_best: usize,
    pub penn: Option<(&'a Annotator<Penn>, &'a traces::Style)>,
    pub ud: Option<(&'a Annotator<Ud>, &'a ud::Grammar)>,
}

/// What was asked for of one sentence. It can be used as the slice of its derivations.
#[derive(Clone, Debug, Default)]
pub struct Analyses {
    /// As [`Parser::parse_n_best`] gives them.
    pub derivations: Vec<Analysis>,
    /// A sentence with no words has none.
    pub penn: Option<Tree>,
    pub ud: Option<conllu::Analysis>,
}

impl Deref for Analyses {
    type Target = [Analysis];

    fn deref(&self) -> &[Analysis] {
        &self.derivations
    }
}

impl Parser {
    pub fn analyse<W: AsRef<str> + Sync>(
        &self,
        sentences: &[impl AsRef<[W]>],
        request: Request,
    ) -> Result<Vec<Analyses>> {
        let results = self.map_parts(sentences, |batch| {
            let encoded = self.encode(batch)?;
            let forms: Vec<Vec<&str>> = batch.iter().map(|words| words.iter().map(W::as_ref).collect()).collect();
            let mut derivations = match request.n_best {
                0 => Vec::new().into_iter(),
                n_best => self.derive(batch, &encoded, n_best)?.into_iter(),
            };
            let (mut penn, mut ud) = (predict(request.penn, &encoded, &forms)?, predict(request.ud, &encoded, &forms)?);
            Ok(batch.iter().map(|_| (derivations.next(), (penn.next(), ud.next()))).collect())
        })?;
        let finished = results.into_iter().map(|results| {
            let (derivations, (penn, ud)): (Vec<_>, (Vec<_>, Vec<_>)) = results.into_iter().unzip();
            Ok(Analyses {
                derivations: Analysis::of_parts(derivations.into_iter().flatten().collect()),
                penn: finish(request.penn, penn)?.flatten(),
                ud: finish(request.ud, ud)?,
            })
        });
        finished.collect()
    }
}

type Wish<'a, H> = Option<(&'a Annotator<H>, &'a <H as Head>::Rules)>;

fn predict<H: Head>(
    wish: Wish<H>,
    encoded: &Words,
    forms: &[Vec<&str>],
) -> neural::Result<std::vec::IntoIter<H::Sentence>> {
    Ok(wish.map(|(annotator, _)| annotator.predict(encoded, forms)).transpose()?.unwrap_or_default().into_iter())
}

fn finish<H: Head>(wish: Wish<H>, parts: Vec<Option<H::Sentence>>) -> Result<Option<H::Sentence>> {
    wish.map(|(annotator, rules)| annotator.finish(parts.into_iter().flatten().collect(), rules)).transpose()
}
