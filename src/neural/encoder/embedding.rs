//! Pieces and their places as vectors.

use std::sync::Arc;

use candle_core::{Device, Tensor};

use super::pretrained::Pretrained;
use super::{Norm, Shape};
use crate::neural::ops::{self, Groups, Heads};
use crate::neural::{Init, Linear, Pass, Result, Weights};

pub const OWN_WINDOW_LEN: usize = 256;
pub const PIECES: &str = "encoder.pieces";
pub const WIDEN: &str = "encoder.widen";
const PROJECTION: &str = "encoder.projection";

pub struct Embedding {
    source: Source,
    norm: Norm,
}

enum Source {
    /// On the CPU, which reads only the rows that it needs.
    Mapped {
        pretrained: Arc<Pretrained>,
        positions: Tensor,
    },
    Frozen {
        pieces: Tensor,
        positions: Tensor,
    },
    /// A small encoder's own narrow vectors. Places enter its attention as rotations, which are learnt from less text.
    Own {
        pieces: Tensor,
        borrowed: Option<Borrowed>,
        widen: Linear,
        angles: Tensor,
        unknown: u32,
    },
}

/// A pretrained encoder's vectors under a learnt projection, which gives a meaning even to pieces that training never
/// sees. They are added to the small encoder's own vectors, for good when it is stored.
struct Borrowed {
    pieces: Tensor,
    projection: Tensor,
}

impl Embedding {
    pub fn pretrained(pretrained: &Arc<Pretrained>, norm: Norm, device: &Device) -> Result<Self> {
        let positions = pretrained.positions()?.to_device(device)?;
        let source = match device {
            Device::Cpu => Source::Mapped { pretrained: pretrained.clone(), positions },
            _ => Source::Frozen { pieces: pretrained.all_pieces()?.to_device(device)?, positions },
        };
        Ok(Self { source, norm })
    }

    pub fn own(
        weights: &mut Weights,
        shape: Shape,
        (n_ids, unknown): (usize, u32),
        lender: Option<&Pretrained>,
        norm: Norm,
    ) -> Result<Self> {
        let init = if lender.is_some() { Init::Zeros } else { Init::Random(0.1) };
        let pieces = weights.get(PIECES, &[n_ids, shape.piece_width], init)?;
        let borrowed = lender.map(|lender| -> Result<_> {
            let pieces = lender.pieces(0..n_ids)?;
            let pieces = pieces.broadcast_sub(&pieces.mean_keepdim(0)?)?;
            let length = pieces.sqr()?.sum(1)?.mean_all()?.sqrt()?.to_scalar::<f32>()?;
            // With vectors of length 4 the projection learns at about the pace of the other layers.
            let pieces = (pieces * f64::from(4.0 / length))?.to_device(weights.device())?;
            let projection = weights.get(PROJECTION, &[pieces.dim(1)?, shape.piece_width], Init::Random(0.04))?;
            Ok(Borrowed { pieces, projection })
        });
        let widen = Linear::new(weights, WIDEN, shape.piece_width, shape.width)?;
        let angles = ops::angles(OWN_WINDOW_LEN, shape.heads().head_width, weights.device())?;
        Ok(Self { source: Source::Own { pieces, borrowed: borrowed.transpose()?, widen, angles, unknown }, norm })
    }

    pub fn forward(&self, ids: &[u32], windows: &Groups, pass: &Pass) -> Result<Tensor> {
        let ids = ids.iter().map(|&id| id as usize);
        let places = |positions| ops::select(positions, windows.lengths().iter().flat_map(|&length| 0..length));
        match &self.source {
            Source::Mapped { pretrained, positions } => self.norm.of_sum(&pretrained.pieces(ids)?, &places(positions)?),
            Source::Frozen { pieces, positions } => self.norm.of_sum(&ops::select(pieces, ids)?, &places(positions)?),
            Source::Own { pieces, borrowed, widen, unknown, .. } => {
                // Hiding a few pieces in training teaches it to guess a word from its context.
                let (mut random, rate) = (pass.random(), pass.rate() / 2.0);
                let ids: Vec<_> = ids.map(|id| if random.f32() < rate { *unknown as usize } else { id }).collect();
                let mut narrow = ops::select(pieces, ids.iter().copied())?;
                if let Some(Borrowed { pieces, projection }) = borrowed {
                    narrow = (narrow + ops::select(pieces, ids)?.matmul(projection)?)?;
                }
                let wide = widen.forward(&narrow)?;
                self.norm.of_sum(&wide, &wide.zeros_like()?)
            }
        }
    }

    pub fn rotate(&self, queries_keys_values: Tensor, windows: &Groups, heads: Heads) -> Result<Tensor> {
        match &self.source {
            Source::Own { angles, .. } => Ok(ops::rotate(&queries_keys_values, angles, windows, heads)?),
            _ => Ok(queries_keys_values),
        }
    }

    pub fn finish(&self, tensors: &mut Vec<(String, Tensor)>) -> Result<()> {
        if let Source::Own { pieces, borrowed: Some(borrowed), .. } = &self.source {
            tensors.retain(|(name, _)| name != PIECES && name != PROJECTION);
            tensors.push((PIECES.to_owned(), (pieces + borrowed.pieces.matmul(&borrowed.projection)?)?));
        }
        Ok(())
    }
}
