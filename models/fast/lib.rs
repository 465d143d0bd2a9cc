//! The weights of treeform's fast parser.

pub static MODEL: &[u8] = include_bytes!("fast.model");
