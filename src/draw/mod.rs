//! Trees, arcs and charts as text, SVG and LaTeX.

pub mod discourse;
pub mod discourse_chart;
mod heat_map;
pub mod svg;

pub use heat_map::heat_map;
