//! A ranker as a model file, and the built-in one.

use serde::{Deserialize, Serialize};

use super::linear::{Code, Weights};
use super::ranker::Habits;
use super::{Error, Grammar, Ranker};
use crate::neural::Kind;
use crate::neural::container::{Container, check_version, damaged, take_line};

const KIND: Kind = Kind { name: "condition ranker", version: 2 };
/// The first release gave rankers a container of their own: this and the version, and then a line with a CRC-32.
const OLD_MAGIC: &[u8] = b"treeform condition ranker ";

/// After it comes each feature with its weight, four little-endian bytes each.
#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(skip_deserializing)]
    kind: String,
    #[serde(skip_deserializing)]
    version: u32,
    grammar: String,
    habits: Habits,
    cues: Vec<u32>,
    n_weights: usize,
}

impl Ranker {
    /// The built-in one.
    pub fn japanese() -> Self {
        let bytes = treeform_model_japanese::RANKER;
        let ranker = Self::from_bytes(bytes, "the built-in model").expect("the built-in model loads");
        // Titles in a treebank are parsed like any sentence, but the guideline takes no condition from one.
        Self { habits: Habits { links_in_headings: false, ..ranker.habits }, ..ranker }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut cues: Vec<_> = self.cues.iter().map(|code| code.0).collect();
        let mut weights: Vec<_> = self.weights.0.iter().map(|(code, weight)| [code.0, weight.to_bits()]).collect();
        cues.sort_unstable();
        weights.sort_unstable();
        let (grammar, habits, n_weights) = (self.grammar.source.clone(), self.habits, weights.len());
        let header = Header { kind: KIND.name.to_owned(), version: KIND.version, grammar, habits, cues, n_weights };
        let data = Vec::from_iter(weights.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        Container::seal(&header, &data).expect("the header is plain data")
    }

    /// Whether the bytes are meant as a ranker's, and not as another kind of model.
    pub(super) fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(OLD_MAGIC)
            || Container::open(bytes, "").and_then(|file| file.kind()).is_ok_and(|kind| kind == KIND.name)
    }

    /// `name` is what messages call the model.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Self, Error> {
        let (Header { grammar, habits, cues, n_weights, .. }, data) = match bytes.strip_prefix(OLD_MAGIC) {
            Some(rest) => open_old(rest, name)?,
            None => {
                let file = Container::open(bytes, name)?;
                file.expect(KIND)?;
                (file.header()?, file.data)
            }
        };
        if Some(data.len()) != n_weights.checked_mul(8) {
            return Err(damaged(name).into());
        }
        let (pairs, _) = data.as_chunks::<4>().0.as_chunks::<2>();
        let weights = pairs.iter().map(|&[code, weight]| (Code(u32::from_le_bytes(code)), f32::from_le_bytes(weight)));
        let grammar =
            Grammar::from_toml("its grammar", &grammar).map_err(|error| Error::Model(format!("{name}: {error}")))?;
        Ok(Self { grammar, habits, cues: cues.into_iter().map(Code).collect(), weights: Weights(weights.collect()) })
    }
}

fn open_old<'a>(mut bytes: &'a [u8], name: &str) -> Result<(Header, &'a [u8]), Error> {
    let version = take_line(&mut bytes).and_then(|line| line.parse().ok());
    check_version(name, version.ok_or_else(|| damaged(name))?, 2)?;
    let (checksum, mut crc) = (take_line(&mut bytes), flate2::Crc::new());
    crc.update(bytes);
    let header = take_line(&mut bytes).filter(|_| checksum == Some(&format!("{:08x}", crc.sum())));
    Ok((header.and_then(|line| serde_json::from_str(line).ok()).ok_or_else(|| damaged(name))?, bytes))
}
