//! XML to a document.

use roxmltree::Node as Element;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{OWN_ATTRIBUTES, parse};
use crate::discourse::format::nodes::{self, Dependencies, Node};
use crate::discourse::format::read::Fault;
use crate::discourse::format::signal::{Room, parse_ranges};
use crate::discourse::rst::SPAN;
use crate::discourse::{Arc, Document, Format, Nuclearity, Signal, Unit};

/// The head unit and the id of each group that is read as multinuclear against its type or the header.
type Mistyped = Vec<(usize, String)>;

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    read_with_mistyped(text).map(|(document, _)| document)
}

/// Nothing once the document has been changed, since it is then written afresh.
pub fn mistyped_groups(document: &Document) -> Mistyped {
    let source = Format::Rs3.unchanged_source(document).and_then(|text| read_with_mistyped(text).ok());
    source.map(|(_, mistyped)| mistyped).unwrap_or_default()
}

fn read_with_mistyped(text: &str) -> Result<(Document, Mistyped), Fault<'_>> {
    // Entities can make gigabytes of a small file, and no annotation tool writes them.
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Fault::at(&text[at..], "entities are not supported; write their text where they are used"));
    }
    let xml = parse(text).map_err(|error| {
        let message = error.to_string().replace(&format!(" at {}", error.pos()), "");
        Fault::at_line(text, error.pos().row as usize, error.pos().col as usize, format!("malformed XML: {message}"))
    })?;
    let (mut declared, mut units, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    let (mut elements, mut secondary_edges, mut signals) = (Vec::new(), Vec::new(), Vec::new());
    for element in xml.descendants().filter(Element::is_element) {
        match element.tag_name().name() {
            "rel" => declared.extend(declaration(element)),
            tag @ ("segment" | "group") => {
                units.extend((tag == "segment").then(|| unit(element)).transpose()?);
                let relation = element.attribute("relname").unwrap_or_default();
                nodes.push(Node { unit: (tag == "segment").then_some(units.len()), relation, ..Node::default() });
                elements.push(element);
            }
            "secedge" => secondary_edges.push(element),
            "signal" => signals.push(element),
            _ => {}
        }
    }
    let ids = Ids::of(&elements)?;
    for (node, &element) in nodes.iter_mut().zip(&elements) {
        // Some tools give the top node an empty parent, or parent 0.
        let has_parent =
            element.attribute("parent").is_some_and(|id| !matches!(id, "" | "0") || ids.0.contains_key(id));
        node.parent = has_parent.then(|| ids.find(element, "parent")).transpose()?;
    }
    let mistyped = find_nuclei(&mut nodes, &elements, &declared);
    let Dependencies { mut arcs, anchors, bearers } = nodes::dependencies(&mut nodes);

    let mut arc_of_unit = vec![None; units.len() + 1];
    arcs.iter().enumerate().for_each(|(at, arc)| arc_of_unit[arc.dependent] = Some(at));
    let mut arc_of_edge = FxHashMap::default();
    for edge in secondary_edges {
        let anchor = |end| anchors[ids.find(edge, end)?].ok_or_else(|| fault(edge, format!("its {end} has no unit")));
        let ((dependent, dependent_height), (head, height)) = (anchor("source")?, anchor("target")?);
        arc_of_edge.extend(edge.attribute("id").map(|id| (id, arcs.len())));
        let arc = Arc::new(head, dependent, edge.attribute("relname").unwrap_or_default());
        arcs.push(Arc { is_secondary: true, height: Some(height), dependent_height: Some(dependent_height), ..arc });
    }
    let mut room = Room::in_proportion_to(text);
    for element in signals {
        let at = match element.attribute("source").and_then(|source| arc_of_edge.get(source)) {
            Some(&at) => Some(at),
            None => bearers[ids.find(element, "source")?].and_then(|unit| arc_of_unit[unit]),
        };
        let at = at.ok_or_else(|| fault(element, "its source bears no relation"))?;
        arcs[at].signals.push(signal(element, &mut room)?);
    }
    let mut document = Document::new("", units);
    document.declared_relations = declared;
    arcs.into_iter().for_each(|arc| document.link(arc));
    let describe = |group: usize| Some((anchors[group]?.0, elements[group].attribute("id")?.to_owned()));
    Ok((document, mistyped.into_iter().filter_map(describe).collect()))
}

fn fault<'a>(element: Element<'_, 'a>, message: impl std::fmt::Display) -> Fault<'a> {
    let name = [Some(element.tag_name().name()), element.attribute("id")].into_iter().flatten().collect::<Vec<_>>();
    Fault::at(&element.document().input_text()[element.range()], format!("{}: {message}", name.join(" ")))
}

