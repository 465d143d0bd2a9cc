use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::anyhow;

use super::destination::{Destination, relative_path};
use super::{format_named, load_scheme, place};
use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::corpus::{self, Chunk};
use crate::discourse::{Document, Format, Scheme};
use crate::discourse_parser::{Input, Parser, holds_input};

/// Parse English or Japanese text into discourse trees
///
/// English text is divided into units and gives one tree a file; Japanese has one for each paragraph. A discourse file
/// keeps its units and gets new arcs. With -o DIR each document is written to a file of its own there.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of plain text or in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens and blank lines between documents
    #[arg(long)]
    tokenized: bool,
    /// Make a document of each paragraph, not of each file
    #[arg(long)]
    paragraphs: bool,
    /// scidtb, tsv, rsd, rs3, dis, or another format of `discourse convert` [default: by the output's extension, or else scidtb]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Map the relations to this scheme, such as genia: a name or a file
    #[arg(long, visible_alias = "scheme", value_name = "SCHEME")]
    relabel: Option<String>,
    /// A file from `train discourse`, instead of the built-in model
    #[arg(long, value_name = "FILE", env = "TREEFORM_DISCOURSE")]
    model: Option<PathBuf>,
    /// A file from `train segmenter`, to divide text in place of the model
    #[arg(long, value_name = "FILE")]
    segmenter: Option<PathBuf>,
    #[command(flatten)]
    encoder: EncoderArgs,
    #[cfg(feature = "japanese")]
    #[command(flatten)]
    japanese: japanese::Args,
}

/// The parsing of one document, with the tools that it needs loaded.
type Job<'a> = Box<dyn FnOnce() -> anyhow::Result<Document> + Send + 'a>;

/// Each is loaded when the first document needs it.
#[derive(Default)]
struct Tools {
    english: OnceLock<(Parser, Option<Parser>)>,
    #[cfg(feature = "japanese")]
    japanese: OnceLock<japanese::Tools>,
}

pub(super) fn once<T, E>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    cell.get().map_or_else(|| load().map(|loaded| cell.get_or_init(|| loaded)), Ok)
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, tools) = (load_scheme(context, self.relabel.as_deref())?, Tools::default());
        let named = context.output_path().and_then(format_named);
        let to = self.to.or(named).unwrap_or(Format::Scidtb);
        let is_folder = context.output_path().is_some_and(|path| path.is_dir() || !path.exists() && named.is_none());
        let mut destination = Destination::new(context, is_folder, to);
        let corpus = context.corpus(&self.files).with_filter(holds_input);
        let read = |file: Chunk| Input::read(&file, self.tokenized, self.paragraphs);
        corpus.before_shard().map_chunks(corpus::whole_file, read, |inputs| {
            inputs.iter().flatten().flatten().for_each(|input| destination.follow(self.path(input.document(), to)));
            anyhow::Ok(())
        })?;
        corpus::map_in_order(
            |send| {
                corpus.map_chunks(corpus::whole_file, read, |inputs| {
                    inputs.unwrap_or_else(|error| vec![Err(error)]).into_iter().try_for_each(|input| match input {
                        Ok(input) => send(self.job(input, &tools, scheme.as_ref())?),
                        Err(error) => send(Box::new(|| Err(error.into()))),
                    })
                })
            },
            |job: Job| job().map(|document| (to.write(&document), document)),
            |parsed| {
                let Some((text, document)) = context.ok(parsed) else { return anyhow::Ok(()) };
                Ok(destination.write(context, (&place(&document), &self.path(&document, to)), &text, None)?)
            },
        )
    }

    fn job<'a>(&self, input: Input, tools: &'a Tools, scheme: Option<&'a Scheme>) -> anyhow::Result<Job<'a>> {
        if input.is_japanese() {
            #[cfg(feature = "japanese")]
            return Ok(once(&tools.japanese, || self.japanese.load())?.job(input.into_document(), scheme));
            #[cfg(not(feature = "japanese"))]
            anyhow::bail!("this treeform was built without the feature `japanese`");
        }
        let (parser, segmenter) = once(&tools.english, || {
            let load = |path: Option<&Path>| Parser::load(path, &self.encoder.hub());
            let parser = load(self.model.as_deref())?;
            parser.check(scheme)?;
            anyhow::Ok((parser, self.segmenter.as_deref().map(|path| load(Some(path))).transpose()?))
        })?;
        let place = place(input.document());
        let parse = move || parser.parse_input(input, segmenter.as_ref(), scheme);
        Ok(Box::new(move || parse().map_err(|error| anyhow!("{place}: {error}"))))
    }

    /// A file that is already in the output's format keeps its name.
    fn path(&self, document: &Document, to: Format) -> PathBuf {
        let mut path = relative_path(&self.files, document, to.extension());
        let own_name = Path::new(corpus::without_gz(&document.file)).file_name();
        let is_whole_file = crate::discourse::stem(&document.file) == document.name && !document.file.starts_with('<');
        if let Some(name) = own_name.filter(|_| is_whole_file && document.format() == Some(to)) {
            path.set_file_name(name);
        }
        path
    }
}

#[cfg(feature = "japanese")]
mod japanese {
    use std::path::PathBuf;

    use super::Job;
    use crate::corpus;
    use crate::discourse::{Document, Mapping, Scheme};
    use crate::discourse_parser::japanese::{self, Cues};
    use crate::text::japanese::Analyzer;

    #[derive(clap::Args)]
    #[group(id = "japanese")]
    pub struct Args {
        /// The folder of IPADIC's source files, for Japanese [default: $TREEFORM_IPADIC, or Debian's]
        #[arg(long, value_name = "DIR")]
        dictionary: Option<PathBuf>,
        /// The cues for Japanese: a changed copy of grammars/japanese-discourse.toml
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
    }

    pub struct Tools(Analyzer, Option<Cues>);

    impl Args {
        pub fn load(&self) -> anyhow::Result<Tools> {
            let read = |path: &PathBuf| corpus::from_toml(&path.to_string_lossy(), &corpus::read_text(path, None)?);
            let cues = self.rules.as_ref().map(read).transpose()?;
            Ok(Tools(Analyzer::load(self.dictionary.as_deref())?, cues))
        }
    }

    impl Tools {
        pub fn job<'a>(&'a self, mut document: Document, scheme: Option<&'a Scheme>) -> Job<'a> {
            Box::new(move || {
                japanese::parse(&mut document, self.1.as_ref().unwrap_or_else(|| Cues::built_in()), &self.0);
                if let Some(scheme) = scheme {
                    Mapping::for_documents([&document], Scheme::named("japanese"), scheme)?.convert(&mut document);
                }
                Ok(document)
            })
        }
    }
}
