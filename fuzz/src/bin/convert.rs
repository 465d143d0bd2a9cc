#![no_main]

use treeform::draw::{Arcs, Phrases};
use treeform::{gcg::Grammar, tense::Language};
use treeform_fuzz::{draw, read_trees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for tree in read_trees(text).iter().flatten() {
        Phrases::new(tree, Grammar::english()).iter().for_each(draw);
        Grammar::english().analyse(tree).iter().flat_map(Arcs::from_graph).for_each(|arcs| draw(&arcs));
        Language::english().read_tree(tree).iter().for_each(|sentence| drop(sentence.main_clause()));
    }
});
