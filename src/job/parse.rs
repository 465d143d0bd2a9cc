//! Parsing English text, and the forms in which a parse is written.

use anyhow::ensure;
use serde::{Serialize, Serializer};

use super::{Analyser, Analysis, GraphFormat, Models, Remarks, Result, Wanted, json_line};
use crate::corpus::{self, Corpus, Kind, Location};
use crate::gcg::{Dialect, Grammar, Graph};
use crate::parser::{self, Fragment, MAX_N_BEST, MAX_WORDS};
use crate::text::Sentence;
use crate::tree::Tree;
use crate::{conllu, penn};

/// How many sentences without a whole derivation are named one by one.
const MAX_COMMENTS: usize = 10;
/// Enough to fill the network's batches, and little enough that an interruption is soon answered.
const BATCH_SENTENCES: usize = 32;

/// One analysis of a sentence.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reading {
    #[serde(flatten)]
    pub graph: Graph,
    /// A sentence with no words has none.
    #[serde(serialize_with = "as_brackets")]
    pub derivation: Option<Tree>,
    pub confidence: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fragments: Vec<Fragment>,
}

fn brackets(derivation: &Option<Tree>) -> String {
    derivation.as_ref().map(penn::to_string).unwrap_or_default()
}

fn as_brackets<S: Serializer>(derivation: &Option<Tree>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&brackets(derivation))
}

/// A sentence's analyses. The default is the parse of a sentence with no words.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Parse {
    #[serde(flatten)]
    pub best: Reading,
    /// Each token's start and end, in characters.
    pub offsets: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Reading>,
    /// This and the next are there only if they were [`Wanted`].
    #[serde(skip)]
    pub penn: Option<Tree>,
    #[serde(skip)]
    pub ud: Option<conllu::Analysis>,
    #[serde(skip)]
    pub has_failed: bool,
}

impl Parse {
    fn new(sentence: &Sentence, analyses: parser::Analyses, grammar: &Grammar) -> Result<Self> {
        let parser::Analyses { derivations, penn, mut ud } = analyses;
        ud.iter_mut().for_each(|ud| ud.spell(&sentence.text(), sentence.forms()));
        let mut readings = derivations.into_iter().map(|analysis| {
            let (graph, fragments) = (analysis.graph(sentence, grammar)?, analysis.fragments());
            Ok(Reading { graph, fragments, confidence: analysis.confidence, derivation: Some(analysis.derivation) })
        });
        Ok(Self {
            best: readings.next().transpose()?.unwrap_or_default(),
            offsets: sentence.tokens.iter().map(|token| (token.chars.start, token.chars.end)).collect(),
            alternatives: readings.collect::<Result<_>>()?,
            penn,
            ud,
            has_failed: false,
        })
    }

    fn failed(request: parser::Request) -> Self {
        let ud = request.ud.map(|(head, _)| conllu::Analysis::placeholder(head.is_enhanced()));
        Self { ud, has_failed: true, ..Self::default() }
    }

    /// The parse with each derivation as a dialect writes it.
    pub fn in_dialect(mut self, dialect: Dialect, grammar: &Grammar) -> Result<Self> {
        let readings = [&mut self.best].into_iter().chain(&mut self.alternatives);
        for derivation in readings.filter_map(|reading| reading.derivation.as_mut()) {
            *derivation = grammar.in_dialect(derivation, dialect)?.into_owned();
        }
        Ok(self)
    }

