//! Telling, before a text is parsed, that its tree could not be saved over a corrected one.

use std::path::Path;
use std::{fs, io};

use crate::corpus::Folder;
use crate::discourse::{self, Conversion, Format};
use crate::discourse_parser::confidence;

/// Refuses if the folder protects the file and the parser cannot have written it. A file that it may have written is
/// compared after parsing, since the same bytes are no replacement.
pub(super) fn check_not_corrected(folder: &Folder, name: &Path, format: Format) -> io::Result<()> {
    let is_corrected =
        || fs::read_to_string(folder.path().join(name)).is_ok_and(|text| shows_edits(name, &text, format));
    folder.check_change(name).or_else(|refusal| if is_corrected() { Err(refusal) } else { Ok(()) })
}

fn shows_edits(name: &Path, text: &str, format: Format) -> bool {
    let Ok(document) = discourse::parse(&name.to_string_lossy(), text) else { return false };
    match format {
        // The workbench takes the confidence from each arc that it changes.
        Format::Scidtb | Format::Tsv | Format::Rsd => document.ids().any(|id| confidence(&document, id).is_none()),
        // Editors number and space the nodes in their own ways.
        Format::Rs3 | Format::Rs4 => {
            Conversion { tidy: true, ..Conversion::to(format) }.apply(document).is_ok_and(|(tidy, _)| tidy != text)
        }
        _ => false,
    }
}
