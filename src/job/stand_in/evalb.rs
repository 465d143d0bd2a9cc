//! Scores as evalb prints them.

use std::fmt::Write;

use crate::brackets::{self, Event, Settings, Summary};
use crate::corpus::Corpus;
use crate::job::brackets::{write_sentence, write_summary};
use crate::job::{Remarks, Result};
use crate::score::{Counts, percent};

const HEAD: &str = "  Sent.                        Matched  Bracket   Cross        Correct Tag
 ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy";

/// The settings of a parameter file, without the lines that evalb would pass over. An empty text gives its defaults.
pub fn evalb_settings(file: &str, text: &str, remarks: &Remarks) -> Result<Settings> {
    let is_usable = |line: &&str| {
        Settings::parse(file, line).inspect_err(|error| remarks.warn(format_args!("{file}: {}", error.message))).is_ok()
    };
    let usable = Vec::from_iter(text.lines().filter(is_usable)).join("\n");
    Ok(Settings { whole_categories: false, ..Settings::parse(file, &usable)? })
}

/// A sentence that cannot be scored is a note, and no fault. `sink` gets the rows so far even if the run is given up.
pub fn evalb(
    [gold, test]: [&Corpus; 2],
    settings: &Settings,
    remarks: &Remarks,
    sink: impl FnOnce(&str) -> Result<()>,
) -> Result<()> {
    let rule = "=".repeat(76);
    let (mut out, mut n_sentences) = (format!("{HEAD}\n{rule}\n"), 0);
    let (mut n_crossing, mut n_words, mut n_correct) = (0, 0, 0);
    let report = brackets::evaluate(gold, test, settings, |event| match event {
        Event::Sentence(score) => {
            n_sentences += 1;
            (n_crossing, n_words, n_correct) =
                (n_crossing + score.crossing, n_words + score.words, n_correct + score.correct_tags);
            let _ = write_sentence(&mut out, n_sentences, &score);
        }
        Event::Trouble(error) => remarks.note(format_args!("{} : {error}", n_sentences + 1)),
    });
    if let Ok(report) = &report {
        let Summary { recall, precision, brackets: Counts { matched, gold, test }, .. } = report.all;
        writeln!(out, "{rule}")?;
        if gold > 0 && test > 0 {
            write!(out, "{:16}{recall:6.2} {precision:6.2} {matched:6} {gold:5} {test:5}  {n_crossing:5}", "")?;
        }
        writeln!(out, "  {n_words:5} {n_correct:5}   {:6.2}\n=== Summary ===", percent(n_correct, n_words))?;
        write_summary(&mut out, "All", &report.all, false)?;
        write_summary(&mut out, &format!("len<={}", settings.cutoff_length), &report.short, false)?;
    }
    sink(&out)?;
    Ok(report.map(drop)?)
}
