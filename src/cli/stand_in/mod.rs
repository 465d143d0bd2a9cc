//! The commands that take another tool's flags, and what our own commands say when they are given one.

pub mod evalb;
pub mod tregex;
pub mod tsurgeon;

use std::ffi::OsString;

use super::Context;

/// Flags that Java's tools spell with one hyphen.
const LONG_FLAGS: [&str; 8] = ["-encoding", "-macros", "-filter", "-hf", "-hfArg", "-trf", "-treeFile", "-po"];

/// A command, a flag of the tool that it is like, and what to do instead.
const ADVICE: [(&str, &str, &str); 17] = [
    ("grep", "-macros", "type --macros"),
    ("grep", "-encoding", "type --encoding"),
    ("grep", "-filter", "name no file, and standard input is read"),
    ("grep", "-h", "type --node NAME"),
    ("grep", "-i", "type --patterns FILE"),
    ("grep", "-hf", "type --heads FILE"),
    ("grep", "-v", "type `treeform tregex -v`"),
    ("grep", "-q", "type `treeform tregex -q`"),
    ("grep", "-T", "type `treeform tregex -T`"),
    ("rewrite", "-macros", "type --macros"),
    ("rewrite", "-encoding", "type --encoding"),
    ("rewrite", "-treeFile", "name the trees after the script, or type `treeform tsurgeon -treeFile`"),
    ("rewrite", "-hf", "type --heads FILE"),
    ("rewrite", "-po", "type `treeform tsurgeon -po`"),
    ("rewrite", "-s", "leave it out, since each tree is on one line"),
    ("rewrite", "-m", "type --diff"),
    ("eval", "-d", "type --sentences"),
];

/// A command line with the stand-ins' flags spelt as ours are. It is refused if our own command has such a flag.
pub fn respelt(mut arguments: Vec<OsString>) -> Result<Vec<OsString>, clap::Error> {
    let [_, command, rest @ ..] = &mut arguments[..] else { return Ok(arguments) };
    let (command, n_arguments) = (command.to_string_lossy(), rest.len());
    for (position, argument) in rest.iter_mut().enumerate().take_while(|(_, argument)| *argument != "--") {
        let flag = argument.to_string_lossy().into_owned();
        match (&*command, &*flag) {
            // With no name after it, it asks for help.
            (_, "-h") if position + 1 == n_arguments => {}
            ("tregex", "-h") => *argument = "--node".into(),
            ("tregex", "-o") => *argument = "--once".into(),
            ("tregex" | "tsurgeon", flag) if LONG_FLAGS.contains(&flag) => *argument = format!("-{flag}").into(),
            given => {
                if let Some((.., advice)) = ADVICE.iter().find(|&&(command, flag, _)| (command, flag) == given) {
                    let message = format!("{command} has no flag {flag}; {advice}\n");
                    return Err(clap::Error::raw(clap::error::ErrorKind::UnknownArgument, message));
                }
            }
        }
    }
    Ok(arguments)
}

/// These tools end in status 1 when they cannot go on.
pub fn run(context: &mut Context, command: impl FnOnce(&mut Context) -> anyhow::Result<()>) -> anyhow::Result<()> {
    match command(context) {
        Err(error) if !super::is_closed_pipe(&error) && context.output_path().is_none() => {
            context.note(format_args!("error: {error:#}"));
            context.fail();
            Ok(())
        }
        outcome => outcome,
    }
}

/// Stanford's tools name Java classes where treeform has files of rules.
#[derive(clap::Args)]
struct Classes {
    /// The head finder; only CollinsHeadFinder, which is the default. For other rules use --heads
    #[arg(long = "hf", value_name = "CLASS", value_parser = |name: &str| class(name, &["CollinsHeadFinder"]))]
    _head_finder: Option<String>,
    /// The tree reader; only TRegexTreeReaderFactory, which is the default, and PennTreeReaderFactory
    #[arg(long = "trf", value_name = "CLASS")]
    #[arg(value_parser = |name: &str| class(name, &["TRegexTreeReaderFactory", "PennTreeReaderFactory"]))]
    _reader: Option<String>,
}

fn class(name: &str, known: &[&str]) -> Result<String, String> {
    let own_name = name.rsplit(['.', '$']).next().unwrap_or(name);
    known.contains(&own_name).then(String::new).ok_or_else(|| format!("treeform has only {}", known.join(" and ")))
}
