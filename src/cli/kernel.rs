use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Context;
use crate::kernel::{Collection, Format, Fragment, Gram, Kernel, Kind, Neighbour};
use crate::penn;
use crate::similarity::{Encoding, Origin, Reading};

pub const N_FRAGMENTS: usize = 20;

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
        let kernel = self.settings.kernel()?;
        let (mut collection, shard) = (Collection::default(), context.take_shard());
        ensure!(shard.is_none() || self.explain.is_none(), "--explain gives one value, which cannot be sharded");
        let rows = self.read(context, &self.files, &mut collection)?;
        let columns = match self.against.is_empty() {
            true => rows.clone(),
            false => self.read(context, &self.against, &mut collection)?,
        };
        let end = collection.len();
        let share = shard.map_or(0..rows.len(), |shard| shard.range(rows.len()));
        let first = share.start;
        let gram = Gram::new(&kernel, collection, share, end - columns.len()..end)?;
        if let Some(&[row, column]) = self.explain.as_deref() {
            let fragments =
                gram.explain(row.get() - 1, column.get() - 1, self.top.map_or(N_FRAGMENTS, NonZeroUsize::get))?;
            return write_fragments(context, &fragments, self.json);
        }
        if let Some(count) = self.top {
            let describe = |&(row, values): &(usize, &[f64])| {
                self.describe_neighbours(
                    (first + row, &rows[first + row]),
                    &gram.nearest(row, values, count.get()),
                    &columns,
                )
            };
            return write_rows(context, &gram, |block| block.iter().map(describe).collect::<String>().into_bytes());
        }
        let format =
            self.to.unwrap_or(Format::of_file(&context.output_path().unwrap_or("".as_ref()).to_string_lossy()));
        if format == Format::Npy && context.writes_to_terminal() {
            bail!("NumPy's format is binary; name a file with -o");
        }
        let classes = self.classes(context, &rows)?;
        context.write_all(&format.header(gram.n_rows(), gram.n_columns()))?;
        write_rows(context, &gram, |block| {
            format.rows(&Vec::from_iter(block.iter().map(|&(row, values)| (first + row, values))), |row| &classes[row])
        })
    }

    fn read(
        &self,
        context: &mut Context,
        files: &[PathBuf],
        collection: &mut Collection,
    ) -> anyhow::Result<Vec<Origin>> {
        let reading = Reading { encoding: self.dependencies, shape_only: self.shape, by_file: self.by_file };
        let origins = reading.read(&context.corpus(files), collection);
        let origins: Vec<_> = origins.into_iter().filter_map(|origin| context.ok(origin)).collect();
        ensure!(!origins.is_empty(), "there are no trees to compare");
        Ok(origins)
    }

    fn classes(&self, context: &Context, rows: &[Origin]) -> anyhow::Result<Vec<String>> {
        let Some(path) = &self.classes else {
            return Ok(rows.iter().map(|row| row.class.clone().unwrap_or("0".into())).collect());
        };
        let classes: Vec<_> = context.read_text(path)?.split_whitespace().map(str::to_owned).collect();
        let name = path.display();
        if let Some(class) = classes.iter().find(|class| class.parse::<f64>().is_err()) {
            bail!("{name}: LIBSVM's classes are numbers, and `{class}` is not one");
        }
        ensure!(classes.len() == rows.len(), "{name} has {} classes for {} rows", classes.len(), rows.len());
        Ok(classes)
    }

    fn describe_neighbours(
        &self,
        (row, origin): (usize, &Origin),
        neighbours: &[Neighbour],
        columns: &[Origin],
    ) -> String {
        let numbered =
            neighbours.iter().map(|near| (near.column + 1, near.value, columns[near.column].location.to_string()));
        if self.json {
            let neighbours: Vec<_> =
                numbered.map(|(column, value, at)| json!({"column": column, "value": value, "location": at})).collect();
            format!("{}\n", json!({"row": row + 1, "location": origin.location.to_string(), "neighbours": neighbours}))
        } else {
            numbered
                .map(|(column, value, at)| format!("{}\t{column}\t{value:?}\t{}\t{at}\n", row + 1, origin.location))
                .collect()
        }
    }
}

fn write_rows(
    context: &mut Context,
    gram: &Gram,
    write: impl Fn(&[(usize, &[f64])]) -> Vec<u8> + Sync,
) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")?;
    let bar = match context.writes_to_terminal() {
        true => ProgressBar::hidden(),
        false => ProgressBar::new(gram.n_rows() as u64).with_style(style),
    };
    gram.map_rows(write, |bytes, n_done| {
        bar.set_position(n_done as u64);
        Ok(context.write_all(&bytes)?)
    })
}

pub fn write_fragments(context: &mut Context, fragments: &[Fragment], as_json: bool) -> anyhow::Result<()> {
    for Fragment { tree, radius, weight, counts } in fragments {
        let text = penn::to_string(tree);
        if as_json {
            context.write_json(&json!({"fragment": text, "weight": weight, "counts": counts, "radius": radius}))?;
        } else {
            let weight = if *weight < 1e-4 { format!("{weight:.2e}") } else { format!("{weight:.6}") };
            let radius = radius.map(|radius| format!("\tradius {radius}")).unwrap_or_default();
            writeln!(context, "{weight}\t{}\t{}\t{text}{radius}", counts[0], counts[1])?;
        }
    }
    Ok(())
}
