//! The rule for output, as a property of every command. The commands come from the definition of the command line, and
//! each runs on the first sample that it accepts, so a new one is covered without being named here.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::common::Scratch;

const SAMPLES: [&str; 9] = [
    "corpora/weather.mrg",
    "corpora/sample/trees.mrg",
    "corpora/sample/derivations.gcg",
    "corpora/discourse/annotators/reference",
    "corpora/conditions/english.txt",
    "corpora/similarity",
    "corpora/tense/study",
    "corpora/sample/suite",
    "corpora/japanese/clauses.kwdlc",
];

/// What a required argument is given if it is no input.
const VALUES: [(&str, &str); 3] = [("pattern", "NP"), ("script", "binarise"), ("shell", "bash")];
/// Given to every command that has the flag, so that training is quick.
const FLAGS: [(&str, &str); 2] = [("shape", "1x32"), ("epochs", "1")];
/// For the commands that cannot tell their format from a name.
const FORMATS: [(&str, &str); 1] = [("discourse convert", "tsv")];
/// Those whose output may be a lossless copy of their input, or an edit that was asked for.
const REWRITES: [&str; 3] = ["cat", "rewrite", "discourse convert"];
const OLD: &[u8] = b"a user's work\n";

/// A command line with a gap for its input.
struct Call {
    name: String,
    words: Vec<Option<String>>,
}

fn calls(command: &clap::Command, path: &[&str], all: &mut Vec<Call>) {
    // Two of the stand-ins name their files as other tools do.
    let left_out = ["help", "serve", "tregex", "tsurgeon"];
    for subcommand in command.get_subcommands().filter(|it| !left_out.contains(&it.get_name())) {
        calls(subcommand, &[path, &[subcommand.get_name()]].concat(), all);
    }
    if command.is_subcommand_required_set() {
        return;
    }
    let (name, given) = (path.join(" "), |word: &str| Some(word.to_owned()));
    let mut words: Vec<_> = path.iter().map(|word| given(word)).collect();
    for argument in command.get_positionals() {
        match VALUES.iter().find(|(id, _)| argument.get_id() == id) {
            Some((_, value)) => words.push(given(value)),
            None if argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>() => words.push(None),
            None => {}
        }
    }
    let options = || command.get_arguments().filter(|argument| argument.get_action().takes_values());
    let has_flag = |flag: &str| options().any(|argument| argument.get_long() == Some(flag));
    let format = FORMATS.iter().filter(|(own, _)| *own == name).map(|&(_, format)| ("to", format));
    let flags = FLAGS.into_iter().filter(|(flag, _)| has_flag(flag)).chain(format);
    words.extend(flags.map(|(flag, value)| Some(format!("--{flag}={value}"))));
    all.push(Call { name, words });
}

/// The files at or under a path.
fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
}

struct Bench<'a> {
    call: &'a Call,
    discourse_model: &'a str,
    scratch: Scratch,
    input: PathBuf,
}

impl<'a> Bench<'a> {
    /// With a copy of a sample, and of the annotation beside it.
    fn new(call: &'a Call, sample: &str, discourse_model: &'a str) -> Self {
        let (scratch, sample) = (Scratch::default(), Path::new(sample));
        let inner = |path: &Path| format!("in/{}", path.strip_prefix(sample.parent().unwrap()).unwrap().display());
        for (path, bytes) in contents(sample).into_iter().chain(contents(&sample.with_extension("ann"))) {
            scratch.file(&inner(&path), bytes);
        }
        // It stands in for the pretrained encoder, so that nothing is downloaded.
        fs::create_dir(scratch.path("no encoder")).unwrap();
        Self { call, discourse_model, input: scratch.path(&inner(sample)).into(), scratch }
    }

