use std::path::PathBuf;

use clap::Arg;

use super::training::{TrainingArgs, check_sources};
use crate::cli::Context;
use crate::corpus::Corpus;
use crate::job::{self, Models};
use crate::neural::Schedule;
use crate::parser::Model;
use crate::parser::heads::{Head, Penn, Trainer, Ud};
use crate::parser::train::Makers;
use crate::{traces, ud};

fn refused(flag: Arg) -> Arg {
    flag.hide(true).value_parser(|_: &str| Err::<String, _>("a head leaves the parser's encoder as it is"))
}

#[derive(clap::Args)]
#[expect(clippy::duplicated_attributes, reason = "each refuses another flag")]
#[command(mut_arg("rank", refused), mut_arg("freeze", refused), mut_arg("rate", refused))]
#[command(mut_arg("shape", |flag| flag.help("The layers between the encoder and the head, such as 2x256")))]
#[command(mut_arg("encoder", |flag| flag.help("A folder with the parser's pretrained encoder")))]
pub struct Args {
    /// Files, folders or archives of the treebank [default: standard input]
    files: Vec<PathBuf>,
    /// Sentences to score the head on while it is trained
    #[arg(long, num_args = 1.., requires = "files", value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// The parser whose encoder the head reads: default, fast, or a file from `train parser`
    #[arg(long, value_name = "MODEL", default_value = "default", env = "TREEFORM_PARSER")]
    parser: Model,
    /// Your copy of the rules, as `treeform grammar ud` or `treeform grammar penn` writes it
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn train_ud(self, context: &mut Context) -> anyhow::Result<()> {
        let (own, remarks) = (self.grammar.as_deref().map(ud::Grammar::load).transpose()?, context.remarks());
        let read = |corpus: &Corpus| job::ud_sentences(corpus, &remarks);
        self.train::<Ud>(context, &own.unwrap_or_default(), read, read)
    }

    pub fn train_penn(self, context: &mut Context) -> anyhow::Result<()> {
        let style = self.grammar.as_deref().map(traces::Style::load).transpose()?.unwrap_or_default();
        let (makers, remarks) = (Makers::english()?, context.remarks());
        let read = |corpus: &Corpus| job::prepared_penn_trees(corpus, (&style, &makers), &remarks);
        self.train::<Penn>(context, &style, read, |corpus| job::penn_trees(corpus, &remarks))
    }

    fn train<H: Head>(
        self,
        context: &mut Context,
        rules: &H::Rules,
        read: impl Fn(&Corpus) -> anyhow::Result<Vec<H::Sentence>>,
        read_development: impl Fn(&Corpus) -> anyhow::Result<Vec<H::Sentence>>,
    ) -> anyhow::Result<()> {
        check_sources(self.files.iter().chain(&self.dev))?;
        let schedule =
            Schedule { n_epochs: 15, batch_size: 700, head_rate: 1.5e-3, dropout: 0.15, ..Schedule::default() };
        let mut training = self.training.with_built_in(H::BUILT_IN).begin(context, "", 0, schedule)?;
        let sentences = read(&context.corpus(&self.files))?;
        let development = if self.dev.is_empty() { Vec::new() } else { read_development(&context.corpus(&self.dev))? };
        context.remarks().note(format_args!("training on {} sentences", sentences.len()));

        let models = Models { parser: self.parser, hub: std::mem::take(&mut training.hub), ..Models::default() };
        let start = (&training.start, training.schedule.seed);
        let (trainer, examples, weights) =
            Trainer::<H>::new((models.parser()?, rules), &sentences, development, start)?;
        training.run(&trainer, &examples, &weights)?;
        training.finish(&trainer.model(models.parser.name().into(), &weights)?)
    }
}
