//! What kind of file this is. Every reader asks here, so that no two disagree.

use std::fmt::{self, Display};

use super::{has_extension, without_gz};

/// How much of a file is looked at to tell its kind.
pub(super) const HEAD_BYTES: usize = 1024;

/// The syntax of a file. A topic may tell formats apart within it, as `discourse` does with JSON, XML and tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// A CHILDES transcript.
    Transcript,
    /// Penn trees or derivations.
    Trees,
    Conllu,
    /// A format that only discourse treebanks use.
    Discourse,
    Json,
    /// XML or HTML.
    Markup,
    /// Other numbered rows of tab-separated cells.
    Table,
    /// brat's annotations.
    Standoff,
    /// SVM-light-TK's examples.
    Examples,
    /// Brackets that could be a tree or a remark in prose, such as `(NN rain)`.
    Unclear,
    /// Passed over in a folder, and read if it is named.
    Other,
}

/// Names that settle the kind, since the contents of these can pass for another.
const DECISIVE: [(Kind, &[&str]); 4] = [
    (Kind::Transcript, &["cha"]),
    (Kind::Conllu, &["conllu", "conll", "conllx"]),
    (Kind::Discourse, &["rs3", "rs4", "dis", "rsd", "rels"]),
    (Kind::Standoff, &["ann"]),
];

/// Names that count where the contents have no clear mark.
const SUGGESTIVE: [(Kind, &[&str]); 4] = [
    (Kind::Trees, &["mrg", "ptb", "penn", "psd", "prd", "tree", "trees", "parse", "gcg", "senttrees", "linetrees"]),
    (Kind::Json, &["json", "jsonl"]),
    (Kind::Markup, &["htm", "html", "svg", "xml"]),
    (Kind::Other, &["bib", "csv", "md", "pdf", "rtf", "tex", "toml"]),
];

impl Kind {
    /// The kind of a file, from its name and its text or the start of that. Either may be empty.
    pub fn of(name: &str, text: &str) -> Self {
        let name = without_gz(name);
        let head = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let head = &head[..head.floor_char_boundary(HEAD_BYTES)];
        let named = |names: &[(Self, &[&str])]| {
            names.iter().find(|(_, extensions)| has_extension(name, extensions)).map(|&(kind, _)| kind)
        };
        (named(&DECISIVE).or_else(|| by_opening(head)).or_else(|| by_rows(name, head)))
            .or_else(|| named(&SUGGESTIVE))
            .or_else(|| (head.contains('\0') && !has_extension(name, &["txt"])).then_some(Self::Other))
            .or_else(|| by_brackets(head))
            .unwrap_or(Self::Text)
    }

    /// Whether a folder's file of this kind is read by a reader of those.
    pub fn is_among(self, kinds: &[Self]) -> bool {
        kinds.iter().any(|&kind| kind == self || (self == Self::Unclear && matches!(kind, Self::Trees | Self::Text)))
    }

    /// Why a file of this kind is refused by a reader of those, if it is. One that is in doubt is left to the reader.
    pub fn refusal(self, kinds: &[Self]) -> Option<String> {
        let is_in_doubt =
            matches!(self, Self::Unclear | Self::Other) || (self == Self::Table && kinds.contains(&Self::Conllu));
        let expected = || Vec::from_iter(kinds.iter().map(Self::to_string)).join(" or ");
        (!is_in_doubt && !kinds.contains(&self)).then(|| format!("expected {}, but this file holds {self}", expected()))
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "plain text",
            Self::Transcript => "a CHAT transcript",
            Self::Trees => "bracketed trees",
            Self::Conllu => "CoNLL-U",
            Self::Discourse => "discourse annotation",
            Self::Json => "JSON",
            Self::Markup => "XML or HTML",
            Self::Table => "a tab-separated table",
            Self::Standoff => "brat annotation",
            Self::Examples => "SVM-light-TK examples",
            Self::Unclear => "brackets",
            Self::Other => "something else",
        })
    }
}

/// Whether a text starts with these marks, with any white space before each.
fn opens_with(head: &str, marks: &[&str]) -> bool {
    marks.iter().try_fold(head, |rest, mark| rest.trim_start().strip_prefix(mark)).is_some()
}

