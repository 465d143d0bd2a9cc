//! All that the parser makes of a few typed sentences.

use anyhow::{Context as _, ensure};
use serde::Serialize;

use super::Picture;
use crate::corpus::Chunk;
use crate::draw::{Arcs, Drawing};
use crate::gaps::{Describer, Gap};
use crate::gcg::Grammar;
use crate::job::{Models, Result, Wanted, with_confidence};
use crate::parser::Analyses;
use crate::text::{Sentence, Tokenizer};
use crate::{conllu, penn};

const MAX_SENTENCES: usize = 10;

#[derive(Serialize)]
pub struct Parsed {
    is_whole: bool,
    confidence: f64,
    brackets: String,
    derivation: Picture,
    /// As SVG.
    dependencies: String,
    penn: Option<Penn>,
    ud: Option<Ud>,
    gaps: Vec<DescribedGap>,
}

#[derive(Serialize)]
struct Penn {
    drawing: Picture,
    brackets: String,
}

#[derive(Serialize)]
struct Ud {
    svg: String,
    conllu: String,
}

#[derive(Serialize)]
struct DescribedGap {
    clause: &'static str,
    remarks: Vec<String>,
    gap: Gap,
}

pub fn parsed_sentences(text: &str, models: &Models) -> Result<Vec<Parsed>> {
    let sentences = Tokenizer::english().sentences(text);
    ensure!(sentences.len() <= MAX_SENTENCES, "type at most {MAX_SENTENCES} sentences; `treeform parse` takes more");
    let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
    let request = models.request(1, models.available(Wanted { penn: true, ud: true }))?;
    let analysed = sentences.iter().zip(models.parser()?.analyse(&words, request)?);
    analysed.map(|(sentence, analyses)| Parsed::new(sentence, analyses, &models.grammar)).collect()
}

impl Parsed {
    fn new(sentence: &Sentence, Analyses { mut derivations, penn, ud }: Analyses, grammar: &Grammar) -> Result<Self> {
        let analysis = derivations.pop().context("a sentence has no words")?;
        let gaps = with_confidence(Describer::english().gaps(grammar, &analysis.derivation)?, &analysis);
        let described = |gap: Gap| DescribedGap { clause: gap.clause(), remarks: gap.remarks(), gap };
        Ok(Self {
            is_whole: analysis.is_whole(),
            confidence: analysis.confidence,
            brackets: penn::to_string(&analysis.derivation),
            derivation: Picture::of(&analysis.derivation, [], grammar),
            dependencies: Arcs::from_graph(&analysis.graph(sentence, grammar)?)?.to_svg().finish(),
            penn: penn.map(|tree| Penn { drawing: Picture::of(&tree, [], grammar), brackets: penn::to_string(&tree) }),
            ud: ud.map(|ud| Ud::new(sentence, ud)).transpose()?,
            gaps: gaps.into_iter().map(described).collect(),
        })
    }
}

impl Ud {
    fn new(sentence: &Sentence, mut ud: conllu::Analysis) -> Result<Self> {
        ud.spell(&sentence.text(), sentence.forms());
        let conllu = ud.to_conllu(1);
        let chunk = Chunk::new("<parse>", &conllu);
        let read = conllu::Reader::new(&chunk).next().context("a sentence has no words")??;
        Ok(Self { svg: Arcs::from_sentence(&read)?.to_svg().finish(), conllu })
    }
}
