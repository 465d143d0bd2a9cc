//! Matches as Tregex prints them.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use walkdir::WalkDir;

use super::Layout;
use crate::corpus::{Corpus, Location};
use crate::job::{Remarks, Result, Trees};
use crate::pattern::{Budget, Match, Pattern, Search};
use crate::tree::{NodeId, Tree};

pub struct Tregex<'a> {
    pub pattern: &'a Pattern,
    pub layout: Layout,
    /// The nodes to print in place of the match.
    pub names: &'a [String],
    pub once_a_node: bool,
    pub once_a_tree: bool,
    /// Whether the trees that do not match are printed, and those that do are counted.
    pub is_inverted: bool,
    pub shows_every_tree: bool,
    pub shows_matches: bool,
    pub shows_whole_tree: bool,
    pub shows_file: bool,
    /// Trees are numbered from 1, through all the files.
    pub shows_number: bool,
    pub shows_code: bool,
}

/// A tree of which something is printed.
struct Found {
    tree: Tree,
    location: Location,
    /// For each match, its node and then the named ones.
    nodes: Vec<Option<NodeId>>,
}

impl Tregex<'_> {
    /// Returns the number of matches.
    pub fn run(&self, corpus: &Corpus, remarks: &Remarks, mut sink: impl FnMut(&str) -> Result<()>) -> Result<usize> {
        let index = |name: &String| self.pattern.name_index(name).ok_or_else(|| anyhow!("no node is named `{name}`"));
        let names = self.names.iter().map(index).collect::<Result<Vec<_>>>()?;
        let (mut n_trees, mut n_matches) = (0, 0);
        let print = |searched: Option<(usize, Option<Found>)>| {
            let (count, found) = searched.unwrap_or_default();
            (n_trees, n_matches) = (n_trees + 1, n_matches + count);
            found.map_or(Ok(()), |found| self.print(&found, n_trees, &mut sink))
        };
        corpus.map(remarks, |tree, location| self.search(tree, location, &names), print)?;
        Ok(n_matches)
    }

    fn search(&self, tree: &Tree, location: &Location, names: &[usize]) -> Result<(usize, Option<Found>)> {
        let (mut count, mut nodes, mut budget) = (0, Vec::new(), Budget::default());
        let keeps_matches = self.shows_matches || self.shows_code || self.shows_file;
        let visit = |found: &Match| {
            count += 1;
            if keeps_matches {
                nodes.extend([Some(found.node())].into_iter().chain(names.iter().map(|&name| found.named(name))));
            }
            if self.once_a_tree || self.is_inverted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut search = Search::new(self.pattern, tree, &mut budget);
        if self.once_a_node { search.once_per_node(visit) } else { search.everywhere(visit) }?;
        let is_printed = self.shows_every_tree || if self.is_inverted { count == 0 } else { !nodes.is_empty() };
        Ok((count, is_printed.then(|| Found { tree: tree.clone(), location: location.clone(), nodes })))
    }

    fn print(&self, found: &Found, number: usize, sink: &mut impl FnMut(&str) -> Result<()>) -> Result<()> {
        let (tree, mut out) = (&found.tree, String::new());
        if self.shows_every_tree {
            writeln!(out, "{number}:Next tree read:")?;
            self.layout.write(&mut out, tree, tree.root());
        }
        if self.is_inverted && found.nodes.is_empty() {
            self.layout.write(&mut out, tree, tree.root());
        }
        for nodes in found.nodes.chunks(1 + self.names.len()).filter(|_| !self.is_inverted) {
            self.write_match(&mut out, found, number, nodes)?;
            sink(&std::mem::take(&mut out))?;
        }
        sink(&out)
    }

    fn write_match(&self, out: &mut String, found: &Found, number: usize, nodes: &[Option<NodeId>]) -> Result<()> {
        let Found { tree, location, .. } = found;
        if self.shows_file {
            writeln!(out, "# {}", location.file)?;
        }
        if let Some(node) = nodes[0].filter(|_| self.shows_code) {
            writeln!(out, "{number}:{}", node.index() + 1)?;
        }
        if !self.shows_matches {
            return Ok(());
        }
        if self.shows_number {
            write!(out, "{number}: ")?;
        }
        if self.shows_every_tree {
            writeln!(out, "Found a full match:")?;
        }
        let shown = match nodes {
            _ if self.shows_whole_tree => &[Some(tree.root())],
            [_, named @ ..] if !named.is_empty() => named,
            _ => nodes,
        };
        shown.iter().flatten().for_each(|&node| self.layout.write(out, tree, node));
        Ok(())
    }
}

/// The files that are named, and those in the folders whose names end so.
pub fn files_ending_in(paths: &[PathBuf], ending: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name()) {
        let entry = entry?;
        let is_chosen = entry.depth() == 0 || entry.file_name().to_string_lossy().ends_with(ending);
        files.extend((is_chosen && !entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    ensure!(paths.is_empty() || !files.is_empty(), "no file's name ends in `{ending}`");
    Ok(files)
}
