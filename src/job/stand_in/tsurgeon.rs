//! Edited trees as Tsurgeon prints them.

use anyhow::ensure;

use super::Layout;
use crate::corpus::{Corpus, Location};
use crate::job::{Remarks, Result, Trees};
use crate::rewrite::Script;
use crate::tree::Tree;

pub struct Tsurgeon<'a> {
    /// They are applied to each tree in turn.
    pub scripts: &'a [Script],
    pub layout: Layout,
    /// Whether a tree that a rule matched is first printed as it was.
    pub shows_originals: bool,
}

impl Tsurgeon<'_> {
    /// A tree that is deleted is printed as `null`. As in Tsurgeon, the first failure ends the run.
    pub fn run(&self, corpus: &Corpus, remarks: &Remarks, mut sink: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let print = |text: Option<String>| {
            ensure!(text.is_some(), "stopped at this tree");
            sink(&text.unwrap_or_default())
        };
        corpus.map(remarks, |tree, _: &Location| self.edit(tree), print)
    }

    fn edit(&self, original: &Tree) -> Result<String> {
        let (mut tree, mut is_matched, mut is_deleted) = (original.clone(), false, false);
        for script in self.scripts {
            is_deleted = is_deleted
                || match self.shows_originals {
                    true => script.explain(&mut tree, |_| is_matched = true)?.deleted,
                    false => script.apply(&mut tree)?.deleted,
                };
        }
        tree.check_depth()?;
        let mut out = String::new();
        if is_matched {
            out += "Operated on: \n";
            self.layout.write(&mut out, original, original.root());
            out += "Result: \n";
        }
        match is_deleted {
            true => out += "null\n",
            false => self.layout.write(&mut out, &tree, tree.root()),
        }
        Ok(out)
    }
}
