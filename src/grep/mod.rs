//! Searching a corpus for several patterns in one pass.

mod input;
mod show;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use input::{Brackets, map_brackets};
pub use show::{Details, Marks, NodeDetails, View};

use crate::corpus::{Corpus, Error, Location};
use crate::pattern::{Budget, Exhausted, Match, Pattern, Screen, Search};
use crate::penn::Reader;
use crate::tree::{Tree, basic_category};

/// After this many trees on which a pattern runs out of steps, the fault is taken to be the pattern's.
const MAX_REFUSALS: usize = 3;
/// A chunk keeps its matches until, weighed by the size of their trees, they come to this much.
const MAX_HELD_NODES: usize = 2 << 20;

/// What to search for.
pub struct Query {
    pub patterns: Vec<Pattern>,
    /// Whether a node is reported once, however many ways a pattern matches at it.
    pub once: bool,
    /// The steps that one pattern may take on one tree.
    pub budget: Budget,
    /// Whether every file is read as discourse, CoNLL-U included, and a folder's bracketed trees are passed over.
    pub as_discourse: bool,
}

/// One match, in its tree.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub tree: &'a Tree,
    pub pattern: &'a Pattern,
    pub found: &'a Match,
}

/// Where a match is.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The start of the tree.
    pub location: &'a Location,
    /// The tree's number in its file, from 1.
    pub tree: usize,
    pub pattern_index: usize,
}

