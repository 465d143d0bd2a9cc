//! The tense of clauses, and how it shifts across discourse relations (Kiyono, Tian, Watanabe, Okazaki and Inui).
//!
//! ```text
//! CoNLL-U, Penn tree, derivation --syntax--> words with roles --group--> verb groups --rule--> classes
//! PDTB, CoNLL-2015, DISRPT, discourse graphs --relations--> pairs of arguments --study--> shifts
//! ```
//!
//! ```
//! use treeform::{penn, tense::Language};
//!
//! let tree = penn::parse("(S (NP (PRP It)) (VP (VBD had) (VP (VBN rained))))")?;
//! let sentence = Language::english().read_penn(&tree)?;
//! assert_eq!(sentence.main_clause().class.to_string(), "past perfect");
//! # Ok::<(), anyhow::Error>(())
//! ```

mod class;
mod group;
mod language;
mod relations;
mod report;
mod sentence;
mod statistics;
mod study;
mod syntax;

pub use class::{Class, Tense, Transition};
pub use language::Language;
pub use relations::{Argument, Collection, Relation, Source};
pub(crate) use report::write_features;
pub use report::{Focus, Report};
pub use sentence::{Clause, Sentence};
pub use statistics::{Sample, Share, Test};
pub use study::{Row, Scope, Selection, Sense, Study, Table};
pub use syntax::TextParser;
