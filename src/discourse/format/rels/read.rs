//! Rows to a document.

use std::collections::{BTreeMap, BTreeSet};

use super::{GAP, SAME_UNIT, arrows_point_at_dependents, cells, is_row, relation, tokens};
use crate::discourse::format::read::Fault;
use crate::discourse::format::signal::Room;
use crate::discourse::{Arc, Document, Format, Scheme, Unit};

/// Stands for a token that no row shows.
const UNKNOWN_WORD: &str = "_";

/// The rows of each document, which need not stand together.
pub fn rows_by_document(text: &str) -> Vec<Vec<&str>> {
    let (mut documents, mut positions) = (Vec::new(), rustc_hash::FxHashMap::default());
    for row in text.lines().filter(is_row) {
        let position = *positions.entry(row.split('\t').next().map(str::trim)).or_insert(documents.len());
        documents.resize(documents.len().max(position + 1), Vec::new());
        documents[position].push(row);
    }
    documents
}

/// The text is cut wherever an argument starts or ends, and an argument's first piece stands for all of it. The rows'
/// arcs come first, in their order, and then those between the parts of arguments.
pub fn read<'a>(file: &str, text: &'a str, layout: Format) -> Result<Document, Fault<'a>> {
    let (mut words, mut starts, mut sentence_starts) = (BTreeMap::new(), BTreeSet::from([1]), BTreeSet::new());
    let (mut name, mut rows) = ("", Vec::new());
    let (mut room, mut n_tokens) = (Room::in_proportion_to(text), 0);
    for line in text.lines().filter(is_row) {
        let [doc, toks1, toks2, text1, text2, _, _, around1, around2, sentence1, sentence2, arrow, _, own, label] =
            cells(line, layout)?;
        let mut learn = |cell, text: &'a str| {
            let ranges = tokens(cell)?;
            let reach = ranges.iter().fold(n_tokens, |reach, &(_, last)| last.max(reach));
            room.take(reach - std::mem::replace(&mut n_tokens, reach)).map_err(|message| Fault::at(cell, message))?;
            let positions = ranges.iter().flat_map(|&(first, last)| first..=last);
            words.extend(positions.zip(text.split(' ').filter(|word| *word != GAP)));
            Ok(ranges)
        };
        let sentences = [learn(around1, sentence1)?, learn(around2, sentence2)?];
        sentence_starts.extend(sentences.iter().flatten().flat_map(|&(first, last)| [first, last + 1]));
        let mut arguments = [learn(toks1, text1)?, learn(toks2, text2)?];
        match arrow {
            "1>2" => {}
            "1<2" | "_" => arguments.reverse(),
            _ => return Err(Fault::at(arrow, format!("expected `1>2` or `1<2`, but found `{arrow}`"))),
        }
        name = doc;
        rows.push((arguments, relation(own, label)));
    }
    if rows.is_empty() {
        return Err(Fault::at(text, "this table has no relation"));
    }
    let arguments = || rows.iter().flat_map(|(arguments, _)| arguments);
    for &(first, last) in arguments().flatten() {
        starts.extend([first, last + 1]);
        // Rows may disagree on where a sentence ends, and that is no reason to cut an argument.
        sentence_starts.extract_if(first + 1..last + 1, |_| true).for_each(drop);
    }
    let starts: Vec<usize> = starts.union(&sentence_starts).copied().collect();
    let unit = |pair: &[usize]| {
        let words: Vec<&str> = (pair[0]..pair[1]).map(|at| words.get(&at).copied().unwrap_or(UNKNOWN_WORD)).collect();
        Unit { ends_sentence: sentence_starts.contains(&pair[1]), ..Unit::new(&words.join(" ")) }
    };
    let mut document = Document::new(name, starts.windows(2).map(unit));
    let id = |&(first, _): &(usize, usize)| starts.partition_point(|&start| start <= first);
    rows.iter().for_each(|([from, to], relation)| document.link(Arc::new(id(&to[0]), id(&from[0]), *relation)));
    let scheme = Scheme::recognize([&document]);
    if arrows_point_at_dependents(file, scheme) {
        document.rearrange(|_, arcs| arcs.iter_mut().for_each(|arc| std::mem::swap(&mut arc.head, &mut arc.dependent)));
    }
    let same_unit = scheme.and_then(|scheme| scheme.relation(SAME_UNIT)).map_or(SAME_UNIT, |relation| &relation.name);
    let parts: BTreeSet<_> =
        arguments().flat_map(|parts| parts[1..].iter().map(|part| (id(&parts[0]), id(part)))).collect();
    parts.into_iter().for_each(|(first, later)| document.link(Arc::new(first, later, same_unit)));
    Ok(document)
}
