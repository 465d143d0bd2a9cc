//! Productions: patterns over a node's row of children that split it and hand categories to the parts.

use super::Mistake;
use super::patterns::Patterns;
use super::text::{Text, item_end};
use crate::category::{Template, Variables};
use crate::pattern::{Need, Sketch};

/// Nodes are tested by patterns of the pass, which productions refer to by position.
#[derive(Debug)]
pub struct Production {
    pub node: usize,
    pub category: Template,
    /// The elements of both parts.
    pub row: Vec<Element>,
    /// Where in the row the second part starts.
    pub second_part: Option<usize>,
    /// With an empty row, the one part is the node itself.
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug)]
pub struct Element {
    /// None fits any child.
    pub pattern: Option<usize>,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    One,
    Optional,
    Any,
}

#[derive(Debug, Default)]
pub struct Part {
    pub label: Option<String>,
    /// From outer to inner. None deletes the part.
    pub chain: Vec<Template>,
}

/// Splits at spaces outside brackets.
fn items<'a>(text: &Text, mut rest: &'a str) -> Result<Vec<&'a str>, Mistake> {
    let mut items = Vec::new();
    loop {
        rest = rest.trim_start();
        if rest.is_empty() {
            return Ok(items);
        }
        let end = item_end(rest).ok_or_else(|| text.mistake(rest.trim_end(), "the brackets here do not balance"))?;
        items.push(&rest[..end]);
        rest = &rest[end..];
    }
}

fn between(item: &str, open: char, close: char) -> Option<&str> {
    item.strip_prefix(open)?.strip_suffix(close).map(str::trim)
}

impl Production {
    pub fn parse(text: &Text, patterns: &mut Patterns) -> Result<Self, Mistake> {
        let shape = || text.mistake(text.trim(), "expected `NODE {category} -> [children] {category} ...`");
        let all = items(text, text)?;
        let [node, category, "->", right @ ..] = &all[..] else { return Err(shape()) };
        let category = between(category, '{', '}').ok_or_else(shape)?;
        let mut variables = Variables::default();
        let mut production = Self {
            node: patterns.share(text, node)?,
            category: Template::pattern(category, &mut variables)
                .map_err(|error| text.mistake_at(category, error.offset, error.message))?,
            row: Vec::new(),
            second_part: None,
            parts: Vec::new(),
        };
        let mut right = right;
        while let Some(&first) = right.first() {
            let elements = between(first, '[', ']');
            match (elements, production.parts.len(), production.row.len()) {
                (None, 0, _) | (Some(_), 0, _) => {}
                (Some(_), 1, n_elements @ 1..) => production.second_part = Some(n_elements),
                _ => {
                    return Err(
                        text.mistake(first, "expected categories alone, or one or two parts in [ ] with theirs")
                    );
                }
            }
            let mut part = Part::default();
            if let Some(elements) = elements {
                if elements.is_empty() {
                    return Err(text.mistake(first, "a part takes at least one child"));
                }
                items(text, elements)?
                    .iter()
                    .try_for_each(|element| production.add_element(text, element, patterns))?;
                (part.label, right) = match &right[1..] {
                    ["as", label, rest @ ..] => (Some(label.to_string()), rest),
                    rest => (None, rest),
                };
            }
            let chain: Vec<_> = right.iter().map_while(|item| between(item, '{', '}')).collect();
            right = &right[chain.len()..];
            let build = |category: &&str| {
                Template::builder(category, &variables)
                    .map_err(|error| text.mistake_at(category, error.offset, error.message))
            };
            part.chain = match chain[..] {
                [] => return Err(text.mistake(first, "expected a category in braces for this part, or `{}`")),
                [""] => Vec::new(),
                _ => chain.iter().map(build).collect::<Result<_, _>>()?,
            };
            production.parts.push(part);
        }
        if production.parts.is_empty() { Err(shape()) } else { Ok(production) }
    }

    /// The fewest children that its row takes.
    pub fn min_children(&self) -> usize {
        let n_required = self.row.iter().filter(|element| element.count == Count::One).count();
        if self.row.is_empty() { 0 } else { n_required.max(self.parts.len()) }
    }

    /// What it needs of the labels of a node, of its first and its last child, and, as a sister, of some child between.
    pub fn gate(&self, sketches: &[Sketch]) -> Sketch {
        let need = |element: &Element| match element.pattern.filter(|_| element.count == Count::One) {
            Some(pattern) => sketches[pattern].own.clone(),
            None => Need::NOTHING,
        };
        let children = self.row.first().into_iter().chain(self.row.last()).map(need).collect();
        let inner = self.row.get(1..self.row.len().saturating_sub(1)).unwrap_or_default();
        let sisters = inner.iter().filter(|element| element.count == Count::One && element.pattern.is_some());
        // The last is most often the rarest.
        let sisters = sisters.rev().map(need);
        Sketch { own: sketches[self.node].own.clone(), children, sisters: sisters.collect(), ..Sketch::default() }
    }

    fn add_element(&mut self, text: &Text, element: &str, patterns: &mut Patterns) -> Result<(), Mistake> {
        let repeated = |mark| element.strip_suffix(mark).filter(|test| !test.is_empty());
        let (test, counts): (_, &[_]) = match (repeated('*'), repeated('+'), repeated('?')) {
            _ if element == "..." => ("__", &[Count::Any]),
            (Some(test), ..) => (test, &[Count::Any]),
            (_, Some(test), _) => (test, &[Count::One, Count::Any]),
            (.., Some(test)) => (test, &[Count::Optional]),
            _ => (element, &[Count::One]),
        };
        let pattern = (test != "__").then(|| patterns.share(text, test)).transpose()?;
        self.row.extend(counts.iter().map(|&count| Element { pattern, count }));
        Ok(())
    }
}
