//! A suite on disk: a folder per construction, holding `dev.NAME` and `test.NAME`.

use std::fmt::Write;
use std::io;
use std::path::Path;

use serde::Serialize;

use super::{Construction, Dependency, Item};
use crate::corpus::{Chunk, Corpus, Error, Folder, Location, without_gz};

/// The development or the test files of a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Dev,
    Test,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Test => "test",
        }
    }
}

/// One part of a suite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    pub part: Part,
    pub items: Vec<Item>,
    /// Dependencies whose word is not the token at its index. The index is what counts.
    pub warnings: Vec<Error>,
}

impl Suite {
    /// Reads the part asked for; by default the test part, or the development part if there is no other. Returns what
    /// could be read, and the errors.
    pub fn read(corpus: &Corpus, part: Option<Part>) -> (Self, Vec<Error>) {
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for file in corpus.clone().with_filter(|name, _| identify(name).is_some()).read_files() {
            match file.map(|file| (identify(file.name()), file)) {
                Ok((Some((part, construction)), file)) => files.push((part, construction, file)),
                Ok((None, file)) => errors.push(Location::file(file.name()).error(NAMING)),
                Err(error) => errors.push(error),
            }
        }
        let part = part.or(files.iter().map(|file| file.0).max()).unwrap_or(Part::Test);
        files.retain(|file| file.0 == part);
        files.sort_by_key(|file| file.1);
        let mut warnings = Vec::new();
        let items = files.iter().flat_map(|(_, construction, file)| read_items(file, *construction, &mut warnings));
        let items = items.filter_map(|item| item.map_err(|error| errors.push(error)).ok()).collect();
        (Self { part, items, warnings }, errors)
    }

    /// Writes a file for each construction and family, even one that has no items.
    pub fn write(&self, folder: &Folder) -> io::Result<()> {
        folder.write(Construction::each().map(|construction| {
            let (name, mut text) = (construction.name(), String::new());
            for item in self.items.iter().filter(|item| item.construction == construction) {
                let lines = item.dependencies.iter().map(|dependency| dependency.spell(&item.tokens) + "\n");
                let _ = writeln!(text, "{}\n{}\n{}", item.source, item.tokens.join(" "), lines.collect::<String>());
            }
            (format!("{name}/{}.{name}", self.part.name()), text)
        }))
    }
}

const NAMING: &str = "expected a suite's folder, or a file in it with a name such as dev.obj_qus or test.obj_qus";

fn identify(path: &str) -> Option<(Part, Construction)> {
    let name = Path::new(path).file_name()?.to_str()?;
    let (part, construction) = without_gz(name).split_once('.')?;
    let part = [Part::Dev, Part::Test].into_iter().find(|known| known.name().eq_ignore_ascii_case(part))?;
    Some((part, Construction::named(construction)?))
}

fn read_items(file: &Chunk, construction: Construction, warnings: &mut Vec<Error>) -> Vec<Result<Item, Error>> {
    let lines: Vec<(usize, &str)> = match file.text() {
        Ok(text) => (1..).zip(text.lines().map(str::trim_ascii)).collect(),
        Err(error) => return vec![Err(error)],
    };
    let fault = |line, message| Location::line(file.name(), line).error(message);
    let read_item = |block: &[(usize, &str)]| {
        let [(_, source), (_, sentence), dependencies @ ..] = block else {
            return Err(fault(block[0].0, "expected a source's name and, on the next line, a sentence".to_owned()));
        };
        let tokens: Vec<String> = sentence.split_ascii_whitespace().map(str::to_owned).collect();
        let read = |&(line, text): &(usize, &str)| {
            let dependency = read_dependency(text, &tokens).map_err(|message| fault(line, message))?;
            let meaning = dependency.spell(&tokens);
            if !meaning.split(' ').eq(text.split_ascii_whitespace()) {
                warnings.push(fault(line, format!("indices count from 0, so `{text}` is scored as `{meaning}`")));
            }
            Ok(dependency)
        };
        let dependencies = dependencies.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Item { construction, source: (*source).to_owned(), tokens, dependencies })
    };
    lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty()).map(read_item).collect()
}

fn read_dependency(line: &str, tokens: &[String]) -> Result<Dependency, String> {
    let malformed = || format!("expected a dependency such as `dobj drew_4 map_1`, but found `{line}`");
    let [label, head, dependent] = line.split_ascii_whitespace().collect::<Vec<_>>()[..] else {
        return Err(malformed());
    };
    let index = |word: &str| match word.rsplit_once('_').and_then(|(_, index)| index.parse().ok()) {
        Some(index) if index < tokens.len() => Ok(index),
        Some(_) => Err(format!("`{word}` is outside this sentence of {} tokens, which count from 0", tokens.len())),
        None => Err(malformed()),
    };
    Ok(Dependency { head: index(head)?, dependent: index(dependent)?, label: label.to_owned().try_into()? })
}
