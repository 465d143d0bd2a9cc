//! `--shard`, for the commands that take each item on its own.

use clap::{Arg, ArgMatches, Command};

use crate::corpus::Shard;

/// The others pair, rank or learn from their inputs, so that a part of the input gives no part of the result.
const COMMANDS: &[&str] = &[
    "cat",
    "grep",
    "rewrite",
    "stats",
    "convert",
    "check",
    "deps",
    "parse",
    "gaps",
    "kernel",
    "tense",
    "discourse convert",
    "discourse check",
    "discourse stats",
    "discourse segment",
    "discourse parse",
    "conditions detect",
];

/// Gives the flag to those of a command's subcommands that take it. `path` is how they are named in [`COMMANDS`].
pub fn add_flag(command: Command, path: &str) -> Command {
    command.mut_subcommands(|subcommand| {
        let name = format!("{path}{}", subcommand.get_name());
        if !COMMANDS.contains(&&*name) {
            return add_flag(subcommand, &format!("{name} "));
        }
        let flag = Arg::new("shard").long("shard").value_name("I/N").value_parser(str::parse::<Shard>);
        let help = "Do only part I of N, counted from 1; the parts in order make the whole";
        subcommand.arg(flag.help(help).help_heading("Common options"))
    })
}

pub fn chosen(flags: &ArgMatches) -> Option<Shard> {
    flags.try_get_one("shard").ok().flatten().copied()
}
