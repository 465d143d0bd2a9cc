//! A dependency graph's standard traits.

use std::fmt;
use std::str::FromStr;

use super::Graph;

impl FromStr for Graph {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(text)
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_table())
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.tokens().eq(other.tokens()) && self.categories() == other.categories() && self.arcs().eq(other.arcs())
    }
}
