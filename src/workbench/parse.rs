//! The Parse tab: what the parser makes of typed sentences.

use anyhow::ensure;
use serde_json::{Value, json};

use super::Workbench;
use crate::draw::{Arcs, Drawing};
use crate::gaps::{Describer, Gap};
use crate::text::Tokenizer;
use crate::{job, penn};

const MAX_SENTENCES: usize = 10;

impl Workbench {
    pub(super) fn parse(&self, text: &str) -> anyhow::Result<Value> {
        let sentences = Tokenizer::english().sentences(text);
        ensure!(
            sentences.len() <= MAX_SENTENCES,
            "type at most {MAX_SENTENCES} sentences; `treeform parse` takes more"
        );
        let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
        let parser = self.settings.models.parser()?;
        let analyses = parser.parse(&words)?.into_iter().flatten().map(|analysis| {
            let graph = parser.dependencies(&analysis);
            let gaps = Describer::english().gaps(&self.settings.models.grammar, &analysis.derivation)?;
            let gaps = job::with_confidence(gaps, &analysis).into_iter();
            let described = |gap: Gap| json!({"clause": gap.clause(), "remarks": gap.remarks(), "gap": gap});
            Ok(json!({
                "is_whole": analysis.is_whole(),
                "confidence": analysis.confidence,
                "brackets": penn::to_string(&analysis.derivation),
                "derivation": self.draw(&analysis.derivation, []),
                "dependencies": Arcs::from_graph(&graph)?.to_svg().finish(),
                "gaps": gaps.map(described).collect::<Value>(),
            }))
        });
        analyses.collect()
    }
}
