//! Editing a corpus with a script, and checking the script.

mod checks;

use std::fmt::Write;

use anyhow::ensure;
pub use checks::{Examples, Verdicts, examples, verify};

use super::{Remarks, Result};
use crate::corpus::{self, Corpus};
use crate::penn::{self, Reader};
use crate::rewrite::{self, Fault, MAX_CUT_OFF, Script};

#[derive(Clone, Copy)]
pub struct Rewriting<'a> {
    pub script: &'a Script,
    /// Whether each change is a comment.
    pub explains: bool,
    /// Whether the output is the changes, and not the trees.
    pub as_diff: bool,
}

/// What came of a chunk of trees.
#[derive(Default)]
struct Batch {
    output: String,
    explanations: String,
    errors: Vec<corpus::Error>,
    n_trees: usize,
    /// The trees on which a rule was cut off.
    n_cut_off: usize,
}

impl Rewriting<'_> {
    /// Gives `sink` the trees, one a line. The line of one that is deleted or malformed is empty, and one on which a
    /// rule fails is left as it was.
    pub fn run(&self, corpus: &Corpus, remarks: &Remarks, mut sink: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut n_cut_off = 0;
        penn::map_chunks(
            corpus,
            |reader| self.rewrite_chunk(reader),
            |batch| {
                let batch = batch.unwrap_or_else(|error| Batch { errors: vec![error], ..Batch::default() });
                if !batch.explanations.is_empty() {
                    remarks.comment(batch.explanations.trim_end());
                }
                sink(&batch.output)?;
                remarks.count_items(batch.n_trees);
                remarks.faults(batch.errors)?;
                n_cut_off += batch.n_cut_off;
                ensure!(n_cut_off < MAX_CUT_OFF, "stopped, since rules were cut off on {n_cut_off} trees");
                Ok(())
            },
        )
    }

    fn rewrite_chunk(&self, reader: &mut Reader) -> Batch {
        let mut batch = Batch::default();
        batch.output.reserve(reader.chunk().lossy_text().len());
        while let Some(read) = reader.advance().filter(|_| batch.n_cut_off < MAX_CUT_OFF) {
            if let Err(error) = read {
                batch.errors.push(error);
                batch.output.extend((reader.has_lost_tree() && !self.as_diff).then_some('\n'));
                continue;
            }
            batch.n_trees += 1;
            let before = self.as_diff.then(|| reader.tree().clone());
            let result = self.rewrite_tree(reader, &mut batch).then(|| &*reader.tree());
            match &before {
                None => {
                    result.inspect(|tree| penn::write(&mut batch.output, tree, tree.root()));
                    batch.output.push('\n');
                }
                Some(before) if result != Some(before) => {
                    let (hunks, location) = (rewrite::diff(before, result), reader.location());
                    let _ = write!(batch.output, "--- {location}\n+++ {location} rewritten\n{hunks}");
                }
                Some(_) => {}
            }
        }
        batch
    }

    /// Applies the script to the reader's tree, and says whether anything is left of it.
    fn rewrite_tree(&self, reader: &mut Reader, batch: &mut Batch) -> bool {
        let outcome = if self.explains {
            let _ = writeln!(batch.explanations, "{}", reader.location());
            self.script.explain(reader.tree(), |change| _ = writeln!(batch.explanations, "  {change}"))
        } else {
            self.script.apply(reader.tree())
        };
        let error = match (outcome, reader.tree().check_depth()) {
            (Ok(outcome), Ok(())) => return !outcome.deleted,
            (Ok(_), Err(too_deep)) => too_deep.to_string(),
            (Err(error), _) => {
                batch.n_cut_off += usize::from(!matches!(error.fault, Fault::Impossible(_)));
                error.to_string()
            }
        };
        batch.errors.push(reader.location().error(format!("{error}; the tree is left as it was")));
        reader.restore();
        true
    }
}
