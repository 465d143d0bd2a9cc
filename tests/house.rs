//! The architecture page and the rest of the manual agree with the code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let is_ours = |entry: &walkdir::DirEntry| !["target", "node_modules"].iter().any(|name| entry.file_name() == *name);
    let paths = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_ours).map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    ["README.md", "CHANGELOG.md", "docs", "corpora", "models"].iter().flat_map(|place| files(place, "md")).collect()
}

/// The first group of each match.
fn found<'a>(pattern: &Regex, text: &'a str) -> Vec<&'a str> {
    pattern.captures_iter(text).map(|groups| groups.get(1).unwrap().as_str()).collect()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

/// A page's text outside its fenced blocks, and inside them.
fn prose_and_code(page: &str) -> [String; 2] {
    [0, 1].map(|parity| page.split("```").skip(parity).step_by(2).collect())
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn modules_import_only_from_lower_floors() {
    let (page, quoted) = (std::fs::read_to_string("docs/architecture.md").unwrap(), regex(r"`(\w+)`"));
    let mut floors = BTreeMap::new();
    for row in regex(r"(?m)^\| (\d+) \|([^|]+)").captures_iter(&page) {
        let floor: u8 = row[1].parse().unwrap();
        floors.extend(found(&quoted, row.get(2).unwrap().as_str()).into_iter().map(|module| (module, floor)));
    }
    let (comment, path, first_name) = (regex("//.*"), regex(r"crate::(\{[^;]*|\w+)"), regex(r"(?:^|[{,])\s*(\w+)"));
    let (mut faults, mut modules) = (Vec::new(), BTreeSet::new());
    for (file, text) in files("src", "rs") {
        let module = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        modules.insert(module.to_owned());
        let code = comment.replace_all(&text, "");
        for used in found(&path, &code).into_iter().flat_map(|path| found(&first_name, path)) {
            if used != module && floors.get(used).is_some_and(|floor| Some(floor) >= floors.get(module)) {
                faults.push(format!("{} imports {used}", file.display()));
            }
        }
        if module != "cli" && ["println!", "stdout()", "stderr()", "process::exit"].iter().any(|it| code.contains(it)) {
            faults.push(format!("{} prints or exits", file.display()));
        }
    }
    assert_eq!(Vec::from_iter(floors.keys()), Vec::from_iter(&modules), "the page's modules are not those in src/");
    assert_none(faults);
}

#[test]
fn links_lead_somewhere() {
    let (link, heading, mark) = (regex(r"\]\(([^):\s]+)\)"), regex("(?m)^#+ (.*)"), regex(r"[^\w -]"));
    let anchor = |title: &str| mark.replace_all(title, "").to_lowercase().replace(' ', "-");
    let mut faults = Vec::new();
    for (page, text) in pages() {
        for link in found(&link, &prose_and_code(&text)[0]) {
            let (path, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.parent().unwrap().join(path) };
            let has_place = |text: String| found(&heading, &text).into_iter().any(|title| anchor(title) == place);
            if !target.exists() || !place.is_empty() && !std::fs::read_to_string(target).is_ok_and(has_place) {
                faults.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn named_paths_exist() {
    let path = regex(r"[` ]((?:src|grammars|corpora|models|benches|tests|docs|python|web|fuzz|math|\.ci)/[\w./*-]*)");
    let has_placeholder = regex(r"\*|/[A-Z]+\b");
    let mut faults = Vec::new();
    for (page, text) in pages().into_iter().chain(files("src/cli", "rs")) {
        for path in found(&path, &text).into_iter().filter(|path| !has_placeholder.is_match(path)) {
            if !Path::new(path.trim_end_matches('.')).exists() {
                faults.push(format!("{}: {path}", page.display()));
            }
        }
    }
    assert_none(faults);
}

fn has_flag(command: &clap::Command, flag: &str) -> bool {
    let is_named = |one: &clap::Arg| one.get_long_and_visible_aliases().is_some_and(|names| names.contains(&flag));
    command.get_arguments().any(is_named) || command.get_subcommands().any(|command| has_flag(command, flag))
}

/// Of the command lines in fenced blocks and of the flags in running text. A flag that is given with no command must
/// belong to some command.
#[test]
#[cfg(feature = "workbench")]
fn named_flags_exist() {
    let mut root = treeform::cli::definition();
    root.build();
    let (line, span, flag) =
        (regex(r"\btreeform ([^|&#\n]*)"), regex("`(?:treeform )?([^`]+)`"), regex(r"(?:^| )--([a-z][a-z-]*)"));
    let mut faults = Vec::new();
    for (page, text) in pages() {
        let [prose, code] = prose_and_code(&text.replace("\\\n", ""));
        for words in found(&span, &prose).into_iter().chain(found(&line, &code)) {
            let mut names = words.split_whitespace();
            let path = std::iter::successors(Some(&root), |command| command.find_subcommand(names.next()?));
            let command = path.last().unwrap();
            if words.starts_with("--") || command.get_name() != "treeform" {
                let unknown = found(&flag, words).into_iter().filter(|flag| !has_flag(command, flag));
                faults.extend(unknown.map(|flag| format!("{}: --{flag} in `{words}`", page.display())));
            }
        }
    }
    assert_none(faults);
}

/// The other files of its folder whose items a file imports.
fn neighbours_used(text: &str, parent: &str, owners: &BTreeMap<String, String>) -> BTreeSet<String> {
    let (path, first_name) = (regex(&format!("(?m)^use {parent}::([^;]*)")), regex(r"(?:^|[{,])\s*(\w+)"));
    let is_group = |path: &str| path.starts_with('{');
    let names = |path| found(&first_name, path).into_iter().take(if is_group(path) { usize::MAX } else { 1 });
    found(&path, text).into_iter().flat_map(names).filter_map(|name| owners.get(name).cloned()).collect()
}

#[test]
fn the_files_of_the_core_import_in_no_circle() {
    for folder in ["src/pattern", "src/rewrite", "src/gcg", "python/src"] {
        let (index, parent) = if folder.starts_with("src") { ("mod", "super") } else { ("lib", "crate") };
        let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = files(folder, "rs").into_iter().filter(|(path, _)| path.parent() == Some(Path::new(folder)));
        let mut texts = BTreeMap::from_iter(own.map(|(path, text)| (stem(&path), text)));
        let index = texts.remove(index).unwrap();
        let mut owners = BTreeMap::from_iter(texts.keys().map(|name| (name.clone(), name.clone())));
        for export in regex(r"use (\w+)::([^;]*)").captures_iter(&index).filter(|it| texts.contains_key(&it[1])) {
            let names = found(&regex(r"(\w+)"), &export[2]).into_iter();
            owners.extend(names.map(|name| (name.to_owned(), export[1].to_owned())));
        }
        let mut left =
            BTreeMap::from_iter(texts.iter().map(|(name, text)| (name, neighbours_used(text, parent, &owners))));
        while let Some((&free, _)) = left.iter().find(|(_, used)| used.iter().all(|name| !left.contains_key(name))) {
            left.remove(free);
        }
        assert!(left.is_empty(), "in {folder}, a circle runs through some of {left:?}");
    }
}
