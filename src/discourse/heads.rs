//! The three ways to attach the nuclei of a multinuclear relation. Documents are read as stars.

use std::str::FromStr;

use super::{Arc, Document, Nuclearity, ROOT, shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heads {
    /// Every later nucleus depends on the first (Li et al. 2014).
    Star,
    /// Every later nucleus depends on the one before it.
    Chain,
    /// All nuclei depend on what governs the whole (Hirao et al. 2013).
    Hirao,
}

impl FromStr for Heads {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "star" | "li" => Ok(Self::Star),
            "chain" => Ok(Self::Chain),
            "hirao" => Ok(Self::Hirao),
            _ => Err("expected star, chain or hirao"),
        }
    }
}

impl Document {
    /// Reattaches the nuclei of a star.
    pub fn stars_to(&mut self, heads: Heads) {
        match heads {
            Heads::Star => {}
            Heads::Chain => self.chain(Arc::is_multinuclear),
            Heads::Hirao => self.reattach(|arc, above| match above {
                Some(above) if arc.is_multinuclear() => {
                    *arc = Arc { dependent: arc.dependent, signals: std::mem::take(&mut arc.signals), ..bare(above) }
                }
                _ => {}
            }),
        }
    }

    /// Undoes [`stars_to`](Self::stars_to). Hirao's arcs do not name multinuclear relations, so they become `joint`.
    pub fn stars_from(&mut self, heads: Heads, joint: &str) {
        match heads {
            Heads::Star => {}
            // A link with a height of its own opens a nested constituent.
            Heads::Chain => self.reattach(|arc, above| {
                let continues = |above: &&Arc| above.is_multinuclear() && above.relation == arc.relation;
                if let Some(above) = above.filter(continues).filter(|_| arc.is_multinuclear() && arc.height.is_none()) {
                    (arc.head, arc.height) = (above.head, above.height);
                }
            }),
            Heads::Hirao => self.for_each_run(
                |a, b| a.height == b.height && (a.height.is_some() || a.head == ROOT),
                |run| {
                    let first = run[0].dependent;
                    for arc in &mut run[1..] {
                        (arc.head, arc.height, arc.nuclearity) = (first, None, Some(Nuclearity::Nucleus));
                        joint.clone_into(&mut arc.relation);
                    }
                },
            ),
        }
    }

    /// Makes chains of the chosen arcs that follow their head with one relation.
    fn chain(&mut self, is_chosen: impl Fn(&Arc) -> bool) {
        self.for_each_run(
            |a, b| is_chosen(a) && is_chosen(b) && a.height == b.height && a.head < a.dependent && a.head != ROOT,
            |run| (1..run.len()).for_each(|at| (run[at].head, run[at].height) = (run[at - 1].dependent, None)),
        );
    }

    /// Visits primary arcs with one head, side and relation that belong together, in text order.
    fn for_each_run(&mut self, belong: impl Fn(&Arc, &Arc) -> bool, visit: impl FnMut(&mut [Arc])) {
        fn key(arc: &Arc) -> impl Ord {
            (arc.is_secondary, arc.head, arc.dependent > arc.head, &arc.relation)
        }
        self.rearrange(|_, arcs| {
            arcs.sort_by(|a, b| (key(a), a.height, a.dependent).cmp(&(key(b), b.height, b.dependent)));
            arcs.chunk_by_mut(|a, b| !a.is_secondary && key(a) == key(b) && belong(a, b)).for_each(visit);
            arcs.sort_by_key(|arc| (arc.is_secondary, arc.dependent));
        });
    }

    /// Changes each unit's arc from the top down, given the already changed arc of its head.
    fn reattach(&mut self, change: impl Fn(&mut Arc, Option<&Arc>)) {
        let order = shape::preorder(&self.tree_heads());
        self.rearrange(|units, arcs| {
            let mut positions = vec![None; units.len()];
            for (at, arc) in arcs.iter().enumerate().filter(|(_, arc)| !arc.is_secondary) {
                positions[arc.dependent].get_or_insert(at);
            }
            for at in order.into_iter().filter_map(|unit| positions[unit]) {
                let above = positions[arcs[at].head].map(|above: usize| bare(&arcs[above]));
                change(&mut arcs[at], above.as_ref());
            }
        });
    }
}

fn bare(arc: &Arc) -> Arc {
    Arc { signals: Vec::new(), relation: arc.relation.clone(), ..*arc }
}
