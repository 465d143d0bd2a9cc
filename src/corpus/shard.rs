//! One of several consecutive parts of a corpus, so that separate processes can share it out.

use std::convert::Infallible;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use super::stream::{Cuts, RawChunk, advance};
use super::{Corpus, Cut, Error, Location};

/// Part `I` of `N`, written `I/N` and counted from 1. The parts in order are the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// The part runs from one border to a later one. Border 0 is the start, and border `N` the end.
    from: u32,
    to: u32,
    n_shards: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, n_shards)) if (1..=n_shards).contains(&number) && n_shards <= 100_000 => {
                Ok(Self { from: number - 1, to: number, n_shards })
            }
            _ => Err("expected I/N, such as 2/8, with I from 1 to N and N at most 100000"),
        }
    }
}

impl Shard {
    /// This shard's share of so many things.
    pub fn range(self, len: usize) -> Range<usize> {
        self.end_of(self.from, len)..self.end_of(self.to, len)
    }

    fn end_of(self, number: u32, len: usize) -> usize {
        (len as u128 * u128::from(number) / u128::from(self.n_shards)) as usize
    }

    /// This shard's bytes of a chunk at `position` in a corpus of `total` bytes. Each border moves back to a cut, but
    /// never behind the border before it, so that every byte is in exactly one shard.
    fn part(self, bytes: &[u8], position: usize, total: usize, cut: Cut) -> Range<usize> {
        let border = |number| match self.end_of(number, total).saturating_sub(position) {
            0 => 0,
            offset if offset >= bytes.len() => bytes.len(),
            offset => cut(&bytes[..offset]).unwrap_or(0),
        };
        let furthest = |number| (0..=number).map(border).max().unwrap_or(0);
        furthest(self.from)..furthest(self.to)
    }
}

/// An error and an empty file take up room too, so that one shard has them.
fn weight(raw: &Result<RawChunk, Error>) -> usize {
    raw.as_ref().map_or(1, |raw| raw.bytes.len().max(1))
}

impl Corpus {
    /// What the earlier shards read. It is empty if there are none.
    pub fn before_shard(&self) -> Self {
        match self.shard.filter(|shard| shard.from > 0) {
            Some(shard) => self.clone().with_shard(Some(Shard { from: 0, to: shard.from, ..shard })),
            None => Self::new([""; 0]),
        }
    }

    pub(super) fn try_for_each_chunk_of<E>(
        &self,
        shard: Shard,
        cuts: Cuts,
        mut visit: impl FnMut(Result<RawChunk, Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_stream = |path: &Path| path == "-" || path.exists() && !path.is_file() && !path.is_dir();
        if let Some(path) = self.paths.iter().find(|path| is_stream(path)) {
            let name = if path == "-" { "<stdin>".into() } else { path.to_string_lossy() };
            return visit(Err(Location::file(name).error("a pipe cannot be sharded, since it must be read twice")));
        }
        let (file_starts, total) = self.measure(cuts);
        let share = shard.range(total);
        let first_file = file_starts.into_iter().take_while(|&start| start <= share.start).last().unwrap_or(0);
        let mut end = 0;
        // The error is `None` once the shard has ended.
        let outcome = self.cut_sources(cuts, |raw| {
            let position = end;
            end += weight(&raw);
            match raw {
                _ if position >= share.end => Err(None),
                Ok(RawChunk { start, mut bytes, form, .. }) if !bytes.is_empty() && position >= first_file => {
                    let part = shard.part(&bytes, position, total, cuts(form.kind));
                    bytes.truncate(part.end);
                    let own_start = advance(&start, &bytes[..part.start]);
                    let own =
                        RawChunk { start: own_start, bytes: bytes.split_off(part.start), form, is_lead_in: false };
                    if self.keeps_lead_in && !bytes.is_empty() {
                        visit(Ok(RawChunk { start, bytes, form, is_lead_in: true }))?;
                    }
                    if part.is_empty() { Ok(()) } else { Ok(visit(Ok(own))?) }
                }
                raw if position >= share.start => Ok(visit(raw)?),
                _ => Ok(()),
            }
        });
        outcome.or_else(|error| error.map_or(Ok(()), Err))
    }

    /// Where each file starts in the decoded corpus, and where the last one ends.
    fn measure(&self, cuts: Cuts) -> (Vec<usize>, usize) {
        let (mut file_starts, mut total) = (Vec::new(), 0);
        let Ok(()) = self.cut_sources(cuts, |raw| {
            file_starts.extend(raw.as_ref().is_ok_and(|raw| raw.start.starts_file()).then_some(total));
            total += weight(&raw);
            Ok::<_, Infallible>(())
        });
        (file_starts, total)
    }
}
