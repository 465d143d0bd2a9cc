//! The jobs on discourse: segmenting, parsing and labelling, and converting, checking, counting and scoring treebanks.

mod check;
#[cfg(feature = "neural")]
mod connectives;
mod convert;
#[cfg(feature = "neural")]
mod corrected;
mod destination;
#[cfg(feature = "neural")]
mod draft;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod japanese;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod kwdlc;
#[cfg(feature = "neural")]
mod label;
#[cfg(all(feature = "neural", not(feature = "japanese")))]
mod no_japanese;
#[cfg(feature = "neural")]
mod parse;
mod print;
mod rows;
mod rules;
mod schemes;
mod score;
#[cfg(feature = "neural")]
mod segment;
mod stats;

pub use check::{Check, Fault, check};
#[cfg(feature = "neural")]
pub use connectives::{ConnectiveSearch, Marked, connectives};
pub use convert::{Losses, convert, to_text};
pub use destination::Destination;
#[cfg(feature = "neural")]
pub use draft::{Draft, draft};
#[cfg(all(feature = "neural", feature = "japanese"))]
pub use kwdlc::{read_kwdlc, score_kwdlc};
#[cfg(feature = "neural")]
pub use label::{Labelling, label};
#[cfg(feature = "neural")]
pub use parse::Parsing;
pub use rules::{divide, review};
pub use schemes::Listing;
pub use score::{Opponent, Relabelling, Scores, Scoring};
#[cfg(feature = "neural")]
pub use segment::{Paragraph, Segment, Segmenting};
pub use stats::{Column, stats};

use rayon::prelude::*;
use serde_json::json;

use super::{Remarks, Result};
use crate::corpus::Corpus;
use crate::discourse::{self, Document, Fields};

/// Where a job's documents come from.
pub enum Documents {
    Files(Corpus),
    Held(Vec<Document>),
}

impl Documents {
    /// What `work` makes of each document that can be read, in order. The documents themselves are not kept.
    pub fn map<T: Send>(self, remarks: &Remarks, work: impl Fn(Document) -> T + Sync + Send) -> Result<Vec<T>> {
        let corpus = match self {
            Self::Files(corpus) => corpus,
            Self::Held(documents) => return Ok(documents.into_par_iter().map(work).collect()),
        };
        let mut results = Vec::new();
        discourse::map_documents(&corpus, work, |result| remarks.ok(result).map(|result| results.extend(result)))?;
        Ok(results)
    }

    pub fn read(self, remarks: &Remarks) -> Result<Vec<Document>> {
        self.map(remarks, std::convert::identity)
    }
}

/// A record for each unit: its `id` from 1, its text, its primary arc, and then any further fields.
pub fn unit_records(document: &Document) -> Vec<Fields> {
    let record = |id| {
        let (unit, arc) = (document.unit(id), document.arc_of(id));
        let own = [
            ("id", json!(id)),
            ("text", json!(unit.text)),
            ("head", json!(arc.map(|arc| arc.head))),
            ("relation", json!(arc.map(|arc| &arc.relation))),
            ("ends_sentence", json!(unit.ends_sentence)),
            ("ends_paragraph", json!(unit.ends_paragraph)),
        ];
        let mut record = unit.fields.clone();
        for (position, (key, value)) in own.into_iter().enumerate() {
            record.shift_insert(position, key.into(), value);
        }
        record
    };
    document.ids().map(record).collect()
}

/// A document's file, and its name if the file may hold others.
pub fn place(file: &str, name: &str) -> String {
    if file.contains(name) { file.to_owned() } else { format!("{file} ({name})") }
}
