//! DISRPT's `.tok` and `.conllu`: one token a line, with a mark on the first token of each unit.
//! GUM's own CoNLL-U files, whose `Discourse=` marks also give the arcs, are read too.

use super::TOKENS;
use super::read::{Fault, assemble, offset_in, split_at};
use super::rsd::labelled;
use crate::conllu::{self, Id, Sentence, Token};
use crate::corpus::{Chunk, has_extension};
use crate::discourse::document::words_in;
use crate::discourse::{Arc, Document, Format, Nuclearity, ROOT, Unit};

const BEGINS_2023: &str = "BeginSeg=Yes";
const BEGINS: &str = "Seg=B-seg";
const CONTINUES: &str = "Seg=O";
const GUM_MARK: &str = "Discourse=";

fn begins_unit(mark: &str) -> bool {
    matches!(mark, BEGINS | BEGINS_2023) || mark.starts_with(GUM_MARK)
}

/// `cells` are those of the first token.
pub fn detect(name: &str, text: &str, cells: &[&str]) -> Option<Format> {
    let is_marked = || {
        text.lines().take(8).any(|line| line.rsplit('\t').next().is_some_and(|misc| misc.split('|').any(begins_unit)))
    };
    let has_comment = || text.lines().take(2).any(|line| line.starts_with("# newdoc") || line.starts_with("# sent_id"));
    if !(cells.len() >= 10 && (has_comment() || is_marked()) || has_extension(name, &["tok", "conllu"])) {
        return None;
    }
    let is_tok = !has_extension(name, &["conllu"]) && !text.contains("# sent_id") && cells.get(6) == Some(&"_");
    Some(match (is_tok, text.contains(BEGINS_2023)) {
        (true, false) => Format::Tok,
        (true, true) => Format::Tok2023,
        (false, false) => Format::Conllu,
        (false, true) => Format::Conllu2023,
    })
}

/// A document starts with the comments around a `# newdoc`.
pub fn split(text: &str) -> Vec<&str> {
    let (mut cuts, mut after_last_token) = (Vec::new(), None);
    for line in text.lines() {
        match line.trim_start_matches('\u{feff}').trim_start().strip_prefix('#') {
            Some(comment) if comment.trim_start().starts_with("newdoc") => cuts.extend(after_last_token.take()),
            None if !line.trim().is_empty() => after_last_token = Some(offset_in(text, line) + line.len()),
            _ => {}
        }
    }
    split_at(text, cuts)
}

pub fn read(text: &str, layout: Format) -> Result<Document, Fault<'_>> {
    let chunk = Chunk::new("", text);
    let (mut name, mut is_marked) = (None, false);
    let (mut units, mut arcs): (Vec<Unit>, Vec<(Arc, &str)>) = Default::default();
    for sentence in conllu::Reader::new(&chunk) {
        let sentence = sentence.map_err(|error| {
            Fault::at_line(text, error.location.line.unwrap_or(1), error.location.column.unwrap_or(1), error.message)
        })?;
        name = name.or(sentence.new_document());
        if let Some(last) = units.last_mut() {
            last.ends_paragraph |= ["newpar", "newpar id"].iter().any(|key| sentence.metadata(key).is_some());
        }
        // A mark on a multiword range belongs to its first word.
        let mut mark = None;
        for token in &sentence.tokens {
            mark = mark.or(token.misc.split('|').find(|mark| begins_unit(mark)));
            if !matches!(token.id, Id::Word(_)) {
                continue;
            }
            is_marked |= mark.is_some();
            match (mark.take(), units.last_mut()) {
                (None, Some(unit)) => {
                    unit.text.extend([" ", token.form]);
                    (unit.ends_sentence, unit.ends_paragraph) = (false, false);
                }
                _ => units.push(Unit::new(token.form)),
            }
            if let Some(relations) = token.misc_value("Discourse") {
                let place = text.get(offset_in(chunk.lossy_text(), relations)..).unwrap_or(text);
                arcs.extend(gum_arcs(relations, units.len()).map(|arc| (arc, place)));
            }
        }
        if let Some(last) = units.last_mut() {
            last.ends_sentence = layout.is_conllu();
        }
    }
    if !is_marked {
        return Err(Fault::at(text, format!("no token is marked as starting a unit, with {BEGINS} or {BEGINS_2023}")));
    }
    let has_paragraphs = units.iter().any(|unit| unit.ends_paragraph);
    units.last_mut().into_iter().for_each(|last| last.ends_paragraph = has_paragraphs);
    Ok(Document { name: name.unwrap_or_default().to_owned(), ..assemble(units, arcs)? })
}

