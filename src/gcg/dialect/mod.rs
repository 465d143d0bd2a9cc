//! The grammar as its authors write it in their toolkit, modelblocks.
//!
//! ```text
//! their tree --read.tf--> our categories --hidden steps restored--> derivation
//! derivation --children marked--> --write.tf--> their tree
//! ```
//!
//! Their labels carry [marks](crate::category::Marked), and their trees leave unary steps out. All else that differs is
//! in the dialect's folder.

mod check;
mod restore;
mod skeleton;
mod spelling;
mod steps;

use std::fmt::Display;
use std::path::Path;

pub use skeleton::Skeleton;

use super::{Conversion, Error, FRAGMENTS, Failure, Fault, Rules, Side};
use crate::category::Marked;
use crate::rewrite::{self, Script};
use crate::tree::{Builder, Tree};
use crate::{corpus, penn};

/// The dialect's folder within a grammar's.
pub(super) const FOLDER: &str = "modelblocks";
/// What the summary of a conversion calls a phrase that fits no rule.
const REPAIR: &str = "repair-by-marks";

/// A way of writing derivations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Dialect {
    /// Categories alone, with a node for every step
    #[default]
    Treeform,
    /// The gcg15 trees of the grammar's authors
    Modelblocks,
}

impl Dialect {
    /// A tree is the authors' if a label is a category with a mark of operation.
    pub fn of(tree: &Tree) -> Self {
        if !tree.may_have_label_with("-l") {
            return Self::Treeform;
        }
        let has_mark = |label: &&str| label.as_bytes().windows(2).any(|pair| pair == b"-l");
        let labels = tree.preorder(tree.root()).filter(|&node| !tree.is_word(node)).map(|node| tree.label(node));
        let is_theirs = |label: Marked| label.has_operation() && label.category().is_ok();
        if labels.filter(has_mark).map(Marked::new).any(is_theirs) { Self::Modelblocks } else { Self::Treeform }
    }
}

/// The rules and the scripts of the authors' dialect.
pub(super) struct Modelblocks {
    rules: Rules,
    reader: Script,
    writer: Script,
}

impl Modelblocks {
    pub(super) fn load<E: Display>(folder: &Path, read: impl Fn(&str) -> Result<String, E>) -> Result<Self, Error> {
        let [rules, reader, writer] =
            ["rules.toml", "read.tf", "write.tf"].map(|name| folder.join(name).to_string_lossy().into_owned());
        let text = read(&rules).map_err(|error| corpus::Location::file(&*rules).error(error))?;
        let rules = corpus::from_toml(&rules, &text)?;
        Ok(Self { rules, reader: Script::load(&reader, &read)?, writer: Script::load(&writer, &read)? })
    }

    /// The nodes of one of their trees that follow from no rule, or whose children lack the rule's mark.
    pub(super) fn faults(&self, tree: &Tree) -> Vec<Fault> {
        check::faults(&self.rules, tree)
    }

    /// One of their trees as a derivation that follows `rules`. Repairing a fault of the tree is a guess.
    pub(super) fn read(&self, rules: &Rules, mut tree: Tree) -> Result<Conversion, rewrite::Error> {
        let slip = self.faults(&tree).first().map(|fault| (REPAIR.to_owned(), penn::excerpt(&tree, fault.node)));
        let mut doubts = self.reader.apply(&mut tree)?.doubts;
        doubts.guesses.extend(slip);
        let (root, mut builder) = (penn::sentence_root(&tree), Builder::default());
        let failure = (tree.label(root) == FRAGMENTS).then(|| Failure::new("given in fragments".into(), &tree, root));
        if failure.is_some() {
            builder.open(FRAGMENTS);
        }
        for piece in if failure.is_some() { tree.children(root).collect() } else { vec![root] } {
            let skeleton = Skeleton::new(&tree, piece, rules.unknown_word, |_| true);
            let goal = skeleton.phrases.last().filter(|_| failure.is_some()).map_or(rules.root, |piece| piece.category);
            restore::restore(rules, &skeleton, goal, &mut builder);
        }
        Ok(Conversion { derivation: builder.finish(), failure, doubts, was_derivation: false })
    }

    /// A derivation that follows `rules` as one of their trees.
    pub(super) fn write(&self, rules: &Rules, derivation: &Tree) -> Result<Tree, rewrite::Error> {
        let (typing, mut tree) = (rules.check(derivation), derivation.clone());
        for node in derivation.preorder(derivation.root()).filter(|&node| derivation.only_child(node).is_none()) {
            let Some((side, role)) = typing.rule(node).map(steps::marked_child) else { continue };
            let child = if side == Side::Left { tree.first_child(node) } else { tree.last_child(node) };
            child.inspect(|&child| tree.set_label(child, &[derivation.label(child), role.mark()].concat()));
        }
        self.writer.apply(&mut tree)?;
        Ok(tree)
    }
}
