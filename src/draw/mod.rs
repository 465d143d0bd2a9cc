//! Trees, arcs and charts as text, SVG and LaTeX.

mod arcs;
pub mod discourse;
mod grid;
mod heat_map;
mod lanes;
pub mod latex;
mod phrase_layout;
mod phrases;
pub mod rates;
pub mod shifts;
mod standoff;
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
#[error("this has {count} {what}, and a drawing holds at most {limit}")]
pub struct TooLarge {
    count: usize,
    what: &'static str,
    limit: usize,
}

impl TooLarge {
    fn check(count: usize, what: &'static str) -> Result<(), Self> {
        Self { count, what, limit: 5000 }.unless_within()
    }

    /// A drawing's area is its depth times the length of its text.
    fn check_text<'a>(texts: impl Iterator<Item = &'a str>) -> Result<(), Self> {
        Self { count: texts.map(|text| text.chars().count()).sum(), what: "characters", limit: 100_000 }.unless_within()
    }

    fn unless_within(self) -> Result<(), Self> {
        if self.count > self.limit { Err(self) } else { Ok(()) }
    }
}
