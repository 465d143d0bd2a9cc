//! Inventories of relations, with their rules. The built-in ones are in `grammars/discourse`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Arc, Document, Nuclearity, ROOT};
use crate::corpus;

/// Where labels fit several schemes equally, the earliest is taken.
const BUILT_IN: [&str; 12] = [
    include_str!("../../grammars/discourse/scidtb.toml"),
    include_str!("../../grammars/discourse/scidtb-coarse.toml"),
    include_str!("../../grammars/discourse/covid19.toml"),
    include_str!("../../grammars/discourse/genia15.toml"),
    include_str!("../../grammars/discourse/genia.toml"),
    include_str!("../../grammars/discourse/gum.toml"),
    include_str!("../../grammars/discourse/gum-coarse.toml"),
    include_str!("../../grammars/discourse/rst.toml"),
    include_str!("../../grammars/discourse/stac.toml"),
    include_str!("../../grammars/discourse/japanese.toml"),
    include_str!("../../grammars/discourse/pdtb.toml"),
    include_str!("../../grammars/discourse/disrpt.toml"),
];

#[derive(Debug, thiserror::Error)]
pub enum SchemeError {
    #[error(transparent)]
    Syntax(#[from] corpus::Error),
    #[error("the mapping between {scheme} and {other} names `{label}`, which {scheme} does not have")]
    UnknownLabel { scheme: String, other: String, label: String },
    #[error("no mapping leads from {0} to {1}")]
    NoMapping(String, String),
    #[error("the labels are of no built-in scheme that can be mapped to {0}; name their scheme")]
    Unrecognized(String),
    #[error("`{0}` is neither a file nor one of the schemes {names}", names = built_in_names())]
    Unknown(String),
}

fn built_in_names() -> String {
    Vec::from_iter(Scheme::built_in().iter().map(|scheme| &scheme.name[..])).join(", ")
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Relation {
    pub name: String,
    pub meaning: String,
    pub markers: Vec<String>,
    /// Other spellings. Letter case, spaces, hyphens and underscores never matter.
    pub aliases: Vec<String>,
    /// Labels the arcs from the root, and no others.
    pub root: bool,
    /// Joins equals, and so is multinuclear in an RST tree.
    pub multinuclear: bool,
    /// Among multinuclear relations, the one that says least.
    pub loosest: bool,
    /// Three or more units form a chain, not a star.
    pub chain: bool,
    /// Occurs at most once in a document.
    pub once: bool,
    /// Joins parts of one sentence.
    pub within_sentence: bool,
    /// The label of DISRPT 2025's shared inventory, which is the scheme `disrpt`.
    pub disrpt: Option<String>,
}

/// For each label of the target scheme, the labels that become it.
pub(super) type Table = BTreeMap<String, Vec<String>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheme {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub relations: Vec<Relation>,
    /// Whether the root may have several dependents.
    #[serde(default)]
    pub several_roots: bool,
    /// Whether a unit may have several heads. In `.rels` files, the arrows of such graphs point at the dependent.
    #[serde(default)]
    pub graph: bool,
    #[serde(default)]
    pub(super) to: BTreeMap<String, Table>,
    #[serde(default)]
    pub(super) from: BTreeMap<String, Table>,
    #[serde(skip)]
    pub(super) positions: FxHashMap<String, usize>,
}

/// What is left of a label when its spelling is set aside.
pub(super) fn label_key(label: &str) -> String {
    label.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

impl Scheme {
    /// A built-in scheme by its name, or the user's by its path.
    pub fn load(name: &str, read: impl FnOnce(&Path) -> Result<String, corpus::Error>) -> Result<Self, SchemeError> {
        match Self::named(name) {
            Some(scheme) => Ok(scheme.clone()),
            None if Path::new(name).exists() => Self::parse(name, &read(Path::new(name))?),
            None => Err(SchemeError::Unknown(name.to_owned())),
        }
    }

    pub fn parse(file: &str, toml: &str) -> Result<Self, SchemeError> {
        let mut scheme = corpus::from_toml::<Self>(file, toml)?.indexed();
        for Relation { name, disrpt, .. } in &scheme.relations {
            if let Some(shared) = disrpt {
                scheme.to.entry("disrpt".to_owned()).or_default().entry(shared.clone()).or_default().push(name.clone());
            }
        }
        for (other, table) in &scheme.to {
            table.values().flatten().try_for_each(|label| scheme.own(label, other).map(drop))?;
        }
        for (other, table) in &scheme.from {
            table.keys().try_for_each(|label| scheme.own(label, other).map(drop))?;
        }
        Ok(scheme)
    }

    fn indexed(mut self) -> Self {
        for (position, relation) in self.relations.iter().enumerate() {
            for name in relation.aliases.iter().chain([&relation.name]) {
                self.positions.entry(label_key(name)).or_insert(position);
            }
        }
        self
    }

    pub(super) fn own(&self, label: &str, other: &str) -> Result<&Relation, SchemeError> {
        let unknown =
            || SchemeError::UnknownLabel { scheme: self.name.clone(), other: other.into(), label: label.into() };
        self.relation(label).ok_or_else(unknown)
    }

    pub fn built_in() -> &'static [Self] {
        static SCHEMES: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
            BUILT_IN.map(|toml| Scheme::parse("built-in", toml).expect("built-in schemes are tested")).into()
        });
        &SCHEMES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::built_in().iter().find(|scheme| label_key(&scheme.name) == label_key(name))
    }

    pub fn relation(&self, label: &str) -> Option<&Relation> {
        self.positions.get(&label_key(label)).map(|&position| &self.relations[position])
    }

