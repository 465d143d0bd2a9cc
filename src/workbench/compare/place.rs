//! Where adjudicated files go, and what tells two annotators' files apart.

use crate::workbench::folder::subfolder;

const SUBFOLDER: &str = "adjudicated/";
/// As in SciDTB's `P14-1024_anno2`.
const ANNOTATOR_MARK: &str = "_anno";

pub fn is_adjudicated(path: &str) -> bool {
    subfolder(path).split_inclusive('/').any(|step| step == SUBFOLDER)
}

/// A name without its annotator's number, and the mark that gives that number.
pub fn without_annotator(name: &str) -> (String, Option<&str>) {
    let mark = name.rfind(ANNOTATOR_MARK).and_then(|start| {
        let n_digits = name[start + ANNOTATOR_MARK.len()..].bytes().take_while(u8::is_ascii_digit).count();
        (n_digits > 0).then(|| start..start + ANNOTATOR_MARK.len() + n_digits)
    });
    match mark {
        Some(mark) => ([&name[..mark.start], &name[mark.end..]].concat(), Some(&name[mark.start + 1..mark.end])),
        None => (name.to_owned(), None),
    }
}

/// The subfolders that two paths start with, those in which each differs, and those that both end in.
fn parts(paths: [&str; 2]) -> (String, [String; 2], String) {
    let [a, b] = paths.map(|path| Vec::from_iter(subfolder(path).split_inclusive('/')));
    let n_outer = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let n_inner = a[n_outer..].iter().rev().zip(b[n_outer..].iter().rev()).take_while(|(a, b)| a == b).count();
    let own = [&a, &b].map(|steps| steps[n_outer..steps.len() - n_inner].concat());
    (a[..n_outer].concat(), own, a[a.len() - n_inner..].concat())
}

/// What each of two files' paths says of its annotator.
pub fn annotators(paths: [&str; 2]) -> [String; 2] {
    let (_, folders, _) = parts(paths);
    [0, 1].map(|side| match without_annotator(&paths[side][subfolder(paths[side]).len()..]) {
        (_, Some(mark)) => mark.to_owned(),
        _ if !folders[side].is_empty() => folders[side].trim_end_matches('/').to_owned(),
        (name, _) if folders[1 - side].is_empty() => name,
        _ => ".".to_owned(),
    })
}

/// Two subfolders for an adjudicated file, the second in case another text has its name in the first.
///
/// They are under the folder that holds both inputs, and have the subfolders that both end in: `ana/dev` and `bo/dev`
/// give `adjudicated/dev`, and then `adjudicated/ana/dev`.
pub fn third_subfolders(paths: [&str; 2]) -> [String; 2] {
    let (outer, [a, b], inner) = parts(paths);
    let own = if a.is_empty() || !b.is_empty() && b < a { b } else { a };
    [format!("{outer}{SUBFOLDER}{inner}"), format!("{outer}{SUBFOLDER}{own}{inner}")]
}

/// The hidden file beside an adjudicated one that records the decisions.
pub fn record_of(path: &str) -> String {
    let folder = subfolder(path);
    format!("{folder}.{}.decisions", &path[folder.len()..])
}
