mod check;
mod convert;
#[cfg(feature = "neural")]
mod parse;
mod rules;
mod schemes;
#[cfg(feature = "neural")]
mod segment;
mod stats;

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Context;
use crate::discourse::{self, Document, Scheme};

/// Parse text into discourse trees; convert, check and count discourse treebanks
#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "neural")]
    Segment(segment::Args),
    #[cfg(feature = "neural")]
    Parse(parse::Args),
    Rules(rules::Args),
    Convert(convert::Args),
    Check(check::Args),
    Stats(stats::Args),
    Schemes(schemes::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "neural")]
            Self::Segment(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Parse(args) => args.run(context),
            Self::Rules(args) => args.run(context),
            Self::Convert(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Stats(args) => args.run(context),
            Self::Schemes(args) => args.run(context),
        }
    }
}

/// Gives each document that can be read to `visit`, and reports the others.
fn for_each_document(context: &mut Context, paths: &[PathBuf], mut visit: impl FnMut(Document)) {
    let Ok(()) = discourse::map_documents(&context.corpus(paths), std::convert::identity, |document| {
        context.ok(document).into_iter().for_each(&mut visit);
        Ok::<_, Infallible>(())
    });
}

pub(super) fn read_documents(context: &mut Context, paths: &[PathBuf]) -> Vec<Document> {
    let mut documents = Vec::new();
    for_each_document(context, paths, |document| documents.push(document));
    documents
}

/// A built-in scheme by its name, or the user's by its path.
pub(super) fn load_scheme(context: &Context, name: Option<&str>) -> anyhow::Result<Option<Scheme>> {
    let Some(name) = name else { return Ok(None) };
    match Scheme::named(name) {
        Some(scheme) => Ok(Some(scheme.clone())),
        None if Path::new(name).exists() => Ok(Some(Scheme::parse(name, &context.read_text(Path::new(name))?)?)),
        None => {
            let names: Vec<&str> = Scheme::built_in().iter().map(|scheme| &scheme.name[..]).collect();
            bail!("`{name}` is neither a file nor one of the schemes {}", names.join(", "))
        }
    }
}

/// The file, and the document's name if the file may hold others.
pub(super) fn place(document: &Document) -> String {
    match document.file.contains(&document.name) {
        true => document.file.clone(),
        false => format!("{} ({})", document.file, document.name),
    }
}
