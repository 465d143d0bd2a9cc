//! The integration cost of dependency locality theory, as modelblocks reads it off the tree.

use super::settings::{Settings, Verbs};
use crate::category::{Operator, Role};
use crate::gcg::Skeleton;

/// One of the eight forms of the cost.
#[derive(Clone, Copy)]
pub struct Variant {
    /// A finished coordination weighs as much as its heaviest conjunct.
    pub merges_conjuncts: bool,
    /// A modifier before the word is no dependency.
    pub skips_modifiers: bool,
}

/// A word's cost. modelblocks counts a verb with an object gap twice, instead of the distance to its filler.
pub struct Cost {
    pub plain: usize,
    pub for_gap: usize,
}

impl Cost {
    pub fn total(&self) -> usize {
        self.plain + self.for_gap
    }
}

/// The costs of one sentence, for one way of weighing verbs.
pub struct Integration<'a> {
    settings: &'a Settings,
    skeleton: &'a Skeleton<'a>,
    /// The head word of each phrase.
    heads: Vec<usize>,
    /// The referents before each position.
    before: Vec<usize>,
    /// For each word, the start and the weight of the outermost coordination that ends in it.
    coordinations: Vec<Option<(usize, usize)>>,
}

impl<'a> Integration<'a> {
    pub fn new(settings: &'a Settings, skeleton: &'a Skeleton, verbs: Verbs) -> Self {
        let running_sums = |counts_pronouns: bool| {
            let weights = skeleton.words.iter().map(|&(word, phrase)| {
                let category = skeleton[phrase].lowest;
                let is_old =
                    category.primitive() == settings.noun && settings.is_pronoun(word, str::eq_ignore_ascii_case);
                let is_counted = !settings.is_punctuation(word) && (counts_pronouns || !is_old);
                if is_counted { settings.referents(category, verbs) } else { 0 }
            });
            running_sums(weights)
        };
        let heads = heads(skeleton, |phrase| skeleton[phrase].category == settings.determiner);
        let coordinations = coordinations(skeleton, &running_sums(true));
        Self { settings, skeleton, heads, before: running_sums(false), coordinations }
    }

    pub fn referents(&self, word: usize) -> usize {
        self.before[word + 1] - self.before[word]
    }

    /// The referents strictly between two words.
    pub fn between(&self, first: usize, last: usize) -> usize {
        self.before[last].saturating_sub(self.before[first + 1])
    }

    /// Climbs from the word for as long as it is the head, and adds up the dependencies to its left.
    pub fn cost(&self, word: usize, variant: Variant) -> Cost {
        let (settings, skeleton) = (self.settings, self.skeleton);
        let (spelling, leaf) = skeleton.words[word];
        let mut cost = Cost { plain: self.referents(word), for_gap: 0 };
        if settings.is_punctuation(spelling) || skeleton[leaf].category.primitive() == settings.conjunction {
            return cost;
        }
        let mut has_gap = false;
        for phrase in skeleton.upwards(leaf) {
            let mentions = |operator| settings.mentions_noun(skeleton[phrase].category, operator);
            has_gap |= mentions(Operator::A) && mentions(Operator::G);
            if let Some(sister) = skeleton.left_sister(phrase).filter(|&sister| self.depends(phrase, sister, variant)) {
                cost.plain += match variant.merges_conjuncts {
                    true => self.between_merged(self.heads[sister], word),
                    false => self.between(self.heads[sister], word),
                };
            }
            if has_gap && skeleton[phrase].role == Some(Role::NonLocal) {
                cost.for_gap = self.referents(word);
            }
            if self.ends_climb(phrase) {
                break;
            }
        }
        cost
    }

    fn depends(&self, phrase: usize, sister: usize, variant: Variant) -> bool {
        let (skeleton, left) = (self.skeleton, &self.skeleton[sister]);
        let is_in_coordination = skeleton[phrase].role == Some(Role::Conjunct) || lacks_conjunct(skeleton, phrase);
        let is_punctuation =
            left.children.is_none() && self.settings.is_punctuation(skeleton.words[left.words.start].0);
        let is_skipped =
            left.role == Some(Role::NonLocal) || (variant.skips_modifiers && left.role == Some(Role::Modifier));
        !is_in_coordination && !is_punctuation && !is_skipped
    }

