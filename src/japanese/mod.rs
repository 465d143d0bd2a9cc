//! One network for Japanese. It divides sentences into clauses, labels the relations between clauses, and links events
//! to their conditions. All ranges are bytes of the text that is given.

mod clauses;
mod conditions;
mod network;
mod pairs;
mod passage;
pub mod train;

pub use clauses::Chances;
pub use conditions::{Conditional, Opinion, Word};
pub use network::{KIND, Network, explain};
