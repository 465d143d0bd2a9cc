//! Trees, arcs and charts as text, SVG and LaTeX.

pub mod discourse;
pub mod discourse_chart;
pub mod svg;
