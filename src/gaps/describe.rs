//! From the gaps that the inference rules find to the terms in which linguists describe them.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::path::{Link, Path, Phrases};
use super::{Construction, Function, Gap};
use crate::category::{Category, Operator};
use crate::gcg::{self, Fault, Grammar, Origin, Rule, Side, WordClasses};
use crate::penn;
use crate::tree::{NodeId, Tree};

/// What counts as a clause and as a preposition. Others are deserialised from the form of `grammars/english-gaps.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Describer {
    finite_clauses: Vec<Category>,
    nonfinite_clauses: Vec<Category>,
    opening_quotes: Vec<Category>,
    small_clause_verbs: WordClasses,
    pub(super) prepositions: WordClasses,
}

impl Describer {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Describer> = LazyLock::new(|| {
            toml::from_str(include_str!("../../grammars/english-gaps.toml")).expect("the built-in lists load")
        });
        &ENGLISH
    }

    /// The gaps of a derivation, from left to right. One that no word fills is left out.
    pub fn gaps(&self, grammar: &Grammar, derivation: &Tree) -> Result<Vec<Gap>, Fault> {
        let (rules, typing) = (grammar.rules(), grammar.well_typed(derivation)?);
        let found = gcg::find_gaps(rules, derivation, &typing);
        if found.is_empty() {
            return Ok(Vec::new());
        }
        let phrases = Phrases::new(derivation, &typing, rules);
        let tags: Vec<_> = derivation.preorder(derivation.root()).filter(|&it| derivation.is_preterminal(it)).collect();
        let on_paths =
            found.iter().flat_map(|gap| below_binder(&phrases, gap).map(|node| (node, gap.binder))).collect();
        let sentence = Sentence { describer: self, phrases, tags, on_paths };
        Ok(found.iter().map(|gap| sentence.describe(gap)).collect())
    }

    /// Whether a clause is finite, or nothing for another phrase.
    pub(super) fn finiteness(&self, category: Category) -> Option<bool> {
        let is_finite = self.finite_clauses.contains(&category.local());
        (is_finite || self.nonfinite_clauses.contains(&category.local())).then_some(is_finite)
    }
}

/// The phrases that lack the filler.
fn below_binder(phrases: &Phrases, gap: &gcg::Gap) -> impl Iterator<Item = NodeId> {
    phrases.upwards(gap.site).take_while(|&node| node != gap.binder)
}

struct Sentence<'a> {
    describer: &'a Describer,
    phrases: Phrases<'a>,
    /// The node over each word.
    tags: Vec<NodeId>,
    /// Each phrase that has a gap, with the node where that is filled.
    on_paths: FxHashSet<(NodeId, NodeId)>,
}

