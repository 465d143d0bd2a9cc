//! The gaps of a corpus: as rows, as counts, and as a filter on its sentences.

use super::{Analyser, Analysis, Place, Remarks, Result, Trees};
use crate::corpus::Corpus;
use crate::gaps::{Describer, Gap, Row, Selection, Sentence, Tally};
use crate::gcg::Quality;
use crate::penn;

/// Which gaps to look for, and how.
pub struct GapSearch<'a> {
    pub analyser: Analyser<'a>,
    pub describer: &'a Describer,
    pub selection: Selection,
    /// Called after each sentence.
    pub on_sentence: &'a dyn Fn(),
}

/// What the analysis of a sentence shows.
#[derive(Default)]
struct Finding {
    gaps: Vec<Gap>,
    quality: Option<Quality>,
    /// The words, if the sentence was a tree.
    text: Option<String>,
}

impl Finding {
    fn new(analysis: &Analysis, analyser: &Analyser, describer: &Describer) -> Result<Self> {
        let Some(derivation) = analysis.derivation() else { return Ok(Self::default()) };
        let gaps = describer.gaps(&analyser.models.grammar, derivation)?;
        Ok(match analysis {
            #[cfg(feature = "neural")]
            Analysis::Parsed(_, analyses) => Self { gaps: with_confidence(gaps, &analyses[0]), ..Self::default() },
            _ => Self { gaps, quality: analysis.quality(), text: Some(penn::plain_text(derivation)) },
        })
    }

    /// The sentence, and those of its gaps that are selected.
    fn select(mut self, place: &Place, selection: &Selection) -> (Sentence, Vec<Gap>) {
        let spoken = || place.utterance.as_ref().map(|utterance| utterance.text.clone());
        let written = || place.source.split_whitespace().collect::<Vec<_>>().join(" ");
        let sentence = Sentence {
            file: place.location.file.clone(),
            number: place.number,
            speaker: place.utterance.as_ref().map(|utterance| utterance.speaker.clone()),
            quality: self.quality,
            text: self.text.or_else(spoken).unwrap_or_else(written),
        };
        self.gaps.retain(|gap| selection.has(&sentence, gap));
        (sentence, self.gaps)
    }
}

/// A gap is as sure as the arc from its host to its filler.
#[cfg(feature = "neural")]
pub fn with_confidence(mut gaps: Vec<Gap>, analysis: &crate::parser::Analysis) -> Vec<Gap> {
    for gap in &mut gaps {
        let arc = crate::gcg::Arc { head: gap.host, label: 1, dependent: gap.filler, construction: Some(gap.mark) };
        gap.confidence = Some((f64::from(analysis.confidence_of(arc)) * 1e4).round() / 1e4);
    }
    gaps
}

impl<'a> GapSearch<'a> {
    /// For every gap, in English.
    pub fn new(analyser: Analyser<'a>) -> Self {
        Self { analyser, describer: Describer::english(), selection: Selection::default(), on_sentence: &|| () }
    }

    /// Gives `sink` a row for each selected gap. A source that is files may hold whatever the analyser reads.
    pub fn rows(&self, source: &impl Trees, remarks: &Remarks, mut sink: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.map(source, remarks, |_, sentence, gaps| gaps.iter().try_for_each(|gap| sink(Row { sentence, gap })))
    }

    /// Counts the selected gaps. A sentence counts if it has words and meets the conditions on its own columns.
    pub fn count(&self, source: &impl Trees, tally: &mut Tally, remarks: &Remarks) -> Result<()> {
        self.map(source, remarks, |_, sentence, gaps| {
            if !sentence.text.is_empty() && self.selection.has_sentence(sentence) {
                tally.add(sentence, gaps);
            }
            Ok(())
        })
    }

    /// Gives `sink` the input's own text of the sentences that have a selected gap, or of those that have none.
    /// Each ends its line. A transcript keeps its headers.
    pub fn filter(
        &self,
        corpus: &Corpus,
        wants_gap: bool,
        remarks: &Remarks,
        mut sink: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        self.map(corpus, remarks, |place, _, gaps| {
            let [before, after] = place.utterance.as_ref().map_or(["", ""], |it| [&it.before, &it.after]);
            let own = (gaps.is_empty() != wants_gap).then_some(&*place.source);
            let headers = |text| Some(text).filter(|text: &&str| !text.is_empty());
            [headers(before), own, headers(after)].into_iter().flatten().try_for_each(|text| {
                sink(text)?;
                if text.ends_with('\n') { Ok(()) } else { sink("\n") }
            })
        })
    }

    /// A sentence that fails is a fault, and does not reach `sink`.
    fn map(
        &self,
        source: &impl Trees,
        remarks: &Remarks,
        mut sink: impl FnMut(&Place, &Sentence, &[Gap]) -> Result<()>,
    ) -> Result<()> {
        let Self { analyser, describer, .. } = self;
        let find = |analysis: Analysis| Finding::new(&analysis, analyser, describer);
        let (mut is_any_read, mut is_any_selected) = (false, false);
        analyser.map_any(source, remarks, find, |place, finding| {
            (self.on_sentence)();
            let Some(finding) = finding else { return Ok(()) };
            let (sentence, gaps) = finding.select(place, &self.selection);
            is_any_read = true;
            is_any_selected = is_any_selected || self.selection.has_sentence(&sentence);
            sink(place, &sentence, &gaps)
        })?;
        if is_any_read && !is_any_selected {
            remarks.warn("no sentence meets the conditions on its file, speaker or other columns of its own");
        }
        Ok(())
    }
}
