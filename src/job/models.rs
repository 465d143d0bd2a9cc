//! The grammar and the models that jobs share, each loaded when it is first needed.

use std::path::PathBuf;
#[cfg(any(feature = "neural", feature = "japanese"))]
use std::sync::{Mutex, OnceLock, PoisonError};

#[cfg(any(feature = "neural", feature = "japanese"))]
use super::Result;
#[cfg(feature = "neural")]
use super::Wanted;
use super::language::LanguageCheck;
#[cfg(feature = "japanese")]
use crate::discourse_parser::japanese::Cues;
use crate::gcg::Grammar;
#[cfg(feature = "neural")]
use crate::parser::heads::{Annotator, Penn, Ud};
#[cfg(feature = "japanese")]
use crate::text::japanese::Analyzer;
#[cfg(feature = "neural")]
use crate::{discourse_parser, neural, parser};
use crate::{traces, ud};

/// A model or a dictionary that cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub String);

/// Which models to use; by default the built-in ones. Any number of threads may share them.
///
/// Loading uses rayon's pool, so a job first asks for a model on the thread that feeds the pool.
pub struct Models {
    pub grammar: Grammar,
    pub ud_grammar: ud::Grammar,
    pub penn_style: traces::Style,
    #[cfg(feature = "neural")]
    pub parser: parser::Model,
    /// How the user would choose the parser that needs no download.
    pub fast_parser_option: &'static str,
    /// Whether the built-in models also take text that is plainly not English.
    pub any_language: bool,
    /// A file from `train discourse`. For Japanese it may also be one from `train japanese`, or `fast`.
    pub discourse_parser: Option<PathBuf>,
    /// A file from `train segmenter`, which divides text in place of the discourse parser.
    pub segmenter: Option<PathBuf>,
    #[cfg(feature = "neural")]
    pub hub: neural::Hub,
    /// The folder of IPADIC's source files.
    pub dictionary: Option<PathBuf>,
    #[cfg(feature = "japanese")]
    pub cues: Option<Cues>,
    pub loaded: Loaded,
}

/// The models that have been asked for so far.
#[derive(Default)]
pub struct Loaded {
    #[cfg(feature = "neural")]
    parser: Lazy<parser::Parser>,
    #[cfg(feature = "neural")]
    penn_head: Lazy<Annotator<Penn>>,
    #[cfg(feature = "neural")]
    ud_head: Lazy<Annotator<Ud>>,
    #[cfg(feature = "neural")]
    discourse_parser: Lazy<discourse_parser::Parser>,
    #[cfg(feature = "neural")]
    segmenter: Lazy<discourse_parser::Parser>,
    #[cfg(feature = "japanese")]
    analyzer: Lazy<Analyzer>,
    #[cfg(all(feature = "neural", feature = "japanese"))]
    japanese: Lazy<Japanese>,
}

/// What parses Japanese discourse.
#[cfg(all(feature = "neural", feature = "japanese"))]
pub(super) enum Japanese {
    Cues,
    Network(Box<crate::japanese::Network>),
    /// The user's own discourse parser.
    Parser,
}

impl Default for Models {
    fn default() -> Self {
        Self {
            grammar: Grammar::english().clone(),
            ud_grammar: ud::Grammar::default(),
            penn_style: traces::Style::default(),
            #[cfg(feature = "neural")]
            parser: parser::Model::default(),
            fast_parser_option: "the model `fast`",
            any_language: false,
            discourse_parser: None,
            segmenter: None,
            #[cfg(feature = "neural")]
            hub: neural::Hub::default(),
            dictionary: None,
            #[cfg(feature = "japanese")]
            cues: None,
            loaded: Loaded::default(),
        }
    }
}

impl Models {
    /// For text that goes to the parser. A user's own model may be for any language.
    pub(super) fn language_check(&self) -> LanguageCheck {
        #[cfg(feature = "neural")]
        let is_built_in = !matches!(self.parser, parser::Model::File(_));
        #[cfg(not(feature = "neural"))]
        let is_built_in = false;
        LanguageCheck::new(is_built_in && !self.any_language, None)
    }
}

#[cfg(feature = "neural")]
impl Models {
    pub fn parser(&self) -> Result<&parser::Parser> {
        self.loaded.parser.get(|| {
            parser::Parser::load(&self.parser, &self.grammar, &self.hub).map_err(|error| match error {
                neural::Error::Download { .. } => {
                    format!("{error}\nor parse with {}, which needs no download", self.fast_parser_option)
                }
                error => error.to_string(),
            })
        })
    }

