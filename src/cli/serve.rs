use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, ensure};

use super::Context;
use super::conditions::{ToolArgs, TypeArgs};
use super::discourse::load_scheme;
use super::flags::{EncoderArgs, GrammarArgs};
use crate::condition::detect::{self, Detector};
use crate::discourse::Format;
use crate::job::Models;
use crate::parser;
use crate::workbench::{Folder, Server, Settings, Workbench};

/// Annotate, compare annotators and explore trees in the browser
///
/// Every change is saved at once, in the file's own format. The printed address holds a key, and works only on this
/// machine.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to work in; nothing outside it is read or written
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// The port on 127.0.0.1, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 7340)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The relations of all discourse files: a scheme's name or file [default: by each file's header or labels]
    #[arg(long)]
    scheme: Option<String>,
    /// The format in which raw text is annotated: scidtb, tsv, rsd, rs3, rs4 or dis
    #[arg(long, value_name = "FORMAT", default_value = "scidtb")]
    to: Format,
    /// The sentence parser: default; fast, which needs no download; or a file from `train parser`
    #[arg(long, value_name = "MODEL", default_value = "default", env = "TREEFORM_PARSER")]
    parser_model: parser::Model,
    /// A file from `train discourse` or `train japanese`; or, for Japanese with no download, fast
    #[arg(long, value_name = "MODEL", env = "TREEFORM_DISCOURSE")]
    discourse_model: Option<PathBuf>,
    /// The detector of conditions: default; fast, which needs no download; or a file from `train conditions`
    #[arg(long, value_name = "MODEL")]
    condition_model: Option<PathBuf>,
    /// The parser of the built-in English detector of conditions: fast, default or a file [default: fast]
    #[arg(long, value_name = "MODEL")]
    condition_parser: Option<parser::Model>,
    #[command(flatten)]
    encoder: EncoderArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (path, port, opens) = (self.folder.clone(), self.port, !self.no_open && context.writes_to_terminal());
        let folder =
            Folder::open(&path, context.encoding()).with_context(|| format!("cannot serve {}", path.display()))?;
        let settings = self.settings(context)?;
        let server = Server::bind(port, &folder)
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        writeln!(context, "{}", server.address()?)?;
        context.finish()?;
        context.note(format_args!("serving {}; Ctrl+C stops", path.display()));
        if opens && let Err(error) = server.entrance().and_then(open::that_detached) {
            context.note(format_args!("open the address in a browser; none could be started: {error}"));
        }
        Ok(server.run(Workbench::new(folder, settings))?)
    }

    fn settings(self, context: &Context) -> anyhow::Result<Settings> {
        ensure!(self.to.holds_trees(), "--to {} cannot hold a tree", self.to);
        let models = Models {
            parser: self.parser_model,
            fast_parser_option: "`--parser-model fast`",
            discourse_parser: self.discourse_model,
            hub: self.encoder.hub(),
            dictionary: self.tools.dictionary.clone(),
            ..self.grammar.models()?
        };
        let detector = self.condition_model.map(|path| detect::Model::named(&path, &models.hub)).transpose()?;
        let detector = Detector::new(detector.unwrap_or(detect::Model::BuiltIn), self.tools.tools(context)?);
        Ok(Settings {
            scheme: load_scheme(context, self.scheme.as_deref())?,
            format: self.to,
            types: self.types.types(),
            detector: detector.with_english(self.condition_parser, None)?.with_hub(self.encoder.hub()),
            models,
        })
    }
}
