use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};

use super::Context;
use crate::job::kernel::{Matrix, N_FRAGMENTS, explain};
use crate::kernel::{Format, Kernel, Kind};
use crate::similarity::{Encoding, Reading};

/// Compare trees by their shared fragments, and write the Gram matrix
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("report").multiple(true))]
pub struct Args {
    /// Bracketed trees, CoNLL-U, discourse files or SVM-light-TK examples [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Take the columns from these files, as for test against train
    #[arg(long, num_args = 1.., requires = "files", value_name = "FILES")]
    against: Vec<PathBuf>,
    /// The form of the output [default: by the output's extension, or else tsv]
    #[arg(long, value_name = "FORMAT", conflicts_with = "report")]
    to: Option<Format>,
    /// The rows' classes for LIBSVM's format, one a line [default: those of an SVM-light-TK file, or 0]
    #[arg(long, value_name = "FILE", conflicts_with = "report")]
    classes: Option<PathBuf>,
    /// List each row's N nearest columns instead of the matrix; with --explain, how many fragments to list
    #[arg(long, value_name = "N", group = "report")]
    top: Option<NonZeroUsize>,
    /// List the 20 shared fragments that weigh most in one value, counting rows and columns from 1
    #[arg(long, num_args = 2, value_names = ["ROW", "COLUMN"], group = "report", action = clap::ArgAction::Set)]
    explain: Option<Vec<NonZeroUsize>>,
    /// Print neighbours or fragments as JSON, one object a line
    #[arg(long, requires = "report")]
    json: bool,
    /// How CoNLL-U sentences become trees
    #[arg(long, value_name = "ENCODING", default_value = "grct")]
    dependencies: Encoding,
    /// Erase the relations of discourse graphs
    #[arg(long)]
    shape: bool,
    /// Take all the trees of a file as one forest
    #[arg(long)]
    by_file: bool,
}

#[derive(clap::Args)]
pub struct Settings {
    /// The kind of fragment
    #[arg(long, default_value = "sst")]
    kind: Kind,
    /// The decay for each production; for pt, for each leaf and skipped child
    #[arg(long, value_name = "L", default_value_t = Kernel::default().lambda, allow_negative_numbers = true)]
    lambda: f64,
    /// The decay for each node, for pt
    #[arg(long, value_name = "M", default_value_t = Kernel::default().mu, allow_negative_numbers = true)]
    mu: f64,
    /// Do not normalise
    #[arg(long)]
    raw: bool,
    /// Count a fragment once in a tree, however often it occurs
    #[arg(long)]
    presence: bool,
    /// Let a leaf match on its own, for st and sst
    #[arg(long)]
    leaves: bool,
    /// The longest subsequence of children, for pt; SVM-light-TK has 5 [default: no limit]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// The rounds of relabelling, for wl
    #[arg(long, value_name = "N", default_value_t = Kernel::default().iterations)]
    iterations: usize,
}

impl Settings {
    pub fn kernel(&self) -> anyhow::Result<Kernel> {
        let Self { kind, lambda, mu, raw, presence, leaves, max_length, iterations } = *self;
        let kernel =
            Kernel { kind, lambda, mu, normalise: !raw, presence, leaves, max_length, iterations, ..Kernel::default() };
        kernel.check()?;
        Ok(kernel)
    }
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (kernel, shard) = (self.settings.kernel()?, context.take_shard());
        ensure!(shard.is_none() || self.explain.is_none(), "--explain gives one value, which cannot be sharded");
        let reading = Reading { encoding: self.dependencies, shape_only: self.shape, by_file: self.by_file };
        let against = (!self.against.is_empty()).then(|| context.corpus(&self.against));
        let matrix = Matrix::read(
            (&context.corpus(&self.files), against.as_ref()),
            &kernel,
            reading,
            shard,
            &context.remarks(),
        )?;
        let top = self.top.map(NonZeroUsize::get);
        if let Some(&[row, column]) = self.explain.as_deref() {
            let fragments = explain(&matrix.gram, (row.get() - 1, column.get() - 1), top.unwrap_or(N_FRAGMENTS))?;
            return fragments.iter().try_for_each(|fragment| context.write_report(fragment, self.json));
        }
        let format =
            self.to.unwrap_or(Format::of_file(&context.output_path().unwrap_or("".as_ref()).to_string_lossy()));
        ensure!(
            format != Format::Npy || !context.writes_to_terminal(),
            "NumPy's format is binary; name a file with -o"
        );
        let classes = match &self.classes {
            Some(path) => matrix.classes(Some((&path.to_string_lossy(), &context.read_text(path)?))),
            None => matrix.classes(None),
        }?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")?;
        let bar = match context.writes_to_terminal() {
            true => ProgressBar::hidden(),
            false => ProgressBar::new(matrix.gram.n_rows() as u64).with_style(style),
        };
        let write = |bytes: Vec<u8>, n_done| {
            bar.set_position(n_done as u64);
            Ok(context.write_all(&bytes)?)
        };
        match top {
            Some(count) => matrix.write_nearest(count, self.json, write),
            None => matrix.write(format, &classes, write),
        }
    }
}
