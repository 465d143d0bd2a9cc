//! What can go wrong: mistakes in a script, found when it is loaded, and rules that fail on a tree.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::corpus::Location;
use crate::pattern::Exhausted;

/// Why a script cannot be run.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("{0}")]
    Unreadable(String),
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n\nerror: "))]
    Mistakes(Vec<Mistake>),
}

/// A file of a script.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A mistake in a script. It is displayed with the line it is on.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub(super) source: Arc<Source>,
    pub(super) span: Range<usize>,
    pub message: String,
}

impl Mistake {
    pub fn location(&self) -> Location {
        Location::in_text(&*self.source.name, &self.source.text, self.span.start)
    }
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let snippet = Snippet::source(&self.source.text)
            .path(&self.source.name)
            .annotation(AnnotationKind::Primary.span(self.span.clone()));
        let report = [Level::ERROR.no_name().primary_title(&self.message).element(snippet)];
        f.write_str(&Renderer::plain().render(&report))
    }
}

/// A rule that failed on a tree. The tree is left half edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {rule} {fault}")]
pub struct Error {
    /// The rule's name and place.
    pub rule: String,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Usually an `insert`, `adjoin` or `relabel` whose pattern still matches its own result.
    #[error(
        "never stops: it still matches after its own change; add a guard that the change makes false, such as `!< RB` \
         for a rule that inserts an RB"
    )]
    Endless,
    #[error("is cut off after {0} firings: it never stops, or this tree is too large for it")]
    TooSlow(usize),
    /// An edit that makes no sense where it matched, such as giving the root a sister.
    #[error("cannot be applied: {0}")]
    Impossible(String),
    #[error("is cut off: {0}")]
    Exhausted(#[from] Exhausted),
}

impl Fault {
    pub(super) fn impossible(reason: impl Display) -> Self {
        Self::Impossible(reason.to_string())
    }
}
