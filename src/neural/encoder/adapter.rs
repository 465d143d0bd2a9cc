//! A stored adapter merged into its encoder, packed once, and mapped from the cache from then on.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use candle_core::Tensor;

use super::pretrained::{Pretrained, map};
use crate::corpus::AtomicFile;
use crate::neural::linear::Packed;
use crate::neural::{Linear, Result};

/// Changes with the layout of a packed matrix.
const EXTENSION: &str = "packed1";
const MOST_CACHED_MODELS: usize = 8;

/// The linear parts of an encoder with the adapters of the model whose checksum is `key`.
pub fn packed(pretrained: &Pretrained, adapters: &[[Tensor; 2]], cache: &Path, key: &str) -> Result<Vec<Linear>> {
    let path = cache.join(key).with_extension(EXTENSION);
    if let Ok(memory) = map(&path).map(Arc::new) {
        let (mut offset, layouts) = (0, (0..adapters.len()).map(|index| pretrained.layout(index)));
        let linears = layouts.map(|layout| Packed::within(&memory, &mut offset, layout).into()).collect();
        if offset == memory.len() {
            return Ok(linears);
        }
    }
    let pack = |(index, adapter)| {
        let [weights, biases] = pretrained.merged(index, adapter)?;
        Ok(Packed::new(&weights, &biases, pretrained.layout(index).outliers)?)
    };
    let packed = adapters.iter().enumerate().map(pack).collect::<Result<Vec<_>>>()?;
    // Without a cache the model is only slower to start.
    let _ = store(&packed, cache, &path);
    Ok(packed.into_iter().map(Linear::from).collect())
}

fn store(packed: &[Packed], cache: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut file = AtomicFile::create(path)?;
    packed.iter().try_for_each(|packed| file.write_all(packed.bytes()))?;
    file.commit()?;

    let paths = fs::read_dir(cache)?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)).collect();
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok());
    paths.iter().rev().skip(MOST_CACHED_MODELS).try_for_each(fs::remove_file)
}
