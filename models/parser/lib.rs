//! The weights of treeform's default parser.

pub static MODEL: &[u8] = include_bytes!("parser.model");
