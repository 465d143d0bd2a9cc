//! brat's annotations: spans in brackets with their types under them, and links as arcs.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Arc, Arcs, TooLarge};
use crate::brat::{Body, Document};

/// What is drawn of a span.
struct Span<'a> {
    fragments: &'a [Range<usize>],
    /// Its type, with its attributes.
    tag: String,
}

/// From the first character of one span to that of another.
struct Link<'a> {
    ends: [usize; 2],
    label: &'a str,
    is_equivalence: bool,
}

impl Arcs {
    /// A drawing for each annotated line, or for each run of lines that links and spans tie together.
    pub fn from_standoff(document: &Document) -> Vec<Result<Self, TooLarge>> {
        let (mut spans, mut links) = spans_and_links(document);
        spans.sort_by_key(|span| extent(span).start);
        links.sort_by_key(|link| link.ends[0].min(link.ends[1]));
        let extents = spans.iter().map(extent);
        let reaches = links.iter().map(|Link { ends: [a, b], .. }| *a.min(b)..a.max(b) + 1);
        let draw = |block: Range<usize>| {
            let spans = within(&spans, &block, |span| extent(span).start);
            drawing(document, &block, spans, within(&links, &block, |link| link.ends[0].min(link.ends[1])))
        };
        blocks(document, extents.chain(reaches).collect()).into_iter().map(draw).collect()
    }
}

fn extent(span: &Span) -> Range<usize> {
    let (starts, ends) = (span.fragments.iter().map(|part| part.start), span.fragments.iter().map(|part| part.end));
    starts.min().unwrap_or(0)..ends.max().unwrap_or(0)
}

/// The items, which are in order, that start in a block.
fn within<'a, T>(items: &'a [T], block: &Range<usize>, start: impl Fn(&T) -> usize) -> &'a [T] {
    &items
        [items.partition_point(|item| start(item) < block.start)..items.partition_point(|item| start(item) < block.end)]
}

fn spans_and_links(document: &Document) -> (Vec<Span<'_>>, Vec<Link<'_>>) {
    let (mut spans, mut positions) = (Vec::new(), FxHashMap::default());
    for annotation in document.annotations() {
        if let Body::Span { fragments, .. } = &annotation.body {
            positions.insert(&*annotation.id, spans.len());
            spans.push(Span { fragments, tag: annotation.kind.clone() });
        }
    }
    // An event stands where its trigger does.
    for annotation in document.annotations() {
        if let Body::Event { trigger, .. } = &annotation.body {
            positions.extend(positions.get(&**trigger).map(|&position| (&*annotation.id, position)));
        }
    }
    let mut links = Vec::new();
    for annotation in document.annotations() {
        let mut link = |from: &str, to: &str, label| {
            let ends = positions.get(from).zip(positions.get(to));
            let ends = ends.map(|(&from, &to)| [from, to].map(|at| extent(&spans[at]).start));
            links.extend(ends.map(|ends| Link { ends, label, is_equivalence: annotation.id == "*" }));
        };
        match &annotation.body {
            Body::Relation { arguments: [from, to] } => link(&from.target, &to.target, &*annotation.kind),
            Body::Event { trigger, arguments } => arguments.iter().for_each(|to| link(trigger, &to.target, &to.role)),
            Body::Equivalence { members } => {
                members.windows(2).for_each(|two| link(&two[0], &two[1], &annotation.kind))
            }
            Body::Attribute { target, value } => {
                if let Some(&at) = positions.get(&**target) {
                    spans[at].tag.extend(["+", &annotation.kind]);
                    spans[at].tag.extend(value.iter().flat_map(|value| ["=", value]));
                }
            }
            _ => {}
        }
    }
    (spans, links)
}

/// Ranges of characters widened to whole lines, with those that then overlap joined.
fn blocks(document: &Document, mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let text = document.text();
    let after_breaks = (1..).zip(text.as_str().chars()).filter(|&(_, letter)| letter == '\n').map(|(at, _)| at);
    let starts: Vec<usize> = [0].into_iter().chain(after_breaks).chain([text.n_characters() + 1]).collect();
    let line_of = |at: usize| starts.partition_point(|&start| start <= at) - 1;
    ranges.sort_by_key(|range| range.start);
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for Range { start, end } in ranges {
        let lines = starts[line_of(start)]..starts[line_of(end.saturating_sub(1).max(start)) + 1];
        match blocks.last_mut().filter(|last| lines.start < last.end) {
            Some(last) => last.end = last.end.max(lines.end),
            None => blocks.push(lines),
        }
    }
    blocks
}

/// Where the text is cut: the brackets that close and open there, and the types of the spans that start.
#[derive(Default)]
struct Cut<'a> {
    n_closed: usize,
    n_opened: usize,
    tags: Vec<&'a str>,
}

fn drawing(document: &Document, block: &Range<usize>, spans: &[Span], links: &[Link]) -> Result<Arcs, TooLarge> {
    let end = block.end.min(document.text().n_characters());
    let mut cuts = BTreeMap::from([block.start, end].map(|at| (at, Cut::default())));
    for span in spans {
        cuts.entry(extent(span).start).or_default().tags.push(&span.tag);
        for part in span.fragments.iter().filter(|part| !part.is_empty()) {
            cuts.entry(part.start).or_default().n_opened += 1;
            cuts.entry(part.end).or_default().n_closed += 1;
        }
    }
    let (mut tokens, mut positions, mut depth) = (Vec::new(), FxHashMap::default(), 0);
    for ((&start, cut), (&end, next)) in cuts.iter().zip(cuts.iter().skip(1)) {
        depth = depth + cut.n_opened - cut.n_closed;
        let words = document.text().slice(start..end).split_whitespace();
        positions.insert(start, tokens.len());
        if depth == 0 && cut.tags.is_empty() {
            tokens.extend(words.map(|word| [word.to_owned(), String::new()]));
        } else {
            let text = ["[".repeat(cut.n_opened), Vec::from_iter(words).join(" "), "]".repeat(next.n_closed)].concat();
            tokens.push([text, cut.tags.join(", ")]);
        }
    }
    let arc = |&Link { ends: [from, to], label, is_equivalence }: &Link| {
        let (head, dependent) = (Some(*positions.get(&from)?), *positions.get(&to)?);
        Some(Arc { head, dependent, label: label.to_owned(), is_marked: is_equivalence })
    };
    Arcs::new(tokens, links.iter().filter_map(arc).collect())
}
