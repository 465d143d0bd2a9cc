//! Paths to streams of UTF-8 bytes: folders are walked, archives opened and encodings decoded.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;

use super::{Corpus, Error, Location, has_extension};

pub(super) struct Source<'a> {
    pub name: &'a str,
    pub reader: &'a mut dyn Read,
}

type Visit<'a> = dyn FnMut(Result<Source, Error>) -> ControlFlow<()> + 'a;

impl Corpus {
    pub(super) fn for_each_source(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.paths.iter().try_for_each(|path| {
            let mut n_sources = 0;
            let visit_counted: &mut Visit = &mut |source| {
                n_sources += 1;
                visit(source)
            };
            if path == Path::new("-") {
                self.visit_stream("<stdin>", &mut io::stdin().lock(), true, visit_counted)?;
            } else if path.is_dir() {
                self.visit_folder(path, visit_counted)?;
            } else {
                self.visit_file(path, true, visit_counted)?;
            }
            if n_sources == 0 {
                let kind = if path.is_dir() { "folder" } else { "archive" };
                let message = format!("this {kind} has no file of the kind to read");
                visit(Err(Location::file(path.to_string_lossy()).error(message)))?;
            }
            ControlFlow::Continue(())
        })
    }

    /// The start of the first file's text, as a [`Filter`](super::Filter) would see it.
    pub fn head(&self) -> Option<String> {
        let mut head = Vec::new();
        let _ = self.for_each_source(&mut |source| {
            let _ = source.map(|source| source.reader.take(HEAD_BYTES).read_to_end(&mut head));
            ControlFlow::Break(())
        });
        (!head.is_empty()).then(|| String::from_utf8_lossy(&head).into_owned())
    }

    fn visit_folder(&self, folder: &Path, visit: &mut Visit) -> ControlFlow<()> {
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        entries
            .filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy()))
            .try_for_each(|entry| match entry {
                Ok(entry) if entry.file_type().is_file() => self.visit_file(entry.path(), false, visit),
                Ok(_) => ControlFlow::Continue(()),
                Err(error) => visit(Err(Location::file(folder.to_string_lossy()).error(error))),
            })
    }

    fn visit_file(&self, path: &Path, is_named: bool, visit: &mut Visit) -> ControlFlow<()> {
        let name = path.to_string_lossy();
        match File::open(path) {
            Ok(file) if has_extension(&name, &["zip"]) => self.visit_archive(&name, file, visit),
            Ok(mut file) => self.visit_stream(&name, &mut file, is_named, visit),
            Err(error) => visit(Err(Location::file(name).error(error))),
        }
    }

    fn visit_archive(&self, name: &str, file: File, visit: &mut Visit) -> ControlFlow<()> {
        let mut archive = match zip::ZipArchive::new(BufReader::new(file)) {
            Ok(archive) => archive,
            Err(error) => return visit(Err(Location::file(name).error(error))),
        };
        let mut members: Vec<(String, usize)> = archive
            .file_names()
            .enumerate()
            .filter_map(|(index, member)| Some((member.ok()?.to_string(), index)))
            .collect();
        members.retain(|(member, _)| !member.ends_with('/') && !member.split('/').any(is_hidden));
        // The order of the unpacked folder.
        members.sort_by(|a, b| Path::new(&a.0).cmp(Path::new(&b.0)));
        members.iter().try_for_each(|(member, index)| {
            let name = format!("{name}/{member}");
            match archive.by_index(*index) {
                Ok(mut reader) => self.visit_stream(&name, &mut reader, false, visit),
                Err(error) => visit(Err(Location::file(name).error(error))),
            }
        })
    }

    fn visit_stream(&self, name: &str, raw: &mut dyn Read, is_named: bool, visit: &mut Visit) -> ControlFlow<()> {
        let (unzipped, plain_name): (Box<dyn Read>, _) = if has_extension(name, &["gz"]) {
            (Box::new(MultiGzDecoder::new(raw)), &name[..name.len() - ".gz".len()])
        } else {
            (Box::new(raw), name)
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.encoding).utf8_passthru(self.encoding.is_none()).strip_bom(true).bom_override(true);
        let mut reader = decoder.build(unzipped);
        if !is_named {
            let mut head = Vec::new();
            if let Err(error) = reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head) {
                return visit(Err(Location::file(name).error(error)));
            }
            if !(self.filter)(plain_name, &String::from_utf8_lossy(&head)) {
                return ControlFlow::Continue(());
            }
            return visit(Ok(Source { name, reader: &mut head.chain(reader) }));
        }
        visit(Ok(Source { name, reader: &mut reader }))
    }
}

/// How much of a file the filter sees.
const HEAD_BYTES: u64 = 1024;

/// Whether a file or a folder of this name is passed over.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | "..")) || name.ends_with('~') || name == "__MACOSX"
}
