//! The last step of a conversion: from a tree of goal categories to a derivation.
//!
//! A script gives each node its local category, and only those non-local needs that the node's parent deals with. The
//! inference rules then carry each non-local need from where it arises to where it is met.

use super::check::no_rule;
use super::needs::{self, surplus};
use super::steps::{Child, Gaps, Known, Premises};
use super::{FRAGMENTS, Rules};
use crate::category::Category;
use crate::penn;
use crate::tree::{Builder, Label, NodeId, Step, Tree};

/// Why a tree has no whole derivation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The same for every tree that fails in this way.
    pub cause: String,
    /// The words at fault.
    pub words: String,
}

impl Failure {
    pub(super) fn new(cause: String, tree: &Tree, node: NodeId) -> Self {
        let mut upwards = std::iter::successors(Some(node), |&node| tree.parent(node));
        let phrase = upwards.find(|&node| penn::word_nodes(tree, node).next().is_some());
        Self { cause, words: penn::excerpt(tree, phrase.unwrap_or(node)) }
    }
}

struct Deriver<'a> {
    rules: &'a Rules,
    steps: &'a mut Known,
    tree: &'a Tree,
    goals: &'a [Option<Category>],
    gaps: Gaps,
    derived: Vec<Option<Category>>,
    heights: Vec<usize>,
}

/// The derivation of a tree with goals, or its well-typed pieces and the first failure.
pub fn derive(rules: &Rules, tree: &Tree, goals: &[Option<Category>]) -> (Tree, Option<Failure>) {
    let with_shared_gaps = derive_with(rules, tree, goals, Gaps::Shared);
    // Like gaps have one filler, unless that leaves another filler with none.
    let with_gaps_apart = with_shared_gaps.1.is_some().then(|| derive_with(rules, tree, goals, Gaps::Apart));
    with_gaps_apart.filter(|(_, failure)| failure.is_none()).unwrap_or(with_shared_gaps)
}

fn derive_with(rules: &Rules, tree: &Tree, goals: &[Option<Category>], gaps: Gaps) -> (Tree, Option<Failure>) {
    let (n_nodes, steps) = (tree.arena_len(), &mut *rules.steps.known());
    let (derived, heights) = (vec![None; n_nodes], vec![0; n_nodes]);
    let (mut deriver, mut failure) = (Deriver { rules, steps, tree, goals, gaps, derived, heights }, None);
    for node in tree.postorder(tree.root()) {
        match deriver.derive(node).and_then(|category| deriver.within_depth(node, category)) {
            Ok(category) => deriver.derived[node.index()] = category,
            Err(cause) => _ = failure.get_or_insert_with(|| Failure::new(cause, tree, node)),
        }
    }
    let root = deriver.derived[tree.root().index()];
    if failure.is_none() && root != Some(rules.root) {
        let cause = root.map_or("the root gets no category".into(), |root| format!("the root is `{root}`"));
        failure = Some(Failure::new(cause, tree, tree.root()));
    }
    (deriver.write(failure.is_none()), failure)
}

