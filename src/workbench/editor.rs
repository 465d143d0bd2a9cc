//! The view for annotating discourse.

use std::borrow::Cow;

use anyhow::ensure;
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::{Edit, forget_confidence};
use super::folder::{beside, subfolder};
use super::listing::Kind;
use super::sheet::{Change, Sheet};
use super::{Workbench, draft, notes};
use crate::discourse::{self, Arc, Document, Problem, Scheme};
use crate::draw::discourse::Diagram;

/// How many files beside a document help to tell its scheme.
const N_NEIGHBOURS: usize = 8;

#[derive(Deserialize)]
pub struct Request {
    path: String,
    /// The name of a built-in scheme, or an empty one for the document's own relations. The first answer gives one.
    scheme: Option<String>,
    #[serde(flatten)]
    change: Change<Action>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Action {
    Draft,
    /// Ends the doubt about a drafted arc.
    Confirm {
        unit: usize,
    },
    #[serde(untagged)]
    Edit(Edit),
}

impl Workbench {
    pub(super) fn discourse(&self, request: Request) -> anyhow::Result<Value> {
        let Change { document, version, action, on_loss } = request.change;
        let mut sheet = self.open(&request.path, document)?;
        let named = match (&self.settings.scheme, &request.scheme) {
            (Some(scheme), _) => Some(scheme),
            (_, Some(name)) => Scheme::named(name),
            _ => self.usual_scheme(&sheet),
        };
        let Some(action) = action else { return self.describe(&sheet, named) };
        sheet.expect_version(&version)?;
        match action {
            Action::Edit(edit) => {
                let scheme = offered(sheet.document(), named);
                edit.apply(&mut sheet, &scheme)?;
                sheet = sheet.save(&self.folder, on_loss)?;
            }
            Action::Draft => {
                let doubts = self.draft(sheet.document_mut(), named)?;
                sheet = sheet.save(&self.folder, on_loss)?;
                self.folder.note(|notes| notes.doubts.entry(sheet.stored.path.clone()).or_default().extend(doubts))?;
            }
            Action::Confirm { unit } => {
                if forget_confidence(sheet.document_mut(), unit)? {
                    sheet = sheet.save(&self.folder, on_loss)?;
                }
                let arcs = sheet.document().primary_arcs().filter(|arc| arc.dependent == unit);
                let keys: Vec<_> = arcs.map(|arc| notes::key(sheet.document(), arc)).collect();
                self.folder.note(|notes| {
                    notes.doubts.entry(sheet.stored.path.clone()).or_default().retain(|key, _| !keys.contains(key));
                })?;
            }
        }
        self.describe(&sheet, named)
    }

    /// Raw text is annotated in a file beside it, which starts with a unit for each sentence.
    fn open(&self, path: &str, index: usize) -> anyhow::Result<Sheet> {
        if self.folder.kind(path) != Some(Kind::Text) {
            return Sheet::read(self.folder.load(path)?, index);
        }
        let format = self.settings.format;
        let stored = self.folder.load(&beside(path, format.extension()))?;
        if stored.exists() {
            return Sheet::read(stored, index);
        }
        let name = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        let document = draft::sentences(&name, &self.folder.read_text(path)?);
        ensure!(document.n_units() > 0, "{path} has no text");
        Ok(Sheet::unsaved(stored, format, document))
    }

    /// The built-in scheme that a document shares with its neighbours. There is none if it has a header.
    fn usual_scheme(&self, sheet: &Sheet) -> Option<&'static Scheme> {
        let (path, document) = (&sheet.stored.path, sheet.document());
        if !document.declared_relations().is_empty() {
            return None;
        }
        let is_new = document.arcs().next().is_none();
        if is_new && draft::is_in_japanese(document) {
            return Scheme::named("japanese");
        }
        let others = self.folder.files(subfolder(path), 1).filter(|other| other != path);
        let others = others.filter(|other| discourse::holds_documents(other, "")).take(N_NEIGHBOURS);
        let others = others.flat_map(|other| self.folder.documents(&other));
        let documents: Vec<_> = [document.clone()].into_iter().chain(others).collect();
        match discourse::schemes_of(&documents).swap_remove(0) {
            Some(Cow::Borrowed(scheme)) => Some(scheme),
            _ => is_new.then(|| &Scheme::built_in()[0]),
        }
    }

    fn describe(&self, sheet: &Sheet, named: Option<&Scheme>) -> anyhow::Result<Value> {
        let (Sheet { stored, format, index, .. }, document) = (sheet, sheet.document());
        let (mut notes, scheme) = (self.folder.notes()?, offered(document, named));
        let doubts = notes.doubts.remove(&stored.path).unwrap_or_default();
        let diagram = Diagram::arcs(document);
        let arc = |arc: &Arc| {
            let noted = if doubts.is_empty() { None } else { doubts.get(&notes::key(document, arc)).copied() };
            json!({
                "head": arc.head,
                "relation": arc.relation,
                "is_multinuclear": arc.is_multinuclear(),
                "is_further": document.arc_of(arc.dependent) != Some(arc),
                "lane": diagram.lane_of(arc),
                "doubt": noted.or(draft::doubt(document, arc.dependent)).filter(|_| !arc.is_secondary),
            })
        };
        let unit = |id| {
            let (unit, arcs) = (document.unit(id), document.arcs_into(id));
            let arcs: Value = arcs.into_iter().map(arc).collect();
            json!({"text": unit.text, "ends_sentence": unit.ends_sentence, "arcs": arcs})
        };
        let problem =
            |Problem { unit, rule, message }| json!({"unit": unit, "is_fault": rule.is_fault(), "message": message});
        let declared = Scheme::declared_in(document);
        let problems = discourse::check(document, named.or(declared.as_ref()));
        let mut view = json!({
            "path": stored.path,
            "version": stored.version,
            "format": format.name(),
            "document": index,
            "documents": sheet.documents.iter().map(|document| &document.name[..]).collect::<Value>(),
            "snapshot": sheet.snapshot(),
            "scheme": named.map_or("", |scheme| &scheme.name),
            "relations": scheme.relations,
        });
        // Moved in, since `json!` would copy them.
        view["units"] = document.ids().map(unit).collect();
        view["problems"] = problems.into_iter().map(problem).collect();
        Ok(view)
    }
}

fn offered<'a>(document: &Document, named: Option<&'a Scheme>) -> Cow<'a, Scheme> {
    named.map_or_else(|| Cow::Owned(Scheme::for_editing(document)), Cow::Borrowed)
}
