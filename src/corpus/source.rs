//! Paths to streams of UTF-8 bytes: folders are walked, archives opened and encodings decoded.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::{DirEntry, WalkDir};

use super::chunk::MARK;
use super::kind::HEAD_BYTES;
use super::names::{is_backup, is_paperwork};
use super::{Corpus, Error, Kind, Location, Style, expansion, foreign, has_extension, is_hidden, without_gz};

/// What the chunks of a file have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// What it was decoded from.
    pub encoding: &'static Encoding,
    /// Whether it starts with UTF-8's byte order mark.
    pub has_mark: bool,
    pub kind: Kind,
    pub style: Style,
}

pub(super) struct Source<'a> {
    pub name: &'a str,
    pub reader: Box<dyn Read + 'a>,
    pub form: Form,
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

    /// The start of the first file's text, from which its [`Kind`] is told.
    pub fn head(&self) -> Option<String> {
        let mut head = Vec::new();
        let _ = self.for_each_source(&mut |source| {
            let _ = source.map(|source| source.reader.take(HEAD_BYTES as u64).read_to_end(&mut head));
            ControlFlow::Break(())
        });
        (!head.is_empty()).then(|| String::from_utf8_lossy(&head).into_owned())
    }

    fn visit_folder(&self, folder: &Path, visit: &mut Visit) -> ControlFlow<()> {
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let is_output = |entry: &DirEntry| {
            entry.file_type().is_dir() && self.log.as_ref().is_some_and(|log| log.is_output_folder(entry.path()))
        };
        entries
            .filter_entry(|entry| {
                entry.depth() == 0 || !(is_hidden(&entry.file_name().to_string_lossy()) || is_output(entry))
            })
            .try_for_each(|entry| match entry {
                Ok(entry) if entry.file_type().is_file() => self.visit_file(entry.path(), false, visit),
                Ok(_) => ControlFlow::Continue(()),
                Err(error) => visit(Err(Location::file(folder.to_string_lossy()).error(error))),
            })
    }

    fn visit_file(&self, path: &Path, is_named: bool, visit: &mut Visit) -> ControlFlow<()> {
        let name = path.to_string_lossy();
        let visit: &mut Visit = &mut |source| {
            self.log.iter().for_each(|log| log.add_read(path));
            visit(source)
        };
        match File::open(path) {
            Ok(file) if self.log.as_ref().is_some_and(|log| log.is_growing_output(&file)) => match is_named {
                true => visit(Err(Location::file(name).error("this is also the output; to replace a file, use `-o`"))),
                false => ControlFlow::Continue(()),
            },
            Ok(file) if has_extension(&name, &["zip"]) => self.visit_archive(&name, file, visit),
            Ok(mut file) => self.visit_stream(&name, &mut file, is_named, visit),
            Err(error) => visit(Err(Location::file(name).error(error))),
        }
    }

    fn visit_archive(&self, name: &str, file: File, visit: &mut Visit) -> ControlFlow<()> {
        let mut archive = match open_archive(file) {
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
                Ok(reader) => {
                    let stated_size = reader.size();
                    // One byte more lets the reader reach the end, where it tests the checksum.
                    self.visit_stream(&name, &mut reader.take(stated_size.saturating_add(1)), false, visit)
                }
                Err(error) => visit(Err(Location::file(name).error(error))),
            }
        })
    }

    fn visit_stream(&self, name: &str, raw: &mut dyn Read, is_named: bool, visit: &mut Visit) -> ControlFlow<()> {
        match self.open(name, raw, is_named) {
            Ok(Some(source)) => visit(Ok(source)),
            Ok(None) => ControlFlow::Continue(()),
            Err(error) => visit(Err(Location::file(name).error(error))),
        }
    }

    /// Whether a file of a folder or an archive is read. One that is not is logged, unless nobody would miss it.
    fn chooses(&self, name: &str, head: &str, kind: Kind) -> bool {
        let is_data = matches!(kind, Kind::Trees | Kind::Conllu | Kind::Discourse | Kind::Json | Kind::Table);
        if is_paperwork(name) && !is_data {
            return false;
        }
        let is_of_kind = || kind.is_among(self.kinds.unwrap_or(&[Kind::Text]));
        let is_chosen =
            !is_backup(name) && self.filter.map_or_else(is_of_kind, |filter| filter(without_gz(name), head));
        if !is_chosen && !head.is_empty() {
            self.log.iter().for_each(|log| log.add_passed_over(name));
        }
        is_chosen
    }

    /// Nothing for a file that is passed over.
    fn open<'a>(&self, name: &'a str, raw: &'a mut dyn Read, is_named: bool) -> io::Result<Option<Source<'a>>> {
        let mut bytes: Box<dyn Read> =
            if has_extension(name, &["gz"]) { Box::new(expansion::gunzip(raw)?) } else { Box::new(raw) };
        let mut head = Vec::with_capacity(HEAD_BYTES);
        bytes.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let (text, encoding, _) = self.encoding.unwrap_or(UTF_8).decode(&head);
        let style = self.log.as_ref().map_or(Style::default(), |log| log.style());
        let form = Form { encoding, has_mark: head.starts_with(MARK.as_bytes()), kind: Kind::of(name, &text), style };
        if !is_named && !self.chooses(name, &text, form.kind) {
            return Ok(None);
        }
        let is_blank = text.trim().is_empty();
        let wrong_kind = || form.kind.refusal(self.kinds.filter(|_| is_named && !is_blank)?);
        if let Some(refusal) = foreign::refusal(&head, encoding, style).or_else(wrong_kind) {
            return Err(io::Error::other(refusal));
        }
        if !is_blank || head.len() == HEAD_BYTES {
            self.log.iter().for_each(|log| log.add_text());
        }
        // UTF-8 is checked later, an item at a time.
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding).filter(|&encoding| encoding != UTF_8)).utf8_passthru(true).strip_bom(true);
        Ok(Some(Source { name, reader: Box::new(decoder.build(io::Cursor::new(head).chain(bytes))), form }))
    }
}

fn open_archive(file: File) -> io::Result<zip::ZipArchive<BufReader<File>>> {
    let n_packed = file.metadata()?.len();
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    let sizes = (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    expansion::check(n_packed, sizes.fold(0, u64::saturating_add))?;
    Ok(archive)
}
