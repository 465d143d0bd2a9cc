//! Reading edits. Every name is checked against the pattern.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_till1};
use nom::character::complete::{anychar, char, none_of, usize as number};
use nom::combinator::{opt, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::Mistake;
use super::edit::{Edit, Edits, Piece, Position, Relation};
use super::features::is_feature;
use super::fragment::{Fragment, unescape};
use super::relabel::Relabel;
use super::text::{Text, slot, split_word};
use crate::pattern::Pattern;

const MAX_NESTING: usize = 50;
const EDITS: &str = "delete, prune, excise, relabel, coindex, insert, move, moveprune, replace, createSubtree, adjoin, \
                     adjoinH, adjoinF, set, fold, link or if";

type Parsed<'a, T> = IResult<&'a str, T, ()>;

fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(|c: char| c.is_whitespace() || "[]()".contains(c)).parse(input)
}

fn tree_label(input: &str) -> Parsed<'_, &str> {
    take_till(|c: char| c.is_whitespace() || "()".contains(c)).parse(input)
}

/// The text up to an unescaped mark, and the mark.
fn until<'a>(mark: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let character = alt((preceded(char('\\'), anychar), none_of(mark)));
    (recognize(many0_count(character)), tag(mark)).map(|(text, _)| text)
}

fn relation(input: &str) -> Parsed<'_, Relation> {
    alt((
        value(Relation::LeftSister, tag("$+")),
        value(Relation::RightSister, tag("$-")),
        preceded(tag(">-"), number).map(Relation::ChildFromEnd),
        preceded(char('>'), number).map(Relation::Child),
    ))
    .parse(input)
}

impl Edits {
    /// Unless `is_strict`, names are as in Tsurgeon: `if exists` takes any name and sees only the pattern's, and the names
    /// in the trees of `replace` reach nothing.
    pub fn parse(lines: &[Text], pattern: &Pattern, is_strict: bool) -> Result<Self, Mistake> {
        let mut names = pattern.names().to_vec();
        let mut edits = Vec::new();
        for text in lines {
            let mut reader = Reader { text, rest: text, pattern, names: &mut names, is_strict };
            edits.extend(reader.sequence(0)?);
            if !reader.rest.trim().is_empty() {
                return Err(reader.expected("the end of the line"));
            }
        }
        Ok(Self { edits, names })
    }
}

struct Reader<'a> {
    text: &'a Text,
    rest: &'a str,
    pattern: &'a Pattern,
    names: &'a mut Vec<String>,
    is_strict: bool,
}

impl<'a> Reader<'a> {
    fn accept<T>(&mut self, mut parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        let (rest, output) = parser.parse(self.rest.trim_start()).ok()?;
        self.rest = rest;
        Some(output)
    }

    fn expect<T>(&mut self, parser: impl Parser<&'a str, Output = T, Error = ()>, what: &str) -> Result<T, Mistake> {
        self.accept(parser).ok_or_else(|| self.expected(what))
    }

    fn expected(&self, what: &str) -> Mistake {
        self.text.mistake(split_word(self.rest).0, format!("expected {what}"))
    }

    fn has_more(&self) -> bool {
        self.rest.trim_start().starts_with(|c| c != ']')
    }

    fn sequence(&mut self, depth: usize) -> Result<Vec<Edit>, Mistake> {
        if depth > MAX_NESTING {
            return Err(self.expected(&format!("at most {MAX_NESTING} levels of edits")));
        } else if !self.rest.trim_start().starts_with('[') {
            return self.edit(depth);
        }
        let mut edits = Vec::new();
        while self.accept(char('[')).is_some() {
            edits.extend(self.sequence(depth + 1)?);
            self.expect(char(']'), "`]`")?;
        }
        Ok(edits)
    }

    fn edit(&mut self, depth: usize) -> Result<Vec<Edit>, Mistake> {
        let keyword = self.expect(word, EDITS)?;
        Ok(vec![match keyword {
            "delete" => return Ok(self.one_or_more(Self::node)?.into_iter().map(Edit::Delete).collect()),
            "prune" => return Ok(self.one_or_more(Self::node)?.into_iter().map(Edit::Prune).collect()),
            "excise" => Edit::Excise { top: self.node()?, bottom: self.node()? },
            "relabel" => Edit::Relabel(self.node()?, self.relabel()?),
            "coindex" => Edit::Coindex(self.one_or_more(Self::node)?),
            "insert" => Edit::Insert(self.piece()?, self.position()?),
            "move" | "moveprune" => Edit::Move { node: self.node()?, to: self.position()?, prunes: keyword != "move" },
            "replace" => Edit::Replace(self.node()?, self.one_or_more(Self::replacement)?),
            "createSubtree" => {
                let (fragment, first) = (self.footed_fragment(true)?, self.node()?);
                Edit::CreateSubtree { fragment, ends: [first, if self.has_more() { self.node()? } else { first }] }
            }
            "adjoin" => Edit::Adjoin(self.footed_fragment(false)?, self.node()?),
            "adjoinH" => Edit::AdjoinToHead(self.footed_fragment(false)?, self.node()?),
            "adjoinF" => Edit::AdjoinToFoot(self.footed_fragment(false)?, self.node()?),
            "set" => {
                let node = self.node()?;
                return Ok(self.one_or_more(Self::feature)?.into_iter().map(|it| Edit::Set(node, it)).collect());
            }
            "fold" => Edit::Fold(self.node()?),
            "link" => {
                let relation = self.expect(word, "a relation")?;
                Edit::Link { relation: self.template(relation)?, head: self.node()?, dependent: self.node()? }
            }
            "if" => {
                let exists = self.accept(tag("not")).is_none();
                self.expect(tag("exists"), "`exists` or `not exists`")?;
                if let Ok((_, name)) = word(self.rest.trim_start())
                    && !self.is_strict
                {
                    declare(self.names, name);
                }
                let (node, then) = (self.node()?, self.sequence(depth + 1)?);
                if !self.is_strict && node >= self.pattern.names().len() {
                    return Ok(if exists { Vec::new() } else { then });
                }
                Edit::If { node, exists, then }
            }
            _ => return Err(self.text.mistake(keyword, format!("`{keyword}` is not an edit; expected {EDITS}"))),
        }])
    }

