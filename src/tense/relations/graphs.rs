//! Relations from DISRPT's `.rels` tables and from discourse graphs.

use super::Relation;
use super::align::Alignment;
use super::document::Spans;
use super::sources::Sources;
use crate::corpus::{Chunk, Error, Location};
use crate::discourse::{self, Arc, ROOT, RelsRow};

pub fn read_rels(file: &Chunk, sources: &Sources) -> Vec<Result<Relation, Error>> {
    let relation = |row: &RelsRow| {
        let document = sources.document(row.doc)?;
        let [first, second] = row.units.each_ref().map(|(text, ranges)| {
            let spans: Spans = ranges.iter().map(|&(first, last)| first - 1..last).collect();
            document.check(&spans, text).map(|()| spans)
        });
        let kind = Some(row.rel_type).filter(|kind| !matches!(*kind, "" | "_" | "none"));
        let senses = row.orig_label.split(';').map(|sense| sense.trim().to_owned()).collect();
        Ok::<_, String>(document.relation(kind, senses, [first?, second?]))
    };
    let placed = |row: RelsRow| relation(&row).map_err(|message| Location::line(file.name(), row.line).error(message));
    discourse::rels_rows(file).into_iter().map(|row| row.and_then(placed)).collect()
}

/// Each arc between two units is a relation, save those that only join the parts of one unit.
pub fn read_graphs(file: &Chunk, sources: &Sources) -> Vec<Result<Relation, Error>> {
    let place = |message| Location::file(file.name()).error(message);
    let read = |graph: Result<discourse::Document, Error>| match graph
        .and_then(|graph| relations(&graph, sources).map_err(place))
    {
        Ok(relations) => relations.into_iter().map(|relation| relation.map_err(place)).collect(),
        Err(error) => vec![Err(error)],
    };
    discourse::read(file).into_iter().flat_map(read).collect()
}

fn relations(graph: &discourse::Document, sources: &Sources) -> Result<Vec<Result<Relation, String>>, String> {
    let document = sources.document(&graph.name)?;
    let (mut text, mut starts) = (Vec::new(), vec![0]);
    for unit in graph.units() {
        text.extend(crate::penn::unescape(&unit.text).chars().chain([' ']));
        starts.push(text.len());
    }
    let alignment = Alignment::new(document, text, &graph.file)?;
    let spans = |unit: usize| match alignment.words(&(starts[unit - 1]..starts[unit])) {
        Some(words) => Ok(vec![words]),
        None => Err(format!("unit {unit} of `{}` is not in {}", graph.name, document.file)),
    };
    let relation =
        |arc: &Arc| Ok(document.relation(None, vec![arc.relation.clone()], [spans(arc.head)?, spans(arc.dependent)?]));
    let is_relation = |arc: &&Arc| arc.head != ROOT && !arc.relation.eq_ignore_ascii_case("same-unit");
    Ok(graph.primary_arcs().filter(is_relation).map(relation).collect())
}

/// Each graph's name and text, for a parser. Faults are reported when its relations are read.
pub fn texts(file: &Chunk) -> Vec<(String, String)> {
    let text = |graph: &discourse::Document| {
        graph.units().flat_map(|unit| [unit.text.as_str(), if unit.ends_sentence { "\n\n" } else { " " }]).collect()
    };
    discourse::read(file).into_iter().flatten().map(|graph| (graph.name.clone(), text(&graph))).collect()
}
