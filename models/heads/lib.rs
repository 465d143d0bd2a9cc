//! The heads that give Universal Dependencies and Penn trees, for treeform's default parser and for its fast one.

pub static UD: &[u8] = include_bytes!("ud.model");
pub static PENN: &[u8] = include_bytes!("penn.model");
pub static FAST_UD: &[u8] = include_bytes!("fast-ud.model");
pub static FAST_PENN: &[u8] = include_bytes!("fast-penn.model");
