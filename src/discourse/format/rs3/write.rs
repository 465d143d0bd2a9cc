//! A document to XML, with its segments and groups numbered afresh.

use std::borrow::Cow;

use quick_xml::escape::{escape, partial_escape};
use rustc_hash::FxHashSet;

use super::{OWN_ATTRIBUTES, parse};
use crate::discourse::format::XML;
use crate::discourse::format::signal::comma_separated;
use crate::discourse::rst::SPAN;
use crate::discourse::{Arc, Document, Nuclearity, ROOT, Rst, Scheme, Unit};

/// A segment or a group. Its id is its position plus one.
#[derive(Clone, Default)]
struct Node<'a> {
    is_multinuclear: bool,
    parent: Option<(usize, &'a str)>,
}

pub fn write(document: &Document) -> String {
    let rst = Rst::of(document);
    let relations = inventory(document, &rst);
    let nodes = nodes(&rst, &relations);
    let mut xml = format!("<rst>\n\t{}\n\t<body>\n", header(document, &relations));
    for (position, node) in nodes.iter().enumerate() {
        let id = position + 1;
        let parent = node.parent.map_or_else(String::new, |(parent, relation)| {
            format!(" parent=\"{}\"{}", parent + 1, attribute("relname", relation))
        });
        xml += &if id <= document.n_units() {
            let unit = document.unit(id);
            format!("\t\t<segment id=\"{id}\"{parent}{}>{}</segment>\n", extra_attributes(document, unit), text(unit))
        } else {
            format!(
                "\t\t<group id=\"{id}\" type=\"{}\"{parent}/>\n",
                if node.is_multinuclear { "multinuc" } else { SPAN }
            )
        };
    }
    xml += &edges_and_signals(document, &rst);
    xml.replace(is_forbidden, "\u{fffd}") + "\t</body>\n</rst>\n"
}

/// Whether XML has no way to spell a character.
fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

fn attribute(name: &str, value: &str) -> String {
    format!(" {name}=\"{}\"", escape(value))
}

fn text(unit: &Unit) -> Cow<'_, str> {
    let is_usable =
        |spelling: &&String| Unit::new(spelling).text == unit.text && !spelling.contains(|c| c < ' ' && c != '\n');
    partial_escape(unit.spelling.as_ref().filter(is_usable).unwrap_or(&unit.text))
}

/// Only those that came from XML go back, since editors may refuse attributes they do not know.
fn extra_attributes(document: &Document, unit: &Unit) -> String {
    let is_name = |key: &str| {
        key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let fields = unit.fields.iter().filter(|_| document.source_in(&XML).is_some());
    let fields = fields.filter(|(key, _)| is_name(key) && !OWN_ATTRIBUTES.contains(&&key[..]));
    fields.filter_map(|(key, value)| Some(attribute(key, value.as_str()?))).collect()
}

/// The header's relations or else the whole scheme's, and any others in use.
fn inventory<'a>(document: &'a Document, rst: &Rst<'a>) -> Vec<(&'a str, Nuclearity)> {
    let mut relations: Vec<_> = document.declared_relations().iter().map(|(name, kind)| (&name[..], *kind)).collect();
    if let Some(scheme) = relations.is_empty().then(|| Scheme::recognize([document])).flatten() {
        let kind = |is_multinuclear| if is_multinuclear { Nuclearity::Nucleus } else { Nuclearity::Satellite };
        let others = scheme.relations.iter().filter(|relation| !relation.root);
        relations.extend(others.map(|relation| (&relation.name[..], kind(relation.multinuclear))));
    }
    let used = rst.nodes.iter().filter_map(|node| Some((node.relation, node.nuclearity?)));
    relations.extend(used.filter(|&(name, _)| name != SPAN));
    let mut names: FxHashSet<_> = relations.iter().map(|&(name, _)| name).collect();
    let further = document.arcs().filter(|arc| arc.head != ROOT && names.insert(&arc.relation));
    relations.extend(further.map(|arc| (&arc.relation[..], Nuclearity::Satellite)));
    let mut seen = FxHashSet::default();
    relations.retain(|&relation| seen.insert(relation));
    relations
}

/// The header that was read, with whatever it holds besides relations.
fn header(document: &Document, relations: &[(&str, Nuclearity)]) -> String {
    let declare = |&(name, kind): &(&str, Nuclearity)| {
        let kind = if kind == Nuclearity::Nucleus { "multinuc" } else { "rst" };
        format!("\t\t\t<rel{} type=\"{kind}\"/>\n", attribute("name", name))
    };
    let source = document.source_in(&XML).and_then(|text| parse(text).ok());
    let kept = |parent: &str, is_kept: fn(&roxmltree::Node) -> bool, indent: &str| -> String {
        let parent = source.iter().flat_map(|xml| xml.descendants()).find(|node| node.has_tag_name(parent));
        let children = parent.iter().flat_map(|parent| parent.children()).filter(|node| !node.is_text());
        children
            .filter(is_kept)
            .map(|node| format!("{indent}{}\n", &node.document().input_text()[node.range()]))
            .collect()
    };
    let schemas = kept("relations", |node| !node.has_attribute("type"), "\t\t\t");
    let mut others = kept("header", |node| !node.has_tag_name("relations"), "\t\t");
    if !others.contains("<sigtypes") {
        others += &signal_types(document);
    }
    let relations: String = relations.iter().map(declare).collect();
    format!("<header>\n\t\t<relations>\n{relations}{schemas}\t\t</relations>\n{others}\t</header>")
}

