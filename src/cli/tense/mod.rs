mod shifts;

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::Context;
use super::flags::own_copy;
use crate::corpus::Location;
use crate::tense::{self, Class, Clause, Input, Language, Sentence, TextParser};
use crate::tree::Tree;

/// Find the tense of clauses, and how it shifts across discourse relations
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// CoNLL-U, Penn trees, derivations or raw text [default: standard input]
    files: Vec<PathBuf>,
    /// The form of the input [default: told from each file; a folder's .txt files are read only with `text`]
    #[arg(long, value_enum, value_name = "FORMAT")]
    from: Option<Input>,
    /// Give every clause, not only each sentence's main one
    #[arg(long)]
    clauses: bool,
    /// Print one JSON object for each sentence
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Subcommand)]
enum Command {
    Shifts(shifts::Args),
}

#[derive(clap::Args)]
pub struct Reading {
    /// The words that mark tense: a changed copy of grammars/english-tense.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: crate::cli::flags::ParserArgs,
}

impl Reading {
    /// Lends the word lists and a parser of raw text.
    pub fn with<T>(
        &self,
        context: &mut Context,
        work: impl FnOnce(&mut Context, &Language, &TextParser) -> T,
    ) -> anyhow::Result<T> {
        let language = own_copy(context, self.rules.as_ref(), Language::parse)?;
        Ok(work(context, language.as_ref().unwrap_or_else(|| Language::english()), &self.parser()))
    }

    /// The model is loaded when the first raw text comes.
    #[cfg(feature = "neural")]
    fn parser(&self) -> impl Fn(&str) -> Result<Vec<Tree>, String> {
        let models = self.model.models(crate::job::Models::default());
        move |text| {
            let parser =
                models.parser().map_err(|error| format!("this is raw text, which needs the parser: {error:#}"))?;
            let sentences = crate::text::Tokenizer::english().sentences(text);
            let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
            let analyses = parser.parse(&words).map_err(|error| error.to_string())?;
            Ok(analyses.into_iter().flatten().map(|analysis| analysis.derivation).collect())
        }
    }

    #[cfg(not(feature = "neural"))]
    fn parser(&self) -> impl Fn(&str) -> Result<Vec<Tree>, String> {
        |_| Err("this is raw text, which needs a build with the `neural` feature".to_owned())
    }
}

#[derive(Serialize)]
struct ClauseJson<'a> {
    tense: Option<&'static str>,
    perfect: bool,
    progressive: bool,
    class: Class,
    head: usize,
    words: Vec<&'a str>,
    positions: &'a [usize],
}

#[derive(Serialize)]
struct SentenceJson<'a> {
    #[serde(flatten)]
    main: ClauseJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent_id: Option<&'a str>,
    file: &'a str,
    line: Option<usize>,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    clauses: Option<Vec<ClauseJson<'a>>>,
}

impl<'a> ClauseJson<'a> {
    fn new(sentence: &'a Sentence, Clause { head, class, verbs }: &'a Clause) -> Self {
        Self {
            tense: class.tense().map(|tense| tense.name()),
            perfect: class.is_perfect(),
            progressive: class.is_progressive(),
            class: *class,
            head: *head,
            words: verbs.iter().map(|&position| sentence.word(position)).collect(),
            positions: verbs,
        }
    }
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        if let Some(Command::Shifts(args)) = self.command {
            return args.run(context);
        }
        let corpus = context.corpus(&self.files);
        Ok(self.reading.with(context, |context, language, parser| {
            tense::map_sentences(&corpus, self.from, language, parser, |read| match context.ok(read) {
                Some((place, sentence)) => self.write(context, &place, &sentence),
                None => Ok(()),
            })
        })??)
    }

    fn write(&self, out: &mut Context, place: &Location, sentence: &Sentence) -> io::Result<()> {
        let (main, text) = (sentence.main_clause(), sentence.text());
        if self.json {
            let clauses =
                self.clauses.then(|| sentence.clauses().map(|clause| ClauseJson::new(sentence, clause)).collect());
            let (main, sent_id) = (ClauseJson::new(sentence, &main), sentence.id.as_deref());
            return out.write_json(&SentenceJson { main, sent_id, file: &place.file, line: place.line, text, clauses });
        }
        if !self.clauses {
            return writeln!(out, "{}\t{}\t{text}", main.class, sentence.verbs(&main));
        }
        writeln!(out, "{text}")?;
        sentence.clauses().try_for_each(|clause| writeln!(out, "  {}: {}", clause.class, sentence.verbs(clause)))
    }
}
