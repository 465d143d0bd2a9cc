//! A language's grammar, loaded from a folder of data files.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::derive::{self, Failure};
use super::dialect::{self, Dialect, Modelblocks};
use super::{Conversion, Error, FRAGMENTS, Fault, Graph, Rules, Typing, reading};
use crate::category::Category;
use crate::rewrite::{self, Change, Doubts, Outcome, Script};
use crate::tree::Tree;
use crate::{corpus, penn};

const RULES: &str = "rules.toml";
const SCRIPT: &str = "convert.tf";

/// The built-in grammar's files, by their path within its folder.
pub const ENGLISH_FILES: &[(&str, &str)] = &grammar_files!["english/":
    "rules.toml",
    "convert.tf",
    "labels.tf",
    "childes.tf",
    "expected.tf",
    "control.tf",
    "tidy.tf",
    "guess.tf",
    "operators.tf",
    "traces.tf",
    "coordination.tf",
    "clauses.tf",
    "antecedents.tf",
    "split/edges.tf",
    "split/type-changes.tf",
    "split/displacement.tf",
    "split/coordination.tf",
    "split/clauses.tf",
    "split/arguments.tf",
    "split/nouns.tf",
    "split/modifiers.tf",
    "modelblocks/rules.toml",
    "modelblocks/common.tf",
    "modelblocks/read.tf",
    "modelblocks/write.tf",
    "modelblocks/write-shapes.tf",
    "modelblocks/write-categories.tf"
];

fn english_file(name: &str) -> Result<String, &'static str> {
    let file = ENGLISH_FILES.iter().find(|(known, _)| Path::new(known) == Path::new(name));
    file.map(|(_, text)| text.to_string()).ok_or("no such built-in file")
}

/// A clone shares the rules and the script.
#[derive(Clone)]
pub struct Grammar {
    rules: Arc<Rules>,
    /// The built-in script is compiled at first use, because parsing and checking do without it.
    script: Arc<OnceLock<Script>>,
    /// Likewise the authors' dialect.
    modelblocks: Arc<OnceLock<Modelblocks>>,
}

