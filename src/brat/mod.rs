//! brat's standoff format, read and written without loss.
//!
//! Offsets count the characters (code points) of the text as it is stored. A line that is not edited is written back
//! as it was read, even if it could not be understood.
//!
//! ```
//! use treeform::brat::Document;
//!
//! let (mut document, errors) = Document::parse("note", "😀 Bo ran", "T1\tName 2 4\tBo\n");
//! assert!(errors.is_empty());
//! document.add_span("Event", 5..8);
//! assert_eq!(document.to_standoff(), "T1\tName 2 4\tBo\nT2\tEvent 5 8\tran\n");
//! ```

mod annotation;
mod causes;
mod config;
mod files;
mod offsets;
mod pairs;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use annotation::{Annotation, Argument, Body};
pub use config::{Config, Declaration};
pub(crate) use files::{check_names, document_name};
pub use files::{map_documents, read_all, read_pair, write_folder};
pub use offsets::Text;

use causes::{Causes, Claim};

use crate::corpus::{Error, Location, line_end};

/// A text and its annotations.
#[derive(Clone, Debug)]
pub struct Document {
    /// The path within the collection, without an extension.
    pub name: String,
    /// The file that messages name.
    pub source: Location,
    text: Text,
    lines: Vec<Line>,
    /// The highest number in use after each first character of an id.
    last_numbers: FxHashMap<char, u64>,
}

#[derive(Clone, Debug)]
struct Line {
    /// With its line break, if it has one.
    written: String,
    annotation: Option<Annotation>,
}