pub enum Event<'a, T> {
    /// The matches of this file come next.
    File(&'a str),
    Match(Origin<'a>, T),
    /// A head was guessed, for the first time, for this category.
    GuessedHead(&'a str),
    Trouble(Error),
}

/// Makes the value that stands for a match. `None` asks for counts alone.
pub type Describe<'a, T> = Option<&'a (dyn Fn(Hit) -> T + Sync)>;

/// What one chunk gave.
struct Findings<T> {
    /// The file's name, if this is its first chunk.
    new_file: Option<String>,
    n_trees: usize,
    counts: Vec<usize>,
    guessed_heads: Vec<String>,
    items: Vec<Item>,
    /// The matches of the items that hold theirs, in order.
    held: Vec<T>,
}

enum Item {
    Matches { location: Location, tree_index: usize, pattern_index: usize, matches: Matches },
    Unreadable(Error),
    Refused(Error),
}

enum Matches {
    Held(usize),
    /// Too many to hold, so they are found again when their turn comes.
    ToFind(Box<Tree>),
}

impl Query {
    pub fn new(patterns: Vec<Pattern>) -> Self {
        Self { patterns, once: false, budget: Budget::default(), as_discourse: false }
    }

    /// Gives `sink` the matches in order, tree by tree and then pattern by pattern. Returns each pattern's count.
    pub fn run<T: Send, E: From<Error>>(
        &self,
        corpus: &Corpus,
        describe: Describe<T>,
        mut sink: impl FnMut(Event<T>) -> Result<(), E>,
    ) -> Result<Vec<usize>, E> {
        let (mut counts, mut guessed_heads) = (vec![0; self.patterns.len()], rustc_hash::FxHashSet::default());
        let (mut n_trees_before, mut n_refusals) = (0, 0);
        let (screens, is_abandoned) = (Vec::from_iter(self.patterns.iter().map(Screen::new)), AtomicBool::new(false));
        let mut deliver = |findings: Findings<T>| {
            if let Some(name) = &findings.new_file {
                n_trees_before = 0;
                sink(Event::File(name))?;
            }
            counts.iter_mut().zip(findings.counts).for_each(|(total, count)| *total += count);
            for category in findings.guessed_heads.iter().filter(|&category| guessed_heads.insert(category.clone())) {
                sink(Event::GuessedHead(category))?;
            }
            let mut held = findings.held.into_iter();
            for item in findings.items {
                match item {
                    Item::Matches { location, tree_index, pattern_index, matches } => {
                        let origin =
                            Origin { location: &location, tree: n_trees_before + tree_index + 1, pattern_index };
                        match matches {
                            Matches::Held(count) => {
                                held.by_ref().take(count).try_for_each(|value| sink(Event::Match(origin, value)))
                            }
                            Matches::ToFind(tree) => self.replay(&tree, origin, describe, &mut sink),
                        }?;
                    }
                    Item::Refused(error) if n_refusals + 1 == MAX_REFUSALS => {
                        let message =
                            format!("{}\nthe search stops here, after {MAX_REFUSALS} such trees", error.message);
                        return Err(error.location.error(message).into());
                    }
                    Item::Refused(error) => {
                        n_refusals += 1;
                        sink(Event::Trouble(error))?;
                    }
                    Item::Unreadable(error) => sink(Event::Trouble(error))?,
                }
            }
            n_trees_before += findings.n_trees;
            Ok(())
        };
        // A match tells its tree's number in the file.
        let corpus = if describe.is_some() { corpus.clone().with_lead_in() } else { corpus.clone() };
        map_brackets(
            &corpus,
            self.as_discourse,
            |brackets| self.search_chunk(brackets, &screens, describe, &is_abandoned),
            |findings| {
                let findings = findings
                    .unwrap_or_else(|error| Findings { items: vec![Item::Unreadable(error)], ..Findings::new(0) });
                deliver(findings).inspect_err(|_: &E| is_abandoned.store(true, Ordering::Relaxed))
            },
        )?;
        Ok(counts)
    }

    fn search_chunk<T>(
        &self,
        brackets: Brackets,
        screens: &[Screen],
        describe: Describe<T>,
        is_abandoned: &AtomicBool,
    ) -> Findings<T> {
        let Brackets { chunk, is_made, errors } = brackets;
        let (reader, mut findings) = (&mut Reader::new(&chunk), Findings::new(self.patterns.len()));
        let place = |reader: &mut Reader| if is_made { Location::file(chunk.name()) } else { reader.location() };
        findings.items.extend(errors.into_iter().map(Item::Unreadable));
        findings.new_file = chunk.starts_file().then(|| chunk.name().to_string());
        let (mut n_held_nodes, mut n_refusals) = (0, 0);
        while n_refusals < MAX_REFUSALS
            && !is_abandoned.load(Ordering::Relaxed)
            && let Some(read) = reader.advance()
        {
            let tree_index = findings.n_trees;
            findings.n_trees += 1;
            if reader.chunk().is_lead_in() {
                continue;
            }
            if let Err(error) = read {
                findings.items.push(Item::Unreadable(error));
                continue;
            }
            for (pattern_index, pattern) in self.patterns.iter().enumerate() {
                if !screens[pattern_index].admits(reader.source()) {
                    continue;
                }
                let tree = &*reader.tree();
                let (mut count, n_held_before) = (0, findings.held.len());
                let searched =
                    search_tree(pattern, tree, (self.once, self.budget), &mut findings.guessed_heads, |found| {
                        count += 1;
                        if let Some(describe) = describe.filter(|_| n_held_nodes < MAX_HELD_NODES) {
                            n_held_nodes += tree.arena_len();
                            findings.held.push(describe(Hit { tree, pattern, found }));
                        }
                        ControlFlow::Continue(())
                    });
                let is_held = searched.is_ok() && findings.held.len() == n_held_before + count;
                findings.held.truncate(n_held_before + if is_held { count } else { 0 });
                if let Err(exhausted) = searched {
                    n_refusals += 1;
                    let which =
                        if self.patterns.len() > 1 { format!("`{}`: ", pattern.as_str()) } else { String::new() };
                    findings.items.push(Item::Refused(place(reader).error(format!("{which}{exhausted}"))));
                    continue;
                }
                findings.counts[pattern_index] += count;
                if count > 0 && describe.is_some() {
                    let matches = if is_held { Matches::Held(count) } else { Matches::ToFind(tree.clone().into()) };
                    findings.items.push(Item::Matches { location: place(reader), tree_index, pattern_index, matches });
                }
            }
        }
        findings
    }

    fn replay<T, E: From<Error>>(
        &self,
        tree: &Tree,
        origin: Origin,
        describe: Describe<T>,
        sink: &mut impl FnMut(Event<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (pattern, mut outcome) = (&self.patterns[origin.pattern_index], Ok(()));
        let searched = search_tree(pattern, tree, (self.once, self.budget), &mut Vec::new(), |found| {
            let hit = Hit { tree, pattern, found };
            outcome = describe.map_or(Ok(()), |describe| sink(Event::Match(origin, describe(hit))));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        searched.map_err(|exhausted| origin.location.clone().error(exhausted))?;
        outcome
    }
}

/// Visits a pattern's matches in one tree, or only the first at each node if `once`, and adds the categories whose heads
/// had to be guessed.
pub fn search_tree(
    pattern: &Pattern,
    tree: &Tree,
    (once, mut budget): (bool, Budget),
    guessed_heads: &mut Vec<String>,
    visit: impl FnMut(&Match) -> ControlFlow<()>,
) -> Result<(), Exhausted> {
    let mut search = Search::new(pattern, tree, &mut budget);
    if once { search.once_per_node(visit) } else { search.everywhere(visit) }?;
    for category in search.guessed_heads().iter().map(|&node| basic_category(tree.label(node))) {
        if !guessed_heads.iter().any(|known| known == category) {
            guessed_heads.push(category.to_owned());
        }
    }
    Ok(())
}

impl<T> Findings<T> {
    fn new(n_patterns: usize) -> Self {
        let (guessed_heads, items, held) = Default::default();
        Self { new_file: None, n_trees: 0, counts: vec![0; n_patterns], guessed_heads, items, held }
    }
}

/// The patterns of a file, each with the line it starts on: one to a line, continued on indented lines. Lines that
/// start with `#` or `%` are comments.
pub fn split_patterns(text: &str) -> Vec<(usize, String)> {
    let mut patterns: Vec<(usize, String)> = Vec::new();
    let (mut own_indent, mut last_line) = (usize::MAX, 0);
    for (line, number) in text.lines().map(str::trim_end).zip(1..) {
        let indent = line.len() - line.trim_start().len();
        match patterns.last_mut() {
            _ if line.is_empty() || line[indent..].starts_with(['#', '%']) => continue,
            Some((_, pattern)) if indent > own_indent => pattern.extend([&"\n".repeat(number - last_line), line]),
            _ => {
                patterns.push((number, line.to_owned()));
                own_indent = indent;
            }
        }
        last_line = number;
    }
    patterns
}
