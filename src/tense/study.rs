//! The paper's analyses, each a table of shares.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Argument, Class, Relation, Sample, Share, Test, Transition};

/// Whose tense an argument has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Its own clause's
    Argument,
    /// That of the sentence around it, as in the paper
    Sentence,
}

/// Which relations are studied, and how they are read.
#[derive(Clone, Debug, Serialize)]
pub struct Selection {
    /// Types such as `implicit`, in any letter case; none for all.
    pub types: Vec<String>,
    pub between_sentences: bool,
    /// The level of the sense hierarchy, from 1.
    pub level: usize,
    pub tense_of: Scope,
}

impl Selection {
    /// The types that some names ask for. `all` is every type, and no name is `implicit` where a relation has that type.
    pub fn types_among(relations: &[Relation], names: &[String]) -> Result<Vec<String>, String> {
        let known: BTreeSet<String> =
            relations.iter().filter_map(|relation| Some(relation.kind.as_ref()?.to_lowercase())).collect();
        let mut types: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
        if let Some(unknown) = types.iter().find(|&name| name != "all" && !known.contains(name)) {
            let known: Vec<&str> = known.iter().map(String::as_str).chain(["all"]).collect();
            return Err(format!("no relation has the type `{unknown}`; the type can be {}", known.join(", ")));
        }
        if types.is_empty() {
            types.extend(known.get("implicit").cloned());
        } else if types.iter().any(|name| name == "all") {
            types.clear();
        }
        Ok(types)
    }

    pub fn admits(&self, relation: &Relation) -> bool {
        let has_type = |wanted: &String| relation.kind.as_ref().is_some_and(|kind| kind.eq_ignore_ascii_case(wanted));
        (self.types.is_empty() || self.types.iter().any(has_type))
            && (!self.between_sentences || relation.is_between_sentences())
    }

    pub fn class(&self, argument: &Argument) -> Class {
        if self.tense_of == Scope::Argument { argument.class } else { argument.sentence_class }
    }

    /// Nothing if a side is imperative or tenseless.
    pub fn transition(&self, relation: &Relation) -> Option<Transition> {
        let [from, to] = relation.arguments.each_ref().map(|argument| self.class(argument));
        from.tense().and(to.tense()).map(|_| Transition { from, to })
    }
}

impl std::fmt::Display for Selection {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let types = if self.types.is_empty() { "all".to_owned() } else { self.types.join(" and ") };
        let place = if self.between_sentences { " between sentences" } else { "" };
        let owner = if self.tense_of == Scope::Argument { "argument" } else { "sentence" };
        write!(f, "{types} relations{place}, senses at level {}, the {owner}'s tense", self.level)
    }
}

/// One analysis. Its tests are one family for Holm's correction.
#[derive(Clone, Debug, Serialize)]
pub struct Table<'a> {
    pub title: String,
    /// What each row's share is tested against.
    pub versus: String,
    pub rows: Vec<Row<'a>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row<'a> {
    /// A sense, `All`, or a transition.
    pub name: String,
    #[serde(flatten)]
    pub transition: Option<Transition>,
    /// How many relations the sense has, with or without a tense.
    pub relations: usize,
    #[serde(flatten)]
    pub share: Share,
    /// Absent where there is nothing to compare with.
    pub versus: Option<Share>,
    #[serde(flatten)]
    pub test: Option<Test>,
    pub examples: Vec<&'a Relation>,
}

/// The relations of one sense.
#[derive(Clone, Debug, Default)]
pub struct Sense<'a> {
    pub name: &'a str,
    relations: Vec<Placed<'a>>,
    transitions: BTreeMap<Transition, Vec<Placed<'a>>>,
    /// For each document, how many have a tense on both sides.
    n_tensed: Vec<usize>,
}

/// A relation after the number of its document.
type Placed<'a> = (usize, &'a Relation);

/// Some relations, and their share of others.
struct Counted<'a> {
    relations: Vec<&'a Relation>,
    sample: Sample,
}

