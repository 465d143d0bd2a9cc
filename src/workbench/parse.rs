//! The Parse tab: what the parser makes of typed sentences.

use anyhow::ensure;
use serde_json::{Value, json};

use super::Workbench;
use crate::draw::{Arcs, Drawing};
use crate::penn;
use crate::text::Tokenizer;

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
            let unbounded = graph.arcs().filter_map(|arc| {
                let [head, dependent] = [arc.head, arc.dependent].map(|word| penn::unescape(graph.token(word)));
                Some(json!({"head": head, "label": arc.label, "dependent": dependent, "construction": arc.construction?}))
            });
            Ok(json!({
                "is_whole": analysis.is_whole(),
                "brackets": penn::to_string(&analysis.derivation),
                "derivation": self.draw(&analysis.derivation, []),
                "dependencies": Arcs::from_graph(&graph)?.to_svg().finish(),
                "unbounded": unbounded.collect::<Value>(),
            }))
        });
        analyses.collect()
    }
}
