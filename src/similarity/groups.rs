//! Whether documents of one author or genre are more alike than others.

use std::collections::{BTreeMap, HashMap};

use regex::Regex;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::Document;
use super::permutation::sums_within;
use super::study::mean;
use crate::corpus::{Error, Location, name_key};

/// How a document's group is found from its file's path or its own name.
#[derive(Clone, Debug)]
pub enum Grouping {
    /// The first capture, or else the whole match.
    Pattern(Regex),
    /// By the name, or by the path or the end of it, with or without extensions.
    Table(HashMap<String, String>),
}

impl Grouping {
    /// Reads lines of a document and its group, with a tab, a comma, a semicolon or spaces between them. Further
    /// columns are passed over. A header may put the group first. Groups that differ only in spelling are one.
    pub fn table(file: &str, text: &str) -> Result<Self, Error> {
        let is_row =
            |line: &str| !line.starts_with('#') && line.contains(|c: char| !c.is_whitespace() && !",;".contains(c));
        let (mut table, mut spellings, mut is_group_first) = (HashMap::new(), HashMap::new(), None);
        for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_row(line)) {
            let error = |message| Location::line(file, number).error(message);
            let columns = ['\t', ',', ';'].into_iter().find_map(|mark| {
                let (name, rest) = line.split_once(mark)?;
                Some((name, rest.trim_start().split(mark).next()?))
            });
            let fields = columns.or_else(|| line.split_once(' ')).filter(|(_, group)| !group.trim().is_empty());
            let (name, group) = fields.ok_or_else(|| error("expected a document, a tab and its group"))?;
            let [name, group] = [name, group].map(|field| field.trim().trim_matches('"').to_owned());
            let names_groups = ["group", "author", "genre"].contains(&&*name.to_lowercase());
            let (name, group) = if *is_group_first.get_or_insert(names_groups) { (group, name) } else { (name, group) };
            let spelling = group.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
            let group = spellings.entry(spelling).or_insert(group).clone();
            if table.insert(name_key(&name), group.clone()).is_some_and(|earlier| earlier != group) {
                return Err(error("this document is already in another group"));
            }
        }
        Ok(Self::Table(table))
    }

    pub fn group_of<'a>(&'a self, document: &'a Document) -> Option<&'a str> {
        let Document { name, file, .. } = document;
        match self {
            Self::Pattern(pattern) => {
                let found = pattern.captures(name).or_else(|| pattern.captures(file))?;
                found.get(1).or(found.get(0)).map(|group| group.as_str())
            }
            Self::Table(table) => [&name[..]]
                .into_iter()
                .chain(short_forms(file))
                .find_map(|form| table.get(&name_key(form)))
                .map(String::as_str),
        }
    }
}

/// The ways to refer to a file, longest first: `a/b.c`, `a/b`, `b.c`, `b`.
fn short_forms(name: &str) -> impl Iterator<Item = &str> {
    let ends = std::iter::once(name).chain(name.match_indices(['/', '\\']).map(|(at, _)| &name[at + 1..]));
    ends.flat_map(|end| {
        std::iter::successors(Some(end), |end| {
            end.rsplit_once('.').filter(|(_, tail)| !tail.contains('/')).map(|(stem, _)| stem)
        })
    })
}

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
