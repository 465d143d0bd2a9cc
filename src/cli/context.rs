//! What every command shares: its inputs, its output and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, bail};
use serde::Serialize;

use crate::corpus::{self, AtomicFile, Corpus, Encoding, Error, Log, Shard, is_same_file};

/// After so many errors the rest are only counted.
const MAX_ERRORS_SHOWN: usize = 10_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct CommonArgs {
    /// Write here, atomically, instead of to standard output
    #[arg(short, long, global = true, value_name = "PATH")]
    output: Option<PathBuf>,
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
    /// As the user named them.
    inputs: Vec<PathBuf>,
    log: Arc<Log>,
    may_replace_input: bool,
    n_errors: usize,
    last_error: String,
    status: u8,
}

impl Context {
    pub fn new(mut args: CommonArgs, shard: Option<Shard>) -> Self {
        if let Some(n_threads) = args.threads {
            // Fails only where a host program has set up the pool, and then that one serves.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(n_threads.get()).build_global();
        }
        args.output.take_if(|path| path == Path::new("-") || path == Path::new("/dev/stdout"));
        Self {
            // This link leads to the file that standard output is redirected to.
            log: Log::writing_to(Path::new("/dev/stdout")).into(),
            args,
            shard,
            output: None,
            is_output_taken: false,
            inputs: Vec::new(),
            may_replace_input: false,
            n_errors: 0,
            last_error: String::new(),
            status: 0,
        }
    }

    /// The files to read, or standard input if there are none.
    pub fn corpus(&mut self, paths: &[PathBuf]) -> Corpus {
        let corpus = if paths.is_empty() { Corpus::new(["-"]) } else { Corpus::new(paths) };
        // This link leads to the file that standard input is redirected from.
        let file = |path: &PathBuf| if path == Path::new("-") { "/dev/stdin".into() } else { path.clone() };
        self.inputs.extend(corpus.paths().iter().map(file));
        corpus.with_encoding(self.args.encoding).with_shard(self.shard).with_log(self.log.clone())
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

    pub fn output_path(&self) -> Option<&Path> {
        self.args.output.as_deref()
    }

    /// The path after `-o`, for a command that writes a folder or a model there itself.
    pub fn take_output_path(&mut self) -> Option<PathBuf> {
        self.is_output_taken = true;
        self.args.output.take()
    }

    /// Whether the output holds all of the input, so that `-o` may name a file that was given. By default it may not.
    pub fn allow_replacing_input(&mut self, is_allowed: bool) {
        self.may_replace_input = is_allowed && self.shard.is_none();
    }

    /// Writes a file beside the output, such as a chart.
    pub fn write_extra_file(&self, path: &Path, contents: &str) -> anyhow::Result<()> {
        self.check_not_input(path, false)?;
        corpus::write_file(path, contents).with_context(|| format!("cannot write {}", path.display()))
    }

    fn is_named_input(&self, path: &Path) -> bool {
        self.inputs.iter().any(|input| is_same_file(input, path))
    }

    fn check_not_input(&self, path: &Path, may_be_named: bool) -> io::Result<()> {
        let is_protected = if self.is_named_input(path) { !may_be_named } else { self.log.has_read(path) };
        if is_protected {
            return Err(io::Error::other(format!("{} is left as it was, because it is an input", path.display())));
        }
        Ok(())
    }

    fn check_output(&self) -> io::Result<()> {
        self.output_path().map_or(Ok(()), |path| self.check_not_input(path, self.may_replace_input))
    }

    pub fn writes_to_terminal(&self) -> bool {
        self.args.output.is_none() && io::stdout().is_terminal()
    }

    /// Writes a value as one line of JSON.
    pub fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    /// Says something on standard error that leaves the status as it is.
    pub fn note(&self, message: impl Display) {
        // One write, so that the lines of processes that share a log stay whole.
        let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
    }

    /// Reports trouble. The run goes on, and ends in status 2.
    pub fn report(&mut self, error: impl Display) {
        (self.status, self.n_errors, self.last_error) = (2, self.n_errors + 1, error.to_string());
        if self.n_errors <= MAX_ERRORS_SHOWN {
            self.note(format_args!("error: {}", self.last_error));
        }
    }

    /// The value, or nothing after reporting the error.
    pub fn ok<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// Notes that nothing matched or that a check failed, which is status 1.
    pub fn fail(&mut self) {
        self.status = self.status.max(1);
    }

    pub fn status(&self) -> u8 {
        self.status
    }

    /// Says what the run left out, and gives its exit status.
    pub fn close(self) -> u8 {
        if let Some(warning) = self.log.take_warning() {
            self.note(format_args!("warning: {warning}"));
        }
        if self.n_errors > MAX_ERRORS_SHOWN {
            let n_hidden = self.n_errors - MAX_ERRORS_SHOWN;
            self.note(format_args!("error: {n_hidden} more errors are not shown; the last is: {}", self.last_error));
        }
        self.status
    }

    /// Flushes the output and puts an output file in its place.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        if let Some(path) = self.output_path().filter(|path| self.status == 2 && path.is_file())
            && (self.output.is_none() || !self.log.has_text() || self.is_named_input(path))
        {
            bail!("{} is left as it was, because of the errors above", path.display());
        }
        self.check_output()?;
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

    /// Whether a path exists, and is an input or lies under one.
    pub fn is_input(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.inputs.iter().filter_map(|input| input.canonicalize().ok()).any(|input| path.starts_with(input))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.output_path().unwrap_or(Path::new("the output")).display())
    }

    fn with_writer<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        const BUFFER_BYTES: usize = 64 << 10;
        if self.output.is_none() {
            // The check at the end is the one that counts; this one saves the wait.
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
