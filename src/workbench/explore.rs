//! The view for exploring: a sentence's derivation, a pattern's matches, and a script's changes.

use anyhow::{anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::listing::Kind;
use crate::corpus::{Corpus, Error, Location};
use crate::draw::{Arcs, Drawing, Phrases};
use crate::grep::{self, Event, Hit};
use crate::pattern::Pattern;
use crate::penn;
use crate::rewrite::{self, Script};
use crate::text::Tokenizer;
use crate::tree::{NodeId, Tree};

const PAGE: usize = 10;
const MAX_SENTENCES: usize = 10;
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

/// Ends a pass over the trees early.
enum Stop {
    PageIsFull,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One page of a stream of results, with the first faults met on the way.
struct Pager<T> {
    n_to_skip: usize,
    items: Vec<T>,
    problems: Vec<Error>,
}

impl<T> Pager<T> {
    fn new(query: &Query) -> Self {
        Self { n_to_skip: query.page.saturating_mul(PAGE), items: Vec::new(), problems: Vec::new() }
    }

    fn push(&mut self, item: Result<T, Error>) -> Result<(), Stop> {
        match item {
            Err(problem) => self.problems.push(problem),
            Ok(_) if self.n_to_skip > 0 => self.n_to_skip -= 1,
            Ok(_) if self.items.len() == PAGE => return Err(Stop::PageIsFull),
            Ok(item) => self.items.push(item),
        }
        self.problems.truncate(PAGE);
        Ok(())
    }
}

impl Workbench {
    pub(super) fn parse(&self, text: &str) -> anyhow::Result<Value> {
        let sentences = Tokenizer::english().sentences(text);
        ensure!(
            sentences.len() <= MAX_SENTENCES,
            "type at most {MAX_SENTENCES} sentences; `treeform parse` takes more"
        );
        let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
        let parser = self.settings.parser.get()?;
        let analyses = parser.parse(&words)?.into_iter().flatten().map(|analysis| {
            let graph = parser.dependencies(&analysis);
            let unbounded = graph.arcs().filter_map(|arc| {
                let [head, dependent] = [arc.head, arc.dependent].map(|word| penn::unescape(graph.token(word)));
                Some(json!({"head": head, "label": arc.label, "dependent": dependent, "construction": arc.construction?}))
            });
            Ok(json!({
                "is_whole": analysis.is_whole(),
                "brackets": penn::to_string(&analysis.derivation),
                "derivation": self.draw(&analysis.derivation, None),
                "dependencies": Arcs::from_graph(&graph)?.to_svg().finish(),
                "unbounded": unbounded.collect::<Value>(),
            }))
        });
        analyses.collect()
    }

    pub(super) fn search(&self, query: &Query) -> anyhow::Result<Value> {
        let place = |offset| Location::in_text("pattern", &query.text, offset);
        let pattern = Pattern::new(&query.text).map_err(|error| place(error.span.start).error(error))?;
        let (search, corpus) = (grep::Query { once: true, ..grep::Query::new(vec![pattern]) }, self.treebank(query)?);
        let counts = search.run::<(), Error>(&corpus, None, |_| Ok(()))?;
        let mut pager = Pager::new(query);
        let keep = |hit: Hit| (hit.tree.clone(), hit.found.node());
        let outcome = search.run(&corpus, Some(&keep), |event| match event {
            Event::Match(origin, found) => pager.push(Ok((origin.location.clone(), found))),
            Event::Trouble(error) => pager.push(Err(error)),
            Event::GuessedHead(_) => Ok(()),
        });
        let mut page = self.page(pager, outcome.err(), |(location, (tree, node))| {
            json!({"place": self.folder.shorten(&location), "words": words(&tree), "drawing": self.draw(&tree, Some(node))})
        })?;
        page["count"] = counts[0].into();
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
        let mut pager = Pager::new(query);
        let outcome = penn::map_trees(&self.treebank(query)?, change, |changed| match changed.transpose() {
            // A rule that never stops would do the same on every tree.
            Some(Ok((location, _, Err(error), _))) => Err(location.error(error).into()),
            Some(changed) => pager.push(changed),
            None => Ok(()),
        });
        self.page(pager, outcome.err(), |(location, before, after, rules)| {
            json!({
                "place": self.folder.shorten(&location),
                "words": words(&before),
                "rules": rules,
                "before": self.draw(&before, None),
                "after": after.ok().flatten().map(|after| self.draw(&after, None)),
            })
        })
    }

    fn treebank(&self, query: &Query) -> anyhow::Result<Corpus> {
        let paths = query.path.clone().map_or_else(|| self.folder.files_of(Kind::Trees).collect(), |path| vec![path]);
        ensure!(!paths.is_empty(), "this folder has no file of trees in brackets");
        // Small chunks let the work stop soon after a page is full.
        Ok(self.folder.corpus(&paths)?.with_chunk_bytes(16 << 10))
    }

    fn page<T>(&self, pager: Pager<T>, stop: Option<Stop>, show: impl Fn(T) -> Value) -> anyhow::Result<Value> {
        if let Some(Stop::Failed(error)) = stop {
            return Err(anyhow!(self.folder.shorten(&error)));
        }
        Ok(json!({
            "size": PAGE,
            "has_more": stop.is_some(),
            "items": pager.items.into_iter().map(show).collect::<Value>(),
            "problems": pager.problems.iter().map(|problem| self.folder.shorten(problem)).collect::<Value>(),
        }))
    }

    /// SVG, or why there is none.
    fn draw(&self, tree: &Tree, marked: Option<NodeId>) -> Value {
        match Phrases::new(tree, &self.settings.grammar) {
            Ok(phrases) => json!({"svg": phrases.with_marked(marked).to_svg().finish()}),
            Err(error) => json!({"error": error.to_string()}),
        }
    }
}

fn words(tree: &Tree) -> String {
    penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" ")
}
