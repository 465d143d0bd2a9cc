//! The baseline of Ichimura, Miwa and Sasaki: mark one event in one sentence, and tag each word B, I or O.

use rayon::prelude::*;

use super::sentence::{Mention, Paragraph, Sentence};
use super::{Error, Found, Grammar, Language, Tools, mark_events};
use crate::condition::{Document, Kind, overlap};
use crate::neural::{self, Encoder, Hub, Linear, ModelFile, Pass, Pieces, Scores, Task, Tensor, Weights};
use crate::score::Counts;

const MODEL: neural::Kind = neural::Kind { name: "condition tagger", version: 1 };
/// Stands on both sides of the event.
const MARK: &str = "@";
const OUTSIDE: usize = 0;
const BEGIN: usize = 1;
const INSIDE: usize = 2;

pub struct Tagger {
    pub(super) language: Language,
    encoder: Encoder,
    tags: Linear,
}

/// One event in its sentence, in the order of the text.
pub struct Example {
    pieces: Pieces,
    /// The index of each word in the sentence; none for a mark.
    words: Vec<Option<usize>>,
    tags: Vec<Option<usize>>,
}

impl Tagger {
    pub fn new(language: Language, encoder: Encoder, weights: &mut Weights) -> neural::Result<Self> {
        Ok(Self { language, tags: Linear::new(weights, "tags", encoder.width(), 3)?, encoder })
    }

    pub fn from_bytes(bytes: &[u8], name: &str, hub: &Hub) -> neural::Result<Self> {
        let file = ModelFile::parse(bytes, name, MODEL)?;
        let language = file.settings()?;
        let (encoder, mut weights) = file.open(hub)?;
        Self::new(language, encoder, &mut weights)
    }

    pub fn to_bytes(&self, weights: &Weights) -> neural::Result<Vec<u8>> {
        ModelFile::write(MODEL, &self.language, &self.encoder, weights)
    }

    /// The words from which a small encoder learns its pieces.
    pub fn words(language: Language, documents: &[Document], tools: &Tools) -> Result<Vec<String>, Error> {
        let (grammar, mut words) = (Grammar::built_in(language), vec![MARK.to_owned(); 2]);
        for document in documents {
            let sentences = tools.paragraphs(&grammar, document)?.into_iter().flat_map(|paragraph| paragraph.sentences);
            words.extend(sentences.flat_map(|sentence| sentence.words).map(|word| word.form));
        }
        Ok(words)
    }

    /// An example for each event. Conditions in other sentences are beyond this method.
    pub fn examples(&self, documents: &[Document], tools: &Tools) -> Result<Vec<Example>, Error> {
        let (grammar, mut examples) = (Grammar::built_in(self.language), Vec::new());
        for document in documents.iter().filter(|document| !document.events().is_empty()) {
            self.language.expect_in(document)?;
            let mut paragraphs = tools.paragraphs(&grammar, document)?;
            mark_events(&mut paragraphs, document);
            for (sentence, event) in events(&paragraphs) {
                let conditions = document.conditions_of(&document.events()[event.event]);
                let spans: Vec<_> = conditions.map(|condition| document.text().bytes(condition.span.clone())).collect();
                let tag = |word: usize| {
                    let bytes = &sentence.words[word].bytes;
                    let starts = spans.iter().filter(|span| overlap(span, bytes)).map(|span| span.start);
                    starts.max().map_or(OUTSIDE, |start| if start >= bytes.start { BEGIN } else { INSIDE })
                };
                let example = self.example(sentence, event)?;
                examples.push(Example { tags: example.words.iter().map(|word| word.map(tag)).collect(), ..example });
            }
        }
        Ok(examples)
    }

