//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::has_extension;

/// A file being written. Its path keeps the old contents until [`commit`](Self::commit).
pub struct AtomicFile {
    /// It has no name, so a process that is killed leaves nothing behind.
    draft: File,
    /// Devices and pipes have none: they are written directly.
    destination: Option<PathBuf>,
    /// It writes to the draft.
    compressor: Option<GzEncoder<File>>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(device) if !device.is_file() => {
                return Ok(Self { draft: File::create(path)?, destination: None, compressor: None });
            }
            Ok(file) if file.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            _ => {}
        }
        // A link keeps pointing at the file.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        Ok(Self { draft: tempfile::tempfile_in(folder_of(&path))?, destination: Some(path), compressor: None })
    }

    /// As [`create`](Self::create), for text: it is compressed if the name ends in `.gz`.
    pub fn create_text(path: &Path) -> io::Result<Self> {
        let name = path.to_string_lossy();
        if has_extension(&name, &["zip"]) {
            return Err(io::Error::other("zip archives are only read; end the name in `.gz` to compress the output"));
        }
        let mut file = Self::create(path)?;
        if has_extension(&name, &["gz"]) {
            file.compressor = Some(GzEncoder::new(file.draft.try_clone()?, Compression::default()));
        }
        Ok(file)
    }

    pub fn commit(self) -> io::Result<()> {
        self.compressor.map(GzEncoder::finish).transpose()?;
        let Some(path) = &self.destination else { return Ok(()) };
        let give_name = |name: &Path| {
            // All the slow work precedes the name, which an interruption would leave behind.
            self.draft.sync_data()?;
            if link(&self.draft, name) { self.draft.try_clone() } else { copy(&self.draft, name) }
        };
        let named = tempfile::Builder::new().prefix(".treeform-").make_in(folder_of(path), give_name)?;
        if let Ok(existing) = fs::metadata(path) {
            named.as_file().set_permissions(existing.permissions())?;
        }
        named.persist(path)?;
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.compressor {
            Some(compressor) => compressor,
            None => &mut self.draft,
        }
    }
}

fn copy(mut draft: &File, name: &Path) -> io::Result<File> {
    draft.rewind()?;
    let mut copy = File::create_new(name)?;
    let copied = io::copy(&mut draft, &mut copy).and_then(|_| copy.sync_data());
    copied.map(|()| copy).inspect_err(|_| drop(fs::remove_file(name)))
}

/// Gives a nameless file a name without copying it, where the system can.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> bool {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> bool {
    false
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Replaces a file's contents atomically.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
