//! Universal Dependencies and Penn trees with traces: conversion, scores, and the parser's heads.

#[path = "../common/mod.rs"]
mod common;
mod complexity;
mod conversion;
#[cfg(feature = "neural")]
mod heads;
mod scores;
#[path = "../../src/strategies.rs"]
#[allow(dead_code, reason = "no category is needed")]
mod strategies;

use treeform::conllu::Analysis;
use treeform::{category, tree};

/// Each word with its arcs in the enhanced graph, and its basic arc in brackets if that is not among them.
fn arcs(analysis: &Analysis) -> String {
    let words = analysis.words.iter().map(|word| {
        let arcs: Vec<_> = word.deps.iter().map(|(head, relation)| format!("{head}:{relation}")).collect();
        let basic = format!("{}:{}", word.head, word.deprel);
        let lacking = if arcs.iter().any(|arc| arc.starts_with(&basic)) { String::new() } else { format!("[{basic}]") };
        format!("{}/{}{lacking}", word.form, arcs.join("|"))
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Whether the heads form a tree and the enhanced graph reaches every word.
fn is_well_formed(analysis: &Analysis) -> bool {
    let mut reached = vec![0];
    for _ in &analysis.words {
        let words = (1..).zip(&analysis.words).filter(|(number, _)| !reached.contains(number));
        let next = words.filter(|(_, word)| word.deps.iter().any(|(head, _)| reached.contains(head)));
        reached.extend(next.map(|(number, _)| number).collect::<Vec<_>>());
    }
    analysis.is_tree() && reached.len() == analysis.words.len() + 1
}
