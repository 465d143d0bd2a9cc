use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::{format_named, load_scheme};
use crate::cli::Context;
use crate::discourse::{Conversion, Format, Heads};
use crate::job::discourse::Destination;
use crate::{corpus, job};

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
        // An extension does not tell DISRPT's layouts apart, so a file that is rewritten keeps its own.
        let rewritten =
            context.output_path().filter(|path| self.files.iter().any(|file| corpus::is_same_file(file, path)));
        let own =
            rewritten.and_then(|path| Format::detect(&path.to_string_lossy(), &context.corpus(&[path.into()]).head()?));
        let named = context.output_path().and_then(format_named);
        let own = own.filter(|own| named.is_some_and(|named| named.extension() == own.extension()));
        let to = self.to.or(own).or(named).context("name the format to write with --to")?;
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let (scheme, target_scheme, heads) = (scheme.as_ref(), target.as_ref(), (self.from_heads, self.heads));
        let conversion = Conversion { format: to, scheme, target_scheme, heads, tidy: self.tidy };
        let is_folder = context.output_path().is_some_and(|path| self.is_folder(path));
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        let folder = is_folder.then(|| context.folder()).flatten();
        context.allow_replacing_input(true);
        let stream = &mut |text: &str| context.write_text(text);
        let losses =
            job::discourse::convert(&corpus, conversion, self.all_losses, Destination::new(folder, stream), &remarks)?;
        context.allow_replacing_input(losses.is_lossless);
        losses.notes.iter().try_for_each(|note| context.summarise(note, false))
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
