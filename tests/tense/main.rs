#[path = "../common/mod.rs"]
mod common;

mod classes;
mod relations;
mod study;

const GRID: &str = "corpora/tense/grid.conllu";
const STUDY: &str = "corpora/tense/study";

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
