//! The raw kernel of one tree against a run of trees, by whichever method suits the kernel.

use std::ops::Range;

use super::collection::Collection;
use super::features::{Features, Postings};
use super::index::{Classes, Index};
use super::number::Number;
use super::presence::Presence;
use super::{Error, Kernel, Kind, MAX_NODES};

pub(super) enum Method {
    Features(Features),
    Index(Classes),
    Presence(Presence),
}

/// Trees made ready to be compared with, by the [`Method`] of the same name.
pub(super) enum Columns {
    Features(Postings),
    Index(Index),
    Presence(Range<usize>),
}

pub(super) struct Engine {
    pub kernel: Kernel,
    pub collection: Collection,
    pub method: Method,
}

impl Engine {
    pub fn new(kernel: &Kernel, collection: Collection) -> Result<Self, Error> {
        if matches!(kernel.kind, Kind::SubsetTree | Kind::PartialTree) {
            check_sizes(&collection)?;
        }
        let method = match kernel.kind {
            Kind::Subtree | Kind::WeisfeilerLehman => Method::Features(Features::new(kernel, &collection)),
            Kind::SubsetTree if kernel.presence => Method::Presence(Presence::new(kernel, &collection)),
            Kind::SubsetTree | Kind::PartialTree => Method::Index(Classes::new(kernel, &collection)),
        };
        Ok(Self { kernel: *kernel, collection, method })
    }

    pub fn columns(&self, trees: Range<usize>) -> Columns {
        match &self.method {
            Method::Features(features) => Columns::Features(features.postings(trees)),
            Method::Index(classes) => Columns::Index(Index::new(&self.collection, classes, trees)),
            Method::Presence(_) => Columns::Presence(trees),
        }
    }

    /// Adds the kernel of a tree with each column, times `scale`, to `row`.
    pub fn add_row<N: Number>(&self, tree: usize, scale: N, columns: &Columns, row: &mut [N]) -> Result<(), Error> {
        let Self { kernel, collection, method } = self;
        match (method, columns) {
            (Method::Features(features), Columns::Features(postings)) => features.add_row(postings, tree, scale, row),
            (Method::Index(classes), Columns::Index(index)) => {
                index.add_row(kernel, collection, classes, tree, scale, row)
            }
            (Method::Presence(presence), Columns::Presence(others)) => {
                for (value, other) in row.iter_mut().zip(others.clone()) {
                    *value = *value + scale * presence.shared(kernel, collection, [tree, other])?;
                }
            }
            _ => unreachable!("an engine makes its own columns"),
        }
        Ok(())
    }

    /// The kernel of a tree with itself.
    pub fn own_value<N: Number>(&self, tree: usize) -> Result<N, Error> {
        if let Method::Features(Features { vectors, weights, .. }) = &self.method {
            let squares = vectors[tree].iter().map(|&(feature, count)| count * count * weights[feature as usize]);
            return Ok(N::from(squares.sum()));
        }
        let mut value = [N::from(0.0)];
        self.add_row(tree, N::from(1.0), &self.columns(tree..tree + 1), &mut value)?;
        Ok(value[0])
    }
}

fn check_sizes(collection: &Collection) -> Result<(), Error> {
    (0..collection.len()).try_for_each(|example| {
        let mut sizes = collection.trees[collection.trees_of(example..example + 1)].iter().map(|tree| tree.nodes.len());
        sizes.find(|&n_nodes| n_nodes > MAX_NODES).map_or(Ok(()), |n_nodes| Err(Error::TooLarge { example, n_nodes }))
    })
}