    fn one_or_more<T>(&mut self, read: fn(&mut Self) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
        let mut items = vec![read(self)?];
        while self.has_more() {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn node(&mut self) -> Result<usize, Mistake> {
        let name = self.expect(word, "the name of a node")?;
        slot(self.text, self.names, name, "node")
    }

    fn position(&mut self) -> Result<Position, Mistake> {
        Ok(Position(self.expect(relation, "a position: `$+`, `$-`, `>N` or `>-N`")?, self.node()?))
    }

    /// A bare token is a node's name if it could be one, and otherwise a new leaf.
    fn piece(&mut self) -> Result<Piece, Mistake> {
        let is_name = |word: &str| {
            self.names.iter().any(|name| name == word)
                || (word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_'))
        };
        match word(self.rest.trim_start()) {
            Ok((_, word)) if is_name(word) => self.node().map(Piece::CopyOf),
            _ => self.fragment().map(Piece::New),
        }
    }

    fn replacement(&mut self) -> Result<Piece, Mistake> {
        Ok(match self.piece()? {
            Piece::New(fragment) if !self.is_strict => Piece::CopyOfNew(fragment),
            piece => piece,
        })
    }

    fn footed_fragment(&mut self, allows_label: bool) -> Result<Fragment, Mistake> {
        let start = self.rest.trim_start();
        let fragment = self.fragment()?;
        if fragment.has_foot() || (allows_label && fragment.is_one_node()) {
            return Ok(fragment);
        }
        let spelling = &start[..start.len() - self.rest.len()];
        Err(self.text.mistake(spelling, "this tree needs a foot: a leaf that ends in `@`"))
    }

    fn fragment(&mut self) -> Result<Fragment, Mistake> {
        let (mut fragment, mut open) = (Fragment::default(), Vec::new());
        loop {
            let is_phrase = self.accept(char('(')).is_some();
            let label = self.expect(tree_label, "a label")?;
            if label.is_empty() && !is_phrase {
                return Err(self.expected(if open.is_empty() { "a tree" } else { "`)`" }));
            }
            let is_leaf = !is_phrase || self.rest.trim_start().starts_with(')');
            let added = fragment.add(label, open.last().copied(), is_leaf, |name| declare(self.names, name));
            let node = added.map_err(|message| self.text.mistake(label, message))?;
            open.extend(is_phrase.then_some(node));
            while !open.is_empty() && self.accept(char(')')).is_some() {
                open.pop();
            }
            if open.is_empty() {
                return Ok(fragment);
            }
        }
    }

    fn feature(&mut self) -> Result<Relabel, Mistake> {
        let feature = self.expect(word, "a feature")?;
        match is_feature(feature) && !feature.contains('|') {
            true => self.template(feature),
            false => Err(self.text.mistake(feature, "expected a feature such as `Number=Plur`")),
        }
    }

    /// Text that may hold `={node}` and `%{variable}`.
    fn template(&self, text: &str) -> Result<Relabel, Mistake> {
        match text.contains('{') {
            true => Relabel::substitution(self.text, "^", text, self.names, self.pattern),
            false => Ok(Relabel::Fixed(text.to_owned())),
        }
    }

    fn relabel(&mut self) -> Result<Relabel, Mistake> {
        // In `[relabel a /x/] [relabel b /y/]` the slash after `x` ends the label, so no replacement starts with `] [`.
        let ends_edit =
            |rest: &str| rest.strip_prefix(']').is_some_and(|rest| rest.trim_start().starts_with(['[', ']']));
        if let Some(first) = self.accept(preceded(char('/'), until("/"))) {
            let start = self.rest;
            let replacement = opt(until("/")).parse(self.rest).ok().filter(|_| !ends_edit(self.rest.trim_start()));
            let Some((rest, Some(replacement))) = replacement else { return Ok(Relabel::Fixed(unescape(first))) };
            // In `/VBD/X/Y/` the replacement goes on to the last slash.
            let attached = rest.split(|c: char| c.is_whitespace() || c == ']').next().unwrap_or_default();
            let length = replacement.len() + attached.rfind('/').map_or(0, |at| at + 1);
            self.rest = &start[length + 1..];
            return Relabel::substitution(self.text, first, &start[..length], self.names, self.pattern);
        }
        let quoted =
            delimited(char('|'), recognize(many0_count(alt((tag("\\|"), is_not("\\|"), tag("\\"))))), char('|'));
        // Tsurgeon keeps the bars, whatever its manual says.
        match self.accept(recognize(quoted)) {
            Some(label) => Ok(Relabel::Fixed(label.to_owned())),
            None if self.rest.trim_start().starts_with(['/', '|']) => Err(self.expected("this to be closed")),
            None => self.expect(word, "a label").map(|label| Relabel::Fixed(label.to_owned())),
        }
    }
}

fn declare(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}
