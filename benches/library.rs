//! The library's main loops on generated input, with no data folder: `cargo bench`.

#[path = "../tests/parser/oracle.rs"]
mod oracle;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use oracle::Oracle;
use treeform::corpus::Chunk;
use treeform::gcg::Grammar;
use treeform::kernel::{Kernel, Kind};
use treeform::parser::{Constituent, Labels};
use treeform::pattern::{Budget, Pattern};
use treeform::rewrite::{self, Script};
use treeform::{penn, tree::Tree};

const N_TREES: usize = 500;

/// Writes sentences with modifiers, complement clauses and relative clauses.
struct Generator {
    random: fastrand::Rng,
    n_traces: usize,
}

impl Generator {
    fn word(&mut self, tag: &str) -> String {
        format!("({tag} {}{})", tag.to_lowercase(), self.random.usize(..40))
    }

    fn noun_phrase(&mut self, label: &str, depth: usize) -> String {
        let words = ["DT", "JJ", "NN"].map(|tag| self.word(tag)).concat();
        let modifier = match self.random.usize(..4) {
            0 if depth > 0 => format!("(PP (IN near) {})", self.noun_phrase("NP", depth - 1)),
            1 if depth > 0 => {
                self.n_traces += 1;
                let index = self.n_traces;
                let clause = self.clause(&format!("(NP (-NONE- *T*-{index}))"), depth - 1);
                format!("(SBAR (WHNP-{index} (WDT which)) {clause})")
            }
            _ => return format!("({label} {words})"),
        };
        format!("({label} (NP {words}) {modifier})")
    }

    fn clause(&mut self, object: &str, depth: usize) -> String {
        let complement = match depth > 0 && self.random.usize(..3) == 0 {
            true => format!("(SBAR (IN that) {})", self.clause(object, depth - 1)),
            false => object.to_owned(),
        };
        format!("(S {} (VP {} {complement}))", self.noun_phrase("NP-SBJ", depth), self.word("VBD"))
    }

    fn sentence(&mut self) -> String {
        let object = self.noun_phrase("NP", 2);
        format!("( {})\n", self.clause(&object, 2))
    }
}

fn each<I, T>(items: &[I], mut work: impl FnMut(&I) -> T) {
    items.iter().for_each(|item| drop(black_box(work(item))));
}

fn benchmarks(criterion: &mut Criterion) {
    let mut generator = Generator { random: fastrand::Rng::with_seed(1), n_traces: 0 };
    let file = Chunk::new("generated.mrg", &String::from_iter((0..N_TREES).map(|_| generator.sentence())));
    let trees: Vec<Tree> = penn::Reader::new(&file).map(Result::unwrap).collect();
    let grammar = Grammar::english();
    let derivations = Vec::from_iter(trees.iter().map(|tree| grammar.convert(tree).unwrap().unwrap().derivation));

    let mut group = criterion.benchmark_group("trees");
    group.throughput(Throughput::Elements(N_TREES as u64));
    group.bench_function("read", |bencher| bencher.iter(|| penn::Reader::new(&file).map(black_box).count()));
    let pattern = Pattern::new("NP < (SBAR << (VP < (NP < -NONE-)))").unwrap();
    group.bench_function("match", |bencher| {
        bencher.iter(|| each(&trees, |tree| pattern.find_all(tree, &mut Budget::default()).unwrap()))
    });
    let script = Script::parse(rewrite::standard("strip-traces").unwrap()).unwrap();
    group.bench_function("rewrite", |bencher| {
        bencher.iter(|| each(&trees, |tree| script.apply(&mut tree.clone()).unwrap()))
    });
    group.bench_function("convert", |bencher| bencher.iter(|| each(&trees, |tree| grammar.convert(tree).unwrap())));
    group.bench_function("graph", |bencher| {
        bencher.iter(|| each(&derivations, |tree| grammar.dependencies(tree).unwrap()))
    });
    for (name, kind) in [("subset-tree kernel", Kind::SubsetTree), ("partial-tree kernel", Kind::PartialTree)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| Kernel { kind, ..Kernel::default() }.matrix(&trees).unwrap())
        });
    }
    let gold = Vec::from_iter(derivations.iter().map(|tree| Constituent::all_in(grammar.rules(), tree).unwrap()));
    let labels = Labels::of(gold.iter().flatten());
    let oracles = gold.iter().map(|gold| Oracle::new(&labels, gold, 8.0));
    let sentences = Vec::from_iter(oracles.zip(derivations.iter().map(|tree| Vec::from_iter(penn::words(tree)))));
    group.bench_function("chart", |bencher| {
        bencher.iter(|| each(&sentences, |(oracle, words)| oracle.search(words, 1)))
    });
    group.finish();
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
