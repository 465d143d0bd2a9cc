//! A pass of productions: from the root down, each node with a category is split by the first production that fits.

use smallvec::SmallVec;

use super::Fault;
use super::block::{WIDTH, bit, members};
use super::edit::Stop;
use super::memo::{Candidates, Memo};
use super::pass::Pass;
use super::production::{Part, Production};
use super::run::Run;
use crate::category::{self, Bindings, Category};
use crate::tree::NodeId;

/// Splitting a row takes time in the square of its length.
const MAX_ROW: usize = 5000;

/// Rows of at least this many children have the same candidates.
const LONG_ROW: usize = 3;

/// The productions whose category pattern matches, and that do not need more children.
fn candidates(pass: &Pass, category: Category, n_children: usize) -> Candidates {
    let (mut blocks, mut all_bindings) = (Vec::new(), Vec::new());
    for &(block, sketches) in &pass.blocks {
        let mut matching = 0;
        for sketch in members(block, sketches) {
            let (production, mut bindings) = (pass.rules[sketch - pass.run.start].production(), Bindings::default());
            let production = production.filter(|production| production.min_children().min(LONG_ROW) <= n_children);
            if production.is_some_and(|production| production.category.matches(category, &mut bindings)) {
                matching |= bit(sketch);
                all_bindings.push(bindings);
            }
        }
        blocks.extend((matching != 0).then_some((block, matching)));
    }
    Candidates { blocks, bindings: all_bindings }
}

impl<'a> Run<'a> {
    pub fn derive(&mut self, start: Category) -> Result<(), Stop> {
        let (mut pending, mut children) = (Vec::with_capacity(32), Vec::with_capacity(32));
        pending.push((self.tree.root(), start));
        self.assign(self.tree.root(), start);
        while let Some((node, category)) = pending.pop() {
            children.clear();
            children.extend(self.tree.children(node));
            let Some((production, bindings, split)) = self.choose(node, category, &children)? else { continue };
            if children.len() > MAX_ROW {
                let n_children = children.len();
                return Err(
                    Fault::impossible(format!("a phrase has {n_children} children; the limit is {MAX_ROW}")).into()
                );
            }
            self.count_firing()?;
            let rule = &self.pass.rules[self.rule];
            self.outcome.doubts.note((rule.name(), rule.mark), self.tree, node);
            let before = self.explain.is_some().then(|| self.describe(node, [category]));
            let n_pending = pending.len();
            let itself = [node];
            let rows = if production.row.is_empty() { [&itself[..], &[]] } else { children.split_at(split).into() };
            if production.row.is_empty() && !production.parts[0].chain.is_empty() {
                let above = self.wrap_like(node, node, node);
                self.assign(above, category);
            }
            let mut after = Vec::new();
            for (part, row) in production.parts.iter().zip(rows) {
                let placed = self.place(part, row, node, &bindings)?;
                pending.extend(placed);
                if self.explain.is_some() {
                    let chain = part.chain.iter().map(|template| template.build(&bindings));
                    after.push(placed.map_or_else(|| "{}".to_owned(), |(node, _)| self.describe(node, chain)));
                }
            }
            self.memo.labels.update(self.tree);
            pending[n_pending..].reverse();
            if let Some(before) = before {
                self.report(before, after.join(" + "));
            }
        }
        self.drop_repeats();
        self.memo.update(self.tree);
        Ok(())
    }