/// The position of each segment and group.
struct Ids<'x>(FxHashMap<&'x str, usize>);

impl<'x> Ids<'x> {
    fn of<'a>(elements: &[Element<'x, 'a>]) -> Result<Self, Fault<'a>> {
        let mut positions = FxHashMap::default();
        for (position, &element) in elements.iter().enumerate() {
            let id = element.attribute("id").ok_or_else(|| fault(element, "it has no id"))?;
            if positions.insert(id, position).is_some() {
                return Err(fault(element, "its id is already taken"));
            }
        }
        Ok(Self(positions))
    }

    fn find<'a>(&self, element: Element<'_, 'a>, attribute: &str) -> Result<usize, Fault<'a>> {
        let id = element.attribute(attribute).unwrap_or_default();
        self.0.get(id).copied().ok_or_else(|| fault(element, format!("its {attribute} `{id}` does not exist")))
    }
}

fn declaration(element: Element) -> Option<(String, Nuclearity)> {
    let nuclearity = if element.attribute("type")? == "multinuc" { Nuclearity::Nucleus } else { Nuclearity::Satellite };
    Some((element.attribute("name")?.to_owned(), nuclearity))
}

fn unit<'a>(segment: Element<'_, 'a>) -> Result<Unit, Fault<'a>> {
    if let Some(inner) = segment.descendants().skip(1).find(|node| node.has_tag_name("segment")) {
        return Err(fault(inner, "it stands inside another segment"));
    }
    let spelling: String = segment.descendants().filter(Element::is_text).filter_map(|node| node.text()).collect();
    let others = segment.attributes().filter(|attribute| !OWN_ATTRIBUTES.contains(&attribute.name()));
    let fields = others.map(|attribute| (attribute.name().to_owned(), attribute.value().into())).collect();
    let unit = Unit::new(&spelling);
    Ok(Unit { fields, spelling: (spelling != unit.text).then_some(spelling), ..unit })
}

fn signal<'a>(element: Element<'_, 'a>, room: &mut Room) -> Result<Signal, Fault<'a>> {
    let attribute = |name| element.attribute(name).unwrap_or_default();
    let ranges = parse_ranges(attribute("tokens")).ok_or_else(|| fault(element, "its tokens are not numbers"))?;
    let tokens = room.positions(&ranges).map_err(|message| fault(element, message))?;
    let status = element.attribute("status").map(String::from);
    Ok(Signal { kind: attribute("type").to_owned(), subtype: attribute("subtype").to_owned(), tokens, status })
}

/// Under a multinuclear group the header decides. Where it lists a relation as both kinds or not at all, the
/// children that share that relation are nuclei. Returns the groups that have nuclei only if their type or the header is
/// set aside.
fn find_nuclei(nodes: &mut [Node], elements: &[Element], declared: &[(String, Nuclearity)]) -> FxHashSet<usize> {
    let mut kinds: FxHashMap<&str, Option<Nuclearity>> = FxHashMap::default();
    for (name, kind) in declared {
        kinds.entry(name).and_modify(|known| *known = known.filter(|known| known == kind)).or_insert(Some(*kind));
    }
    let mut n_siblings: FxHashMap<_, usize> = FxHashMap::default();
    nodes.iter().for_each(|node| *n_siblings.entry((node.parent, node.relation)).or_default() += 1);
    let group_of = |node: &Node| node.parent.filter(|&parent| elements[parent].has_tag_name("group"));
    let is_shared = |node: &Node| n_siblings[&(node.parent, node.relation)] > 1;
    let is_multinuclear = |node: &Node| {
        kinds.get(node.relation).copied().flatten().map_or(is_shared(node), |kind| kind == Nuclearity::Nucleus)
    };
    for node in nodes.iter_mut() {
        let Some(group) = group_of(node) else { continue };
        let is_in_multinuclear = elements[group].attribute("type") == Some("multinuc");
        node.is_nucleus = node.relation == SPAN || is_in_multinuclear && is_multinuclear(node);
    }
    // A group with no nucleus would have no head, and all arcs to and from it would vanish.
    let mut mistyped = FxHashSet::default();
    for is_nucleus in [&is_multinuclear as &dyn Fn(&Node) -> bool, &is_shared] {
        let headed: FxHashSet<_> = nodes.iter().filter(|node| node.is_nucleus).map(|node| node.parent).collect();
        for node in nodes.iter_mut().filter(|node| !headed.contains(&node.parent) && is_nucleus(node)) {
            node.is_nucleus = group_of(node).is_some();
            mistyped.extend(group_of(node));
        }
    }
    mistyped
}
