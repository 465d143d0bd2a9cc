//! How sure a count is. Sentences of one file are alike, so a count that comes from few of its files is less sure.

use crate::score::{Interval, Z, small_sample_factor};

/// The numbers of sentences in some files.
#[derive(Default)]
pub struct Sizes {
    pub total: usize,
    n_files: usize,
    squares: f64,
}

impl Sizes {
    pub fn add_file(&mut self, size: usize) {
        self.total += size;
        self.n_files += 1;
        self.squares += (size as f64).powi(2);
    }
}

/// The numbers of gaps in those files. A file with none need not be added.
#[derive(Default)]
pub struct Spread {
    pub total: usize,
    squares: f64,
    /// The sum of each count times its file's size.
    products: f64,
}

impl Spread {
    pub fn add_file(&mut self, count: usize, size: usize) {
        self.total += count;
        self.squares += (count as f64).powi(2);
        self.products += count as f64 * size as f64;
    }

    /// The variance of the total, estimated from the files, over that of a Poisson count. It is at least 1.
    fn design_effect(&self, sizes: &Sizes) -> f64 {
        if sizes.n_files < 2 || self.total == 0 {
            return 1.0;
        }
        let (total, n_files) = (self.total as f64, sizes.n_files as f64);
        let rate = total / sizes.total as f64;
        let squared_residuals = self.squares - 2.0 * rate * self.products + rate * rate * sizes.squares;
        (squared_residuals * small_sample_factor(n_files) / total).max(1.0)
    }

    /// The 95% score interval of the total.
    pub fn interval(&self, sizes: &Sizes) -> Interval {
        let (total, z_squared) = (self.total as f64, Z * Z * self.design_effect(sizes));
        let (centre, radius) = (total + z_squared / 2.0, (z_squared * (total + z_squared / 4.0)).sqrt());
        Interval { low: if self.total == 0 { 0.0 } else { centre - radius }, high: centre + radius }
    }
}
