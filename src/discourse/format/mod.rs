//! The file formats, and how they are told apart.

mod dis;
mod header;
mod kwdlc;
mod molweni;
mod nodes;
mod read;
mod rels;
mod rs3;
mod rsd;
mod scidtb;
mod signal;
mod tokens;
mod tsv;

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

pub(super) use read::Fault;
pub use read::{holds_documents, map_documents, parse, read, read_as};
pub(super) use rels::as_scored;
pub use rels::{RelsRow, rels_rows, with_rels_labels};
pub(super) use rs3::mistyped_groups;
pub(super) use rsd::is_renumbered;

use super::{Document, Rst};
use crate::corpus::{has_extension, without_gz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// The JSON of SciDTB and its relatives.
    Scidtb,
    Rs3,
    /// eRST's name for the same XML.
    Rs4,
    Dis,
    /// `.dis` with two children a node. It is read as `Dis`.
    DisBinary,
    Rsd,
    /// Number, head, relation and text.
    Tsv,
    /// One unit a line.
    Edus,
    Tok,
    Conllu,
    Rels,
    Tok2023,
    Conllu2023,
    Rels2023,
    /// The 2023 columns and `rel_type`, as in GUM's PDTB-style layer.
    Rels13,
    /// The JSON of the Molweni dialogues. A file is one list, so it can only be [joined](Self::join), not continued.
    Molweni,
    /// The clauses and labelled pairs of [`crate::kwdlc`].
    Kwdlc,
}

const NAMES: [(Format, &str, &str); 17] = [
    (Format::Scidtb, "scidtb", "dep"),
    (Format::Rs3, "rs3", "rs3"),
    (Format::Rs4, "rs4", "rs4"),
    (Format::Dis, "dis", "dis"),
    (Format::DisBinary, "dis-binary", "dis"),
    (Format::Rsd, "rsd", "rsd"),
    (Format::Tsv, "tsv", "tsv"),
    (Format::Edus, "edus", "edu"),
    (Format::Tok, "tok", "tok"),
    (Format::Conllu, "conllu", "conllu"),
    (Format::Rels, "rels", "rels"),
    (Format::Tok2023, "tok-2023", "tok"),
    (Format::Conllu2023, "conllu-2023", "conllu"),
    (Format::Rels2023, "rels-2023", "rels"),
    (Format::Rels13, "rels-13", "rels"),
    (Format::Molweni, "molweni", "json"),
    (Format::Kwdlc, "kwdlc", "txt"),
];

const XML: [Format; 2] = [Format::Rs3, Format::Rs4];
const TOKENS: [Format; 4] = [Format::Tok, Format::Conllu, Format::Tok2023, Format::Conllu2023];
const RELS: [Format; 3] = [Format::Rels, Format::Rels2023, Format::Rels13];

