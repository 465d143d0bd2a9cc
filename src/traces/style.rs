//! The scripts that take a treebank's indices away for training, and give them to a parser's trees.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use crate::rewrite::{self, Script, ScriptError};
use crate::tree::Tree;

const PREPARE: &str = "prepare.tf";
const LINK: &str = "link.tf";

/// The built-in files, by their path within their folder.
pub const ENGLISH_FILES: &[(&str, &str)] =
    &[(PREPARE, include_str!("../../grammars/penn/prepare.tf")), (LINK, include_str!("../../grammars/penn/link.tf"))];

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

    /// Ties the traces of a parser's tree to their antecedents.
    pub fn link(&self, tree: &mut Tree) -> Result<(), rewrite::Error> {
        self.linking.get_or_init(|| Script::built_in(LINK, ENGLISH_FILES)).apply(tree).map(drop)
    }
}
