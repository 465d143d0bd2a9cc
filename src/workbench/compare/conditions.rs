//! Adjudicating two annotations of conditions.

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::place::{record_of, third_subfolders, without_annotator};
use crate::condition::Document;
use crate::condition::adjudication::{Adjudication, Decisions, Item};
use crate::job::view::ConditionsCompared;
use crate::workbench::change::{Action, Change, State, Version, snapshot};
use crate::workbench::folder::subfolder;
use crate::workbench::standoff::Pair;
use crate::workbench::{Answer, Workbench};

#[derive(Deserialize)]
pub struct Request {
    /// Of the texts.
    paths: [String; 2],
    #[serde(flatten)]
    change: Change<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Step {
    /// What the first annotator says of these, or the second. With none, the file is only built.
    Take { is_second: bool, items: Vec<Item> },
}

/// Two annotations of one text, and the adjudicated one.
pub struct Trio {
    pub inputs: [Document; 2],
    source: String,
    /// Its text is the first annotator's until it is saved.
    pub third: Pair,
    decisions: Decisions,
}

impl Trio {
    fn version(&self) -> Version {
        Version::new(&self.source, &self.third.standoff, &self.decisions)
    }
}

impl Workbench {
    pub(super) fn trio(&self, paths: [&str; 2]) -> anyhow::Result<Trio> {
        let pairs = [self.folder.annotated(paths[0])?, self.folder.annotated(paths[1])?];
        let text = &pairs[0].text;
        ensure!(text.text == pairs[1].text.text, "the text of {} is not that of {}", paths[1], paths[0]);
        let name = without_annotator(&paths[0][subfolder(paths[0]).len()..]).0;
        let [usual, other] = third_subfolders(paths).map(|subfolder| self.folder.pair(&format!("{subfolder}{name}")));
        let mut places = [usual?, other?];
        places.sort_by_key(|place| !place.text.exists());
        let third = places.into_iter().find(|place| !place.text.exists() || place.text.text == text.text);
        let mut third = third.with_context(|| format!("adjudicated/ has another text named {name}; move it"))?;
        if !third.text.exists() {
            third.text = text.copy_at(third.text.path);
        }
        Ok(Trio {
            inputs: [self.read_pair(&pairs[0])?.0, self.read_pair(&pairs[1])?.0],
            source: pairs.iter().flat_map(|pair| [&pair.text.version[..], &pair.standoff.version]).collect(),
            decisions: self.folder.read_json(&record_of(&third.standoff.path))?,
            third,
        })
    }

    pub(super) fn adjudication(&self, trio: &Trio) -> anyhow::Result<(Adjudication, Document)> {
        let (third, _) = self.read_pair(&trio.third)?;
        // A record says nothing of a file that has been deleted.
        let decisions = if trio.third.standoff.exists() { &trio.decisions } else { &Decisions::default() };
        Ok((Adjudication::new(trio.inputs.each_ref(), &third, decisions), third))
    }

    pub(in crate::workbench) fn compare_conditions(
        &self,
        Request { paths, change }: Request,
    ) -> anyhow::Result<Answer> {
        let paths = paths.each_ref().map(String::as_str);
        let mut trio = self.trio(paths).map_err(|error| change.unless_reading("the result", error))?;
        let path = trio.third.text.path.clone();
        if let Some(action) = change.on(&trio.version(), [&paths.join(" or "), &trio.third.standoff.path])? {
            let is_input = paths.contains(&&path[..]);
            ensure!(!is_input, "{path} is one of the two that are compared, and these stay as they are");
            let standoff;
            (standoff, trio.decisions) = match action {
                Action::Restore { snapshot } => serde_json::from_str(&snapshot)?,
                Action::Step(Step::Take { is_second, items }) => {
                    let (mut adjudication, mut third) = self.adjudication(&trio)?;
                    adjudication.take(usize::from(is_second), &items);
                    let decisions = adjudication.build(&mut third);
                    (third.brat().to_standoff(), decisions)
                }
            };
            if !trio.third.text.exists() {
                let text = trio.third.text.text.clone();
                trio.third.text = self.folder.save(trio.third.text, text)?;
            }
            trio.third = self.save_standoff(trio.third, standoff)?;
            self.folder.write_json(&record_of(&trio.third.standoff.path), &trio.decisions)?;
        }
        let (adjudication, mut third) = self.adjudication(&trio)?;
        let exists = trio.third.standoff.exists();
        // Undo must bring back what the two agree on, not an empty file.
        let snapshot = if exists {
            snapshot(&trio.third.standoff.text, &trio.decisions)
        } else {
            let decisions = adjudication.build(&mut third);
            snapshot(third.brat().to_standoff(), &decisions)
        };
        let contents = ConditionsCompared::new(&trio.inputs, &adjudication, exists);
        Ok(Answer::of(State { path: &path, exists, version: trio.version(), snapshot, contents }))
    }
}
