//! `annotation.conf`: the types that a collection allows.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::corpus::{Error, Location};

/// The contents of an `annotation.conf`. It prints as it was read, with any declarations added since.
#[derive(Clone, Debug, Default)]
pub struct Config {
    lines: Vec<(String, Option<Declaration>)>,
}

/// A type of entity, relation, event or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Declaration {
    /// `entities`, `relations`, `events` or `attributes`.
    pub section: String,
    pub name: String,
    /// The depth in the hierarchy of types.
    pub depth: usize,
    /// False for a name after `!`, which only groups others.
    pub is_usable: bool,
    /// Each role as written, such as `Theme?`, with its alternatives. Macros are expanded.
    pub arguments: Vec<(String, Vec<String>)>,
}

impl Config {
    pub const FILE_NAME: &str = "annotation.conf";

    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let mut config = Self::default();
        let mut section = None;
        let mut macros: Vec<(&str, Vec<String>)> = Vec::new();
        for (index, written) in text.trim_start_matches('\u{feff}').split_inclusive('\n').enumerate() {
            let error = |message: String| Location::line(file, index + 1).error(message);
            let line = written.trim();
            let mut declaration = None;
            if let Some(name) = section_name(line) {
                section = Some(name);
            } else if let Some((name, values)) = line.split_once('=').filter(|_| line.starts_with('<')) {
                macros.push((name.trim(), expand(values, &macros)));
            } else if !line.starts_with('#') && !line.chars().all(|character| character == '-') {
                let section = section.ok_or_else(|| error("expected a section such as [entities] first".into()))?;
                let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                let arguments = rest.split(',').map(str::trim).filter(|part| !part.is_empty()).map(|part| {
                    let halves = part.split_once(':').map(|(role, values)| (role.to_owned(), expand(values, &macros)));
                    halves.ok_or_else(|| error(format!("expected ROLE:TYPE, but found `{part}`")))
                });
                declaration = Some(Declaration {
                    section: section.to_owned(),
                    name: name.trim_start_matches('!').to_owned(),
                    depth: written.len() - written.trim_start_matches('\t').len(),
                    is_usable: !name.starts_with('!'),
                    arguments: arguments.collect::<Result<_, _>>()?,
                });
            }
            config.lines.push((written.to_owned(), declaration));
        }
        Ok(config)
    }

    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.lines.iter().filter_map(|(_, declaration)| declaration.as_ref())
    }

    /// Adds a type at the end of its section, unless the name is declared already. brat wants all four sections, so
    /// those that are missing are added too.
    pub fn declare(&mut self, section: &str, name: &str, arguments: &[(&str, &[&str])]) {
        if self.declarations().any(|declaration| declaration.name == name) {
            return;
        }
        if let Some((last, _)) = self.lines.last_mut().filter(|(last, _)| !last.ends_with('\n')) {
            last.push('\n');
        }
        for wanted in ["entities", "relations", "events", "attributes", section] {
            if !self.lines.iter().any(|(line, _)| section_name(line) == Some(wanted)) {
                self.lines.push((format!("[{wanted}]\n"), None));
            }
        }
        let n_before = self.lines.iter().take_while(|(line, _)| section_name(line) != Some(section)).count() + 1;
        let n_inside = self.lines[n_before..].iter().take_while(|(line, _)| section_name(line).is_none()).count();
        let roles: Vec<_> = arguments.iter().map(|(role, kinds)| format!("{role}:{}", kinds.join("|"))).collect();
        let written = format!("{name}\t{}", roles.join(", ")).trim_end().to_owned() + "\n";
        let owned = |&(role, kinds): &(&str, &[&str])| (role.into(), kinds.iter().map(|&kind| kind.into()).collect());
        let arguments = arguments.iter().map(owned).collect();
        let declaration =
            Declaration { section: section.into(), name: name.into(), depth: 0, is_usable: true, arguments };
        self.lines.insert(n_before + n_inside, (written, Some(declaration)));
    }
}

fn section_name(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    Some(if name == "spans" { "entities" } else { name })
}

fn expand(values: &str, macros: &[(&str, Vec<String>)]) -> Vec<String> {
    let mut expanded = Vec::new();
    for value in values.split('|').map(str::trim) {
        let definition = macros.iter().rfind(|(name, _)| *name == value);
        for value in definition.map_or(&[value.to_owned()][..], |(_, values)| values) {
            if !expanded.contains(value) {
                expanded.push(value.clone());
            }
        }
    }
    expanded
}

impl Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|(line, _)| f.write_str(line))
    }
}
