//! Scores one annotator's discourse tree against another's, and lists the relations that they confuse.
//!
//! `cargo run --example compare_discourse -- corpora/discourse/annotators/{first,second}/bees.tsv`

use anyhow::Context;
use treeform::discourse::Document;
use treeform::discourse::score::{Comparison, Report};

fn main() -> anyhow::Result<()> {
    let read = |position| -> anyhow::Result<Document> {
        let path = std::env::args().nth(position).context("name two files")?;
        Ok(std::fs::read_to_string(path)?.parse()?)
    };
    let (first, second) = (read(1)?, read(2)?);
    let scores = Report::of(&[Comparison::new(&first, &second)?]).trees.context("a file has no tree")?;
    println!("UAS {:.1}, LAS {:.1}", scores.uas, scores.las);
    for cell in scores.confusion.iter().filter(|cell| cell.gold != cell.test) {
        println!("{} against {}: {}", cell.gold, cell.test, cell.count);
    }
    Ok(())
}
