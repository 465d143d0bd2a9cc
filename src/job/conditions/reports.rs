//! The reports on conditions, and their text.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::condition::{Comparison, Disagreement, Record, Requirement, Span, Statistics};
use crate::corpus;

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub documents: usize,
    pub links: usize,
    pub problems: Vec<corpus::Error>,
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        writeln!(f, "documents: {}, links: {}, problems: {}", self.documents, self.links, self.problems.len())
    }
}

/// A comparison of two annotators, of whom neither is the reference.
#[derive(Clone, Debug, Serialize)]
pub struct Agreement {
    pub events: usize,
    pub agreed: usize,
    pub agreement: f64,
    pub exact_f1: f64,
    pub overlap_f1: f64,
    pub disagreements: Vec<Disagreement>,
}

impl From<Comparison> for Agreement {
    fn from(Comparison { events, agreed, agreement, exact, overlap, disagreements, .. }: Comparison) -> Self {
        Self { events, agreed, agreement, exact_f1: exact.f1, overlap_f1: overlap.f1, disagreements }
    }
}

impl Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |span: &Span| format!("{:?} at {}", span.text, span.start);
        let listed = |side: &Option<Vec<Span>>| match side.as_deref() {
            None => "not an event".to_owned(),
            Some([]) => "no condition".to_owned(),
            Some(spans) => spans.iter().map(quoted).collect::<Vec<_>>().join(" and "),
        };
        for one in &self.disagreements {
            let (event, first, second) = (quoted(&one.event), listed(&one.first), listed(&one.second));
            writeln!(f, "{}: {event}\n  first:  {first}\n  second: {second}", one.document)?;
        }
        writeln!(f, "agreement   {:5.1}  ({} of {} events)", self.agreement, self.agreed, self.events)?;
        writeln!(f, "exact F1    {:5.1}\noverlap F1  {:5.1}", self.exact_f1, self.overlap_f1)
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { link, exact, overlap, link_interval, kind_accuracy, .. } = self;
        writeln!(f, "         precision  recall     F1")?;
        for (name, scores) in [("link", link), ("exact", exact), ("overlap", overlap)] {
            writeln!(f, "{name:7}  {:9.1}  {:6.1}  {:5.1}", scores.precision, scores.recall, scores.f1)?;
        }
        writeln!(f, "links: {} in the reference, {} found", link.counts.gold, link.counts.test)?;
        writeln!(f, "95% interval of link F1: {:.1} to {:.1}", link_interval.low, link_interval.high)?;
        writeln!(f, "right kind: {kind_accuracy:.1}% of right links")
    }
}

impl Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "events  with conditions  document")?;
        for row in &self.documents {
            writeln!(f, "{:6}  {:15}  {}", row.events, row.events_with_conditions, row.name)?;
        }
        writeln!(f, "{:6}  {:15}  total\n\nevents  conditions", self.events, self.events_with_conditions)?;
        let mut rows = self.events_by_conditions.iter().zip(["0", "1", "2", "3 or more"]);
        rows.try_for_each(|(n_events, label)| writeln!(f, "{n_events:6}  {label}"))
    }
}

/// A line for each link.
impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { document, event, conditions } = self;
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        conditions.iter().try_for_each(|Requirement { span, kind, confidence }| {
            let confidence = confidence.map(|value| format!(" {value:.2}")).unwrap_or_default();
            let (event_text, text) = (one_line(&event.text), one_line(&span.text));
            writeln!(f, "{document}:{} {event_text} <- {text} ({}{confidence})", event.start, kind.name())
        })
    }
}