impl Sentence<'_> {
    fn describe(&self, gap: &gcg::Gap) -> Gap {
        let phrases = &self.phrases;
        let (construction, predicate) = (self.construction(gap), self.small_clause_predicate(gap));
        let host = predicate.map_or_else(|| self.host(gap), |predicate| self.content_word(predicate));
        // The last phrase is the filler's own clause, which the gap does not leave.
        let left = below_binder(phrases, gap).filter(|&node| phrases.tree.parent(node) != Some(gap.binder));
        let Path { mut n_clauses, n_finite_clauses, mut verbs, mut islands } = self.describer.path(phrases, left);
        if predicate.is_some() {
            n_clauses += 1;
            verbs.insert(0, phrases.tag(gap.site));
        }
        // Islands are about fillers on the left.
        islands.retain(|_| gap.need.operator == Operator::G);
        islands.reverse();
        let has_twin =
            |node: &NodeId| phrases.sister(*node).is_some_and(|it| self.on_paths.contains(&(it, gap.binder)));
        let beside_twins: Vec<_> = below_binder(phrases, gap).filter(has_twin).map(|node| phrases.link(node)).collect();
        let wh_word = self.wh_word(gap, construction);
        let is_relative = matches!(construction, Construction::Relative | Construction::Cleft);
        Gap {
            construction,
            embedded: self.is_embedded(gap, construction),
            function: if predicate.is_some() { Function::Subject } else { self.function(gap) },
            filler: gap.filler,
            filler_word: self.word(self.tags[gap.filler]),
            host,
            host_word: self.word(self.tags[host]),
            distance: host.abs_diff(gap.filler),
            depth: n_clauses,
            finite_depth: n_finite_clauses,
            verbs: verbs.into_iter().rev().map(|verb| self.word(verb)).collect(),
            wh_word: wh_word.map(|tag| self.word(tag)),
            overt: is_relative.then_some(wh_word.is_some()),
            across_the_board: beside_twins.contains(&Link::Conjunct),
            parasitic: beside_twins.iter().any(|link| matches!(link, Link::Modifier | Link::Subject)),
            islands,
            confidence: None,
            mark: gap.construction,
            opening: self.opening(gap, construction, host),
        }
    }

    fn word(&self, tag: NodeId) -> String {
        penn::unescape(self.phrases.head(tag).0).into_owned()
    }

    fn construction(&self, gap: &gcg::Gap) -> Construction {
        use gcg::Construction as Arc;
        match gap.construction {
            Arc::SubjectRelative
            | Arc::ObjectRelative
            | Arc::ReducedRelative
            | Arc::EmbeddedSubject
            | Arc::AdjunctRelative => Construction::Relative,
            Arc::Topicalization if gap.need.operand == self.phrases.rules.root => Construction::Quotation,
            Arc::Topicalization => Construction::Topicalization,
            Arc::Question => Construction::Question,
            Arc::FreeRelative => Construction::FreeRelative,
            Arc::Cleft => Construction::Cleft,
            Arc::Tough => Construction::Tough,
            Arc::Comparative => Construction::Comparative,
            Arc::RightNodeRaising => Construction::RightNodeRaising,
            Arc::Extraposition => Construction::Extraposition,
        }
    }

    /// A missing complement belongs to the word that takes it, even to a copula. The rest belong to the content word.
    fn host(&self, gap: &gcg::Gap) -> usize {
        let head = gap.head.filter(|&head| gap.origin != Origin::Complement && head != gap.filler);
        head.unwrap_or_else(|| self.position(gap.site))
    }

    fn position(&self, phrase: NodeId) -> usize {
        self.tags.iter().position(|&tag| tag == self.phrases.tag(phrase)).unwrap_or_default()
    }

    /// The position of a phrase's head, after passing its function words.
    fn content_word(&self, phrase: NodeId) -> usize {
        let phrases = &self.phrases;
        let complement = |&phrase: &NodeId| {
            let (word, category) = phrases.head(phrase);
            let arguments = phrases.later_arguments(phrases.tag(phrase), phrase);
            arguments.last().filter(|_| phrases.rules.function_words.contains(word, category))
        };
        self.position(std::iter::successors(Some(phrase), complement).last().unwrap_or(phrase))
    }

    /// The phrase whose subject is missing, where the grammar has that subject as the object of the verb above.
    fn small_clause_predicate(&self, gap: &gcg::Gap) -> Option<NodeId> {
        let (word, category) = self.phrases.head(gap.site);
        let lacks_object = gap.origin == Origin::Complement && gap.need.operand == self.phrases.rules.noun;
        let is_small_clause = lacks_object && self.describer.small_clause_verbs.contains(word, category);
        self.phrases.later_arguments(gap.site, gap.binder).next().filter(|_| is_small_clause)
    }

    fn opening(&self, gap: &gcg::Gap, construction: Construction, host: usize) -> usize {
        let Phrases { tree, typing, .. } = self.phrases;
        let phrase = match typing.rule(gap.binder) {
            _ if gap.need.operator == Operator::H => return host,
            Some(Rule::Filler(Side::Left, _) | Rule::Argument(Side::Left)) => gap.binder,
            _ if construction == Construction::FreeRelative => gap.binder,
            _ => below_binder(&self.phrases, gap).last().unwrap_or(gap.site),
        };
        let first = tree.preorder(phrase).find(|&node| tree.is_preterminal(node));
        self.tags.iter().position(|&tag| Some(tag) == first).unwrap_or(host)
    }

    fn function(&self, gap: &gcg::Gap) -> Function {
        let (rules, (word, category)) = (self.phrases.rules, self.phrases.head(gap.site));
        match gap.origin {
            Origin::Subject => Function::Subject,
            Origin::Modifier => Function::Adjunct,
            Origin::Complement if gap.need.operand == rules.noun_modifier => Function::Predicate,
            Origin::Complement if gap.need.operand != rules.noun => Function::Complement,
            Origin::Complement if self.describer.prepositions.contains(word, category) => Function::PrepositionObject,
            // The clause that an *it* stands for.
            Origin::Complement if category.primitive() == rules.noun => Function::Complement,
            Origin::Complement => Function::Object,
        }
    }

    /// A clause that stands as an utterance is a main clause, even if it is quoted.
    fn is_embedded(&self, gap: &gcg::Gap, construction: Construction) -> bool {
        use Construction::{Cleft, Comparative, FreeRelative, Relative, Tough};
        let phrases = &self.phrases;
        let below_utterance = phrases.upwards(gap.binder).take_while(|&it| phrases.category(it) != phrases.rules.root);
        matches!(construction, Relative | FreeRelative | Cleft | Tough | Comparative)
            || self.describer.path(phrases, below_utterance).n_clauses > 0 && !self.opens_quotation(gap.binder)
    }

    fn opens_quotation(&self, phrase: NodeId) -> bool {
        let tree = self.phrases.tree;
        let first = tree.preorder(phrase).find(|&node| tree.is_preterminal(node));
        let before = self.tags.iter().take_while(|&&tag| Some(tag) != first).last();
        before.is_some_and(|&tag| self.describer.opening_quotes.contains(&self.phrases.category(tag)))
    }

    fn wh_word(&self, gap: &gcg::Gap, construction: Construction) -> Option<NodeId> {
        let Phrases { tree, typing, .. } = self.phrases;
        let fronted = tree.first_child(gap.binder)?;
        let is_wh_word = |&node: &NodeId| {
            let needs = || self.phrases.category(node).non_local_needs().iter();
            tree.is_preterminal(node) && needs().any(|need| matches!(need.operator, Operator::I | Operator::R))
        };
        match typing.rule(gap.binder)? {
            Rule::Filler(Side::Left, _) | Rule::Argument(Side::Left) => tree.preorder(fronted).find(is_wh_word),
            _ => (construction == Construction::FreeRelative).then(|| self.phrases.tag(fronted)),
        }
    }
}
