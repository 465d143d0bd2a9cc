//! What the space between two tokens means. A line break is only wrapping where the lines around it show that the text
//! is wrapped, and the next word would not have fitted.

use super::marks::{after_marker, is_capital, is_stop, without_trailing_marks};
use super::{Lexicon, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Nothing,
    Space,
    Wrap,
    /// A line break that the writer meant.
    Line,
    Paragraph,
}

/// How many lines on each side show how a text is laid out.
const N_NEIGHBOURS: usize = 10;
/// A line that is longer shows that nothing wraps the text, unless it ends within a sentence.
const WIDEST: usize = 100;
/// Narrower lines are too uneven to tell a full one from a short one.
const NARROWEST: usize = 35;

pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

struct Line {
    /// The first token after it.
    next: usize,
    width: usize,
    /// Its width with the next word.
    reach: usize,
    ending: Ending,
    /// Whether it has only capitalised words.
    is_title: bool,
    is_before_blank: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// Before a blank line, a bullet and its tab, or the end of the text.
    Certain,
    Stop,
    /// Before a word in lower case.
    Continued,
    /// In a word such as "the" or "Mr.".
    Unfinished,
    /// In a comma, or in the likes of "Table" before a number.
    Open,
    Bare,
}

/// The gap before each token.
pub(super) fn gaps(lexicon: &Lexicon, text: &str, tokens: &[Token], words: &[&str]) -> Vec<Gap> {
    let (mut gaps, mut lines) = (vec![Gap::Paragraph; tokens.len() + 1], Vec::<Line>::new());
    for next in 1..=tokens.len() {
        let (before, after) = text.split_at(tokens[next - 1].bytes.end);
        let space = tokens.get(next).map_or("\n\n", |token| &text[before.len()..token.bytes.start]);
        if !space.contains(ends_line) {
            gaps[next] = if space.is_empty() { Gap::Nothing } else { Gap::Space };
            continue;
        }
        let is_before_blank =
            space.matches('\n').count().max(space.matches('\r').count()) > 1 || space.contains('\u{2029}');
        let following = after.trim_start();
        let next_word = following.split(char::is_whitespace).next().unwrap_or_default();
        let is_item = following[next_word.len()..].starts_with('\t') && next_word.chars().count() == 1;
        // The blank lines at the foot of a page end nothing.
        let is_certain = is_item || is_before_blank && !space.contains('\u{c}');
        let own = &words[lines.last().map_or(0, |line| line.next)..next];
        let ending = if is_certain { Ending::Certain } else { ending(lexicon, own, &words[next..]) };
        let width = before.chars().rev().take_while(|&character| !ends_line(character)).count();
        let (reach, is_title) = (width + 1 + next_word.chars().count(), own.iter().all(|word| is_capital(word)));
        lines.push(Line { next, width, reach, ending, is_title, is_before_blank });
    }
    let mut starts_sentence = true;
    for (at, line) in lines.iter().enumerate() {
        let neighbours = &lines[at.saturating_sub(N_NEIGHBOURS)..lines.len().min(at + N_NEIGHBOURS + 1)];
        let is_wrapped = line.is_wrapped(neighbours, starts_sentence);
        starts_sentence = !is_wrapped || line.ending == Ending::Stop;
        gaps[line.next] = match (is_wrapped, line.is_before_blank) {
            (true, _) => Gap::Wrap,
            (false, false) => Gap::Line,
            (false, true) => Gap::Paragraph,
        };
    }
    gaps
}

fn ending(lexicon: &Lexicon, line: &[&str], rest: &[&str]) -> Ending {
    let (last, next) = (line[line.len() - 1], rest[0]);
    let is_title = last.strip_suffix('.').is_some_and(|stem| lexicon.titles.contains(stem));
    let is_lower = next.starts_with(char::is_lowercase) && !next.contains(char::is_uppercase);
    if without_trailing_marks(line).last().is_some_and(|word| is_stop(word)) && !(is_lower && last == "''") {
        Ending::Stop
    } else if is_lower && after_marker(rest).is_none() {
        Ending::Continued
    } else if is_title || last != "A" && lexicon.linkers.contains(last) {
        Ending::Unfinished
    } else if matches!(last, "," | "--") || line.len() > 1 && is_capital(last) && next.starts_with(char::is_numeric) {
        Ending::Open
    } else {
        Ending::Bare
    }
}

/// The width to which the lines are wrapped, if they are.
fn wrapping(lines: &[Line]) -> Option<usize> {
    let within_sentences = lines.iter().filter(|line| matches!(line.ending, Ending::Continued | Ending::Unfinished));
    let width = within_sentences.clone().map(|line| line.width).max()?;
    let n_wider = lines.iter().filter(|line| line.width > NARROWEST.max(width * 3 / 2)).count();
    // Where lines are long, a paragraph that starts in lower case is likelier than a little wrapping.
    let n_breaks = lines.iter().filter(|line| line.ending != Ending::Certain).count();
    let is_usual = width <= WIDEST || 2 * within_sentences.count() >= n_breaks;
    (5 * n_wider <= lines.len() && is_usual).then_some(width)
}

impl Line {
    fn is_wrapped(&self, neighbours: &[Self], starts_sentence: bool) -> bool {
        // The lines of a page in a proportional font differ by a fifth.
        let fills = |width: usize| 5 * self.reach > 4 * width;
        let widest = neighbours.iter().map(|line| line.width).max().unwrap_or(0);
        match (self.ending, wrapping(neighbours)) {
            (Ending::Certain, _) | (Ending::Stop, None) => false,
            (Ending::Continued, _) | (Ending::Unfinished | Ending::Open, Some(_)) => true,
            (Ending::Unfinished | Ending::Open, None) => widest <= WIDEST,
            (Ending::Stop, Some(width)) => fills(width),
            (Ending::Bare, Some(width)) if starts_sentence => fills(width),
            (Ending::Bare, Some(width)) => width < NARROWEST || fills(width / 2),
            // One break alone may be in the middle of a sentence by chance.
            (Ending::Bare, None) => {
                let is_alone = neighbours.iter().filter(|line| line.ending == Ending::Bare).count() == 1;
                is_alone && !self.is_title && widest <= WIDEST && (widest < NARROWEST || fills(widest))
            }
        }
    }
}
