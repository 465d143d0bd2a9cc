//! The lines of a script: Tsurgeon's blocks, and the keywords `include`, `define`, `pass` and `rule`.

use std::path::Path;
use std::sync::Arc;

use super::edit::Edits;
use super::error::Source;
use super::example::Example;
use super::guess::Mark;
use super::pass::{Action, Order, Pass, Rule, sketch};
use super::production::Production;
use super::text::{Definitions, Text, category, split_word};
use super::{Mistake, ScriptError};
use crate::pattern::Macros;

/// Far more than any grammar needs, and an end to files that include each other under changing names.
const MAX_FILES: usize = 200;
/// A file with more is seldom a script at all, and showing each takes a pass over it.
const MAX_MISTAKES: usize = 50;

pub type Resolver<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

pub fn load<'a>(name: &str, macros: &'a [Macros], resolver: Resolver<'a>) -> Result<Vec<Pass>, ScriptError> {
    let text = resolver(name).map_err(ScriptError::Unreadable)?;
    let (definitions, passes, mistakes, open_files) = Default::default();
    let mut loader = Loader { resolver, macros, definitions, passes, mistakes, open_files, n_files: 0 };
    loader.file(name, text);
    if !loader.mistakes.is_empty() {
        return Err(ScriptError::Mistakes(loader.mistakes));
    }
    sketch(&mut loader.passes);
    Ok(loader.passes)
}

struct Line {
    text: Text,
    number: usize,
    /// A line that holds only a comment is not blank: it does not end one of Tsurgeon's blocks.
    is_blank: bool,
}

impl Line {
    fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// No pattern starts with two words in a row, so `pass` and `rule` can still be searched for.
    fn keyword(&self) -> Option<(&str, &str)> {
        let (word, rest) = split_word(&self.text);
        let has_argument = rest.starts_with(|c: char| c.is_alphanumeric() || c == '"');
        (matches!(word, "include" | "define" | "pass" | "rule") && has_argument).then_some((word, rest))
    }

    fn place(&self) -> String {
        format!("{}:{}", self.text.source().name, self.number)
    }
}

fn take_while<'a>(lines: &mut &'a [Line], belongs: impl Fn(&Line) -> bool) -> &'a [Line] {
    let taken;
    (taken, *lines) = lines.split_at(lines.iter().take_while(|line| belongs(line)).count());
    taken
}

fn take_indented<'a>(lines: &mut &'a [Line], head: &Line) -> &'a [Line] {
    take_while(lines, |line| line.is_empty() || line.text.indent() > head.text.indent())
}

fn join(head: &Line, rest: &[Line]) -> Text {
    let mut text = head.text.clone();
    rest.iter().for_each(|line| text.append(&line.text));
    text
}

struct Loader<'a> {
    resolver: Resolver<'a>,
    macros: &'a [Macros],
    definitions: Definitions,
    passes: Vec<Pass>,
    mistakes: Vec<Mistake>,
    open_files: Vec<String>,
    n_files: usize,
}

