//! Running the real binary, and finding the corpora.

#![allow(dead_code, reason = "each test binary uses its own part of this module")]

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }
}

/// Runs `treeform` in the crate's folder with the given standard input.
pub fn treeform(args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_treeform"));
    let mut child =
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A folder that is deleted when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file and returns its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self.path(name)
    }
}

/// A path under `TREEFORM_DATA`, or nothing after saying that the test is skipped.
pub fn data(name: &str) -> Option<String> {
    let path =
        std::env::var_os("TREEFORM_DATA").map(|root| PathBuf::from(root).join(name)).filter(|path| path.exists());
    if path.is_none() {
        say_skipped(&format!("TREEFORM_DATA has no {name}"));
    }
    path.map(|path| path.to_str().unwrap().to_owned())
}

/// Whether a test may use a pretrained encoder, which is a download of 500 MB. If not, it says that it is skipped.
pub fn may_download() -> bool {
    let is_allowed = std::env::var_os("TREEFORM_TEST_DOWNLOADS").is_some();
    if !is_allowed {
        say_skipped("it needs a pretrained encoder; set TREEFORM_TEST_DOWNLOADS=1");
    }
    is_allowed
}

/// Written past the harness's capture, so that it shows in a passing run.
fn say_skipped(reason: &str) {
    let _ = writeln!(std::io::stderr(), "skipped {}: {reason}", std::thread::current().name().unwrap_or_default());
}

/// Settings that make a property test seeded and quick.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