impl Deriver<'_> {
    fn goal(&self, node: NodeId) -> Option<Category> {
        self.goals.get(node.index()).copied().flatten().filter(|_| !self.tree.is_word(node))
    }

    /// The node's full category; nothing if it has no goal or a child has failed.
    fn derive(&mut self, node: NodeId) -> Result<Option<Category>, String> {
        let tree = self.tree;
        let Some(goal) = self.goal(node) else { return Ok(None) };
        if tree.is_preterminal(node) {
            return Ok(Some(goal));
        }
        let mut children = smallvec::SmallVec::<[Child; 2]>::new();
        for child in tree.children(node) {
            let Some(child_goal) = self.goal(child) else {
                return Err(format!(
                    "no production makes `{goal}` of a phrase that starts with {}",
                    Label::new(tree.label(child)).category()
                ));
            };
            let Some(category) = self.derived[child.index()] else { return Ok(None) };
            children.push(Child { full: category, goal: child_goal });
        }
        let premises = match children[..] {
            [] => return Err(format!("no word is left to be `{goal}`")),
            [first] | [first, _] => Premises { goal, first, second: children.get(1).copied(), gaps: self.gaps },
            _ => return Err(format!("`{goal}` has {} children", children.len())),
        };
        let result = *self.steps.entry(premises).or_insert_with(|| conclude(self.rules, premises));
        result.map(Some).ok_or_else(|| no_rule(goal, &Vec::from_iter(children.iter().map(|child| child.full))))
    }

    /// Refuses a node too high to be read back, even under `FRAGMENTS`.
    fn within_depth(&mut self, node: NodeId, category: Option<Category>) -> Result<Option<Category>, String> {
        if self.tree.arena_len() < penn::MAX_DEPTH {
            return Ok(category);
        }
        let below = self.tree.children(node).map(|child| self.heights[child.index()]).max().unwrap_or(0);
        let is_repeat = self.tree.only_child(node).is_some_and(|child| self.derived[child.index()] == category);
        self.heights[node.index()] = below + usize::from(category.is_some() && !is_repeat);
        match category.is_some() && self.heights[node.index()] >= penn::MAX_DEPTH {
            true => Err(format!("the derivation would reach the limit of {} levels", penn::MAX_DEPTH)),
            false => Ok(category),
        }
    }

    /// The derived nodes, without those that only repeat their child.
    fn write(&self, is_whole: bool) -> Tree {
        let tree = self.tree;
        let derived = |node: NodeId| self.derived[node.index()];
        let shown =
            |node| derived(node).filter(|_| tree.only_child(node).is_none_or(|child| derived(child) != derived(node)));
        let mut builder = Builder::with_room_for(tree);
        if !is_whole {
            builder.open(FRAGMENTS);
        }
        for step in tree.walk(tree.root()) {
            match step {
                Step::Enter(word) if tree.is_word(word) => match tree.parent(word).and_then(derived) {
                    Some(_) => builder.word(tree.label(word)),
                    None if penn::is_empty_element(tree, word) => {}
                    None => add_unknown_word(&mut builder, self.rules, tree.label(word)),
                },
                Step::Enter(node) => shown(node).into_iter().for_each(|category| builder.open(category.as_str())),
                Step::Leave(node) => shown(node).into_iter().for_each(|_| builder.close()),
            }
        }
        builder.finish()
    }
}

/// A node's full category, if a rule makes it.
fn conclude(rules: &Rules, Premises { goal, first, second, gaps }: Premises) -> Option<Category> {
    let inferences = match second {
        None if surplus(first.full, goal).is_some() => return Some(first.full),
        None => rules.unary(first.full),
        Some(second) => rules.binary(first.full, second.full),
    };
    let inherited =
        [Some(first), second].map(|child| child.and_then(|child| surplus(child.full, child.goal)).unwrap_or_default());
    let made_with = |gaps: Gaps| {
        let expected = gaps.join(goal.non_local_needs(), &gaps.join(&inherited[0], &inherited[1]));
        let fits =
            |result: &Category| result.local() == goal.local() && needs::same(result.non_local_needs(), &expected);
        inferences.iter().map(|(_, result)| *result).find(fits)
    };
    // Conjuncts always share their gaps, and two gaps of one word never do.
    [gaps, Gaps::Shared, Gaps::Apart].into_iter().find_map(made_with)
}

/// Each word as a fragment of its own.
pub fn loose_words(rules: &Rules, tree: &Tree) -> Tree {
    let mut builder = Builder::default();
    builder.open(FRAGMENTS);
    penn::words(tree).for_each(|word| add_unknown_word(&mut builder, rules, word));
    builder.finish()
}

fn add_unknown_word(builder: &mut Builder, rules: &Rules, word: &str) {
    builder.open(rules.unknown_word.as_str());
    builder.word(word);
    builder.close();
}
