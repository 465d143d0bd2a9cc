//! The discourse files of the Kyoto University Web Document Leads Corpus: numbered clauses, then a line for each
//! labelled pair of them.
//!
//! ```
//! use treeform::{corpus::Chunk, kwdlc};
//!
//! let text = "# A-ID:door\n1 ボタンを押すと、\n2 ドアが開きます。\n1-2 条件(順方向)\n";
//! let document = kwdlc::read(&Chunk::new("door.txt", text)).remove(0)?;
//! assert_eq!(document.pairs[0].relation(), Some(kwdlc::Relation::Condition));
//! assert_eq!(document.to_string(), text);
//! # Ok::<(), treeform::corpus::Error>(())
//! ```

mod read;
pub mod score;

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize, de};

pub(crate) use read::holds_documents;
pub use read::read;

use crate::corpus::Location;

/// What stands before a document's name.
const ID: &str = "# A-ID:";
const UNRELATED: &str = "談話関係なし";
const MINORITY: &str = "少数意見";

#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    pub location: Location,
    /// Other lines that start with `#`.
    pub comments: Vec<String>,
    pub clauses: Vec<String>,
    pub pairs: Vec<Pair>,
}

/// A pair of clauses that has no line has no relation.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Indices into [`Document::clauses`]. The file counts from 1.
    pub clauses: [usize; 2],
    /// The first is the one that counts.
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// As it is written: the experts' file and the crowd's spell some relations differently.
    pub name: String,
    pub direction: Option<Direction>,
    pub support: Support,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Agreed,
    Minority,
    Votes(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Cause,
    Purpose,
    Condition,
    Evidence,
    Contrast,
    Concession,
}

/// Forward if the earlier clause is the cause, purpose, condition, evidence or what is conceded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
    Neither,
}

impl Relation {
    pub const ALL: [Self; 6] =
        [Self::Cause, Self::Purpose, Self::Condition, Self::Evidence, Self::Contrast, Self::Concession];

    /// The experts' name first.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Cause => &["原因・理由"],
            Self::Purpose => &["目的"],
            Self::Condition => &["条件"],
            Self::Evidence => &["その他根拠", "根拠"],
            Self::Contrast => &["対比"],
            Self::Concession => &["逆接・譲歩", "逆接", "逆接・条件"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|relation| relation.names().contains(&name))
    }
}

impl Direction {
    const ALL: [Self; 3] = [Self::Forward, Self::Backward, Self::Neither];

    pub fn name(self) -> &'static str {
        ["順方向", "逆方向", "方向なし"][self as usize]
    }
}

impl Serialize for Relation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Relation {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(format!("KWDLC has no relation `{name}`")))
    }
}

impl Serialize for Direction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Pair {
    pub fn new(clauses: [usize; 2], relation: Relation, direction: Direction) -> Self {
        let label = Label { name: relation.name().to_owned(), direction: Some(direction), support: Support::Agreed };
        Self { clauses, labels: vec![label] }
    }

    pub fn relation(&self) -> Option<Relation> {
        Relation::named(&self.labels.first()?.name)
    }
}

impl Document {
    /// With no pair related.
    pub fn new(name: &str, location: Location, clauses: Vec<String>) -> Self {
        Self { name: name.to_owned(), location, comments: Vec::new(), clauses, pairs: Vec::new() }
    }

    /// The clauses as one text, and the bytes of each.
    pub fn text(&self) -> (String, Vec<Range<usize>>) {
        let spans = self.clauses.iter().scan(0, |end, clause| Some(std::mem::replace(end, *end + clause.len())..*end));
        (self.clauses.concat(), spans.collect())
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        self.direction.map_or(Ok(()), |direction| write!(f, "({})", direction.name()))?;
        match self.support {
            Support::Agreed => Ok(()),
            Support::Minority => write!(f, ":{MINORITY}"),
            Support::Votes(n_votes) => write!(f, ":{n_votes}"),
        }
    }
}

/// In a file, a blank line follows it.
impl Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{ID}{}", self.name)?;
        self.comments.iter().try_for_each(|comment| writeln!(f, "{comment}"))?;
        (1..).zip(&self.clauses).try_for_each(|(number, clause)| writeln!(f, "{number} {clause}"))?;
        self.pairs.iter().try_for_each(|Pair { clauses: [first, second], labels }| {
            let labels: Vec<_> = labels.iter().map(Label::to_string).collect();
            writeln!(f, "{}-{} {}", first + 1, second + 1, labels.join("  "))
        })
    }
}