fn signal_types(document: &Document) -> String {
    let signals = document.arcs().flat_map(|arc| &arc.signals);
    let mut types: Vec<_> = signals.map(|signal| (&signal.kind[..], &signal.subtype[..])).collect();
    types.sort_unstable();
    types.dedup();
    let declare = |types: &[(&str, &str)]| {
        let subtypes: Vec<_> = types.iter().map(|(_, subtype)| *subtype).collect();
        format!("\t\t\t<sig{}{}/>\n", attribute("type", types[0].0), attribute("subtypes", &subtypes.join(";")))
    };
    section("sigtypes", types.chunk_by(|a, b| a.0 == b.0).map(declare).collect())
}

fn section(tag: &str, content: String) -> String {
    if content.is_empty() { content } else { format!("\t\t<{tag}>\n{content}\t\t</{tag}>\n") }
}

fn nodes<'a>(rst: &Rst<'a>, relations: &[(&str, Nuclearity)]) -> Vec<Node<'a>> {
    let mut nodes = vec![Node::default(); rst.nodes.len()];
    let relations: FxHashSet<_> = relations.iter().copied().collect();
    for (group, constituent) in rst.nodes.iter().enumerate() {
        let Some(mut nucleus) = rst.nucleus(group) else { continue };
        nodes[group].is_multinuclear = rst.is_multinuclear(group);
        let is_satellite = |child: &usize| rst.nodes[*child].nuclearity == Some(Nuclearity::Satellite);
        let (satellites, nuclei): (Vec<_>, Vec<_>) = constituent.children.iter().copied().partition(is_satellite);
        nuclei.into_iter().for_each(|child| nodes[child].parent = Some((group, rst.nodes[child].relation)));
        // A satellite with a multinuclear name would be taken for one more nucleus, so a span goes between them.
        let is_ambiguous = |&child: &usize| relations.contains(&(rst.nodes[child].relation, Nuclearity::Nucleus));
        if nodes[nucleus].is_multinuclear && satellites.iter().any(is_ambiguous) {
            nodes[nucleus].parent = Some((nodes.len(), SPAN));
            nucleus = nodes.len();
            nodes.push(Node { is_multinuclear: false, parent: Some((group, SPAN)) });
        }
        satellites.into_iter().for_each(|child| nodes[child].parent = Some((nucleus, rst.nodes[child].relation)));
    }
    nodes
}

fn edges_and_signals(document: &Document, rst: &Rst) -> String {
    let mut spines = vec![Vec::new(); document.n_units() + 1];
    rst.nodes.iter().enumerate().for_each(|(position, node)| spines[node.head].push(position + 1));
    let id = |unit: usize, height: u32| spines[unit][(height as usize).min(spines[unit].len() - 1)];
    let (mut edges, mut signals, mut names) = (String::new(), String::new(), FxHashSet::default());
    let is_in_tree = |arc: &Arc| document.arc_of(arc.dependent).is_some_and(|first| std::ptr::eq(first, arc));
    for arc in document.arcs().filter(|arc| arc.head != ROOT || is_in_tree(arc)) {
        let mut name = id(arc.dependent, u32::MAX).to_string();
        if !is_in_tree(arc) {
            let (source, target) =
                (id(arc.dependent, arc.dependent_height.unwrap_or(0)), id(arc.head, arc.height.unwrap_or(0)));
            name = format!("{source}-{target}");
            if !names.insert(name.clone()) {
                name = format!("{name}-{}", edges.len());
            }
            let relation = attribute("relname", &arc.relation);
            edges += &format!("\t\t\t<secedge id=\"{name}\" source=\"{source}\" target=\"{target}\"{relation}/>\n");
        }
        for signal in &arc.signals {
            let (kind, subtype) = (attribute("type", &signal.kind), attribute("subtype", &signal.subtype));
            let status = signal.status.as_ref().map_or_else(String::new, |status| attribute("status", status));
            let tokens = comma_separated(&signal.tokens);
            signals += &format!("\t\t\t<signal source=\"{name}\"{kind}{subtype} tokens=\"{tokens}\"{status}/>\n");
        }
    }
    section("secedges", edges) + &section("signals", signals)
}
