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
    is_compressed: bool,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self { draft: File::create(path)?, destination: None, is_compressed: false });
        }
        // A link keeps pointing at the file.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        Ok(Self { draft: tempfile::tempfile_in(folder_of(&path))?, destination: Some(path), is_compressed: false })
    }

    /// As [`create`](Self::create), for text: it is compressed if the name ends in `.gz`.
    pub fn create_text(path: &Path) -> io::Result<Self> {
        let name = path.to_string_lossy();
        if has_extension(&name, &["zip"]) {
            return Err(io::Error::other("zip archives are only read; end the name in `.gz` to compress the output"));
        }
        Ok(Self { is_compressed: has_extension(&name, &["gz"]), ..Self::create(path)? })
    }

    pub fn commit(self) -> io::Result<()> {
        let Some(path) = &self.destination else { return Ok(()) };
        let give_name = |name: &Path| {
            if !self.is_compressed && link(&self.draft, name) {
                return self.draft.try_clone();
            }
            let mut copy = File::create_new(name)?;
            let copied = self.copy_draft(&mut copy).map(|()| copy);
            copied.inspect_err(|_| drop(fs::remove_file(name)))
        };
        let named = tempfile::Builder::new().prefix(".treeform-").make_in(folder_of(path), give_name)?;
        if let Ok(existing) = fs::metadata(path) {
            named.as_file().set_permissions(existing.permissions())?;
        }
        named.as_file().sync_data()?;
        named.persist(path)?;
        Ok(())
    }

    fn copy_draft(&self, copy: &mut File) -> io::Result<()> {
        let mut draft = &self.draft;
        draft.rewind()?;
        if !self.is_compressed {
            return io::copy(&mut draft, copy).map(drop);
        }
        let mut encoder = GzEncoder::new(copy, Compression::default());
        io::copy(&mut draft, &mut encoder)?;
        encoder.try_finish()
    }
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
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Replaces a file's contents atomically.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
