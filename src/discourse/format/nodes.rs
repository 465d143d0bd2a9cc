//! Constituents as `.rs3` and `.dis` files list them, turned into arcs after Li et al. (2014).

use crate::discourse::document::ROOT_RELATION;
use crate::discourse::{Arc, Nuclearity, ROOT};

#[derive(Clone, Copy, Default)]
pub struct Node<'a> {
    pub unit: Option<usize>,
    /// What a nucleus is part of, or what a satellite attaches to.
    pub parent: Option<usize>,
    pub is_nucleus: bool,
    pub relation: &'a str,
}

/// A constituent's head unit and its height over that unit.
pub type Anchor = (usize, u32);

pub struct Dependencies {
    /// In the order of their dependents.
    pub arcs: Vec<Arc>,
    /// For each node. A group with no unit among its nuclei has none.
    pub anchors: Vec<Option<Anchor>>,
    /// For each node, the unit whose arc bears the node's relation.
    pub bearers: Vec<Option<usize>>,
}

pub fn dependencies(nodes: &mut [Node]) -> Dependencies {
    let found = from_leaves(nodes);
    if open_cycles(nodes, &found.anchors) { from_leaves(nodes) } else { found }
}

/// Groups that are each other's nuclei have no head. Making one a satellite gives their units a cycle of arcs, which
/// can be checked, drawn and mended. Says whether there were any.
fn open_cycles(nodes: &mut [Node], anchors: &[Option<Anchor>]) -> bool {
    let mut is_seen = vec![false; nodes.len()];
    for index in 0..nodes.len() {
        // Only a cycle keeps a group from taking the head of a nucleus.
        let has_head = nodes[index].is_nucleus && anchors[index].is_some();
        let start = nodes[index].parent.filter(|&group| has_head && anchors[group].is_none() && !is_seen[group]);
        let cycle = std::iter::successors(start, |&group| {
            is_seen[group] = true;
            nodes[group].parent.filter(|&parent| !is_seen[parent])
        });
        if let Some(last) = cycle.last() {
            nodes[last].is_nucleus = false;
        }
    }
    is_seen.contains(&true)
}

fn from_leaves(nodes: &[Node]) -> Dependencies {
    let (mut nuclei, mut has_satellites) = (vec![Vec::new(); nodes.len()], vec![false; nodes.len()]);
    for (index, node) in nodes.iter().enumerate() {
        match node.parent {
            Some(parent) if node.is_nucleus => nuclei[parent].push(index),
            Some(parent) => has_satellites[parent] = true,
            None => {}
        }
    }
    let mut anchors: Vec<Option<Anchor>> = nodes.iter().map(|node| Some((node.unit?, 0))).collect();
    let mut bearers = vec![None; nodes.len()];
    let mut arcs = Vec::new();
    let mut attach = |(head, height): Anchor, dependent, relation: &str, nuclearity| {
        arcs.push(Arc { height: Some(height), nuclearity: Some(nuclearity), ..Arc::new(head, dependent, relation) })
    };
    // From the leaves up, so that groups in a cycle are simply never reached.
    let mut n_waiting: Vec<usize> = nuclei.iter().map(Vec::len).collect();
    let mut ready: Vec<usize> = (0..nodes.len()).filter(|&node| n_waiting[node] == 0).collect();
    while let Some(node) = ready.pop() {
        let mut members: Vec<_> = nuclei[node].iter().filter_map(|&child| Some((anchors[child]?, child))).collect();
        members.sort_unstable();
        if let [((head, height), first), others @ ..] = &members[..] {
            let height = height + u32::from(has_satellites[*first]);
            for &((dependent, _), other) in others {
                attach((*head, height), dependent, nodes[other].relation, Nuclearity::Nucleus);
            }
            bearers[*first] = others.first().map(|((dependent, _), _)| *dependent);
            anchors[node] = Some((*head, height + u32::from(!others.is_empty())));
        }
        if let Some(parent) = nodes[node].parent.filter(|_| nodes[node].is_nucleus) {
            n_waiting[parent] -= 1;
            ready.extend((n_waiting[parent] == 0).then_some(parent));
        }
    }
    let mut roots = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let Some((unit, _)) = anchors[index] else { continue };
        bearers[index].get_or_insert(unit);
        match node.parent.map(|parent| anchors[parent]) {
            None => roots.push(Arc::new(ROOT, unit, ROOT_RELATION)),
            Some(Some(anchor)) if !node.is_nucleus => attach(anchor, unit, node.relation, Nuclearity::Satellite),
            Some(_) => {}
        }
    }
    arcs.append(&mut roots);
    arcs.sort_by_key(|arc| arc.dependent);
    Dependencies { arcs, anchors, bearers }
}
