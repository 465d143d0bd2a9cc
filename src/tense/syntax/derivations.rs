//! Derivations, which have categories in place of tags.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::category::Category;
use crate::gcg::{Fault, Grammar, Rule, Side};
use crate::tense::language::{Form, Forms};
use crate::tense::sentence::{Role, Word};
use crate::tense::{Language, Sentence};
use crate::tree::Tree;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DerivationRules {
    forms: FxHashMap<Category, Vec<Form>>,
    predicative: Category,
    noun: Category,
    question: Category,
    complementizers: Vec<Category>,
    clauses: Vec<Category>,
    predicates: Vec<Category>,
}

/// A phrase: its category, the position of its head word, and whether a function word has given way to that word.
#[derive(Clone, Copy)]
struct Sign {
    category: Category,
    head: usize,
    has_function_word: bool,
    /// Whether a subordinator has, so that no verb before it is its auxiliary.
    is_closed: bool,
}

impl Language {
    pub fn read_derivation(&self, derivation: &Tree) -> Result<Sentence, Fault> {
        let typing = Grammar::english().rules().check(derivation);
        typing.faults.first().cloned().map_or(Ok(()), Err)?;
        let (mut words, mut signs) = (Vec::new(), Vec::<Sign>::new());
        for node in typing.pieces.iter().flat_map(|&piece| derivation.postorder(piece)) {
            let (Some(category), Some(child)) = (typing.category(node), derivation.last_child(node)) else { continue };
            let mut pop = || signs.pop().expect("children are read before their parent");
            let sign = match typing.rule(node) {
                Some(_) if derivation.only_child(node).is_some() => pop(),
                Some(rule) => {
                    let right = pop();
                    self.join(rule, pop(), right, &mut words)
                }
                None => {
                    let text = derivation.label(child);
                    let forms = self.category_forms(text, category);
                    words.push(Word { text, forms, marks_voice: true, role: Role::Main, ..Word::default() });
                    Sign { category, head: words.len() - 1, has_function_word: false, is_closed: false }
                }
            };
            signs.push(Sign { category, ..sign });
        }
        Ok(Sentence::new(&words, self))
    }

    fn category_forms(&self, word: &str, category: Category) -> Forms {
        match self.derivations.forms.get(&category.primitive()).map(|forms| Forms::of(forms)) {
            Some(allowed) => Some(self.forms(word).and(allowed)).filter(|forms| !forms.is_empty()).unwrap_or(allowed),
            None if category.primitive() == self.derivations.predicative && !self.verbs.not_gerunds.contains(word) => {
                self.forms(word).and(Forms::of(&[Form::Gerund]))
            }
            None => Forms::default(),
        }
    }

    /// Hangs one phrase's head word on the other's, so that the content word, or the first conjunct, stays on top.
    fn join(&self, rule: Rule, left: Sign, right: Sign, words: &mut [Word]) -> Sign {
        let rules = &self.derivations;
        let (head, other) = if rule.head() == Side::Left { (left, right) } else { (right, left) };
        let (functor, argument) = (head.category.primitive(), other.category.primitive());
        let takes_predicate = rules.predicates.contains(&argument) && !other.category.local().needs().is_empty();
        let is_auxiliary =
            takes_predicate && !head.has_function_word && !self.readings(words[head.head].text).is_empty();
        // A verb, an adjective or a noun stays the head of what it takes, as "if", "after" and "what" do not.
        let is_content_word = rules.forms.contains_key(&functor)
            || [rules.predicative, rules.question].contains(&functor)
            || functor == rules.noun && rules.complementizers.contains(&argument);
        let is_subordinator = rule == Rule::Argument(Side::Right)
            && rules.clauses.contains(&argument)
            && !is_content_word
            && !rules.complementizers.contains(&functor);
        let (upper, lower, role) = match rule {
            _ if is_subordinator => (other, head, Role::Marker),
            Rule::LastConjunct => (right, left, Role::Other),
            Rule::MiddleConjunct | Rule::FirstConjunct => (left, right, Role::Conjunct),
            Rule::Argument(Side::Right) if is_auxiliary => {
                (other, head, self.auxiliary_role(other, &words[other.head]))
            }
            Rule::Argument(Side::Right) if rules.complementizers.contains(&functor) => (other, head, Role::Marker),
            Rule::Argument(side) if argument == rules.noun => (
                head,
                other,
                if side == Side::Left || functor == rules.question { Role::Subject } else { Role::Object },
            ),
            Rule::Argument(Side::Left) => (head, other, Role::Subject),
            Rule::Argument(_) | Rule::Filler(..) if rules.clauses.contains(&argument) => {
                (head, other, Role::Complement)
            }
            _ => (head, other, if other.category.is_punctuation() { Role::Punctuation } else { Role::Other }),
        };
        let gives_way = role.is_auxiliary() || role == Role::Marker;
        if gives_way {
            // In a question the auxiliary has already taken the subject.
            let dependents = words.iter_mut().filter(|word| word.head == Some(lower.head));
            dependents.for_each(|word| word.head = Some(upper.head));
        }
        (words[lower.head].head, words[lower.head].role) = (Some(upper.head), role);
        Sign {
            has_function_word: upper.has_function_word || gives_way,
            is_closed: is_subordinator || upper.is_closed && !gives_way,
            ..upper
        }
    }

    fn auxiliary_role(&self, complement: Sign, head: &Word) -> Role {
        let is_predicative = complement.category.primitive() == self.derivations.predicative;
        match is_predicative && !complement.has_function_word {
            _ if complement.is_closed => Role::Copula,
            true if head.forms.contains(Form::Participle) => Role::Passive,
            true if !head.forms.contains(Form::Gerund) => Role::Copula,
            _ => Role::Auxiliary,
        }
    }
}
