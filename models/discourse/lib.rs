//! The weights of treeform's discourse segmenter and parser.

pub static MODEL: &[u8] = include_bytes!("discourse.model");
