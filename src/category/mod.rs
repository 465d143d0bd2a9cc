//! The categories of generalized categorial grammar, and their notation.
//!
//! A category is a primitive followed by the things it still needs. `V-aN-bN` is a finite clause that lacks a noun
//! phrase before it and one after it.
//!
//! ```
//! use treeform::category::{Category, Operator};
//!
//! let verb: Category = "V-aN-b{B-aN}".parse()?;
//! let (result, need) = verb.split().unwrap();
//! assert_eq!((result.as_str(), need.operator, need.operand.as_str()), ("V-aN", Operator::B, "B-aN"));
//! # Ok::<(), treeform::category::Error>(())
//! ```

mod intern;
mod marks;
mod notation;
mod template;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use smallvec::SmallVec;

pub use marks::{Marked, Role};
pub use notation::{Error, MAX_LENGTH};
pub use template::{Bindings, Template, Variables};

/// What kind of thing a sign lacks, and where it is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// An argument just before.
    A,
    /// An argument just after.
    B,
    /// A conjunct just before.
    C,
    /// A conjunct just after.
    D,
    /// A filler somewhere to the left.
    G,
    /// A filler somewhere to the right.
    H,
    /// An answer.
    I,
    /// An antecedent.
    R,
    /// A passive subject.
    V,
}

impl Operator {
    pub const ALL: [Self; 9] = [Self::A, Self::B, Self::C, Self::D, Self::G, Self::H, Self::I, Self::R, Self::V];

    pub fn letter(self) -> char {
        char::from(b"abcdghirv"[self as usize])
    }

    /// Whether a neighbour meets the need. Other needs are handed from child to parent.
    pub fn is_local(self) -> bool {
        matches!(self, Self::A | Self::B | Self::C | Self::D)
    }
}

/// An operator with its operand, such as `-bN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Need {
    pub operator: Operator,
    pub operand: Category,
}

/// A few needs, from left to right.
pub type Needs = SmallVec<[Need; 3]>;

/// A category. Each exists once in the process, so copying, comparing and hashing cost what a pointer does.
#[derive(Clone, Copy)]
pub struct Category(&'static Entry);

struct Entry {
    text: Box<str>,
    /// The category without its last need.
    result: Option<Category>,
    needs: Box<[Need]>,
    /// How many needs at the end are non-local.
    n_non_local: usize,
}

impl Category {
    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    /// The category with one more need.
    pub fn needing(self, operator: Operator, operand: Category) -> Self {
        intern::complex(self, Need { operator, operand })
    }

    /// The category with more needs.
    pub fn with_needs(self, needs: impl IntoIterator<Item = Need>) -> Self {
        needs.into_iter().fold(self, intern::complex)
    }

    /// The last need, and the category without it.
    pub fn split(self) -> Option<(Category, Need)> {
        Some((self.0.result?, *self.0.needs.last()?))
    }

    /// The category without any need.
    pub fn primitive(self) -> Self {
        self.0.result.map_or(self, Self::primitive)
    }

    /// The category without the non-local needs at its end.
    pub fn local(self) -> Self {
        self.0.result.filter(|_| self.0.n_non_local > 0).map_or(self, Self::local)
    }

    pub fn needs(self) -> &'static [Need] {
        &self.0.needs
    }

    pub fn non_local_needs(self) -> &'static [Need] {
        &self.0.needs[self.0.needs.len() - self.0.n_non_local..]
    }

    pub fn is_punctuation(self) -> bool {
        self.0.result.is_none() && !self.0.text.as_bytes()[0].is_ascii_alphabetic()
    }
}

impl FromStr for Category {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        intern::spelt(text, || Ok(Template::builder(text, &Variables::default())?.build(&Bindings::default())))
    }
}

impl PartialEq for Category {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Category {}

impl Hash for Category {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// Categories sort by their spelling, which is the same in every run.
impl Ord for Category {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Category {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl serde::Serialize for Category {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> serde::Deserialize<'de> for Category {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
