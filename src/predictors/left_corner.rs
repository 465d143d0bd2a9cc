//! The states of a left-corner parser that builds the tree without its punctuation and unary nodes.

use std::ops::Range;

use super::settings::{Settings, Verbs};
use crate::category::Operator;
use crate::gcg::Skeleton;

/// What the parser does at a word.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The word's weight as a referent, with light verbs and with heavy ones.
    pub referents: [usize; 2],
    /// Whether the word ends a constituent, so that there is no fork.
    pub ends_constituent: bool,
    pub joins: bool,
    pub depth: usize,
    pub starts_embedding: bool,
    pub ends_embedding: bool,
    /// The words of the embedding, and of the constituent, that end here.
    pub embedding: Range<usize>,
    pub constituent: Range<usize>,
}

pub fn states(settings: &Settings, skeleton: &Skeleton) -> Vec<State> {
    let depths = depths(skeleton);
    let n_non_local = |phrase: usize| skeleton[phrase].category.non_local_needs().len();
    let is_right = |phrase| skeleton.left_sister(phrase).is_some();
    let mut states: Vec<State> = Vec::with_capacity(skeleton.words.len());
    for &(word, leaf) in &skeleton.words {
        // The lowest phrase that the word does not finish, and the child that it still awaits.
        let open = skeleton.upwards(leaf).find(|&phrase| !is_right(phrase)).and_then(|phrase| skeleton[phrase].parent);
        let open = open.and_then(|parent| Some((parent, skeleton[parent].children?[1])));
        let depth = open.map_or(1, |(_, awaited)| depths[awaited]);
        let earlier_depth = states.last().map_or(0, |state| state.depth);
        let awaits_gap = open.is_some_and(|(parent, awaited)| n_non_local(awaited) > n_non_local(parent));
        let category = skeleton[leaf].category;
        let is_old = category.primitive() == settings.noun && settings.is_pronoun(word, str::eq);
        let is_counted = !is_old && category.primitive() != settings.inverted;
        let mut state = State {
            referents: [Verbs::Light, Verbs::Heavy]
                .map(|verbs| usize::from(is_counted) * settings.referents(category, verbs)),
            ends_constituent: is_right(leaf),
            joins: open.is_none_or(|(parent, _)| is_right(parent)),
            depth,
            starts_embedding: depth > earlier_depth || (awaits_gap && depth == earlier_depth),
            ends_embedding: depth < earlier_depth,
            ..State::default()
        };
        if state.ends_embedding {
            state.embedding = run_before(&states, |at| states[at].depth > depth);
        }
        if state.ends_constituent {
            let level = depth + usize::from(state.ends_embedding);
            let ends_another = |at: usize| states[at].ends_constituent && at > 0 && states[at - 1].depth <= level;
            state.constituent = run_before(&states, |at| states[at].depth >= level && !ends_another(at));
        }
        states.push(state);
    }
    states
}

/// The next word, with the unbroken run of words before it that belong.
fn run_before(states: &[State], belongs: impl Fn(usize) -> bool) -> Range<usize> {
    (0..states.len()).rfind(|&at| !belongs(at)).map_or(0, |at| at + 1)..states.len() + 1
}

/// The depth of the parser's store while it awaits each phrase: the right children of left children, from the phrase up.
fn depths(skeleton: &Skeleton) -> Vec<usize> {
    let mut depths = vec![0; skeleton.phrases.len()];
    for (index, phrase) in skeleton.phrases.iter().enumerate().rev() {
        let Some([left, right]) = phrase.children else { continue };
        // modelblocks counts a stored non-local need at the bottom of the store as a level. A question that has become
        // an utterance had one.
        let is_question = skeleton[left].category.non_local_needs().iter().any(|need| need.operator == Operator::I);
        let stores_need = depths[index] == 0 && (is_question || !phrase.category.non_local_needs().is_empty());
        let opens_level = skeleton.left_sister(index).is_none();
        depths[left] = depths[index];
        depths[right] = depths[index] + usize::from(opens_level) + usize::from(stores_need);
    }
    depths
}
