use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::destination::{Destination, relative_path};
use super::{format_named, load_scheme, place};
use crate::cli::Context;
use crate::corpus::{self, Location};
use crate::discourse::{self, Conversion, Document, Format, Heads};

const N_LOSSES_SHOWN: usize = 3;

/// Write documents in another format or scheme, and say what that loses
///
/// With -o and a folder, each document gets a file of its own there.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// scidtb, rs3, rs4, dis, dis-binary, rsd, tsv, edus, tok, conllu, rels, tok-2023, conllu-2023, rels-2023, rels-13
    /// [default: by the output's extension]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// How to attach the nuclei of a multinuclear relation: star, chain or hirao
    #[arg(long, default_value = "star", value_name = "WAY")]
    heads: Heads,
    /// How the input attaches them
    #[arg(long, default_value = "star", value_name = "WAY")]
    from_heads: Heads,
    /// Map the relations to this scheme: a name or a file
    #[arg(long, value_name = "SCHEME")]
    relabel: Option<String>,
    /// The input's scheme [default: recognised from the labels]
    #[arg(long)]
    scheme: Option<String>,
    /// Write afresh even a file that is already in the format
    #[arg(long)]
    tidy: bool,
    /// Name every document that loses something, not only the first few
    #[arg(long)]
    all_losses: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let to =
            self.to.or(context.output_path().and_then(format_named)).context("name the format to write with --to")?;
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let (scheme, target_scheme, heads) = (scheme.as_ref(), target.as_ref(), (self.from_heads, self.heads));
        let conversion = Conversion { format: to, scheme, target_scheme, heads, tidy: self.tidy };
        let is_folder = context.output_path().is_some_and(|path| self.is_folder(path));
        let (mut destination, corpus) = (Destination::new(context, is_folder, to), context.corpus(&self.files));
        let path_of = |document: &Document| relative_path(&self.files, document, to.extension());
        discourse::map_documents(
            &corpus.before_shard(),
            |document| path_of(&document),
            |path| {
                path.into_iter().for_each(|path| destination.follow(path));
                anyhow::Ok(())
            },
        )?;
        let convert = |document: Document| {
            let (path, place) = (path_of(&document), place(&document));
            let source = PathBuf::from(&document.file);
            let (text, losses) = conversion.apply(document).map_err(|error| Location::file(&place[..]).error(error))?;
            Ok::<_, corpus::Error>((source, path, place, text, losses))
        };
        let mut notes = BTreeMap::<_, Vec<_>>::new();
        context.allow_replacing_input(true);
        discourse::map_documents(&corpus, convert, |converted| {
            let Some((source, path, place, text, losses)) = context.ok(converted.flatten()) else { return Ok(()) };
            losses
                .iter()
                .for_each(|loss| notes.entry(loss.what).or_default().push(format!("{place}: {} loses {loss}", to)));
            if !losses.is_empty() {
                context.allow_replacing_input(false);
            }
            destination.write(context, (&place, &path), &text, losses.is_empty().then_some(&source))
        })?;
        if destination.has_started() {
            context.flush()?;
        }
        for (what, notes) in notes {
            let n_shown = if self.all_losses { notes.len() } else { notes.len().min(N_LOSSES_SHOWN) };
            notes[..n_shown].iter().for_each(|note| context.note(note));
            if n_shown < notes.len() {
                context.note(format_args!(
                    "{} more documents lose {what}; --all-losses names them",
                    notes.len() - n_shown
                ));
            }
        }
        Ok(())
    }

    /// A new path is a folder if it ends in a slash, or has no extension and is to take several documents.
    fn is_folder(&self, output: &Path) -> bool {
        let is_collection = |path: &PathBuf| {
            let name = path.to_string_lossy();
            path.is_dir()
                || corpus::has_extension(&name, &["zip"])
                || Format::detect(&name, "").is_some_and(|format| !format.holds_trees())
        };
        let takes_several = self.files.len() > 1 || self.files.iter().any(is_collection);
        output.is_dir()
            || output.to_string_lossy().ends_with(std::path::is_separator)
            || !output.exists() && output.extension().is_none() && takes_several
    }
}