    /// What to ask the parser for, with the heads that it takes.
    pub fn request(&self, n_best: usize, wanted: Wanted) -> Result<parser::Request<'_>> {
        let parser = self.parser()?;
        let penn = wanted.penn.then(|| self.loaded.penn_head.get(|| Annotator::load(&self.parser, parser)));
        let ud = wanted.ud.then(|| self.loaded.ud_head.get(|| Annotator::load(&self.parser, parser)));
        Ok(parser::Request {
            n_best,
            penn: penn.transpose()?.map(|head| (head, &self.penn_style)),
            ud: ud.transpose()?.map(|head| (head, &self.ud_grammar)),
        })
    }

    /// Those of the wanted heads that the parser has. A built-in one has all.
    pub fn available(&self, wanted: Wanted) -> Wanted {
        let is_built_in = !matches!(self.parser, parser::Model::File(_));
        let has = |penn, ud| is_built_in || self.request(1, Wanted { penn, ud }).is_ok();
        Wanted { penn: wanted.penn && has(true, false), ud: wanted.ud && has(false, true) }
    }

    pub fn discourse_parser(&self) -> Result<&discourse_parser::Parser> {
        anyhow::ensure!(!self.has_fast_discourse(), "the discourse model `fast` is only for Japanese");
        self.loaded.discourse_parser.get(|| discourse_parser::Parser::load(self.discourse_file(), &self.hub))
    }

    /// The user's own model of discourse, if one was chosen.
    pub(super) fn discourse_file(&self) -> Option<&std::path::Path> {
        self.discourse_parser.as_deref().filter(|&name| name != "default" && name != "fast")
    }

    pub(super) fn has_own_discourse(&self) -> bool {
        self.segmenter.is_some() || self.discourse_file().is_some()
    }

    fn has_fast_discourse(&self) -> bool {
        self.discourse_parser.as_ref().is_some_and(|name| name == "fast")
    }

    /// The segmenter, if one stands in for the discourse parser's own.
    pub fn segmenter(&self) -> Result<Option<&discourse_parser::Parser>> {
        let load = |path| self.loaded.segmenter.get(|| discourse_parser::Parser::load(Some(path), &self.hub));
        self.segmenter.as_deref().map(load).transpose()
    }
}

#[cfg(feature = "japanese")]
impl Models {
    pub fn analyzer(&self) -> Result<&Analyzer> {
        self.loaded.analyzer.get(|| Analyzer::load(self.dictionary.as_deref()))
    }

    pub fn cues(&self) -> &Cues {
        self.cues.as_ref().unwrap_or_else(|| Cues::built_in())
    }

    #[cfg(feature = "neural")]
    pub(super) fn japanese(&self) -> Result<&Japanese> {
        use crate::japanese::{KIND, Network, explain};

        self.loaded.japanese.get(|| {
            let network = match self.discourse_file().map(neural::ModelFile::read_any).transpose()? {
                None if self.has_fast_discourse() => return Ok(Japanese::Cues),
                None => {
                    // A missing dictionary is told before the download.
                    self.analyzer()?;
                    Network::built_in(&self.hub).map_err(|error| ModelError(explain(error)))?
                }
                Some(file) if file.is_of(KIND) => Network::open(file, &self.hub)?,
                Some(_) => return Ok(Japanese::Parser),
            };
            anyhow::ensure!(network.knows_clauses(), "this model was trained on no clauses, only on conditions");
            Ok(Japanese::Network(network.into()))
        })
    }
}

/// A failure is not kept, so that a download can be tried again.
#[cfg(any(feature = "neural", feature = "japanese"))]
struct Lazy<T> {
    model: OnceLock<T>,
    loading: Mutex<()>,
}

#[cfg(any(feature = "neural", feature = "japanese"))]
impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { model: OnceLock::new(), loading: Mutex::default() }
    }
}

#[cfg(any(feature = "neural", feature = "japanese"))]
impl<T> Lazy<T> {
    fn get<E: ToString>(&self, load: impl FnOnce() -> Result<T, E>) -> Result<&T> {
        let _loading = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let model = load().map_err(|error| ModelError(error.to_string()))?;
        Ok(self.model.get_or_init(|| model))
    }
}
