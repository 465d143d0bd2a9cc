//! Lists of token positions, and the signals of `.rsd` files: `semantic-synonymy-4-8,10-_;dm-in fact-111-112-gold`.

use super::read::{Fault, filled};
use super::without;
use crate::discourse::Signal;

/// No marker has this many, and trying each of a damaged signal's would be quadratic.
const MAX_HYPHENS: usize = 100;

/// Signals of these kinds show their words in place of their subtype.
const MARKER_KINDS: [&str; 2] = ["dm", "orphan"];

/// `4-8,10` as first and last positions.
pub fn parse_ranges(text: &str) -> Option<Vec<(usize, usize)>> {
    let range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (usize, usize) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (first <= last).then_some((first, last))
    };
    filled(text).into_iter().flat_map(|text| text.split(',')).map(range).collect()
}

/// How many more tokens a document's ranges may span. A few digits could otherwise ask for all the memory.
pub struct Room(usize);

impl Room {
    /// A `.rels` file needs the most: a single row may come from the end of a long text.
    const TOKENS_PER_BYTE: usize = 100;

    pub fn in_proportion_to(text: &str) -> Self {
        Self(Self::TOKENS_PER_BYTE * text.len())
    }

    pub fn take(&mut self, n_tokens: usize) -> Result<(), String> {
        let refusal =
            || format!("a document's ranges may span at most {} tokens for each of its bytes", Self::TOKENS_PER_BYTE);
        self.0 = self.0.checked_sub(n_tokens).ok_or_else(refusal)?;
        Ok(())
    }

    pub fn positions(&mut self, ranges: &[(usize, usize)]) -> Result<Vec<usize>, String> {
        ranges.iter().try_for_each(|(first, last)| self.take((last - first).saturating_add(1)))?;
        Ok(ranges.iter().flat_map(|&(first, last)| first..=last).collect())
    }
}

pub fn comma_separated(positions: &[usize]) -> String {
    positions.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

/// Positions as [`parse_ranges`] reads them.
pub fn ranges(positions: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => comma_separated(run),
    };
    positions.chunk_by(|a, b| b.checked_sub(*a) == Some(1)).map(range).collect::<Vec<_>>().join(",")
}

pub fn read<'a>(cell: &'a str, room: &mut Room) -> Result<Vec<Signal>, Fault<'a>> {
    let read_one = |text| {
        let fault = || Fault::at(text, format!("expected a signal such as `dm-but-12-gold`, but found `{text}`"));
        let (signal, ranges) = parse(text).ok_or_else(fault)?;
        Ok(Signal { tokens: room.positions(&ranges).map_err(|message| Fault::at(text, message))?, ..signal })
    };
    filled(cell).into_iter().flat_map(|cell| cell.split(';')).map(read_one).collect()
}

/// A signal without its tokens, and their ranges.
fn parse(text: &str) -> Option<(Signal, Vec<(usize, usize)>)> {
    let (kind, rest) = text.split_once('-')?;
    // Older files have no status.
    let (rest, status) = match rest.rsplit_once('-')? {
        (before, status) if before.contains('-') && !status.starts_with(|c: char| c.is_ascii_digit()) => {
            (before, status)
        }
        _ => (rest, "_"),
    };
    // Words may hold hyphens too.
    let mut cuts = rest.match_indices('-').map(|(at, _)| at).take(MAX_HYPHENS);
    let (subtype, ranges) = cuts.find_map(|at| Some((&rest[..at], parse_ranges(&rest[at + 1..])?)))?;
    let subtype = if MARKER_KINDS.contains(&kind) { kind } else { subtype };
    let status = filled(status).map(String::from);
    Some((Signal { kind: kind.to_owned(), subtype: subtype.to_owned(), tokens: Vec::new(), status }, ranges))
}

/// `words` are the whole document's.
pub fn write(signals: &[Signal], words: &[&str]) -> String {
    let write_one = |signal: &Signal| {
        let subtype = if MARKER_KINDS.contains(&&signal.kind[..]) {
            let marker: Vec<_> =
                signal.tokens.iter().filter_map(|token| words.get(token.checked_sub(1)?).copied()).collect();
            marker.join(" ").to_lowercase()
        } else {
            signal.subtype.clone()
        };
        let tokens = if signal.tokens.is_empty() { "_".to_owned() } else { ranges(&signal.tokens) };
        // A status that starts with a digit would be read as a position.
        let status = signal.status.as_deref().filter(|status| !status.starts_with(|c: char| c.is_ascii_digit()));
        let [kind, status] = [&signal.kind[..], status.unwrap_or("_")].map(|name| without(name, "-;|"));
        [kind, without(&subtype, ";|"), tokens, status].join("-")
    };
    if signals.is_empty() { "_".to_owned() } else { signals.iter().map(write_one).collect::<Vec<_>>().join(";") }
}
