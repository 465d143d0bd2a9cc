use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::neural::ops::Heads;

/// The sizes of an encoder, written `LAYERSxWIDTH`, `LAYERSxWIDTHxINNER` or `LAYERSxWIDTHxINNERxPIECE`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub n_layers: usize,
    pub width: usize,
    pub n_heads: usize,
    /// The width of the feed-forward networks.
    pub inner_width: usize,
    /// The width of a piece's stored vector.
    pub piece_width: usize,
}

impl Shape {
    pub(super) fn heads(self) -> Heads {
        Heads { n_heads: self.n_heads, head_width: self.width / self.n_heads }
    }

    /// The numbers of outputs and inputs of a layer's linear parts.
    pub(super) fn linears(self) -> [[usize; 2]; 4] {
        let Self { width, inner_width, .. } = self;
        [[3 * width, width], [width, width], [inner_width, width], [width, inner_width]]
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sizes: Vec<usize> = text.split(['x', 'X']).map(|size| size.trim().parse().unwrap_or(0)).collect();
        let (&[n_layers @ 1..=48, width @ 16..=2048], rest @ ([] | [1..=8192] | [1..=8192, 1..=2048])) =
            sizes.split_at(sizes.len().min(2))
        else {
            return Err("expected LAYERSxWIDTH[xINNER[xPIECE]], such as 5x192, and at most 48x2048x8192x2048");
        };
        if !width.is_multiple_of(16) {
            return Err("the width must be a multiple of 16");
        }
        Ok(Self {
            n_layers,
            width,
            n_heads: width / if width > 64 && width.is_multiple_of(32) { 32 } else { 16 },
            inner_width: rest.first().copied().unwrap_or(2 * width),
            piece_width: rest.get(1).copied().unwrap_or(width.min(80)),
        })
    }
}