fn by_opening(head: &str) -> Option<Kind> {
    const OPENINGS: [(Kind, &[&str]); 15] = [
        (Kind::Transcript, &["@UTF8"]),
        (Kind::Transcript, &["@Begin", "@"]),
        (Kind::Json, &["{", "\""]),
        (Kind::Json, &["[", "{", "\""]),
        (Kind::Json, &["null", "{", "\""]),
        (Kind::Json, &["null", "null"]),
        (Kind::Markup, &["<?xml"]),
        (Kind::Markup, &["<!DOCTYPE"]),
        (Kind::Markup, &["<!doctype"]),
        (Kind::Markup, &["<html"]),
        (Kind::Markup, &["<rst"]),
        (Kind::Discourse, &["(", "Root", "(", "span"]),
        (Kind::Discourse, &["(", "Root", "(", "leaf"]),
        (Kind::Trees, &["*x*"]),
        (Kind::Trees, &["!ARTICLE", "("]),
    ];
    OPENINGS.iter().find(|(_, marks)| opens_with(head, marks)).map(|&(kind, _)| kind)
}

/// By the first rows that are no comments. One of them may be a header, or damaged.
fn by_rows(name: &str, head: &str) -> Option<Kind> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_conllu_comment = |row: &str| ["# sent_id", "# newdoc", "# text ="].iter().any(|key| row.starts_with(key));
    let has_conllu_comment = head.lines().any(is_conllu_comment);
    let names_units = |cells: &[&str]| {
        ["id", "head", "relation", "text"]
            .iter()
            .all(|name| cells.iter().any(|it| it.trim().eq_ignore_ascii_case(name)))
    };
    let of_row = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        _ if row.split('(').next().is_some_and(|start| start.contains("|BT|")) => Some(Kind::Examples),
        ["doc", "unit1_toks", ..] => Some(Kind::Discourse),
        ref cells if names_units(cells) => Some(Kind::Discourse),
        [id, span, _] if id.strip_prefix('T').is_some_and(is_number) && span.contains(' ') => Some(Kind::Standoff),
        [id, _, _, _, ..] if is_number(id) && has_extension(name, &["tok"]) => Some(Kind::Discourse),
        [id, _, _, tag, _, _, ..] if is_number(id) && tag.starts_with(char::is_alphabetic) => Some(Kind::Conllu),
        [id, _, _, _, ..] if is_number(id) => Some(if has_conllu_comment { Kind::Conllu } else { Kind::Table }),
        _ => None,
    };
    let mut rows = head.split(['\n', '\r']).filter(|row| !row.trim().is_empty() && !row.starts_with('#')).take(10);
    rows.find_map(of_row).or(has_conllu_comment.then_some(Kind::Conllu))
}

/// Prose may open with a bracket too, as in "(1) The first", but then it goes on outside it.
fn by_brackets(head: &str) -> Option<Kind> {
    let opens_phrase = |rest: &&str| {
        let label = rest.split_once(char::is_whitespace).map(|(label, _)| label);
        label.is_some_and(|label| label.starts_with(char::is_uppercase) && !label.contains(')'))
    };
    let n_phrases = head.split('(').skip(1).filter(opens_phrase).count();
    let is_dense = n_phrases > 0 && 3 * n_phrases >= head.split_whitespace().count();
    let is_enclosed = head.strip_prefix('(').is_some_and(|inside| {
        let rest = after_first_bracket(head);
        let ends_line = rest.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
        rest.trim().is_empty() || rest.trim_start().starts_with(['(', ')']) || (ends_line && opens_phrase(&inside))
    });
    let first_label = head.strip_prefix('(').and_then(|inside| inside.split_once('(')).map(|(label, _)| label.trim());
    let is_nested = first_label.is_some_and(|label| !label.contains(|c: char| c.is_lowercase() || " )".contains(c)));
    let is_bracketed = is_dense || is_enclosed;
    if is_nested || (is_bracketed && head.contains("))")) {
        return Some(Kind::Trees);
    }
    is_bracketed.then_some(Kind::Unclear)
}

/// What follows the bracket that opens a text, or nothing if it is never closed.
fn after_first_bracket(text: &str) -> &str {
    let mut depth = 0;
    let closes_first = |&at: &usize| {
        depth += if text.as_bytes()[at] == b'(' { 1 } else { -1 };
        depth == 0
    };
    memchr::memchr2_iter(b'(', b')', text.as_bytes()).find(closes_first).map_or("", |at| &text[at + 1..])
}
