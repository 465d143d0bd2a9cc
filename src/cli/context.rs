//! What every command shares: its inputs, its output and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use serde::Serialize;

use crate::corpus::{self, AtomicFile, Corpus, Encoding, Error, Folder, Log, Outcome, Shard};
use crate::job::Remarks;
use crate::table;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct CommonArgs {
    /// Write here, atomically, instead of to standard output
    #[arg(short, long, global = true, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that have other contents in the folder after -o, unless they are inputs
    #[arg(long, global = true)]
    force: bool,
    /// Number of threads [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Encoding of input that has no byte order mark, such as latin1 or shift_jis [default: utf-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = corpus::encoding_named)]
    encoding: Option<&'static Encoding>,
}

enum Output {
    Standard(BufWriter<io::Stdout>),
    File(BufWriter<AtomicFile>),
}

/// A command's surroundings. Writing to it writes the command's output.
pub struct Context {
    args: CommonArgs,
    shard: Option<Shard>,
    /// Opened at the first write, so that `-o` can also name a folder or a model.
    output: Option<Output>,
    is_output_taken: bool,
    log: Arc<Log>,
    remarks: Arc<Remarks>,
    is_rewrite: bool,
    has_failed: bool,
}

/// One write, so that the lines of processes that share a log stay whole.
fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

impl Context {
    pub fn new(mut args: CommonArgs, shard: Option<Shard>) -> Self {
        if let Some(n_threads) = args.threads {
            // Fails only where a host program has set up the pool, and then that one serves.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(n_threads.get()).build_global();
        }
        args.output.take_if(|path| path == Path::new("-") || path == Path::new("/dev/stdout"));
        let log = Log::default().with_output_folder(args.output.clone());
        let (log, remarks) =
            (log.with_growing_output(same_file::Handle::stdout().ok()).into(), Remarks::new(say).into());
        Self { args, shard, output: None, is_output_taken: false, log, remarks, is_rewrite: false, has_failed: false }
    }

    /// The files to read, or standard input if there are none.
    pub fn corpus(&self, paths: &[PathBuf]) -> Corpus {
        let corpus = if paths.is_empty() { Corpus::new(["-"]) } else { Corpus::new(paths) };
        corpus.with_encoding(self.args.encoding).with_shard(self.shard).with_log(self.log.clone())
    }

    /// They go to standard error. A fault makes the status 2.
    pub fn remarks(&self) -> Arc<Remarks> {
        self.remarks.clone()
    }

    /// The shard, for a command that reads everything and then takes its own share.
    pub fn take_shard(&mut self) -> Option<Shard> {
        self.shard.take()
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.args.encoding
    }

    /// The text of a script or a file of settings.
    pub fn read_text(&self, path: &Path) -> Result<String, Error> {
        self.protect(path);
        corpus::read_text(path, self.args.encoding)
    }

    /// Keeps the output from replacing a file that the command reads in its own way, such as a model.
    pub fn protect(&self, path: &Path) {
        self.log.add_read(path);
    }

    pub fn is_forced(&self) -> bool {
        self.args.force
    }

    pub fn output_path(&self) -> Option<&Path> {
        self.args.output.as_deref()
    }

    /// The path after `-o`, for a command that writes a model there itself.
    pub fn take_output_path(&mut self) -> Option<PathBuf> {
        self.is_output_taken = true;
        self.args.output.take()
    }

    /// The path after `-o` as a folder. The command then has no other output.
    pub fn folder(&mut self) -> Option<Folder> {
        Some(Folder::new(self.take_output_path()?).with_log(self.log.clone()).with_force(self.args.force))
    }

    /// Whether the output holds all of the input, so that `-o` may name a file that was given. By default it may not.
    pub fn allow_replacing_input(&mut self, is_allowed: bool) {
        self.is_rewrite = is_allowed && self.shard.is_none();
    }

    /// Refuses an output file that is an input. The check at the end is the one that counts; this one saves the wait.
    pub fn check_output(&self) -> io::Result<()> {
        self.output_path().map_or(Ok(()), |path| self.log.check_not_input(path, self.is_rewrite))
    }

    /// Writes a file beside the output, such as a chart.
    pub fn write_extra_file(&self, path: &Path, contents: &str) -> anyhow::Result<()> {
        self.log.check_replacement(path, self.outcome(false))?;
        corpus::write_file(path, contents).with_context(|| format!("cannot write {}", path.display()))
    }

