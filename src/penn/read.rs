//! Brackets to trees. Balance alone says where a tree ends; layout is only a hint for recovering from an error.

use super::is_wrapper;
use super::outline::{Ending, Outline};
use crate::corpus::{Chunk, Error, Location};
use crate::tree::{Builder, MAX_DEPTH, Tree};

/// Reads the trees of one chunk. As an iterator it gives owned trees; [`advance`](Self::advance) reuses one.
pub struct Reader<'a> {
    chunk: &'a Chunk,
    text: &'a str,
    outline: Outline,
    /// It holds the outlined tree only once that has been asked for.
    builder: Builder,
    is_built: bool,
    is_one_line: bool,
    tree_start: usize,
    position: usize,
    /// The last place worked out, so that finding each tree's place is linear over the chunk.
    located: (usize, Location),
    /// The brackets that are never closed, known once one has been met.
    unclosed: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        let (text, located) = (chunk.lossy_text(), (0, chunk.start().clone()));
        let (outline, builder, unclosed) = Default::default();
        Self {
            chunk,
            text,
            outline,
            builder,
            is_built: true,
            is_one_line: false,
            tree_start: 0,
            position: 0,
            located,
            unclosed,
        }
    }

    pub fn chunk(&self) -> &'a Chunk {
        self.chunk
    }

    /// The tree that [`advance`](Self::advance) has just read.
    pub fn tree(&mut self) -> &mut Tree {
        if !std::mem::replace(&mut self.is_built, true) {
            self.outline.build(self.source(), &mut self.builder);
        }
        self.builder.tree()
    }

    /// Takes back the edits made to that tree.
    pub(crate) fn restore(&mut self) {
        self.is_built = false;
    }

    /// Where that tree starts.
    pub fn location(&mut self) -> Location {
        self.locate(self.tree_start)
    }

    /// That tree as the file has it.
    pub fn source(&self) -> &'a str {
        &self.text[self.tree_start..self.position]
    }

    /// Whether the fault that [`advance`](Self::advance) has just reported cost a tree, and not only stray words.
    pub fn has_lost_tree(&self) -> bool {
        let skipped = self.source();
        skipped.starts_with('(') || skipped.trim_end().ends_with("))")
    }

    fn locate(&mut self, offset: usize) -> Location {
        let (known_offset, known) = &mut self.located;
        match self.text.get(std::mem::replace(known_offset, offset)..offset) {
            Some(between) => known.advance(between),
            None => *known = self.chunk.locate(offset),
        }
        known.clone()
    }

    /// Reads the next tree, or reports the next fault and moves past it.
    pub fn advance(&mut self) -> Option<Result<(), Error>> {
        let last_start = self.tree_start;
        self.tree_start = self.skip_filler(self.position);
        // With one tree a line, its place is known without a search for line ends.
        let follows_one_line =
            std::mem::take(&mut self.is_one_line) && &self.text[self.position..self.tree_start] == "\n";
        if follows_one_line && self.located.0 == last_start {
            self.located.0 = self.tree_start;
            self.located.1.next_line();
        }
        let first = self.text[self.tree_start..].chars().next()?;
        let read = if first == '(' { self.read_tree() } else { Err(self.skip_stray_text()) };
        (self.is_built, self.is_one_line) = (read.is_err(), read.is_ok() && self.outline.is_tidy);
        Some(read.map_err(|(offset, message)| self.locate(offset).error(message)))
    }

    /// Skips white space, byte order marks left by joining files, the lines of LDC's banner, and those that part
    /// the articles of modelblocks.
    fn skip_filler(&self, position: usize) -> usize {
        let mut rest = &self.text[position..];
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !FILLERS.iter().any(|mark| rest.starts_with(mark)) {
                return self.text.len() - rest.len();
            }
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        }
    }

    fn skip_stray_text(&mut self) -> (usize, String) {
        let start = self.tree_start;
        // Looking only so far keeps a long line of faults from being scanned once for each.
        let near = &self.text[start..self.text.floor_char_boundary(start + LOOKAHEAD_BYTES)];
        let line = near.lines().next().unwrap_or_default();
        // A tree after a name or a number on the same line survives.
        self.position = match line.find('(').filter(|&open| starts_with_phrase(&line[open..])) {
            Some(open) => start + open,
            None => self.next_tree_line(start).unwrap_or(self.text.len()),
        };
        let found: String = line.split_whitespace().next().unwrap_or_default().chars().take(30).collect();
        match self.chunk.slice(start..self.position) {
            Ok(_) => (start, format!("expected `(` to start a tree, found `{}`", found.escape_debug())),
            Err(error) => (start, error.message),
        }
    }

    fn read_tree(&mut self) -> Result<(), (usize, String)> {
        let start = self.tree_start;
        if self.unclosed.binary_search(&start).is_ok() {
            return Err(self.skip_unclosed_tree());
        }
        match self.outline.scan(&self.text[start..]) {
            Ending::Closed(end) => self.position = start + end,
            Ending::Interrupted(by) => {
                self.position = start + by;
                return Err((start, UNCLOSED.into()));
            }
            Ending::Unclosed => {
                self.unclosed = unclosed_brackets(self.text, start);
                return Err(self.skip_unclosed_tree());
            }
        }
        if let Some(extra) = self.extra_bracket() {
            let rest = &self.text[extra..];
            self.position = self.text.len() - rest.trim_start_matches(|c: char| c == ')' || c.is_whitespace()).len();
            if !self.text[extra..self.position].ends_with('\n') && !self.starts_like_this_tree(self.position) {
                self.position = self.next_tree_line(extra).unwrap_or(self.text.len());
            }
            return Err((extra, "this `)` closes nothing, so the tree before it is unbalanced".into()));
        }
        if let Some(depth) = self.outline.excess_depth() {
            return Err((self.tree_start, format!("this tree is {depth} levels deep; the limit is {MAX_DEPTH}")));
        }
        self.chunk.slice(self.tree_start..self.position).map(drop).map_err(|error| (self.tree_start, error.message))
    }

    /// Finds a `)` too many between the end of the tree just read and the next thing that looks like a tree's start.
    fn extra_bracket(&self) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut depth = 0;
        for at in self.position..bytes.len() {
            match bytes[at] {
                b'(' | b'*' if bytes[at - 1] == b'\n' => return None,
                b'(' if depth == 0 && self.starts_like_this_tree(at) => return None,
                b'(' => depth += 1,
                b')' if depth == 0 => return Some(at),
                b')' => depth -= 1,
                _ => {}
            }
            // Many unlike trees on one line must not each scan the rest of it.
            if at > self.position + LOOKAHEAD_BYTES {
                break;
            }
        }
        None
    }

    fn starts_like_this_tree(&self, at: usize) -> bool {
        let label = |at: usize| self.text[at..].strip_prefix('(')?.split([' ', '\t', '\n', '\r', '(', ')']).next();
        label(at) == label(self.tree_start)
    }

    fn skip_unclosed_tree(&mut self) -> (usize, String) {
        self.position = self.next_tree_line(self.tree_start).unwrap_or(self.text.len());
        (self.tree_start, UNCLOSED.into())
    }

    /// The next `(` that starts a line and is indented no further than the current tree's line.
    fn next_tree_line(&self, from: usize) -> Option<usize> {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let own_indent = indent(&self.text[self.text[..self.tree_start].rfind('\n').map_or(0, |at| at + 1)..]);
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..]).map(|at| from + at + 1).find_map(|line| {
            let n_spaces = indent(&self.text[line..]);
            (n_spaces <= own_indent && self.text[line + n_spaces..].starts_with('(')).then_some(line + n_spaces)
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.advance()?.map(|()| self.tree().clone()))
    }
}