impl Loader<'_> {
    fn file(&mut self, name: &str, text: String) {
        let source = Arc::new(Source { name: name.to_owned(), text });
        if let Some(nul) = source.text.matches('\0').next() {
            let text = Text::line(&source, nul, false);
            return self.mistakes.push(text.mistake(&text, "a script cannot hold a NUL character"));
        }
        let lines = |is_tsurgeon| -> Vec<_> {
            let line = |(line, number): (&str, _)| Line {
                text: Text::line(&source, line, is_tsurgeon),
                number,
                is_blank: line.trim().is_empty(),
            };
            source.text.lines().zip(1..).map(line).collect()
        };
        let lines = Some(lines(false))
            .filter(|lines| lines.iter().any(|line| line.keyword().is_some()))
            .unwrap_or_else(|| lines(true));
        let mut rest = &lines[..];
        self.n_files += 1;
        self.open_files.push(name.to_owned());
        while let Some(head) = rest.split_off_first().filter(|_| self.mistakes.len() < MAX_MISTAKES) {
            let loaded = match head.keyword() {
                _ if head.is_empty() => Ok(()),
                Some(("include", path)) => self.include(&head.text, path),
                Some(("define", _)) => self.define(&join(head, take_indented(&mut rest, head))),
                Some(("pass", _)) => self.pass(&head.text),
                Some((_, name)) => self.named_rule(head, name, take_indented(&mut rest, head)),
                None => self.tsurgeon_rule(head, &mut rest),
            };
            self.mistakes.extend(loaded.err());
        }
        self.open_files.pop();
    }

    fn include(&mut self, text: &Text, quoted: &str) -> Result<(), Mistake> {
        let path = quoted.strip_prefix('"').and_then(|path| path.strip_suffix('"'));
        let path = path.ok_or_else(|| text.mistake(quoted, "expected a file name in double quotes"))?;
        let path = Path::new(&text.source().name).with_file_name("").join(path).to_string_lossy().into_owned();
        if self.open_files.contains(&path) {
            return Err(text.mistake(quoted, format!("{path} includes itself")));
        } else if self.n_files == MAX_FILES {
            return Err(text.mistake(quoted, format!("a script may include at most {MAX_FILES} files")));
        }
        let included = (self.resolver)(&path).map_err(|error| text.mistake(quoted, error))?;
        self.file(&path, included);
        Ok(())
    }

    fn define(&mut self, text: &Text) -> Result<(), Mistake> {
        let (name, body) = split_word(split_word(text).1);
        if body.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(text.mistake(name, "expected a name of ASCII letters, digits and `_`, and then its text"));
        }
        let body = text.slice(body).expand(&self.definitions)?;
        match self.definitions.texts.insert(name.to_owned(), body.to_string()) {
            Some(earlier) if earlier != *body => Err(text.mistake(name, format!("`{name}` is already `{earlier}`"))),
            _ => Ok(()),
        }
    }

    fn pass(&mut self, text: &Text) -> Result<(), Mistake> {
        let (name, settings) = split_word(split_word(text).1);
        let (direction, rest) = split_word(settings);
        let order = match (direction, split_word(rest)) {
            ("", _) => Ok(Order::RuleByRule),
            ("each", ("", _)) => Ok(Order::EachMatch),
            ("top-down", ("", _)) => Ok(Order::TopDown),
            ("bottom-up", ("", _)) => Ok(Order::BottomUp),
            ("top-down", ("from", start)) => category(&text.slice(start), &self.definitions).map(Order::Productions),
            _ => Err(text.mistake(settings, "expected `each`, `top-down`, `bottom-up` or `top-down from {CATEGORY}`")),
        };
        self.passes.push(Pass::new(name, *order.as_ref().unwrap_or(&Order::RuleByRule)));
        order.map(drop)
    }

    fn tsurgeon_rule(&mut self, head: &Line, rest: &mut &[Line]) -> Result<(), Mistake> {
        let in_block = |line: &Line| !line.is_blank && line.keyword().is_none();
        let pattern = join(head, take_while(rest, in_block));
        take_while(rest, Line::is_empty);
        let edits = take_while(rest, in_block).iter().filter(|line| !line.is_empty());
        let edits: Vec<_> = edits.map(|line| line.text.clone()).collect();
        if edits.is_empty() {
            return Err(pattern.mistake(pattern.trim(), "expected a blank line and then edits after this pattern"));
        }
        let (place, action) = (head.place(), self.edits(&pattern, &edits, false)?);
        self.current_pass().rules.push(Rule { name: None, place, action, mark: None, examples: Vec::new() });
        Ok(())
    }

    fn named_rule(&mut self, head: &Line, name: &str, mut body: &[Line]) -> Result<(), Mistake> {
        if name.contains(char::is_whitespace) {
            return Err(head.text.mistake(name, "a rule's name is one word"));
        }
        let (mut examples, mut items, mut mark) = (Vec::new(), Vec::new(), None);
        while let Some(line) = body.split_off_first() {
            if line.is_empty() {
                continue;
            }
            if let found @ Some(_) = Mark::parse(&line.text) {
                mark = found;
                continue;
            }
            let mut item = join(line, take_indented(&mut body, line));
            if split_word(&item).0 != "example" {
                items.push(item);
                continue;
            }
            let n_more = Example::n_further_lines(&item, body.iter().map(|line| &*line.text));
            body.split_off(..n_more).into_iter().flatten().for_each(|next| item.append(&next.text));
            examples.push(Example::parse(&item, line.place(), &self.definitions)?);
        }
        let Some((first, others)) = items.split_first_mut() else {
            return Err(head.text.mistake(name, "expected `match` or a production on indented lines under this rule"));
        };
        let action = match split_word(first) {
            ("match", pattern) if others.is_empty() && mark.is_none() => {
                return Err(first.mistake(pattern, "expected edits after this pattern, indented as far as `match` is"));
            }
            ("match", pattern) => self.edits(&first.slice(pattern), others, true)?,
            _ => {
                others.iter().for_each(|other| first.append(other));
                self.production(first)?
            }
        };
        let name = Some(name.to_owned());
        self.current_pass().rules.push(Rule { name, place: head.place(), action, mark, examples });
        Ok(())
    }

    fn edits(&mut self, pattern_text: &Text, lines: &[Text], is_named: bool) -> Result<Action, Mistake> {
        if matches!(self.current_pass().order, Order::Productions(_)) {
            return Err(pattern_text.mistake(pattern_text.trim(), "a pass with `from` holds only productions"));
        }
        let expanded = self.macros.iter().try_fold(pattern_text.expand(&self.definitions)?, Text::with_macros)?;
        let pattern = expanded.pattern(&expanded)?;
        let lines = lines.iter().map(|line| line.expand(&self.definitions)).collect::<Result<Vec<_>, _>>()?;
        let edits = Edits::parse(&lines, &pattern, is_named)?;
        self.current_pass().patterns.list.push(pattern);
        Ok(if lines.is_empty() { Action::Watch } else { Action::Edits(edits) })
    }

    fn production(&mut self, text: &Text) -> Result<Action, Mistake> {
        let text = text.expand(&self.definitions)?;
        let pass = self.current_pass();
        if !matches!(pass.order, Order::Productions(_)) {
            let message = "expected `match`: productions belong in a `pass NAME top-down from {CATEGORY}`";
            return Err(text.mistake(split_word(&text).0, message));
        }
        Production::parse(&text, &mut pass.patterns).map(Action::Production)
    }

    fn current_pass(&mut self) -> &mut Pass {
        if self.passes.is_empty() {
            self.passes.push(Pass::new("", Order::RuleByRule));
        }
        let last = self.passes.len() - 1;
        &mut self.passes[last]
    }
}
