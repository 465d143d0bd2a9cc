//! Whether documents of one author or genre are more alike than others.

use std::collections::BTreeMap;

use serde::Serialize;

use super::permutation::sums_within;
use super::study::mean;

/// Mean similarity within groups and between them. A document is never paired with itself.
#[derive(Clone, Debug, Serialize)]
pub struct GroupTest {
    pub within: f64,
    pub between: f64,
    /// The share of random groupings of the same sizes, this one included, with `within - between` at least as large.
    pub p_value: f64,
    pub permutations: usize,
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub name: String,
    pub documents: usize,
    /// Nothing for a group of one.
    pub within: Option<f64>,
    /// With the documents of the other groups.
    pub between: f64,
}

impl GroupTest {
    /// Documents with no group are left out. There is no test unless some pair is within a group and some is not.
    pub fn new(matrix: &[Vec<f64>], groups: &[Option<&str>], permutations: usize) -> Option<Self> {
        let [test] = Self::of_each([matrix], groups, permutations);
        test
    }

    /// Tests several matrices on the same groupings, which takes little longer than one.
    pub(super) fn of_each<const N: usize>(
        matrices: [&[Vec<f64>]; N],
        groups: &[Option<&str>],
        permutations: usize,
    ) -> [Option<Self>; N] {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (document, group) in groups.iter().enumerate().filter_map(|(document, group)| Some((document, (*group)?))) {
            members.entry(group).or_default().push(document);
        }
        let documents: Vec<usize> = members.values().flatten().copied().collect();
        let mut tests = matrices.map(|matrix| Self::unshuffled(matrix, &members));
        if tests.iter().all(Option::is_none) {
            return tests;
        }
        // The sum over all pairs is fixed, so the difference rises and falls with `within` alone.
        let sizes = Vec::from_iter(members.values().map(Vec::len));
        let n_pairs: usize = sizes.iter().map(|size| size * (size - 1) / 2).sum();
        let sums = sums_within(matrices, &documents, &sizes, permutations);
        for (at, test) in tests.iter_mut().flatten().enumerate() {
            // The same grouping, summed in another order, must count.
            let is_as_large = |sums: &&[f64; N]| sums[at] / n_pairs as f64 >= test.within * (1.0 - 1e-12);
            let n_as_large = sums.iter().filter(is_as_large).count();
            (test.p_value, test.permutations) = ((n_as_large + 1) as f64 / (permutations + 1) as f64, permutations);
        }
        tests
    }

    /// The means, as a test with no permutation.
    fn unshuffled(matrix: &[Vec<f64>], members: &BTreeMap<&str, Vec<usize>>) -> Option<Self> {
        let outside = |name: &str| {
            let (own, name) = (&members[name], name.to_owned());
            let others = members.iter().filter(move |(other, _)| **other != name).flat_map(|(_, group)| group);
            others.flat_map(move |&other| own.iter().map(move |&member| matrix[other][member]))
        };
        let within = mean(members.values().flat_map(|group| within_pairs(matrix, group)))?;
        let between = mean(members.keys().flat_map(|name| outside(name)))?;
        let describe = |(&name, group): (&&str, &Vec<usize>)| {
            let within = mean(within_pairs(matrix, group));
            Some(Group { name: name.into(), documents: group.len(), within, between: mean(outside(name))? })
        };
        Some(Self {
            within,
            between,
            p_value: 1.0,
            permutations: 0,
            groups: members.iter().filter_map(describe).collect(),
        })
    }
}

fn within_pairs(matrix: &[Vec<f64>], group: &[usize]) -> impl Iterator<Item = f64> {
    group.iter().enumerate().flat_map(move |(at, &a)| group[..at].iter().map(move |&b| matrix[a][b]))
}
