//! What a file gives a parser: text to divide, or units to attach.

use super::Text;
use crate::corpus::{Chunk, Error, Kind, Location, has_extension};
use crate::discourse::{self, Document, Format, Unit};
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
        // Tokenised text is often named `.tok`, as DISRPT's tables are.
        if Format::detect(if is_tokenized { "" } else { file.name() }, file.lossy_text()).is_some() {
            return discourse::read(file).into_iter().map(|document| document.map(Self::Units)).collect();
        }
        let mut inputs: Vec<Self> = match file.expect(&[Kind::Text]).and(file.text()) {
            Err(error) => return vec![Err(error)],
            Ok(source) if source.trim().is_empty() => Vec::new(),
            Ok(source) if is_japanese(source) && is_tokenized => {
                let texts = Vec::from_iter(Text::tokenized(source).blocks().filter(|text| !text.is_blank()));
                texts.iter().map(|text| Self::Units(text.by_sentences())).collect()
            }
            Ok(source) if is_japanese(source) => {
                let mut documents = paragraphs(source, |paragraph| !paragraph.is_heading);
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
        let (stem, n_inputs) = (crate::corpus::stem(file.name()), inputs.len());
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

/// A part of a text that is only to be divided into units.
pub enum Block {
    English(Text),
    /// The sentences of a Japanese paragraph or heading, or none for a blank line.
    Units(Vec<Unit>),
    /// A whole `.tok` or `.conllu` file.
    Table(String),
}

impl Block {
    /// The paragraphs of a plain text, and the blank lines between them.
    pub fn read(file: &Chunk, is_tokenized: bool) -> Result<Vec<Self>, Error> {
        let (source, units) = (file.text()?, |document: &Document| Self::Units(document.units().cloned().collect()));
        if holds_tokens(file.name(), source) {
            return Ok(vec![Self::Table(source.to_owned())]);
        }
        if discourse::holds_documents("", source) {
            let refusal = "this is a discourse file, which has its units; `discourse convert --to edus` prints them";
            return Err(Location::file(file.name()).error(refusal));
        }
        file.expect(&[Kind::Text])?;
        Ok(match (is_japanese(source), is_tokenized) {
            (false, false) => Text::raw(source).blocks().map(Self::English).collect(),
            (false, true) => Text::tokenized(source).blocks().map(Self::English).collect(),
            (true, true) => Text::tokenized(source).blocks().map(|block| units(&block.by_sentences())).collect(),
            (true, false) => {
                let paragraphs = japanese_paragraphs(source);
                paragraphs.iter().flat_map(|paragraph| [Self::Units(Vec::new()), units(paragraph)]).skip(1).collect()
            }
        })
    }
}

/// Tells a folder's texts and discourse files from the others.
pub fn holds_input(name: &str, head: &str) -> bool {
    discourse::holds_documents(name, head) || holds_text(name, head)
}

/// Whether a file is one of DISRPT's tables of tokens. Tokenised text is often named `.tok` too.
pub fn holds_tokens(name: &str, head: &str) -> bool {
    let first_row = head.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    Format::detect(name, head).is_some_and(Format::holds_tokens) && first_row.is_some_and(|row| row.contains('\t'))
}

/// Tells a folder's plain texts from its annotations and other files.
pub fn holds_text(name: &str, head: &str) -> bool {
    let has_units = discourse::holds_documents("", head) || has_extension(name, &["edu"]);
    Kind::of(name, head).is_among(&[Kind::Text]) && !has_units
}

/// A document without arcs for each paragraph or heading. Its units are sentences, with their offsets.
pub fn japanese_paragraphs(text: &str) -> Vec<Document> {
    paragraphs(text, |_| true)
}

fn paragraphs(text: &str, is_wanted: fn(&Paragraph) -> bool) -> Vec<Document> {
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
        let mut unit = Unit { ends_sentence: true, ..Unit::new(&joined) };
        super::text::place(&mut unit, characters_before(bytes.start)..characters_before(bytes.end));
        unit
    };
    let paragraphs = Layout::built_in().paragraphs(text).into_iter().filter(is_wanted);
    let document = |paragraph: Paragraph| {
        let mut document = Document::new("", paragraph.sentences.into_iter().map(|one| unit(one.bytes)));
        document.unit_mut(document.n_units()).ends_paragraph = true;
        document
    };
    paragraphs.map(document).collect()
}
