use std::path::PathBuf;

use anyhow::Context as _;

use super::Context;
use super::flags::own_copy;
use crate::penn;
use crate::unbounded::{Construction, Extractor, Part, Suite};

/// Make a suite of unbounded dependencies from a treebank
#[derive(clap::Subcommand)]
pub enum Command {
    /// Read a suite off a treebank's traces, into a folder (-o)
    Extract {
        /// Files, folders or archives of Penn trees [default: standard input]
        files: Vec<PathBuf>,
        /// The part that the files are named for
        #[arg(long, value_enum, default_value_t = Part::Test)]
        part: Part,
        /// The patterns of the constructions: a changed copy of grammars/english-suite.toml
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        /// Write the summary as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Self::Extract { files, part, rules, json } = self;
        let folder = context.take_output_path().context("name a folder for the suite with `-o`")?;
        let extractor = own_copy(context, rules.as_ref(), Extractor::parse)?.unwrap_or_else(Extractor::english);
        let mut suite = Suite { part, items: Vec::new(), warnings: Vec::new() };
        let corpus = context.corpus(&files);
        penn::map_trees(
            &corpus,
            |tree, location| extractor.extract(tree, location),
            |items| {
                suite.items.extend(context.ok(items.flatten()).unwrap_or_default());
                anyhow::Ok(())
            },
        )?;
        if suite.items.is_empty() {
            context
                .note("no unbounded dependency was found, so nothing was written; the trees need traces such as *T*-1");
            context.fail();
            return Ok(());
        }
        suite.write(&folder).with_context(|| format!("cannot write {}", folder.display()))?;
        let row = |construction| {
            let items = suite.items.iter().filter(|item| item.construction == construction);
            let dependencies = items.clone().map(|item| item.dependencies.len()).sum();
            Row { construction, items: items.count(), dependencies }
        };
        let (rows, families) = (Construction::ALL.map(row), Construction::FAMILIES.map(row));
        if json {
            context.note(serde_json::json!({"constructions": rows, "families": families}));
            return Ok(());
        }
        context.note(format_args!("{:<10} {:>7} {:>13}", "", "items", "dependencies"));
        for Row { construction, items, dependencies } in rows.into_iter().chain(families) {
            context.note(format_args!("{:<10} {items:>7} {dependencies:>13}", construction.title()));
        }
        Ok(())
    }
}

#[derive(serde::Serialize)]
struct Row {
    construction: Construction,
    items: usize,
    dependencies: usize,
}
