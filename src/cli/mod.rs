//! The command line: flags in, library calls, text out. Only this module prints.
//!
//! `treeform grep` is in `grep.rs`, and `treeform eval deps` in `eval/deps.rs`. What commands share is in `context.rs`
//! (input, output and status) and `flags/`.

mod cat;
mod check;
mod completions;
mod conditions;
mod context;
mod convert;
mod deps;
mod discourse;
mod draw;
mod eval;
mod flags;
mod gaps;
mod grammar;
mod grep;
mod kernel;
mod man;
#[cfg(feature = "neural")]
mod parse;
mod predictors;
mod rewrite;
#[cfg(feature = "workbench")]
mod serve;
mod similarity;
mod stand_in;
mod stats;
mod suite;
mod tense;
#[cfg(feature = "neural")]
mod train;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use context::{CommonArgs, Context};
use flags::shard;

const EXAMPLES: &str = "\
Examples:
  treeform convert wsj/ | treeform deps
  echo 'The map that Ana drew sold.' | treeform parse --to table
  treeform grep 'VP < (PRT $+ NP)' wsj/

Commands read files, folders, .gz and .zip files, or standard input. The status is 0 for success, 1 for no match or a failed check, and 2 for trouble.";

/// A grammar and tree formalism engine for computational linguists
#[derive(Parser)]
#[command(name = "treeform", version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonArgs,
}

// In the order of the help: the main job, treebanks, discourse, then scores and models.
#[derive(Subcommand)]
enum Command {
    Convert(convert::Args),
    Deps(deps::Args),
    #[cfg(feature = "neural")]
    Parse(parse::Args),
    Predictors(predictors::Args),
    Gaps(gaps::Args),
    Check(check::Args),
    Grammar(grammar::Args),
    Cat(cat::Args),
    Grep(grep::Args),
    Rewrite(rewrite::Args),
    Stats(stats::Args),
    Draw(draw::Args),
    Kernel(kernel::Args),
    #[command(subcommand)]
    Discourse(discourse::Command),
    Similarity(similarity::Args),
    Tense(tense::Args),
    #[command(subcommand)]
    Conditions(conditions::Command),
    #[cfg(feature = "workbench")]
    Serve(serve::Args),
    #[command(subcommand)]
    Eval(eval::Command),
    #[command(subcommand)]
    Suite(suite::Command),
    #[cfg(feature = "neural")]
    #[command(subcommand)]
    Train(train::Command),
    Tregex(stand_in::tregex::Args),
    Tsurgeon(stand_in::tsurgeon::Args),
    Evalb(stand_in::evalb::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            Self::Convert(args) => args.run(context),
            Self::Deps(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Parse(args) => args.run(context),
            Self::Predictors(args) => args.run(context),
            Self::Gaps(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Grammar(args) => args.run(context),
            Self::Cat(args) => args.run(context),
            Self::Grep(args) => args.run(context),
            Self::Rewrite(args) => args.run(context),
            Self::Stats(args) => args.run(context),
            Self::Draw(args) => args.run(context),
            Self::Kernel(args) => args.run(context),
            Self::Discourse(command) => command.run(context),
            Self::Similarity(args) => args.run(context),
            Self::Tense(args) => args.run(context),
            Self::Conditions(command) => command.run(context),
            #[cfg(feature = "workbench")]
            Self::Serve(args) => args.run(context),
            Self::Eval(command) => command.run(context),
            Self::Suite(command) => command.run(context),
            #[cfg(feature = "neural")]
            Self::Train(command) => command.run(context),
            Self::Tregex(args) => stand_in::run(context, |context| args.run(context)),
            Self::Tsurgeon(args) => stand_in::run(context, |context| args.run(context)),
            Self::Evalb(args) => stand_in::run(context, |context| args.run(context)),
            Self::Completions(args) => args.run(context),
            Self::Man(args) => args.run(context),
        }
    }
}

/// Every command and flag, for parsing, help, completions and man pages alike.
pub fn definition() -> clap::Command {
    without_empty_variables(shard::add_flag(Cli::command(), ""))
}

/// An environment variable that is set to nothing counts as unset.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |flag: &Arg| flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command
        .mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag })
        .mut_subcommands(without_empty_variables)
}

/// The flags of the subcommand that is run.
fn own_flags(matches: &ArgMatches) -> &ArgMatches {
    matches.subcommand().map_or(matches, |(_, matches)| own_flags(matches))
}

/// Runs a command line and returns its exit status: 0 for success, 1 for no match or a failed check, 2 for trouble.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let read = |matches| Ok((Cli::from_arg_matches(&matches)?, matches));
    let arguments = stand_in::respelt(arguments.into_iter().collect());
    let (cli, matches) = match arguments.and_then(|it| definition().try_get_matches_from(it)).and_then(read) {
        Ok(read) => read,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    let flags = own_flags(&matches);
    let mut context = Context::new(cli.common, shard::chosen(flags));
    // The library opens these files itself.
    for flag in ["model", "segmenter", "rules"] {
        flags.try_get_raw(flag).into_iter().flatten().flatten().for_each(|path| context.protect(path.as_ref()));
    }
    if let Err(error) = cli.command.run(&mut context).and_then(|()| context.finish())
        && !is_closed_pipe(&error)
    {
        context.report(format_args!("{error:#}"));
    }
    context.close()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
