#[path = "../common/mod.rs"]
mod common;

mod annotations;
mod detect;
mod import;

use common::Scratch;

/// Writes a brat pair. In `marked`, `<event>` is an event and `[phrase]` a condition; ids count from T1 in the order in
/// which spans close. `more` is added to the `.ann` file. Returns the folder.
fn document(scratch: &Scratch, name: &str, marked: &str, more: &str) -> String {
    let (mut text, mut starts, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for character in marked.chars() {
        match character {
            '<' | '[' => starts.push(text.len()),
            '>' | ']' => {
                let (start, kind) = (starts.pop().unwrap(), if character == '>' { "Event" } else { "Condition" });
                let words = String::from_iter(&text[start..]);
                lines.push(format!("T{}\t{kind} {start} {}\t{words}\n", lines.len() + 1, text.len()));
            }
            _ => text.push(character),
        }
    }
    scratch.file(&format!("{name}.txt"), String::from_iter(text));
    scratch.file(&format!("{name}.ann"), lines.concat() + more);
    scratch.path(name.rsplit_once('/').unwrap().0)
}

/// A `Requires` line for each pair of an event's and a condition's number.
fn links(pairs: &[(usize, usize)]) -> String {
    let line = |(number, (event, condition))| format!("R{number}\tRequires Arg1:T{event} Arg2:T{condition}\n");
    (1..).zip(pairs.iter().copied()).map(line).collect()
}
