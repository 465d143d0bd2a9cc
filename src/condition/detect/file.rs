//! A ranker as a model file, and the built-in ones.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::linear::{Code, Weights};
use super::ranker::Habits;
use super::{Error, Grammar, Language, Ranker};

pub(super) const MAGIC: &str = "treeform condition ranker ";
const FORMAT: u32 = 2;

/// A model file is [`MAGIC`] and the format on a line, a line with the CRC-32 of the rest, this as a line of JSON, and
/// then each feature with its weight, four little-endian bytes each.
#[derive(Serialize, Deserialize)]
struct Header {
    grammar: String,
    habits: Habits,
    cues: Vec<u32>,
    n_weights: usize,
}

impl Ranker {
    pub fn built_in(language: Language) -> Self {
        let bytes: &[u8] = match language {
            Language::Japanese => include_bytes!("../../../models/conditions-japanese.model"),
            Language::English => include_bytes!("../../../models/conditions-english.model"),
        };
        let ranker = Self::from_bytes(bytes).expect("the built-in models load");
        // Titles in a treebank are parsed like any sentence, but the guideline takes no condition from one.
        Self { habits: Habits { links_in_headings: false, ..ranker.habits }, ..ranker }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut cues: Vec<_> = self.cues.iter().map(|code| code.0).collect();
        let mut weights: Vec<_> = self.weights.0.iter().map(|(code, weight)| [code.0, weight.to_bits()]).collect();
        cues.sort_unstable();
        weights.sort_unstable();
        let header =
            Header { grammar: self.grammar.source.clone(), habits: self.habits, cues, n_weights: weights.len() };
        let mut bytes = format!("{}\n", serde_json::json!(header)).into_bytes();
        bytes.extend(weights.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        [format!("{MAGIC}{FORMAT}\n{}\n", checksum(&bytes)).into_bytes(), bytes].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = || Error::Model("the model is damaged or cut short".to_owned());
        let lines: Vec<_> = bytes.splitn(3, |&byte| byte == b'\n').collect();
        let [first, sum, rest] = lines[..] else { return Err(damaged()) };
        let format = str::from_utf8(first).ok().and_then(|line| line.strip_prefix(MAGIC)?.parse::<u32>().ok());
        match format.ok_or_else(damaged)?.cmp(&FORMAT) {
            Ordering::Greater => return Err(Error::Model("made by a newer treeform; upgrade to use it".to_owned())),
            Ordering::Less => return Err(Error::Model("made by an older treeform; train it again".to_owned())),
            Ordering::Equal if sum != checksum(rest).as_bytes() => return Err(damaged()),
            Ordering::Equal => {}
        }
        let mut parts = rest.splitn(2, |&byte| byte == b'\n');
        let (header, body) = parts.next().zip(parts.next()).ok_or_else(damaged)?;
        let Header { grammar, habits, cues, n_weights } = serde_json::from_slice(header).map_err(|_| damaged())?;
        if Some(body.len()) != n_weights.checked_mul(8) {
            return Err(damaged());
        }
        let (pairs, _) = body.as_chunks::<4>().0.as_chunks::<2>();
        let weights = pairs.iter().map(|&[code, weight]| (Code(u32::from_le_bytes(code)), f32::from_le_bytes(weight)));
        let grammar = Grammar::from_toml("its grammar", &grammar).map_err(|error| Error::Model(error.to_string()))?;
        Ok(Self { grammar, habits, cues: cues.into_iter().map(Code).collect(), weights: Weights(weights.collect()) })
    }
}

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}
