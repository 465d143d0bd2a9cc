//! A document to rows.

use super::{COLUMNS, GAP, SAME_UNIT, arrows_point_at_dependents, cells, columns, header, is_row};
use crate::discourse::format::signal::ranges;
use crate::discourse::format::{RELS, label_cell};
use crate::discourse::{Arc, Document, Format, ROOT, Scheme, Unit};

pub fn write(document: &Document, layout: Format) -> String {
    let line = |cells: [&str; 15]| {
        let kept = COLUMNS.iter().zip(cells).filter(|(name, _)| columns(layout).any(|column| column == **name));
        kept.map(|(_, cell)| cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    let scheme = Scheme::recognize([document]);
    let complete = |mut cells: [&str; 15]| {
        let [.., text1, text2, raw1, raw2, _, _, _, _, _, kind, own_label, label] = &mut cells;
        let shared = scheme.and_then(|scheme| scheme.relation(own_label)?.disrpt.as_deref());
        match layout {
            Format::Rels2023 if !raw1.is_empty() => *label = *own_label,
            Format::Rels if raw1.is_empty() => *label = shared.unwrap_or(*label),
            _ => {}
        }
        for (cell, default) in [(raw1, *text1), (raw2, *text2), (kind, "none")] {
            *cell = if cell.is_empty() { default } else { *cell };
        }
        line(cells)
    };
    let source = document.source.as_ref().filter(|source| source.is_current && RELS.contains(&source.format));
    let rows: String = match source {
        Some(source) => {
            source.text.lines().filter(is_row).flat_map(|row| cells(row, source.format)).map(complete).collect()
        }
        None => rows(document, scheme).iter().map(|row| complete(row.each_ref().map(String::as_str))).collect(),
    };
    header(layout) + &rows
}

fn rows(document: &Document, scheme: Option<&Scheme>) -> Vec<[String; 15]> {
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
    let arcs = document.arcs().filter(|arc| arc.head != ROOT && wholes[arc.head] != wholes[arc.dependent]);
    arcs.filter(|arc| has_tokens(arc.head) && has_tokens(arc.dependent)).map(row).collect()
}
