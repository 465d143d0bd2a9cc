//! What makes new training sentences from a treebank's. `grammars/training/common.tf` has the scripts' contract.

use std::fmt::Display;

use anyhow::anyhow;

use super::templates::{Pools, settle};
use crate::penn;
use crate::rewrite::{self, Script};
use crate::tree::{Place, Tree};

const SOURCE: &str = "SOURCE";

const SHARED: [(&str, &str); 4] = grammar_files!["training/": "common.tf", "question.tf", "respell.tf", "lend.tf"];
const SCRIPTS: [(&str, &str); 8] = grammar_files!["training/":
    "do-questions.tf",
    "be-questions.tf",
    "embedded-subjects.tf",
    "small-clauses.tf",
    "object-relatives.tf",
    "shared-objects.tf",
    "shared-modifiers.tf",
    "deepen.tf",
];
const TEMPLATES: [(&str, &str); 9] = grammar_files!["training/":
    "templates/sentences.trees",
    "templates/words.trees",
    "templates/clauses.trees",
    "templates/depth.trees",
    "templates/parasitic.trees",
    "templates/sharing.trees",
    "templates/ellipsis.trees",
    "templates/spoken.trees",
    "templates/news.trees",
];

#[derive(Default)]
pub struct Makers {
    /// Each makes at most one new sentence from a tree.
    pub constructions: Vec<Script>,
    /// Spells a sentence in another way, such as with its hyphenated words joined.
    pub respelling: Option<Script>,
    /// Takes words and phrases from a tree for the pools.
    pub lending: Option<Script>,
    /// The pool `sentence` has whole sentences.
    pub templates: Pools,
}

impl Makers {
    /// The names and the texts of the built-in files.
    pub(crate) fn english_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        SHARED.into_iter().chain(SCRIPTS).chain(TEMPLATES)
    }

    pub fn english() -> anyhow::Result<Self> {
        Self::load(|name| {
            let found = Self::english_files().find(|file| file.0 == name);
            found.map(|file| file.1.to_owned()).ok_or("no such file is built in")
        })
    }

    /// Reads a copy of `grammars/training`, given the text of each file by its name there.
    pub fn load<E: Display>(file: impl Fn(&str) -> Result<String, E>) -> anyhow::Result<Self> {
        let mut templates = Pools::default();
        for (name, _) in TEMPLATES {
            templates.read(name, &file(name).map_err(|error| anyhow!("{error}"))?)?;
        }
        Ok(Self {
            constructions: SCRIPTS.iter().map(|(name, _)| Script::load(name, &file)).collect::<Result<_, _>>()?,
            respelling: Some(Script::load("respell.tf", &file)?),
            lending: Some(Script::load("lend.tf", &file)?),
            templates,
        })
    }

    /// The sentences that can be made from a tree, each with the number of its script, and with its choices still open.
    pub(super) fn drafts(&self, tree: &Tree) -> Result<Vec<(usize, Tree)>, rewrite::Error> {
        let (source, mut drafts) = (source(tree), Vec::new());
        for (number, script) in self.constructions.iter().enumerate() {
            let mut tree = source.clone();
            if !script.apply(&mut tree)?.deleted && tree.label(tree.root()) != SOURCE {
                drafts.push((number, tree.subtree(tree.root())));
            }
        }
        Ok(drafts)
    }

    /// The phrases that a tree lends, in brackets under the names of their pools.
    pub(super) fn loans(&self, tree: &Tree) -> Result<Vec<String>, rewrite::Error> {
        let Some(script) = &self.lending else { return Ok(Vec::new()) };
        let mut tree = source(tree);
        script.apply(&mut tree)?;
        let loans = tree.children(tree.root()).filter(|&node| tree.label(node) == "LOANS");
        Ok(loans.flat_map(|loans| tree.children(loans)).map(|loan| penn::to_string(&tree.subtree(loan))).collect())
    }

    pub fn respell(&self, tree: &Tree, random: &mut fastrand::Rng) -> Result<Tree, rewrite::Error> {
        let mut respelt = tree.clone();
        let respelt = match &self.respelling {
            Some(script) if !script.apply(&mut respelt)?.deleted => self.templates.expand(&respelt, random),
            _ => None,
        };
        Ok(respelt.map_or_else(|| tree.clone(), settle))
    }
}

fn source(tree: &Tree) -> Tree {
    let mut source = Tree::new(SOURCE);
    let sentence = source.graft(tree, penn::sentence_root(tree));
    source.attach(sentence, Place::LastChildOf(source.root()));
    source
}
