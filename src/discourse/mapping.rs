//! From one scheme's labels to another's.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::scheme::label_key;
use super::{Arc, Document, ROOT, Relation, Scheme, SchemeError};

impl Scheme {
    /// The shortest way from this scheme's labels to another's, through built-in schemes if need be.
    pub fn mapping_to<'a>(&'a self, target: &'a Self) -> Result<Mapping<'a>, SchemeError> {
        let mut unseen: Vec<&Self> = [target].into_iter().chain(Self::built_in()).collect();
        let mut queue = VecDeque::from([(self, self.relations.iter().map(Some).collect::<Vec<_>>())]);
        while let Some((scheme, images)) = queue.pop_front() {
            if scheme.name == target.name {
                return Ok(Mapping { source: self, target, images });
            }
            for next in std::mem::take(&mut unseen) {
                let Some(table) = next.from.get(&scheme.name).or(scheme.to.get(&next.name)) else {
                    unseen.push(next);
                    continue;
                };
                let mut step = FxHashMap::default();
                for (new, old) in table.iter().flat_map(|(new, olds)| olds.iter().map(move |old| (new, old))) {
                    step.insert(&scheme.own(old, &next.name)?.name, next.own(new, &scheme.name)?);
                }
                let map = |old: &Relation| step.get(&old.name).copied().or_else(|| next.relation(&old.name));
                queue.push_back((next, images.iter().map(|image| image.and_then(map)).collect()));
            }
        }
        Err(SchemeError::NoMapping(self.name.clone(), target.name.clone()))
    }
}

/// Takes one scheme's labels to another's.
#[derive(Clone, Debug)]
pub struct Mapping<'a> {
    source: &'a Scheme,
    target: &'a Scheme,
    /// One for each of the source's relations.
    images: Vec<Option<&'a Relation>>,
}

impl<'a> Mapping<'a> {
    /// From `source`, or else from the scheme that the documents' labels fit best.
    pub fn for_documents<'d>(
        documents: impl IntoIterator<Item = &'d Document>,
        source: Option<&'a Scheme>,
        target: &'a Scheme,
    ) -> Result<Self, SchemeError> {
        let candidates = [target].into_iter().chain(Scheme::built_in());
        let source = source.or_else(|| Scheme::best_fit(candidates, documents));
        source.ok_or_else(|| SchemeError::Unrecognized(target.name.clone()))?.mapping_to(target)
    }

    /// A label that only the target has is taken to be mapped already.
    pub fn get(&self, label: &str) -> Option<&'a Relation> {
        let position = self.source.positions.get(&label_key(label));
        position.map_or_else(|| self.target.relation(label), |&position| self.images[position])
    }

    /// Renames the relations and leaves the heads. Returns the units whose labels have no counterpart, and stay.
    pub fn relabel(&self, document: &mut Document) -> Vec<usize> {
        let mut unmapped = Vec::new();
        document.declared_relations.clear();
        document.rearrange(|_, arcs| {
            for arc in arcs {
                match self.get(&arc.relation).or(self.target.root().filter(|_| arc.head == ROOT)) {
                    Some(relation) => arc.relation.clone_from(&relation.name),
                    None => unmapped.push(arc.dependent),
                }
            }
        });
        unmapped.sort_unstable();
        unmapped.dedup();
        unmapped
    }

    /// Relabels, and turns a tree's stars into chains where the target scheme asks for them.
    pub fn convert(&self, document: &mut Document) -> Vec<usize> {
        let unmapped = self.relabel(document);
        if document.is_meant_as_tree() {
            document.rearrange(|_, arcs| self.form_chains(arcs));
        }
        unmapped
    }

    /// Each later member goes to the end of the chain that its head is in, so a second run changes nothing.
    fn form_chains(&self, arcs: &mut [Arc]) {
        let follows_head = |arc: &&mut Arc| !arc.is_secondary && arc.head != ROOT && arc.head < arc.dependent;
        let mut arcs: Vec<&mut Arc> = arcs.iter_mut().filter(follows_head).collect();
        arcs.sort_by_key(|arc| arc.dependent);
        let (mut firsts, mut lasts) = (FxHashMap::default(), FxHashMap::default());
        for arc in arcs {
            let Some(relation) = self.target.relation(&arc.relation).filter(|relation| relation.chain) else {
                continue;
            };
            let first = firsts.get(&(arc.head, &relation.name)).copied().unwrap_or(arc.head);
            firsts.insert((arc.dependent, &relation.name), first);
            let last = lasts.insert((first, &relation.name), arc.dependent).unwrap_or(first);
            if last != arc.head && last != arc.dependent {
                (arc.head, arc.height) = (last, None);
            }
        }
    }
}