impl Format {
    /// The formats that documents can be converted to.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(format, ..)| format).filter(|format| !matches!(format, Self::Molweni | Self::Kwdlc))
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn extension(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// The format of a file, from its text or the start of it. The name only settles what the text cannot.
    pub fn detect(name: &str, text: &str) -> Option<Self> {
        let name = without_gz(name);
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let line = text.lines().find(|line| !line.starts_with('#') && !line.trim().is_empty()).unwrap_or_default();
        let cells: Vec<&str> = line.trim_end().split('\t').map(str::trim).collect();
        let is_number = |at: usize| cells.get(at).is_some_and(|cell| cell.parse::<i64>().is_ok());
        if text.starts_with('{') && text.contains("\"root\"") {
            Some(Self::Scidtb)
        } else if molweni::detect(text) {
            Some(Self::Molweni)
        } else if crate::kwdlc::holds_documents(name, text) {
            Some(Self::Kwdlc)
        } else if text.starts_with('<') && text.contains("<rst") {
            Some(if has_extension(name, &["rs4"]) { Self::Rs4 } else { Self::Rs3 })
        } else if text.strip_prefix('(').is_some_and(dis::opens_tree) {
            Some(Self::Dis)
        } else if header::position(line, "unit1_toks").is_some() {
            Some(rels::layout(line))
        } else if tsv::is_header(line) || header::positions(line, &tsv::OWN_COLUMNS).is_some() {
            Some(Self::Tsv)
        } else if let Some(layout) = tokens::detect(name, text, &cells) {
            Some(layout)
        } else if cells.len() >= 8 && is_number(0) && (is_number(6) || cells[6] == "_") {
            Some(Self::Rsd)
        } else if cells.len() == 4 && is_number(0) && is_number(1) {
            Some(Self::Tsv)
        } else {
            Self::all().find(|format| has_extension(name, &[format.extension(), format.name()]))
        }
    }

    /// Whether the format has a root and a head for every unit.
    pub fn holds_trees(self) -> bool {
        !matches!(self, Self::Edus | Self::Molweni | Self::Kwdlc) && !TOKENS.contains(&self) && !RELS.contains(&self)
    }

    /// Whether it is one of DISRPT's tables of tokens.
    pub fn holds_tokens(self) -> bool {
        TOKENS.contains(&self)
    }

    /// Whether it is one of DISRPT's tables of relations.
    pub fn holds_pairs(self) -> bool {
        RELS.contains(&self)
    }

    /// Whether every arc must be marked as a satellite's or a nucleus's.
    pub fn needs_nuclearity(self) -> bool {
        self.holds_constituents() || self == Self::Rsd
    }

    pub fn holds_constituents(self) -> bool {
        matches!(self, Self::Rs3 | Self::Rs4 | Self::Dis | Self::DisBinary)
    }

    fn is_conllu(self) -> bool {
        matches!(self, Self::Conllu | Self::Conllu2023)
    }

    /// A document that has not been changed is written in its own format exactly as it was read.
    pub fn write(self, document: &Document) -> String {
        if let Some(text) = self.unchanged_source(document) {
            if self == Self::Molweni {
                return molweni::list([text.to_owned()]);
            }
            let header = if RELS.contains(&self) { rels::header(self) } else { String::new() };
            return header + text + if self.is_conllu() { "\n\n" } else { "\n" };
        }
        match self {
            Self::Scidtb => scidtb::write(document),
            Self::Molweni => molweni::list([molweni::write(document)]),
            Self::Kwdlc => kwdlc::write(document),
            Self::Rs3 | Self::Rs4 => rs3::write(&document.with_nuclearity()),
            Self::Dis => dis::write(document, Rst::without_gaps(&document.with_nuclearity())),
            Self::DisBinary => dis::write(document, Rst::without_gaps(&document.with_nuclearity()).binarized()),
            Self::Rsd => rsd::write(&document.with_nuclearity()),
            Self::Tsv => tsv::write(document),
            // An empty line would end the document.
            Self::Edus => {
                document.units().map(|unit| unit.marked() + "\n").filter(|line| !line.trim().is_empty()).collect()
            }
            Self::Tok | Self::Conllu | Self::Tok2023 | Self::Conllu2023 => tokens::write(document, self),
            Self::Rels | Self::Rels2023 | Self::Rels13 => rels::write(document, self),
        }
    }

    /// Written documents as one file.
    pub fn join(self, texts: impl IntoIterator<Item = String>) -> String {
        let mut texts = texts.into_iter();
        match self {
            Self::Molweni => molweni::list(
                texts.flat_map(|text| Vec::from_iter(molweni::split(&text).into_iter().map(String::from))),
            ),
            _ => texts.next().into_iter().chain(texts.map(|text| self.continuation(&text))).collect(),
        }
    }

    /// A written document as it should stand after another in the same file.
    pub fn continuation(self, text: &str) -> String {
        match self {
            _ if RELS.contains(&self) => text.split_once('\n').unwrap_or_default().1.to_owned(),
            _ if self.is_conllu() => text.to_owned(),
            _ => format!("\n{text}"),
        }
    }

    pub(super) fn unchanged_source(self, document: &Document) -> Option<&str> {
        let source = document.source.as_ref().filter(|source| source.is_current)?;
        (source.format == self || [source.format, self].iter().all(|format| XML.contains(format)))
            .then_some(&source.text)
    }

    /// What a text in this format has beyond the model, if `target` cannot take that over.
    pub(super) fn extras_lost_in(self, target: Self, text: &str) -> Option<&'static str> {
        match self {
            _ if self.is_conllu() && !target.is_conllu() => Some("syntax and comments"),
            _ if RELS.contains(&self) && !RELS.contains(&target) => Some("the other columns of .rels"),
            _ if RELS.contains(&self) && rels::columns(self).count() > rels::columns(target).count() => {
                Some("the columns that this layout lacks")
            }
            Self::Rs3 | Self::Rs4 if XML.contains(&target) && rs3::has_extras(text) => {
                Some("comments, or elements and attributes that the format does not define")
            }
            Self::Kwdlc if target != self && kwdlc::has_votes(text) => Some("votes and minority labels"),
            Self::Tsv if target != self && text.lines().any(tsv::is_remark) => Some("comments"),
            _ => None,
        }
    }

