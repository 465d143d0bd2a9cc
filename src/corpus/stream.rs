//! Chunks worked on in parallel and delivered in order, with a bounded number in memory.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use super::source::{Form, Source};
use super::{Chunk, Corpus, Cut, Error, Kind, Location, MAX_ITEM_BYTES, Screen};

/// How much of a file a screen sees.
const SCREENED_BYTES: usize = 32 << 10;
/// It also makes the first chunk, which for slow work on text must be small.
const SCREENED_TEXT_BYTES: usize = 4 << 10;

pub(super) struct RawChunk {
    pub start: Location,
    pub bytes: Vec<u8>,
    pub form: Form,
    pub is_lead_in: bool,
}

/// Where a file of each kind may be cut.
pub(super) type Cuts<'a> = &'a dyn Fn(Kind) -> Cut;

/// Runs `work` in rayon's pool on each job that `feed` sends, and gives the results to `sink` in order.
pub fn map_in_order<J: Send, T: Send, E>(
    feed: impl FnOnce(&mut dyn FnMut(J) -> Result<(), E>) -> Result<(), E>,
    work: impl Fn(J) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (work, n_threads) = (&work, rayon::current_num_threads());
    // A worker that waited for its own pool could wait for ever.
    if n_threads == 1 || rayon::current_thread_index().is_some() {
        return feed(&mut |job| sink(work(job)));
    }
    rayon::in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        // A worker that panics sends nothing; the scope passes its panic on.
        let mut deliver = |result: Receiver<_>| result.recv().map_or(Ok(()), &mut sink);
        feed(&mut |job| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            pending.push_back(receiver);
            let n_extra = pending.len().saturating_sub(3 * n_threads);
            pending.drain(..n_extra).try_for_each(&mut deliver)
        })?;
        pending.into_iter().try_for_each(deliver)
    })
}

impl Corpus {
    /// Cuts the files into chunks, runs `work` on each in rayon's pool, and gives the results to `sink` in input
    /// order. A file that cannot be read reaches `sink` as an error, and the run goes on until `sink` fails.
    pub fn map_chunks<T: Send, E>(
        &self,
        cut: Cut,
        work: impl Fn(Chunk) -> T + Sync,
        sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |raw: Result<RawChunk, Error>| raw.map(|raw| work(Chunk::decode(raw, self.keeps_marks)));
        map_in_order(|send| self.try_for_each_chunk(&|_| cut, send), work, sink)
    }

    /// Gives the chunks to `visit` on the calling thread, with each file cut as suits its kind.
    pub fn for_each_chunk<E>(
        &self,
        cuts: impl Fn(Kind) -> Cut,
        mut visit: impl FnMut(Result<Chunk, Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_for_each_chunk(&cuts, |raw| visit(raw.map(|raw| Chunk::decode(raw, self.keeps_marks))))
    }

    /// What `work` makes of each chunk, for a reader that takes from two corpora in turn. A thread of the scope reads a
    /// few ahead, and works on them too unless the pool has one thread.
    pub fn map_ahead<'scope, T: Send + 'scope>(
        self,
        cut: Cut,
        scope: &'scope Scope<'scope, '_>,
        work: impl Fn(Chunk) -> T + Copy + Send + 'scope,
    ) -> impl Iterator<Item = Result<T, Error>> + 'scope {
        enum Ahead<T> {
            Read(RawChunk),
            Done(T),
        }
        let ((sender, receiver), keeps_marks) = (sync_channel(8), self.keeps_marks);
        let finish = move |raw| work(Chunk::decode(raw, keeps_marks));
        let is_parallel = rayon::current_num_threads() > 1;
        let start = move |raw| if is_parallel { Ahead::Done(finish(raw)) } else { Ahead::Read(raw) };
        // Sending fails only once the iterator is dropped.
        scope.spawn(move || drop(self.try_for_each_chunk(&|_| cut, |raw| sender.send(raw.map(start)))));
        receiver.into_iter().map(move |ahead| match ahead? {
            Ahead::Read(raw) => Ok(finish(raw)),
            Ahead::Done(result) => Ok(result),
        })
    }

