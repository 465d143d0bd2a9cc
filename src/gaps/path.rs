//! The way from a gap up to its filler: the clauses that it crosses, and the islands that it leaves.

use super::{Describer, Island};
use crate::category::{Category, Operator};
use crate::gcg::{Rule, Rules, Side, Typing};
use crate::tree::{NodeId, Tree};

/// A derivation, with the word that heads each of its phrases.
pub struct Phrases<'a> {
    pub tree: &'a Tree,
    pub typing: &'a Typing,
    pub rules: &'a Rules,
    /// The node over that word, by [`NodeId::index`].
    tags: Vec<NodeId>,
}

/// What a phrase is to the phrase above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Its head, or the complement of a function word.
    Head,
    Conjunct,
    /// A conjunct that need not have the gaps of the others.
    LoneConjunct,
    Subject,
    Complement,
    Modifier,
}

#[derive(Default)]
pub struct Path {
    pub n_clauses: usize,
    pub n_finite_clauses: usize,
    /// Both from the inside out.
    pub verbs: Vec<NodeId>,
    pub islands: Vec<Island>,
}

impl<'a> Phrases<'a> {
    pub fn new(tree: &'a Tree, typing: &'a Typing, rules: &'a Rules) -> Self {
        let mut tags = vec![tree.root(); tree.arena_len()];
        for node in tree.postorder(tree.root()) {
            // A coordination goes by its first conjunct.
            let head = match typing.rule(node) {
                Some(Rule::FirstConjunct | Rule::MiddleConjunct) => tree.first_child(node),
                Some(rule) if rule == Rule::LastConjunct || rule.head() == Side::Right => tree.last_child(node),
                Some(_) => tree.first_child(node),
                None => None,
            };
            tags[node.index()] = head.map_or(node, |head| tags[head.index()]);
        }
        Self { tree, typing, rules, tags }
    }

    pub fn category(&self, node: NodeId) -> Category {
        self.typing.category(node).expect("the derivation has been checked")
    }

    /// The node over the word that heads a phrase.
    pub fn tag(&self, node: NodeId) -> NodeId {
        self.tags[node.index()]
    }

    /// The word that heads a phrase, and its category.
    pub fn head(&self, node: NodeId) -> (&'a str, Category) {
        let tag = self.tag(node);
        (self.tree.first_child(tag).map_or("", |word| self.tree.label(word)), self.category(tag))
    }

    pub fn sister(&self, node: NodeId) -> Option<NodeId> {
        self.tree.next_sibling(node).or_else(|| self.tree.previous_sibling(node))
    }

    /// A node and those above it, as far as they are part of the derivation.
    pub fn upwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.tree.parent(node).filter(|&up| self.typing.rule(up).is_some()))
    }

    /// The arguments that a phrase takes on its right, nearest first, up to a phrase above it.
    pub fn later_arguments(&self, node: NodeId, top: NodeId) -> impl Iterator<Item = NodeId> {
        let spine = self.upwards(node).take_while(move |&up| up != top && self.tag(up) == self.tag(node));
        let takes = |up: &NodeId| {
            self.tree.parent(*up).and_then(|it| self.typing.rule(it)) == Some(Rule::Argument(Side::Right))
        };
        spine.filter(takes).filter_map(|up| self.tree.next_sibling(up))
    }

    pub fn link(&self, node: NodeId) -> Link {
        let rule = self.tree.parent(node).and_then(|parent| self.typing.rule(parent));
        let Some((rule, sister)) = rule.zip(self.sister(node)) else { return Link::Head };
        let side = if self.tree.next_sibling(node).is_some() { Side::Left } else { Side::Right };
        let (word, category) = self.head(sister);
        let is_function_word = || self.rules.function_words.contains(word, category);
        let is_noun = self.category(node).local() == self.rules.noun;
        // Such as *whether*, which takes a clause and makes one.
        let is_subordinator =
            !is_noun && category.local().needs().len() == 1 && category.primitive() != self.rules.noun;
        match rule {
            Rule::FirstConjunct | Rule::MiddleConjunct | Rule::LastConjunct => Link::Conjunct,
            _ if side == rule.head() => Link::Head,
            Rule::Argument(_) if self.rules.uneven_conjunctions.contains(word, category) => Link::LoneConjunct,
            Rule::Argument(_) if is_noun && (side == Side::Left || is_function_word()) => Link::Subject,
            Rule::Argument(_) if is_function_word() || is_subordinator => Link::Head,
            Rule::Argument(_) | Rule::Filler(..) => Link::Complement,
            _ => Link::Modifier,
        }
    }

    /// Whether a clause is an embedded question or a free relative.
    fn is_wh_clause(&self, clause: NodeId, functor: Category) -> bool {
        let takes_gap = functor.local().split().is_some_and(|(_, need)| !need.operand.non_local_needs().is_empty());
        (takes_gap && functor.primitive() == self.rules.noun)
            || self.category(clause).non_local_needs().iter().any(|need| need.operator == Operator::I)
    }
}

impl Describer {
    /// What happens as each of the nodes, from the lowest, joins the phrase above it.
    pub(super) fn path(&self, phrases: &Phrases, nodes: impl Iterator<Item = NodeId>) -> Path {
        let mut path = Path::default();
        // Whether the phrase so far is a clause and a finite one; and whether it holds one that no verb has taken yet.
        let (mut clause, mut awaits_verb) = (None, false);
        for node in nodes {
            clause = self.finiteness(phrases.category(node)).or(clause);
            let (link, Some(sister)) = (phrases.link(node), phrases.sister(node)) else { continue };
            path.islands.extend((link == Link::LoneConjunct).then_some(Island::Conjunct));
            if matches!(link, Link::Head | Link::Conjunct | Link::LoneConjunct) {
                continue;
            }
            let (taker, leaves_clause) = (phrases.category(sister), clause.is_some());
            let is_nominal = taker.primitive() == phrases.rules.noun;
            path.n_clauses += usize::from(leaves_clause);
            path.n_finite_clauses += usize::from(clause.take() == Some(true));
            awaits_verb |= leaves_clause;
            path.islands.extend(match link {
                Link::Subject => Some(Island::Subject),
                _ if leaves_clause && phrases.is_wh_clause(node, taker) => Some(Island::WhClause),
                _ if leaves_clause && is_nominal => Some(Island::ComplexNounPhrase),
                Link::Modifier if awaits_verb && !is_nominal => Some(Island::Adjunct),
                _ => None,
            });
            let (word, category) = phrases.head(sister);
            if awaits_verb && !is_nominal && !self.prepositions.contains(word, category) {
                path.verbs.push(phrases.tag(sister));
                awaits_verb = false;
            }
        }
        path
    }
}
