//! A stored adapter merged into its encoder, packed once, and mapped from the cache from then on.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use candle_core::Tensor;

use super::pretrained::{Pretrained, map};
use crate::corpus::cache;
use crate::neural::linear::Packed;
use crate::neural::{Linear, Result};

/// Changes with the layout of a packed matrix.
const EXTENSION: &str = "packed2";
const MOST_CACHED_MODELS: usize = 8;

/// The linear parts of an encoder with the adapters of the model whose checksum is `key`.
pub fn packed(pretrained: &Pretrained, adapters: &[[Tensor; 2]], folder: &Path, key: &str) -> Result<Vec<Linear>> {
    let path = folder.join(key).with_extension(EXTENSION);
    if let Ok(memory) = map(&path).map(Arc::new) {
        let (mut offset, layouts) = (0, (0..adapters.len()).map(|index| pretrained.layout(index)));
        let linears = layouts.map(|layout| Packed::within(&memory, &mut offset, layout).into()).collect();
        if cache::contents(&memory).is_some_and(|contents| contents.len() == offset) {
            return Ok(linears);
        }
    }
    let pack = |(index, adapter)| {
        let [weights, biases] = pretrained.merged(index, adapter)?;
        Ok(Packed::new(&weights, &biases, pretrained.layout(index).outliers)?)
    };
    let packed = adapters.iter().enumerate().map(pack).collect::<Result<Vec<_>>>()?;
    // Without a cache the model is only slower to start.
    let _ = store(&packed, folder, &path);
    Ok(packed.into_iter().map(Linear::from).collect())
}

fn store(packed: &[Packed], folder: &Path, path: &Path) -> io::Result<()> {
    cache::store(path, packed.iter().map(Packed::bytes))?;
    let is_packed = |path: &Path| path.extension().is_some_and(|found| found.as_encoded_bytes().starts_with(b"packed"));
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| is_packed(path)).collect();
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok());
    paths.iter().rev().skip(MOST_CACHED_MODELS).try_for_each(fs::remove_file)
}