    fn try_for_each_chunk<E>(
        &self,
        cuts: Cuts,
        visit: impl FnMut(Result<RawChunk, Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.shard {
            Some(shard) => self.try_for_each_chunk_of(shard, cuts, visit),
            None => self.cut_sources(cuts, visit),
        }
    }

    pub(super) fn cut_sources<E>(
        &self,
        cuts: Cuts,
        mut visit: impl FnMut(Result<RawChunk, Error>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        let visit = &mut |raw| {
            outcome = visit(raw);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = self.for_each_source(&mut |source| match source {
            Ok(source) => self.cut_source(cuts(source.form.kind), source, visit),
            Err(error) => visit(Err(error)),
        });
        outcome
    }

    fn cut_source(
        &self,
        cut: Cut,
        Source { name, mut reader, form }: Source,
        visit: &mut dyn FnMut(Result<RawChunk, Error>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut start = Location::in_text(name, "", 0);
        let chunk = |start, bytes| Ok(RawChunk { start, bytes, form, is_lead_in: false });
        let (mut buffer, mut ends_lines_in_cr) = (Vec::new(), false);
        let mut screen = self.screens.iter().find(|Screen(kind, _)| *kind == form.kind);
        let n_screened = if form.kind == Kind::Text { SCREENED_TEXT_BYTES } else { SCREENED_BYTES };
        loop {
            let n_least = if screen.is_some() { n_screened } else { buffer.len() };
            // Doubling keeps the search for a cut linear in the size of a large item.
            let n_wanted = self.chunk_bytes.max(n_least).min(MAX_ITEM_BYTES + 1 - buffer.len());
            buffer.reserve(n_wanted);
            let read = reader.by_ref().take(n_wanted as u64).read_to_end(&mut buffer);
            ends_lines_in_cr |= start.line == Some(1) && has_only_cr_line_ends(&buffer);
            for &(spelling, meaning) in self.escapes.iter().chain(ends_lines_in_cr.then_some(&("\r", "\n"))) {
                buffer = replace(&buffer, spelling, meaning);
            }
            if let Some(Screen(_, objection)) = screen.take()
                && let Some(reason) = objection(&String::from_utf8_lossy(&buffer[..buffer.len().min(n_screened)]))
            {
                return visit(Err(Location::file(start.file).error(reason)));
            }
            if read.as_ref().is_ok_and(|&n_read| n_read < n_wanted) {
                // Callers hold on to many small files.
                buffer.shrink_to_fit();
                return visit(chunk(start, buffer));
            }
            if let Some(end) = cut(&buffer).filter(|&end| end > 0) {
                let rest = buffer.split_off(end);
                let next_start = advance(&start, &buffer);
                visit(chunk(start, buffer))?;
                (start, buffer) = (next_start, rest);
            }
            if let Err(error) = read {
                return visit(Err(start.error(format!("cannot read on from here: {error}"))));
            }
            if buffer.len() > MAX_ITEM_BYTES {
                let limit = MAX_ITEM_BYTES >> 20;
                let message = format!("cannot read on from here: this item is over the limit of {limit} MiB");
                return visit(Err(start.error(message)));
            }
        }
    }
}

/// As old Macs and some spreadsheets save text. A CR at the very end may be half of a CRLF.
fn has_only_cr_line_ends(bytes: &[u8]) -> bool {
    memchr::memchr(b'\n', bytes).is_none() && memchr::memchr(b'\r', bytes.trim_ascii_end()).is_some()
}

fn replace(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let (mut replaced, mut n_copied) = (Vec::with_capacity(bytes.len()), 0);
    for at in memchr::memmem::find_iter(bytes, old) {
        replaced.extend_from_slice(&bytes[n_copied..at]);
        replaced.extend_from_slice(new.as_bytes());
        n_copied = at + old.len();
    }
    replaced.extend_from_slice(&bytes[n_copied..]);
    replaced
}

pub(super) fn advance(start: &Location, bytes: &[u8]) -> Location {
    let last_line_start = memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1);
    let n_breaks = memchr::memchr_iter(b'\n', bytes).count();
    let line_start = match start.line {
        Some(line) if n_breaks > 0 => Location::line(start.file.clone(), line + n_breaks),
        _ => start.clone(),
    };
    line_start.after(&String::from_utf8_lossy(&bytes[last_line_start..]))
}
