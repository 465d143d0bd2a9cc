//! The view for comparing two annotators. Their files are only read: what is settled goes into a third.

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::folder::subfolder;
use super::sheet::{Change, Sheet, file_name};
use crate::discourse::score::{Comparison, Report, Stretch};
use crate::discourse::{Document, Format};
use crate::draw::discourse::Diagram;

const SUBFOLDER: &str = "adjudicated/";

#[derive(Deserialize)]
pub struct Request {
    paths: [String; 2],
    /// It is made in the third file.
    #[serde(flatten)]
    change: Change<Action>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Action {
    /// The first annotator's analysis of these units of theirs, or the second's.
    Take {
        is_second: bool,
        units: Vec<usize>,
    },
    Restore {
        snapshot: String,
    },
}

impl Workbench {
    pub(super) fn compare(&self, request: Request) -> anyhow::Result<Value> {
        let Change { document, version, action, on_loss } = request.change;
        let first = Sheet::read(self.folder.load(&request.paths[0])?, document)?;
        let second = Sheet::read(self.folder.load(&request.paths[1])?, 0)?;
        let namesake = second.documents.iter().find(|document| document.name == first.document().name);
        let counterpart = namesake.or(second.documents.get(document));
        let sides = [first.document(), counterpart.context("the second file lacks this document")?];
        let comparison = Comparison::new(sides[0], sides[1])?;
        let stretches = comparison.stretches();
        let mut settled = self.settled(&first, &request.paths[1], &stretches)?;
        if let Some(action) = action {
            let path = &settled.stored.path;
            ensure!(
                !request.paths.contains(path),
                "{path} is one of the two that are compared, and these stay as they are"
            );
            settled.expect_version(&version)?;
            match action {
                Action::Take { is_second, units } => {
                    settled.document_mut().adopt(sides[usize::from(is_second)], &units)?
                }
                Action::Restore { snapshot } => settled.restore(&snapshot)?,
            }
            settled = settled.save(&self.folder, on_loss)?;
        }
        let [a, b] = sides.map(|side| Comparison::new(side, settled.document()).map(|one| one.stretches()));
        let (taken, diagrams) = ([a?, b?], sides.map(Diagram::arcs));
        let row = |stretch: &Stretch| {
            let cell = |side: usize| {
                let is_taken = |id| taken[side].iter().any(|one| one.agrees && one.units[0].contains(&id));
                let units = stretch.units[side].clone();
                json!({
                    "is_taken": !units.is_empty() && units.clone().all(is_taken),
                    "units": units.map(|id| unit(sides[side], &diagrams[side], id)).collect::<Value>(),
                })
            };
            json!({"agrees": stretch.agrees, "sides": [cell(0), cell(1)]})
        };
        let report = Report::of(&[comparison]);
        let problems = crate::discourse::check(settled.document(), None);
        Ok(json!({
            "path": settled.stored.path,
            "version": settled.stored.version,
            "snapshot": settled.snapshot(),
            "documents": first.documents.iter().map(|document| &document.name[..]).collect::<Value>(),
            "scores": report.trees.map(|trees| json!({"uas": trees.uas, "las": trees.las, "kappa": trees.kappa})),
            "segmentation": report.segmentation.f1,
            "n_faults": problems.iter().filter(|problem| problem.rule.is_fault()).count(),
            "rows": stretches.iter().map(row).collect::<Value>(),
        }))
    }

    /// The third file. It starts with the arcs that the two agree on.
    fn settled(&self, first: &Sheet, second_path: &str, stretches: &[Stretch]) -> anyhow::Result<Sheet> {
        let place = third_subfolder([&first.stored.path, second_path]);
        // A tree format cannot hold every mixture of two trees.
        let format = if first.format.holds_constituents() { Format::Rsd } else { first.format };
        let mut document = first.document().clone();
        let stored = self.folder.load(&format!("{place}{}", file_name(&document, format)))?;
        if stored.exists() {
            return Sheet::read(stored, 0);
        }
        document.retain_arcs(|arc| stretches.iter().any(|one| one.agrees && one.units[0].contains(&arc.dependent)));
        Ok(Sheet::unsaved(stored, format, document))
    }
}

/// It is under the folder that holds both, and has the subfolders that both end in: `ana/dev` and `bo/dev` give
/// `adjudicated/dev`, where `ana/train` and `bo/train` may have files of the same names.
fn third_subfolder(paths: [&str; 2]) -> String {
    let [a, b] = paths.map(|path| Vec::from_iter(subfolder(path).split_inclusive('/')));
    let n_outer = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let inner = a[n_outer..].iter().rev().zip(b[n_outer..].iter().rev()).take_while(|(a, b)| a == b);
    [&a[..n_outer], &[SUBFOLDER], &a[a.len() - inner.count()..]].concat().concat()
}

fn unit(document: &Document, diagram: &Diagram, id: usize) -> Value {
    let arcs = document.arcs_into(id).into_iter().filter(|arc| !arc.is_secondary).map(|arc| {
        let (lane, is_multinuclear) = (diagram.lane_of(arc), arc.is_multinuclear());
        json!({"head": arc.head, "relation": arc.relation, "is_multinuclear": is_multinuclear, "lane": lane})
    });
    json!({"id": id, "text": document.unit(id).text, "arcs": arcs.collect::<Value>()})
}
