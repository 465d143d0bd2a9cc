//! How events, conditions and links are spelt in brat.

use rustc_hash::FxHashMap;

use super::{CONFIDENCE, Condition, Document, Event, Kind, Link};
use crate::brat::{self, Annotation, Body, Config};
use crate::corpus::{Error, Location};

/// The names of the brat types. Where there are several, all are read and the first is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Types {
    pub event: Vec<String>,
    pub condition: Vec<String>,
    pub time: Vec<String>,
    pub place: Vec<String>,
    /// A relation, or a role of an `E` line.
    pub link: String,
    /// Whether the relation runs from the condition to the event.
    pub is_reversed: bool,
    /// The relations and roles that join an event to its subject.
    pub subject: Vec<String>,
    /// Spans that are headings, whatever they look like.
    pub heading: Vec<String>,
}

impl Default for Types {
    fn default() -> Self {
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Self {
            event: names(&["Event"]),
            condition: names(&["Condition"]),
            time: names(&["Time"]),
            place: names(&["Place"]),
            link: "Requires".to_owned(),
            is_reversed: false,
            subject: names(&["Subject", "Agent", "domain"]),
            heading: names(&["Heading", "Title"]),
        }
    }
}

impl Types {
    fn names_of(&self, kind: Kind) -> &[String] {
        [&self.condition, &self.time, &self.place][kind as usize]
    }

    pub(super) fn name_of(&self, kind: Kind) -> &str {
        self.names_of(kind).first().map_or(kind.name(), String::as_str)
    }

    pub(super) fn event_name(&self) -> &str {
        self.event.first().map_or("Event", String::as_str)
    }

    /// Turns an event and a condition into a relation's arguments, and back.
    pub(super) fn in_link_order<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_reversed { [second, first] } else { [first, second] }
    }

    /// Adds the types that a configuration lacks.
    pub fn declare_in(&self, config: &mut Config) {
        let events: Vec<_> = self.event.iter().map(String::as_str).collect();
        let conditions = Kind::ALL.map(|kind| self.name_of(kind));
        for name in events.iter().chain(&conditions) {
            config.declare("entities", name, &[]);
        }
        let [first, second] = self.in_link_order([&events[..], &conditions[..]]);
        config.declare("relations", &self.link, &[("Arg1", first), ("Arg2", second)]);
        // A condition holds events and other conditions.
        config.declare(
            "relations",
            "<OVERLAP>",
            &[("Arg1", &["<ANY>"]), ("Arg2", &["<ANY>"]), ("<OVL-TYPE>", &["<ANY>"])],
        );
    }
}

impl Document {
    /// The errors are references to ids that do not exist, and links that do not join an event to a condition.
    pub fn read(brat: brat::Document, types: &Types) -> (Self, Vec<Error>) {
        let mut reader = Reader { types, by_id: brat.by_id(), events: Vec::new(), event_ids: <_>::default() };
        reader.read_events(&brat);
        let mut conditions = Vec::new();
        let mut condition_ids = FxHashMap::default();
        let mut confidences = FxHashMap::default();
        for (annotation, location) in brat.located() {
            let kind = Kind::ALL.into_iter().find(|&kind| types.names_of(kind).contains(&annotation.kind));
            if let Some((kind, span)) = kind.zip(annotation.extent()) {
                condition_ids.insert(annotation.id.as_str(), conditions.len());
                conditions.push(Condition { id: annotation.id.clone(), span, kind, location });
            } else if let Body::Note { target, text } = &annotation.body {
                confidences
                    .extend(text.strip_prefix(CONFIDENCE).and_then(|text| Some((target, text.trim().parse().ok()?))));
            }
        }
        let mut errors = brat.dangling();
        for (annotation, location) in brat.located() {
            for (name, ends) in reader.pairs(annotation) {
                reader.read_subject(name, ends);
                if name == types.link {
                    let condition = condition_ids.get(reader.span_id(ends[1])).copied();
                    let confidence = confidences.get(&annotation.id).copied();
                    errors.extend(reader.read_link(ends, condition, confidence, location.clone()));
                }
            }
        }
        let events = reader.events;
        let condition_at = conditions.iter().enumerate().map(|(index, one)| (one.span.clone(), index)).collect();
        (Self { brat, types: types.clone(), events, conditions, condition_at }, errors)
    }
}

struct Reader<'a> {
    types: &'a Types,
    by_id: FxHashMap<&'a str, &'a Annotation>,
    events: Vec<Event>,
    /// Under the ids of both spans and `E` lines.
    event_ids: FxHashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    /// The id of an `E` line's trigger, or the id itself.
    fn span_id(&self, id: &'a str) -> &'a str {
        match self.by_id.get(id).map(|&annotation| &annotation.body) {
            Some(Body::Event { trigger, .. }) => trigger,
            _ => id,
        }
    }

    fn read_events(&mut self, brat: &'a brat::Document) {
        let typed = brat.annotations().filter(|annotation| self.types.event.contains(&annotation.kind));
        let (frames, spans): (Vec<_>, Vec<_>) = typed.partition(|one| matches!(one.body, Body::Event { .. }));
        for Annotation { id, .. } in frames.into_iter().chain(spans) {
            let span_id = self.span_id(id);
            if let Some(span) = self.by_id.get(span_id).and_then(|span| span.extent())
                && !self.event_ids.contains_key(id.as_str())
            {
                self.event_ids.insert(id, self.events.len());
                self.event_ids.entry(span_id).or_insert(self.events.len());
                self.events.push(Event { id: id.clone(), span, subjects: Vec::new(), links: Vec::new() });
            }
        }
    }

    /// A relation, or each role of an `E` line, as a name and two ids. A link's event comes first.
    fn pairs(&self, annotation: &'a Annotation) -> Vec<(&'a str, [&'a str; 2])> {
        match &annotation.body {
            Body::Relation { arguments: [first, second] } => {
                let ends = [first, second].map(|argument| argument.target.as_str());
                let ends = if first.role == "Arg2" { [ends[1], ends[0]] } else { ends };
                vec![(&annotation.kind, self.types.in_link_order(ends))]
            }
            // brat numbers a repeated role.
            Body::Event { arguments, .. } => (arguments.iter())
                .map(|argument| (argument.role.trim_end_matches(char::is_numeric), [&*annotation.id, &argument.target]))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn read_subject(&mut self, name: &str, [first, second]: [&str; 2]) {
        let join = |event, subject| self.event_ids.get(event).zip(self.by_id.get(subject));
        if self.types.subject.iter().any(|known| known.eq_ignore_ascii_case(name))
            && let Some((&event, subject)) = join(first, second).or_else(|| join(second, first))
        {
            self.events[event].subjects.push(subject.kind.clone());
        }
    }

    fn read_link(
        &mut self,
        ends: [&str; 2],
        condition: Option<usize>,
        confidence: Option<f64>,
        location: Location,
    ) -> Option<Error> {
        // A missing end is reported as a dangling reference.
        let (first, second) = (self.by_id.get(ends[0])?, self.by_id.get(ends[1])?);
        let Some((&event, condition)) = self.event_ids.get(ends[0]).zip(condition) else {
            let [from, to] = [first, second].map(|end| format!("{} ({})", end.id, end.kind));
            return Some(
                location.error(format!("a link joins an event to a condition, but this joins {from} to {to}")),
            );
        };
        self.events[event].links.push(Link { condition, confidence, location });
        None
    }
}
