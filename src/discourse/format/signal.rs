//! Lists of token positions, and the signals of `.rsd` files: `semantic-synonymy-4-8,10-_;dm-in fact-111-112-gold`.

use super::read::{Fault, filled};
use crate::discourse::Signal;

/// A longer run of tokens is a typing error, and would take memory out of all proportion.
const MAX_RUN: usize = 100_000;

/// Signals of these kinds show their words in place of their subtype.
const MARKER_KINDS: [&str; 2] = ["dm", "orphan"];

/// `4-8,10` as first and last positions.
pub fn parse_ranges(text: &str) -> Option<Vec<(usize, usize)>> {
    let range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (usize, usize) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (last.checked_sub(first)? < MAX_RUN).then_some((first, last))
    };
    filled(text).into_iter().flat_map(|text| text.split(',')).map(range).collect()
}

pub fn parse_positions(text: &str) -> Option<Vec<usize>> {
    let ranges = parse_ranges(text)?;
    let n_positions: usize = ranges.iter().map(|(first, last)| last - first + 1).sum();
    (n_positions <= MAX_RUN).then(|| ranges.into_iter().flat_map(|(first, last)| first..=last).collect())
}

pub fn comma_separated(positions: &[usize]) -> String {
    positions.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

/// The reverse of [`parse_positions`].
pub fn ranges(positions: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => comma_separated(run),
    };
    positions.chunk_by(|a, b| b.checked_sub(*a) == Some(1)).map(range).collect::<Vec<_>>().join(",")
}

pub fn read(cell: &str) -> Result<Vec<Signal>, Fault<'_>> {
    let signals = filled(cell).into_iter().flat_map(|cell| cell.split(';'));
    let fault = |text| Fault::at(text, format!("expected a signal such as `dm-but-12-gold`, but found `{text}`"));
    signals.map(|text| parse(text).ok_or_else(|| fault(text))).collect()
}

fn parse(text: &str) -> Option<Signal> {
    let (kind, rest) = text.split_once('-')?;
    // Older files have no status.
    let (rest, status) = match rest.rsplit_once('-')? {
        (before, status) if before.contains('-') && !status.starts_with(|c: char| c.is_ascii_digit()) => {
            (before, status)
        }
        _ => (rest, "_"),
    };
    // Words may hold hyphens too.
    let mut cuts = rest.match_indices('-').map(|(at, _)| at);
    let (subtype, tokens) = cuts.find_map(|at| Some((&rest[..at], parse_positions(&rest[at + 1..])?)))?;
    let subtype = if MARKER_KINDS.contains(&kind) { kind } else { subtype };
    Some(Signal {
        kind: kind.to_owned(),
        subtype: subtype.to_owned(),
        tokens,
        status: filled(status).map(String::from),
    })
}

/// `words` are the whole document's.
pub fn write(signals: &[Signal], words: &[&str]) -> String {
    let write_one = |signal: &Signal| {
        let subtype = if MARKER_KINDS.contains(&&signal.kind[..]) {
            let marker: Vec<_> =
                signal.tokens.iter().filter_map(|token| words.get(token.checked_sub(1)?).copied()).collect();
            marker.join(" ").to_lowercase().replace([';', '|'], "_")
        } else {
            signal.subtype.clone()
        };
        let tokens = if signal.tokens.is_empty() { "_".to_owned() } else { ranges(&signal.tokens) };
        [&signal.kind[..], &subtype, &tokens, signal.status.as_deref().unwrap_or("_")].join("-")
    };
    if signals.is_empty() { "_".to_owned() } else { signals.iter().map(write_one).collect::<Vec<_>>().join(";") }
}