/// How the lines start that are no part of any tree.
const FILLERS: [&str; 2] = ["*x*", "!ARTICLE"];

/// Whether a text has lines that reading passes over, and a copy of its trees would therefore lack.
pub(crate) fn has_filler(text: &str) -> bool {
    text.lines().any(|line| FILLERS.iter().any(|mark| line.trim_start().starts_with(mark)))
}

const UNCLOSED: &str = "this tree lacks a closing bracket";
const LOOKAHEAD_BYTES: usize = 8 << 10;

/// Whether the bracket that opens a line closes on it, at its end or around other brackets. A remark in prose does not.
fn starts_with_phrase(line: &str) -> bool {
    let mut depth = 0;
    let end = memchr::memchr2_iter(b'(', b')', line.as_bytes()).find(|&at| {
        depth += if line.as_bytes()[at] == b'(' { 1 } else { -1 };
        depth == 0
    });
    end.map(|end| line.split_at(end + 1)).is_some_and(|(tree, rest)| {
        rest.trim_start().is_empty() || (tree[1..].contains('(') && !rest.trim_start().starts_with(')'))
    })
}

fn unclosed_brackets(text: &str, from: usize) -> Vec<usize> {
    let mut open = Vec::new();
    for at in memchr::memchr2_iter(b'(', b')', &text.as_bytes()[from..]).map(|at| from + at) {
        if text.as_bytes()[at] == b'(' {
            open.push(at);
        } else {
            open.pop();
        }
    }
    open
}

/// The start of the last tree that is sure to be one.
pub fn cut(bytes: &[u8]) -> Option<usize> {
    let mut line_starts = memchr::memmem::rfind_iter(bytes, b"\n(").map(|at| at + 1);
    let last_line_start = line_starts.clone().next();
    let is_wrapped = |at: &usize| {
        let follows_tree = bytes[..*at].trim_ascii_end().ends_with(b")");
        let rest = bytes[at + 1..].trim_ascii_start();
        let label_end = rest.iter().position(|&byte| byte == b'(' || byte.is_ascii_whitespace());
        follows_tree && label_end.is_some_and(|end| str::from_utf8(&rest[..end]).is_ok_and(is_wrapper))
    };
    line_starts.by_ref().take(3).find(is_wrapped).or_else(|| {
        let (mut depth, mut last_start, mut last_line) = (0usize, None, None);
        for at in memchr::memchr2_iter(b'(', b')', bytes) {
            if bytes[at] == b')' {
                depth = depth.saturating_sub(1);
                continue;
            }
            if depth == 0 && at > 0 {
                last_start = Some(at);
                last_line = if bytes[at - 1] == b'\n' { last_start } else { last_line };
            }
            depth += 1;
        }
        let is_in_banner =
            |at: usize| bytes[..at].rsplit(|&byte| byte == b'\n').next().is_some_and(|line| line.starts_with(b"*x*"));
        let last_start = last_start.filter(|&at| !is_in_banner(at));
        // No real tree is this long, so a bracket is missing and layout has to do.
        last_line.or(last_start).or(last_line_start.filter(|_| bytes.len() > 8 << 20))
    })
}
