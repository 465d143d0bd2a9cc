//! A document to rows.

use super::origin::Origin;
use super::{COLUMNS, GAP, LABEL, OWN_LABEL, SAME_UNIT, arrows_point_at_dependents, columns, header, relation};
use crate::discourse::format::label_cell;
use crate::discourse::format::signal::ranges;
use crate::discourse::scheme::label_key;
use crate::discourse::{Arc, Document, Format, ROOT, Scheme, Unit};

/// The rows that the document was read from come back one for one.
pub fn write(document: &Document, layout: Format) -> String {
    let scheme = Scheme::recognize([document]);
    let Origin { rows: old_rows, new_arcs } =
        Origin::of(document).unwrap_or_else(|| Origin { rows: Vec::new(), new_arcs: document.arcs().collect() });
    let has_shared_labels = document.format() == Some(Format::Rels);
    let mut text = header(layout);
    for (row, arc) in old_rows {
        let (mut row, renamed): ([&str; 15], _) = (row, label_cell(&arc.relation, ""));
        if renamed != relation(row[OWN_LABEL], row[LABEL]) {
            if !has_shared_labels && repeats_own_label(&row) {
                row[LABEL] = &renamed;
            }
            row[OWN_LABEL] = &renamed;
        }
        text += &line(row, has_shared_labels, layout, scheme);
    }
    for row in rows(document, &new_arcs, scheme) {
        text += &line(row.each_ref().map(String::as_str), false, layout, scheme);
    }
    text
}

/// Whether the `label` is the corpus's own label or its class. Any other is someone's answer, and is never replaced.
fn repeats_own_label(row: &[&str; 15]) -> bool {
    label_key(row[OWN_LABEL]).starts_with(&label_key(row[LABEL])) && row[LABEL] != "_"
}

/// A row in a layout. Only that of 2025 has DISRPT's shared labels.
fn line<'a>(mut row: [&'a str; 15], has_shared_label: bool, layout: Format, scheme: Option<&'a Scheme>) -> String {
    let shared = |label| scheme.and_then(|scheme| scheme.relation(label)?.disrpt.as_deref());
    row[LABEL] = match (has_shared_label, layout == Format::Rels) {
        (false, true) => shared(row[if repeats_own_label(&row) { OWN_LABEL } else { LABEL }]).unwrap_or(row[LABEL]),
        (true, false) if shared(row[OWN_LABEL]) == Some(row[LABEL]) => row[OWN_LABEL],
        _ => row[LABEL],
    };
    let [.., text1, text2, raw1, raw2, _, _, _, _, _, kind, _, _] = &mut row;
    for (cell, default) in [(raw1, *text1), (raw2, *text2), (kind, "none")] {
        *cell = if cell.is_empty() { default } else { *cell };
    }
    let kept = COLUMNS.iter().zip(row).filter(|(name, _)| columns(layout).any(|column| column == **name));
    kept.map(|(_, cell)| cell).collect::<Vec<_>>().join("\t") + "\n"
}

fn rows(document: &Document, arcs: &[&Arc], scheme: Option<&Scheme>) -> Vec<[String; 15]> {
    let is_part = |arc: &Arc| arc.relation.eq_ignore_ascii_case(SAME_UNIT);
    // The first part of the discontinuous unit that each unit belongs to.
    let mut wholes: Vec<usize> = (0..=document.n_units()).collect();
    let mut parts = vec![Vec::new(); wholes.len()];
    for id in document.ids() {
        if let Some(arc) = document.arc_of(id).filter(|arc| is_part(arc) && (1..id).contains(&arc.head)) {
            wholes[id] = wholes[arc.head];
        }
        parts[wholes[id]].push(id);
    }
    let mut starts = vec![1, 1];
    document.units().for_each(|unit| starts.push(starts[starts.len() - 1] + unit.words().count()));
    let describe = |ids: &[usize]| {
        let positions: Vec<usize> = ids.iter().flat_map(|&id| starts[id]..starts[id + 1]).collect();
        let run = |run: &[usize]| run.iter().map(|&id| &document.unit(id).text[..]).collect::<Vec<_>>().join(" ");
        [ranges(&positions), ids.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(&format!(" {GAP} "))]
    };
    let sentences = if document.has_sentences() { document.sentence_numbers() } else { (0..wholes.len()).collect() };
    let around = |ids: &[usize]| {
        let first = sentences.partition_point(|&sentence| sentence < sentences[ids[0]]);
        let end = sentences.partition_point(|&sentence| sentence <= sentences[ids[ids.len() - 1]]);
        describe(&(first..end).collect::<Vec<_>>())
    };
    let is_reversed = arrows_point_at_dependents(&document.file, scheme);
    let row = |arc: &Arc| {
        let (head, dependent) = (wholes[arc.head], wholes[arc.dependent]);
        let (first, second) = (&parts[head.min(dependent)], &parts[head.max(dependent)]);
        let ([toks1, text1], [toks2, text2]) = (describe(first), describe(second));
        let ([around1, sentence1], [around2, sentence2]) = (around(first), around(second));
        let arrow = if (dependent < head) != is_reversed { "1>2" } else { "1<2" };
        let (name, relation, none) = (Unit::new(&document.name).text, || label_cell(&arc.relation, ""), String::new);
        [
            name,
            toks1,
            toks2,
            text1,
            text2,
            none(),
            none(),
            around1,
            around2,
            sentence1,
            sentence2,
            arrow.into(),
            none(),
            relation(),
            relation(),
        ]
    };
    let has_tokens = |id: usize| parts[wholes[id]].iter().any(|&part| starts[part] < starts[part + 1]);
    let arcs = arcs.iter().copied().filter(|arc| arc.head != ROOT && wholes[arc.head] != wholes[arc.dependent]);
    arcs.filter(|arc| has_tokens(arc.head) && has_tokens(arc.dependent)).map(row).collect()
}
