//! The scripts that take a treebank's indices away for training, and give them to a parser's trees.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use crate::penn;
use crate::rewrite::{self, Doubts, Script, ScriptError};
use crate::tree::Tree;

const PREPARE: &str = "prepare.tf";
const LINK: &str = "link.tf";

/// The built-in files, by their path within their folder.
pub const ENGLISH_FILES: &[(&str, &str)] = &grammar_files!["penn/": "prepare.tf", "link.tf", "mend.tf"];

/// The built-in scripts are compiled at first use.
#[derive(Default)]
pub struct Style {
    preparation: OnceLock<Script>,
    linking: OnceLock<Script>,
}

impl Style {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Style> = LazyLock::new(Style::default);
        &ENGLISH
    }

    /// Loads a folder that holds `prepare.tf` and `link.tf`.
    pub fn load(folder: &Path) -> Result<Self, ScriptError> {
        let read = |name: &str| rewrite::read_script(Path::new(name), None);
        let script = |name| Script::load(&folder.join(name).to_string_lossy(), read);
        Ok(Self { preparation: script(PREPARE)?.into(), linking: script(LINK)?.into() })
    }

    /// A tree as a parser is to learn it, unless nothing is left of it.
    pub fn prepare(&self, mut tree: Tree) -> Result<Option<Tree>, rewrite::Error> {
        let outcome = self.preparation.get_or_init(|| Script::built_in(PREPARE, ENGLISH_FILES)).apply(&mut tree)?;
        Ok((!outcome.deleted).then_some(tree))
    }

    /// A parser's tree with its traces tied to their antecedents, and what the rules had to guess. `hosts` has the
    /// words that are known to lack an argument, each by its position and with the argument's number.
    pub fn link(&self, tree: &Tree, hosts: &[(usize, u8)]) -> Result<(Tree, Doubts), rewrite::Error> {
        let mut linked = tree.clone();
        for &(position, argument) in hosts {
            let tag = penn::word_nodes(tree, tree.root()).nth(position).and_then(|word| tree.parent(word));
            tag.inspect(|&tag| linked.set_label(tag, &format!("{}|Gap={argument}", linked.label(tag))));
        }
        let outcome = self.linking.get_or_init(|| Script::built_in(LINK, ENGLISH_FILES)).apply(&mut linked)?;
        Ok((linked.subtree(linked.root()), outcome.doubts))
    }
}
