//! What every command does with its input and its output.

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "workbench")]
mod every_command;
mod input;
mod kinds;
mod limits;
mod lost_data;
mod output;
mod reports;

use std::io::Write;

use common::Run;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Runs a command line whose words hold no spaces, with a path for each `{}`.
fn run_on(command: &str, path: &str) -> Run {
    common::treeform(&command.split(' ').map(|word| word.replace("{}", path)).collect::<Vec<_>>(), "")
}

/// Checks that a run ended in trouble, with no output and this in its message.
#[track_caller]
fn assert_refused(run: Run, message: &str) {
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(message), "{message}: {run:?}");
}