impl Document {
    /// A text with no annotations.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let (source, text) = (Location::file(name), Text::new(text));
        Self { name: name.to_owned(), source, text, lines: Vec::new(), last_numbers: FxHashMap::default() }
    }

    /// Reads the contents of a `.txt` and an `.ann` file. The errors are malformed lines, repeated ids and spans that
    /// do not match the text; such lines are written back but are not among the [`annotations`](Self::annotations).
    pub fn parse(name: &str, text: impl Into<String>, standoff: &str) -> (Self, Vec<Error>) {
        let mut document = Self::new(name, text);
        document.source = Location::file(format!("{name}.ann"));
        let errors = document.read_standoff(standoff);
        (document, errors)
    }

    fn read_standoff(&mut self, standoff: &str) -> Vec<Error> {
        let mut errors = Vec::new();
        let (mut first_lines, mut misplaced) = (FxHashMap::default(), Vec::new());
        for (index, written) in standoff.trim_start_matches('\u{feff}').split_inclusive(line_end(standoff)).enumerate()
        {
            self.reserve_ids(written);
            let read = Annotation::parse(written).and_then(|annotation| {
                self.text
                    .check(&annotation.body)
                    .inspect_err(|_| misplaced.push((errors.len(), annotation.body.clone())))?;
                match *first_lines.entry(annotation.id.clone()).or_insert(index) {
                    first if first == index || annotation.id == "*" => Ok(annotation),
                    first => Err(format!("the id {} is already used on line {}", annotation.id, first + 1)),
                }
            });
            let is_comment = written.trim().is_empty() || written.starts_with('#') && !written.contains('\t');
            if let Err(message) = &read
                && !is_comment
            {
                errors.push(self.locate(index).error(message));
            }
            self.lines.push(Line { written: written.to_owned(), annotation: read.ok() });
        }
        if !misplaced.is_empty() {
            self.add_causes(&mut errors, &misplaced);
        }
        errors
    }

    /// `misplaced` has each span that misses its text, after the place of its error.
    fn add_causes(&self, errors: &mut [Error], misplaced: &[(usize, Body)]) {
        fn claim(body: &Body) -> Option<Claim<'_>> {
            if let Body::Span { fragments, text } = body { Some((fragments, text)) } else { None }
        }
        let bodies = misplaced.iter().map(|(_, body)| body).chain(self.annotations().map(|it| &it.body));
        let (causes, claims) = (Causes::new(&self.text), Vec::from_iter(bodies.filter_map(claim)));
        let shared = causes.of_all(&claims);
        for (&(at, _), &claim) in misplaced.iter().zip(&claims) {
            errors[at].message += &format!(": {}", shared.clone().unwrap_or_else(|| causes.of_one(claim)));
        }
    }

    /// Ids that are only referred to count too, or a new annotation could catch a dangling reference.
    fn reserve_ids(&mut self, line: &str) {
        for word in line.split('\t').take(2).flat_map(|field| field.split([' ', ':'])) {
            let mut characters = word.trim().chars();
            if let (Some(letter), Ok(number)) = (characters.next(), characters.as_str().parse::<u32>()) {
                let last = self.last_numbers.entry(letter).or_default();
                *last = u64::from(number).max(*last);
            }
        }
    }

    fn locate(&self, line_index: usize) -> Location {
        Location::line(self.source.file.clone(), line_index + 1)
    }

    /// The text alone, under the same name.
    pub(crate) fn without_annotations(self) -> Self {
        Self { lines: Vec::new(), ..self }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.lines.iter().filter_map(|line| line.annotation.as_ref())
    }

    /// Each annotation with its line in the `.ann` file.
    pub fn located(&self) -> impl Iterator<Item = (&Annotation, Location)> {
        self.lines.iter().enumerate().filter_map(|(index, line)| Some((line.annotation.as_ref()?, self.locate(index))))
    }

    pub fn by_id(&self) -> FxHashMap<&str, &Annotation> {
        self.annotations().map(|annotation| (annotation.id.as_str(), annotation)).collect()
    }

    /// An error for each reference to an id that no line has.
    pub fn dangling(&self) -> Vec<Error> {
        let ids: rustc_hash::FxHashSet<_> =
            self.lines.iter().filter_map(|line| line.written.split_whitespace().next()).collect();
        let mut errors = Vec::new();
        for (annotation, location) in self.located() {
            for target in annotation.targets().into_iter().filter(|target| !ids.contains(target)) {
                errors.push(
                    location.clone().error(format!("{} refers to {target}, which does not exist", annotation.id)),
                );
            }
        }
        errors
    }

    /// Adds an annotation under a fresh id, which it returns. Spans are added with [`add_span`](Self::add_span).
    pub fn add(&mut self, kind: &str, body: Body) -> String {
        let letter = body.letter();
        let last = self.last_numbers.entry(letter).or_default();
        *last += 1;
        let id = if letter == '*' { letter.to_string() } else { format!("{letter}{last}") };
        let line_break = self.line_break();
        if let Some(line) = self.lines.last_mut().filter(|line| !line.written.ends_with(line_end(line_break))) {
            line.written.push_str(line_break);
        }
        let annotation = Annotation { id: id.clone(), kind: kind.to_owned(), body };
        self.lines.push(Line { written: format!("{annotation}{line_break}"), annotation: Some(annotation) });
        id
    }

    /// Adds a span of characters, in fragments where it crosses a line break or a tab.
    pub fn add_span(&mut self, kind: &str, span: Range<usize>) -> String {
        self.add(kind, self.text.span_body(span))
    }

    pub fn add_relation(&mut self, kind: &str, first: &str, second: &str) -> String {
        let argument = |role: &str, target: &str| Argument { role: role.to_owned(), target: target.to_owned() };
        self.add(kind, Body::Relation { arguments: [argument("Arg1", first), argument("Arg2", second)] })
    }

    /// Puts an annotation in the place of the one with its id, and says whether there was one.
    pub fn replace(&mut self, annotation: Annotation) -> bool {
        let written = format!("{annotation}{}", self.line_break());
        let has_id = |line: &&mut Line| line.annotation.as_ref().is_some_and(|old| old.id == annotation.id);
        let line = self.lines.iter_mut().find(has_id);
        line.map(|line| *line = Line { written, annotation: Some(annotation) }).is_some()
    }

    /// Removes an annotation and, in turn, all that refer to it. An equivalence only loses the member.
    pub fn remove(&mut self, id: &str) {
        let line_break = self.line_break();
        let mut pending = vec![id.to_owned()];
        while let Some(id) = pending.pop() {
            self.lines.retain_mut(|line| {
                let Some(annotation) = &mut line.annotation else { return true };
                if !annotation.targets().contains(&id.as_str()) {
                    return annotation.id != id;
                }
                if let Body::Equivalence { members } = &mut annotation.body {
                    members.retain(|member| *member != id);
                    let is_kept = members.len() > 1;
                    line.written = format!("{annotation}{line_break}");
                    return is_kept;
                }
                pending.push(annotation.id.clone());
                false
            });
        }
    }

    /// The contents of the `.ann` file.
    pub fn to_standoff(&self) -> String {
        self.lines.iter().map(|line| line.written.as_str()).collect()
    }

    fn line_break(&self) -> &'static str {
        let first = self.lines.first().map_or("", |line| &line.written);
        ["\r\n", "\r"].into_iter().find(|line_break| first.ends_with(line_break)).unwrap_or("\n")
    }
}
