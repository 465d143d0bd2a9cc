//! The layers that take an RST tree from the top down: where a span of units splits, and how its parts are joined.

use std::ops::Range;

use super::inventory::Repertoire;
use super::layout::{Outline, PLACE_SIZES, SPLIT_SIZES, one_hot};
use super::scorer::UNIT_WIDTH;
use super::split::Split;
use crate::neural::{Groups, Layers, Linear, Mlp, Pass, Result, Shape, Tensor, Weights, ops};

const WIDTH: usize = 160;
const CONTEXT: Shape = Shape { n_layers: 2, width: WIDTH, n_heads: 5, inner_width: 2 * WIDTH, piece_width: WIDTH };
/// A unit sees the others in a run of at most so many.
const LONGEST_RUN: usize = 256;
/// A part is known by the mean of at most so many of its units, those nearest to the cut.
const MOST_AVERAGED: usize = 24;

pub struct Splitter {
    units: Linear,
    places: Linear,
    context: Layers,
    /// One for each of a split's [`views`].
    views: Vec<Linear>,
    products: Linear,
    layouts: Linear,
    splits: Mlp,
    joins: Mlp,
}

/// A passage's units as each of the [`views`] has them.
pub struct Views(Vec<Tensor>);

/// The units that stand for a split: six to add up, and two of each part to multiply with those of the other.
fn views(&Split { first, cut, last }: &Split) -> [Range<usize>; 10] {
    let left = first.max((cut + 1).saturating_sub(MOST_AVERAGED))..cut + 1;
    let right = cut + 1..(last + 1).min(cut + 1 + MOST_AVERAGED);
    let [first, cut, next, last] = [first, cut, cut + 1, last].map(|unit| unit..unit + 1);
    [first.clone(), cut, next.clone(), last, left.clone(), right.clone(), first, left, next, right]
}

impl Splitter {
    pub fn new(weights: &mut Weights, repertoire: &Repertoire) -> Result<Self> {
        let view = |at: usize| Linear::new(weights, &format!("splitter.views.{at}"), WIDTH, WIDTH);
        Ok(Self {
            views: (0..10).map(view).collect::<Result<_>>()?,
            units: Linear::new(weights, "splitter.units", UNIT_WIDTH, WIDTH)?,
            places: Linear::new(weights, "splitter.places", PLACE_SIZES.iter().sum(), WIDTH)?,
            context: Layers::above_encoder(weights, CONTEXT, LONGEST_RUN)?,
            products: Linear::new(weights, "splitter.products", WIDTH, WIDTH)?,
            layouts: Linear::new(weights, "splitter.layouts", SPLIT_SIZES.iter().sum(), WIDTH)?,
            splits: Mlp::new(weights, "splits", WIDTH, WIDTH / 2, 1)?,
            joins: Mlp::new(weights, "joins", WIDTH, WIDTH, repertoire.joins().len())?,
        })
    }

    /// `units` has a row for each unit of the outline's passage.
    pub fn read(&self, units: &Tensor, outline: &Outline, pass: &Pass) -> Result<Views> {
        let n_units = units.dim(0)?;
        let places = one_hot((0..n_units).map(|unit| outline.of_unit(unit)), PLACE_SIZES);
        let places = Tensor::from_vec(places, (n_units, ()), units.device())?;
        let n_runs = n_units.div_ceil(LONGEST_RUN);
        let runs = Groups::new((0..n_runs).map(|run| (n_units + run) / n_runs), units.device())?;
        let units = self.context.forward([self.units.forward(units)?, self.places.forward(&places)?], &runs, pass)?;
        let units = pass.dropout(&units)?;
        self.views.iter().map(|view| view.forward(&units)).collect::<Result<_>>().map(Views)
    }

    /// A score for each split, to be compared with those of the same span.
    pub fn splits(&self, views: &Views, outline: &Outline, splits: &[Split], pass: &Pass) -> Result<Tensor> {
        self.splits.forward(&self.vectors(views, outline, splits, pass)?, pass)
    }

    /// For each split, a score for each of the model's joins.
    pub fn joins(&self, views: &Views, outline: &Outline, splits: &[Split], pass: &Pass) -> Result<Tensor> {
        self.joins.forward(&self.vectors(views, outline, splits, pass)?, pass)
    }

    fn vectors(&self, Views(units): &Views, outline: &Outline, splits: &[Split], pass: &Pass) -> Result<Tensor> {
        let ranges = Vec::from_iter(splits.iter().map(views));
        let view = |at: usize| ops::means(&units[at], ranges.iter().map(|ranges| ranges[at].clone()));
        let layouts = one_hot(splits.iter().map(|split| outline.of_split(split)), SPLIT_SIZES);
        let layouts = Tensor::from_vec(layouts, (splits.len(), ()), units[0].device())?;
        let products = ((view(6)? + view(7)?)? * (view(8)? + view(9)?)?)?;
        let sum = (self.products.forward(&products)? + self.layouts.forward(&layouts)?)?;
        pass.dropout(&ops::gelu(&(0..6).try_fold(sum, |sum, at| sum + view(at)?)?)?)
    }
}
