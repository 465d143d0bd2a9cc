use proptest::prelude::*;
use treeform::kernel::{Collection, Gram, Kernel, Kind, Pooling};
use treeform::penn;
use treeform::tree::Tree;

use crate::{assert_close, common, naive};

/// Few labels, shared by leaves and inner nodes, so that fragments repeat.
fn trees(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Tree>> {
    let label = || prop::sample::select(&["a", "a", "b"][..]);
    let text = label().prop_map(|label| format!("({label})")).prop_recursive(3, 10, 4, move |child| {
        (label(), prop::collection::vec(child, 1..5))
            .prop_map(|(label, children)| format!("({label} {})", children.concat()))
    });
    let tree = text.prop_map(|text| penn::parse(&text).unwrap()).prop_filter("small", |tree| tree.arena_len() <= 13);
    prop::collection::vec(tree, count)
}

fn raw_kernels() -> impl Strategy<Value = Kernel> {
    let kinds = prop::sample::select(&[Kind::Subtree, Kind::SubsetTree, Kind::PartialTree, Kind::WeisfeilerLehman][..]);
    (kinds, 0.1..=1.0, 0.1..=1.0, prop::option::of(1..4usize), 0..3usize, any::<[bool; 2]>()).prop_map(
        |(kind, lambda, mu, max_length, iterations, [presence, leaves])| {
            let presence = presence && kind != Kind::PartialTree;
            Kernel { kind, lambda, mu, max_length, iterations, presence, leaves, normalise: false, ..Kernel::default() }
        },
    )
}

/// Whether Cholesky's method goes through, with a little added to the diagonal for rounding.
fn is_positive_semidefinite(mut matrix: Vec<f64>, n: usize) -> bool {
    (0..n).all(|k| {
        let pivot = matrix[k * n + k] + 1e-9;
        for i in k + 1..n {
            (k + 1..n).for_each(|j| matrix[i * n + j] -= matrix[i * n + k] * matrix[k * n + j] / pivot);
        }
        pivot > 0.0
    })
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn equals_listing_the_fragments(kernel in raw_kernels(), rows in trees(1..3), columns in trees(1..4)) {
        let expected: Vec<_> = rows.iter().flat_map(|a| columns.iter().map(|b| naive::raw(&kernel, a, b))).collect();
        assert_close(&kernel.block(&rows, &columns).unwrap(), &expected);
    }

    #[test]
    fn is_symmetric_and_positive_semidefinite(kernel in raw_kernels(), trees in trees(2..9)) {
        let (kernel, n) = (Kernel { normalise: true, ..kernel }, trees.len());
        let block = kernel.block(&trees, &trees).unwrap();
        let transposed: Vec<_> = (0..n * n).map(|at| block[at % n * n + at / n]).collect();
        assert_close(&block, &transposed);
        assert_close(&block, &kernel.matrix(&trees).unwrap());
        prop_assert!(block.iter().all(|value| (0.0..=1.0).contains(value)));
        prop_assert!(is_positive_semidefinite(block, n));
    }

    #[test]
    fn forests_pool_all_pairs(kernel in raw_kernels(), a in trees(0..3), b in trees(1..4)) {
        let raw = |x: &Tree, y: &Tree| naive::raw(&kernel, x, y);
        let cosine = |x: &Tree, y: &Tree| raw(x, y) / (raw(x, x) * raw(y, y)).sqrt().max(1e-300);
        let sum = |of: &dyn Fn(&Tree, &Tree) -> f64| a.iter().flat_map(|x| b.iter().map(|y| of(x, y))).sum::<f64>();
        let n_pairs = (a.len() * b.len()).max(1) as f64;
        for (pooling, expected) in [
            (Pooling::Sum, sum(&raw)),
            (Pooling::Mean, sum(&raw) / n_pairs),
            (Pooling::MeanOfNormalised, sum(&cosine) / n_pairs),
        ] {
            let mut collection = Collection::default();
            collection.push_forest(&a);
            collection.push_forest(&b);
            let gram = Gram::new(&Kernel { pooling, ..kernel }, collection, 0..1, 1..2).unwrap();
            assert_close(&gram.to_vec().unwrap(), &[expected]);
        }
    }

    #[test]
    fn explanations_list_the_shared_fragments(kernel in raw_kernels(), pair in trees(2..3)) {
        let shared = naive::shared(&kernel, &pair[0], &pair[1]);
        let mut expected: Vec<_> = shared.values().copied().collect();
        expected.sort_by(|a, b| b.total_cmp(a));
        let gram = Gram::square(&kernel, Collection::from_iter(&pair)).unwrap();
        for limit in [3, usize::MAX] {
            let fragments = gram.explain(0, 1, limit).unwrap();
            let weights: Vec<_> = fragments.iter().map(|fragment| fragment.weight).collect();
            assert_close(&weights, &expected[..limit.min(expected.len())]);
            for fragment in fragments.iter().filter(|it| it.radius.is_none() && !it.tree.is_leaf(it.tree.root())) {
                assert_close(&[fragment.weight], &[shared[&penn::to_string(&fragment.tree)]]);
            }
        }
    }
}

#[test]
fn equal_children_of_a_very_flat_phrase_each_count() {
    let flat = penn::parse(&format!("(a {})", "(b (a) (b)) (a) (b (a))".repeat(30))).unwrap();
    let small = penn::parse("(a (b (a) (b)) (b (a)))").unwrap();
    for kind in [Kind::SubsetTree, Kind::PartialTree] {
        let kernel = Kernel { kind, normalise: false, ..Kernel::default() };
        let [flat, small] = [&flat, &small].map(std::slice::from_ref);
        assert_close(&kernel.block(flat, small).unwrap(), &kernel.block(small, flat).unwrap());
    }
}
