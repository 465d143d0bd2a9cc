//! SVM-light-TK's examples, one a line: `+1 |BT| (tree) |BT| (tree) |ET| 1:0.5 # comment`.

use crate::corpus::{Chunk, Error, Location};
use crate::penn;
use crate::tree::Tree;

const BEGIN: &str = "|BT|";
const END: &str = "|ET|";

pub struct Line {
    pub location: Location,
    pub class: String,
    pub trees: Vec<Tree>,
}

fn is_example(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

/// Feature vectors after the trees are passed over.
pub fn read(chunk: &Chunk) -> impl Iterator<Item = Result<Line, Error>> {
    let mut end = 0;
    (1..).zip(chunk.lossy_text().split_inclusive('\n')).filter_map(move |(number, line)| {
        end += line.len();
        let location = Location::line(chunk.start().file.clone(), number);
        is_example(line).then(|| read_line(chunk.slice(end - line.len()..end)?, location))
    })
}

fn read_line(line: &str, location: Location) -> Result<Line, Error> {
    let error_at = |offset: usize, message: &str| location.after(&line[..offset]).error(message);
    let start = line.find(BEGIN).ok_or_else(|| error_at(0, "expected `|BT|` before this line's trees"))?;
    let end = line[start + BEGIN.len()..].find(END).map(|length| start + BEGIN.len() + length);
    let end = end.ok_or_else(|| error_at(line.trim_end().len(), "expected `|ET|` after this line's trees"))?;
    let (mut trees, mut offset) = (Vec::new(), start);
    for text in line[start..end].split(BEGIN).skip(1) {
        offset += BEGIN.len();
        for tree in penn::Reader::new(&Chunk::new("", text)) {
            trees.push(tree.map_err(|error| {
                let n_before = error.location.column.unwrap_or(1) - 1;
                error_at(offset + text.chars().take(n_before).map(char::len_utf8).sum::<usize>(), &error.message)
            })?);
        }
        offset += text.len();
    }
    let class = line[..start].split_whitespace().next().unwrap_or("0").to_owned();
    Ok(Line { location, class, trees })
}
