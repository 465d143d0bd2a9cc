//! What a pattern needs of the labels around the node where it matches. Most nodes can be ruled out by that alone.

use super::compiled::Pattern;
use super::label::LabelTest;
use super::relation::{Path, Reach, Relation};
use super::syntax::{self, Atom, Constraint, Node};
use super::verdicts::{Probe, Verdict, Verdicts};
use crate::tree::{NodeId, Tree};

/// A condition on one node.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Need {
    Label { probe: Probe, is_negated: bool },
    Leaf(bool),
    All(Vec<Need>),
    Either(Vec<Need>),
}

impl Need {
    pub const NOTHING: Self = Self::All(Vec::new());

    /// Whether it may hold of some node of this one's class.
    pub fn may_hold(&self, verdicts: &mut Verdicts, tree: &Tree, node: NodeId) -> bool {
        match self {
            Self::Label { probe, is_negated } => {
                verdicts.get(probe, tree, node) != if *is_negated { Verdict::Yes } else { Verdict::No }
            }
            Self::Leaf(is_leaf) => *is_leaf == tree.is_leaf(node),
            Self::All(parts) => parts.iter().all(|part| part.may_hold(verdicts, tree, node)),
            Self::Either(parts) => parts.iter().any(|part| part.may_hold(verdicts, tree, node)),
        }
    }

    fn for_each_probe(&mut self, visit: &mut impl FnMut(&mut Probe)) {
        match self {
            Self::Label { probe, .. } => visit(probe),
            Self::Leaf(_) => {}
            Self::All(parts) | Self::Either(parts) => parts.iter_mut().for_each(|part| part.for_each_probe(visit)),
        }
    }

    /// Whether it can rule out a word, or most phrases.
    fn is_telling(&self) -> bool {
        match self {
            Self::Label { is_negated, .. } => !is_negated,
            Self::Leaf(_) => false,
            Self::All(parts) => parts.iter().any(Self::is_telling),
            Self::Either(parts) => parts.iter().all(Self::is_telling),
        }
    }
}

/// Conditions that every match meets. Each list names nodes that must exist, which need not differ.
#[derive(Clone)]
pub struct Sketch {
    pub own: Need,
    /// Of the parent, if there is one.
    pub parent: Need,
    pub has_parent: bool,
    pub every_child: Need,
    pub children: Vec<Need>,
    pub sisters: Vec<Need>,
    /// Anywhere else in the tree.
    pub others: Vec<Need>,
}

impl Default for Sketch {
    fn default() -> Self {
        let ([own, parent, every_child], [children, sisters, others]) = ([Need::NOTHING; 3], Default::default());
        Self { own, parent, has_parent: false, every_child, children, sisters, others }
    }
}

impl Pattern {
    pub(super) fn sketch(&self) -> Sketch {
        let roots = syntax::parse(self.as_str()).ok().expect("the pattern was compiled from this text");
        let mut sketch = Sketch::either(roots.iter().map(Sketch::of_node).collect());
        sketch.children.sort_by_key(|need| !need.is_telling());
        sketch.sisters.sort_by_key(|need| !need.is_telling());
        sketch.others.retain(Need::is_telling);
        sketch
    }
}

enum Site {
    Itself,
    Parent,
    Child,
    Descendant,
    Sister,
    Elsewhere,
}

impl Site {
    fn of(symbol: &str, number: Option<&str>) -> Self {
        match Relation::parse(symbol, number) {
            Ok(Relation::Itself) => Self::Itself,
            Ok(Relation::Parent | Relation::ParentAt(..) | Relation::Up(_, Reach::One)) => Self::Parent,
            Ok(Relation::Children | Relation::Child(..) | Relation::Down(Path::Edge(_) | Path::Unary, Reach::One)) => {
                Self::Child
            }
            Ok(Relation::Descendants | Relation::Down(..)) => Self::Descendant,
            Ok(Relation::Sisters | Relation::SistersOn(_) | Relation::NextSister(_)) => Self::Sister,
            _ => Self::Elsewhere,
        }
    }
}

impl Sketch {
    pub(super) fn for_each_probe(&mut self, visit: &mut impl FnMut(&mut Probe)) {
        let Self { own, parent, every_child, children, sisters, others, .. } = self;
        let needs = [own, parent, every_child].into_iter().chain(children).chain(sisters).chain(others);
        needs.for_each(|need| need.for_each_probe(visit));
    }

    fn of_node(node: &Node) -> Self {
        let own = match node.description.groups.is_empty() || !node.description.is_negated {
            true => label_need(&node.description, node.description.is_negated),
            false => None,
        };
        let own = Self { own: own.unwrap_or(Need::NOTHING), ..Self::default() };
        node.constraints.iter().map(Self::of_constraint).fold(own, Self::and)
    }

