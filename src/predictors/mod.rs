//! Predictors of reading time: memory costs for each word, read off its sentence's derivation.
//!
//! Most columns are those of modelblocks, the toolkit of the grammar's authors. They are defined on its trees, so any
//! other derivation is first written in that dialect.
//!
//! ```
//! use treeform::{gcg::Grammar, penn, predictors::Settings};
//!
//! let derivation = penn::parse("(S (V (N (D The) (N-aD ferry)) (V-aN sank)))")?;
//! let values = Settings::english().measure(Grammar::english(), &derivation, None)?;
//! assert!(values.iter().map(|word| word.get("dlt")).eq([0, 1, 1].map(Some)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod align;
mod columns;
mod integration;
mod left_corner;
mod measure;
mod punctuation;
mod record;
mod settings;
mod storage;
mod tokens;

pub use align::{Alignment, Parting, align};
pub use columns::{COLUMNS, Column, Values};
pub use measure::Error;
pub use record::{Cell, Record, header};
pub use settings::Settings;
pub use tokens::Tokens;
