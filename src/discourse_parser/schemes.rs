//! Which of a model's schemes a tree is made in, and the mappings from there to the one that was asked for.

use super::inventory::{Inventory, Repertoire};
use super::labelling::Labeller;
use super::set_arcs;
use crate::discourse::{Arc, Document, Format, Mapping, ROOT, Relation, Scheme, SchemeError, Unit};

/// The schemes that are asked for. An `Option<&Scheme>` stands for the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Schemes<'a> {
    /// The scheme to parse in. Without one, a treebank's document keeps its own, and text gets the model's first.
    pub given: Option<&'a Scheme>,
    /// The scheme that the relations are then mapped to.
    pub relabel: Option<&'a Scheme>,
}

impl<'a> From<Option<&'a Scheme>> for Schemes<'a> {
    fn from(given: Option<&'a Scheme>) -> Self {
        Self { given, relabel: None }
    }
}

pub struct Plan<'a> {
    /// A position among the model's schemes.
    pub scheme: usize,
    pub labeller: Labeller<'a>,
    mappings: Vec<Mapping<'a>>,
}

impl Plan<'_> {
    /// Takes a document from the model's labels to those that were asked for.
    pub fn apply(&self, document: &mut Document) {
        self.mappings.iter().for_each(|mapping| drop(mapping.convert(document)));
    }
}

impl Repertoire {
    pub fn plan<'a>(&'a self, schemes: Schemes<'a>, document: Option<&Document>) -> Result<Plan<'a>, SchemeError> {
        let own = document.and_then(|document| self.kept_scheme(document));
        let given = schemes.given.or(own);
        let scheme = match given {
            Some(given) => self.nearest(given)?,
            None => document.and_then(|document| self.scheme_of(document)).unwrap_or(0),
        };
        let inventory = &self.schemes[scheme];
        let mut mappings = Vec::from_iter(given.or(schemes.relabel).map(|first| inventory.mapping(first)).transpose()?);
        if let Some((given, last)) = given.zip(schemes.relabel) {
            mappings.push(given.mapping_to(last)?);
        }
        let image = |label: &str| -> Option<&'a Relation> {
            let Some((first, later)) = mappings.split_first() else {
                return Scheme::named(&inventory.name)?.relation(label);
            };
            later.iter().try_fold(first.get(label)?, |relation, mapping| mapping.get(&relation.name))
        };
        let relations = inventory.labels.iter().map(|label| image(&label.relation)).collect();
        Ok(Plan { scheme, labeller: Labeller::new(inventory, Some(relations)), mappings })
    }

    /// The position of the scheme whose units suit the given one. A model with one scheme has no choice.
    pub fn segmenting(&self, scheme: Option<&Scheme>) -> Result<usize, SchemeError> {
        scheme.filter(|_| self.schemes.len() > 1).map_or(Ok(0), |scheme| self.nearest(scheme))
    }

    /// The scheme that DISRPT's name for a file says, as in `eng.dep.scidtb_dev.tok`.
    pub fn named_in(&self, file: &str) -> Option<&'static Scheme> {
        let (_, corpus) = super::label::framework_and_corpus(file)?;
        Scheme::named(&self.schemes.iter().find(|scheme| scheme.name == corpus)?.name)
    }

    /// The scheme of a treebank's document, if a model of several schemes can give it.
    pub fn kept_scheme(&self, document: &Document) -> Option<&'static Scheme> {
        let has_relations = document.primary_arcs().any(|arc| arc.head != ROOT);
        let by_format = || Scheme::named("scidtb").filter(|_| document.format() == Some(Format::Scidtb));
        let by_labels = Scheme::recognize([document]).filter(|_| has_relations);
        let is_learnt = self.scheme_of(document).is_some();
        let scheme = by_labels.or_else(|| self.named_in(&document.file).or_else(by_format).filter(|_| !is_learnt));
        scheme.filter(|scheme| self.schemes.len() > 1 && self.nearest(scheme).is_ok())
    }

    /// A scheme itself is nearest, then a variant such as `genia15` for `genia`, then one with a table to it.
    fn nearest(&self, wanted: &Scheme) -> Result<usize, SchemeError> {
        let distance = |Inventory { name, .. }: &Inventory| {
            let is_variant = name.starts_with(&wanted.name) || wanted.name.starts_with(name);
            let has_table = Scheme::named(name).is_some_and(|own| own.maps_straight_to(wanted));
            [*name != wanted.name, !is_variant, !has_table]
        };
        let mut order = Vec::from_iter(0..self.schemes.len());
        order.sort_by_key(|&at| distance(&self.schemes[at]));
        let reaches = |at: usize| match &self.schemes[at] {
            segmenter if segmenter.labels.is_empty() => Ok(at),
            scheme => scheme.mapping(wanted).map(|_| at),
        };
        order.iter().find_map(|&at| reaches(at).ok()).map_or_else(|| reaches(order[0]), Ok)
    }
}

impl Inventory {
    /// The scheme is recognised from a document that uses each of its labels, since it may be the user's.
    fn mapping<'a>(&self, target: &'a Scheme) -> Result<Mapping<'a>, SchemeError> {
        let mut sample = Document::new("", vec![Unit::default(); self.labels.len() + 1]);
        let arcs = (2..).zip(&self.labels).map(|(id, own)| (Arc::new((!own.is_root).into(), id, &own.relation), 1.0));
        set_arcs(&mut sample, arcs.collect());
        Mapping::for_documents([&sample], None, target)
    }
}
