//! Trees, arcs and charts as text, SVG and LaTeX.

mod arcs;
pub mod discourse;
mod grid;
mod heat_map;
mod lanes;
pub mod latex;
mod phrase_layout;
mod phrases;
pub mod shifts;
pub mod svg;

pub use arcs::{Arc, Arcs};
pub use heat_map::heat_map;
pub use phrases::Phrases;

/// Something that can be drawn in every format.
pub trait Drawing {
    /// Lines of box-drawing characters. What is wider than `max_width` columns is turned sideways or folded.
    fn to_text(&self, max_width: usize) -> String;

    fn to_svg(&self) -> svg::Picture;

    /// One environment, which [`latex::document`] makes a document of.
    fn to_latex(&self) -> String;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this has {count} {what}, and a drawing holds at most {}", Self::LIMIT)]
pub struct TooLarge {
    count: usize,
    what: &'static str,
}

impl TooLarge {
    const LIMIT: usize = 5000;

    fn check(count: usize, what: &'static str) -> Result<(), Self> {
        if count > Self::LIMIT { Err(Self { count, what }) } else { Ok(()) }
    }
}