/// `relation:13->8:3:signals`, then after `;` the secondary edges, which have two heights. The signals are abbreviated
/// beyond recovery and are left in the source.
fn gum_arcs(relations: &str, dependent: usize) -> impl Iterator<Item = Arc> {
    relations.split(';').enumerate().filter_map(move |(position, relation)| {
        let mut parts = relation.split(':');
        let (label, ends) = (parts.next()?, parts.next()?);
        let head = ends.split_once("->").map_or(Some(ROOT), |(_, head)| head.parse().ok())?;
        let [first, second] = [(); 2].map(|()| parts.next().and_then(|height| height.parse().ok()));
        let arc = labelled(head, dependent, label);
        Some(match position {
            0 if head == ROOT => arc,
            0 => Arc { height: first, nuclearity: arc.nuclearity.or(Some(Nuclearity::Satellite)), ..arc },
            _ => Arc { is_secondary: true, dependent_height: first, height: second, ..arc },
        })
    })
}

pub fn write(document: &Document, layout: Format) -> String {
    let source = Chunk::new("", document.source_in(&TOKENS).unwrap_or_default());
    let comments = comments(document);
    let mut sentences: Vec<Sentence> = conllu::Reader::new(&source).flatten().collect();
    // The lines that were read, with their syntax, serve as long as they have the document's words.
    let forms = sentences.iter().flat_map(Sentence::words).flat_map(|token| words_in(token.form));
    let is_same_kind = document.format().is_some_and(|own| own.is_conllu() == layout.is_conllu());
    let has_same_words = forms.eq(document.units().flat_map(Unit::words));
    if !is_same_kind || !has_same_words {
        sentences = bare_sentences(document, layout.is_conllu(), &comments);
    }
    let is_2023 = matches!(layout, Format::Tok2023 | Format::Conllu2023);
    let new_document = format!(" newdoc{}id = {}", if is_2023 { '_' } else { ' ' }, Unit::new(&document.name).text);
    let mut starts = document.units().flat_map(|unit| unit.words().enumerate().map(|(position, _)| position == 0));
    let mut text = String::new();
    for mut sentence in sentences {
        match sentence.comments.iter().position(|comment| comment.trim_start().starts_with("newdoc")) {
            Some(at) => sentence.comments[at] = &new_document,
            None if text.is_empty() => sentence.comments.insert(0, &new_document),
            None => {}
        }
        let misc = |token: &Token| {
            let is_word = matches!(token.id, Id::Word(_));
            let n_words = if is_word { words_in(token.form).count() } else { 0 };
            let own = match starts.by_ref().take(n_words).max() {
                Some(true) => Some(if is_2023 { BEGINS_2023 } else { BEGINS }),
                _ => (is_word && !is_2023).then_some(CONTINUES),
            };
            let others = token.misc.split('|').filter(|mark| !begins_unit(mark) && !matches!(*mark, "_" | CONTINUES));
            Some(others.chain(own).collect::<Vec<_>>().join("|")).filter(|misc| !misc.is_empty()).unwrap_or("_".into())
        };
        let miscs: Vec<String> = sentence.tokens.iter().map(misc).collect();
        let tokens = sentence.tokens.iter().zip(&miscs).map(|(token, misc)| Token { misc, ..*token }).collect();
        text += &Sentence { tokens, ..sentence }.to_string();
    }
    // In `.tok`, empty lines only stand between documents.
    if !layout.is_conllu() {
        text.pop();
    }
    text
}

/// The comments of each sentence.
fn comments(document: &Document) -> Vec<Vec<String>> {
    let units: Vec<&Unit> = document.units().collect();
    let mut starts_paragraph = units.iter().any(|unit| unit.ends_paragraph);
    let describe = |(index, sentence): (usize, &[&Unit])| {
        let text = sentence.iter().map(|unit| &unit.text[..]).collect::<Vec<_>>().join(" ");
        let paragraph = starts_paragraph.then(|| " newpar".to_owned());
        starts_paragraph = sentence.iter().any(|unit| unit.ends_paragraph);
        let id = format!(" sent_id = {}-{}", Unit::new(&document.name).text, index + 1);
        paragraph.into_iter().chain([id, format!(" text = {text}")]).collect()
    };
    units.split_inclusive(|unit| unit.ends_sentence).enumerate().map(describe).collect()
}

fn bare_sentences<'a>(document: &'a Document, are_apart: bool, comments: &'a [Vec<String>]) -> Vec<Sentence<'a>> {
    let units: Vec<&Unit> = document.units().collect();
    let sentence = |(units, comments): (&[&'a Unit], &'a Vec<String>)| Sentence {
        comments: comments.iter().filter(|_| are_apart).map(|comment| &comment[..]).collect(),
        tokens: units
            .iter()
            .flat_map(|unit| unit.words())
            .zip(1..)
            .map(|(form, id)| Token::new(Id::Word(id), form))
            .collect(),
    };
    units.split_inclusive(|unit| are_apart && unit.ends_sentence).zip(comments).map(sentence).collect()
}
