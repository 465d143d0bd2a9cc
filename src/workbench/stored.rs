//! A file's text with its version, and saving it back in the form it had.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::sync::PoisonError;

use anyhow::{Context, ensure};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::{Folder, Refusal};
use crate::corpus::{AtomicFile, Chunk, Encoding, MAX_ITEM_BYTES, has_extension};

/// A file as it was when it was read. One that does not exist is empty, and so is its version.
pub struct Stored {
    pub path: String,
    pub text: String,
    pub version: String,
    encoding: &'static Encoding,
    has_mark: bool,
    /// Whether its lines end in CR alone, which `text` has as LF.
    has_bare_cr: bool,
}

impl Stored {
    pub fn exists(&self) -> bool {
        !self.version.is_empty()
    }

    /// The same text in the same form, for a file that does not exist yet.
    pub fn copy_at(&self, path: String) -> Self {
        Self { path, text: self.text.clone(), version: String::new(), ..*self }
    }

    pub fn chunk(&self) -> Chunk {
        let mark = if self.has_mark && self.encoding == UTF_8 { "\u{feff}" } else { "" };
        Chunk::new(&self.path, &[mark, &self.text].concat())
    }

    fn is_zipped(&self) -> bool {
        has_extension(&self.path, &["gz"])
    }

    fn encode(&self, text: &str) -> anyhow::Result<Vec<u8>> {
        let text = [if self.has_mark { "\u{feff}" } else { "" }, text].concat();
        let text = if self.has_bare_cr { text.replace('\n', "\r") } else { text };
        let bytes = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, has_others) = self.encoding.encode(&text);
            ensure!(!has_others, "{} lacks some of its characters", self.encoding.name());
            bytes.into_owned()
        };
        if !self.is_zipped() {
            return Ok(bytes);
        }
        let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
        zipped.write_all(&bytes)?;
        Ok(zipped.finish()?)
    }
}

pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Marks a failure as one that may pass, so that the page keeps the change for another try.
pub fn unwritten(path: &str, error: anyhow::Error) -> anyhow::Error {
    if error.is::<Refusal>() { error } else { error.context(Refusal::Unwritten(path.to_owned())) }
}

impl Folder {
    pub(super) fn load(&self, path: &str) -> anyhow::Result<Stored> {
        ensure!(!has_extension(path, &["zip"]), "{path} is an archive; unpack it to edit its files");
        let (encoding, [text, version]) = (self.encoding.unwrap_or(UTF_8), Default::default());
        let mut stored = Stored { path: path.to_owned(), text, version, encoding, has_mark: false, has_bare_cr: false };
        // The version is taken first, so that a change between the two reads is found at the next save.
        if let Some(mut bytes) = self.bytes(path)? {
            stored.version = digest(&bytes);
            stored.text = self.read_text(path)?;
            if stored.is_zipped() {
                let zipped = std::mem::take(&mut bytes);
                MultiGzDecoder::new(&zipped[..]).take(MAX_ITEM_BYTES as u64).read_to_end(&mut bytes)?;
            }
            if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
                (stored.encoding, stored.has_mark) = (encoding, true);
            }
            stored.has_bare_cr = stored.text.contains('\n') && !stored.encoding.decode(&bytes).0.contains('\n');
        }
        Ok(stored)
    }

    fn bytes(&self, path: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let read = |file: fs::File| file.take(MAX_ITEM_BYTES as u64 + 1).read_to_end(&mut bytes);
        match fs::File::open(self.resolve(path)?).and_then(read) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            outcome => outcome.map(|_| Some(bytes)).with_context(|| format!("cannot read {path}")),
        }
    }

    /// Replaces a file atomically, unless it has changed since it was read.
    pub(super) fn save(&self, stored: Stored, text: String) -> anyhow::Result<Stored> {
        let place = self.resolve(&stored.path)?;
        let replace = || {
            ensure!(!place.metadata().is_ok_and(|file| file.permissions().readonly()), "it is read-only");
            // Replacing a file asks only its folder's leave, so another account's file is tried first.
            if place.exists() {
                fs::File::options().append(true).open(&place)?;
            }
            place.parent().map_or(Ok(()), fs::create_dir_all)?;
            let (mut file, bytes) = (AtomicFile::create(&place)?, stored.encode(&text)?);
            file.write_all(&bytes)?;
            let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
            let version = self.bytes(&stored.path)?.map(|bytes| digest(&bytes)).unwrap_or_default();
            ensure!(version == stored.version, Refusal::Changed(stored.path.clone()));
            file.commit()?;
            Ok(digest(&bytes))
        };
        let version = replace().map_err(|error| unwritten(&stored.path, error))?;
        Ok(Stored { text, version, ..stored })
    }
}
