//! The rules that make Universal Dependencies, loaded from a folder of data files.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use super::brackets::{Gap, read_arcs, to_tree};
use super::lexicon::Lexicon;
use crate::conllu::{Analysis, Word};
use crate::rewrite::{self, Change, Doubts, ID, Outcome, Script, ScriptError};
use crate::tree::{Tree, basic_category};
use crate::{corpus, penn};

const WORDS: &str = "words.toml";
const CONVERT: &str = "convert.tf";
const ENHANCE: &str = "enhance.tf";
/// The key that stands for the UPOS column among a word's features.
const UPOS: &str = "UPOS";

/// The built-in files, by their path within their folder.
pub const ENGLISH_FILES: &[(&str, &str)] = &grammar_files!["ud/":
    "words.toml",
    "convert.tf",
    "classes.tf",
    "names.tf",
    "phrases.tf",
    "heads.tf",
    "relations.tf",
    "basic.tf",
    "gaps.tf",
    "enhance.tf",
    "arcs.tf",
    "features.tf"
];

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] corpus::Error),
    #[error(transparent)]
    Script(#[from] ScriptError),
}

/// The built-in parts are loaded at first use, because a parser needs only the last.
#[derive(Default)]
pub struct Grammar {
    lexicon: OnceLock<Lexicon>,
    conversion: OnceLock<Script>,
    enhancement: OnceLock<Script>,
}

impl Grammar {
    /// English, as the English Web Treebank has it.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Grammar> = LazyLock::new(Grammar::default);
        &ENGLISH
    }

    /// Loads a folder that holds `words.toml`, `convert.tf` and `enhance.tf`.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let path = |name| folder.join(name).to_string_lossy().into_owned();
        let script = |name| Script::load(&path(name), |name| rewrite::read_script(Path::new(name), None));
        let lexicon: Lexicon = corpus::from_toml(&path(WORDS), &corpus::read_text(&folder.join(WORDS), None)?)?;
        Ok(Self { lexicon: lexicon.into(), conversion: script(CONVERT)?.into(), enhancement: script(ENHANCE)?.into() })
    }

    fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| toml::from_str(ENGLISH_FILES[0].1).expect("the built-in words are valid"))
    }

    /// The lemma by `words.toml`, if that has the tag.
    pub fn lemma(&self, form: &str, tag: &str) -> Option<String> {
        self.lexicon().lemma(form, tag)
    }

    /// The conversion script.
    pub fn script(&self) -> &Script {
        self.conversion.get_or_init(|| Script::built_in(CONVERT, ENGLISH_FILES))
    }

    /// Converts a Penn tree. The result has no words if the tree has none.
    pub fn convert(&self, tree: &Tree) -> Result<Analysis, rewrite::Error> {
        self.convert_by(tree, |copy| self.script().apply(copy))
    }

    /// As [`convert`](Self::convert), telling of each change that the script makes.
    pub fn explain(&self, tree: &Tree, on_change: impl FnMut(Change)) -> Result<Analysis, rewrite::Error> {
        self.convert_by(tree, |copy| self.script().explain(copy, on_change))
    }

    fn convert_by(
        &self,
        tree: &Tree,
        rewrite: impl FnOnce(&mut Tree) -> Result<Outcome, rewrite::Error>,
    ) -> Result<Analysis, rewrite::Error> {
        let Some(mut tree) = penn::without_debris(tree) else { return Ok(Analysis::default()) };
        tree.make_room();
        let leaves: Vec<_> = penn::word_nodes(&tree, tree.root()).collect();
        let mut words = Vec::with_capacity(leaves.len());
        for &leaf in &leaves {
            let tag = tree.parent(leaf).filter(|&tag| tree.is_preterminal(tag));
            let xpos = tag.map_or("", |tag| basic_category(tree.label(tag))).to_owned();
            let form = penn::unescape(tree.label(leaf)).into_owned();
            tree.set_label(leaf, self.lemma(&form, &xpos).as_ref().unwrap_or(&form));
            words.push(Word { form, xpos, ..Word::default() });
        }
        rewrite(&mut tree)?;
        for ((word, &leaf), arcs) in words.iter_mut().zip(&leaves).zip(read_arcs(&tree, &leaves)) {
            (word.head, word.deprel, word.deps) = (arcs.head, arcs.relation, arcs.enhanced);
            word.lemma = tree.label(leaf).to_owned();
            (word.upos, word.feats) = self.features(word, tree.parent(leaf).map_or("", |tag| tree.label(tag)));
        }
        Ok(Analysis { words })
    }

    /// The UPOS and FEATS columns. What the script has set on the tag overrules the lexicon.
    fn features(&self, word: &Word, tag: &str) -> (String, String) {
        let mut all: Vec<_> = rewrite::features(tag).chain(self.lexicon().features(&word.form, &word.xpos)).collect();
        all.sort_by_cached_key(|(key, _)| key.to_ascii_lowercase());
        all.dedup_by_key(|(key, _)| *key);
        let upos = all.iter().find(|(key, _)| *key == UPOS).map_or("X", |(_, value)| value);
        let shown = all.iter().filter(|&&(key, value)| ![UPOS, ID].contains(&key) && value != "_");
        (upos.to_owned(), shown.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("|"))
    }

    /// Works out the enhanced graph of a sentence whose heads form a tree, and says what the rules had to guess.
    pub fn enhance(&self, analysis: &mut Analysis, gaps: &[Gap]) -> Result<Doubts, rewrite::Error> {
        let (mut tree, leaves) = to_tree(&analysis.words, gaps);
        let outcome = self.enhancement.get_or_init(|| Script::built_in(ENHANCE, ENGLISH_FILES)).apply(&mut tree)?;
        analysis.words.iter_mut().zip(read_arcs(&tree, &leaves)).for_each(|(word, arcs)| word.deps = arcs.enhanced);
        Ok(outcome.doubts)
    }
}
