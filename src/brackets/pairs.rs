//! Two corpora read side by side.

use std::collections::VecDeque;
use std::thread::Scope;

use super::labels::Labels;
use super::sentence::{Extractor, Sentence};
use super::{Scorer, Status};
use crate::corpus::{Chunk, Corpus, Error, Kind, Location};
use crate::penn::{self, Reader};

/// One place in a corpus. A tree that cannot be read keeps its place, so that the rest stay in step.
pub struct Entry {
    pub location: Location,
    pub sentence: Result<Sentence, Error>,
}

/// Small enough for a chunk's sentences to stay in the processor's cache.
const CHUNK_BYTES: usize = 64 << 10;
/// How many trees are looked at to tell what blank lines mean.
const LOOKAHEAD: usize = 16;

/// The entries of a chunk, and where its text ends.
type Page = (Vec<Entry>, Location);

fn read_page(chunk: &Chunk, extractor: &Extractor) -> Page {
    let (mut reader, mut entries) = (Reader::new(chunk), Vec::new());
    let extract = if Labels::may_be_in(chunk.lossy_text()) { Extractor::extract } else { Extractor::extract_plain };
    while let Some(read) = reader.advance() {
        entries.push(Entry { location: reader.location(), sentence: read.map(|()| extract(extractor, reader.tree())) });
    }
    (entries, reader.location())
}

struct Stream<'a> {
    pages: Box<dyn Iterator<Item = Result<Page, Error>> + 'a>,
    entries: VecDeque<Entry>,
    /// Where the text read so far ends.
    end: Location,
}

impl<'a> Stream<'a> {
    fn open(scope: &'a Scope<'a, '_>, corpus: &Corpus, extractor: &'a Extractor) -> Self {
        let corpus = corpus.clone().with_kinds(&[Kind::Trees]).with_chunk_bytes(CHUNK_BYTES);
        let pages = corpus.map_ahead(penn::cut, scope, move |chunk| read_page(&chunk, extractor));
        Self { pages: Box::new(pages), entries: VecDeque::new(), end: Location::line("", 1) }
    }

    fn fill(&mut self, scorer: &Scorer) -> Result<(), Error> {
        while self.entries.len() < LOOKAHEAD
            && let Some((entries, end)) = self.pages.next().transpose()?
        {
            for Entry { location, sentence } in entries {
                match (self.entries.back_mut(), sentence) {
                    // To evalb, the trees of one line are one sentence.
                    (Some(Entry { location: start, sentence: Ok(first) }), Ok(rest))
                        if scorer.is_strict && start.line == location.line && start.file == location.file =>
                    {
                        first.append(rest)
                    }
                    (_, sentence) => self.entries.push_back(Entry { location, sentence }),
                }
            }
            self.end = end;
        }
        Ok(())
    }

    /// The start of the next tree, or the end of the text.
    fn position(&self) -> &Location {
        self.entries.front().map_or(&self.end, |entry| &entry.location)
    }

    /// An empty sentence for a blank line.
    fn blank(&self, line: Option<usize>) -> Option<Entry> {
        Some(Entry { location: Location::line(self.position().file.clone(), line?), sentence: Ok(Sentence::default()) })
    }
}

/// A gold entry and a test entry. Each is missing if its corpus has ended.
pub type Pair = (Option<Entry>, Option<Entry>);

pub struct Pairs<'a> {
    gold: Stream<'a>,
    test: Stream<'a>,
    scorer: &'a Scorer,
    /// Whether the last two trees started on the same line of their files.
    are_lines_in_step: bool,
}

impl<'a> Pairs<'a> {
    pub fn open(scope: &'a Scope<'a, '_>, corpora: [&Corpus; 2], scorer: &'a Scorer) -> Self {
        let [gold, test] = corpora.map(|corpus| Stream::open(scope, corpus, &scorer.extractor));
        Self { gold, test, scorer, are_lines_in_step: true }
    }

    pub fn next_pair(&mut self) -> Result<Pair, Error> {
        self.gold.fill(self.scorer)?;
        self.test.fill(self.scorer)?;
        let (gold_line, test_line) = (self.gold.position().line, self.test.position().line);
        // Parsers leave a line blank when they fail. Any other blank line means nothing.
        if self.are_lines_in_step && gold_line != test_line && !self.are_blank_lines_stray() {
            if gold_line < test_line && !self.gold.entries.is_empty() {
                return Ok((self.gold.entries.pop_front(), self.test.blank(gold_line)));
            } else if test_line < gold_line && !self.test.entries.is_empty() {
                return Ok((self.gold.blank(test_line), self.test.entries.pop_front()));
            }
        }
        self.are_lines_in_step = gold_line == test_line;
        Ok((self.gold.entries.pop_front(), self.test.entries.pop_front()))
    }

    /// Whether the next two trees belong together, and the later one has no better partner on its own line.
    fn are_blank_lines_stray(&self) -> bool {
        let (golds, tests) = (&self.gold.entries, &self.test.entries);
        let (Some(gold), Some(test)) = (golds.front(), tests.front()) else { return false };
        let line = gold.location.line.max(test.location.line);
        let [gold_on_line, test_on_line] =
            [golds, tests].map(|entries| entries.iter().take(LOOKAHEAD).find(|entry| entry.location.line == line));
        let status = |gold: &Entry, test: &Entry| {
            Some(self.scorer.compare(&mut gold.sentence.clone().ok()?, &mut test.sentence.clone().ok()?).status)
        };
        let on_line = gold_on_line.zip(test_on_line).and_then(|(gold, test)| status(gold, test));
        !matches!(status(gold, test), Some(Status::Error(_)))
            && !matches!(on_line, Some(Status::Valid | Status::Skipped))
    }
}
