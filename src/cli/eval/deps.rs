use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::Context;
use crate::cli::flags::GrammarArgs;
use crate::gcg;

/// Score dependency graphs: precision, recall and F1
#[derive(clap::Args)]
pub struct Args {
    /// The reference: Penn trees, derivations, or the lines of `deps --to json`
    gold: PathBuf,
    /// The same sentences in the same order, in any of those forms
    test: PathBuf,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = self.grammar.load()?;
        let [gold, test] = [self.gold, self.test].map(|path| {
            let graphs = gcg::read_graphs(&context.corpus(&[path]), grammar);
            graphs.into_iter().filter_map(|graph| context.ok(graph)).collect::<Vec<_>>()
        });
        ensure!(context.status() == 0, "nothing was scored, because the sentences can no longer be paired");
        ensure!(!(gold.is_empty() && test.is_empty()), "there is no sentence to score");
        let report = gcg::compare(&gold, &test)?;
        if self.json {
            return Ok(context.write_json(&report)?);
        }
        writeln!(context, "{:<10} precision  recall      F1   matched      gold      test", "")?;
        for (name, scores) in [("labelled", report.labelled), ("unlabelled", report.unlabelled)] {
            let crate::score::Scores { precision, recall, f1, counts } = scores;
            write!(context, "{name:<10} {precision:>9.2} {recall:>7.2} {f1:>7.2}")?;
            writeln!(context, " {:>9} {:>9} {:>9}", counts.matched, counts.gold, counts.test)?;
        }
        let interval = report.f1_interval;
        let exact = format!("{:.2}% with every arc right", report.exact_match);
        Ok(writeln!(
            context,
            "sentences: {}, {exact}; labelled F1 is within {:.2}-{:.2} (95%)",
            report.sentences, interval.low, interval.high
        )?)
    }
}
