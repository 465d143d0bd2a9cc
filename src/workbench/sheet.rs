//! One discourse document within its file: reading it, and saving it with nothing lost unasked.

use anyhow::{Context, ensure};

use super::change::OnLoss;
use super::stored::Stored;
use super::{Folder, Refusal};
use crate::corpus::Chunk;
use crate::discourse::{self, Arc, Document, Format, Loss, ROOT};

pub struct Sheet {
    pub stored: Stored,
    pub format: Format,
    pub documents: Vec<Document>,
    pub index: usize,
}

impl Sheet {
    /// Every document must be readable, since all are written back.
    pub fn read(stored: Stored, index: usize) -> anyhow::Result<Self> {
        ensure!(stored.exists(), "there is no file {}", stored.path);
        let documents = discourse::read(&Chunk::new(&stored.path, &stored.text));
        let documents = documents.into_iter().collect::<Result<Vec<_>, _>>()?;
        let format = documents.get(index).and_then(Document::format);
        let format = format.with_context(|| format!("{} has no document {}", stored.path, index + 1))?;
        Ok(Self { stored, format, documents, index })
    }

    /// A document whose file is made at the first save.
    pub fn unsaved(stored: Stored, format: Format, document: Document) -> Self {
        Self { stored, format, documents: vec![document], index: 0 }
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.index]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.documents[self.index]
    }

    pub fn names(&self) -> Vec<&str> {
        self.documents.iter().map(|document| &document.name[..]).collect()
    }

    /// The document in its file's format.
    pub fn text(&self) -> String {
        self.format.write(self.document())
    }

    /// The document that a [`text`](Self::text) holds.
    pub fn read_text(&self, text: &str) -> anyhow::Result<Document> {
        let read = discourse::read_as(self.format, &Chunk::new(&self.stored.path, text));
        Ok(read.into_iter().next().context("there is no document")??)
    }

    pub fn set_text(&mut self, text: &str) -> anyhow::Result<()> {
        *self.document_mut() = self.read_text(text)?;
        Ok(())
    }

    /// Saves the document, and returns it as the file now has it.
    pub fn save(mut self, folder: &Folder, on_loss: OnLoss) -> anyhow::Result<Self> {
        if on_loss == OnLoss::Copy {
            return self.copy(folder);
        }
        let format = self.format;
        if format.holds_constituents() {
            // In these formats a unit with no parent is a root.
            let document = self.document_mut();
            for id in Vec::from_iter(document.ids().filter(|&id| document.head(id).is_none())) {
                document.add_arc(Arc::new(ROOT, id, "ROOT"))?;
            }
        }
        let (own_text, losses) = format.convert(self.document());
        if on_loss == OnLoss::Refuse && !losses.is_empty() {
            let losses = losses.iter().map(Loss::to_string).collect::<Vec<_>>().join(", ");
            return Err(Refusal::Lossy { format, losses }.into());
        }
        let part = |(index, document)| if index == self.index { own_text.clone() } else { format.write(document) };
        let text = in_the_manner_of(&self.stored.text, format.join(self.documents.iter().enumerate().map(part)));
        let copies = discourse::read(&Chunk::new(&self.stored.path, &text));
        let documents = copies.into_iter().collect::<Result<Vec<_>, _>>().context("the file would be unreadable")?;
        ensure!(documents.len() == self.documents.len(), "a {format} file would lose the whole document");
        let stored = folder.save(self.stored, text)?;
        Ok(Self { stored, documents, ..self })
    }

    fn copy(mut self, folder: &Folder) -> anyhow::Result<Self> {
        let document = self.documents.swap_remove(self.index);
        let formats = [Format::Scidtb, Format::Rsd, Format::Tsv].into_iter().filter(|&other| other != self.format);
        let format = formats.min_by_key(|format| format.convert(&document).1.len()).unwrap_or(Format::Rsd);
        let subfolder = super::folder::subfolder(&self.stored.path);
        let stored = folder.load(&format!("{subfolder}{}", file_name(&document.name, format)))?;
        ensure!(!stored.exists(), "{} exists already", stored.path);
        Self::unsaved(stored, format, document).save(folder, OnLoss::Accept)
    }
}

/// Gives a file's new text the line ends of the old, and the XML declaration that names its encoding.
fn in_the_manner_of(old: &str, mut text: String) -> String {
    if let Some((declaration, _)) = old.split_once("?>").filter(|_| old.starts_with("<?xml"))
        && !text.starts_with("<?xml")
    {
        text = format!("{declaration}?>\n{text}");
    }
    let has_crlf = old.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    if has_crlf { text.replace('\n', "\r\n") } else { text }
}

pub fn file_name(name: &str, format: Format) -> String {
    format!("{}.{}", name.replace(['/', '\\'], "-").trim_start_matches('.'), format.extension())
}

impl Folder {
    /// The documents of a file that can be read.
    pub(super) fn documents(&self, path: &str) -> Vec<Document> {
        let text = self.read_text(path).unwrap_or_default();
        discourse::read(&Chunk::new(path, &text)).into_iter().flatten().collect()
    }
}
