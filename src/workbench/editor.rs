//! The view for annotating discourse.

use std::borrow::Cow;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::change::{Action, Change, OnLoss, State, Version, snapshot};
use super::edit::Edit;
use super::folder::{beside, subfolder};
use super::listing::Kind;
use super::marks::Marks;
use super::sheet::Sheet;
use super::{Answer, Workbench, draft};
use crate::discourse::{self, Document, Relation, Scheme};
use crate::discourse_parser::confidence;
use crate::job::view::Outline;

/// How many files beside a document help to tell its scheme.
const N_NEIGHBOURS: usize = 8;

#[derive(Deserialize)]
pub struct Request {
    path: String,
    /// The name of a built-in scheme, or an empty one for the document's own relations. The first answer gives one.
    scheme: Option<String>,
    #[serde(flatten)]
    change: Change<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Step {
    Draft,
    ChooseScheme {
        name: String,
    },
    #[serde(untagged)]
    Edit(Edit),
}

/// A document with all that Undo brings back.
struct Opened {
    sheet: Sheet,
    marks: Marks,
    /// The version of the raw text, for as long as the document is not saved.
    source: String,
}

impl Opened {
    fn version(&self) -> Version {
        Version::new(&self.source, &self.sheet.stored, &self.marks)
    }
}

impl Workbench {
    pub(super) fn discourse(&self, request: Request) -> anyhow::Result<Answer> {
        let Request { path, scheme, change } = request;
        let opened = self.open(&path, change.document).map_err(|error| change.unless_reading(&path, error))?;
        let chosen = self.folder.notes()?.schemes.remove(&opened.sheet.stored.path).or(scheme);
        let named = |chosen: Option<&str>, sheet: &Sheet| match (&self.settings.scheme, chosen) {
            (Some(scheme), _) => Some(scheme),
            (_, Some(name)) => Scheme::named(name),
            _ => self.usual_scheme(sheet),
        };
        let scheme = named(chosen.as_deref(), &opened.sheet);
        let on_loss = change.on_loss;
        let Some(action) = change.on(&opened.version(), [&path, &opened.sheet.stored.path])? else {
            return Ok(describe(&opened, scheme, None));
        };
        if let Action::Step(Step::ChooseScheme { name }) = &action {
            self.folder.note(|notes| drop(notes.schemes.insert(opened.sheet.stored.path.clone(), name.clone())))?;
            return Ok(describe(&opened, named(Some(name), &opened.sheet), None));
        }
        let Opened { mut sheet, mut marks, .. } = opened;
        let (old_path, old_document) = (sheet.stored.path.clone(), sheet.document().clone());
        let changes_file = match &action {
            Action::Step(Step::Edit(Edit::Confirm { unit })) => {
                old_document.ids().contains(unit) && confidence(&old_document, *unit).is_some()
            }
            _ => true,
        };
        let mut warning = None;
        match action {
            Action::Restore { snapshot } => {
                let text: String;
                (text, marks) = serde_json::from_str(&snapshot)?;
                sheet.set_text(&text)?;
            }
            Action::Step(Step::Edit(edit)) => edit.apply(&mut sheet, &mut marks, &offered(&old_document, scheme))?,
            Action::Step(_) => warning = self.draft(sheet.document_mut(), &mut marks, scheme)?,
        }
        if changes_file {
            // A raw text's first save has no earlier file to lose anything from.
            let on_loss = if sheet.stored.exists() { on_loss } else { OnLoss::Accept };
            sheet = sheet.save(&self.folder, on_loss)?;
        }
        self.folder.note(|notes| {
            if sheet.stored.path == old_path {
                Marks::erase(notes, &old_path, &old_document);
            }
            marks.write(notes, &sheet);
        })?;
        let marks = Marks::read(&self.folder.notes()?, &sheet);
        Ok(describe(&Opened { sheet, marks, source: String::new() }, scheme, warning))
    }

    /// Raw text is annotated in a file beside it, which starts with a unit for each sentence.
    fn open(&self, path: &str, index: usize) -> anyhow::Result<Opened> {
        let (format, is_text) = (self.settings.format, self.folder.kind(path) == Some(Kind::Text));
        let stored = self.folder.load(&if is_text { beside(path, format.extension()) } else { path.to_owned() })?;
        let (sheet, source) = if is_text && !stored.exists() {
            let name = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
            let raw = self.folder.load(path)?;
            let document = draft::sentences(&name, &raw.text);
            ensure!(document.n_units() > 0, "{path} has no text");
            (Sheet::unsaved(stored, format, document), raw.version)
        } else {
            (Sheet::read(stored, index)?, String::new())
        };
        Ok(Opened { marks: Marks::read(&self.folder.notes()?, &sheet), sheet, source })
    }

    /// The built-in scheme that a document shares with its neighbours. There is none if it has a header.
    fn usual_scheme(&self, sheet: &Sheet) -> Option<&'static Scheme> {
        let (path, document) = (&sheet.stored.path, sheet.document());
        if !document.declared_relations().is_empty() {
            return None;
        }
        let is_new = document.arcs().next().is_none();
        let is_japanese = draft::is_in_japanese(document);
        if is_new && is_japanese {
            return Scheme::named("japanese");
        }
        let others = self.folder.files(subfolder(path), 1).filter(|other| other != path);
        let others = others.filter(|other| self.folder.kind(other) == Some(Kind::Discourse)).take(N_NEIGHBOURS);
        let others = others.flat_map(|other| self.folder.documents(&other));
        let others = others.filter(|other| draft::is_in_japanese(other) == is_japanese);
        let documents: Vec<_> = [document.clone()].into_iter().chain(others).collect();
        match discourse::schemes_of(&documents).swap_remove(0) {
            Some(Cow::Borrowed(scheme)) => Some(scheme),
            _ => is_new.then(|| &Scheme::built_in()[0]),
        }
    }
}

#[derive(Serialize)]
struct Contents<'a> {
    format: &'a str,
    document: usize,
    documents: Vec<&'a str>,
    scheme: &'a str,
    relations: &'a [Relation],
    #[serde(flatten)]
    outline: Outline<'a>,
}

fn describe(opened: &Opened, named: Option<&Scheme>, draft_warning: Option<String>) -> Answer {
    let Opened { sheet, marks, .. } = opened;
    let (Sheet { stored, format, index, .. }, document) = (sheet, sheet.document());
    let (declared, offered) = (Scheme::declared_in(document), offered(document, named));
    let doubt = |id: usize| marks.0[id].doubt.or(draft::doubt(document, id));
    let mut outline = Outline::new(document, named.or(declared.as_ref()), doubt);
    if let Some(warning) = draft_warning {
        outline.warn(format!("the draft has the parser's own relations: {warning}"));
    }
    Answer::of(State {
        path: &stored.path,
        exists: stored.exists(),
        version: opened.version(),
        snapshot: snapshot(sheet.text(), marks),
        contents: Contents {
            format: format.name(),
            document: *index,
            documents: sheet.names(),
            scheme: named.map_or("", |scheme| &scheme.name),
            relations: &offered.relations,
            outline,
        },
    })
}

fn offered<'a>(document: &Document, named: Option<&'a Scheme>) -> Cow<'a, Scheme> {
    named.map_or_else(|| Cow::Owned(Scheme::for_editing(document)), Cow::Borrowed)
}
