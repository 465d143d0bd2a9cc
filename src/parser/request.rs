//! Any of a sentence's three analyses, from one pass of the encoder.

use std::ops::Deref;

use anyhow::Result;

use super::heads::{Annotator, Head, Penn, Ud};
use super::{Analysis, Parser, parts};
use crate::neural::{self, Groups, Tensor, Words};
use crate::tree::Tree;
use crate::{conllu, traces, ud};

/// What is to be computed.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The most derivations; with 0 and a further head, there is none.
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

/// What the encoder's pass has given for a sentence, or for a part of a long one.
struct Part {
    /// Those that a search takes.
    vectors: Tensor,
    derivations: Option<Vec<Analysis>>,
    penn: Option<Option<Tree>>,
    ud: Option<conllu::Analysis>,
}

impl Parser {
    pub fn analyse<W: AsRef<str> + Sync>(
        &self,
        sentences: &[impl AsRef<[W]>],
        request: Request,
    ) -> Result<Vec<Analyses>> {
        /// The vectors of so many sentences are held at a time.
        const MAX_HELD: usize = 256;
        if request.penn.is_none() && request.ud.is_none() {
            let derivations = self.parse_n_best(sentences, request.n_best)?.into_iter();
            return Ok(derivations.map(|derivations| Analyses { derivations, ..Analyses::default() }).collect());
        }
        let mut all = Vec::with_capacity(sentences.len());
        for sentences in sentences.chunks(MAX_HELD) {
            for (words, parts) in sentences.iter().zip(self.map_parts(sentences, |batch| self.read(batch, request))?) {
                all.push(self.finish(words.as_ref(), parts, request)?);
            }
        }
        Ok(all)
    }

    fn read(&self, batch: &[&[impl AsRef<str>]], request: Request) -> neural::Result<Vec<Part>> {
        let for_heads = self.encode_for_heads(batch)?;
        let vectors = for_heads.vectors.narrow(1, 0, self.network.encoder.width())?;
        let forms: Vec<Vec<&str>> = batch.iter().map(|words| words.iter().map(AsRef::as_ref).collect()).collect();
        let mut derivations = match request.n_best {
            0 => Vec::new(),
            n_best => {
                self.derive(batch, &Words { vectors: vectors.contiguous()?, groups: for_heads.groups.clone() }, n_best)?
            }
        }
        .into_iter();
        let (mut penn, mut ud) = (predict(request.penn, &for_heads, &forms)?, predict(request.ud, &for_heads, &forms)?);
        let parts = for_heads.groups.ranges().map(|rows| {
            let vectors = vectors.narrow(0, rows.start, rows.len())?;
            Ok(Part { vectors, derivations: derivations.next(), penn: penn.next(), ud: ud.next() })
        });
        parts.collect()
    }

    fn finish(&self, words: &[impl AsRef<str>], mut parts: Vec<Part>, request: Request) -> Result<Analyses> {
        let derivations = Analysis::of_parts(parts.iter_mut().filter_map(|part| part.derivations.take()).collect());
        let penn: Vec<_> = parts.iter_mut().filter_map(|part| part.penn.take()).collect();
        let ud: Vec<_> = parts.iter_mut().filter_map(|part| part.ud.take()).collect();
        let derive = || {
            let searched = if derivations.is_empty() { self.search(words, &parts)? } else { Vec::new() };
            Ok(derivations.iter().chain(&searched).next().map(|best| self.dependencies(best)).unwrap_or_default())
        };
        let penn = request.penn.map(|(head, style)| head.finish(penn, style, &derive)).transpose()?.flatten();
        let ud = request.ud.map(|(head, grammar)| head.finish(ud, grammar, &derive)).transpose()?;
        Ok(Analyses { derivations, penn, ud })
    }

    /// The best derivation of a sentence that was read without one.
    fn search(&self, words: &[impl AsRef<str>], read: &[Part]) -> neural::Result<Vec<Analysis>> {
        let of_part = |(words, Part { vectors, .. }): (&[_], &Part)| {
            let groups = Groups::new([words.len()], vectors.device())?;
            Ok(self.derive(&[words], &Words { vectors: vectors.contiguous()?, groups }, 1)?.concat())
        };
        Ok(Analysis::of_parts(parts(words).zip(read).map(of_part).collect::<neural::Result<_>>()?))
    }
}

fn predict<H: Head>(
    wish: Option<(&Annotator<H>, &H::Rules)>,
    encoded: &Words,
    forms: &[Vec<&str>],
) -> neural::Result<std::vec::IntoIter<H::Sentence>> {
    Ok(wish.map(|(annotator, _)| annotator.predict(encoded, forms)).transpose()?.unwrap_or_default().into_iter())
}
