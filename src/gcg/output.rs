//! A dependency graph as a table.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Arc, Graph};

impl Graph {
    /// The sentence, then one arc a line. Words carry their position, counted from 0.
    pub fn to_table(&self) -> String {
        let name = |position| format!("{}_{position}", self.form(position));
        let width = |end: fn(Arc) -> usize| self.arcs().map(|arc| name(end(arc)).width()).max().unwrap_or(0);
        let (head_width, dependent_width) = (width(|arc| arc.head), width(|arc| arc.dependent));
        let padded = |name: String, width: usize| format!("{name}{}", " ".repeat(width - name.width()));
        let mut table = self.forms().collect::<Vec<_>>().join(" ") + "\n";
        for Arc { head, label, dependent, construction } in self.arcs() {
            let head = padded(name(head), head_width);
            let dependent = match construction {
                Some(construction) => format!("{}  {construction}", padded(name(dependent), dependent_width)),
                None => name(dependent),
            };
            let _ = writeln!(table, "  {head} -{label}-> {dependent}");
        }
        table
    }
}
