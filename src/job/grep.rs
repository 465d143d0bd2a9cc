//! Searching trees with Tregex patterns, and the forms in which matches are listed.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{anyhow, bail};
use serde::Serialize;

use super::{Remarks, Result, json_line};
use crate::corpus::{Corpus, Location};
use crate::grep::{Describe, Details, Event, Hit, Origin, Query, View};
use crate::pattern::{self, Macros, Pattern};
use crate::penn;
use crate::stats::Tally;
use crate::tree::{HeadRules, NodeId, Tree};

/// A pattern that starts on a line of a file. A mistake in it is shown in its place.
pub fn compile(
    (file, line): (&str, usize),
    text: &str,
    macros: &[Macros],
    heads: Option<&Arc<HeadRules>>,
) -> Result<Pattern> {
    let expanded = macros.iter().try_fold(text.to_owned(), |text, macros| macros.expand(&text))?;
    let pattern = Pattern::new(&expanded).map_err(|error| diagnose(file, line, &expanded, error))?;
    Ok(heads.into_iter().cloned().fold(pattern, Pattern::with_heads))
}

fn diagnose(file: &str, line: usize, text: &str, error: pattern::Error) -> anyhow::Error {
    let snippet =
        Snippet::source(text).path(file).line_start(line).annotation(AnnotationKind::Primary.span(error.span));
    let report = Group::with_title(Level::ERROR.no_name().primary_title(&error.message)).element(snippet);
    anyhow!(Renderer::plain().render(&[report]))
}

/// A query, and what a line shows of each match.
pub struct Search<'a> {
    pub query: Query,
    pub view: View,
    /// The nodes to show in place of the match.
    pub names: &'a [String],
    /// Whether a line starts with the file's name.
    pub shows_file: bool,
    /// Whether it starts with the tree's number in its file.
    pub shows_tree: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Counts {
    pub count: usize,
    pub patterns: Vec<Count>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub pattern: String,
    pub count: usize,
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.patterns[..] {
            [_] => writeln!(f, "{}", self.count),
            all => all
                .iter()
                .try_for_each(|Count { pattern, count }| writeln!(f, "{count}\t{}", pattern.replace('\n', " "))),
        }
    }
}

/// Each text with its count, commonest first.
impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.ranked().iter().try_for_each(|(text, count)| writeln!(f, "{count}\t{text}"))
    }
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    tree: usize,
    line: Option<usize>,
    pattern: &'a str,
    #[serde(flatten)]
    details: Details,
}

impl Search<'_> {
    pub fn count(&self, corpus: &Corpus, remarks: &Remarks) -> Result<Counts> {
        self.run(corpus, None, remarks, |_, ()| Ok(()))
    }

    /// Gives `sink` a line for each match, with its line end.
    pub fn lines(
        &self,
        corpus: &Corpus,
        remarks: &Remarks,
        mut sink: impl FnMut(&str) -> Result<()>,
    ) -> Result<Counts> {
        let show = |hit: Hit| hit.show(self.view, self.names) + "\n";
        let has_prefix = self.query.patterns.len() > 1 || self.shows_file || self.shows_tree;
        self.run(corpus, Some(&show), remarks, |origin, line| {
            sink(&if has_prefix { self.prefix(origin) + &line } else { line })
        })
    }

    /// As [`lines`](Self::lines), in JSON, with each match's words, spans and named nodes.
    pub fn records(
        &self,
        corpus: &Corpus,
        remarks: &Remarks,
        mut sink: impl FnMut(&str) -> Result<()>,
    ) -> Result<Counts> {
        self.run(
            corpus,
            Some(&|hit: Hit| hit.details()),
            remarks,
            |Origin { location, tree, pattern_index }, details| {
                let pattern = self.query.patterns[pattern_index].as_str();
                sink(&json_line(&Record { file: &location.file, tree, line: location.line, pattern, details }))
            },
        )
    }

    /// How often each distinct line comes.
    pub fn frequencies(&self, corpus: &Corpus, remarks: &Remarks) -> Result<(Counts, Tally)> {
        let mut tally = Tally::default();
        let counts = self.lines(corpus, remarks, |line| {
            tally.add(line.strip_suffix('\n').unwrap_or(line));
            Ok(())
        })?;
        Ok((counts, tally))
    }

    fn prefix(&self, origin: Origin) -> String {
        let pattern = (self.query.patterns.len() > 1).then(|| format!("{}\t", origin.pattern_index + 1));
        let file = self.shows_file.then(|| format!("{}:", origin.location.file));
        [pattern, file, self.shows_tree.then(|| format!("{}:", origin.tree))].into_iter().flatten().collect()
    }

    fn run<T: Send>(
        &self,
        corpus: &Corpus,
        describe: Describe<T>,
        remarks: &Remarks,
        mut sink: impl FnMut(Origin, T) -> Result<()>,
    ) -> Result<Counts> {
        let patterns = &self.query.patterns;
        if let Some(name) = self.names.iter().find(|name| patterns.iter().all(|one| one.name_index(name).is_none())) {
            bail!("no node is named `{name}`; write `={name}` after its description");
        }
        let counts = self.query.run(corpus, describe, |event| match event {
            Event::Match(origin, value) => sink(origin, value),
            Event::File(_) => Ok(()),
            Event::GuessedHead(category) => {
                warn_of_guessed_head(category, remarks);
                Ok(())
            }
            Event::Trouble(error) => remarks.fault(error),
        })?;
        let count = counts.iter().sum();
        remarks.count_items(count);
        let row = |(pattern, count): (&Pattern, _)| Count { pattern: pattern.as_str().to_owned(), count };
        Ok(Counts { count, patterns: patterns.iter().zip(counts).map(row).collect() })
    }
}

pub fn warn_of_guessed_head(category: &str, remarks: &Remarks) {
    remarks.warn(format_args!("no head rule covers `{category}`, so the `otherwise` rule was used"));
}

/// A match as a flat row, for a data frame.
#[derive(Clone, Debug, Serialize)]
pub struct Row<'a> {
    pub file: Option<&'a str>,
    pub line: Option<usize>,
    /// Of its tree among those that were searched, from 0.
    pub index: usize,
    pub label: &'a str,
    /// Among the tree's words.
    pub start: usize,
    pub end: usize,
    pub words: String,
    pub subtree: String,
    /// The words of each named node under `names.NAME`, and the text of each variable under `variables.NAME`.
    #[serde(flatten)]
    pub bindings: BTreeMap<String, String>,
}

impl<'a> Row<'a> {
    /// The tree's nodes must be numbered in preorder, as those of a tree that has just been read are.
    pub fn new(
        (tree, location, index): (&'a Tree, Option<&'a Location>, usize),
        node: NodeId,
        names: &[(String, usize)],
        variables: &[(String, String)],
    ) -> Self {
        let words = |node| Vec::from_iter(penn::word_nodes(tree, node).map(|word| tree.label(word)));
        let names =
            names.iter().map(|(name, node)| (format!("names.{name}"), words(NodeId::from_index(*node)).join(" ")));
        let variables = variables.iter().map(|(name, text)| (format!("variables.{name}"), text.clone()));
        let start = penn::word_nodes(tree, tree.root()).take_while(|&word| word < node).count();
        let (own_words, mut subtree) = (words(node), String::new());
        penn::write(&mut subtree, tree, node);
        Self {
            file: location.map(|location| &*location.file),
            line: location.and_then(|location| location.line),
            index,
            label: tree.label(node),
            start,
            end: start + own_words.len(),
            words: own_words.join(" "),
            subtree,
            bindings: names.chain(variables).collect(),
        }
    }
}
