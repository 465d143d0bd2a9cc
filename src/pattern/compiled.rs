//! A pattern, ready to be searched for.

use std::sync::Arc;

use super::error::Error;
use super::program::Program;
use super::syntax;
use crate::tree::HeadRules;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pub(super) program: Program,
    pub(super) heads: Option<Arc<HeadRules>>,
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

    /// The names given with `=name`, in the order of [`Match::named`](super::Match::named).
    pub fn names(&self) -> &[String] {
        &self.program.names
    }

    pub fn name_index(&self, name: &str) -> Option<usize> {
        self.names().iter().position(|known| known == name)
    }

    /// The variables set with `#1%name`, in the order of [`Match::variable`](super::Match::variable).
    pub fn variables(&self) -> &[String] {
        &self.program.variables
    }

    /// Whether a node's label alone decides if the pattern matches at it.
    #[inline]
    pub fn is_label_only(&self) -> bool {
        self.program.is_label_only
    }
}
