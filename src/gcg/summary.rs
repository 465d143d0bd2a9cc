//! How the conversion of a corpus went.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde::Serialize;

use super::{Conversion, Failure};
use crate::category::Category;
use crate::corpus::Location;
use crate::score::percent;

/// Counts of trees by outcome, with failures grouped by cause.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub whole: usize,
    pub fragmented: usize,
    pub wordless: usize,
    pub lexical_categories: BTreeSet<Category>,
    pub causes: BTreeMap<String, Cause>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub trees: usize,
    /// The place and the words of the first.
    pub example: String,
}

impl Summary {
    pub fn add(&mut self, conversion: Option<&Conversion>, location: impl FnOnce() -> Location) {
        let Some(Conversion { derivation, failure }) = conversion else { return self.wordless += 1 };
        let tags = derivation.leaves(derivation.root()).filter_map(|word| derivation.parent(word));
        self.lexical_categories.extend(tags.filter_map(|tag| derivation.label(tag).parse::<Category>().ok()));
        let Some(Failure { cause, words }) = failure else { return self.whole += 1 };
        self.fragmented += 1;
        let first = || Cause { trees: 0, example: format!("{}: {words}", location()) };
        self.causes.entry(cause.clone()).or_insert_with(first).trees += 1;
    }

    /// Adds the summary of a later part of the corpus.
    pub fn merge(&mut self, later: Self) {
        self.whole += later.whole;
        self.fragmented += later.fragmented;
        self.wordless += later.wordless;
        self.lexical_categories.extend(later.lexical_categories);
        for (name, cause) in later.causes {
            self.causes.entry(name).and_modify(|known| known.trees += cause.trees).or_insert(cause);
        }
    }

    /// The percentage of trees with words that have one whole derivation.
    pub fn coverage(&self) -> f64 {
        percent(self.whole, self.whole + self.fragmented)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_CAUSES: usize = 10;
        let Self { whole, fragmented, wordless, .. } = self;
        write!(f, "{whole} whole ({:.2}%), {fragmented} in fragments, {wordless} without words; ", self.coverage())?;
        write!(f, "{} lexical categories", self.lexical_categories.len())?;
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|(_, cause)| std::cmp::Reverse(cause.trees));
        for (name, Cause { trees, example }) in causes.iter().take(MAX_CAUSES) {
            write!(f, "\n{trees:>6}  {name}\n        {example}")?;
        }
        if causes.len() > MAX_CAUSES {
            write!(f, "\n        and {} rarer causes, which --json lists", causes.len() - MAX_CAUSES)?;
        }
        Ok(())
    }
}
