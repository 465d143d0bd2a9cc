//! Rewrite scripts that make new training sentences from a treebank's. `grammars/training/common.tf` has their contract.

use crate::penn;
use crate::rewrite::{self, Script, ScriptError};
use crate::tree::{NodeId, Place, Tree};

const SOURCE: &str = "SOURCE";

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../../grammars/training/", $name)))),*] };
}

const SHARED: [(&str, &str); 3] = files!["common.tf", "question.tf", "respell.tf"];
const ENGLISH: [(&str, &str); 7] = files![
    "do-questions.tf",
    "be-questions.tf",
    "embedded-subjects.tf",
    "small-clauses.tf",
    "object-relatives.tf",
    "shared-objects.tf",
    "shared-modifiers.tf",
];

#[derive(Default)]
pub struct Makers {
    /// Each makes at most one new sentence from a tree.
    pub constructions: Vec<Script>,
    /// Spells a sentence in another way, such as with its hyphenated words joined.
    pub respelling: Option<Script>,
}

impl Makers {
    pub fn english() -> Result<Self, ScriptError> {
        let file = |name: &str| {
            let found = SHARED.iter().chain(&ENGLISH).find(|file| file.0 == name);
            found.map(|file| file.1.to_owned()).ok_or("no such file is built in")
        };
        let constructions = ENGLISH.iter().map(|(name, _)| Script::load(name, file)).collect::<Result<_, _>>()?;
        Ok(Self { constructions, respelling: Some(Script::load("respell.tf", file)?) })
    }

    /// The sentences that can be made from a tree, each with the number of its script.
    pub fn make(&self, tree: &Tree, random: &mut fastrand::Rng) -> Result<Vec<(usize, Tree)>, rewrite::Error> {
        let mut source = Tree::new(SOURCE);
        let sentence = source.graft(tree, penn::sentence_root(tree));
        source.attach(sentence, Place::LastChildOf(source.root()));
        let mut made = Vec::new();
        for (number, script) in self.constructions.iter().enumerate() {
            let mut tree = source.clone();
            if !script.apply(&mut tree)?.deleted && tree.label(tree.root()) != SOURCE {
                made.push((number, choose(tree, random)));
            }
        }
        Ok(made)
    }

    pub fn respell(&self, tree: &Tree, random: &mut fastrand::Rng) -> Result<Tree, rewrite::Error> {
        let mut respelt = tree.clone();
        match &self.respelling {
            Some(script) if !script.apply(&mut respelt)?.deleted => Ok(choose(respelt, random)),
            _ => Ok(tree.clone()),
        }
    }
}

/// Settles the choices that a script left open.
fn choose(mut tree: Tree, random: &mut fastrand::Rng) -> Tree {
    let root = tree.root();
    for node in tree.postorder(root).filter(|&node| node != root && !tree.is_leaf(node)).collect::<Vec<_>>() {
        let mut kept: Vec<NodeId> = tree.children(node).collect();
        match tree.label(node) {
            "ONE-OF" => kept = random.choice(kept).into_iter().collect(),
            "ALL-OF" => {}
            "LOWER-CASE" => kept.iter().for_each(|&word| tree.set_label(word, &tree.label(word).to_lowercase())),
            _ => continue,
        }
        kept.into_iter().for_each(|child| tree.attach(child, Place::Before(node)));
        tree.detach(node);
    }
    tree.subtree(root)
}
