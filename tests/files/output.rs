//! No run leaves a file half written or emptied.

use std::fs::{File, read_to_string};
use std::io::Write;
use std::process::{Command, Stdio};

use treeform::corpus::AtomicFile;

use crate::common::{Scratch, treeform};
use crate::{assert_refused, run_on};

const TREE: &str = "(S (NP (NN rain)) (VP (VBZ falls)))\n";

/// Commands that read trees, and whose output is not those trees.
const SUMMARIES: [&str; 13] = [
    "cat --words {}",
    "check {}",
    "deps {}",
    "draw {}",
    "grep XP {}",
    "kernel {}",
    "rewrite --diff binarise {}",
    "stats {}",
    "tense {}",
    "discourse rules {}",
    "conditions convert --from penn --json {}",
    "eval brackets {} {}",
    "eval deps {} {}",
];

fn binary() -> Command {
    Command::new(env!("CARGO_BIN_EXE_treeform"))
}

#[test]
#[cfg(unix)]
fn a_summary_never_replaces_what_it_read() {
    let scratch = Scratch::default();
    let (file, link) = (scratch.file("trees/a.mrg", TREE), scratch.path("link"));
    std::os::unix::fs::symlink(&file, &link).unwrap();
    for command in SUMMARIES {
        for input in [&file, &scratch.path("trees")] {
            assert_refused(run_on(&format!("{command} -o {link}"), input), "left as it was");
            assert_eq!(read_to_string(&file).unwrap(), TREE, "{command}");
        }
    }
}

#[test]
fn trees_replace_neither_a_file_of_their_folder_nor_their_script() {
    let scratch = Scratch::default();
    let file = scratch.file("trees/a.mrg", TREE);
    assert_refused(run_on(&format!("cat {{}} -o {file}"), &scratch.path("trees")), "because it is an input");
    let script = scratch.file("script.tf", "NP=n\n\nrelabel n NX\n");
    assert_refused(run_on(&format!("rewrite {{}} {file} -o {{}}"), &script), "because it is an input");
}

