//! Whole jobs, each one call: options and a corpus in, typed records and [`Remarks`] out.
//!
//! The command, Python and the workbench only translate to and from these. A report serialises as `--json` prints it,
//! and displays as the command's text. A job goes on past an item that fails, and gives its sink `None` in its place.
//!
//! ```
//! use treeform::{corpus::Corpus, gcg::Grammar, job};
//!
//! let (trees, remarks) = (Corpus::new(["corpora/weather.mrg"]), job::Remarks::strict(|_| ()));
//! let summary = job::convert(&trees, Grammar::english(), Default::default(), false, &remarks, |_derivation| Ok(()))?;
//! assert_eq!(summary.whole, 3);
//! # Ok::<(), job::Error>(())
//! ```

mod analyses;
pub mod brackets;
pub mod conditions;
mod derivations;
pub mod discourse;
pub mod draw;
mod gaps;
mod graphs;
pub mod grep;
pub mod kernel;
mod language;
mod models;
#[cfg(feature = "neural")]
mod parse;
mod predictors;
mod remarks;
pub mod rewrite;
pub mod similarity;
pub mod stand_in;
pub mod suite;
pub mod table;
pub mod tense;
#[cfg(feature = "neural")]
pub mod train;
mod trees;
mod ud;
#[cfg(feature = "workbench")]
pub(crate) mod view;

pub use analyses::{Analyser, Analysis, Place, Wanted};
/// What stops a job. It can be downcast to the error of the module that failed, and to the place of the item.
pub use anyhow::{Error, Result};
pub use derivations::{Check, TypeFault, check, convert};
pub use gaps::GapSearch;
#[cfg(feature = "neural")]
pub use gaps::with_confidence;
pub use graphs::{ArcRecord, GraphFormat, arc_records, dependencies, read_graphs, score_dependencies};
pub use models::{ModelError, Models};
#[cfg(feature = "neural")]
pub use parse::{Parse, ParseFormat, Reading, parse, parse_sentences, penn_of, ud_of};
pub use predictors::Predictors;
pub use remarks::{Remark, Remarks};
pub use trees::{Trees, cat, stats};
pub use ud::{UdSummary, convert_to_ud, score_penn, score_ud};

/// A record as a line of JSON, or `null` for an item that failed.
pub fn json_line(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("a record is plain data") + "\n"
}
