//! The inference rules.
//!
//! Local needs are met by a neighbour. Non-local needs go from both children to the parent until a rule discharges
//! them. A gap that both children have is one gap of the parent, or two if they have different fillers.

use serde::Deserialize;
use smallvec::SmallVec;

use super::lexicon::WordClasses;
use super::needs::{self, surplus, without};
use super::steps::Steps;
use super::type_change::TypeChange;
use crate::category::{Category, Need, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

/// One step of a derivation. A [`Side`] says where the child that is not the head stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// `Y  X-aY => X` and `X-bY  Y => X`, and likewise with `-d`
    Argument(Side),
    /// `Z-aN  X => X` and `X  Z-aN => X`
    Modifier(Side),
    Punctuation(Side),
    /// `X-cX-dX  Y => Y-cY`
    LastConjunct,
    /// `Y  Y-cY => Y-cY`
    MiddleConjunct,
    /// `Y  Y-cY => Y`
    FirstConjunct,
    /// `Y  X-gY => X` and `X-hY  Y => X`
    Filler(Side, Need),
    /// `N  V-gN => N`
    BareRelative(Need),
    /// `N  V-rN => N` and `V  V-rV => V`
    Relative(Need),
    /// `X-bY => X-gY`, and likewise from `-a` and to `-h` and `-v`
    ArgumentGap(Need),
    /// `X => X-g{R-aN}`, and likewise to `-h`
    ModifierGap(Need),
    /// The type-changing rule at this position in the grammar's list.
    TypeChange(usize),
}

impl Rule {
    /// Which child of a binary step is its head. A coordination is headed by its conjunction.
    pub fn head(self) -> Side {
        match self {
            Self::Argument(other) | Self::Modifier(other) | Self::Punctuation(other) | Self::Filler(other, _) => {
                if other == Side::Left {
                    Side::Right
                } else {
                    Side::Left
                }
            }
            Self::MiddleConjunct | Self::FirstConjunct => Side::Right,
            _ => Side::Left,
        }
    }
}

/// Every step that one or two categories allow, with its result. No result occurs twice.
pub type Inferences = SmallVec<[(Rule, Category); 4]>;

/// The inference rules, with the categories and the words that a language gives them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The category of a whole sentence.
    pub root: Category,
    /// The category of a word that nothing is known about.
    pub unknown_word: Category,
    /// Words that any text of the language is full of.
    #[serde(default)]
    pub(super) common_words: Vec<String>,
    pub conjunction: Category,
    pub(crate) noun: Category,
    pub(super) determiner: Category,
    pub(crate) noun_modifier: Category,
    pub(super) other_modifier: Category,
    relative_clauses: Vec<Category>,
    /// What can be an antecedent besides a noun phrase. With no list, anything can.
    clausal_antecedents: Option<Vec<Category>>,
    #[serde(default)]
    pub(super) small_clauses: Vec<Category>,
    /// After an adverbial word, they take their subject from the clause that it modifies.
    #[serde(default)]
    pub(super) controlled_clauses: Vec<Category>,
    pub(super) type_changes: Vec<TypeChange>,
    /// They pass on the head of their last argument.
    #[serde(default)]
    pub(crate) function_words: WordClasses,
    /// They share their subject with their complement even when they have an object.
    #[serde(default)]
    pub(super) subject_control: WordClasses,
    /// They make a free relative of what has the form of a question.
    #[serde(default)]
    pub(super) free_relative_words: WordClasses,
    /// They fill the gap in their clause with the word that they modify.
    #[serde(default)]
    pub(super) comparative_words: WordClasses,
    /// Their last two arguments are conjuncts.
    #[serde(default)]
    pub(crate) uneven_conjunctions: WordClasses,
    #[serde(skip)]
    pub(super) steps: Steps,
}

impl Rules {
    /// What two neighbours can make.
    pub fn binary(&self, left: Category, right: Category) -> Inferences {
        self.combine(left, right, |need| self.is_antecedent(left, need))
    }

    /// What two neighbours make in a stored derivation. Those of version 0.1 give a relative clause any antecedent.
    pub(super) fn binary_as_stored(&self, left: Category, right: Category) -> Inferences {
        self.combine(left, right, |need| need.operand == self.noun || self.is_antecedent(left, need))
    }

    fn is_antecedent(&self, phrase: Category, need: Need) -> bool {
        match &self.clausal_antecedents {
            Some(_) if need.operand == self.noun => phrase.primitive() == self.noun,
            Some(clauses) => clauses.contains(&phrase.local()),
            None => true,
        }
    }