#[test]
fn a_report_may_be_kept_in_the_folder_that_it_is_about() {
    let scratch = Scratch::default();
    scratch.file("a.mrg", TREE);
    let report = scratch.file("report.txt", "old");
    run_on(&format!("grep --count NP {{}} -o {report}"), &scratch.path("")).ok();
    assert_eq!(read_to_string(report).unwrap(), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_does_not_read_its_own_redirected_output() {
    let scratch = Scratch::default();
    let text = TREE.repeat(20_000);
    let (file, all) = (scratch.file("a.mrg", &text), scratch.path("z.mrg"));
    assert!(binary().args(["cat", &scratch.path("")]).stdout(File::create(&all).unwrap()).status().unwrap().success());
    assert!(read_to_string(all).unwrap() == text);
    let run = binary().args(["cat", &file]).stdout(File::options().append(true).open(&file).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("this is also the output"));
    assert!(read_to_string(file).unwrap() == text);
}

#[test]
fn a_dash_names_standard_output() {
    assert_eq!(treeform(&["cat", "-o", "-"], TREE).ok(), TREE);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let scratch = Scratch::default();
    let file = scratch.file("gold.mrg", "old");
    let mut permissions = std::fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    assert_refused(treeform(&["cat", "-o", &file], TREE), "it is read-only");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_a_closed_pipe_is_not() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", "(S (XP (NN rain) (NN fall) (NN data)) (VP (VBZ falls)))");
    for command in SUMMARIES.iter().filter(|command| !command.starts_with("conditions")).chain(&["convert {}", "man"]) {
        let run = |stdout: Stdio| {
            let args = command.split(' ').map(|word| word.replace("{}", &file));
            let run = binary().args(args).stdout(stdout).output().unwrap();
            (run.status.code(), String::from_utf8(run.stderr).unwrap())
        };
        let (status, message) = run(File::create("/dev/full").unwrap().into());
        assert!(status == Some(2) && message.contains("No space left"), "{command}: {message}");
        let (status, message) = run(std::io::pipe().unwrap().1.into());
        assert!(matches!(status, Some(0 | 1)) && !message.contains("pipe"), "{command}: {message}");
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_leaves_the_old_file_and_no_other() {
    for name in ["out.mrg", "out.mrg.gz"] {
        let scratch = Scratch::default();
        let file = scratch.file(name, "old");
        let mut child = binary().args(["cat", "--threads", "1", "-o", &file]).stdin(Stdio::piped()).spawn().unwrap();
        // This is more than the pipe holds, so the run has begun to write.
        child.stdin.as_mut().unwrap().write_all(TREE.repeat(20_000).as_bytes()).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(read_to_string(file).unwrap(), "old");
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
    }
}

#[test]
fn output_may_replace_its_input() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", "(S\n  (NN a))");
    treeform(&["cat", &file, "-o", &file], "").ok();
    assert_eq!(read_to_string(file).unwrap(), "(S (NN a))\n");
}

#[test]
fn an_input_with_a_bad_tree_is_not_replaced() {
    let scratch = Scratch::default();
    let text = "(S (NN a))\n(S (NN b)\n";
    let file = scratch.file("a.mrg", text);
    assert_eq!(treeform(&["cat", &file, "-o", &file], "").status, 2);
    assert_eq!(read_to_string(file).unwrap(), text);
}

#[test]
fn a_missing_input_does_not_empty_the_output() {
    let scratch = Scratch::default();
    let file = scratch.file("out.mrg", "old");
    for command in SUMMARIES.iter().chain(&["cat {}", "grep -c NP {}", "discourse stats {}", "conditions stats {}"]) {
        assert_refused(run_on(&format!("{command} -o {file}"), &scratch.path("missing.mrg")), "missing.mrg");
        assert_eq!(read_to_string(&file).unwrap(), "old", "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_read_as_standard_input_counts_as_an_input() {
    let scratch = Scratch::default();
    let text = "(S (NN a))\n(S (NN b)\n";
    let file = scratch.file("a.mrg", text);
    let mut command = binary();
    command.args(["cat", "-o", &file]).stdin(File::open(&file).unwrap()).output().unwrap();
    assert_eq!(read_to_string(file).unwrap(), text);
}

#[test]
fn an_output_is_what_its_name_says() {
    let scratch = Scratch::default();
    let file = scratch.path("a.mrg.gz");
    treeform(&["cat", "-o", &file], "(NN a)").ok();
    assert_eq!(treeform(&["cat", &file], "").ok(), "(NN a)\n");
    assert_eq!(treeform(&["cat", "-o", &scratch.path("a.zip")], "(NN a)").status, 2);
}

#[test]
#[cfg(unix)]
fn an_unfinished_output_leaves_nothing_in_its_folder() {
    let scratch = Scratch::default();
    let mut file = AtomicFile::create(scratch.path("a.mrg").as_ref()).unwrap();
    file.write_all(b"(NN a)").unwrap();
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn a_table_that_is_named_for_a_spreadsheet_holds_no_formula() {
    let (scratch, tree) = (Scratch::default(), "(S (NP-SBJ (NN =1+1)) (VP (VBD fell)))");
    for command in ["tense", "grep -t NN", "grep -t --frequency NN", "predictors"] {
        let arguments = Vec::from_iter(command.split(' '));
        treeform(&[&arguments[..], &["-o", &scratch.path("a.tsv")]].concat(), tree).ok();
        let guarded = treeform(&arguments, tree).ok().replace("=1+1", "'=1+1");
        assert_eq!(std::fs::read_to_string(scratch.path("a.tsv")).unwrap(), guarded, "{command}");
    }
}

#[test]
fn a_table_that_is_named_csv_has_commas() {
    let (scratch, tree) = (Scratch::default(), "(S (NP-SBJ (NN =1,1)) (VP (VBD fell)))");
    for (command, n_least) in [("tense", 1), ("grep -t --frequency NN", 2), ("predictors", 30)] {
        treeform(&[Vec::from_iter(command.split(' ')), vec!["-o", &scratch.path("a.csv")]].concat(), tree).ok();
        let table = csv::ReaderBuilder::new().has_headers(false).from_path(scratch.path("a.csv")).unwrap();
        let rows: Vec<_> = table.into_records().map(Result::unwrap).collect();
        assert!(rows[0].len() >= n_least && !rows[0].as_slice().contains('\t'), "{command}: {rows:?}");
        assert!(rows.iter().flatten().any(|cell| cell.starts_with("'=1,1")), "{command}: {rows:?}");
    }
}

#[test]
fn a_chart_is_not_written_under_the_name_of_another_kind_of_picture() {
    let chart = Scratch::default().path("rates.png");
    let run = treeform(&["gaps", "corpora/sample/trees.mrg", "--chart", &chart], "");
    assert!(run.status == 2 && run.stderr.contains("a chart is SVG"), "{run:?}");
}
