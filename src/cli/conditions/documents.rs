//! Reading and writing documents, for all the commands on conditions.

use std::path::PathBuf;

use super::Context;
use crate::cli::flags::{JSON, by_extension};
use crate::condition::{Document, Types};
use crate::corpus::Corpus;
use crate::job::conditions;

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

    pub fn read(&self, context: &Context, paths: &[PathBuf]) -> anyhow::Result<Vec<Document>> {
        conditions::read(&context.corpus(paths), &self.types(), &context.remarks())
    }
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

    /// Whether the output is a brat folder, and not lines.
    pub fn is_folder(&self, context: &Context) -> bool {
        context.output_path().is_some() && !self.is_json(context)
    }

    /// See [`conditions::write_folder`] for `sources`.
    pub fn write(
        &self,
        context: &mut Context,
        documents: Vec<Document>,
        types: &TypeArgs,
        sources: (&Corpus, bool),
    ) -> anyhow::Result<()> {
        let is_json = self.is_json(context);
        match (!is_json).then(|| context.folder()).flatten() {
            Some(folder) => conditions::write_folder(&folder, documents, &types.types(), sources, &context.remarks()),
            None => documents.iter().try_for_each(|document| context.write_text(&conditions::lines(document, is_json))),
        }
    }
}
