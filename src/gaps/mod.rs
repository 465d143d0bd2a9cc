//! Filler-gap dependencies, one record for each gap, read off a derivation.
//!
//! ```
//! use treeform::gaps::{Construction, Describer, Function};
//! use treeform::{gcg::Grammar, penn};
//!
//! let derivation = penn::parse("(N (N maps) (V-gN (N Ana) (V-aN-gN (V-aN-bN drew))))")?;
//! let gap = &Describer::english().gaps(Grammar::english(), &derivation)?[0];
//! assert_eq!((gap.construction, gap.function), (Construction::Relative, Function::Object));
//! assert_eq!((&*gap.filler_word, &*gap.host_word), ("maps", "drew"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod output;
mod path;
mod row;
mod selection;
mod spread;
mod summary;

pub use describe::Describer;
pub use output::Format;
pub use row::{COLUMNS, Column, Row, Sentence};
pub use selection::Selection;
use serde::Serialize;
pub use summary::{Rate, Summary, Tally};

/// One gap and the phrase that fills it. Positions count a sentence's tokens from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gap {
    pub construction: Construction,
    /// Whether the filler stands in a subordinate clause, and not in a main one.
    pub embedded: bool,
    pub function: Function,
    /// The head of the filler. A relative pronoun gives way to its antecedent.
    pub filler: usize,
    pub filler_word: String,
    /// The word whose argument or modifier is missing.
    pub host: usize,
    pub host_word: String,
    /// From the filler to the host, in tokens.
    pub distance: usize,
    /// The clauses crossed: 0 for a gap in the filler's own clause.
    pub depth: usize,
    /// The finite ones among them.
    pub finite_depth: usize,
    /// The words that take the clauses crossed, outermost first.
    pub verbs: Vec<String>,
    /// The interrogative or relative word.
    pub wh_word: Option<String>,
    /// In a relative clause or a cleft, whether there is a relative word.
    pub overt: Option<bool>,
    /// Whether the filler has a gap in another conjunct too.
    pub across_the_board: bool,
    /// Whether the gap is in an adjunct or a subject, beside another gap of the same filler.
    pub parasitic: bool,
    /// The islands that the path leaves, outermost first.
    pub islands: Vec<Island>,
    /// The parser's confidence, if the sentence was parsed.
    pub confidence: Option<f64>,
    /// The construction as the gap's arcs name it.
    #[serde(skip)]
    pub mark: crate::gcg::Construction,
    /// The word from which a reader waits for the other end: the first of the fronted phrase, or else of the clause.
    #[serde(skip)]
    pub opening: usize,
}

/// Defines an enum whose values are spelt the same in JSON, in tables and in conditions.
macro_rules! named_values {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        pub enum $name {
            $($(#[$value_doc])* #[serde(rename = $text)] $value,)*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($text),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }
    };
}

named_values! {
    /// What displaces the filler.
    Construction {
        /// *what did Ana draw*, *I know who left*
        Question = "question",
        /// *the map that Ana drew*
        Relative = "relative",
        /// *we kept what Ana drew*, *she smiled when we left*
        FreeRelative = "free-relative",
        /// *it was a map that Ana drew*
        Cleft = "cleft",
        /// *this map, Ana drew*
        Topicalization = "topicalization",
        /// *"Go," said Ana*
        Quotation = "quotation",
        /// *a map is hard to draw*
        Tough = "tough",
        /// *more maps than Bo sold*
        Comparative = "comparative",
        /// *Ana drew and Bo sold maps*
        RightNodeRaising = "right-node-raising",
        /// *a pilot came who drew maps*
        Extraposition = "extraposition",
    }
}

named_values! {
    /// What the missing phrase would be to its host.
    Function {
        Subject = "subject",
        Object = "object",
        PrepositionObject = "preposition-object",
        Predicate = "predicate",
        /// A clause, or any other argument that is no noun phrase.
        Complement = "complement",
        Adjunct = "adjunct",
    }
}

named_values! {
    /// The phrases that are classically said to let no filler out.
    Island {
        /// An adverbial clause.
        Adjunct = "adjunct",
        Subject = "subject",
        /// A clause that belongs to a noun.
        ComplexNounPhrase = "complex-noun-phrase",
        /// An embedded question or a free relative.
        WhClause = "wh-clause",
        /// One conjunct, where the others have no gap.
        Conjunct = "conjunct",
    }
}