impl<'a> Sense<'a> {
    fn new(name: &'a str, n_documents: usize) -> Self {
        Self { name, n_tensed: vec![0; n_documents], ..Self::default() }
    }

    /// The relations with a transition of some kind, among those that have a tense on both sides.
    fn with(&self, is_counted: impl Fn(Transition) -> bool) -> Counted<'a> {
        let mut sample = Sample(self.n_tensed.iter().map(|&of| (0, of)).collect());
        let counted = self.transitions.iter().filter(|(transition, _)| is_counted(**transition));
        let count = |&(document, relation): &Placed<'a>| {
            sample.0[document].0 += 1;
            relation
        };
        Counted { relations: counted.flat_map(|(_, relations)| relations).map(count).collect(), sample }
    }

    fn reported_arguments(&self) -> Counted<'a> {
        let (mut relations, mut sample) = (Vec::new(), Sample(vec![(0, 0); self.n_tensed.len()]));
        for &(document, relation) in &self.relations {
            let n_reported = relation.arguments.iter().filter(|argument| argument.is_reported).count();
            sample.0[document].0 += n_reported;
            sample.0[document].1 += relation.arguments.len();
            relations.extend((n_reported > 0).then_some(relation));
        }
        Counted { relations, sample }
    }
}

/// Relations sorted by sense, ready for each analysis.
#[derive(Clone, Debug)]
pub struct Study<'a> {
    pub all: Sense<'a>,
    /// The commonest first. A relation with two senses counts under both.
    pub senses: Vec<Sense<'a>>,
    n_examples: usize,
}

