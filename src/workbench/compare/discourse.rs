//! Adjudicating two discourse annotations.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::place::{record_of, third_subfolders, without_annotator};
use crate::discourse::score::adjudication::{Adjudication, Decisions, Row};
use crate::discourse::score::{Comparison, Report};
use crate::discourse::{Document, Format, Unit};
use crate::draw::discourse::Diagram;
use crate::workbench::change::{Action, Change, Version, snapshot};
use crate::workbench::editor::problems;
use crate::workbench::sheet::{Sheet, file_name};
use crate::workbench::{Folder, Workbench};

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
        let mut free = None;
        for subfolder in third_subfolders(paths) {
            for (index, own_name) in [&name, &inputs[0].name, &inputs[1].name].into_iter().enumerate() {
                for format in formats {
                    let stored = folder.load(&format!("{subfolder}{}", file_name(own_name, format)))?;
                    if !stored.exists() {
                        free = free.or((index == 0).then_some((stored, format)));
                        continue;
                    }
                    let sheet = Sheet::read(stored, 0)?;
                    let Record { inputs: earlier, decisions } = folder.read_json(&record_of(&sheet.stored.path))?;
                    // Likeness is not enough, since another text may differ in one word.
                    let has_same_words = inputs.iter().any(|input| letters(input).eq(letters(sheet.document())));
                    let shares_input = earlier.iter().any(|path| paths.contains(&&path[..]));
                    if has_same_words || shares_input && Comparison::new(inputs[0], sheet.document()).is_ok() {
                        return Ok(Self { decisions, sheet });
                    }
                }
            }
        }
        let (stored, format) = free.with_context(|| format!("adjudicated/ has another text named {name}; move it"))?;
        let adjudication = Adjudication::new(inputs, None)?;
        let mut sheet = Sheet::unsaved(stored, format, adjudication.build());
        sheet.document_mut().name = name;
        sheet.set_text(&sheet.text())?;
        Ok(Self { decisions: adjudication.decisions(sheet.document()), sheet })
    }

    pub fn adjudication<'a>(&'a self, inputs: [&'a Document; 2]) -> anyhow::Result<Adjudication<'a>> {
        Ok(Adjudication::new(inputs, Some((self.sheet.document(), &self.decisions)))?)
    }

    /// For each row, whether the file has something other than the inputs and the decisions now give.
    pub fn outdated(&self, adjudication: &Adjudication) -> anyhow::Result<Vec<bool>> {
        Ok(adjudication.outdated(&self.sheet.read_text(&self.sheet.format.write(&adjudication.build()))?))
    }
}

impl Workbench {
    pub(in crate::workbench) fn compare(&self, Request { paths, change }: Request) -> anyhow::Result<Value> {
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
        let report = Report::of(&[Comparison::new(inputs[0], inputs[1])?]);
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
        let sides = [inputs[0], inputs[1], third.sheet.document()];
        let diagrams = sides.map(Diagram::arcs);
        let row = |(row, is_outdated): (&Row, bool)| {
            let units = |side: usize| {
                Value::from_iter(row.units[side].clone().map(|id| unit(sides[side], &diagrams[side], id)))
            };
            json!({
                "differences": row.differences,
                "is_settled": row.is_settled,
                "is_taken": row.is_taken,
                "is_outdated": is_outdated,
                "units": [units(0), units(1), units(2)],
            })
        };
        Ok(json!({
            "path": path,
            "exists": third.sheet.stored.exists(),
            "version": version(&third),
            "snapshot": snapshot(third.sheet.text(), &third.decisions),
            "documents": first.names(),
            "scores": report.trees.map(|trees| json!({"uas": trees.uas, "las": trees.las, "kappa": trees.kappa})),
            "segmentation": report.segmentation.f1,
            "problems": problems(sides[2], None),
            "rows": adjudication.rows().iter().zip(third.outdated(&adjudication)?).map(row).collect::<Value>(),
        }))
    }
}

fn letters(document: &Document) -> impl Iterator<Item = char> {
    document.units().flat_map(Unit::letters)
}

fn unit(document: &Document, diagram: &Diagram, id: usize) -> Value {
    let arcs = document.arcs_into(id).into_iter().map(|arc| {
        json!({
            "head": arc.head,
            "relation": arc.relation,
            "is_multinuclear": arc.is_multinuclear(),
            "is_further": arc.is_secondary,
            "lane": diagram.lane_of(arc),
        })
    });
    let unit = document.unit(id);
    json!({
        "id": id,
        "text": unit.text,
        "ends_sentence": unit.ends_sentence,
        "ends_paragraph": unit.ends_paragraph,
        "arcs": arcs.collect::<Value>(),
    })
}
