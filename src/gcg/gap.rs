//! Each gap of a derivation: where it arises, where it is filled, and by what.
//!
//! The derivation is read as for its dependencies, and a gap is followed by its slot. So its filler and its
//! construction are those of its arcs.

use smallvec::SmallVec;

use super::flow::{Flow, Search, Words};
use super::sign::{Origin, Slot};
use super::{Construction, Rule, Rules, Side, Typing, reading};
use crate::category::{Need, Operator};
use crate::tree::{NodeId, Tree};

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// The smallest phrase that lacks the filler.
    pub site: NodeId,
    /// The phrase in which the need is met.
    pub binder: NodeId,
    pub need: Need,
    pub origin: Origin,
    pub construction: Construction,
    /// The positions of the words that head the filler and the site; in a coordination, of the first.
    pub filler: usize,
    pub head: Option<usize>,
}

/// What a phrase's sign was when the phrase was complete.
#[derive(Clone, Default)]
struct Trail {
    head: Option<Words>,
    next_argument: Option<Slot>,
    non_local: SmallVec<[Slot; 1]>,
}

struct Finder<'a> {
    derivation: &'a Tree,
    typing: &'a Typing,
    flow: &'a Flow,
    search: Search<'a>,
    /// By [`NodeId::index`].
    trails: Vec<Trail>,
}

/// The gaps that a word fills, from left to right. The derivation must have no faults.
pub fn find_gaps(rules: &Rules, derivation: &Tree, typing: &Typing) -> Vec<Gap> {
    let nodes = || derivation.postorder(derivation.root());
    let is_displaced = |need: &Need| need.operator != Operator::V;
    if !nodes().filter_map(|node| typing.category(node)).any(|it| it.non_local_needs().iter().any(is_displaced)) {
        return Vec::new();
    }
    let mut trails = vec![Trail::default(); derivation.arena_len()];
    let flow = reading::flow(rules, derivation, typing, |node, sign| {
        let (next_argument, non_local) = (sign.local.last().copied(), SmallVec::from_slice(&sign.non_local));
        trails[node.index()] = Trail { head: Some(sign.head), next_argument, non_local };
    });
    let mut finder = Finder { derivation, typing, flow: &flow, search: flow.search(), trails };
    nodes().filter_map(|node| finder.gap_at(node)).collect()
}

impl Finder<'_> {
    fn gap_at(&mut self, node: NodeId) -> Option<Gap> {
        let child = self.derivation.last_child(node)?;
        let (site, slot, binder) = match self.typing.rule(node)? {
            Rule::ArgumentGap(need) | Rule::ModifierGap(need) if need.operator != Operator::V => {
                let is_new = |slot: &&Slot| !self.waits_at(child, slot.filler);
                let slot = *self.trails[node.index()].non_local.iter().find(is_new)?;
                (node, slot, self.binder(node, slot.filler)?)
            }
            // A wh-phrase can be taken as a subject where it stands, with no rule for a gap.
            Rule::Argument(Side::Left) => {
                let slot = self.trails[child.index()].next_argument?;
                self.flow.first_way(slot.filler).filter(|(_, through)| through.is_some())?;
                (child, Slot { need: Need { operator: Operator::G, ..slot.need }, ..slot }, node)
            }
            _ => return None,
        };
        let (filler, construction) = self.search.members(slot.filler).into_iter().min()?;
        let head = self.trails[site.index()]
            .head
            .and_then(|head| self.search.members(head).into_iter().min())
            .map(|(word, _)| word);
        Some(Gap { site, binder, need: slot.need, origin: slot.origin, construction: construction?, filler, head })
    }

    fn waits_at(&self, node: NodeId, filler: Words) -> bool {
        self.trails[node.index()].non_local.iter().any(|slot| slot.filler == filler)
    }

    /// The first phrase above the site that has the slot no longer, not even merged with another.
    fn binder(&self, site: NodeId, mut filler: Words) -> Option<NodeId> {
        let mut node = site;
        while self.waits_at(node, filler) {
            node = self.derivation.parent(node).filter(|&parent| self.typing.rule(parent).is_some())?;
            if let Some((merged, None)) = self.flow.first_way(filler)
                && self.waits_at(node, merged)
            {
                filler = merged;
            }
        }
        Some(node)
    }
}
