//! The Japanese detector, in which the ranker's probabilities are averaged with a network's.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::sentence::{Mention, Paragraph, Phrase, Sentence};
use super::{Error, Found, Ranker, Tools, placed_events, within};
use crate::condition::{Document, Kind, overlap};
use crate::japanese::{self, Conditional, Network, Opinion, Word};
use crate::neural::container::{Container, damaged};
use crate::neural::{self, Hub, ModelFile};

const KIND: neural::Kind = neural::Kind { name: "joint condition", version: 1 };
const SENTENCES_IN_A_BATCH: usize = 16;

pub struct Joint {
    pub ranker: Ranker,
    pub network: Network,
}

/// After it come the ranker's file and the network's.
#[derive(Serialize, Deserialize)]
struct Header {
    kind: String,
    version: u32,
    n_ranker_bytes: usize,
}

impl Joint {
    /// One file from those of its two parts.
    pub fn seal(ranker: &[u8], network: &[u8]) -> Vec<u8> {
        let header = Header { kind: KIND.name.to_owned(), version: KIND.version, n_ranker_bytes: ranker.len() };
        Container::seal(&header, &[ranker, network].concat()).expect("the header is plain data")
    }

    pub(super) fn is_in(bytes: &[u8]) -> bool {
        let kind = Container::open(bytes, "").and_then(|file| file.kind());
        kind.is_ok_and(|kind| kind == KIND.name || kind == japanese::KIND.name)
    }

    /// A network by itself is joined with the built-in ranker. `name` is what messages call the model.
    pub fn from_bytes(bytes: &[u8], name: &str, hub: &Hub) -> Result<Self, Error> {
        let file = Container::open(bytes, name)?;
        let (ranker, network) = if file.kind()? == japanese::KIND.name {
            (Ranker::japanese(), bytes)
        } else {
            file.expect(KIND)?;
            let parts = file.data.split_at_checked(file.header::<Header>()?.n_ranker_bytes);
            let (ranker, network) = parts.ok_or_else(|| damaged(name))?;
            (Ranker::from_bytes(ranker, name)?, network)
        };
        let network = Network::open(ModelFile::parse_any(network, name)?, hub)?;
        match network.knows_conditions() {
            true => Ok(Self { ranker, network }),
            false => Err(Error::Model(format!("{name}: this model was trained on no conditions"))),
        }
    }
}

/// Gives the network's opinion to each sentence in which a link could be found.
pub(super) fn consult(
    (ranker, network): (&Ranker, &Network),
    tools: &Tools,
    paragraphs: &mut [Paragraph],
    document: &Document,
) -> Result<(), Error> {
    let (analyzer, events) = (tools.analyzer()?, placed_events(document));
    let sentences = paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.sentences);
    let mut sentences: Vec<_> =
        sentences.filter(|one| events.is_empty() || !within(&events, &one.bytes).is_empty()).collect();
    let question = |sentence: &Sentence| {
        let marked = within(&events, &sentence.bytes).iter().filter_map(|(_, bytes)| sentence.words_at(bytes));
        let heads = marked.map(|words| sentence.words[sentence.head_of(words)].bytes.clone());
        let heads = if events.is_empty() { ranker.find_events(sentence) } else { heads.collect() };
        (analyzer.morphemes(document.text().as_str(), sentence.bytes.clone()), heads)
    };
    sentences.par_chunks_mut(SENTENCES_IN_A_BATCH).try_for_each(|batch| {
        let opinions = network.opinions(&Vec::from_iter(batch.iter().map(|sentence| question(sentence))))?;
        batch.iter_mut().zip(opinions).for_each(|(sentence, opinion)| sentence.opinion = Some(opinion));
        Ok(())
    })
}

/// A word as a cue.
struct Candidate<'a> {
    word: usize,
    probability: f32,
    by_network: &'a Word,
}

