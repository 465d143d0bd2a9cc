//! Trees, arcs and charts as text, SVG and LaTeX.

pub mod svg;
