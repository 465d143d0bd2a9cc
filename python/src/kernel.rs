//! Tree kernels, with Gram matrices as NumPy arrays.

use clap::ValueEnum;
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use treeform::job::{self, Remarks};
use treeform::kernel::{self, Collection, Gram};
use treeform::similarity::Reading;

use crate::error::Result;
use crate::input::{OneTree, Piece, Trees};
use crate::run;
use crate::value::{self, Report};

/// A tree kernel: "st" for subtrees, "sst" for subset trees, "pt" for partial trees, or "wl" for Weisfeiler-Lehman.
///
/// The settings are those of `treeform kernel`, with `lambda_` for its `--lambda`.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Kernel(pub kernel::Kernel);

impl Kernel {
    fn pair(&self, first: &OneTree, second: &OneTree) -> Result<Gram> {
        Ok(Gram::new(&self.0, [first.0.whole(), second.0.whole()].into_iter().collect(), 0..1, 1..2)?)
    }
}

/// Adds examples, and returns their positions. A file may be of any kind that the command reads.
fn collect(trees: &Trees, collection: &mut Collection, remarks: &Remarks) -> job::Result<std::ops::Range<usize>> {
    let start = collection.len();
    for piece in &trees.pieces {
        match piece {
            Piece::Trees(trees) => {
                trees.iter().for_each(|tree| collection.push_forest(tree.as_ref().map(|tree| tree.get().whole())))
            }
            Piece::Malformed(error) => return Err(error.clone().into()),
            Piece::Files(files) => drop(job::kernel::collect(files, Reading::default(), collection, remarks)?),
        }
    }
    Ok(start..collection.len())
}

#[pymethods]
impl Kernel {
    #[new]
    #[pyo3(signature = (
        kind = "sst", *, lambda_ = None, mu = None, normalise = true, presence = false, leaves = false,
        max_length = None, iterations = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        kind: &str,
        lambda_: Option<f64>,
        mu: Option<f64>,
        normalise: bool,
        presence: bool,
        leaves: bool,
        max_length: Option<usize>,
        iterations: Option<usize>,
    ) -> Result<Self> {
        let (kind, usual) = (value::choice(kind)?, kernel::Kernel::default());
        let (lambda, mu) = (lambda_.unwrap_or(usual.lambda), mu.unwrap_or(usual.mu));
        let iterations = iterations.unwrap_or(usual.iterations);
        let kernel = kernel::Kernel { kind, lambda, mu, normalise, presence, leaves, max_length, iterations, ..usual };
        kernel.check()?;
        Ok(Self(kernel))
    }

    /// The Gram matrix, with a row for each tree and a column for each tree of `against`, by default the same ones.
    ///
    /// `SVC(kernel="precomputed")` is fitted to `matrix(train)` and predicts from `matrix(test, train)`.
    #[pyo3(signature = (trees, against = None))]
    fn matrix<'py>(&self, py: Python<'py>, trees: Trees, against: Option<Trees>) -> Result<Bound<'py, PyArray2<f64>>> {
        let kernel = self.0;
        let gram = run::aside(py, move |remarks| {
            let mut collection = Collection::default();
            let rows = collect(&trees, &mut collection, remarks)?;
            let columns = against.map_or(Ok(rows.clone()), |against| collect(&against, &mut collection, remarks))?;
            Ok(Gram::new(&kernel, collection, rows, columns)?)
        })?;
        // NumPy asks the system for large pages, which makes its memory far quicker to fill than a vector's.
        let matrix = PyArray2::zeros(py, [gram.n_rows(), gram.n_columns()], false);
        let mut borrowed = matrix.readwrite();
        let values = borrowed.as_slice_mut().map_err(PyErr::from)?;
        run::in_steps(py, |remarks| gram.fill(values, || remarks.proceed()))?;
        Ok(matrix)
    }

    /// The kernel's value for two trees.
    fn __call__(&self, first: OneTree, second: OneTree) -> Result<f64> {
        Ok(self.pair(&first, &second)?.row(0)?[0])
    }

    /// A record for each of the shared fragments that weigh most in the value for two trees.
    #[pyo3(signature = (first, second, *, top = 20))]
    fn explain(&self, first: OneTree, second: OneTree, top: u16) -> Result<Report> {
        Ok(Report::of(job::kernel::explain(&self.pair(&first, &second)?, (0, 0), top.into())?))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        let (settings, kernel) = (PyDict::new(py), &self.0);
        settings.set_item("kind", kernel.kind.to_possible_value().map(|kind| kind.get_name().to_owned()))?;
        settings.set_item("lambda_", kernel.lambda)?;
        settings.set_item("mu", kernel.mu)?;
        settings.set_item("normalise", kernel.normalise)?;
        settings.set_item("presence", kernel.presence)?;
        settings.set_item("leaves", kernel.leaves)?;
        settings.set_item("max_length", kernel.max_length)?;
        settings.set_item("iterations", kernel.iterations)?;
        Ok(((), settings))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Kernel(**{})", self.__getnewargs_ex__(py)?.1))
    }
}