    /// Why the best analysis is not one derivation, if it is not.
    fn why_fragmented(&self) -> Option<String> {
        const MAX_SHOWN: usize = 6;
        let Reading { graph, fragments, .. } = &self.best;
        let words: Vec<_> = graph.forms().collect();
        if fragments.is_empty() {
            return None;
        } else if words.len() > MAX_WORDS {
            return Some(format!(
                "parsed in parts, because it has {} tokens and the limit is {MAX_WORDS}",
                words.len()
            ));
        }
        let show = |Fragment { category, start, end }: &Fragment| match &words[*start..*end] {
            [first, _, .., last] => format!("`{category}` \"{first} … {last}\""),
            few => format!("`{category}` \"{}\"", few.join(" ")),
        };
        let shown: Vec<_> = fragments.iter().take(MAX_SHOWN).map(show).collect();
        let more = if fragments.len() > MAX_SHOWN { " + …" } else { "" };
        Some(format!("no whole derivation; no rule makes a sentence of {}{more}", shown.join(" + ")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ParseFormat {
    /// One derivation a line
    Derivation,
    /// The sentence, then one arc a line
    Table,
    /// One object a line, with the arcs, the derivation, its confidence and the tokens' offsets
    Json,
    /// CoNLL-U with the GCG graph in DEPS
    Conllu,
    /// One Penn tree a line, with function tags and traces
    Penn,
    /// Universal Dependencies in CoNLL-U
    Ud,
}

impl ParseFormat {
    /// The analyser, set to compute what this format shows and no more.
    pub fn analyser(self, analyser: Analyser) -> Result<Analyser> {
        let wanted = Wanted { penn: self == Self::Penn, ud: matches!(self, Self::Ud | Self::Conllu) };
        let analyser = Analyser { counts_earlier_shards: wanted.ud, ..analyser };
        if matches!(self, Self::Penn | Self::Ud) {
            ensure!(analyser.n_best == 1, "there is only one Penn tree, and one UD analysis, for a sentence");
            return Ok(Analyser { n_best: 0, wanted, ..analyser });
        }
        Ok(Analyser { wanted: analyser.models.available(wanted), ..analyser })
    }

    /// The output of the sentence with this number, with its line ends. If it `is_ranked`, each analysis comes with its
    /// confidence.
    pub fn render(self, parse: &Parse, number: usize, is_ranked: bool) -> String {
        let readings = [&parse.best].into_iter().chain(&parse.alternatives);
        let format = match self {
            Self::Derivation if is_ranked => {
                let line = |one: &Reading| format!("{:.3e}\t{}\n", one.confidence, brackets(&one.derivation));
                return readings.map(line).collect::<String>() + "\n";
            }
            Self::Derivation => return brackets(&parse.best.derivation) + "\n",
            Self::Penn => return brackets(&parse.penn) + "\n",
            Self::Ud => return parse.ud.as_ref().map(|ud| ud.to_conllu(number)).unwrap_or_default(),
            Self::Json => return json_line(parse),
            Self::Table => GraphFormat::Table,
            Self::Conllu => GraphFormat::Conllu,
        };
        let lines = |reading: &Reading| format.render((!parse.has_failed).then_some(&reading.graph), parse.ud.clone());
        let render = |(rank, reading): (usize, &Reading)| match lines(reading) {
            graph if is_ranked && reading.derivation.is_some() => {
                let graph = format.numbered(graph, format_args!("{number}-{rank}"));
                format!("# rank = {rank}\n# confidence = {:.3e}\n{graph}", reading.confidence)
            }
            graph => format.numbered(graph, number),
        };
        (1..).zip(readings).map(render).collect()
    }
}

fn check_n_best(n_best: usize) -> Result<()> {
    ensure!((1..=MAX_N_BEST).contains(&n_best), "the number of analyses must be from 1 to {MAX_N_BEST}");
    Ok(())
}

/// Gives `sink` the number, from 1, and the parse of each sentence of some texts.
pub fn parse(
    corpus: &Corpus,
    analyser: Analyser,
    remarks: &Remarks,
    mut sink: impl FnMut(usize, Parse) -> Result<()>,
) -> Result<()> {
    if analyser.wanted == Wanted::default() || analyser.n_best > 0 {
        check_n_best(analyser.n_best)?;
    }
    let read = |analysis: Analysis| match analysis {
        Analysis::Parsed(sentence, analyses) => Parse::new(&sentence, analyses, &analyser.models.grammar),
        _ => unreachable!("only text is read"),
    };
    let (mut n_sentences, mut n_fragmented) = (0, 0);
    Analyser { kinds: &[Kind::Text], ..analyser }.map(corpus, remarks, read, |place, parse| {
        let parse = match parse {
            Some(parse) => parse,
            None => Parse::failed(analyser.models.request(analyser.n_best, analyser.wanted)?),
        };
        n_sentences += 1;
        if let Some(reason) = parse.why_fragmented() {
            n_fragmented += 1;
            if n_fragmented <= MAX_COMMENTS {
                remarks.comment(format_args!("sentence {}: {reason}", place.serial));
            }
        }
        sink(place.serial, parse)
    })?;
    if n_fragmented > MAX_COMMENTS {
        remarks.comment(format_args!("{n_fragmented} of {n_sentences} sentences have no whole derivation"));
    }
    // A model that cannot be loaded is a mistake even if there was nothing to parse.
    if remarks.has_faults() { Ok(()) } else { analyser.models.request(analyser.n_best, analyser.wanted).map(drop) }
}

/// The parse of each sentence that is in memory.
pub fn parse_sentences(
    sentences: &[Sentence],
    models: &Models,
    n_best: usize,
    remarks: &Remarks,
) -> Result<Vec<Parse>> {
    check_n_best(n_best)?;
    let request = models.request(n_best, Wanted::default())?;
    let (parser, mut parses, languages) = (models.parser()?, Vec::new(), models.language_check());
    for (number, sentence) in (1..).zip(sentences) {
        languages.sentence(&sentence.text(), || Location::file(format!("sentence {number}")));
    }
    languages.warn(remarks);
    let parse_batch = |batch: &[Sentence]| -> Result<Vec<Parse>> {
        let words: Vec<Vec<&str>> = batch.iter().map(|sentence| sentence.words().collect()).collect();
        let parsed = batch.iter().zip(parser.analyse(&words, request)?);
        parsed.map(|(sentence, analyses)| Parse::new(sentence, analyses, &models.grammar)).collect()
    };
    let keep = |batch: Result<Vec<Parse>>| remarks.proceed().and(batch).map(|batch| parses.extend(batch));
    corpus::map_in_order(|send| sentences.chunks(BATCH_SENTENCES).try_for_each(send), parse_batch, keep)?;
    Ok(parses)
}

/// The Penn tree of a sentence that was parsed without one.
pub fn penn_of(graph: &Graph, models: &Models) -> Result<Option<Tree>> {
    Ok(analyse(graph, models, Wanted { penn: true, ud: false })?.penn)
}

/// The Universal Dependencies of a sentence that was parsed without them.
pub fn ud_of(graph: &Graph, models: &Models) -> Result<conllu::Analysis> {
    let mut ud = analyse(graph, models, Wanted { penn: false, ud: true })?.ud.unwrap_or_default();
    graph.text().inspect(|text| ud.spell(text, graph.forms()));
    Ok(ud)
}

fn analyse(graph: &Graph, models: &Models, wanted: Wanted) -> Result<parser::Analyses> {
    let words: Vec<_> = graph.tokens().collect();
    Ok(models.parser()?.analyse(&[words], models.request(0, wanted)?)?.pop().unwrap_or_default())
}
