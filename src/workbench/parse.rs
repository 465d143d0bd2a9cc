//! The Parse tab: what the parser makes of typed sentences.

use anyhow::{Context as _, ensure};
use serde_json::{Value, json};

use super::Workbench;
use crate::corpus::Chunk;
use crate::draw::{Arcs, Drawing};
use crate::gaps::{Describer, Gap};
use crate::job::{self, Wanted};
use crate::parser::Analyses;
use crate::text::{Sentence, Tokenizer};
use crate::{conllu, penn};

const MAX_SENTENCES: usize = 10;

impl Workbench {
    pub(super) fn parse(&self, text: &str) -> anyhow::Result<Value> {
        let sentences = Tokenizer::english().sentences(text);
        ensure!(
            sentences.len() <= MAX_SENTENCES,
            "type at most {MAX_SENTENCES} sentences; `treeform parse` takes more"
        );
        let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
        let models = &self.settings.models;
        let request = models.request(1, models.available(Wanted { penn: true, ud: true }))?;
        let parsed = sentences.iter().zip(models.parser()?.analyse(&words, request)?);
        let analyses = parsed.map(|(sentence, Analyses { mut derivations, penn, ud })| {
            let analysis = derivations.pop().context("a sentence has no words")?;
            let graph = analysis.graph(sentence, &models.grammar)?;
            let penn = penn.map(|tree| json!({"drawing": self.draw(&tree, []), "brackets": penn::to_string(&tree)}));
            let gaps = Describer::english().gaps(&models.grammar, &analysis.derivation)?;
            let gaps = job::with_confidence(gaps, &analysis).into_iter();
            let described = |gap: Gap| json!({"clause": gap.clause(), "remarks": gap.remarks(), "gap": gap});
            Ok(json!({
                "is_whole": analysis.is_whole(),
                "confidence": analysis.confidence,
                "brackets": penn::to_string(&analysis.derivation),
                "derivation": self.draw(&analysis.derivation, []),
                "dependencies": Arcs::from_graph(&graph)?.to_svg().finish(),
                "penn": penn,
                "ud": ud.map(|ud| show_ud(ud, sentence)).transpose()?,
                "gaps": gaps.map(described).collect::<Value>(),
            }))
        });
        analyses.collect()
    }
}

fn show_ud(mut ud: conllu::Analysis, sentence: &Sentence) -> anyhow::Result<Value> {
    ud.spell(&sentence.text(), sentence.forms());
    let chunk = Chunk::new("<parse>", &ud.to_conllu(1));
    let read = conllu::Reader::new(&chunk).next().context("a sentence has no words")??;
    Ok(json!({"svg": Arcs::from_sentence(&read)?.to_svg().finish(), "conllu": chunk.lossy_text()}))
}
