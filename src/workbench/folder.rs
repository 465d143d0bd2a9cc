//! The served folder. Every path that a request names goes through [`Folder::resolve`].

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use super::Refusal;
use crate::corpus::{Corpus, Encoding, Error, has_extension, is_backup, is_hidden};

pub struct Folder {
    /// With no link in it.
    pub(super) root: PathBuf,
    pub(super) encoding: Option<&'static Encoding>,
    /// Held from the check of a file's version until the file is replaced.
    pub(super) saving: Mutex<()>,
    /// Held while the notes are read, changed and written.
    pub(super) noting: Mutex<()>,
}

impl Folder {
    /// `encoding` is that of files with no byte order mark.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        let root = path.canonicalize()?;
        root.read_dir()?;
        Ok(Self { root, encoding, saving: Mutex::default(), noting: Mutex::default() })
    }

    pub(super) fn name(&self) -> String {
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into_owned()
    }

    /// The place of a file that may not exist yet. No step on the way may lead out of the folder.
    pub(super) fn resolve(&self, path: &str) -> Result<PathBuf, Refusal> {
        let step = |place: PathBuf, component| {
            let Component::Normal(name) = component else { return None };
            let place = place.join(name);
            if place.is_symlink() {
                place.canonicalize().ok().filter(|to| to.starts_with(&self.root))
            } else {
                Some(place)
            }
        };
        let place = Path::new(path).components().try_fold(self.root.clone(), step);
        place.filter(|place| place.is_file() || !place.exists()).ok_or_else(|| Refusal::Outside(path.to_owned()))
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|place| place.exists())
    }

    /// The files under a subfolder down to a depth, in order, without hidden ones, backups and links that lead outside.
    pub(super) fn files(&self, subfolder: &str, depth: usize) -> impl Iterator<Item = String> {
        let entries = WalkDir::new(self.root.join(subfolder)).max_depth(depth).sort_by_file_name().into_iter();
        let entries =
            entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy()));
        entries.flatten().filter_map(|entry| {
            let path = entry.path().strip_prefix(&self.root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
            let is_file = entry.file_type().is_file() || entry.path_is_symlink() && self.has(&path);
            (is_file && !is_backup(&path)).then_some(path)
        })
    }

    pub(super) fn corpus(&self, paths: &[impl AsRef<str>]) -> Result<Corpus, Refusal> {
        let places: Vec<_> = paths.iter().map(|path| self.resolve(path.as_ref())).collect::<Result<_, _>>()?;
        Ok(Corpus::new(places).with_encoding(self.encoding))
    }

    /// A message or a place with its files named from the folder.
    pub(super) fn shorten(&self, text: &impl ToString) -> String {
        text.to_string().replace(&*self.root.join("").to_string_lossy(), "")
    }

    pub(super) fn read_text(&self, path: &str) -> anyhow::Result<String> {
        let text = self.corpus(&[path])?.with_inner_marks(has_extension(path, &["txt"])).read_text();
        text.map_err(|error: Error| anyhow::anyhow!(self.shorten(&error)))
    }
}

/// The subfolder of a path with its slash, or nothing.
pub(super) fn subfolder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The path of a file beside this one, with another extension.
pub(super) fn beside(path: &str, extension: &str) -> String {
    Path::new(path).with_extension(extension).to_string_lossy().into_owned()
}