    fn outcome(&self, is_rewrite: bool) -> Outcome {
        Outcome { is_rewrite, has_errors: self.remarks.has_faults(), has_items: self.remarks.has_items() }
    }

    pub fn writes_to_terminal(&self) -> bool {
        self.args.output.is_none() && io::stdout().is_terminal()
    }

    /// Writes a value as one line of JSON.
    pub fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    /// Writes a report as JSON or as text.
    pub fn write_report(&mut self, report: &(impl Serialize + Display), as_json: bool) -> anyhow::Result<()> {
        Ok(if as_json { self.write_json(report) } else { write!(self, "{report}") }?)
    }

    pub fn write_text(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(self.write_all(text.as_bytes())?)
    }

    /// Writes whole lines of tab-separated cells. A file that is named as CSV gets commas, and in any that is named as a
    /// spreadsheet's no cell is left as a formula.
    pub fn write_rows(&mut self, rows: impl Display) -> anyhow::Result<()> {
        if self.is_output_named(&["csv"]) {
            self.write_text(&table::csv_rows(&rows.to_string()))
        } else if self.is_output_named(&["tsv", "tab", "xls"]) {
            self.write_text(&table::inert_rows(&rows.to_string()))
        } else {
            Ok(write!(self, "{rows}")?)
        }
    }

    /// Whether the file after `-o` has one of the extensions, perhaps before `.gz`.
    pub fn is_output_named(&self, extensions: &[&str]) -> bool {
        let is_named = |path: &Path| corpus::has_extension(corpus::without_gz(&path.to_string_lossy()), extensions);
        self.output_path().is_some_and(|path| is_named(path) && !path.is_dir())
    }

    pub fn write_line(&mut self, line: impl Display) -> anyhow::Result<()> {
        Ok(writeln!(self, "{line}")?)
    }

    /// Says a summary on standard error, after the output.
    pub fn summarise(&mut self, summary: &(impl Serialize + Display), as_json: bool) -> anyhow::Result<()> {
        if self.output.is_some() {
            self.flush()?;
        }
        say(if as_json { serde_json::to_string(summary)? } else { summary.to_string() });
        Ok(())
    }

    /// Says something on standard error that leaves the status as it is.
    pub fn note(&self, message: impl Display) {
        say(message);
    }

    /// Reports trouble. The run goes on, and ends in status 2.
    pub fn report(&self, error: impl Display) {
        self.remarks.report(error);
    }

    /// Notes that nothing matched or that a check failed, which is status 1.
    pub fn fail(&mut self) {
        self.has_failed = true;
    }

    pub fn fail_if(&mut self, has_failed: bool) {
        self.has_failed |= has_failed;
    }

    pub fn status(&self) -> u8 {
        if self.remarks.has_faults() { 2 } else { self.has_failed.into() }
    }

    /// Says what the run left out, and gives its exit status.
    pub fn close(self) -> u8 {
        self.log.take_warning().inspect(|warning| self.remarks.warn(warning));
        self.remarks.close();
        self.status()
    }

    /// Flushes the output and puts an output file in its place.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        let has_items = self.remarks.has_items() && self.output.is_some();
        let outcome = Outcome { has_items, ..self.outcome(self.is_rewrite) };
        self.output_path().map_or(Ok(()), |path| self.log.check_replacement(path, outcome))?;
        if !self.is_output_taken {
            self.flush()?;
        }
        match self.output.take() {
            Some(Output::File(file)) => {
                let file = file.into_inner().map_err(io::Error::from);
                file.and_then(AtomicFile::commit).with_context(|| self.cannot_write())
            }
            Some(Output::Standard(mut out)) => Ok(out.flush()?),
            None => Ok(()),
        }
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.output_path().unwrap_or(Path::new("the output")).display())
    }

    fn with_writer<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        const BUFFER_BYTES: usize = 64 << 10;
        if self.output.is_none() {
            self.check_output()?;
        }
        let attempt = || {
            let output = match (self.output.take(), &self.args.output) {
                (Some(output), _) => output,
                (None, Some(path)) => {
                    Output::File(BufWriter::with_capacity(BUFFER_BYTES, AtomicFile::create_text(path)?))
                }
                (None, None) => Output::Standard(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())),
            };
            match self.output.insert(output) {
                Output::Standard(out) => write(out),
                Output::File(out) => write(out),
            }
        };
        attempt().map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.cannot_write())))
    }
}

impl Write for Context {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_writer(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|out| out.flush())
    }
}