    fn example(&self, sentence: &Sentence, event: &Mention) -> neural::Result<Example> {
        let mut words: Vec<_> = (0..sentence.words.len()).map(Some).collect();
        words.insert(event.last + 1, None);
        words.insert(event.first, None);
        if sentence.is_reversed() {
            words.reverse();
        }
        let forms: Vec<_> = words.iter().map(|word| word.map_or(MARK, |word| &sentence.words[word].form)).collect();
        Ok(Example { pieces: self.encoder.pieces(&forms)?, words, tags: Vec::new() })
    }

    fn scores(&self, batch: &[&Example], pass: &Pass) -> neural::Result<Tensor> {
        self.tags
            .forward(&pass.dropout(&self.encoder.encode(batch.iter().map(|example| &example.pieces), pass)?.vectors)?)
    }

    /// Each word's likeliest tag, with its probability.
    fn tag(&self, example: &Example) -> neural::Result<Vec<(usize, f32)>> {
        let rows = neural::ops::log_softmax(&self.scores(&[example], &Pass::inference())?)?.to_vec2::<f32>()?;
        let best = |row: Vec<f32>| row.into_iter().map(f32::exp).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(rows.into_iter().filter_map(best).collect())
    }

    pub(super) fn find_links(&self, paragraphs: &[Paragraph]) -> neural::Result<Vec<Found>> {
        let find = |(sentence, event): (&Sentence, &Mention)| {
            let example = self.example(sentence, event)?;
            let found = spans(&example.words, self.tag(&example)?).into_iter().map(|(first, last, confidence)| Found {
                event: event.event,
                bytes: sentence.bytes_of(first, last),
                kind: Kind::Condition,
                confidence,
            });
            Ok(found.collect::<Vec<_>>())
        };
        Ok(events(paragraphs)
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(find)
            .collect::<neural::Result<Vec<_>>>()?
            .concat())
    }
}

fn events<'a>(paragraphs: &'a [Paragraph<'a>]) -> impl Iterator<Item = (&'a Sentence<'a>, &'a Mention)> {
    let sentences = paragraphs.iter().flat_map(|paragraph| &paragraph.sentences);
    sentences.flat_map(|sentence| sentence.events.iter().map(move |event| (sentence, event)))
}

/// The first and last word of each span, and its least probability. An I with no B before it starts a span.
fn spans(words: &[Option<usize>], tags: impl IntoIterator<Item = (usize, f32)>) -> Vec<(usize, usize, f32)> {
    let (mut spans, mut is_open) = (Vec::<(usize, usize, f32)>::new(), false);
    for (word, (tag, probability)) in words.iter().zip(tags).filter_map(|(word, tag)| Some(((*word)?, tag))) {
        match spans.last_mut() {
            Some(span) if is_open && tag == INSIDE => *span = (span.0, word, span.2.min(probability)),
            _ => spans.extend((tag != OUTSIDE).then_some((word, word, probability))),
        }
        is_open = tag != OUTSIDE;
    }
    spans
}

/// A tagger in training, with its development examples.
pub struct TaggerTask<'a> {
    pub tagger: &'a Tagger,
    pub development: Vec<Example>,
}

impl Task for TaggerTask<'_> {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        example.pieces.n_pieces()
    }

    fn loss(&self, batch: &[&Example], pass: &Pass) -> neural::Result<Tensor> {
        let tags: Vec<_> = batch.iter().flat_map(|example| example.tags.iter().copied()).collect();
        neural::cross_entropy(&self.tagger.scores(batch, pass)?, &tags)
    }

    fn evaluate(&self) -> neural::Result<Scores> {
        let mut counts = Counts::default();
        for example in &self.development {
            let gold = example.tags.iter().map(|tag| (tag.unwrap_or(OUTSIDE), 1.0)).collect();
            let [gold, test] = [gold, self.tagger.tag(example)?]
                .map(|tags| spans(&example.words, tags).into_iter().map(|(first, last, _)| (first, last)).collect());
            counts += Counts::between(gold, test);
        }
        Ok((!self.development.is_empty()).then(|| ("span F1".to_owned(), counts.f1())).into_iter().collect())
    }
}
