//! The view for exploring a treebank: a pattern's matches, and a script's changes.

use std::ops::Range;

use anyhow::{anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::listing::Kind;
use crate::corpus::{Corpus, Error, Location};
use crate::draw::{Drawing, Phrases};
use crate::grep::{self, Event, Hit};
use crate::pattern::Pattern;
use crate::penn;
use crate::rewrite::{self, Script};
use crate::tree::{NodeId, Tree};

const PAGE: usize = 10;
/// The name of the script that is being typed.
const SCRIPT: &str = "<script>";

#[derive(Deserialize)]
pub struct Query {
    /// A pattern or a script.
    text: String,
    /// One file, or else all that hold trees.
    path: Option<String>,
    #[serde(default)]
    page: usize,
}

/// One page of a stream of results, with their number and the stream's first faults.
struct Pager<T> {
    wanted: Range<usize>,
    n_items: usize,
    items: Vec<T>,
    problems: Vec<Error>,
}

impl<T> Pager<T> {
    fn new(query: &Query) -> Self {
        let start = query.page.saturating_mul(PAGE);
        Self { wanted: start..start.saturating_add(PAGE), n_items: 0, items: Vec::new(), problems: Vec::new() }
    }

    fn push(&mut self, item: T) {
        self.items.extend(self.wanted.contains(&self.n_items).then_some(item));
        self.n_items += 1;
    }

    fn report(&mut self, problem: Error) {
        self.problems.extend((self.problems.len() < PAGE).then_some(problem));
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

impl Workbench {
    pub(super) fn search(&self, query: &Query) -> anyhow::Result<Value> {
        let place = |offset| Location::in_text("pattern", &query.text, offset);
        let pattern = Pattern::new(&query.text).map_err(|error| place(error.span.start).error(error))?;
        let (mut search, corpus) = (grep::Query::new(vec![pattern]), self.treebank(query)?);
        let mut pager = Pager::new(query);
        let count_matches = search.run::<(), Error>(&corpus, None, |event| {
            if let Event::Trouble(error) = event {
                pager.report(error);
            }
            Ok(())
        });
        let n_matches = count_matches.map_err(|error| anyhow!(self.folder.shorten(&error)))?[0];
        search.once = true;
        let n_nodes = search.run::<(), Error>(&corpus, None, |_| Ok(()))?[0];
        let keep = |hit: Hit| (hit.tree.clone(), hit.found.node());
        // Any error has been met while counting.
        let _ = search.run(&corpus, Some(&keep), |event| {
            if let Event::Match(origin, found) = event {
                pager.push((origin.location.clone(), found));
            }
            if pager.has_more() { Err(Stop) } else { Ok(()) }
        });
        let mut page = self.page(pager, |(location, (tree, node))| {
            json!({"place": self.folder.shorten(&location), "words": words(&tree), "drawing": self.draw(&tree, [node])})
        });
        (page["n_matches"], page["n_nodes"]) = (n_matches.into(), n_nodes.into());
        Ok(page)
    }

    pub(super) fn rewrite(&self, query: &Query) -> anyhow::Result<Value> {
        let script = Script::load(SCRIPT, |name| match rewrite::standard(name) {
            _ if name == SCRIPT => Ok(query.text.clone()),
            Ok(standard) if !self.folder.has(name) => Ok(standard.to_owned()),
            _ => self.folder.read_text(name),
        })?;
        let change = |before: &mut Tree, location: Location| {
            let (mut after, mut rules) = (before.clone(), Vec::new());
            let outcome = script.explain(&mut after, |change| {
                if !rules.contains(&change.rule) {
                    rules.push(change.rule);
                }
            });
            let after = outcome.map(|outcome| (!outcome.deleted).then_some(after));
            let is_same = after.as_ref().is_ok_and(|after| after.as_ref() == Some(before));
            (!is_same).then(|| (location, before.clone(), after, rules))
        };
        let (mut pager, mut n_trees) = (Pager::new(query), 0);
        let outcome = penn::map_trees(&self.treebank(query)?, change, |changed| {
            n_trees += usize::from(changed.is_ok());
            match changed {
                // A rule that never stops would do the same on every tree.
                Ok(Some((location, _, Err(error), _))) => return Err(location.error(error)),
                Ok(Some((location, before, Ok(after), rules))) => pager.push((location, before, after, rules)),
                Ok(None) => {}
                Err(problem) => pager.report(problem),
            }
            Ok(())
        });
        outcome.map_err(|error| anyhow!(self.folder.shorten(&error)))?;
        let n_changed = pager.n_items;
        let mut page = self.page(pager, |(location, before, after, rules)| {
            let changes = after.iter().flat_map(|after| before.differences(after));
            let (old, new): (Vec<_>, Vec<_>) = changes.unzip();
            json!({
                "place": self.folder.shorten(&location),
                "words": words(&before),
                "rules": rules,
                "before": self.draw(&before, old),
                "after": after.map(|after| self.draw(&after, new)),
            })
        });
        (page["n_changed"], page["n_trees"]) = (n_changed.into(), n_trees.into());
        Ok(page)
    }

    fn treebank(&self, query: &Query) -> anyhow::Result<Corpus> {
        let paths = query.path.clone().map_or_else(|| self.folder.files_of(Kind::Trees).collect(), |path| vec![path]);
        ensure!(!paths.is_empty(), "this folder has no file of trees in brackets");
        // Small chunks let the work stop soon after a page is full.
        Ok(self.folder.corpus(&paths)?.with_chunk_bytes(16 << 10))
    }

    fn page<T>(&self, pager: Pager<T>, show: impl Fn(T) -> Value) -> Value {
        json!({
            "size": PAGE,
            "has_more": pager.has_more(),
            "items": pager.items.into_iter().map(show).collect::<Value>(),
            "problems": pager.problems.iter().map(|problem| self.folder.shorten(problem)).collect::<Value>(),
        })
    }

    /// SVG, or why there is none.
    pub(super) fn draw(&self, tree: &Tree, marked: impl IntoIterator<Item = NodeId>) -> Value {
        match Phrases::new(tree, &self.settings.models.grammar) {
            Ok(phrases) => json!({"svg": phrases.with_marked(marked).to_svg().finish()}),
            Err(error) => json!({"error": error.to_string()}),
        }
    }
}

fn words(tree: &Tree) -> String {
    penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" ")
}
