//! The marks that the grammar's authors write into a label, beside its category.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Category, Error};

/// The letters that start a mark: operation, no complements or morphology, list state, and two of coreference.
const MARK_LETTERS: &[u8] = b"lxpnm";

/// What a child that is not the head does in its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Argument,
    /// Punctuation too.
    Modifier,
    Conjunct,
    /// A filler or a relative clause.
    NonLocal,
}

impl Role {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Argument => "-lA",
            Self::Modifier => "-lM",
            Self::Conjunct => "-lC",
            Self::NonLocal => "-lN",
        }
    }

    /// Fully expanded derivations have finer marks, which stand for the same four roles.
    fn of_mark(mark: &str) -> Option<Self> {
        match mark {
            "-lA" | "-lU" | "-lI" => Some(Self::Argument),
            "-lM" => Some(Self::Modifier),
            "-lC" => Some(Self::Conjunct),
            "-lN" | "-lG" | "-lH" | "-lR" => Some(Self::NonLocal),
            _ => None,
        }
    }
}

/// A label taken apart into its category and its marks.
///
/// ```
/// use treeform::category::{Marked, Role};
///
/// let label = Marked::new("N-aD-hO-lA-n0217");
/// assert_eq!((label.bare(), label.role()), ("N-aD-hO", Some(Role::Argument)));
/// assert_eq!(label.marks(), ["-lA", "-n0217"]);
/// ```
#[derive(Clone, Debug)]
pub struct Marked<'a> {
    bare: Cow<'a, str>,
    marks: SmallVec<[&'a str; 2]>,
}

impl<'a> Marked<'a> {
    pub fn new(label: &'a str) -> Self {
        let (mut bare, mut marks, mut rest) = (Cow::Borrowed(""), SmallVec::new(), label);
        while let Some(start) = (0..rest.len()).find(|&at| starts_mark(&rest.as_bytes()[at..])) {
            let end = (start + 2..rest.len()).find(|&at| ends_mark(&rest.as_bytes()[at..])).unwrap_or(rest.len());
            bare += &rest[..start];
            marks.push(&rest[start..end]);
            rest = &rest[end..];
        }
        bare += rest;
        Self { bare, marks }
    }

    /// The label without its marks.
    pub fn bare(&self) -> &str {
        &self.bare
    }

    pub fn marks(&self) -> &[&'a str] {
        &self.marks
    }

    pub fn category(&self) -> Result<Category, Error> {
        self.bare.parse()
    }

    pub fn role(&self) -> Option<Role> {
        self.marks.iter().find_map(|mark| Role::of_mark(mark))
    }

    /// Whether a mark names an inference rule or the root. Only the authors' trees have those.
    pub fn has_operation(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark.as_bytes(), [b'-', b'l', b'A'..=b'Z']))
    }
}

fn starts_mark(text: &[u8]) -> bool {
    matches!(text, [b'-', letter, ..] if MARK_LETTERS.contains(letter))
}

fn ends_mark(text: &[u8]) -> bool {
    matches!(text, [b'-', b'a'..=b'z', ..] | [b'}', ..])
}
