//! What a model is trained on, and the examples that are made of it. Annotations of one text share an example.

use rustc_hash::FxHashMap;

use crate::discourse::{Arc, Document, RelsRow, Scheme};
use crate::discourse_parser::excerpts::is_redacted;
use crate::discourse_parser::inventory::{Inventory, Label, Repertoire};
use crate::discourse_parser::label::framework_and_corpus;
use crate::discourse_parser::pairs::{Given, Pairs};
use crate::discourse_parser::passage::Passage;
use crate::discourse_parser::split::{Join, Split};
use crate::discourse_parser::tokens::{Mark, TokenDocument};
use crate::neural::{Encoder, Result};

/// The name of a scheme or a framework that is not known.
const OWN: &str = "own";

#[derive(Default)]
pub struct Material {
    treebanks: Vec<Treebank>,
    tables: Vec<Table>,
    connectives: Vec<TokenDocument>,
}

struct Treebank {
    scheme: &'static str,
    documents: Vec<Document>,
    weight: f64,
}

/// The labelled pairs of one document.
struct Table {
    name: String,
    framework: String,
    pairs: Pairs,
    labels: Vec<Label>,
}

pub struct Example {
    pub(super) passage: Passage,
    /// None if the passage's units are not a treebank's.
    pub(super) scheme: Option<usize>,
    /// From unit 1.
    pub(super) arcs: Vec<Option<Answer>>,
    /// Those of an RST tree.
    pub(super) splits: Vec<(Split, Join)>,
    pub(super) tables: Vec<Answers>,
    pub(super) connectives: Option<Vec<Mark>>,
    pub(super) n_pieces: usize,
    pub(super) frequency: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub head: usize,
    pub label: Option<usize>,
    pub height: Option<u32>,
}

/// Given pairs, whose numbers are those of the example's words, with their labels.
pub(super) struct Answers {
    pub pairs: Pairs,
    pub framework: usize,
    pub labels: Vec<usize>,
}

impl Material {
    /// Its documents count `weight` times. The scheme of the first treebank is the model's default.
    pub fn add_treebank(&mut self, documents: Vec<Document>, weight: f64) {
        let scheme = Scheme::recognize(&documents).map_or(OWN, |scheme| &scheme.name);
        self.treebanks.push(Treebank { scheme, documents, weight });
    }

    /// The rows of a `.rels` file. Its name tells its framework, as in `eng.pdtb.gum_train.rels`. Returns how
    /// many can be learnt from.
    pub fn add_pairs(&mut self, file: &str, rows: &[RelsRow]) -> usize {
        let framework = framework_and_corpus(file).map_or(OWN, |(framework, _)| framework);
        let rows =
            Vec::from_iter(rows.iter().filter(|row| !matches!(row.label, "" | "_") && !is_redacted(row)).cloned());
        let label = |given: &Given| {
            let RelsRow { orig_label, label, .. } = rows[given.row];
            Label { relation: orig_label.to_owned(), shared: Some(label.to_owned()), ..Label::default() }
        };
        let (texts, unreadable) = Pairs::of_rows(&rows);
        self.tables.extend(texts.into_iter().map(|pairs| Table {
            name: rows[pairs.pairs[0].row].doc.to_owned(),
            framework: framework.to_owned(),
            labels: pairs.pairs.iter().map(label).collect(),
            pairs,
        }));
        rows.len() - unreadable.len()
    }

    /// Returns how many connectives they have.
    pub fn add_connectives(&mut self, documents: Vec<TokenDocument>) -> usize {
        let n_marked = documents.iter().flat_map(|own| &own.connectives).filter(|&&mark| mark == Mark::First).count();
        self.connectives.extend(documents);
        n_marked
    }

    /// Leaves only the units to be learnt.
    pub fn remove_arcs(&mut self) {
        let documents = self.treebanks.iter_mut().flat_map(|treebank| &mut treebank.documents);
        documents.for_each(|document| document.retain_arcs(|_| false));
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.treebanks.iter().flat_map(|treebank| &treebank.documents)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let others = self.tables.iter().flat_map(|table| &table.pairs.passage.words);
        let others = others.chain(self.connectives.iter().flat_map(|document| &document.words));
        self.documents().flat_map(Document::units).flat_map(|unit| unit.words()).chain(others.map(String::as_str))
    }

