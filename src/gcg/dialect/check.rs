//! Type-checking a tree in the dialect as it stands: its categories, its hidden steps and its marks.

use super::spelling::category_of;
use super::steps::{chain, joins, marked_child, with_modifier};
use crate::category::{Category, Marked, Role};
use crate::gcg::check::no_rule;
use crate::gcg::{FRAGMENTS, Fault, Rule, Rules, Side};
use crate::penn;
use crate::tree::{NodeId, Tree};

pub fn faults(rules: &Rules, tree: &Tree) -> Vec<Fault> {
    let root = penn::sentence_root(tree);
    let is_checked = |&node: &NodeId| !tree.is_word(node) && (node != root || tree.label(root) != FRAGMENTS);
    let fault = |node| {
        let message = check_node(rules, tree, node).err()?;
        Some(Fault { node, message: format!("{message}, over \"{}\"", penn::excerpt(tree, node)) })
    };
    tree.postorder(root).filter(is_checked).filter_map(fault).collect()
}

fn check_node(rules: &Rules, tree: &Tree, node: NodeId) -> Result<(), String> {
    let parent = category_of(&Marked::new(tree.label(node))).map_err(|error| error.message)?;
    if tree.is_preterminal(node) {
        return Ok(());
    }
    if tree.children(node).any(|child| tree.is_word(child)) {
        return Err(format!("`{parent}` has a word beside other children"));
    }
    let labels: Vec<_> = tree.children(node).map(|child| Marked::new(tree.label(child))).collect();
    // A child whose label is at fault has been reported.
    let Ok(children) = labels.iter().map(category_of).collect::<Result<Vec<_>, _>>() else { return Ok(()) };
    match children[..] {
        [child] => chain(rules, child, parent).map(drop).ok_or_else(|| no_rule(parent, &children)),
        [left, right] => check_pair(rules, parent, [left, right], [labels[0].role(), labels[1].role()]),
        _ => Err(format!("`{parent}` has {} children, not one or two", children.len())),
    }
}

fn check_pair(
    rules: &Rules,
    parent: Category,
    children: [Category; 2],
    roles: [Option<Role>; 2],
) -> Result<(), String> {
    // For the authors anything that lacks only a subject can modify anything.
    let is_modifier = |&side: &Side| {
        let lacks_subject = children[side as usize].local().needs().last() == rules.other_modifier.needs().last();
        roles[side as usize] == Some(Role::Modifier) && lacks_subject
    };
    let as_modifiers = [Side::Left, Side::Right].into_iter().filter(is_modifier);
    let pairs = [children].into_iter().chain(as_modifiers.flat_map(|side| with_modifier(rules, children, side)));
    // A relative clause may come before what it relates to: *when it rained, she left*.
    let is_relative = |(rule, _): (Rule, _)| matches!(rule, Rule::Relative(_));
    if roles == [Some(Role::NonLocal), None] && joins(rules, [children[1], children[0]], parent).any(is_relative) {
        return Ok(());
    }
    let mut unmarked = None;
    for (rule, _) in pairs.flat_map(|pair| joins(rules, pair, parent)) {
        if has_marks_of(rule, roles) {
            return Ok(());
        }
        unmarked = unmarked.or(Some(rule));
    }
    let Some(rule) = unmarked else { return Err(no_rule(parent, &children)) };
    let (side, role) = marked_child(rule);
    let (name, child, mark) = (rules.name(rule), children[side as usize], role.mark());
    Err(format!("rule {name} makes `{parent}`, so `{child}` should end in `{mark}` and its sister have no such mark"))
}

fn has_marks_of(rule: Rule, roles: [Option<Role>; 2]) -> bool {
    let (side, role) = marked_child(rule);
    let is_marked = |side: usize| roles[side] == Some(role) && roles[1 - side].is_none();
    // Some versions mark the clause with the gap instead of its filler.
    is_marked(side as usize) || (matches!(rule, Rule::Filler(..)) && is_marked(Side::Right as usize))
}
