//! Penn trees with empty elements: the style in which a parser learns and gives them, and how they are scored.

mod score;
mod style;

pub use score::{DifferentWords, Scoring};
pub use style::{ENGLISH_FILES, Style};
