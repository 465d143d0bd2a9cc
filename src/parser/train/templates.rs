//! Pools of phrases that refer to one another. `grammars/training/templates/sentences.trees` has their notation.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::corpus::{Chunk, Error};
use crate::penn;
use crate::tree::{Builder, NodeId, Place, Tree};

/// Ends a template that always refers to itself.
const MAX_NESTING: usize = 400;

/// Alternatives by name. One that is likelier stands there several times.
#[derive(Clone, Default)]
pub struct Pools(FxHashMap<String, Vec<Arc<Tree>>>);

/// The place in a template whose children fill the holes of what it refers to.
struct Caller<'a> {
    tree: &'a Tree,
    node: NodeId,
    caller: Option<&'a Caller<'a>>,
}

impl Pools {
    /// Adds the pools of a file of templates.
    pub fn read(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let lines: Vec<_> = text.lines().map(|line| if line.starts_with('%') { "" } else { line }).collect();
        for pool in penn::Reader::new(&Chunk::new(name, &lines.join("\n"))) {
            let pool = pool?;
            for child in pool.children(pool.root()) {
                let weighted = pool.label(child).parse::<u8>().ok().zip(pool.only_child(child));
                let (weight, alternative) = weighted.unwrap_or((1, child));
                self.add(pool.label(pool.root()), pool.subtree(alternative), weight.into());
            }
        }
        Ok(())
    }

    /// Adds the phrases that treebanks have lent, given in brackets under their pool's name, with their counts. A phrase
    /// weighs the root of its count, so that a few verbs do not crowd out the rest.
    pub fn borrow(&mut self, loans: &BTreeMap<String, usize>) {
        for (mut loan, count) in loans.iter().filter_map(|(loan, count)| Some((penn::parse(loan).ok()?, count))) {
            let name = loan.label(loan.root()).to_owned();
            loan.set_label(loan.root(), "ALL-OF");
            self.add(&name, loan, count.isqrt());
        }
    }

    fn add(&mut self, name: &str, alternative: Tree, weight: usize) {
        self.0.entry(name.to_owned()).or_default().extend(std::iter::repeat_n(Arc::new(alternative), weight));
    }

    /// The tree with a choice for each reference, or nothing if a pool that it needs is empty.
    pub fn expand(&self, tree: &Tree, random: &mut fastrand::Rng) -> Option<Tree> {
        let mut expansion = Expansion { pools: self, random, out: Builder::default(), nesting: 0 };
        expansion.write(tree, tree.root(), None, "")?;
        Some(expansion.out.finish())
    }
}

struct Expansion<'a> {
    pools: &'a Pools,
    random: &'a mut fastrand::Rng,
    out: Builder,
    nesting: usize,
}

impl Expansion<'_> {
    fn write(&mut self, tree: &Tree, node: NodeId, caller: Option<&Caller>, form: &str) -> Option<()> {
        self.nesting = Some(self.nesting + 1).filter(|&nesting| nesting < MAX_NESTING)?;
        let label = tree.label(node);
        match label.strip_prefix('~').filter(|name| name.starts_with(char::is_alphabetic)) {
            Some("nothing") => {}
            Some("hole") => {
                let &Caller { tree, node, caller } = caller?;
                tree.children(node).try_for_each(|child| self.write(tree, child, caller, form))?;
            }
            Some(name) => {
                let chosen = self.random.choice(self.pools.0.get(&name.replace('*', form))?)?;
                self.write(chosen, chosen.root(), Some(&Caller { tree, node, caller }), form)?;
            }
            None if tree.is_leaf(node) => self.out.word(label),
            None if label == "FORM" => {
                let form = tree.label(tree.first_child(node)?);
                tree.children(node).skip(1).try_for_each(|child| self.write(tree, child, caller, form))?;
            }
            None if label == "ONE-OF" => {
                let chosen = self.random.choice(tree.children(node).collect::<Vec<_>>())?;
                self.write(tree, chosen, caller, form)?;
            }
            None if label == "ALL-OF" => {
                tree.children(node).try_for_each(|child| self.write(tree, child, caller, form))?
            }
            None => {
                self.out.open(label);
                tree.children(node).try_for_each(|child| self.write(tree, child, caller, form))?;
                self.out.close();
            }
        }
        self.nesting -= 1;
        Some(())
    }
}

/// Settles the case of words, and gives each binder of an index from 96 to 99 an index of its own.
pub fn settle(mut tree: Tree) -> Tree {
    let root = tree.root();
    let mut fresh = 900..;
    for node in tree.postorder(root).filter(|&node| !tree.is_leaf(node)).collect::<Vec<_>>() {
        let recase: fn(&str) -> String = match tree.label(node) {
            "LOWER-CASE" if node != root => str::to_lowercase,
            "CAPITAL" if node != root => capitalised,
            _ => {
                let binders: Vec<_> = tree.children(node).filter(|&child| !tree.is_leaf(child)).collect();
                binders.into_iter().for_each(|binder| bind(&mut tree, node, binder, &mut fresh));
                continue;
            }
        };
        let first = tree.leaves(node).find(|&leaf| !penn::is_empty_element(&tree, leaf));
        first.into_iter().for_each(|word| tree.set_label(word, &recase(tree.label(word))));
        for child in tree.children(node).collect::<Vec<_>>() {
            tree.attach(child, Place::Before(node));
        }
        tree.detach(node);
    }
    tree.subtree(root)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A binder that binds nothing loses its index.
fn bind(tree: &mut Tree, scope: NodeId, binder: NodeId, fresh: &mut impl Iterator<Item = u32>) {
    let Some(old) = ["-96", "-97", "-98", "-99"].into_iter().find(|old| tree.label(binder).ends_with(old)) else {
        return;
    };
    let is_bound = |&leaf: &NodeId| penn::is_empty_element(tree, leaf) && tree.label(leaf).ends_with(old);
    let traces: Vec<_> = tree.leaves(scope).filter(is_bound).collect();
    let new = fresh.next().filter(|_| !traces.is_empty()).map(|index| format!("-{index}")).unwrap_or_default();
    for node in traces.into_iter().chain([binder]) {
        tree.set_label(node, &format!("{}{new}", tree.label(node).trim_end_matches(old)));
    }
}