impl Grammar {
    /// The built-in grammar of English.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Grammar> = LazyLock::new(|| {
            Grammar::new(RULES, ENGLISH_FILES[0].1, OnceLock::new()).expect("the built-in rules are valid")
        });
        &ENGLISH
    }

    /// Loads a folder that holds `rules.toml` and `convert.tf`, and perhaps its own `modelblocks` dialect.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let read = |name: &str| corpus::read_text(Path::new(name), None);
        let [rules, script] = [RULES, SCRIPT].map(|name| folder.join(name).to_string_lossy().into_owned());
        let grammar = Self::new(&rules, &read(&rules)?, Script::load(&script, read)?.into())?;
        match folder.join(dialect::FOLDER) {
            own if own.is_dir() => Ok(Self { modelblocks: Arc::new(Modelblocks::load(&own, read)?.into()), ..grammar }),
            _ => Ok(grammar),
        }
    }

    fn new(name: &str, text: &str, script: OnceLock<Script>) -> Result<Self, corpus::Error> {
        Ok(Self { rules: corpus::from_toml(name, text)?, script: script.into(), modelblocks: Arc::default() })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The conversion script.
    pub fn script(&self) -> &Script {
        self.script.get_or_init(|| Script::load(SCRIPT, english_file).expect("the built-in script is valid"))
    }

    fn modelblocks(&self) -> &Modelblocks {
        let built_in = || Modelblocks::load(Path::new(dialect::FOLDER), english_file);
        self.modelblocks.get_or_init(|| built_in().expect("the built-in dialect is valid"))
    }

    /// One of our derivations as a dialect writes it.
    pub fn in_dialect<'a>(&self, derivation: &'a Tree, dialect: Dialect) -> Result<Cow<'a, Tree>, rewrite::Error> {
        match dialect {
            Dialect::Treeform => Ok(Cow::Borrowed(derivation)),
            Dialect::Modelblocks => self.modelblocks().write(&self.rules, derivation).map(Cow::Owned),
        }
    }

    /// What a tree has converted to, as a dialect writes it. One of the authors' trees stays as it is in their dialect,
    /// since translating there and back would lose its coreference marks.
    pub fn written(&self, source: &Tree, conversion: Conversion, dialect: Dialect) -> Result<Tree, rewrite::Error> {
        match dialect {
            Dialect::Treeform => Ok(conversion.derivation),
            _ if Dialect::of(source) == dialect => Ok(source.clone()),
            _ => self.in_dialect(&conversion.derivation, dialect).map(Cow::into_owned),
        }
    }

    /// The nodes of a derivation, ours or the authors', that follow from no rule.
    pub fn faults(&self, derivation: &Tree) -> Vec<Fault> {
        match Dialect::of(derivation) {
            Dialect::Modelblocks => self.modelblocks().faults(derivation),
            Dialect::Treeform => self.rules.check(derivation).faults,
        }
    }

    /// Converts a Penn tree or one of the authors' trees, unless it has no words. A derivation stays as it is.
    pub fn convert(&self, tree: &Tree) -> Result<Option<Conversion>, rewrite::Error> {
        self.convert_by(tree, |copy| self.script().apply(copy))
    }

    /// As [`convert`](Self::convert), telling of each change that the script makes.
    pub fn explain(&self, tree: &Tree, on_change: impl FnMut(Change)) -> Result<Option<Conversion>, rewrite::Error> {
        self.convert_by(tree, |copy| self.script().explain(copy, on_change))
    }

    fn convert_by(
        &self,
        tree: &Tree,
        rewrite: impl FnOnce(&mut Tree) -> Result<Outcome, rewrite::Error>,
    ) -> Result<Option<Conversion>, rewrite::Error> {
        let Some(mut copy) = penn::without_debris(tree) else { return Ok(None) };
        if Dialect::of(tree) == Dialect::Modelblocks {
            return self.modelblocks().read(&self.rules, copy).map(Some);
        }
        if self.is_own_derivation(tree) {
            return Ok(Some(self.unchanged(tree)));
        }
        copy.make_room();
        let Outcome { deleted, categories, doubts } = rewrite(&mut copy)?;
        let (mut derivation, mut failure) = derive::derive(&self.rules, &copy, &categories);
        if deleted || !penn::words(&derivation).eq(penn::words(tree)) {
            failure = Some(Failure::new("the script changes the words".into(), tree, tree.root()));
            derivation = derive::loose_words(&self.rules, tree);
        }
        Ok(Some(Conversion { derivation, failure, doubts, was_derivation: false }))
    }

    fn unchanged(&self, derivation: &Tree) -> Conversion {
        let root = penn::sentence_root(derivation);
        let failure = match self.rules.check(derivation).faults.first() {
            Some(fault) => Some(("given as a derivation that is ill-typed", fault.node)),
            None => (derivation.label(root) == FRAGMENTS).then_some(("given in fragments", root)),
        };
        let failure = failure.map(|(cause, node)| Failure::new(cause.into(), derivation, node));
        Conversion { derivation: derivation.clone(), failure, doubts: Doubts::default(), was_derivation: true }
    }

    /// Reads the dependencies off a derivation.
    pub fn dependencies(&self, derivation: &Tree) -> Result<Graph, Fault> {
        Ok(reading::read(&self.rules, derivation, &self.well_typed(derivation)?))
    }

    /// The rule at each node of a derivation, or its first fault.
    pub fn well_typed(&self, derivation: &Tree) -> Result<Typing, Fault> {
        let typing = self.rules.check(derivation);
        typing.faults.first().cloned().map_or(Ok(typing), Err)
    }

    /// The dependencies of a derivation, or of a Penn tree by way of its conversion.
    pub fn analyse(&self, tree: &Tree) -> Result<Graph, Error> {
        if self.is_own_derivation(tree) && Dialect::of(tree) == Dialect::Treeform {
            return Ok(self.dependencies(tree)?);
        }
        match self.convert(tree)? {
            Some(conversion) => Ok(self.dependencies(&conversion.derivation)?.with_quality(Some(conversion.quality()))),
            None => Ok(Graph::default()),
        }
    }

    /// Whether a tree is meant as a derivation: a label has an operator or a mark, or all labels are categories.
    /// Punctuation has the same tags in both, so a tree of nothing else is one only if it is well-typed.
    pub fn is_derivation(&self, tree: &Tree) -> bool {
        self.is_own_derivation(tree) || Dialect::of(tree) == Dialect::Modelblocks
    }

    fn is_own_derivation(&self, tree: &Tree) -> bool {
        let root = penn::sentence_root(tree);
        let labels = || tree.preorder(root).filter(|&node| !tree.is_word(node)).map(|node| tree.label(node));
        let looks_complex =
            |label: &str| label.as_bytes().get(1) == Some(&b'-') && label[2..].starts_with(char::is_lowercase);
        let tags = || tree.preorder(root).filter(|&node| tree.is_preterminal(node)).map(|node| tree.label(node));
        let is_punctuation = |tag: &str| tag.parse::<Category>().is_ok_and(|tag| tag.is_punctuation());
        tree.label(root) == FRAGMENTS
            || labels().any(|label| looks_complex(label) && label.parse::<Category>().is_ok())
            || (labels().all(|label| label.parse::<Category>().is_ok())
                && (!tags().all(is_punctuation) || self.rules.check(tree).faults.is_empty()))
    }
}
