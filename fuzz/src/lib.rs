//! What the fuzz targets share.

pub mod discourse;
#[cfg(feature = "neural")]
pub mod model;
pub mod relations;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tempfile::TempDir;
use treeform::corpus::{Chunk, Error};
use treeform::draw::Drawing;
use treeform::penn;
use treeform::tree::Tree;

/// The items that were read from a text. Each error must name a line of it.
pub fn placed<T>(text: &str, results: impl IntoIterator<Item = Result<T, Error>>) -> Vec<T> {
    let lines = 1..=1 + text.matches(['\n', '\r']).count();
    let check = |error: &Error| assert!(error.location.line.is_some_and(|line| lines.contains(&line)), "{error}");
    results.into_iter().filter_map(|result| result.inspect_err(check).ok()).collect()
}

pub fn read_trees(text: &str) -> Vec<Result<Tree, Error>> {
    penn::Reader::new(&Chunk::new("fuzz.mrg", text)).collect()
}

/// Small trees for patterns and scripts to run on.
pub fn sample_trees() -> Vec<Tree> {
    let trees = "( (S (NP-SBJ-1 (DT The) (NNS maps)) (VP (VBD sold) (NP (-NONE- *T*-1))) (. .))) (NP é (X ) (NN 雨))";
    placed(trees, read_trees(trees))
}

pub fn draw(drawing: &impl Drawing) {
    std::hint::black_box((drawing.to_text(40), drawing.to_svg().finish(), drawing.to_latex()));
}

/// An input that stands for several files has form feeds between them.
pub fn parts<const N: usize>(text: &str) -> [&str; N] {
    let mut parts = text.splitn(N, '\u{c}');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// A folder for the readers that take only paths.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    FOLDER.path()
}

pub fn file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder().join(name);
    std::fs::write(&path, contents).unwrap();
    path
}