impl<'a> Study<'a> {
    /// Each row will have up to `n_examples` of its relations.
    pub fn new(relations: &'a [Relation], selection: &Selection, n_examples: usize) -> Self {
        let documents = Vec::from_iter(BTreeSet::from_iter(relations.iter().map(|relation| &relation.document)));
        let mut all = Sense::new("All", documents.len());
        let mut senses: BTreeMap<&str, Sense> = BTreeMap::new();
        for relation in relations.iter().filter(|relation| selection.admits(relation)) {
            let document = documents.partition_point(|&name| *name < relation.document);
            let add = |sense: &mut Sense<'a>| {
                sense.relations.push((document, relation));
                if let Some(transition) = selection.transition(relation) {
                    sense.transitions.entry(transition).or_default().push((document, relation));
                    sense.n_tensed[document] += 1;
                }
            };
            add(&mut all);
            for name in relation.senses_at(selection.level) {
                add(senses.entry(name).or_insert_with(|| Sense::new(name, documents.len())));
            }
        }
        let mut senses: Vec<Sense> = senses.into_values().collect();
        senses.sort_by_key(|sense| usize::MAX - sense.relations.len());
        Self { all, senses, n_examples }
    }

    pub fn n_relations(&self) -> usize {
        self.all.relations.len()
    }

    /// The sense with this name, whole or from any level on, in any letter case.
    pub fn sense(&self, name: &str) -> Result<&Sense<'a>, String> {
        let all = || self.senses.iter().chain([&self.all]);
        let ending = format!(".{}", name.to_lowercase());
        let exact = all().find(|sense| sense.name.eq_ignore_ascii_case(name));
        // A misspelt class may repeat a sense's name; the commonest is meant.
        exact.or_else(|| all().find(|sense| sense.name.to_lowercase().ends_with(&ending))).ok_or_else(|| {
            format!(
                "no sense at this level is called `{name}`; there are {}",
                all().map(|sense| sense.name).collect::<Vec<_>>().join(", ")
            )
        })
    }

    /// The shifts that occur, the commonest first.
    pub fn commonest_shifts(&self) -> Vec<Transition> {
        let mut shifts: Vec<_> = self.all.transitions.keys().copied().filter(|one| one.is_shift()).collect();
        shifts.sort_by_key(|shift| usize::MAX - self.all.transitions[shift].len());
        shifts
    }

    /// The share of relations with a shift, per sense.
    pub fn shifts(&self) -> Table<'a> {
        self.per_sense("Relations with a shift of tense".to_owned(), |sense| sense.with(Transition::is_shift))
    }

    /// One transition's share in each sense.
    pub fn across_senses(&self, transition: Transition) -> Table<'a> {
        self.per_sense(format!("Relations with {transition}"), |sense| sense.with(|one| one == transition))
    }

    /// The share of arguments that are reported speech, per sense.
    pub fn reported_speech(&self) -> Table<'a> {
        self.per_sense("Arguments that are reported speech".to_owned(), Sense::reported_arguments)
    }

    /// A sense's transitions, the commonest first.
    pub fn distribution(&self, sense: &Sense<'a>) -> Table<'a> {
        let row = |&transition: &Transition| {
            let [own, all] = [sense, &self.all].map(|sense| sense.with(|one| one == transition));
            let row = self.row(
                transition.to_string(),
                sense,
                &own.relations,
                [&own.sample, &all.sample.without(&own.sample)],
            );
            Row { transition: Some(transition), ..row }
        };
        // Transitions that the sense lacks were looked at too, so they count in the correction.
        let mut table =
            table(format!("Transitions in {}", sense.name), "other senses", self.all.transitions.keys().map(row));
        table.rows.retain(|row| row.share.count > 0);
        table.rows.sort_by_key(|row| usize::MAX - row.share.count);
        table
    }

    /// The transitions of two senses, by how much their shares differ. Examples are from the sense that has more.
    pub fn comparison(&self, first: &Sense<'a>, second: &Sense<'a>) -> Table<'a> {
        let row = |&transition: &Transition| {
            let [own, other] = [first, second].map(|sense| sense.with(|one| one == transition));
            let more = if own.sample.share().rate >= other.sample.share().rate { &own } else { &other };
            let row = self.row(transition.to_string(), first, &more.relations, [&own.sample, &other.sample]);
            Row { transition: Some(transition), ..row }
        };
        let occurs = |one: &&Transition| first.transitions.contains_key(one) || second.transitions.contains_key(one);
        let title = format!("Transitions in {}, by their difference from {}", first.name, second.name);
        let mut table = table(title, second.name, self.all.transitions.keys().filter(occurs).map(row));
        let difference = |row: &Row| (row.share.rate - row.versus.map_or(0.0, |versus| versus.rate)).abs();
        table.rows.sort_by(|a, b| difference(b).total_cmp(&difference(a)));
        table
    }

    fn per_sense(&self, title: String, measure: impl Fn(&Sense<'a>) -> Counted<'a>) -> Table<'a> {
        let whole = measure(&self.all).sample;
        let row = |sense: &Sense<'a>| {
            let Counted { relations, sample } = measure(sense);
            self.row(sense.name.to_owned(), sense, &relations, [&sample, &whole.without(&sample)])
        };
        table(title, "other senses", [&self.all].into_iter().chain(&self.senses).map(row))
    }

    fn row(&self, name: String, sense: &Sense, counted: &[&'a Relation], [own, other]: [&Sample; 2]) -> Row<'a> {
        let (share, versus) = (own.share(), Some(other.share()).filter(|versus| versus.of > 0));
        let test = (versus.is_some() && share.of > 0).then(|| own.test(other));
        // Evenly spaced, so that they come from different documents.
        let n_examples = self.n_examples.min(counted.len());
        let examples =
            (0..n_examples).map(|index| counted[(2 * index + 1) * counted.len() / (2 * n_examples)]).collect();
        Row { name, transition: None, relations: sense.relations.len(), share, versus, test, examples }
    }
}

fn table<'a>(title: String, versus: &str, rows: impl Iterator<Item = Row<'a>>) -> Table<'a> {
    let mut rows: Vec<Row> = rows.collect();
    Test::adjust(rows.iter_mut().filter_map(|row| row.test.as_mut()));
    Table { title, versus: versus.to_owned(), rows }
}
