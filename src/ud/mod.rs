//! Universal Dependencies: from Penn trees, by the rules in `grammars/ud`, and scored as the official scorer does.
//!
//! ```
//! let tree = treeform::penn::parse("(S (NP (NNS Clouds)) (VP (VBD gathered)))")?;
//! let words = treeform::ud::Grammar::english().convert(&tree)?.words;
//! assert_eq!((&*words[0].lemma, words[0].head, &*words[0].deprel), ("cloud", 2, "nsubj"));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod align;
mod brackets;
mod grammar;
mod lexicon;
mod score;

pub use align::{DifferentTexts, Treebank};
pub use brackets::Gap;
pub use grammar::{ENGLISH_FILES, Error, Grammar};
pub use score::compare;
