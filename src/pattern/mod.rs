//! Tregex patterns (Levy and Andrew 2006), with Tregex's matches in Tregex's order.
//!
//! Text becomes a syntax tree (`syntax`), then a small backtracking program (`program`) that a [`Search`] runs (`machine`).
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

mod budget;
mod classes;
mod compiled;
mod description;
mod error;
mod follow;
mod found;
mod java;
mod label;
mod machine;
mod macros;
mod matcher;
mod program;
mod relation;
mod screen;
mod search;
mod sketch;
mod syntax;
mod verdicts;
mod word;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use budget::{Budget, Exhausted};
pub use compiled::Pattern;
pub use error::Error;
pub use found::Match;
pub(crate) use java::java_regex;
pub use macros::Macros;
pub(crate) use matcher::{Matcher, Repertoire};
pub(crate) use screen::Screen;
pub use search::Search;
pub(crate) use sketch::{Need, Sketch};
pub(crate) use verdicts::Verdicts;
pub(crate) use word::{label_as_read, spelt_like};

use machine::{Machine, Registers};

use crate::corpus::{self, Location};
use crate::tree::{HeadRules, NodeId, Tree};

/// Reads a file of head rules, for [`Pattern::with_heads`].
pub fn read_heads(file: &str, text: &str) -> Result<Arc<HeadRules>, corpus::Error> {
    HeadRules::parse(text).map(Arc::new).map_err(|error| Location::line(file, error.line).error(error.message))
}

impl Pattern {
    /// The first match in the tree.
    pub fn find(&self, tree: &Tree, budget: &mut Budget) -> Result<Option<Match>, Exhausted> {
        let mut first = None;
        Search::new(self, tree, budget).everywhere(|found| {
            first = Some(found.clone());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// The first match that has its root at the node.
    #[inline(always)]
    pub fn match_at(&self, tree: &Tree, node: NodeId, budget: &mut Budget) -> Result<Option<Match>, Exhausted> {
        if self.program.root_initials.admits(tree, node) { self.first_at(tree, node, budget) } else { Ok(None) }
    }

    /// Most nodes fail the quick test, and must not pay for this.
    #[inline(never)]
    fn first_at(&self, tree: &Tree, node: NodeId, budget: &mut Budget) -> Result<Option<Match>, Exhausted> {
        let mut registers = Registers::new(self.program.sizes());
        Ok(Machine::new(self, tree, budget, &mut registers, None).first(node)?.cloned())
    }

    /// Whether some match has its root at the node.
    #[inline(always)]
    pub fn is_match_at(&self, tree: &Tree, node: NodeId, budget: &mut Budget) -> Result<bool, Exhausted> {
        Ok(self.program.root_initials.admits(tree, node) && self.first_at(tree, node, budget)?.is_some())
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