    /// A file's text with its columns where the reader expects them.
    fn standardized(self, text: Cow<'_, str>) -> Cow<'_, str> {
        match self {
            Self::Tsv => header::standardized(header::without_quoting(text, tsv::literal), &tsv::OWN_COLUMNS),
            _ if RELS.contains(&self) => {
                let columns: Vec<_> = rels::columns(self).collect();
                header::standardized(header::without_quoting(text, std::convert::identity), &columns)
            }
            _ => text,
        }
    }

    /// Cuts a file's text into documents, each of one piece or of several rows.
    pub(super) fn split(self, text: &str) -> Vec<Vec<&str>> {
        let pieces = match self {
            Self::Scidtb => scidtb::split(text),
            Self::Molweni => molweni::split(text),
            Self::Kwdlc => kwdlc::split(text),
            Self::Rs3 | Self::Rs4 => rs3::split(text),
            Self::Dis | Self::DisBinary => {
                read::split_before(text, |line| line.strip_prefix('(').is_some_and(dis::opens_tree))
            }
            Self::Rsd => read::split_before(text, |line| line.starts_with("1\t")),
            Self::Tsv => tsv::split(text),
            Self::Edus => read::split_before(text, |line| line.trim().is_empty()),
            Self::Tok | Self::Conllu | Self::Tok2023 | Self::Conllu2023 => tokens::split(text),
            Self::Rels | Self::Rels2023 | Self::Rels13 => return rels::rows_by_document(text),
        };
        let pieces = pieces.into_iter().map(|piece| piece.trim_ascii_start().trim_end_matches([' ', '\n']));
        pieces.filter(|piece| !piece.trim().is_empty()).map(|piece| vec![piece]).collect()
    }

    pub(super) fn read_one<'a>(self, file: &str, text: &'a str) -> Result<Document, Fault<'a>> {
        match self {
            Self::Scidtb => scidtb::read(text),
            Self::Molweni => molweni::read(text),
            Self::Kwdlc => kwdlc::read(text),
            Self::Rs3 | Self::Rs4 => rs3::read(text),
            Self::Dis | Self::DisBinary => dis::read(text),
            Self::Rsd => rsd::read(text),
            Self::Tsv => tsv::read(text),
            Self::Edus => Ok(Document::new("", text.lines().map(super::Unit::from_marked))),
            Self::Tok | Self::Conllu | Self::Tok2023 | Self::Conllu2023 => tokens::read(text, self),
            Self::Rels | Self::Rels2023 | Self::Rels13 => rels::read(file, text, self),
        }
    }
}

/// A name with `_` for each character that would end it early: the format's own marks, tabs and line breaks.
fn without(name: &str, marks: &str) -> String {
    name.replace(|c| c < ' ' || marks.contains(c), "_")
}

/// As [`without`], for a table's cell that may not be blank.
fn label_cell(label: &str, marks: &str) -> String {
    if label.trim().is_empty() { "_".to_owned() } else { without(label, marks) }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim_start_matches('.').to_lowercase();
        let name = if name == "json" { "scidtb" } else { name.trim_end_matches("-2025") };
        let found = Self::all().find(|format| [format.name(), format.extension()].contains(&name));
        found.ok_or_else(|| format!("expected one of {}", Vec::from_iter(Self::all().map(Self::name)).join(", ")))
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
