//! What the text of a tree must hold if a pattern is to match, so that most trees need not even be built.

use memchr::memmem::Finder;

use super::compiled::Pattern;
use super::sketch::{Need, Sketch};
use super::word::longest_unescaped;

/// More alternatives than this take longer to look for than they save.
const MAX_ALTERNATIVES: usize = 8;

/// The same for tests after these.
const MAX_TESTS: usize = 2;

/// Some texts, of which one must occur.
type Alternatives = Vec<Vec<u8>>;

/// It may let too much through, but never too little.
pub struct Screen(Vec<Vec<Finder<'static>>>);

impl Screen {
    pub fn new(pattern: &Pattern) -> Self {
        let Sketch { own, parent, has_parent, children, sisters, others, .. } = pattern.sketch();
        let needs = [own].into_iter().chain(has_parent.then_some(parent)).chain(children).chain(sisters).chain(others);
        let mut all = Vec::from_iter(needs.flat_map(|need| required(&need)));
        all.retain(|texts| texts.len() <= MAX_ALTERNATIVES && shortest(texts) > 1);
        // Longer texts are rarer.
        all.sort_by_key(|texts| std::cmp::Reverse(shortest(texts)));
        Self(
            all.iter()
                .take(MAX_TESTS)
                .map(|texts| texts.iter().map(|text| Finder::new(text).into_owned()).collect())
                .collect(),
        )
    }

    #[inline]
    pub fn admits(&self, source: &str) -> bool {
        self.0.iter().all(|finders| finders.iter().any(|finder| finder.find(source.as_bytes()).is_some()))
    }
}

fn required(need: &Need) -> Vec<Alternatives> {
    match need {
        Need::Label { probe, is_negated: false } => {
            let spelt = |literals: Alternatives| literals.iter().map(|text| longest_unescaped(text).to_vec()).collect();
            Vec::from_iter(probe.test.literals().map(spelt))
        }
        Need::All(parts) => parts.iter().flat_map(required).collect(),
        Need::Either(parts) => {
            let best = |part| required(part).into_iter().max_by_key(shortest);
            Vec::from_iter(parts.iter().map(best).collect::<Option<Vec<_>>>().map(|all| all.concat()))
        }
        _ => Vec::new(),
    }
}

fn shortest(texts: &Alternatives) -> usize {
    texts.iter().map(Vec::len).min().unwrap_or(0)
}
