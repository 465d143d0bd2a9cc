use std::path::PathBuf;

use anyhow::Context as _;

use super::Context;
use crate::penn;
use crate::unbounded::{Construction, Extractor, Part, Suite};

/// Make suites of unbounded dependencies
#[derive(clap::Subcommand)]
pub enum Command {
    /// Read a suite off a treebank's traces, into the folder after -o
    Extract {
        /// Files, folders or archives of Penn trees [default: standard input]
        files: Vec<PathBuf>,
        /// The part that the files are named for
        #[arg(long, value_enum, default_value_t = Part::Test)]
        part: Part,
        /// A changed copy of grammars/english-suite.toml
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Self::Extract { files, part, rules } = self;
        let folder = context.take_output_path().context("name a folder for the suite with `-o`")?;
        let extractor = match rules {
            Some(path) => Extractor::parse(&path.to_string_lossy(), &context.read_text(&path)?)?,
            None => Extractor::english(),
        };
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
        context.note(format_args!("{:<10} {:>7} {:>13}", "", "items", "dependencies"));
        for construction in Construction::ALL {
            let items = suite.items.iter().filter(|item| item.construction == construction);
            let n_dependencies: usize = items.clone().map(|item| item.dependencies.len()).sum();
            context.note(format_args!("{:<10} {:>7} {n_dependencies:>13}", construction.title(), items.count()));
        }
        Ok(())
    }
}