    fn run(&self, input: &Path, output: &Path, is_forced: bool) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_treeform"));
        command.args(self.call.words.iter().map(|word| word.as_ref().map_or(input.as_os_str(), AsRef::as_ref)));
        command.arg("-o").arg(output).args(is_forced.then_some("--force")).stdin(Stdio::null());
        command.env("TREEFORM_PARSER", "fast").env("TREEFORM_DISCOURSE", self.discourse_model);
        command.env("TREEFORM_ENCODER", self.scratch.path("no encoder")).output().unwrap()
    }

    /// Runs the command, and checks that the files at a path stay as they are.
    #[track_caller]
    fn assert_keeps(&self, kept: &Path, (input, output, is_forced): (&Path, &Path, bool), property: &str) -> Output {
        let (before, run) = (contents(kept), self.run(input, output, is_forced));
        let after = contents(kept);
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)), "`{}` {property}", self.call.name);
        run
    }

    /// A folder may also hold files that the command passes over, and it names one of each extension.
    fn file_that_is_read(&self) -> PathBuf {
        let mut files = Vec::from_iter(contents(&self.input).into_keys());
        if files.len() > 1 {
            let stderr =
                String::from_utf8(self.run(&self.input, self.scratch.path("again").as_ref(), false).stderr).unwrap();
            let warning = stderr.lines().find(|line| line.contains("passed over")).unwrap_or_default();
            let named = Vec::from_iter(files.iter().filter(|file| warning.contains(file.to_str().unwrap())).cloned());
            files.retain(|file| named.iter().all(|other| other.extension() != file.extension()));
        }
        files.swap_remove(0)
    }

    fn check_inputs(&self) {
        if REWRITES.contains(&&*self.call.name) || !self.call.words.contains(&None) {
            return;
        }
        let (input, folder) = (&*self.input, self.input.parent().unwrap());
        for output in [input, &self.file_that_is_read(), folder] {
            self.assert_keeps(folder, (input, output, true), "replaces its input");
        }
    }

    fn check_empty_input(&self, output: &Path) {
        if self.call.words.contains(&None) {
            for input in [self.scratch.file("empty", ""), self.scratch.path("missing"), "-".to_owned()] {
                self.assert_keeps(output, (input.as_ref(), output, true), "replaces a file after reading nothing");
            }
        }
    }

    fn check_folder(&self, folder: &Path) {
        let (name, written) = (&self.call.name, contents(folder));
        assert!(self.run(&self.input, folder, false).status.success(), "`{name}` refuses to write the same bytes");
        // brat's configuration is read as well as written.
        let results = written.keys().filter(|path| path.extension().is_none_or(|extension| extension != "conf"));
        results.for_each(|path| fs::write(path, OLD).unwrap());
        let run = self.assert_keeps(folder, (&self.input, folder, false), "replaces a file in a folder");
        assert!(run.status.code() == Some(2) && String::from_utf8_lossy(&run.stderr).contains("--force"), "`{name}`");
        self.check_empty_input(folder);
        assert!(self.run(&self.input, folder, true).status.success(), "`{name}` cannot be forced");
        let forced = contents(folder);
        assert!(
            written.iter().all(|(path, bytes)| forced[path] == *bytes),
            "`{name}` writes something else when it is forced"
        );
    }
}

#[test]
fn no_command_loses_a_file() {
    let (mut all, models) = (Vec::new(), Scratch::default());
    calls(&treeform::cli::definition(), &[], &mut all);
    let model = models.path("discourse.model");
    let sources = "corpora/discourse/bees.tsv --connectives corpora/discourse/wind.tok";
    crate::run_on(&format!("train discourse {sources} --shape 1x32 --epochs 1 -o {{}}"), &model).ok();
    let (mut n_folders, mut unexercised) = (0, Vec::new());
    for call in &all {
        let output_of = |bench: &Bench| PathBuf::from(bench.scratch.path("out"));
        let works = |bench: &Bench| {
            let run = bench.run(&bench.input, &output_of(bench), false);
            matches!(run.status.code(), Some(0 | 1)) && output_of(bench).exists()
        };
        let Some(bench) = SAMPLES.iter().map(|sample| Bench::new(call, sample, &model)).find(works) else {
            unexercised.push(&call.name);
            continue;
        };
        let output = output_of(&bench);
        if output.is_dir() {
            n_folders += 1;
            bench.check_folder(&output);
        } else {
            bench.check_empty_input(&output);
        }
        bench.check_inputs();
    }
    assert!(unexercised.is_empty(), "no sample suits {unexercised:?}; add one to SAMPLES");
    assert!(all.len() > 35 && n_folders >= 7, "{} commands, of which {n_folders} write folders", all.len());
}
