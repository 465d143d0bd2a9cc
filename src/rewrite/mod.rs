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

mod dependency;
mod derive;
mod diff;
mod edit;
mod edit_syntax;
mod error;
mod example;
mod features;
mod fragment;
mod guess;
mod load;
mod memo;
mod production;
mod relabel;
mod row;
mod run;
mod standard;
mod text;
mod verification;
mod verify;

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub use dependency::{COPY, ID};
pub use diff::diff;
pub use error::{Error, Fault, Mistake, ScriptError};
pub use example::ExampleResult;
pub use features::{bare, feature, features};
pub use guess::Doubts;
pub use standard::{STANDARD, read_script, standard};
pub use verification::{Failure, MAX_CUT_OFF, Verification};
pub use verify::{Property, Violation};

use crate::category::Category;
use crate::pattern::{Macros, Pattern};
use crate::tree::{HeadRules, NodeId, Tree};
use memo::Memo;

/// A checked script, which any number of threads may apply at once.
pub struct Script {
    passes: Vec<Pass>,
    /// A thread takes a memo for the time of a tree, from a pool of its own so that the memo stays in its cache.
    memos: [Mutex<Vec<Memo>>; 32],
}

/// What a script did, besides editing the tree.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Whether the whole tree was deleted. What is left in it then means nothing.
    pub deleted: bool,
    /// The categories that productions gave, by [`NodeId::index`]. Empty if they gave none.
    pub categories: Vec<Option<Category>>,
    /// What the rules marked `guess` or `unknown` matched.
    pub doubts: Doubts,
}

/// One firing of a rule, with the part of the tree that it changed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    pub pass: String,
    /// The rule's name, or its file and line if it has none.
    pub rule: String,
    pub before: String,
    pub after: String,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.pass.is_empty() { "" } else { "/" };
        write!(f, "{}{slash}{}: {} => {}", self.pass, self.rule, self.before, self.after)
    }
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
            pass.patterns = pass.patterns.drain(..).map(|pattern| pattern.with_heads(heads.clone())).collect();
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
        let memos = &self.memos[rayon::current_thread_index().unwrap_or(0) % self.memos.len()];
        let pool = || memos.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memo = pool().pop().unwrap_or_default();
        memo.start_tree(&self.passes);
        let mut outcome = Outcome::default();
        let result = self.passes.iter().try_for_each(|pass| match outcome.deleted {
            true => Ok(()),
            false => pass.run(tree, None, &mut memo, &mut outcome, explain.as_mut().map(|explain| &mut **explain as _)),
        });
        pool().push(memo);
        result?;
        outcome.relabel(tree);
        Ok(outcome)
    }
}

impl Outcome {
    fn relabel(&mut self, tree: &mut Tree) {
        if !self.categories.is_empty() {
            self.categories.resize(tree.arena_len(), None);
        }
        for (index, category) in self.categories.iter().enumerate() {
            category.inspect(|category| tree.set_label(NodeId::from_index(index), category.as_str()));
        }
    }
}

struct Pass {
    name: String,
    order: Order,
    rules: Vec<Rule>,
    /// One for each rule that edits; productions share theirs.
    patterns: Vec<Pattern>,
    shared_patterns: FxHashMap<String, usize>,
    /// Where this pass's row starts among those that a memo keeps for a label.
    first_word: usize,
}

#[derive(Clone, Copy)]
enum Order {
    RuleByRule,
    EachMatch,
    TopDown,
    BottomUp,
    /// With the category of the root.
    Productions(Category),
}

impl Pass {
    fn new(name: &str, order: Order, earlier: &[Self]) -> Self {
        let first_word = earlier.last().map_or(0, Self::end_word);
        let (rules, patterns, shared_patterns) = Default::default();
        Self { name: name.to_owned(), order, rules, patterns, shared_patterns, first_word }
    }

    /// The position of a pattern, which is compiled only once however many productions use it.
    fn shared_pattern(&mut self, text: &text::Text, source: &str) -> Result<usize, Mistake> {
        if !self.shared_patterns.contains_key(source) {
            self.patterns.push(text.pattern(source)?);
            self.shared_patterns.insert(source.to_owned(), self.patterns.len() - 1);
        }
        Ok(self.shared_patterns[source])
    }
}

struct Rule {
    name: Option<String>,
    /// The file and line.
    place: String,
    action: Action,
    mark: Option<guess::Mark>,
    examples: Vec<example::Example>,
}

enum Action {
    Edits(edit::Edits),
    Production(production::Production),
    /// The rule is there for its mark alone.
    Watch,
}

impl Rule {
    fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.place)
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "`{name}` ({})", self.place),
            None => write!(f, "at {}", self.place),
        }
    }
}
