//! Finding a phrase's head from a table of rules, in the manner of Collins (1999, appendix A).

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{NodeId, Side, Tree, basic_category};

/// A table of head rules. `grammars/collins.heads` shows the format.
#[derive(Clone, Debug, Default)]
pub struct HeadRules {
    rules: FxHashMap<String, Vec<Scan>>,
    fallback: Vec<Scan>,
    conjunctions: Vec<String>,
    punctuation: Vec<String>,
}

/// One pass over the children, for any of some categories.
#[derive(Clone, Debug)]
struct Scan {
    from: Side,
    categories: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub child: NodeId,
    /// Whether the phrase's label has no rule of its own.
    pub is_guess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct HeadRuleError {
    pub line: usize,
    pub message: &'static str,
}

impl HeadRules {
    /// Collins's rules for English, extended to the labels of later treebanks.
    pub fn collins() -> &'static Self {
        static RULES: LazyLock<HeadRules> = LazyLock::new(|| {
            HeadRules::parse(include_str!("../../grammars/collins.heads")).expect("the table is valid")
        });
        &RULES
    }

    pub fn parse(text: &str) -> Result<Self, HeadRuleError> {
        let mut table = Self::default();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let error = |message| HeadRuleError { line: number, message };
            let scans = || {
                parse_scans(rest)
                    .ok_or_else(|| error("expected `left`, `right`, `left-any` or `right-any`, then categories"))
            };
            match key {
                _ if key.is_empty() || key.starts_with('%') => {}
                "conjunctions" => table.conjunctions.extend(rest.split_whitespace().map(Into::into)),
                "punctuation" => table.punctuation.extend(rest.split_whitespace().map(Into::into)),
                "otherwise" => table.fallback = scans()?,
                _ => {
                    for parent in key.split('|').map(|parent| parent.trim_matches('"')) {
                        if table.rules.insert(parent.to_owned(), scans()?).is_some() {
                            return Err(error("this category already has a rule; join the steps of one rule with `;`"));
                        }
                    }
                }
            }
        }
        Ok(table)
    }

    /// The head among a node's children, if it has any.
    pub fn find(&self, tree: &Tree, node: NodeId) -> Option<Head> {
        if tree.first_child(node) == tree.last_child(node) {
            return Some(Head { child: tree.first_child(node)?, is_guess: false });
        }
        // Binarisers mark the nodes that they add with `@`.
        let rule = self.rules.get(basic_category(tree.label(node)).trim_start_matches('@'));
        let scans = rule.unwrap_or(&self.fallback);
        let found = scans.iter().find_map(|scan| {
            tree.children_from(node, scan.from).find(|&child| is_among(tree, child, &scan.categories))
        });
        let child = match found {
            Some(child) => self.earlier_conjunct(tree, child).unwrap_or(child),
            None => tree.end_child(node, scans.last().map_or(Side::Left, |scan| scan.from))?,
        };
        Some(Head { child, is_guess: rule.is_none() })
    }

    pub fn head_child(&self, tree: &Tree, node: NodeId) -> Option<NodeId> {
        self.find(tree, node).map(|head| head.child)
    }

    fn earlier_conjunct(&self, tree: &Tree, head: NodeId) -> Option<NodeId> {
        let conjunction = tree.previous_sibling(head).filter(|&node| is_among(tree, node, &self.conjunctions))?;
        tree.previous_sibling(conjunction).filter(|&node| !is_among(tree, node, &self.punctuation))
    }
}

fn is_among(tree: &Tree, node: NodeId, categories: &[String]) -> bool {
    let [initial] = tree.label_window(node);
    categories.iter().any(|category| category.as_bytes()[0] == initial && category == basic_category(tree.label(node)))
}

fn parse_scans(text: &str) -> Option<Vec<Scan>> {
    let mut scans = Vec::new();
    for step in text.split(';') {
        let mut words = step.split_whitespace();
        let direction = words.next()?;
        let from = match direction.trim_end_matches("-any") {
            "left" => Side::Left,
            "right" => Side::Right,
            _ => return None,
        };
        let categories: Vec<String> = words.map(Into::into).collect();
        if direction.ends_with("-any") || categories.is_empty() {
            scans.push(Scan { from, categories });
        } else {
            scans.extend(categories.into_iter().map(|category| Scan { from, categories: vec![category] }));
        }
    }
    Some(scans)
}
