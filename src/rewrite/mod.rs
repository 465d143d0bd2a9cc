//! Scripts that edit trees: all of Tsurgeon, with named rules, ordered passes and productions over categories.
//!
//! ```
//! use treeform::{penn, rewrite::Script};
//!
//! let script = Script::parse("-NONE-=trace\n\nprune trace")?;
//! let mut tree = penn::parse("(S (NP (-NONE- *)) (VP (VB Go)))")?;
//! script.apply(&mut tree)?;
//! assert_eq!(penn::to_string(&tree), "(S (VP (VB Go)))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod candidates;
mod dependency;
mod derive;
mod diff;
mod edit;
mod edit_syntax;
mod error;
mod example;
mod examples;
mod features;
mod fragment;
mod guess;
mod labels;
mod load;
mod memo;
mod outcome;
mod pass;
mod patterns;
mod production;
mod relabel;
mod row;
mod run;
mod sieve;
mod standard;
mod text;
mod verification;
mod verify;

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Arc;

pub(crate) use dependency::COPY;
pub use dependency::ID;
pub use diff::diff;
pub use error::{Error, Fault, Mistake, ScriptError};
pub use examples::ExampleResult;
pub use features::{bare, feature, features};
pub use guess::Doubts;
pub use outcome::{Change, Outcome};
pub use standard::{STANDARD, read_script, standard};
pub(crate) use verification::MAX_CUT_OFF;
pub use verification::{Failure, Verification};
pub use verify::{Property, Violation};

use thread_local::ThreadLocal;

use crate::pattern::Macros;
use crate::tree::{HeadRules, Tree};
use memo::Memo;
use pass::Pass;

/// A checked script, which any number of threads may apply at once.
pub struct Script {
    passes: Vec<Pass>,
    /// A thread takes its memo out for the time of a tree.
    memos: ThreadLocal<Cell<Option<Box<Memo>>>>,
}

impl Script {
    /// Loads the script that `resolver` gives for `name`. The resolver is also asked for each included file, by a
    /// path that is joined to the folder of the file that includes it.
    pub fn load<E: Display>(name: &str, resolver: impl FnMut(&str) -> Result<String, E>) -> Result<Self, ScriptError> {
        Self::load_with_macros(name, &[], resolver)
    }

    /// As [`load`](Self::load), with Tregex's macros for the patterns of the rules that edit.
    pub fn load_with_macros<E: Display>(
        name: &str,
        macros: &[Macros],
        mut resolver: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<Self, ScriptError> {
        let passes = load::load(name, macros, &mut |name| resolver(name).map_err(|error| error.to_string()))?;
        Ok(Self { passes, memos: Default::default() })
    }

    /// Reads a script that includes no file.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        let mut text = Some(text.to_owned());
        Self::load("<script>", |_| text.take().ok_or("only a script in a file can include another"))
    }

    /// The rules behind `<#` and its kin.
    pub fn with_heads(mut self, heads: &Arc<HeadRules>) -> Self {
        for pass in &mut self.passes {
            pass.patterns.list =
                pass.patterns.list.drain(..).map(|pattern| pattern.with_heads(heads.clone())).collect();
        }
        self
    }

    pub fn apply(&self, tree: &mut Tree) -> Result<Outcome, Error> {
        self.run(tree, None)
    }

    /// As [`apply`](Self::apply), telling of each change as it is made.
    pub fn explain(&self, tree: &mut Tree, mut on_change: impl FnMut(Change)) -> Result<Outcome, Error> {
        self.run(tree, Some(&mut on_change))
    }

    fn run(&self, tree: &mut Tree, mut explain: Option<&mut dyn FnMut(Change)>) -> Result<Outcome, Error> {
        let own = self.memos.get_or_default();
        let mut memo = own.take().filter(|memo| !memo.is_too_large()).unwrap_or_else(|| Memo::new(&self.passes).into());
        tree.stop_watching();
        memo.update(tree);
        let mut outcome = Outcome::default();
        let result = self.passes.iter().try_for_each(|pass| match outcome.deleted {
            true => Ok(()),
            false => pass.run(tree, None, &mut memo, &mut outcome, explain.as_mut().map(|explain| &mut **explain as _)),
        });
        own.set(Some(memo));
        tree.stop_watching();
        result?;
        outcome.relabel(tree);
        Ok(outcome)
    }
}
