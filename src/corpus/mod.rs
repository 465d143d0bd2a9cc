//! Files, folders, archives and standard input as one ordered, parallel, bounded stream; and atomic output.
//!
//! A format says where its files may be [`Cut`] and reads its items from each [`Chunk`].

#[cfg(any(feature = "neural", feature = "japanese"))]
pub(crate) mod cache;
mod chunk;
mod error;
mod expansion;
mod foreign;
mod kind;
mod log;
mod names;
mod output;
mod replace;
mod shard;
mod source;
mod stream;
mod style;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use chunk::after_blank_line;
pub use chunk::{Chunk, Cut, after_line, whole_file};
pub use encoding_rs::Encoding;
pub use error::{Error, Location};
pub use kind::Kind;
pub use log::Log;
pub(crate) use log::is_same_file;
pub use names::stem;
pub(crate) use names::{has_extension, is_backup, is_hidden, name_key, without_gz};
pub use output::{AtomicFile, write_file};
pub(crate) use replace::check_place_of_model;
pub use replace::{Folder, Outcome};
pub use shard::Shard;
pub use stream::map_in_order;
pub use style::Style;

/// The most that one item (a tree, a sentence, or a file that is read whole) may take.
pub const MAX_ITEM_BYTES: usize = 64 << 20;

/// Chooses among the files of a folder or an archive, given a name (without `.gz`) and the start of the text.
pub type Filter = fn(name: &str, head: &str) -> bool;

/// Spellings in a file, each with the text that it stands for.
pub type Escapes = &'static [(&'static str, &'static str)];

/// Gives the reason to refuse a file, if the start of its text shows one.
type Objection = dyn Fn(&str) -> Option<String> + Send + Sync;

#[derive(Clone)]
struct Screen(Kind, Arc<Objection>);

impl std::fmt::Debug for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Screen").field(&self.0).finish_non_exhaustive()
    }
}

/// What to read.
#[derive(Clone, Debug)]
pub struct Corpus {
    paths: Vec<PathBuf>,
    encoding: Option<&'static Encoding>,
    kinds: Option<&'static [Kind]>,
    filter: Option<Filter>,
    screens: Vec<Screen>,
    chunk_bytes: usize,
    escapes: Escapes,
    shard: Option<Shard>,
    keeps_lead_in: bool,
    keeps_marks: bool,
    log: Option<Arc<Log>>,
}

impl Corpus {
    /// Files, folders, `.gz` and `.zip` files, and `-` for standard input.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self {
            paths,
            encoding: None,
            kinds: None,
            filter: None,
            screens: Vec::new(),
            chunk_bytes: 128 << 10,
            escapes: &[],
            shard: None,
            keeps_lead_in: false,
            keeps_marks: false,
            log: None,
        }
    }

    /// Other files, read in the same way.
    pub fn with_paths(self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { paths: paths.into_iter().collect(), ..self }
    }

    /// Adds a file or folder at the end.
    pub fn push(&mut self, path: PathBuf) {
        self.paths.push(path);
    }

    /// The encoding of files that have no byte order mark. The default is UTF-8.
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding: encoding.filter(|&encoding| encoding != encoding_rs::UTF_8), ..self }
    }

    /// Takes files of these kinds from folders and archives, and refuses a named file that is clearly of another. By
    /// default a folder gives its plain texts, and any named file is read.
    pub fn with_kinds(self, kinds: &'static [Kind]) -> Self {
        Self { kinds: Some(kinds), ..self }
    }

    /// Chooses a folder's files by something other than their kind. Its hidden files, backups, README and licence are
    /// never read.
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Refuses each file of a kind against whose first pages there is an objection.
    pub fn with_screen(
        mut self,
        kind: Kind,
        objection: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.screens.push(Screen(kind, Arc::new(objection)));
        self
    }

    /// Smaller chunks share slow work more evenly among threads.
    pub fn with_chunk_bytes(self, chunk_bytes: usize) -> Self {
        Self { chunk_bytes: chunk_bytes.max(1), ..self }
    }

    /// Replaces escapes before a file is cut. No replacement may form a new escape.
    pub fn with_escapes(self, escapes: Escapes) -> Self {
        Self { escapes, ..self }
    }

    /// Reads only one part. The parts are cut between items, and are about equal in bytes.
    pub fn with_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    /// For a reader that counts from the start of each file: if a shard starts within a file, the text before it is
    /// read too, in chunks that are marked [`is_lead_in`](Chunk::is_lead_in).
    pub fn with_lead_in(self) -> Self {
        Self { keeps_lead_in: true, ..self }
    }

    /// Whether to keep the byte order marks that joining files leaves at the start of lines. Standoff offsets count them.
    pub fn with_inner_marks(self, keeps_marks: bool) -> Self {
        Self { keeps_marks, ..self }
    }

    /// Enters the corpus in a run's log, so that the run's output does not replace it.
    pub fn with_log(self, log: Arc<Log>) -> Self {
        log.add_named(&self.paths);
        Self { log: Some(log), ..self }
    }

    /// Whether there is no file to read, as before the first shard.
    pub fn is_empty(&self) -> bool {
        self.for_each_chunk(|_| whole_file, |_| Err(())).is_ok()
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.encoding
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// What messages call it: its first path.
    pub fn name(&self) -> String {
        self.paths.first().map(|path| path.display().to_string()).unwrap_or_default()
    }

    /// Every file, whole.
    pub fn read_files(&self) -> Vec<Result<Chunk, Error>> {
        let mut files = Vec::new();
        let Ok(()) = self.map_chunks(whole_file, std::convert::identity, |file| {
            files.push(file);
            Ok::<_, std::convert::Infallible>(())
        });
        files
    }

    /// The text of a corpus that is one file.
    pub fn read_text(&self) -> Result<String, Error> {
        let not_single = |path: &PathBuf| Location::file(path.to_string_lossy()).error("expected a single file");
        if let Some(folder) = self.paths.iter().find(|path| path.is_dir()) {
            return Err(not_single(folder));
        }
        match &self.read_files()[..] {
            [file] => Ok(file.as_ref().map_err(Error::clone)?.text()?.to_owned()),
            _ => Err(not_single(&self.paths.first().cloned().unwrap_or_default())),
        }
    }
}

/// The text of a script or a file of settings. These are often UTF-8 even where the corpus has another `encoding`.
pub fn read_text(path: &Path, encoding: Option<&'static Encoding>) -> Result<String, Error> {
    let file = Corpus::new([path]);
    // A pipe can be read only once.
    let as_utf8 = (encoding.is_some() && path.is_file()).then(|| file.read_text().ok()).flatten();
    as_utf8.map_or_else(|| file.with_encoding(encoding).read_text(), Ok)
}

/// An encoding by any of its usual names.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    // Python and Windows have names that the Encoding Standard lacks.
    let plain = name.to_ascii_lowercase().replace('_', "-").replace("-sig", "").replace("cp932", "ms932");
    [name, &plain.replace("16-", "16"), &plain.replace('-', ""), &plain.replace('-', "_")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or("expected a name such as latin1, windows-1252, shift_jis, euc-jp or utf-16le")
}

/// Settings from the text of a TOML file. A mistake is reported with its place.
pub fn from_toml<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<T, Error> {
    let locate = |error: &toml::de::Error| Location::in_text(file, text, error.span().unwrap_or_default().start);
    toml::from_str(text).map_err(|error| locate(&error).error(error.message()))
}

/// The character that ends a text's lines: LF, or CR where there is no LF, as on old Macs.
pub fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}
