//! The command line: flags in, library calls, text out. Only this module prints.

mod brackets;
mod cat;
mod check;
mod conditions;
mod context;
mod convert;
mod deps;
mod discourse;
mod draw;
mod eval;
mod eval_deps;
mod eval_unbounded;
mod grammar;
mod grep;
mod kernel;
#[cfg(feature = "neural")]
mod parse;
mod rewrite;
#[cfg(feature = "workbench")]
mod serve;
mod shard;
mod shell;
mod similarity;
mod stats;
mod suite;
mod table;
mod tense;
mod tense_shifts;
#[cfg(feature = "neural")]
mod train;
#[cfg(feature = "neural")]
mod train_discourse;
#[cfg(feature = "neural")]
mod train_parser;
#[cfg(feature = "neural")]
pub mod training;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use context::{CommonArgs, Context};

/// A grammar and tree formalism engine for computational linguists
#[derive(Parser)]
#[command(name = "treeform", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Subcommand)]
enum Command {
    Convert(convert::Args),
    Check(check::Args),
    Deps(deps::Args),
    Grammar(grammar::Args),
    Cat(cat::Args),
    #[command(subcommand)]
    Discourse(discourse::Command),
    #[command(subcommand)]
    Conditions(conditions::Command),
    Kernel(kernel::Args),
    #[cfg(feature = "neural")]
    Parse(parse::Args),
    Similarity(similarity::Args),
    Rewrite(rewrite::Args),
    Grep(grep::Args),
    Stats(stats::Args),
    Draw(draw::Args),
    #[command(subcommand)]
    Eval(eval::Command),
    #[command(subcommand)]
    Suite(suite::Command),
    #[cfg(feature = "workbench")]
    Serve(serve::Args),
    Tense(tense::Args),
    #[cfg(feature = "neural")]
    #[command(subcommand)]
    Train(train::Command),
    Completions(shell::CompletionsArgs),
    Man(shell::ManArgs),
}

impl Command {
    fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            Self::Convert(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Deps(args) => args.run(context),
            Self::Grammar(args) => args.run(context),
            Self::Cat(args) => args.run(context),
            Self::Discourse(command) => command.run(context),
            Self::Kernel(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Parse(args) => args.run(context),
            Self::Similarity(args) => args.run(context),
            Self::Draw(args) => args.run(context),
            Self::Rewrite(args) => args.run(context),
            Self::Grep(args) => args.run(context),
            Self::Stats(args) => args.run(context),
            Self::Conditions(command) => command.run(context),
            Self::Eval(command) => command.run(context),
            Self::Suite(command) => command.run(context),
            #[cfg(feature = "workbench")]
            Self::Serve(args) => args.run(context),
            Self::Tense(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Train(command) => command.run(context),
            Self::Completions(args) => args.run(context),
            Self::Man(args) => args.run(context),
        }
    }
}

/// Every command and flag, for parsing, help, completions and man pages alike.
fn definition() -> clap::Command {
    shard::add_flag(Cli::command(), "")
}

/// Runs a command line and returns its exit status: 0 for success, 1 for no match or a failed check, 2 for trouble.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let read = |matches| Ok((Cli::from_arg_matches(&matches)?, shard::chosen(&matches)));
    let (cli, shard) = match definition().try_get_matches_from(arguments).and_then(read) {
        Ok(read) => read,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    let mut context = Context::new(cli.common, shard);
    if let Err(error) = cli.command.run(&mut context).and_then(|()| context.finish())
        && !is_closed_pipe(&error)
    {
        context.report(format_args!("{error:#}"));
    }
    context.status()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
