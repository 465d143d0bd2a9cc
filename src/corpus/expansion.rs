//! A bound on how far an archive may expand.

use std::io::{self, BufReader, Read, Take};

use flate2::bufread::MultiGzDecoder;

use super::MAX_ITEM_BYTES;

/// Treebanks expand 5 to 30 times, and no deflated file more than about 1,000 times.
const MAX_RATIO: u64 = 200;

fn is_implausible(n_packed: u64, n_unpacked: u64) -> bool {
    n_unpacked / MAX_RATIO > n_packed
}

/// Any ratio is allowed up to the size of one item.
pub(super) fn check(n_packed: u64, n_unpacked: u64) -> io::Result<()> {
    if n_unpacked > MAX_ITEM_BYTES as u64 && is_implausible(n_packed, n_unpacked) {
        let size = MAX_ITEM_BYTES >> 20;
        return Err(io::Error::other(format!(
            "this archive expands over {MAX_RATIO} times, which is the limit beyond {size} MiB; unpack it to read it"
        )));
    }
    Ok(())
}

/// The contents of gzip data. While its expansion is implausible it is held back, so that a refusal precedes any work.
pub(super) fn gunzip(packed: impl Read) -> io::Result<impl Read> {
    let packed = BufReader::with_capacity(32 << 10, packed).take(u64::MAX);
    let mut reader = Gunzip { decoder: MultiGzDecoder::new(packed), n_unpacked: 0 };
    let mut held = Vec::new();
    while reader.by_ref().take(64 << 10).read_to_end(&mut held)? > 0
        && is_implausible(reader.n_packed(), reader.n_unpacked)
    {}
    Ok(io::Cursor::new(held).chain(reader))
}

struct Gunzip<R> {
    /// `Take` is there to count.
    decoder: MultiGzDecoder<Take<BufReader<R>>>,
    n_unpacked: u64,
}

impl<R> Gunzip<R> {
    fn n_packed(&self) -> u64 {
        u64::MAX - self.decoder.get_ref().limit()
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| io::Error::new(error.kind(), format!("cannot unpack the gzip data: {error}"));
        let n_read = self.decoder.read(buffer).map_err(damaged)?;
        self.n_unpacked += n_read as u64;
        check(self.n_packed(), self.n_unpacked).map(|()| n_read)
    }
}
