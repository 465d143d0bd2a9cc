//! Reading and writing documents, for all the commands on conditions.

use std::io::Write;
use std::path::PathBuf;

use super::Context;
use crate::cli::flags::{JSON, by_extension};
use crate::condition::{self, Collection, Comparison, Document, Record, Requirement, Types};
use crate::corpus::Error;

#[derive(clap::Args)]
#[command(next_help_heading = "Names of the brat types (several with commas; the first is written)")]
pub struct TypeArgs {
    /// Spans or E lines that are events
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().event)]
    event_type: Vec<String>,
    /// Spans that are conditions
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().condition)]
    condition_type: Vec<String>,
    /// Spans that are times
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().time)]
    time_type: Vec<String>,
    /// Spans that are places
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().place)]
    place_type: Vec<String>,
    /// The relation, or role of an E line, from an event to its condition
    #[arg(long, value_name = "NAME", value_parser = name, default_value_t = Types::default().link)]
    link_type: String,
    /// The relation runs from the condition to the event
    #[arg(long)]
    reverse_links: bool,
    /// Relations or roles between an event and its subject
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().subject)]
    subject_role: Vec<String>,
    /// Spans that are headings
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name, default_values_t = Types::default().heading)]
    heading_type: Vec<String>,
}

fn name(text: &str) -> Result<String, &'static str> {
    let is_name = |text: &&str| !text.is_empty() && !text.contains(char::is_whitespace);
    Some(text.trim()).filter(is_name).map(str::to_owned).ok_or("expected a name without white space")
}

impl TypeArgs {
    pub fn types(&self) -> Types {
        Types {
            event: self.event_type.clone(),
            condition: self.condition_type.clone(),
            time: self.time_type.clone(),
            place: self.place_type.clone(),
            link: self.link_type.clone(),
            is_reversed: self.reverse_links,
            subject: self.subject_role.clone(),
            heading: self.heading_type.clone(),
        }
    }

    /// Reports malformed files, and returns the faults of links.
    pub fn read_with_faults(&self, context: &mut Context, paths: &[PathBuf]) -> (Vec<Document>, Vec<Error>) {
        let Collection { documents, errors, faults } = Collection::read(&context.corpus(paths), &self.types());
        errors.into_iter().for_each(|error| context.report(error));
        (documents, faults)
    }

    pub fn read(&self, context: &mut Context, paths: &[PathBuf]) -> Vec<Document> {
        let (documents, faults) = self.read_with_faults(context, paths);
        faults.into_iter().for_each(|fault| context.report(fault));
        documents
    }
}

pub fn compare(context: &mut Context, gold: &[Document], test: &[Document]) -> Comparison {
    let (comparison, errors) = condition::compare(gold, test);
    errors.into_iter().for_each(|error| context.report(error));
    comparison
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write JSON Lines, one event a line, as -o NAME.jsonl does. Otherwise -o names a brat folder, and without it the links are listed
    #[arg(long)]
    json: bool,
}

impl OutputArgs {
    pub fn is_json(&self, context: &Context) -> bool {
        self.json || by_extension(context, &[(JSON, ())]).is_some()
    }

    /// See [`condition::write_folder`] for `needs_config`.
    pub fn write(
        &self,
        context: &mut Context,
        documents: Vec<Document>,
        types: &TypeArgs,
        inputs: &[PathBuf],
        needs_config: bool,
    ) -> anyhow::Result<()> {
        if self.is_json(context) {
            return Ok(documents
                .iter()
                .flat_map(Document::records)
                .try_for_each(|record| context.write_json(&record))?);
        }
        let Some(folder) = context.take_output_path() else {
            return Ok(documents.iter().flat_map(Document::records).try_for_each(|record| list(context, &record))?);
        };
        Ok(condition::write_folder(&folder, documents, &types.types(), (inputs, context.encoding()), needs_config)?)
    }
}

fn list(context: &mut Context, Record { document, event, conditions }: &Record) -> std::io::Result<()> {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    conditions.iter().try_for_each(|Requirement { span, kind, confidence }| {
        let confidence = confidence.map(|value| format!(" {value:.2}")).unwrap_or_default();
        let (event_text, text) = (one_line(&event.text), one_line(&span.text));
        writeln!(context, "{document}:{} {event_text} <- {text} ({}{confidence})", event.start, kind.name())
    })
}
