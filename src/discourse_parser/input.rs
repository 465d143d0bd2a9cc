//! What a file gives a parser: text to divide, or units to attach.

use super::Text;
use crate::corpus::{Chunk, Error, Location, has_extension};
use crate::discourse::{self, Document, Format};
use crate::text::japanese::{Layout, Paragraph, is_japanese};

pub enum Input {
    /// English text, and a document without units that has its name and file.
    Text(Text, Document),
    /// Given units, or the sentences of a Japanese text.
    Units(Document),
}

impl Input {
    /// The documents of a discourse file. Any other file is one text, or one for each paragraph if it is
    /// tokenised or to be read `by_paragraph`.
    pub fn read(file: &Chunk, is_tokenized: bool, by_paragraph: bool) -> Vec<Result<Self, Error>> {
        if Format::detect(file.name(), file.lossy_text()).is_some() {
            return discourse::read(file).into_iter().map(|document| document.map(Self::Units)).collect();
        }
        let mut inputs: Vec<Self> = match file.text() {
            Err(error) => return vec![Err(error)],
            Ok(source) if source.trim().is_empty() => Vec::new(),
            Ok(source) if is_japanese(source) => {
                let mut documents = japanese_paragraphs(source);
                if !by_paragraph && documents.len() > 1 {
                    documents = vec![Document::new("", documents.iter().flat_map(Document::units).cloned())];
                }
                documents.into_iter().map(Self::Units).collect()
            }
            Ok(source) => {
                let text = if is_tokenized { Text::tokenized(source) } else { Text::raw(source) };
                let texts = if is_tokenized || by_paragraph { text.blocks().collect() } else { vec![text] };
                let texts = texts.into_iter().filter(|text| !text.is_blank());
                texts.map(|text| Self::Text(text, Document::new("", []))).collect()
            }
        };
        if inputs.is_empty() {
            return vec![Err(Location::file(file.name()).error("this file has no sentence"))];
        }
        let (stem, n_inputs) = (discourse::stem(file.name()), inputs.len());
        for (number, Self::Text(_, document) | Self::Units(document)) in (1..).zip(&mut inputs) {
            document.name = if n_inputs == 1 { stem.to_owned() } else { format!("{stem}-{number}") };
            document.file = file.name().to_owned();
        }
        inputs.into_iter().map(Ok).collect()
    }

    pub fn document(&self) -> &Document {
        let (Self::Text(_, document) | Self::Units(document)) = self;
        document
    }

    pub fn into_document(self) -> Document {
        let (Self::Text(_, document) | Self::Units(document)) = self;
        document
    }

    pub fn is_japanese(&self) -> bool {
        matches!(self, Self::Units(document) if is_japanese(&document.units().map(|unit| &*unit.text).collect::<String>()))
    }
}

/// Tells a folder's texts and discourse files from the others.
pub fn holds_input(name: &str, head: &str) -> bool {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let is_other = ["pdf", "html", "htm", "xml", "json", "csv", "md", "ann", "conf", "toml", "rtf", "tex", "bib"];
    discourse::holds_documents(name, head) || !(has_extension(name, &is_other) || head.contains('\0'))
}

/// A document without arcs for each paragraph but headings. Its units are sentences, with their offsets.
pub fn japanese_paragraphs(text: &str) -> Vec<Document> {
    let (mut n_bytes, mut n_chars) = (0, 0);
    let mut characters_before = |byte: usize| {
        n_chars += text[std::mem::replace(&mut n_bytes, byte)..byte].chars().count();
        n_chars
    };
    let mut unit = |bytes: std::ops::Range<usize>| {
        // Japanese lines wrap anywhere, and only Latin words need a space between them.
        let mut joined = String::new();
        for line in text[bytes.clone()].lines().map(str::trim) {
            let is_latin = |letter: char| letter.is_ascii_graphic();
            joined.extend([if joined.ends_with(is_latin) && line.starts_with(is_latin) { " " } else { "" }, line]);
        }
        let mut unit = discourse::Unit { ends_sentence: true, ..discourse::Unit::new(&joined) };
        super::text::place(&mut unit, characters_before(bytes.start)..characters_before(bytes.end));
        unit
    };
    let paragraphs = Layout::built_in().paragraphs(text).into_iter().filter(|paragraph| !paragraph.is_heading);
    let document = |paragraph: Paragraph| {
        let mut document = Document::new("", paragraph.sentences.into_iter().map(|one| unit(one.bytes)));
        document.unit_mut(document.n_units()).ends_paragraph = true;
        document
    };
    paragraphs.map(document).collect()
}
