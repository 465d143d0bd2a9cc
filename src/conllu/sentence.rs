//! Sentences and their lines, and how they are written.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::Serialize;

/// The comments and token lines between two empty lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sentence<'a> {
    /// What follows each `#`, with its leading space.
    pub comments: Vec<&'a str>,
    /// Words, multiword ranges and empty nodes, in the file's order.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Sentence<'a> {
    /// The syntactic words. In a sentence that was read they are numbered from 1, and every head is 0 or one of them.
    pub fn words(&self) -> impl Iterator<Item = &Token<'a>> {
        self.tokens.iter().filter(|token| matches!(token.id, Id::Word(_)))
    }

    /// The value in the comment `# key = value`; empty for a bare `# key`.
    pub fn metadata(&self, key: &str) -> Option<&'a str> {
        self.comments.iter().find_map(|comment| {
            let (name, value) = comment.split_once('=').unwrap_or((comment, ""));
            (name.trim() == key).then(|| value.trim())
        })
    }

    /// The name of the document that starts here, which may be empty.
    pub fn new_document(&self) -> Option<&'a str> {
        ["newdoc id", "newdoc_id", "newdoc"].iter().find_map(|key| self.metadata(key))
    }
}

/// Ends with the empty line.
impl Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.comments.iter().try_for_each(|comment| writeln!(f, "#{comment}"))?;
        self.tokens.iter().try_for_each(|token| writeln!(f, "{token}"))?;
        writeln!(f)
    }
}

/// One line. A column with no value holds `_`, as in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Token<'a> {
    pub id: Id,
    pub form: &'a str,
    pub lemma: &'a str,
    pub upos: &'a str,
    pub xpos: &'a str,
    pub feats: &'a str,
    /// The number of the head word, or 0 for the root.
    pub head: Option<u32>,
    pub deprel: &'a str,
    pub deps: &'a str,
    pub misc: &'a str,
    /// Any columns after the tenth, with the tabs between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<&'a str>,
}

impl<'a> Token<'a> {
    /// A line with only an id and a form.
    pub fn new(id: Id, form: &'a str) -> Self {
        let [lemma, upos, xpos, feats, deprel, deps, misc] = ["_"; 7];
        Self { id, form, lemma, upos, xpos, feats, head: None, deprel, deps, misc, extra: None }
    }

    /// The value of a feature in FEATS.
    pub fn feature(&self, name: &str) -> Option<&'a str> {
        value_in(self.feats, name)
    }

    /// The value of a key in MISC.
    pub fn misc_value(&self, key: &str) -> Option<&'a str> {
        value_in(self.misc, key)
    }
}

fn value_in<'a>(list: &'a str, key: &str) -> Option<&'a str> {
    list.split('|').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

impl Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, form, lemma, upos, xpos, feats, head, deprel, deps, misc, extra } = self;
        write!(f, "{id}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t")?;
        match head {
            Some(head) => write!(f, "{head}")?,
            None => f.write_str("_")?,
        }
        write!(f, "\t{deprel}\t{deps}\t{misc}")?;
        extra.map_or(Ok(()), |extra| write!(f, "\t{extra}"))
    }
}

/// The first column. In JSON it is `{"word": 2}`, `{"range": [2, 3]}` or `{"empty": [2, 1]}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Id {
    /// `2`
    Word(u32),
    /// `2-3`, a token that is several words.
    Range(u32, u32),
    /// `2.1`, the first empty node after word 2.
    Empty(u32, u32),
}

impl FromStr for Id {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.bytes().position(|byte| matches!(byte, b'-' | b'.')) {
            None => text.parse().map(Self::Word),
            Some(at) => {
                let kind = if text.as_bytes()[at] == b'-' { Self::Range } else { Self::Empty };
                Ok(kind(text[..at].parse()?, text[at + 1..].parse()?))
            }
        }
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(number) => write!(f, "{number}"),
            Self::Range(first, last) => write!(f, "{first}-{last}"),
            Self::Empty(word, number) => write!(f, "{word}.{number}"),
        }
    }
}
