//! What every model file is wrapped in: a line that names the format, a SHA-256 of the rest, a line of JSON that starts
//! with the model's kind and version, and then its data.

use std::cmp::Ordering;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::hub::hex;
use super::{Error, Result};

const MAGIC: &str = "treeform model ";
const FORMAT: u32 = 1;

/// What a model is for. A task raises its version when its settings or its heads change.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Deserialize)]
struct Label {
    kind: String,
    version: u32,
}

/// A model file whose checksum holds.
pub struct Container<'a> {
    name: &'a str,
    pub checksum: &'a str,
    header: &'a str,
    pub data: &'a [u8],
}

impl<'a> Container<'a> {
    /// The bytes of a file. The header is an object with the keys `kind` and `version`.
    pub fn seal(header: &impl Serialize, data: &[u8]) -> serde_json::Result<Vec<u8>> {
        let body = [&serde_json::to_vec(header)?[..], b"\n", data].concat();
        Ok([format!("{MAGIC}{FORMAT}\n{}\n", hex(&Sha256::digest(&body))).into_bytes(), body].concat())
    }

    /// `name` is what messages call the model.
    pub fn open(mut bytes: &'a [u8], name: &'a str) -> Result<Self> {
        let format = take_line(&mut bytes).and_then(|line| line.strip_prefix(MAGIC));
        let format = format.ok_or_else(|| Error::file(name, "not a treeform model"))?;
        check_version(name, format.parse().map_err(|_| damaged(name))?, FORMAT)?;
        let checksum = take_line(&mut bytes).filter(|line| *line == hex(&Sha256::digest(bytes)));
        let (checksum, header) = checksum.zip(take_line(&mut bytes)).ok_or_else(|| damaged(name))?;
        Ok(Self { name, checksum, header, data: bytes })
    }

    pub fn header<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.header).map_err(|_| damaged(self.name))
    }

    /// The name of its kind.
    pub fn kind(&self) -> Result<String> {
        self.header().map(|Label { kind, .. }| kind)
    }

    pub fn expect(&self, kind: Kind) -> Result<()> {
        let label: Label = self.header()?;
        check_kind(self.name, (&label.kind, label.version), kind)
    }
}

pub(super) fn check_kind(name: &str, (found, version): (&str, u32), kind: Kind) -> Result<()> {
    if found != kind.name {
        return Err(Error::file(name, format!("a {found} model, where a {} model is needed", kind.name)));
    }
    check_version(name, version, kind.version)
}

pub(crate) fn check_version(name: &str, found: u32, expected: u32) -> Result<()> {
    match found.cmp(&expected) {
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(Error::file(name, "made by a newer treeform; upgrade to use it")),
        Ordering::Less => Err(Error::file(name, "made by an older treeform; train it again")),
    }
}

pub(crate) fn damaged(name: &str) -> Error {
    Error::file(name, "the model is damaged or cut short")
}

pub(crate) fn take_line<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let line = bytes.split_off(..=memchr::memchr(b'\n', bytes)?)?;
    Some(str::from_utf8(line).ok()?.trim_end())
}
