//! A pattern's matches and a script's changes, one page at a time.

use std::fmt::Display;
use std::ops::Range;

use anyhow::anyhow;
use serde::Serialize;

use super::Picture;
use crate::corpus::{Corpus, Error, Location};
use crate::gcg::Grammar;
use crate::grep::{self, Event, Hit};
use crate::job::Result;
use crate::pattern::Pattern;
use crate::penn;
use crate::rewrite::Script;
use crate::tree::Tree;

const PAGE_SIZE: usize = 10;

/// Names the files in a place or a message as the reader knows them.
type Shorten<'a> = Box<dyn Fn(&dyn Display) -> String + 'a>;

/// One page of a treebank's results.
pub struct Browser<'a> {
    pub corpus: Corpus,
    /// From 0.
    pub page: usize,
    pub grammar: &'a Grammar,
    pub shorten: Shorten<'a>,
}

#[derive(Serialize)]
struct Page<T> {
    size: usize,
    has_more: bool,
    items: Vec<T>,
    problems: Vec<String>,
}

#[derive(Serialize)]
pub struct Matches {
    n_matches: usize,
    n_nodes: usize,
    #[serde(flatten)]
    page: Page<Match>,
}

#[derive(Serialize)]
struct Match {
    place: String,
    words: String,
    drawing: Picture,
}

#[derive(Serialize)]
pub struct Changes {
    n_changed: usize,
    n_trees: usize,
    #[serde(flatten)]
    page: Page<Change>,
}

#[derive(Serialize)]
struct Change {
    place: String,
    words: String,
    rules: Vec<String>,
    before: Picture,
    /// None if the tree is deleted.
    after: Option<Picture>,
}

impl Browser<'_> {
    pub fn search(&self, pattern: Pattern) -> Result<Matches> {
        let (mut search, mut pager) = (grep::Query::new(vec![pattern]), Pager::new(self.page));
        let count_matches = search.run::<(), Error>(&self.corpus, None, |event| {
            if let Event::Trouble(error) = event {
                pager.report(error);
            }
            Ok(())
        });
        let n_matches = count_matches.map_err(|error| anyhow!((self.shorten)(&error)))?[0];
        search.once = true;
        let n_nodes = search.run::<(), Error>(&self.corpus, None, |_| Ok(()))?[0];
        let keep = |hit: Hit| (hit.tree.clone(), hit.found.node());
        // Any error has been met while counting.
        let _ = search.run(&self.corpus, Some(&keep), |event| {
            if let Event::Match(origin, found) = event {
                pager.push((origin.location.clone(), found));
            }
            if pager.has_more() { Err(Stop) } else { Ok(()) }
        });
        let page = self.page(pager, |(location, (tree, node))| Match {
            place: (self.shorten)(&location),
            words: words(&tree),
            drawing: Picture::of(&tree, [node], self.grammar),
        });
        Ok(Matches { n_matches, n_nodes, page })
    }

    pub fn rewrite(&self, script: &Script) -> Result<Changes> {
        let (mut pager, mut n_trees) = (Pager::new(self.page), 0);
        let rewrite = |tree: &mut Tree, location| Rewritten::new(script, tree, location);
        let outcome = penn::map_trees(&self.corpus, rewrite, |read| {
            n_trees += usize::from(read.is_ok());
            match read {
                // A rule that never stops would do the same on every tree.
                Ok(rewritten) => rewritten?.into_iter().for_each(|rewritten| pager.push(rewritten)),
                Err(problem) => pager.report(problem),
            }
            Ok::<_, Error>(())
        });
        outcome.map_err(|error| anyhow!((self.shorten)(&error)))?;
        let n_changed = pager.n_items;
        let page = self.page(pager, |Rewritten { location, before, after, rules }| {
            let (old, new): (Vec<_>, Vec<_>) = after.iter().flat_map(|after| before.differences(after)).unzip();
            Change {
                place: (self.shorten)(&location),
                words: words(&before),
                rules,
                before: Picture::of(&before, old, self.grammar),
                after: after.map(|after| Picture::of(&after, new, self.grammar)),
            }
        });
        Ok(Changes { n_changed, n_trees, page })
    }

    fn page<T, Shown>(&self, pager: Pager<T>, show: impl Fn(T) -> Shown) -> Page<Shown> {
        Page {
            size: PAGE_SIZE,
            has_more: pager.has_more(),
            items: pager.items.into_iter().map(show).collect(),
            problems: pager.problems.iter().map(|problem| (self.shorten)(problem)).collect(),
        }
    }
}

fn words(tree: &Tree) -> String {
    penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" ")
}

struct Rewritten {
    location: Location,
    before: Tree,
    after: Option<Tree>,
    rules: Vec<String>,
}

impl Rewritten {
    /// None if the script leaves the tree as it is.
    fn new(script: &Script, before: &Tree, location: Location) -> Result<Option<Self>, Error> {
        let (mut after, mut rules) = (before.clone(), Vec::new());
        let outcome = script.explain(&mut after, |change| {
            if !rules.contains(&change.rule) {
                rules.push(change.rule);
            }
        });
        let after = (!outcome.map_err(|error| location.clone().error(error))?.deleted).then_some(after);
        Ok((after.as_ref() != Some(before)).then(|| Self { location, before: before.clone(), after, rules }))
    }
}

/// Keeps one page of a stream of results, with their number and the stream's first faults.
struct Pager<T> {
    wanted: Range<usize>,
    n_items: usize,
    items: Vec<T>,
    problems: Vec<Error>,
}

impl<T> Pager<T> {
    fn new(page: usize) -> Self {
        let start = page.saturating_mul(PAGE_SIZE);
        Self { wanted: start..start.saturating_add(PAGE_SIZE), n_items: 0, items: Vec::new(), problems: Vec::new() }
    }

    fn push(&mut self, item: T) {
        self.items.extend(self.wanted.contains(&self.n_items).then_some(item));
        self.n_items += 1;
    }

    fn report(&mut self, problem: Error) {
        self.problems.extend((self.problems.len() < PAGE_SIZE).then_some(problem));
    }

    fn has_more(&self) -> bool {
        self.n_items > self.wanted.end
    }
}

/// Ends a search once its page is full.
struct Stop;

impl From<Error> for Stop {
    fn from(_: Error) -> Self {
        Self
    }
}
