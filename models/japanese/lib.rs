//! The weights of treeform's models of Japanese clauses and conditions.

pub static NETWORK: &[u8] = include_bytes!("japanese.model");
pub static RANKER: &[u8] = include_bytes!("ranker.model");
