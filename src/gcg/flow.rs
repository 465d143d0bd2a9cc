//! Sets of words that are not known until the whole derivation has been read, and arcs between them.
//!
//! Coordination, control and relative pronouns all come down to one set including another.

use smallvec::SmallVec;

use super::{Arc, Construction};

/// A set of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words(usize);

#[derive(Default)]
struct Set {
    /// Stands for the set as long as it includes no other.
    word: Option<usize>,
    includes: SmallVec<[(Words, Option<Construction>); 2]>,
}

#[derive(Default)]
pub struct Flow {
    sets: Vec<Set>,
    arcs: Vec<(Words, u8, Words)>,
}

impl Flow {
    pub fn unknown(&mut self) -> Words {
        self.sets.push(Set::default());
        Words(self.sets.len() - 1)
    }

    /// The word at a position, unless the set is later made to include others in its stead.
    pub fn word(&mut self, position: usize) -> Words {
        let words = self.unknown();
        self.sets[words.0].word = Some(position);
        words
    }

    pub fn include(&mut self, set: Words, part: Words, through: Option<Construction>) {
        self.sets[set.0].includes.push((part, through));
    }

    /// Names another construction as the way to all that a set includes.
    pub fn rename(&mut self, set: Words, through: Construction) {
        self.sets[set.0].includes.iter_mut().for_each(|(_, old)| *old = Some(through));
    }

    pub fn arc(&mut self, heads: Words, label: usize, dependents: Words) {
        self.arcs.push((heads, label.try_into().unwrap_or(u8::MAX), dependents));
    }

    /// The first set that a set was made to include, with the construction on the way.
    pub fn first_way(&self, set: Words) -> Option<(Words, Option<Construction>)> {
        self.sets[set.0].includes.first().copied()
    }

    pub fn search(&self) -> Search<'_> {
        Search { flow: self, seen_in: vec![0; self.sets.len()], round: 0, pending: Vec::new() }
    }

    /// Gives each arc to every pair of words at its ends.
    pub fn resolve(&self) -> Vec<Arc> {
        let mut arcs = Vec::with_capacity(self.arcs.len());
        let mut search = self.search();
        for &(heads, label, dependents) in &self.arcs {
            let dependents = search.members(dependents);
            for (head, to_head) in search.members(heads) {
                for &(dependent, to_dependent) in dependents.iter().filter(|(dependent, _)| *dependent != head) {
                    let construction = match to_dependent {
                        // An extracted object that is also the subject of a predicate: *the dish they call soup*.
                        Some(Construction::ObjectRelative | Construction::ReducedRelative) if label == 1 => {
                            Some(Construction::EmbeddedSubject)
                        }
                        _ => to_dependent.or(to_head),
                    };
                    arcs.push(Arc { head, label, dependent, construction });
                }
            }
        }
        arcs
    }
}

type Member = (usize, Option<Construction>);

pub struct Search<'a> {
    flow: &'a Flow,
    seen_in: Vec<usize>,
    round: usize,
    pending: Vec<(Words, Option<Construction>)>,
}

impl Search<'_> {
    /// The words of a set, each with the first construction on the way to it.
    pub fn members(&mut self, words: Words) -> SmallVec<[Member; 4]> {
        let mut members = SmallVec::new();
        self.round += 1;
        self.pending.push((words, None));
        while let Some((words, through)) = self.pending.pop() {
            if std::mem::replace(&mut self.seen_in[words.0], self.round) == self.round {
                continue;
            }
            let set = &self.flow.sets[words.0];
            members.extend(set.word.filter(|_| set.includes.is_empty()).map(|word| (word, through)));
            // A cleft's clause looks like a relative clause until its focus is reached.
            let name = |next| if next == Some(Construction::Cleft) { next } else { through.or(next) };
            self.pending.extend(set.includes.iter().map(|&(part, next)| (part, name(next))));
        }
        members
    }
}