    fn combine(&self, left: Category, right: Category, left_is_antecedent: impl Fn(Need) -> bool) -> Inferences {
        let mut found = Inferences::new();
        let mut infer = |rule, local: Category, from_left: &[Need], from_right: &[Need]| {
            let is_coordination = matches!(rule, Rule::FirstConjunct | Rule::MiddleConjunct);
            let can_differ = !is_coordination && from_left.iter().any(|need| from_right.contains(need));
            let apart = can_differ.then(|| needs::apart(from_left, from_right));
            for needs in [needs::shared(from_left, from_right)].into_iter().chain(apart) {
                let result = local.with_needs(needs);
                if found.iter().all(|&(_, known)| known != result) {
                    found.push((rule, result));
                }
            }
        };
        let (left_local, right_local) = (left.local(), right.local());
        let (p, q) = (left.non_local_needs(), right.non_local_needs());

        if right.is_punctuation() {
            infer(Rule::Punctuation(Side::Right), left_local, p, q);
            return found;
        }
        if left.is_punctuation() {
            infer(Rule::Punctuation(Side::Left), right_local, p, q);
            return found;
        }

        if let Some((result, need)) = right_local.split() {
            if need.operator == Operator::A
                && let Some(p) = surplus(left, need.operand)
            {
                infer(Rule::Argument(Side::Left), result, &p, q);
            }
            if need.operator == Operator::C && need.operand == left_local && needs::same(p, q) {
                infer(Rule::FirstConjunct, result, p, q);
                infer(Rule::MiddleConjunct, right_local, p, q);
            }
        }
        if let Some((result, need)) = left_local.split()
            && matches!(need.operator, Operator::B | Operator::D)
            && left != self.conjunction
            && let Some(q) = surplus(right, need.operand)
        {
            infer(Rule::Argument(Side::Right), result, p, &q);
        }
        if left == self.conjunction && right_local.needs().iter().all(|need| need.operator != Operator::C) {
            infer(Rule::LastConjunct, right_local.needing(Operator::C, right_local), p, q);
        }

        if left_local == self.modifier_of(right) {
            infer(Rule::Modifier(Side::Left), right_local, p, q);
        }
        // Of two adverbials the second is the head, so what follows an adverbial and modifies it is adjectival.
        let follower = if left_local == self.other_modifier { self.noun_modifier } else { self.modifier_of(left) };
        if right_local == follower {
            infer(Rule::Modifier(Side::Right), left_local, p, q);
        }

        let is_relative = self.relative_clauses.contains(&right_local);
        for &need in q.iter().rev() {
            let q = without(q, &[need]);
            if need.operator == Operator::G {
                if let Some(p) = surplus(left, need.operand) {
                    infer(Rule::Filler(Side::Left, need), right_local, &p, &q);
                }
                let fits_noun = [self.noun, self.noun_modifier, self.other_modifier].contains(&need.operand);
                if is_relative && fits_noun && left.primitive() == self.noun {
                    infer(Rule::BareRelative(need), left_local, p, &q);
                }
            }
            if need.operator == Operator::R && is_relative && left_is_antecedent(need) {
                infer(Rule::Relative(need), left_local, p, &q);
            }
        }
        for &need in p.iter().rev().filter(|need| need.operator == Operator::H) {
            if let Some(q) = surplus(right, need.operand) {
                infer(Rule::Filler(Side::Right, need), left_local, &without(p, &[need]), &q);
            }
        }
        found
    }

    /// What a category can become.
    pub fn unary(&self, child: Category) -> Inferences {
        let changes = self.type_changes.iter().enumerate();
        let mut found: Inferences = changes
            .filter_map(|(index, change)| Some((Rule::TypeChange(index), change.apply(child)?.result)))
            .collect();
        if child.is_punctuation() || child == self.conjunction {
            return found;
        }
        let inherited = child.non_local_needs();
        let mut introduce = |rule: fn(Need) -> Rule, local: Category, operator, operand| {
            let gap = Need { operator, operand };
            if needs::has_room(inherited, gap) {
                found.push((rule(gap), local.with_needs(inherited.iter().copied().chain([gap]))));
            }
        };
        if let Some((result, need)) = child.local().split() {
            let operators: &[Operator] = match need.operator {
                Operator::A => &[Operator::G],
                Operator::B => &[Operator::G, Operator::H, Operator::V],
                _ => &[],
            };
            operators.iter().for_each(|&operator| introduce(Rule::ArgumentGap, result, operator, need.operand));
        }
        let modifiers = [self.other_modifier, self.noun_modifier];
        for &modifier in &modifiers[..if child.primitive() == self.noun { 2 } else { 1 }] {
            introduce(Rule::ModifierGap, child.local(), Operator::G, modifier);
            introduce(Rule::ModifierGap, child.local(), Operator::H, modifier);
        }
        found
    }

    pub(super) fn is_adverbial(&self, category: Category) -> bool {
        category.primitive() == self.other_modifier.primitive()
    }

    /// The need for a subject, which in a modifier is the need for what it modifies.
    pub(super) fn subject(&self) -> Need {
        Need { operator: Operator::A, operand: self.noun }
    }

    /// Whether a change of type lets a noun modify another, as in *pet food shop*.
    #[cfg(feature = "neural")]
    pub(crate) fn is_noun_as_modifier(&self, from: Category, to: Category) -> bool {
        from.primitive() == self.noun && from != self.noun && to == self.noun_modifier
    }

    fn modifier_of(&self, head: Category) -> Category {
        if head.primitive() == self.noun { self.noun_modifier } else { self.other_modifier }
    }

    /// The rule's usual short name.
    pub fn name(&self, rule: Rule) -> &str {
        match rule {
            Rule::Argument(Side::Left) => "Aa",
            Rule::Argument(Side::Right) => "Ab",
            Rule::Modifier(Side::Left) | Rule::Punctuation(Side::Left) => "Ma",
            Rule::Modifier(Side::Right) | Rule::Punctuation(Side::Right) => "Mb",
            Rule::FirstConjunct => "Ca",
            Rule::MiddleConjunct => "Cb",
            Rule::LastConjunct => "Cc",
            Rule::Filler(Side::Left, need) if need.operand == self.other_modifier => "F-mod",
            Rule::Filler(Side::Left, _) => "F-arg",
            Rule::Filler(Side::Right, _) => "H",
            Rule::BareRelative(_) => "F-bare",
            Rule::Relative(_) => "R",
            Rule::ArgumentGap(need) | Rule::ModifierGap(need) if need.operator == Operator::H => "H-intro",
            Rule::ArgumentGap(_) => "Ga",
            Rule::ModifierGap(_) => "Gb",
            Rule::TypeChange(index) => &self.type_changes[index].name,
        }
    }
}
