//! How the conversion of a corpus went.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

use super::{Conversion, Quality};
use crate::category::Category;
use crate::corpus::Location;
use crate::score::percent;

/// Counts of trees by outcome, with guesses and failures grouped by cause.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub clean: usize,
    pub guessed: usize,
    /// The clean and the guessed together.
    pub whole: usize,
    pub fragmented: usize,
    pub wordless: usize,
    /// How many of the trees were derivations already.
    pub derivations: usize,
    #[serde(serialize_with = "in_order")]
    pub lexical_categories: FxHashSet<Category>,
    pub unknown_labels: BTreeMap<String, Cause>,
    /// By the name of the rule that guessed.
    pub guesses: BTreeMap<String, Cause>,
    /// Why trees are in fragments.
    pub causes: BTreeMap<String, Cause>,
}

fn in_order<S: Serializer>(categories: &FxHashSet<Category>, serializer: S) -> Result<S::Ok, S::Error> {
    BTreeSet::from_iter(categories).serialize(serializer)
}

#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub trees: usize,
    /// The place and the words of the first.
    pub example: String,
}

impl Summary {
    pub fn add(&mut self, conversion: Option<&Conversion>, location: impl FnOnce() -> Location) {
        let Some(conversion) = conversion else {
            self.wordless += 1;
            return;
        };
        let Conversion { derivation, failure, doubts, was_derivation } = conversion;
        let tags = derivation.leaves(derivation.root()).filter_map(|word| derivation.parent(word));
        // Enough for most trees, whose summaries are made one by one.
        self.lexical_categories.reserve(24);
        self.lexical_categories.extend(tags.filter_map(|tag| derivation.label(tag).parse::<Category>().ok()));
        self.derivations += usize::from(*was_derivation);
        self.count(conversion.quality());
        if conversion.is_clean() {
            return;
        }
        let location = location();
        let count = |causes: &mut BTreeMap<String, Cause>, (name, words): (&String, &String)| {
            let first = || Cause { trees: 0, example: format!("{location}: {words}") };
            causes.entry(name.clone()).or_insert_with(first).trees += 1;
        };
        doubts.unknown_labels.iter().for_each(|label| count(&mut self.unknown_labels, label));
        doubts.guesses.iter().for_each(|guess| count(&mut self.guesses, guess));
        failure.iter().for_each(|failure| count(&mut self.causes, (&failure.cause, &failure.words)));
    }

    /// Counts a tree, and notes nothing else of it.
    pub fn count(&mut self, quality: Quality) {
        self.whole += usize::from(quality != Quality::Fragmented);
        *match quality {
            Quality::Clean => &mut self.clean,
            Quality::Guessed => &mut self.guessed,
            Quality::Fragmented => &mut self.fragmented,
        } += 1;
    }

    /// Adds the summary of a later part of the corpus.
    pub fn merge(&mut self, later: Self) {
        self.clean += later.clean;
        self.guessed += later.guessed;
        self.whole += later.whole;
        self.fragmented += later.fragmented;
        self.wordless += later.wordless;
        self.derivations += later.derivations;
        self.lexical_categories.extend(later.lexical_categories);
        let pairs = [
            (&mut self.unknown_labels, later.unknown_labels),
            (&mut self.guesses, later.guesses),
            (&mut self.causes, later.causes),
        ];
        for (known, later) in pairs {
            for (name, cause) in later {
                known.entry(name).and_modify(|known| known.trees += cause.trees).or_insert(cause);
            }
        }
    }

    /// Whether every tree with words is clean.
    pub fn is_clean(&self) -> bool {
        self.guessed + self.fragmented == 0
    }

    /// The percentage of trees with words that have one whole derivation.
    pub fn coverage(&self) -> f64 {
        percent(self.whole, self.whole + self.fragmented)
    }

    pub fn counts(&self) -> Counts {
        let Self { clean, guessed, whole, fragmented, wordless, .. } = *self;
        Counts { clean, guessed, whole, fragmented, wordless }
    }
}

/// A summary's counts of trees alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub clean: usize,
    pub guessed: usize,
    pub whole: usize,
    pub fragmented: usize,
    pub wordless: usize,
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { clean, guessed, whole, fragmented, wordless } = *self;
        let share = percent(clean, whole + fragmented);
        write!(f, "{clean} clean ({share:.2}%), {guessed} guessed, {fragmented} in fragments, {wordless} without words")
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}; {} lexical categories", self.counts(), self.lexical_categories.len())?;
        if self.derivations > 0 {
            write!(f, "\n{} were derivations already, and are unchanged", self.derivations)?;
        }
        write_commonest(f, "unknown labels", &self.unknown_labels)?;
        write_commonest(f, "guesses, by rule", &self.guesses)?;
        write_commonest(f, "fragments, by cause", &self.causes)
    }
}

fn write_commonest(f: &mut fmt::Formatter, heading: &str, causes: &BTreeMap<String, Cause>) -> fmt::Result {
    const MAX_CAUSES: usize = 8;
    if !causes.is_empty() {
        write!(f, "\n{heading}:")?;
    }
    let mut causes: Vec<_> = causes.iter().collect();
    causes.sort_by_key(|(_, cause)| std::cmp::Reverse(cause.trees));
    for (name, Cause { trees, example }) in causes.iter().take(MAX_CAUSES) {
        write!(f, "\n{trees:>6}  {name}\n        {example}")?;
    }
    if causes.len() > MAX_CAUSES {
        write!(f, "\n        and {} rarer ones, which `convert --json` lists", causes.len() - MAX_CAUSES)?;
    }
    Ok(())
}
