//! Model files with a true checksum, so that the fuzzer gets past it.

use std::io::Read;
use std::path::PathBuf;

use flate2::{Compression, Crc, bufread::DeflateEncoder};
use sha2::{Digest, Sha256};
use treeform::neural::Hub;
use treeform_math::elements::shrunk_len;

pub const SENTENCE: &str = "If it rains , close the window .";

/// A hub that downloads nothing.
pub fn hub() -> Hub {
    Hub { folder: Some(crate::folder().into()), cache: crate::folder().into(), ..Hub::default() }
}

/// A model is refused by name.
pub fn check(error: impl ToString) {
    let message = error.to_string();
    assert!(message.contains(&*crate::folder().to_string_lossy()), "{message}");
}

/// The input is a line of header, a line of word pieces, and bytes that are repeated to make the weights; or a ranker's
/// file after its checksum. Anything else is taken for the file itself.
pub fn file(input: &[u8]) -> PathBuf {
    crate::file("fuzz.model", sealed(input).as_deref().unwrap_or(input))
}

fn sealed(input: &[u8]) -> Option<Vec<u8>> {
    if input.starts_with(br#"{"grammar""#) {
        let mut crc = Crc::new();
        crc.update(input);
        return Some([format!("treeform condition ranker 2\n{:08x}\n", crc.sum()).as_bytes(), input].concat());
    }
    let mut lines = input.splitn(3, |&byte| byte == b'\n');
    let (header, pieces, weights) = (lines.next()?, lines.next()?, lines.next()?);
    let mut body = [header, b"\n"].concat();
    body.extend(weights.iter().cycle().take(n_weight_bytes(header)?));
    DeflateEncoder::new(pieces, Compression::none()).read_to_end(&mut body).unwrap();
    let checksum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    Some([format!("treeform model 1\n{checksum}\n").into_bytes(), body].concat())
}

fn n_weight_bytes(header: &[u8]) -> Option<usize> {
    const MOST: usize = 1 << 20;
    let tensors = serde_json::from_slice::<serde_json::Value>(header).ok()?.get_mut("tensors")?.take();
    let n_bytes = |(_, shape): (String, Vec<usize>)| match shape.into_iter().fold(1, usize::saturating_mul) {
        n_values @ 4096.. => shrunk_len(n_values.min(MOST)),
        n_values => 4 * n_values,
    };
    Some(serde_json::from_value::<Vec<_>>(tensors).ok()?.into_iter().map(n_bytes).sum())
}
