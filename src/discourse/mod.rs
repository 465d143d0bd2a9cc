//! Discourse graphs: their formats, schemes, checks, statistics and scores.
//!
//! Every format is read into one [`Document`]: units numbered from 1 under a virtual [`ROOT`], and labelled arcs.
//! An arc also records its nuclearity and the height at which it attaches, so the [`Rst`] tree can be had back.
//!
//! ```
//! use treeform::discourse::{self, Arc, Format, ROOT};
//!
//! let mut document = discourse::parse("rain.tsv", "1\t0\tROOT\tWe stayed in because it rained .\n")?;
//! document.split_unit(1, "We stayed in".len())?;
//! document.attach(Arc::new(1, 2, "exp-reason"))?;
//! assert_eq!(document.head(1), Some(ROOT));
//! assert!(Format::Rsd.write(&document).ends_with("\t1\texp-reason_r\t_\t_\n"));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod brackets;
mod check;
mod convert;
mod copies;
mod document;
mod edit;
mod format;
mod heads;
mod loss;
mod mapping;
mod rst;
mod scheme;
pub mod score;
mod shape;
mod stats;
mod survey;
mod traits;

pub use check::{Problem, Rule, check, schemes_of};
pub use convert::Conversion;
pub use copies::{Identity, without_copies};
pub(crate) use copies::{keep_distinct_trees, remove_copies};
pub use document::{Arc, Document, Fields, Nuclearity, ROOT, Signal, Unit};
pub use edit::EditError;
pub(crate) use format::holds_documents;
pub use format::{Format, RelsRow, map_documents, parse, read, read_as, rels_rows, with_rels_labels};
pub use heads::Heads;
pub use loss::Loss;
pub use mapping::Mapping;
pub use rst::{Constituent, Rst};
pub use scheme::{Relation, Scheme, SchemeError};
pub(crate) use stats::relation_table;
pub use stats::{Share, Stats, Tally};
pub use survey::Survey;
