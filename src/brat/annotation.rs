//! One line of an `.ann` file.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    /// Such as `T1`; every equivalence has the id `*`.
    pub id: String,
    /// The type, such as `Person`.
    pub kind: String,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "form", rename_all = "lowercase")]
pub enum Body {
    /// `T`: ranges of characters, and their texts joined by a space.
    Span { fragments: Vec<Range<usize>>, text: String },
    /// `E`
    Event { trigger: String, arguments: Vec<Argument> },
    /// `R`
    Relation { arguments: [Argument; 2] },
    /// `A`, or `M` in older files.
    Attribute { target: String, value: Option<String> },
    /// `N`: an entry of an outside resource, as in `Wikipedia:64488`.
    Normalization { target: String, reference: String, text: String },
    /// `*`
    Equivalence { members: Vec<String> },
    /// `#`
    Note { target: String, text: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    pub role: String,
    pub target: String,
}

impl Body {
    pub(super) fn letter(&self) -> char {
        match self {
            Self::Span { .. } => 'T',
            Self::Event { .. } => 'E',
            Self::Relation { .. } => 'R',
            Self::Attribute { .. } => 'A',
            Self::Normalization { .. } => 'N',
            Self::Equivalence { .. } => '*',
            Self::Note { .. } => '#',
        }
    }
}

impl Annotation {
    /// Reads a line, with or without its line break.
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut fields = line.trim_end_matches(['\r', '\n']).splitn(3, '\t');
        let id = fields.next().unwrap_or_default().trim();
        let data = fields.next().ok_or("expected an id and then a tab, but the line has no tab")?.trim();
        let text = fields.next().unwrap_or_default().to_owned();
        let (mut kind, rest) = data.split_once(' ').unwrap_or((data, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        let expected = |example| format!("expected a line such as `{example}`, but {id} has `{data}`");
        let body = match (id.chars().next(), &words[..]) {
            (Some('T'), _) => {
                let fragments = rest.split(';').map(fragment).collect::<Option<_>>();
                Body::Span { fragments: fragments.ok_or_else(|| expected("T1\tPerson 0 3;8 12\tAda King"))?, text }
            }
            (Some('E'), _) => {
                let parts = kind.rsplit_once(':').zip(arguments(&words));
                let ((event_kind, trigger), arguments) = parts.ok_or_else(|| expected("E1\tMove:T1 Theme:T2"))?;
                kind = event_kind;
                Body::Event { trigger: trigger.to_owned(), arguments }
            }
            (Some('R'), _) => {
                let pair = arguments(&words).and_then(|arguments| arguments.try_into().ok());
                Body::Relation { arguments: pair.ok_or_else(|| expected("R1\tRequires Arg1:T1 Arg2:T2"))? }
            }
            (Some('A' | 'M'), [target, value @ ..]) => {
                Body::Attribute { target: (*target).to_owned(), value: (!value.is_empty()).then(|| value.join(" ")) }
            }
            (Some('N'), &[target, reference]) => {
                Body::Normalization { target: target.to_owned(), reference: reference.to_owned(), text }
            }
            (Some('*'), [_, ..]) => Body::Equivalence { members: words.iter().map(|&id| id.to_owned()).collect() },
            (Some('#'), &[target]) => Body::Note { target: target.to_owned(), text },
            (Some('A' | 'M'), _) => return Err(expected("A1\tNegation E1")),
            (Some('N'), _) => return Err(expected("N1\tReference T1 Wikipedia:974\tAda Lovelace")),
            (Some('*'), _) => return Err(expected("*\tEquiv T1 T2")),
            (Some('#'), _) => return Err(expected("#1\tAnnotatorNotes T1\ta remark")),
            _ => return Err(format!("the id `{id}` does not start with T, E, R, A, M, N, * or #")),
        };
        Ok(Self { id: id.to_owned(), kind: kind.to_owned(), body })
    }

    /// The ids this annotation refers to.
    pub fn targets(&self) -> Vec<&str> {
        fn target(argument: &Argument) -> &str {
            &argument.target
        }
        match &self.body {
            Body::Span { .. } => Vec::new(),
            Body::Event { trigger, arguments } => {
                [&**trigger].into_iter().chain(arguments.iter().map(target)).collect()
            }
            Body::Relation { arguments } => arguments.iter().map(target).collect(),
            Body::Attribute { target, .. } | Body::Normalization { target, .. } | Body::Note { target, .. } => {
                vec![target]
            }
            Body::Equivalence { members } => members.iter().map(String::as_str).collect(),
        }
    }

    /// For a span, the characters from the start of its first fragment to the end of its last.
    pub fn extent(&self) -> Option<Range<usize>> {
        let Body::Span { fragments, .. } = &self.body else { return None };
        Some(fragments.iter().map(|range| range.start).min()?..fragments.iter().map(|range| range.end).max()?)
    }
}

fn fragment(text: &str) -> Option<Range<usize>> {
    let (start, end) = text.trim().split_once(' ')?;
    Some(start.parse().ok()?..end.trim().parse().ok()?)
}

fn arguments(words: &[&str]) -> Option<Vec<Argument>> {
    let argument = |(role, target): (&str, &str)| Argument { role: role.to_owned(), target: target.to_owned() };
    words.iter().map(|word| word.rsplit_once(':').map(argument)).collect()
}

impl Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let one_line = |text: &str| text.replace(['\r', '\n'], " ");
        write!(f, "{}\t{}", self.id, self.kind)?;
        match &self.body {
            Body::Span { fragments, text } => {
                let offsets: Vec<_> = fragments.iter().map(|range| format!("{} {}", range.start, range.end)).collect();
                write!(f, " {}\t{}", offsets.join(";"), one_line(text))
            }
            Body::Event { trigger, arguments } => {
                write!(f, ":{trigger}")?;
                arguments.iter().try_for_each(|argument| write!(f, " {argument}"))
            }
            Body::Relation { arguments: [first, second] } => write!(f, " {first} {second}"),
            Body::Attribute { target, value: None } => write!(f, " {target}"),
            Body::Attribute { target, value: Some(value) } => write!(f, " {target} {}", one_line(value)),
            Body::Normalization { target, reference, text } => write!(f, " {target} {reference}\t{}", one_line(text)),
            Body::Equivalence { members } => write!(f, " {}", members.join(" ")),
            Body::Note { target, text } => write!(f, " {target}\t{}", one_line(text)),
        }
    }
}

impl Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.role, self.target)
    }
}
