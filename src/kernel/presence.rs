//! The subset-tree kernel in which a fragment counts once in a tree (Sato, Kanagawa and Okadome).
//!
//! There are too many fragments to list, so those at a node are grouped by the set of subtrees that they occur at.
//! A group is counted at the first subtree of its set.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::collection::Collection;
use super::index::Classes;
use super::number::Number;
use super::{Error, Kernel};

/// The number of sets can grow exponentially, so a pair of trees may look at only so many of their members.
const MAX_STEPS: usize = 200_000_000;

/// The subtrees that a fragment occurs at, in order, in each of the two trees.
type Sites = [SmallVec<[u32; 4]>; 2];

pub(super) struct Presence {
    pub classes: Classes,
    /// By tree: its distinct subtrees in order, by class.
    members: Vec<FxHashMap<u32, SmallVec<[u32; 4]>>>,
    /// By tree: its distinct subtrees in order, so children first, each with its class.
    subtrees: Vec<Vec<(u32, u32)>>,
}

impl Presence {
    pub fn new(kernel: &Kernel, collection: &Collection) -> Self {
        let mut presence =
            Self { classes: Classes::new(kernel, collection), members: Vec::new(), subtrees: Vec::new() };
        for tree in &collection.trees {
            let mut subtrees: Vec<_> =
                tree.nodes.iter().filter_map(|&node| Some((node, presence.classes.of(node)?))).collect();
            subtrees.sort_unstable();
            subtrees.dedup();
            let mut members = FxHashMap::<_, SmallVec<_>>::default();
            subtrees.iter().for_each(|&(subtree, class)| members.entry(class).or_default().push(subtree));
            presence.members.push(members);
            presence.subtrees.push(subtrees);
        }
        presence
    }

    /// The summed weight of the distinct fragments that two trees share.
    pub fn shared<N: Number>(&self, kernel: &Kernel, collection: &Collection, trees: [usize; 2]) -> Result<N, Error> {
        let mut groups_at = FxHashMap::<u32, BTreeMap<Sites, N>>::default();
        let (mut total, mut n_steps) = (N::from(0.0), 0);
        for &(subtree, class) in &self.subtrees[trees[0]] {
            let Some(others) = self.members[trees[1]].get(&class) else { continue };
            let sites = [self.members[trees[0]][&class].clone(), others.clone()];
            let mut groups = BTreeMap::from([(sites, N::from(kernel.lambda))]);
            for (position, child) in collection.children(subtree).iter().enumerate() {
                let Some(child_groups) = groups_at.get(child) else { continue };
                // The fragments that stop at this child stay as they are.
                for (sites, weight) in groups.clone() {
                    n_steps += (sites[0].len() + sites[1].len() + 16) * child_groups.len();
                    if n_steps > MAX_STEPS {
                        return Err(Error::TooRepetitive);
                    }
                    for (child_sites, &child_weight) in child_groups {
                        let narrowed: Sites = [0, 1].map(|side| {
                            let goes_on = |&site: &u32| {
                                child_sites[side].binary_search(&collection.children(site)[position]).is_ok()
                            };
                            sites[side].iter().copied().filter(goes_on).collect()
                        });
                        if !narrowed[1].is_empty() {
                            let sum = groups.entry(narrowed).or_insert(N::from(0.0));
                            *sum = *sum + weight * child_weight;
                        }
                    }
                }
            }
            total =
                groups.iter().filter(|(sites, _)| sites[0][0] == subtree).fold(total, |sum, (_, &weight)| sum + weight);
            if !collection.children(subtree).is_empty() {
                groups_at.insert(subtree, groups);
            }
        }
        Ok(total)
    }
}
