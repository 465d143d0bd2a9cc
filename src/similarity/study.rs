//! The study of Sato, Kanagawa and Okadome: documents compared with their relations and without.

use std::slice;

use serde::Serialize;

use super::document::structure;
use super::{Document, GroupTest, Grouping, Profile};
use crate::kernel::{Collection, Error, Gram, Kernel, Pooling};

/// What the trees keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// With the relation labels
    Relations,
    /// With the labels erased
    Shape,
}

impl View {
    /// Documents are as similar as the mean kernel over all pairs of their paragraphs. If the kernel is normalised,
    /// only what has structure counts, and each pair of paragraphs is normalised, and then each pair of documents.
    pub fn gram<'a>(self, kernel: &Kernel, documents: impl IntoIterator<Item = &'a Document>) -> Result<Gram, Error> {
        let mut collection = Collection::default();
        for document in documents {
            let mut paragraphs = document.paragraphs.clone();
            if self == Self::Shape {
                paragraphs.iter_mut().for_each(super::erase_relations);
            }
            if kernel.normalise {
                paragraphs = paragraphs.into_iter().filter_map(structure).collect();
            }
            collection.push_graphs(paragraphs.iter().map(|(tree, links)| (tree, &links[..])));
        }
        let pooling = if kernel.normalise { Pooling::MeanOfNormalised } else { Pooling::Mean };
        Gram::square(&Kernel { pooling, ..*kernel }, collection)
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub kernel: Kernel,
    pub grouping: Option<Grouping>,
    pub permutations: usize,
    /// How many standard deviations below the others' a document's mean must be for it to be unusual.
    pub cutoff: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { kernel: Kernel::default(), grouping: None, permutations: 9999, cutoff: 1.5 }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Study {
    pub documents: Vec<Finding>,
    /// All the documents together.
    pub corpus: Profile,
    pub relations: Comparison,
    pub shape: Comparison,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub name: String,
    pub file: String,
    pub group: Option<String>,
    /// An odd shape lowers both means, so a document is unusual in its relations only if its shape is usual.
    pub unusual_in: Option<View>,
    #[serde(flatten)]
    pub profile: Profile,
}

/// The documents in one [`View`].
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub matrix: Vec<Vec<f64>>,
    /// Each document's mean similarity to the others.
    pub means: Vec<f64>,
    /// The means in standard deviations from their own mean.
    pub z_scores: Vec<f64>,
    /// The documents as the leaves of a clustering by Ward's method.
    pub order: Vec<usize>,
    pub group_test: Option<GroupTest>,
}

impl Study {
    pub fn new(documents: &[Document], settings: &Settings) -> Result<Self, Error> {
        let groups: Vec<_> = documents.iter().map(|it| settings.grouping.as_ref()?.group_of(it)).collect();
        let compare = |view: View| {
            let values = view.gram(&settings.kernel, documents)?.to_vec()?;
            let matrix: Vec<_> = values.chunks(documents.len().max(1)).map(<[f64]>::to_vec).collect();
            let others = |(own, row): (usize, &Vec<f64>)| mean(row[..own].iter().chain(&row[own + 1..]).copied());
            let means: Vec<_> = matrix.iter().enumerate().map(|row| others(row).unwrap_or(0.0)).collect();
            Ok(Comparison { z_scores: z_scores(&means), means, order: cluster(&matrix), group_test: None, matrix })
        };
        let (mut relations, mut shape) = (compare(View::Relations)?, compare(View::Shape)?);
        [relations.group_test, shape.group_test] =
            GroupTest::of_each([&relations.matrix, &shape.matrix], &groups, settings.permutations);
        let finding = |(at, document): (usize, &Document)| Finding {
            name: document.name.clone(),
            file: document.file.clone(),
            group: groups[at].map(str::to_owned),
            unusual_in: [(View::Shape, &shape), (View::Relations, &relations)]
                .into_iter()
                .find_map(|(view, comparison)| (comparison.z_scores[at] < -settings.cutoff).then_some(view)),
            profile: Profile::new(slice::from_ref(document)),
        };
        Ok(Self {
            documents: documents.iter().enumerate().map(finding).collect(),
            corpus: Profile::new(documents),
            relations,
            shape,
        })
    }

    pub fn view(&self, view: View) -> &Comparison {
        match view {
            View::Relations => &self.relations,
            View::Shape => &self.shape,
        }
    }

    /// Each document's name, or its file where names repeat.
    pub fn short_names(&self) -> Vec<&str> {
        let is_repeated = |name: &str| self.documents.iter().filter(|other| other.name == name).nth(1).is_some();
        self.documents.iter().map(|it| if is_repeated(&it.name) { &it.file[..] } else { &it.name[..] }).collect()
    }
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0usize), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f64)
}

fn z_scores(values: &[f64]) -> Vec<f64> {
    let centre = mean(values.iter().copied()).unwrap_or(0.0);
    // Relative, so that the square of a huge raw kernel does not overflow.
    let departures = values.iter().map(|value| value / centre - 1.0);
    let deviation = mean(departures.clone().map(|departure| departure * departure)).unwrap_or(0.0).sqrt();
    // Rounding alone makes no document unusual.
    departures.map(|departure| if deviation > 1e-12 { departure / deviation } else { 0.0 }).collect()
}

fn cluster(matrix: &[Vec<f64>]) -> Vec<usize> {
    let n = matrix.len();
    let largest = (0..n).map(|a| matrix[a][a]).fold(f64::MIN_POSITIVE, f64::max);
    let relative = |a: usize, b: usize| matrix[a][b] / largest;
    let distance = |a, b| (relative(a, a) + relative(b, b) - 2.0 * relative(a, b)).max(0.0).sqrt();
    let mut distances: Vec<_> = (0..n).flat_map(|a| (a + 1..n).map(move |b| distance(a, b))).collect();
    let mut clusters: Vec<_> = (0..n).map(|document| vec![document]).collect();
    for step in kodama::linkage(&mut distances, n, kodama::Method::Ward).steps() {
        let [mut left, mut right] = [step.cluster1, step.cluster2].map(|at| std::mem::take(&mut clusters[at]));
        // Either half may be turned round, so their nearest ends are put together.
        let gap = |[flip_left, flip_right]: [bool; 2]| {
            distance(
                left[if flip_left { 0 } else { left.len() - 1 }],
                right[if flip_right { right.len() - 1 } else { 0 }],
            )
        };
        let flips = [[false, false], [false, true], [true, false], [true, true]];
        let flips = flips.into_iter().min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
        [&mut left, &mut right].into_iter().zip(flips).filter(|(_, flip)| *flip).for_each(|(half, _)| half.reverse());
        clusters.push([left, right].concat());
    }
    clusters.pop().unwrap_or_default()
}
