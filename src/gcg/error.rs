//! Why a grammar cannot be loaded, or fails on a tree.

use super::Fault;
use crate::corpus;
use crate::rewrite::{self, ScriptError};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] corpus::Error),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Rewrite(#[from] rewrite::Error),
    #[error(transparent)]
    IllTyped(#[from] Fault),
}
