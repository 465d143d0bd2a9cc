//! A grammar and tree formalism engine for computational linguists.
//!
//! Its main job flows one way:
//!
//! ```text
//! Penn tree --rewrite scripts--> derivation --inference rules--> dependency graph --> score
//! raw text  -------parser------>     ^
//! ```
//!
//! # Search and edit a tree
//!
//! ```
//! use treeform::pattern::{Budget, Pattern};
//! use treeform::{penn, rewrite::Script};
//!
//! let mut tree = penn::parse("(S (NP (JJ cold) (NN rain)) (VP (VBZ falls)))")?;
//! let matches = Pattern::new("NP < JJ")?.find_all(&tree, &mut Budget::default())?;
//! assert_eq!(tree.label(matches[0].node()), "NP");
//!
//! Script::parse("JJ=adjective\n\ndelete adjective")?.apply(&mut tree)?;
//! assert_eq!(penn::to_string(&tree), "(S (NP (NN rain)) (VP (VBZ falls)))");
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! # Recover an unbounded dependency
//!
//! ```
//! use treeform::{gcg::Grammar, penn};
//!
//! let tree = penn::parse(
//!     "(S (NP-SBJ (NP (DT The) (NN map))
//!                 (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNP Ana)) (VP (VBD drew) (NP (-NONE- *T*-1))))))
//!         (VP (VBD sold)))",
//! )?;
//! let graph = Grammar::english().analyse(&tree)?;
//! let arc = graph.arcs().find(|arc| arc.construction.is_some()).unwrap();
//! assert_eq!((graph.token(arc.head), arc.label, graph.token(arc.dependent)), ("drew", 2, "map"));
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! # Work through a corpus
//!
//! The first closure runs in parallel. The second gets its results, and the errors with their places, in input order.
//!
//! ```
//! use treeform::{corpus::{Corpus, Error}, penn};
//!
//! let mut lengths = Vec::new();
//! penn::map_trees(
//!     &Corpus::new(["corpora/weather.mrg"]),
//!     |tree, _location| penn::words(tree).count(),
//!     |length| length.map(|length| lengths.push(length)),
//! )?;
//! assert_eq!(lengths.len(), 3);
//! # Ok::<(), Error>(())
//! ```
//!
//! # A map of the crate
//!
//! The library returns values and errors; only `cli` prints.
//!
//! | To | Use |
//! |---|---|
//! | Do what a command does, in one call | [`job`] |
//! | Hold and walk a tree | [`tree`] |
//! | Read files, folders and archives in parallel | [`corpus`] |
//! | Read and write a format | [`penn`], [`conllu`], [`brat`], [`kwdlc`], [`discourse`] |
//! | Search with Tregex patterns | [`pattern`] for a tree, [`grep`] for a corpus |
//! | Edit with scripts | [`rewrite`] |
//! | Convert to a categorial grammar, and read off dependencies | [`gcg`], [`category`] |
//! | Convert to Universal Dependencies | [`ud`] |
//! | Count gaps, and predict reading times | [`gaps`], [`predictors`] |
//! | Split and parse text | [`text`], `parser`, [`discourse_parser`] |
//! | Compare trees and documents | [`kernel`], [`similarity`] |
//! | Study tense, and the conditions of events | [`tense`], [`condition`] |
//! | Count and score | [`stats`], [`brackets`], [`unbounded`], [`score`] |
//! | Draw as text, SVG and LaTeX | [`draw`] |
//!
//! # Features
//!
//! With `default-features = false` the crate has everything that needs no trained model and no dictionary.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `cli` | yes | the `treeform` program, and `cli` |
//! | `neural` | yes | `neural`, `parser`, and the built-in models |
//! | `japanese` | yes | Japanese morphology; with `neural`, the detector of conditions |
//! | `workbench` | yes | `workbench`, the page in the browser |
//! | `cuda` | no | training and parsing on a GPU |
//! | `strategies` | no | proptest strategies for trees and categories |

// A build with fewer features has no use for some of what the modules share.
#![cfg_attr(not(all(feature = "cli", feature = "workbench")), allow(dead_code, unused_imports))]

/// The names and the texts of some files in a folder of `grammars/`, which are embedded.
macro_rules! grammar_files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/grammars/", $folder, $name)))),*]
    };
}

mod bits;
pub mod brackets;
pub mod brat;
pub mod category;
pub mod chat;
#[cfg(feature = "cli")]
pub mod cli;
pub mod condition;
pub mod conllu;
pub mod corpus;
pub mod discourse;
pub mod discourse_parser;
pub mod draw;
pub mod gaps;
pub mod gcg;
pub mod grep;
#[cfg(all(feature = "neural", feature = "japanese"))]
pub mod japanese;
pub mod job;
pub mod kernel;
pub mod kwdlc;
#[cfg(feature = "neural")]
pub mod neural;
#[cfg(feature = "neural")]
pub mod parser;
pub mod pattern;
pub mod penn;
pub mod predictors;
pub mod rewrite;
pub mod score;
pub mod similarity;
mod spanning;
pub mod stats;
#[cfg(feature = "strategies")]
pub mod strategies;
mod table;
pub mod tense;
pub mod text;
pub mod traces;
pub mod tree;
pub mod ud;
pub mod unbounded;
#[cfg(feature = "workbench")]
pub mod workbench;

/// The version whose graphs [`gcg::Graph`] and [`discourse::Document`] hand out.
pub use petgraph;