impl Ranker {
    /// The links within a sentence. Whether a condition ends at とき or at ときは is a matter of habit, so the chances of
    /// a phrase's words are added up, and the likeliest is the cue.
    pub(super) fn joint_links(&self, sentence: &Sentence, opinion: &Opinion, threshold: f32) -> Vec<Found> {
        let targets: Vec<_> = sentence.events.iter().map(|event| targets_of(sentence, event, opinion)).collect();
        let mut found = Vec::new();
        for phrase in &sentence.phrases {
            let candidates = self.candidates(sentence, phrase, opinion);
            let best = candidates.iter().max_by(|a, b| a.probability.total_cmp(&b.probability));
            let total: f32 = candidates.iter().map(|candidate| candidate.probability).sum();
            let Some(Word { phrase: bytes, kinds, .. }) =
                best.filter(|_| total >= threshold).map(|best| best.by_network)
            else {
                continue;
            };
            let kind = Kind::ALL.into_iter().max_by(|&a, &b| kinds[a as usize].total_cmp(&kinds[b as usize]));
            for (event, targets) in sentence.events.iter().zip(&targets) {
                let link = |candidate: &Candidate| {
                    let by_ranker = self.weights.probability(sentence.link_features(candidate.word, event));
                    let by_network = candidate.by_network.links[targets.clone()].iter().copied().fold(0.0, f32::max);
                    candidate.probability * by_ranker.midpoint(by_network)
                };
                let confidence: f32 = candidates.iter().map(link).sum();
                // No event is a condition of itself.
                if confidence >= threshold && !overlap(bytes, &sentence.words[event.last].bytes) {
                    let (bytes, kind) = (bytes.clone(), kind.unwrap_or(Kind::Condition));
                    found.push(Found { event: event.event, bytes, kind, confidence: confidence.min(1.0) });
                }
            }
        }
        add_conditionals(sentence, opinion, threshold, &mut found);
        found
    }

    fn candidates<'a>(&self, sentence: &Sentence, phrase: &Phrase, opinion: &'a Opinion) -> Vec<Candidate<'a>> {
        let (cues, options) = sentence.cue_options(&self.cues, phrase);
        let probabilities = self.weights.probabilities(&options);
        let candidate = |word: usize| {
            let by_network = opinion.word_before(sentence.words[word].bytes.end)?;
            let by_ranker = cues.iter().position(|&cue| cue == word).map_or(0.0, |option| probabilities[1 + option]);
            Some(Candidate { word, probability: by_ranker.midpoint(by_network.kinds.iter().sum()), by_network })
        };
        phrase.words.clone().filter_map(candidate).collect()
    }
}

/// A clause may be a condition with no cue to show it, as in 予約をして、借りられます. It holds for the last event of the
/// other clause, unless it is known as a condition already.
fn add_conditionals(sentence: &Sentence, opinion: &Opinion, threshold: f32, found: &mut Vec<Found>) {
    let phrase_at = |bytes: &Range<usize>| sentence.words_at(bytes).map(|(_, last)| sentence.words[last].phrase);
    let known: Vec<_> = found.iter().map(|link| phrase_at(&link.bytes)).collect();
    let is_new = |one: &&Conditional| one.probability >= threshold && !known.contains(&phrase_at(&one.condition));
    for Conditional { condition, consequence, probability } in opinion.conditionals.iter().filter(is_new) {
        let last = sentence.events.iter().rfind(|event| overlap(consequence, &sentence.words[event.last].bytes));
        let (bytes, kind, confidence) = (condition.clone(), Kind::Condition, *probability);
        found.extend(last.map(|event| Found { event: event.event, bytes, kind, confidence }));
    }
}

/// Those of the network's targets that stand for an event: its head, and a word such as できる in 使うことができる.
fn targets_of(sentence: &Sentence, event: &Mention, opinion: &Opinion) -> Range<usize> {
    let head = sentence.head_of((event.first, event.last));
    let last = sentence.phrase_of(event.last).words.end - 1;
    let bytes = sentence.bytes_of(head, last);
    let n_before = |offset| opinion.targets.partition_point(|target| target.end <= offset);
    n_before(bytes.start)..n_before(bytes.end)
}