    fn ends_climb(&self, phrase: usize) -> bool {
        let (settings, skeleton) = (self.settings, self.skeleton);
        let is_determiner = |phrase: usize| skeleton[phrase].category == settings.determiner;
        let follows_determiner = skeleton.left_sister(phrase).is_some_and(is_determiner);
        let is_dependent = !follows_determiner && skeleton[phrase].role.is_some_and(|role| role != Role::Conjunct);
        let becomes_predicate = (follows_determiner || skeleton[phrase].category.primitive() == settings.noun)
            && skeleton[phrase]
                .parent
                .is_some_and(|parent| skeleton[parent].category.primitive() == settings.predicate);
        is_determiner(phrase) || is_dependent || becomes_predicate
    }

    /// As [`between`](Self::between), without the word's fellow conjuncts and with each finished coordination as one.
    fn between_merged(&self, head: usize, word: usize) -> usize {
        let skeleton = self.skeleton;
        let upwards =
            || skeleton.upwards(skeleton.words[word].1).take_while(|&above| head < skeleton[above].words.start);
        let start = |phrase: usize| skeleton[phrase].words.start;
        let own_start = upwards().find(|&above| skeleton[above].role.is_some()).map_or(word, start);
        let skipped = upwards().filter(|&above| is_coordination(skeleton, above)).last().map_or(word, start)..own_start;
        let (mut sum, mut end) = (0, word);
        while end > head + 1 {
            let last = end - 1;
            let (start, weight) = match skipped.contains(&last) {
                true => (skipped.start, 0),
                false => self.coordinations[last].unwrap_or((last, self.referents(last))),
            };
            (sum, end) = (sum + weight, start);
        }
        sum
    }
}

fn running_sums(weights: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sum = 0;
    let sums = weights.map(|weight| {
        sum += weight;
        sum
    });
    [0].into_iter().chain(sums).collect()
}

/// The head word of each phrase: that of its unmarked child, unless that `gives_way`. A comma heads what follows it in
/// a list.
pub fn heads(skeleton: &Skeleton, gives_way: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut heads = Vec::with_capacity(skeleton.phrases.len());
    for phrase in &skeleton.phrases {
        heads.push(phrase.children.map_or(phrase.words.start, |[left, right]| {
            let is_list_comma = skeleton[left].role == Some(Role::Modifier) && skeleton[right].follows_comma;
            let is_only_left_marked = skeleton[left].role.is_some() && skeleton[right].role.is_none();
            heads[if gives_way(left) || (is_only_left_marked && !is_list_comma) { right } else { left }]
        }));
    }
    heads
}

fn lacks_conjunct(skeleton: &Skeleton, phrase: usize) -> bool {
    skeleton[phrase].category.needs().iter().any(|need| need.operator == Operator::C)
}

fn is_coordination(skeleton: &Skeleton, phrase: usize) -> bool {
    let starts_with_conjunct = |[left, _]: [usize; 2]| skeleton[left].role == Some(Role::Conjunct);
    skeleton[phrase].children.is_some_and(starts_with_conjunct) && !lacks_conjunct(skeleton, phrase)
}

fn coordinations(skeleton: &Skeleton, before: &[usize]) -> Vec<Option<(usize, usize)>> {
    let mut by_last_word = vec![None; skeleton.words.len()];
    // For each phrase, the weight of the heaviest conjunct that it has taken.
    let mut heaviest: Vec<usize> = Vec::with_capacity(skeleton.phrases.len());
    for (index, phrase) in skeleton.phrases.iter().enumerate() {
        let weight = |child: usize| match &skeleton[child] {
            conjunct if conjunct.role == Some(Role::Conjunct) => {
                before[conjunct.words.end] - before[conjunct.words.start]
            }
            _ if lacks_conjunct(skeleton, child) => heaviest[child],
            _ => 0,
        };
        heaviest.push(phrase.children.map_or(0, |[left, right]| weight(left).max(weight(right))));
        if is_coordination(skeleton, index) {
            by_last_word[phrase.words.end - 1] = Some((phrase.words.start, heaviest[index]));
        }
    }
    by_last_word
}