    /// The first production that fits, and the number of children in its first part.
    fn choose(
        &mut self,
        node: NodeId,
        category: Category,
        children: &[NodeId],
    ) -> Result<Option<(&'a Production, Bindings, usize)>, Fault> {
        let (pass, tree) = (self.pass, &*self.tree);
        let Memo { labels, productions, row_matcher, .. } = &mut *self.memo;
        let row = if tree.is_preterminal(node) { &[] } else { children };
        let key @ (.., n_children) = (pass.run.start, category, row.len().min(LONG_ROW));
        let candidates = productions.entry(key).or_insert_with(|| candidates(pass, category, n_children));
        let mut n_before = 0;
        for &(block, of_category) in &candidates.blocks {
            let free = &pass.sketches.free[block];
            let mut gates = |node| *labels.block(&pass.sketches, block, tree, node);
            let mut open = of_category & gates(node).own;
            if open != 0 {
                open &= row.first().map_or(0, |&first| gates(first).children[0]) | free.children[0];
                open &= row.last().map_or(0, |&last| gates(last).children[1]) | free.children[1];
            }
            if open & !free.sister != 0 {
                open &= row.iter().fold(free.sister, |all, &child| all | gates(child).sister);
            }
            for sketch in members(block, open) {
                self.rule = sketch - pass.run.start;
                let production = pass.rules[self.rule].production().expect("a pass of productions holds nothing else");
                let mut fits = |index: usize, node| {
                    let (pattern, index) = (&pass.patterns.list[index], pass.first_pattern + index);
                    let is_allowed = labels.block(&pass.sketches, index / WIDTH, tree, node).own & bit(index) != 0;
                    let is_decided = || pattern.is_label_only() && !tree.is_leaf(node);
                    Ok::<_, Fault>(
                        is_allowed
                            && (is_decided() || labels.matcher.is_match(pattern, tree, node, &mut self.budget)?),
                    )
                };
                if let Some(split) =
                    row_matcher.split(production, row.len(), |pattern, child| fits(pattern, row[child]))?
                    && fits(production.node, node)?
                {
                    let position = n_before + (of_category & (bit(sketch) - 1)).count_ones() as usize;
                    return Ok(Some((production, candidates.bindings[position], split)));
                }
            }
            n_before += of_category.count_ones() as usize;
        }
        Ok(None)
    }

    /// Takes out each node that only repeats its child's category. Until now patterns may have looked at its label.
    fn drop_repeats(&mut self) {
        let categories = &self.outcome.categories;
        for (index, category) in categories.iter().enumerate().filter(|(_, category)| category.is_some()) {
            let node = NodeId::from_index(index);
            if let Some(child) =
                self.tree.only_child(node).filter(|child| categories.get(child.index()) == Some(category))
            {
                self.tree.replace(node, child);
            }
        }
    }

    /// Makes one node of a row, under its chain of categories, and returns it for a visit.
    fn place(
        &mut self,
        part: &Part,
        row: &[NodeId],
        parent: NodeId,
        bindings: &Bindings,
    ) -> Result<Option<(NodeId, Category)>, Stop> {
        let Some((inner, outer)) = part.chain.split_last() else {
            if row == [self.tree.root()] {
                return Err(Stop::Deleted);
            }
            row.iter().for_each(|&node| self.tree.detach(node));
            return Ok(None);
        };
        let (first, last) = (row[0], row[row.len() - 1]);
        let node = match &part.label {
            Some(label) => self.tree.wrap(first, last, label),
            // A word that stands beside phrases needs a node to carry its category.
            None if first != last || self.tree.is_word(first) => self.wrap_like(first, last, parent),
            None => first,
        };
        for template in outer {
            let above = self.wrap_like(node, node, node);
            self.assign(above, template.build(bindings));
        }
        let category = inner.build(bindings);
        self.assign(node, category);
        // Only a loop builds a category too long to be read back.
        if category.as_str().len() > category::MAX_LENGTH {
            Err(Fault::Endless.into())
        } else {
            Ok(Some((node, category)))
        }
    }

    fn wrap_like(&mut self, first: NodeId, last: NodeId, model: NodeId) -> NodeId {
        let wrapper = self.tree.wrap(first, last, "");
        self.tree.copy_label(model, wrapper);
        wrapper
    }

    fn assign(&mut self, node: NodeId, category: Category) {
        if node.index() >= self.outcome.categories.len() {
            self.outcome.categories.resize(2 * self.tree.arena_len(), None);
        }
        self.outcome.categories[node.index()] = Some(category);
    }

    /// Such as `NP {N} {N-aD} "the maps"`, with the middle of a long phrase left out.
    fn describe(&self, node: NodeId, categories: impl IntoIterator<Item = Category>) -> String {
        let mut words: SmallVec<[_; 8]> = self.tree.leaves(node).map(|leaf| self.tree.label(leaf)).collect();
        if words.len() > 7 {
            words.drain(3..words.len() - 3);
            words.insert(3, "...");
        }
        let categories: String = categories.into_iter().map(|category| format!(" {{{category}}}")).collect();
        format!("{}{categories} \"{}\"", self.tree.label(node), words.join(" "))
    }
}
