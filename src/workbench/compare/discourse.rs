//! Adjudicating two discourse annotations.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::place::{record_of, third_subfolders, without_annotator};
use crate::discourse::score::Comparison;
use crate::discourse::score::adjudication::{Adjudication, Decisions};
use crate::discourse::{Document, Format, Unit};
use crate::job::view::Compared;
use crate::workbench::change::{Action, Change, State, Version, snapshot};
use crate::workbench::sheet::{Sheet, file_name};
use crate::workbench::{Answer, Folder, Workbench};

#[derive(Deserialize)]
pub struct Request {
    paths: [String; 2],
    /// It is made in the third file.
    #[serde(flatten)]
    change: Change<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Step {
    /// The first annotator's analysis of these units of theirs, or the second's. With none, the file is only built.
    Take { is_second: bool, units: Vec<usize> },
}

/// What is kept beside the adjudicated file.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// The paths that were last compared.
    inputs: [String; 2],
    decisions: Decisions,
}

/// The adjudicated file, which starts with what the two agree on.
pub struct Third {
    pub sheet: Sheet,
    pub decisions: Decisions,
}

impl Third {
    pub fn open(folder: &Folder, paths: [&str; 2], inputs: [&Document; 2]) -> anyhow::Result<Self> {
        // A tree format cannot hold every mixture of two trees.
        let mut formats =
            inputs.map(|input| input.format().filter(|own| !own.holds_constituents()).unwrap_or(Format::Rsd));
        if formats[0] != formats[1] {
            formats
                .sort_by_cached_key(|format| inputs.iter().map(|input| format.convert(input).1.len()).sum::<usize>());
        }
        let name = without_annotator(&inputs[0].name).0;
        let places = |name: &str| {
            let within =
                |subfolder: &String| formats.map(|format| (subfolder.clone() + &file_name(name, format), format));
            third_subfolders(paths).each_ref().map(within).into_iter().flatten()
        };
        for (path, _) in [&name, &inputs[0].name, &inputs[1].name].into_iter().flat_map(|name| places(name)) {
            if let Some(third) = Self::saved_at(folder, &path, paths, inputs)? {
                return Ok(third);
            }
        }
        let free = places(&name).find(|(path, _)| !folder.has(path));
        let (path, format) = free.with_context(|| format!("adjudicated/ has another text named {name}; move it"))?;
        let adjudication = Adjudication::new(inputs, None)?;
        let mut sheet = Sheet::unsaved(folder.load(&path)?, format, adjudication.build());
        sheet.document_mut().name = name;
        sheet.set_text(&sheet.text())?;
        Ok(Self { decisions: adjudication.decisions(sheet.document()), sheet })
    }

    /// The file at a path, if there is one and it adjudicates these inputs.
    fn saved_at(folder: &Folder, path: &str, paths: [&str; 2], inputs: [&Document; 2]) -> anyhow::Result<Option<Self>> {
        let stored = folder.load(path)?;
        if !stored.exists() {
            return Ok(None);
        }
        let sheet = Sheet::read(stored, 0)?;
        let Record { inputs: earlier, decisions } = folder.read_json(&record_of(path))?;
        // Likeness is not enough, since another text may differ in one word.
        let has_same_words = inputs.iter().any(|input| letters(input).eq(letters(sheet.document())));
        let shares_input = earlier.iter().any(|path| paths.contains(&&path[..]));
        let is_theirs = has_same_words || shares_input && Comparison::new(inputs[0], sheet.document()).is_ok();
        Ok(is_theirs.then_some(Self { sheet, decisions }))
    }

    pub fn adjudication<'a>(&'a self, inputs: [&'a Document; 2]) -> anyhow::Result<Adjudication<'a>> {
        Ok(Adjudication::new(inputs, Some((self.sheet.document(), &self.decisions)))?)
    }

    /// For each row, whether the file has something other than the inputs and the decisions now give.
    pub fn outdated(&self, adjudication: &Adjudication) -> anyhow::Result<Vec<bool>> {
        Ok(adjudication.outdated(&self.sheet.read_text(&self.sheet.format.write(&adjudication.build()))?))
    }
}

#[derive(Serialize)]
struct Contents<'a> {
    documents: Vec<&'a str>,
    #[serde(flatten)]
    compared: Compared<'a>,
}

impl Workbench {
    pub(in crate::workbench) fn compare(&self, Request { paths, change }: Request) -> anyhow::Result<Answer> {
        let paths = paths.each_ref().map(String::as_str);
        let read = |path, index| {
            let sheet = self.folder.load(path).and_then(|stored| Sheet::read(stored, index));
            sheet.map_err(|error| change.unless_reading("the result", error))
        };
        let (first, second) = (read(paths[0], change.document)?, read(paths[1], 0)?);
        let name = without_annotator(&first.document().name).0;
        let namesake = second.documents.iter().find(|document| without_annotator(&document.name).0 == name);
        let counterpart = namesake.or(second.documents.get(change.document));
        let inputs = [first.document(), counterpart.context("the second file lacks this document")?];
        Comparison::new(inputs[0], inputs[1])?;
        let source = [&first.stored.version[..], &second.stored.version].concat();
        let version = |third: &Third| Version::new(&source, &third.sheet.stored, &third.decisions);

        let third = Third::open(&self.folder, paths, inputs);
        let mut third = third.map_err(|error| change.unless_reading("the result", error))?;
        let (path, on_loss) = (third.sheet.stored.path.clone(), change.on_loss);
        if let Some(action) = change.on(&version(&third), [&paths.join(" or "), &path])? {
            let is_input = paths.contains(&&path[..]);
            ensure!(!is_input, "{path} is one of the two that are compared, and these stay as they are");
            match action {
                Action::Restore { snapshot } => {
                    let text: String;
                    (text, third.decisions) = serde_json::from_str(&snapshot)?;
                    third.sheet.set_text(&text)?;
                    third.sheet = third.sheet.save(&self.folder, on_loss)?;
                }
                Action::Step(Step::Take { is_second, units }) => {
                    let before = third.sheet.document().clone();
                    let mut adjudication = Adjudication::new(inputs, Some((&before, &third.decisions)))?;
                    adjudication.take(usize::from(is_second), &units);
                    *third.sheet.document_mut() = adjudication.build();
                    third.sheet = third.sheet.save(&self.folder, on_loss)?;
                    third.decisions = adjudication.decisions(third.sheet.document());
                }
            }
            let record = Record { inputs: paths.map(str::to_owned), decisions: third.decisions.clone() };
            self.folder.write_json(&record_of(&path), &record)?;
        }

        let adjudication = third.adjudication(inputs)?;
        let rows = adjudication.rows().iter().zip(third.outdated(&adjudication)?);
        let compared = Compared::new([inputs[0], inputs[1], third.sheet.document()], rows)?;
        Ok(Answer::of(State {
            path: &path,
            exists: third.sheet.stored.exists(),
            version: version(&third),
            snapshot: snapshot(third.sheet.text(), &third.decisions),
            contents: Contents { documents: first.names(), compared },
        }))
    }
}

fn letters(document: &Document) -> impl Iterator<Item = char> {
    document.units().flat_map(Unit::letters)
}
