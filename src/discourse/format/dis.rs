//! The brackets of the RST Discourse Treebank: `( Nucleus (leaf 1) (rel2par span) (text _!It rained_!) )`.

use super::nodes::{self, Node};
use super::read::Fault;
use super::without;
use crate::discourse::document::ROOT_RELATION;
use crate::discourse::{Arc, Constituent, Document, Nuclearity, ROOT, Rst, Unit};

/// Deeper nodes are not indented further, so that a file stays in proportion to its tree.
const MAX_INDENT: usize = 64;

/// Whether the text after an opening bracket starts a tree. Penn trees may have a `Root` too.
pub fn opens_tree(text: &str) -> bool {
    let inner = text.trim_start().strip_prefix("Root").and_then(|rest| rest.trim_start().strip_prefix('('));
    inner.is_some_and(|inner| ["span", "leaf"].iter().any(|key| inner.trim_start().starts_with(key)))
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let (mut nodes, mut units): (Vec<Node>, Vec<Unit>) = Default::default();
    let mut open: Vec<(usize, &str)> = Vec::new();
    let mut rest = text;
    // Other text between brackets, such as the treebank's `//TT_ERR`, is a remark.
    while let Some(at) = rest.find(['(', ')']) {
        let (place, parent) = (&rest[at..], open.last().map(|&(node, _)| node));
        rest = place[1..].trim_start();
        if place.starts_with(')') {
            let (node, start) = open.pop().ok_or_else(|| Fault::at(place, "this bracket closes nothing"))?;
            if nodes[node].unit.is_none() && node + 1 == nodes.len() {
                return Err(Fault::at(start, "this node has neither text nor children"));
            }
            continue;
        }
        let key;
        (key, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
        if matches!(key, "Root" | "Nucleus" | "Satellite") {
            if parent.is_some_and(|parent| nodes[parent].unit.is_some()) {
                return Err(Fault::at(place, "expected `)` to close the unit before this node"));
            }
            open.push((nodes.len(), place));
            nodes.push(Node { parent, is_nucleus: key != "Satellite", ..Node::default() });
            continue;
        }
        let node = parent.ok_or_else(|| Fault::at(place, "expected `( Root`"))?;
        let value;
        (value, rest) = property(rest.trim_start()).ok_or_else(|| Fault::at(place, "this bracket is never closed"))?;
        match key {
            "rel2par" => nodes[node].relation = value.trim(),
            "text" if nodes[node].unit.is_none() && node + 1 == nodes.len() => {
                units.push(Unit::from_marked(value));
                nodes[node].unit = Some(units.len());
            }
            "span" | "leaf" | "prom" => {}
            _ => return Err(Fault::at(place, format!("`{key}` does not belong here"))),
        }
    }
    if let Some((_, start)) = open.pop() {
        return Err(Fault::at(start, "this bracket is never closed"));
    }
    if nodes.is_empty() {
        return Err(Fault::at(text, "expected `( Root`"));
    }
    let mut document = Document::new("", units);
    for arc in nodes::dependencies(&mut nodes).arcs {
        let is_further_root = arc.is_multinuclear() && arc.relation == ROOT_RELATION;
        document.link(if is_further_root { Arc::new(ROOT, arc.dependent, ROOT_RELATION) } else { arc });
    }
    Ok(document)
}

/// A property's value and the text after its closing bracket. Text between `_!` marks may hold brackets.
fn property(text: &str) -> Option<(&str, &str)> {
    let Some(quoted) = text.strip_prefix("_!") else { return text.split_once(')') };
    let mut marks = quoted.match_indices("_!").map(|(at, _)| at);
    marks.find_map(|at| Some((&quoted[..at], quoted[at + 2..].trim_start().strip_prefix(')')?)))
}

/// The format has no escape for a text that holds its own closing mark.
fn quotable(text: &str) -> String {
    if property(&format!("_!{text}")).is_some() { text.replace("_!", "_ !") } else { text.to_owned() }
}

pub fn write(document: &Document, mut rst: Rst) -> String {
    // A file has one tree, so several roots become nuclei of the relation ROOT.
    if let [first, _, ..] = rst.tops[..] {
        rst.tops.iter().for_each(|&top| rst.nodes[top].nuclearity = Some(Nuclearity::Nucleus));
        let children = std::mem::replace(&mut rst.tops, vec![rst.nodes.len()]);
        rst.nodes.push(Constituent { span: (1, document.n_units()), nuclearity: None, children, ..rst.nodes[first] });
    }
    let mut text = String::new();
    let mut stack: Vec<(Option<usize>, usize)> = rst.tops.iter().map(|&top| (Some(top), 0)).collect();
    while let Some((node, depth)) = stack.pop() {
        text.extend(std::iter::repeat_n("  ", depth.min(MAX_INDENT)));
        let Some(node) = node.map(|node| &rst.nodes[node]) else {
            text += ")\n";
            continue;
        };
        let relation = format!("(rel2par {})", without(node.relation, "()!"));
        let (role, relation) = match node.nuclearity {
            None => ("Root", String::new()),
            Some(Nuclearity::Nucleus) => ("Nucleus", relation),
            Some(Nuclearity::Satellite) => ("Satellite", relation),
        };
        let (first, last) = node.span;
        if node.children.is_empty() {
            let unit = document.unit(first);
            let mark = if unit.ends_paragraph { " <P>" } else { "" };
            text += &format!("( {role} (leaf {first}) {relation} (text _!{}{mark}_!) )\n", quotable(&unit.text));
        } else {
            text += &format!("( {role} (span {first} {last}) {relation}\n");
            stack.push((None, depth));
            stack.extend(node.children.iter().rev().map(|&child| (Some(child), depth + 1)));
        }
    }
    text
}
