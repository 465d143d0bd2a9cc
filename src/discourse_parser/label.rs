//! The relations of given pairs: the rows of a `.rels` file, or the arcs of a document.

use rayon::prelude::*;
use serde::Serialize;

use super::decode::softmax;
use super::inventory::Inventory;
use super::pairs::Pairs;
use super::{Error, Parser, Schemes};
use crate::discourse::{Document, RelsRow};
use crate::neural::Pass;

/// What a model makes of a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Labelled<'a> {
    pub line: usize,
    /// The framework whose labels were chosen among, such as `erst` or `pdtb`.
    pub framework: &'a str,
    /// The label that corpora share.
    pub label: &'a str,
    /// The likeliest of the framework's own relations that have this label.
    pub relation: &'a str,
    /// The probability of `label`.
    pub confidence: f32,
}

/// The parts of DISRPT's name for a file, such as `pdtb` and `gum` in `eng.pdtb.gum_dev.rels`.
pub fn framework_and_corpus(file: &str) -> Option<(&str, &str)> {
    match file.rsplit(['/', '\\']).next()?.split('.').collect::<Vec<_>>()[..] {
        [language, framework, corpus, _, ..] if language.len() == 3 => Some((framework, corpus.split('_').next()?)),
        _ => None,
    }
}

/// A row's line, and why it has no label.
type LineError = (usize, Error);

impl Parser {
    /// Labels the rows of a file, in order. A row that cannot be labelled gives its line and the reason.
    ///
    /// Frameworks use the shared labels differently. Unless one is given, it is the one in the file's name, or else
    /// the one that the model finds in the rows.
    pub fn label_rows(
        &self,
        file: &str,
        rows: &[RelsRow],
        framework: Option<&str>,
    ) -> Result<Vec<Result<Labelled<'_>, LineError>>, Error> {
        let (frameworks, columns) = (&self.network.repertoire.frameworks, &self.network.framework_columns);
        let scorer = self.network.scorer.as_ref().filter(|_| !frameworks.is_empty()).ok_or(Error::NoPairs)?;
        let named = |name: &str| frameworks.iter().position(|own| own.name == name);
        let names = || Vec::from_iter(frameworks.iter().map(|own| &*own.name)).join(", ");
        let asked = framework.map(|name| named(name).ok_or_else(|| Error::NoFramework(name.to_owned(), names())));
        let known = asked.transpose()?.or_else(|| named(framework_and_corpus(file)?.0));

        let score = |pairs: &Pairs| -> Result<_, Error> {
            let words = self.read(&pairs.passage)?;
            let scores = pairs.scores(&self.network, scorer, &words.vectors, &Pass::inference())?;
            Ok(scores.to_vec2::<f32>().map_err(crate::neural::Error::from)?)
        };
        let (texts, unreadable) = Pairs::of_rows(rows);
        let mut results: Vec<_> = unreadable.iter().map(|&row| Err((rows[row].line, Error::NoWords))).collect();
        let mut scored = Vec::new();
        for (pairs, scores) in texts.par_iter().map(|pairs| (pairs, score(pairs))).collect::<Vec<_>>() {
            match scores {
                Ok(scores) => scored.extend(pairs.pairs.iter().map(|pair| rows[pair.row].line).zip(scores)),
                Err(error) => results.push(Err((rows[pairs.pairs[0].row].line, error))),
            }
        }
        let framework = known.unwrap_or_else(|| likeliest_framework(columns, scored.iter().map(|row| &row.1[..])));
        results.extend(scored.iter().map(|(line, scores)| {
            let shares = softmax(columns[framework].iter().map(|&column| scores[column]));
            Ok(labelled(*line, &frameworks[framework], &shares))
        }));
        results.sort_by_key(|result| result.as_ref().map_or_else(|(line, _)| *line, |row| row.line));
        Ok(results)
    }

    /// Names each arc of a document anew, and keeps its ends and its nuclearity.
    pub fn label<'a>(&self, document: &mut Document, schemes: impl Into<Schemes<'a>>) -> Result<(), Error> {
        let (plan, old) = (self.plan(schemes.into(), Some(document))?, Vec::from_iter(document.arcs().cloned()));
        if old.is_empty() {
            return Err(Error::NoArcs);
        }
        let (passage, words) = self.read_units(document)?;
        let scoring = self.network.scoring(&passage, &words, plan.scheme)?.ok_or(Error::Segmenter)?;
        let arcs = plan.labeller.arcs(&passage, scoring.attachments(old)?).into_iter().map(|(arc, _)| arc).collect();
        document.set_arcs(arcs).expect("the arcs are between its own units");
        plan.apply(document);
        Ok(())
    }
}

/// The framework whose labels have the most probability, over all rows.
fn likeliest_framework<'a>(columns: &[Vec<usize>], rows: impl Iterator<Item = &'a [f32]>) -> usize {
    let mut totals = vec![0.0; columns.len()];
    for scores in rows {
        let mut shares = softmax(columns.iter().flatten().map(|&column| scores[column])).into_iter();
        totals.iter_mut().zip(columns).for_each(|(total, own)| *total += shares.by_ref().take(own.len()).sum::<f32>());
    }
    (0..totals.len()).max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0)
}

/// The relations that share a label pool their probability.
fn labelled<'a>(line: usize, framework: &'a Inventory, shares: &[f32]) -> Labelled<'a> {
    let labels = || framework.labels.iter().zip(shares.iter().copied());
    let pooled = |shared| labels().filter(|(other, _)| other.shared == shared).map(|(_, share)| share).sum::<f32>();
    let ranked = labels().map(|(own, share)| (own, pooled(own.shared.clone()), share));
    let best = ranked.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)));
    let (relation, label, confidence) = best.map_or(("_", "_", 0.0), |(own, total, _)| {
        (&*own.relation, own.shared.as_ref().unwrap_or(&own.relation), total)
    });
    Labelled { line, framework: &framework.name, label, relation, confidence: (confidence * 1e3).round() / 1e3 }
}