    pub fn root(&self) -> Option<&Relation> {
        self.relations.iter().find(|relation| relation.root)
    }

    /// The name for a multinuclear relation of which nothing more is known.
    pub fn loosest_multinuclear(&self) -> &str {
        let multinuclear = self.relations.iter().filter(|relation| relation.multinuclear && !relation.within_sentence);
        multinuclear.min_by_key(|relation| !relation.loosest).map_or("joint", |relation| &relation.name)
    }

    /// The coarser scheme that goes with this one.
    pub fn coarse(&self) -> Option<&'static Self> {
        Self::named(&format!("{}-coarse", self.name.trim_end_matches("-coarse")))
    }

    /// Whether a table leads straight from this scheme's labels to the other's.
    pub fn maps_straight_to(&self, other: &Self) -> bool {
        self.to.contains_key(&other.name) || other.from.contains_key(&self.name)
    }

    /// The built-in scheme that has most of these documents' labels, if it has two thirds of them or all but one.
    pub fn recognize<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Option<&'static Self> {
        Self::best_fit(Self::built_in().iter(), documents)
    }

    pub(super) fn best_fit<'a, 's>(
        candidates: impl DoubleEndedIterator<Item = &'s Self>,
        documents: impl IntoIterator<Item = &'a Document>,
    ) -> Option<&'s Self> {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        documents.into_iter().flat_map(Document::arcs).for_each(|arc| *counts.entry(&arc.relation).or_default() += 1);
        let fit = |scheme: &Self| {
            let known =
                counts.iter().filter_map(|(label, count)| Some((scheme.relation(label)?.name == *label, count)));
            known.fold((0, 0), |(all, exact), (is_exact, count)| (all + count, exact + usize::from(is_exact) * count))
        };
        let best = candidates.rev().max_by_key(|scheme| fit(scheme))?;
        let (n_known, n_arcs) = (fit(best).0, counts.values().sum::<usize>());
        (n_known > 0 && (3 * n_known >= 2 * n_arcs || n_known + 1 == n_arcs)).then_some(best)
    }

    /// The relations in a document's header, with whatever a built-in scheme that has them all knows about them.
    pub fn declared_in(document: &Document) -> Option<Self> {
        let declared = Some(document.declared_relations()).filter(|declared| !declared.is_empty())?;
        let known =
            Self::built_in().iter().find(|scheme| declared.iter().all(|(name, _)| scheme.relation(name).is_some()));
        let describe = |(name, nuclearity): &(String, Nuclearity)| Relation {
            name: name.clone(),
            multinuclear: *nuclearity == Nuclearity::Nucleus,
            ..known.and_then(|scheme| scheme.relation(name)).cloned().unwrap_or_default()
        };
        let relations = declared.iter().map(describe).collect();
        Some(Self { name: "the header".to_owned(), relations, ..Self::default() }.indexed())
    }

    /// The relations to offer someone who edits this document: its header's or its scheme's, those it uses besides,
    /// and classic RST's multinuclear or mononuclear ones if a header has none of that kind.
    pub fn for_editing(document: &Document) -> Self {
        let declared = Self::declared_in(document);
        let has_header = declared.is_some();
        let mut scheme = declared.or_else(|| Self::recognize([document]).cloned());
        if document.arcs().next().is_none() {
            scheme.get_or_insert_with(|| Self::built_in()[0].clone());
        }
        let mut scheme = scheme.unwrap_or_default();
        let lacks = |kind| has_header && scheme.relations.iter().all(|relation| relation.multinuclear != kind);
        let classic = Self::named("rst").into_iter().flat_map(|rst| &rst.relations);
        let defaults: Vec<_> = classic.filter(|relation| lacks(relation.multinuclear)).cloned().collect();
        let used = document.arcs().map(|arc| Relation {
            name: arc.relation.clone(),
            root: arc.head == ROOT,
            multinuclear: arc.is_multinuclear(),
            ..Relation::default()
        });
        for relation in defaults.into_iter().chain(used) {
            if scheme.relation(&relation.name).is_none() {
                scheme.positions.insert(label_key(&relation.name), scheme.relations.len());
                scheme.relations.push(relation);
            }
        }
        scheme
    }
}

impl Document {
    /// Gives a nuclearity to the arcs that have none: a multinuclear relation's if the dependent follows its head.
    pub fn infer_nuclearity(&mut self, scheme: Option<&Scheme>) {
        let is_multinuclear =
            |arc: &Arc| scheme.and_then(|s| s.relation(&arc.relation)).is_some_and(|r| r.multinuclear);
        for arc in self.graph.edge_weights_mut().filter(|arc| arc.lacks_nuclearity()) {
            let is_nucleus = arc.dependent > arc.head && is_multinuclear(arc);
            arc.nuclearity = Some(if is_nucleus { Nuclearity::Nucleus } else { Nuclearity::Satellite });
        }
    }

    /// The document with the nuclearity that its own header or scheme implies.
    pub fn with_nuclearity(&self) -> std::borrow::Cow<'_, Self> {
        let mut document = std::borrow::Cow::Borrowed(self);
        if self.arcs().any(Arc::lacks_nuclearity) {
            document
                .to_mut()
                .infer_nuclearity(Scheme::declared_in(self).as_ref().or_else(|| Scheme::recognize([self])));
        }
        document
    }
}

impl Arc {
    fn lacks_nuclearity(&self) -> bool {
        self.nuclearity.is_none() && self.head != ROOT && !self.is_secondary
    }
}