    fn of_constraint(constraint: &Constraint) -> Self {
        match constraint {
            Constraint::Related { symbol, number, node } => Self::of_node(node).seen_as(Site::of(symbol, *number)),
            Constraint::Chained { node, .. } => Self::of_node(node).seen_as(Site::Elsewhere),
            Constraint::Children(nodes) => {
                nodes.iter().map(|node| Self::of_node(node).seen_as(Site::Child)).fold(Self::default(), Self::and)
            }
            Constraint::All(parts) => parts.iter().map(Self::of_constraint).fold(Self::default(), Self::and),
            Constraint::Any(parts) => Self::either(parts.iter().map(Self::of_constraint).collect()),
            Constraint::Not(inner) => Self::of_denial(inner).unwrap_or_default(),
            Constraint::Optional(..) => Self::default(),
        }
    }

    /// A denial tells something only if a label alone would satisfy what it denies.
    fn of_denial(constraint: &Constraint) -> Option<Self> {
        let Constraint::Related { symbol, number: None, node } = constraint else { return None };
        let is_bare = node.constraints.is_empty() && node.description.groups.is_empty();
        let unlike = label_need(&node.description, !node.description.is_negated).filter(|_| is_bare)?;
        let is_impossible = matches!(&unlike, Need::Either(none) if none.is_empty());
        Some(match Relation::parse(symbol, None).ok()? {
            Relation::Itself => Self { own: unlike, ..Self::default() },
            Relation::Parent => Self { parent: unlike, ..Self::default() },
            Relation::Children if is_impossible => Self { own: Need::Leaf(true), ..Self::default() },
            Relation::Children => Self { every_child: unlike, ..Self::default() },
            _ => return None,
        })
    }

    /// What a node needs, if the sketched node stands at that site from it.
    fn seen_as(self, site: Site) -> Self {
        let parent = self.has_parent.then_some(&self.parent);
        let sisters = self.sisters.iter().filter(|_| !matches!(site, Site::Child));
        let mut others = Vec::from_iter(self.children.iter().chain(sisters).chain(parent).chain(&self.others).cloned());
        match site {
            Site::Itself => self,
            Site::Parent => Self { parent: self.own, has_parent: true, others, ..Self::default() },
            Site::Child => {
                let children = [vec![self.own], self.sisters].concat();
                Self { own: Need::Leaf(false), children, others, ..Self::default() }
            }
            Site::Sister => Self { sisters: vec![self.own], others, ..Self::default() },
            Site::Descendant | Site::Elsewhere => {
                others.push(self.own);
                let own = if matches!(site, Site::Descendant) { Need::Leaf(false) } else { Need::NOTHING };
                Self { own, others, ..Self::default() }
            }
        }
    }

    fn and(self, other: Self) -> Self {
        let both = |first, second: Need| match first {
            first if second == Need::NOTHING => first,
            Need::All(none) if none.is_empty() => second,
            Need::All(parts) => Need::All([parts, vec![second]].concat()),
            first => Need::All(vec![first, second]),
        };
        Self {
            own: both(self.own, other.own),
            parent: both(self.parent, other.parent),
            has_parent: self.has_parent || other.has_parent,
            every_child: both(self.every_child, other.every_child),
            children: [self.children, other.children].concat(),
            sisters: [self.sisters, other.sisters].concat(),
            others: [self.others, other.others].concat(),
        }
    }

    /// Of a list of needs, one remains if each alternative has one.
    fn either(mut all: Vec<Self>) -> Self {
        if all.len() == 1 {
            return all.remove(0);
        }
        let any = |need: fn(&Self) -> &Need| Need::Either(all.iter().map(need).cloned().collect());
        let one_of = |list: fn(&Self) -> &Vec<Need>| {
            let best = |sketch| list(sketch).iter().min_by_key(|need| !need.is_telling()).cloned();
            Vec::from_iter(all.iter().map(best).collect::<Option<_>>().map(Need::Either))
        };
        Self {
            own: any(|sketch| &sketch.own),
            parent: any(|sketch| &sketch.parent),
            has_parent: all.iter().all(|sketch| sketch.has_parent),
            every_child: any(|sketch| &sketch.every_child),
            children: one_of(|sketch| &sketch.children),
            sisters: one_of(|sketch| &sketch.sisters),
            others: one_of(|sketch| &sketch.others),
        }
    }
}

/// None if more than a label decides.
fn label_need(description: &syntax::Description, is_negated: bool) -> Option<Need> {
    let test = match description.atom {
        Atom::Names("__") => return Some(if is_negated { Need::Either(Vec::new()) } else { Need::NOTHING }),
        Atom::Names("_ROOT_") | Atom::Same(_) | Atom::Like(_) => return None,
        Atom::Names(names) => LabelTest::names(names),
        Atom::Regex(text) => LabelTest::regex(&text[1..text.len() - 1]).ok()?,
    };
    Some(Need::Label { probe: Probe::new(test, description.is_basic), is_negated })
}
