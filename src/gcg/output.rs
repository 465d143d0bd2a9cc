//! A dependency graph as a table and as CoNLL-U.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Arc, Graph};
use crate::conllu::{Id, Sentence, Token};
use crate::penn;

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

    /// The graph in the DEPS column, as `arg1`, `arg2` and so on, with the categories in XPOS. A graph is no tree, so
    /// HEAD and DEPREL stay empty. MISC names the construction of each unbounded arc by its head.
    pub fn to_conllu(&self) -> String {
        let mut incoming: Vec<Vec<Arc>> = vec![Vec::new(); self.tokens().len()];
        self.arcs().for_each(|arc| incoming[arc.dependent].push(arc));
        let forms: Vec<_> = self.forms().map(|token| penn::unescape(token).replace(['\t', '\n', '\r'], " ")).collect();
        let columns: Vec<_> = incoming.iter().map(|arcs| (deps_column(arcs), misc_column(arcs))).collect();
        let token = |position: usize| Token {
            xpos: self.categories().get(position).map_or("_", |category| category.as_str()),
            deps: &columns[position].0,
            misc: &columns[position].1,
            ..Token::new(Id::Word(position as u32 + 1), &forms[position])
        };
        let text = format!(" text = {}", forms.join(" "));
        Sentence { comments: vec![&text], tokens: (0..forms.len()).map(token).collect() }.to_string()
    }
}

fn deps_column(arcs: &[Arc]) -> String {
    let items: Vec<_> = arcs.iter().map(|arc| format!("{}:arg{}", arc.head + 1, arc.label)).collect();
    if items.is_empty() { "_".into() } else { items.join("|") }
}

fn misc_column(arcs: &[Arc]) -> String {
    let items: Vec<_> = arcs.iter().filter_map(|arc| Some(format!("{}:{}", arc.head + 1, arc.construction?))).collect();
    if items.is_empty() { "_".into() } else { format!("Unbounded={}", items.join(",")) }
}