    pub(super) fn repertoire(&self) -> Repertoire {
        let scheme = |name: &str| {
            let treebanks = || self.treebanks.iter().filter(|treebank| treebank.scheme == name);
            let arcs = || treebanks().flat_map(|treebank| &treebank.documents).flat_map(Document::primary_arcs);
            let has_heights = arcs().any(|arc| arc.height.is_some());
            Inventory { has_heights, ..Inventory::new(name, arcs().map(Label::of)) }
        };
        let framework = |name: &str| {
            let tables = self.tables.iter().filter(|table| table.framework == name);
            Inventory::new(name, tables.flat_map(|table| table.labels.iter().cloned()))
        };
        let schemes = self.treebanks.iter().map(|treebank| treebank.scheme);
        Repertoire {
            schemes: distinct(schemes.chain(self.treebanks.is_empty().then_some(OWN))).map(scheme).collect(),
            frameworks: distinct(self.tables.iter().map(|table| &*table.framework)).map(framework).collect(),
            has_connectives: !self.connectives.is_empty(),
            is_plain: false,
        }
    }

    pub(super) fn examples(&self, repertoire: &Repertoire, encoder: &Encoder) -> Result<Vec<Example>> {
        let (mut examples, mut namesakes) = (Vec::new(), FxHashMap::<&str, Vec<usize>>::default());
        for Treebank { scheme, documents, weight } in &self.treebanks {
            let scheme = position(&repertoire.schemes, scheme);
            for document in documents.iter().filter(|document| document.n_units() > 0) {
                namesakes.entry(&document.name).or_default().push(examples.len());
                examples.push(Example { frequency: *weight, ..Example::of_tree(document, scheme, repertoire) });
            }
        }
        // A second annotation of a text is worth less than a new text.
        let mut n_versions = FxHashMap::<_, f64>::default();
        examples.iter().for_each(|example| *n_versions.entry(example.passage.words.clone()).or_default() += 1.0);
        examples.iter_mut().for_each(|example| example.frequency /= n_versions[&example.passage.words].sqrt());

        for document in &self.connectives {
            let (passage, namesakes) = (document.passage(), namesakes.entry(&document.name).or_default());
            let same = namesakes.iter().copied().find(|&at| examples[at].passage.words == passage.words);
            let at = same.unwrap_or_else(|| {
                namesakes.push(examples.len());
                examples.push(Example::of_words(passage));
                examples.len() - 1
            });
            examples[at].connectives = Some(document.connectives.clone());
        }
        for Table { name, framework, pairs, labels } in &self.tables {
            let framework = position(&repertoire.frameworks, framework);
            let labels = labels.iter().filter_map(|label| repertoire.frameworks[framework].position(label)).collect();
            let mut answers = Answers { pairs: pairs.clone(), framework, labels };
            let mut namesakes = namesakes.get(&**name).into_iter().flatten().copied();
            let at = namesakes.find(|&at| examples[at].has_words_of(pairs)).unwrap_or_else(|| {
                answers.pairs.numbers = (0..pairs.numbers.len()).collect();
                examples.push(Example::of_words(pairs.passage.clone()));
                examples.len() - 1
            });
            examples[at].tables.push(answers);
        }
        for example in &mut examples {
            example.n_pieces = encoder.pieces(&example.passage.words)?.n_pieces();
        }
        Ok(examples)
    }
}

impl Example {
    fn of_words(passage: Passage) -> Self {
        let (arcs, splits, tables) = Default::default();
        Self { passage, scheme: None, arcs, splits, tables, connectives: None, n_pieces: 0, frequency: 1.0 }
    }

    pub(super) fn of_tree(document: &Document, scheme: usize, repertoire: &Repertoire) -> Self {
        let label = |arc: &Arc| repertoire.schemes[scheme].position(&Label::of(arc));
        let answer = |arc: &Arc| Answer { head: arc.head, label: label(arc), height: arc.height };
        let arcs = document.ids().map(|id| document.arc_of(id).filter(|arc| arc.head != id).map(answer)).collect();
        let joined = |(split, dependent): (Split, usize)| {
            Some((split, Join { label: label(document.arc_of(dependent)?)?, is_headed_left: dependent > split.cut }))
        };
        let splits = if repertoire.schemes[scheme].has_heights { Split::all_in(document) } else { Vec::new() };
        Self {
            scheme: Some(scheme),
            arcs,
            splits: splits.into_iter().filter_map(joined).collect(),
            ..Self::of_words(Passage::of_document(document, |_, is_guessed| is_guessed))
        }
    }

    fn has_words_of(&self, pairs: &Pairs) -> bool {
        let mut numbered = pairs.numbers[1..].iter().zip(&pairs.passage.words);
        numbered.all(|(number, word)| self.passage.words.get(number - 1) == Some(word))
    }
}

fn position(inventories: &[Inventory], name: &str) -> usize {
    inventories.iter().position(|own| own.name == name).expect("the inventories were made from this material")
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.filter(move |name| seen.insert(*name))
}
