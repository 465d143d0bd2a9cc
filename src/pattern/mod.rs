//! Tregex patterns (Levy and Andrew 2006), with Tregex's matches in Tregex's order.
//!
//! Text becomes a syntax tree (`syntax`), then a small backtracking program (`program`) that a [`Search`] runs.
//! Matching follows only a tree's links, so a tree may be edited between two searches.
//!
//! ```
//! use treeform::pattern::{Budget, Pattern};
//!
//! let tree = treeform::penn::parse("(NP (JJ cold) (NN rain))")?;
//! let pattern = Pattern::new("NP < JJ=modifier")?;
//! let found = pattern.find(&tree, &mut Budget::default())?.unwrap();
//! let modifier = found.named(pattern.name_index("modifier").unwrap()).unwrap();
//! assert_eq!(tree.label(modifier), "JJ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod java;
mod label;
mod macros;
mod program;
mod relation;
mod search;
mod syntax;
mod word;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

pub use java::java_regex;
pub use macros::Macros;
pub use search::{Budget, Exhausted, Match, Search};
pub use word::{label_as_read, spelt_like};

use crate::corpus::{self, Location};
use crate::tree::{HeadRules, NodeId, Tree};
use program::Program;

/// Why a pattern was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The bytes of the pattern's text that are at fault.
    pub span: Range<usize>,
    pub message: String,
}

/// Reads a file of head rules, for [`Pattern::with_heads`].
pub fn read_heads(file: &str, text: &str) -> Result<Arc<HeadRules>, corpus::Error> {
    HeadRules::parse(text).map(Arc::new).map_err(|error| Location::line(file, error.line).error(error.message))
}

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    program: Program,
    heads: Option<Arc<HeadRules>>,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, Error> {
        let program = syntax::parse(text).and_then(|roots| Program::compile(&roots));
        Ok(Self { text: text.to_owned(), program: program.map_err(|fault| fault.within(text))?, heads: None })
    }

    /// The rules behind `<#` and its kin. The default is [`HeadRules::collins`].
    pub fn with_heads(self, heads: Arc<HeadRules>) -> Self {
        Self { heads: Some(heads), ..self }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The names given with `=name`, in the order of [`Match::named`].
    pub fn names(&self) -> &[String] {
        &self.program.names
    }

    pub fn name_index(&self, name: &str) -> Option<usize> {
        self.names().iter().position(|known| known == name)
    }

    /// The variables set with `#1%name`, in the order of [`Match::variable`].
    pub fn variables(&self) -> &[String] {
        &self.program.variables
    }

    /// Whether a match could have its root at a node with this label, [as it is read](label_as_read).
    pub fn may_match_label(&self, label: &str) -> bool {
        self.program.root_descriptions().any(|description| description.may_fit(label))
    }

    /// Whether a match could have its root at a leaf.
    pub fn may_match_leaf(&self) -> bool {
        !self.program.needs_children
    }

    /// Whether [`may_match_label`](Self::may_match_label) alone decides if the pattern matches at a node.
    pub fn is_label_only(&self) -> bool {
        self.program.is_label_only()
    }

    /// The first match in the tree.
    pub fn find(&self, tree: &Tree, budget: &mut Budget) -> Result<Option<Match>, Exhausted> {
        let mut first = None;
        Search::new(self, tree, budget).everywhere(keep_first(&mut first))?;
        Ok(first)
    }

    /// The first match that has its root at the node.
    #[inline]
    pub fn match_at(&self, tree: &Tree, node: NodeId, budget: &mut Budget) -> Result<Option<Match>, Exhausted> {
        let mut first = None;
        if self.program.root_initials.admits(tree, node) {
            Search::new(self, tree, budget).at(node, keep_first(&mut first))?;
        }
        Ok(first)
    }

    /// Whether some match has its root at the node.
    #[inline]
    pub fn is_match_at(&self, tree: &Tree, node: NodeId, budget: &mut Budget) -> Result<bool, Exhausted> {
        let mut is_match = false;
        if self.program.root_initials.admits(tree, node) {
            Search::new(self, tree, budget).at(node, |_| {
                is_match = true;
                ControlFlow::Break(())
            })?;
        }
        Ok(is_match)
    }

    /// Every match. A node comes once for each way in which the pattern matches at it.
    pub fn find_all(&self, tree: &Tree, budget: &mut Budget) -> Result<Vec<Match>, Exhausted> {
        let mut matches = Vec::new();
        Search::new(self, tree, budget).everywhere(|found| {
            matches.push(found.clone());
            ControlFlow::Continue(())
        })?;
        Ok(matches)
    }
}

fn keep_first(first: &mut Option<Match>) -> impl FnMut(&Match) -> ControlFlow<()> {
    |found| {
        *first = Some(found.clone());
        ControlFlow::Break(())
    }
}
