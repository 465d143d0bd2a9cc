use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::Context;
use super::deps::GraphFormat;
use super::flags::{GrammarArgs, JSON, ParserArgs, by_extension, own_copy};
use crate::gcg::Graph;
use crate::parser::{Analysis, Fragment, MAX_N_BEST, MAX_WORDS, Parser};
use crate::text::{self, Sentence, Tokenizer};
use crate::{corpus, neural, penn};

/// A few dozen sentences: enough to fill a batch, and few enough to share a short file among threads.
const CHUNK_BYTES: usize = 4 << 10;
/// How many sentences without a whole derivation are named one by one.
const MAX_NOTES: usize = 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One derivation a line
    Derivation,
    /// The sentence, then one arc a line
    Table,
    /// One object a line, with the arcs, the derivation, its confidence and the tokens' offsets
    Json,
    /// CoNLL-U with the graph in DEPS
    Conllu,
}

/// Parse English text into derivations or dependencies
///
/// A sentence with no whole derivation becomes FRAGMENTS over well-typed pieces, and is named on standard error.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of plain text [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens
    #[arg(long)]
    tokenized: bool,
    /// How to split text: a changed copy of grammars/english-tokens.toml
    #[arg(long, value_name = "FILE", conflicts_with = "tokenized")]
    rules: Option<PathBuf>,
    /// The form of the output [default: by the output's extension, or else derivation]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Give up to N analyses of each sentence, best first, each with its confidence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_N_BEST as i64))]
    nbest: Option<u8>,
    #[command(flatten)]
    model: ParserArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

/// An analysis as it is printed.
#[derive(Default, Serialize)]
struct Reading {
    #[serde(flatten)]
    graph: Graph,
    derivation: String,
    confidence: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fragments: Vec<Fragment>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    best: &'a Reading,
    offsets: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    alternatives: &'a [Reading],
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, Format::Json), (&["conllu"], Format::Conllu)]);
        let to = self.json.then_some(Format::Json).or(self.to).or(implied).unwrap_or(Format::Derivation);
        let own_tokenizer: Option<Tokenizer> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let tokenizer = (!self.tokenized).then(|| own_tokenizer.as_ref().unwrap_or_else(|| Tokenizer::english()));
        let parser = self.model.load(self.grammar.load()?)?;
        let corpus = context.corpus(&self.files).with_chunk_bytes(CHUNK_BYTES);
        let (mut n_sentences, mut n_fragmented) = (0, 0);
        let work = |sentences: &[Sentence]| self.read(&parser, sentences, to).map_err(anyhow::Error::from);
        text::map_sentences(&corpus, tokenizer, work, |parsed| {
            let Some((sentence, readings)) = context.ok(parsed) else { return Ok(()) };
            n_sentences += 1;
            if !readings[0].fragments.is_empty() {
                n_fragmented += 1;
                if n_fragmented <= MAX_NOTES {
                    context.note(format_args!("sentence {n_sentences}: {}", why(&readings[0].fragments, &sentence)));
                }
            }
            Ok(self.write(context, &sentence, &readings, to)?)
        })?;
        if n_fragmented > MAX_NOTES {
            context.note(format_args!("{n_fragmented} of {n_sentences} sentences have no whole derivation"));
        }
        Ok(())
    }

    /// At least one reading for each sentence.
    fn read(&self, parser: &Parser, sentences: &[Sentence], to: Format) -> neural::Result<Vec<Vec<Reading>>> {
        let reading = |analysis: &Analysis| Reading {
            graph: if to == Format::Derivation { Graph::default() } else { parser.dependencies(analysis) },
            derivation: penn::to_string(&analysis.derivation),
            confidence: analysis.confidence,
            fragments: analysis.fragments(),
        };
        let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
        let readings = parser.parse_n_best(&words, self.nbest.unwrap_or(1).into())?.into_iter().map(|analyses| {
            if analyses.is_empty() { vec![Reading::default()] } else { analyses.iter().map(reading).collect() }
        });
        Ok(readings.collect())
    }

    fn write(&self, out: &mut Context, sentence: &Sentence, readings: &[Reading], to: Format) -> std::io::Result<()> {
        let format = match (to, self.nbest) {
            (Format::Derivation, None) => return writeln!(out, "{}", readings[0].derivation),
            (Format::Derivation, Some(_)) => {
                readings.iter().try_for_each(|one| writeln!(out, "{:.3e}\t{}", one.confidence, one.derivation))?;
                return writeln!(out);
            }
            (Format::Json, _) => {
                let offsets = sentence.tokens.iter().map(|token| [token.chars.start, token.chars.end]).collect();
                return out.write_json(&Record { best: &readings[0], offsets, alternatives: &readings[1..] });
            }
            (Format::Table, _) => GraphFormat::Table,
            (Format::Conllu, _) => GraphFormat::Conllu,
        };
        for (rank, reading) in (1..).zip(readings) {
            if self.nbest.is_some() && !sentence.tokens.is_empty() {
                writeln!(out, "# rank = {rank}\n# confidence = {:.3e}", reading.confidence)?;
            }
            out.write_all(format.render(&reading.graph).as_bytes())?;
        }
        Ok(())
    }
}

fn why(fragments: &[Fragment], sentence: &Sentence) -> String {
    const MAX_SHOWN: usize = 6;
    let n_words = sentence.tokens.len();
    if n_words > MAX_WORDS {
        return format!("parsed in parts, because it has {n_words} tokens and the limit is {MAX_WORDS}");
    }
    let show = |Fragment { category, start, end }: &Fragment| match &sentence.tokens[*start..*end] {
        [first, _, .., last] => format!("`{category}` \"{} … {}\"", first.text, last.text),
        few => format!("`{category}` \"{}\"", few.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ")),
    };
    let shown: Vec<_> = fragments.iter().take(MAX_SHOWN).map(show).collect();
    let more = if fragments.len() > MAX_SHOWN { " + …" } else { "" };
    format!("no whole derivation; no rule makes a sentence of {}{more}", shown.join(" + "))
}
