//! CHILDES transcripts in the CHAT format, read as utterances of plain words.
//!
//! ```
//! let text = "@ID:\teng|Brown|CHI|2;03.04|male|||Target_Child|||\n*CHI:\t<what is> [//] &-uh what's dat [: that] ?\n";
//! let utterance = &treeform::chat::Header::default().utterances(text)[0];
//! assert_eq!((&*utterance.text, utterance.speaker.age_months), ("what's that?", Some(27)));
//! ```

mod codes;

use std::collections::BTreeMap;
use std::ops::Range;

pub use codes::plain_text;
use serde::Serialize;

const TARGET_ROLE: &str = "Target_Child";
const TARGET_CODE: &str = "CHI";

/// Who speaks an utterance, and how old the child who is studied then is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Speaker {
    /// Such as `MOT`.
    #[serde(rename = "speaker")]
    pub code: String,
    /// Such as `Mother`.
    pub role: Option<String>,
    /// As the transcript has it: `2;03.04` is two years, three months and four days.
    pub age: Option<String>,
    /// In completed months.
    pub age_months: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    pub speaker: Speaker,
    /// What was said, without the transcription codes.
    pub text: String,
    /// Its lines, with those of its dependent tiers.
    pub bytes: Range<usize>,
    /// The header lines since the utterance before, and those that end the text if it is the last.
    pub before: String,
    pub after: String,
}

/// What the header lines so far have said of each participant, by code.
#[derive(Clone, Debug, Default)]
pub struct Header {
    roles: BTreeMap<String, String>,
    ages: BTreeMap<String, String>,
}

impl Header {
    /// The utterances of the next part of a transcript, whose header lines are taken in on the way.
    pub fn utterances(&mut self, text: &str) -> Vec<Utterance> {
        let mut utterances: Vec<Utterance> = Vec::new();
        for (bytes, name, content) in tiers(text) {
            if let Some(code) = name.strip_prefix('*') {
                let before = text[utterances.last().map_or(0, |last| last.bytes.end)..bytes.start].to_owned();
                let (speaker, text) = (self.speaker(code), plain_text(content));
                utterances.push(Utterance { speaker, text, bytes, before, after: String::new() });
            } else if let Some(last) = utterances.last_mut().filter(|last| last.bytes.end == bytes.start)
                && name.starts_with('%')
            {
                last.bytes.end = bytes.end;
            } else {
                self.take_in(name, content);
            }
        }
        if let Some(last) = utterances.last_mut() {
            last.after = text[last.bytes.end..].to_owned();
        }
        utterances
    }

    /// Moves past the next part of a transcript, and returns the header as it was before.
    pub fn pass(&mut self, text: &str) -> Self {
        let before = self.clone();
        tiers(text).for_each(|(_, name, content)| self.take_in(name, content));
        before
    }

    fn take_in(&mut self, name: &str, content: &str) {
        let note = |facts: &mut BTreeMap<_, _>, code: &str, fact: &str| {
            if !fact.is_empty() {
                facts.insert(code.to_owned(), fact.to_owned());
            }
        };
        match name {
            "@Begin" => *self = Self::default(),
            "@Participants" => {
                for participant in content.split(',') {
                    if let [code, .., role] = participant.split_whitespace().collect::<Vec<_>>()[..] {
                        note(&mut self.roles, code, role);
                    }
                }
            }
            "@ID" => {
                if let [_, _, code, age, _, _, _, role, ..] = content.split('|').map(str::trim).collect::<Vec<_>>()[..]
                {
                    note(&mut self.roles, code, role);
                    note(&mut self.ages, code, age);
                }
            }
            _ => name.strip_prefix("@Age of ").into_iter().for_each(|code| note(&mut self.ages, code, content.trim())),
        }
    }

    /// Where several children are studied, each has its own age, and the others have that of `CHI` or of the first.
    fn speaker(&self, code: &str) -> Speaker {
        let targets = || self.roles.iter().filter(|(_, role)| *role == TARGET_ROLE).map(|(code, _)| code.as_str());
        let own = targets().find(|&target| target == code);
        let age = own.into_iter().chain([TARGET_CODE]).chain(targets()).find_map(|child| self.ages.get(child));
        Speaker {
            code: code.to_owned(),
            role: self.roles.get(code).cloned(),
            age: age.cloned(),
            age_months: age.and_then(|age| months(age)),
        }
    }
}

fn months(age: &str) -> Option<u32> {
    let (years, rest) = age.split_once(';')?;
    let months = rest.split('.').next().filter(|months| !months.is_empty()).unwrap_or("0");
    Some(12 * u32::from(years.parse::<u8>().ok()?) + u32::from(months.parse::<u8>().ok()?))
}

/// Each tier's bytes, name and content. A tier goes on until a line starts with `*`, `%` or `@`.
fn tiers(text: &str) -> impl Iterator<Item = (Range<usize>, &str, &str)> {
    let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    let ends = breaks.filter(|&at| text[at..].trim_start_matches('\u{feff}').starts_with(['*', '%', '@']));
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| {
        let bytes = std::mem::replace(&mut start, end)..end;
        let tier = text[bytes.clone()].trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
        let (name, content) = tier.split_once([':', '\n']).unwrap_or((tier, ""));
        (bytes, name.trim_end(), content)
    })
}

/// A transcript may be cut before an utterance, but the header stays with the first.
pub fn cut(bytes: &[u8]) -> Option<usize> {
    let mut starts = memchr::memmem::rfind_iter(bytes, b"\n*");
    starts.next().filter(|_| bytes.starts_with(b"*") || starts.next().is_some()).map(|at| at + 1)
}
