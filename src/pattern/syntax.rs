//! A pattern's text to its syntax tree.

use logos::Logos;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::Error;

/// These bound the recursion of the parser and of a search.
const MAX_TOKENS: usize = 1000;
const MAX_NESTING: usize = 32;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ \t\r\n\u{a0}\u{3000}]+")]
enum Token {
    #[regex(r"(<|>|<<|>>)[-,`:#]?|<<<-?|\$(\+\+|--|\.\.|,,|[-+.,])?|\.\.?|,,?|==|<=|:")]
    Relation,
    #[regex(r"[<>.,]\+")]
    ChainRelation,
    #[token("<...")]
    Children,
    #[regex("[0-9]+")]
    Number,
    #[regex(r"[^0-9| \t\r\n\u{a0}\u{3000}()/@!#%&=?\[\]><~.,$:{};][^ \t\r\n\u{a0}\u{3000}()/@!#%&=?\[\]><~.,$:{};]*")]
    Name,
    #[regex(r"/(\\[^\r\n]|[^/\\\r\n])*/")]
    Regex,
    #[regex(r"[()\[\]{}|@!#%&=?~;]", |lexer| lexer.slice().as_bytes()[0])]
    Mark(u8),
}

/// A node description with what is said of that node.
pub struct Node<'a> {
    pub description: Description<'a>,
    pub constraints: Vec<Constraint<'a>>,
}

pub struct Description<'a> {
    pub is_negated: bool,
    pub is_basic: bool,
    pub atom: Atom<'a>,
    /// Group numbers and their variables.
    pub groups: Vec<(&'a str, &'a str)>,
    pub name: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Atom<'a> {
    /// `NP|VP`, `__` or `_ROOT_`.
    Names(&'a str),
    /// With its slashes.
    Regex(&'a str),
    /// `=name`
    Same(&'a str),
    /// `~name`
    Like(&'a str),
}

pub enum Constraint<'a> {
    Related {
        symbol: &'a str,
        number: Option<&'a str>,
        node: Node<'a>,
    },
    Chained {
        symbol: &'a str,
        via: Description<'a>,
        node: Node<'a>,
    },
    /// `<... { A ; B }`
    Children(Vec<Node<'a>>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// With its question mark.
    Optional(&'a str, Box<Self>),
}

/// An error that holds a slice of the pattern in place of a span.
pub struct Fault<'a> {
    place: &'a str,
    cause: Cause,
}

enum Cause {
    Expected(&'static str),
    Other(String),
}

impl<'a> Fault<'a> {
    pub fn new(place: &'a str, message: impl Into<String>) -> Self {
        Self { place, cause: Cause::Other(message.into()) }
    }

    pub fn within(self, text: &str) -> Error {
        let start = self.place.as_ptr().addr() - text.as_ptr().addr();
        let expected = match self.cause {
            Cause::Other(message) => return Error { span: start..start + self.place.len(), message },
            Cause::Expected(expected) => expected,
        };
        let mut lexer = Token::lexer(self.place);
        let (token, found) = (lexer.next(), lexer.slice());
        let message = match token {
            None => format!("expected {expected}, but the pattern ends"),
            Some(Err(())) if found.starts_with('/') => "this regular expression lacks its closing `/`".to_owned(),
            Some(Ok(Token::Relation | Token::Number)) if expected == NODE => {
                format!(
                    "expected {expected}, found `{found}`; a label such as `PRP$`, `,` or `0` is written `/^PRP\\$$/`, `/^,$/` or `/^0$/`"
                )
            }
            _ => format!("expected {expected}, found `{found}`"),
        };
        Error { span: start + lexer.span().start..start + lexer.span().end, message }
    }
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(place: &'a str, _: ErrorKind) -> Self {
        Self { place, cause: Cause::Expected("something else") }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = IResult<&'a str, T, Fault<'a>>;

const NODE: &str = "a node description";
const RELATION: &str = "a relation";

/// The alternatives of a whole pattern.
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, Fault<'_>> {
    check_size(text)?;
    match separated_list1(mark("`|`"), cut(described_node)).parse(text) {
        Ok((rest, roots)) if Token::lexer(rest).next().is_none() => Ok(roots),
        Ok((place, _)) => Err(Fault { place, cause: Cause::Expected(RELATION) }),
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => Err(fault),
        Err(nom::Err::Incomplete(_)) => unreachable!("no parser here streams"),
    }
}

fn check_size(text: &str) -> Result<(), Fault<'_>> {
    let mut nesting = 0usize;
    for (n_tokens, (token, span)) in Token::lexer(text).spanned().enumerate() {
        match token {
            Ok(Token::Mark(b'(' | b'[' | b'{')) => nesting += 1,
            Ok(Token::Mark(b')' | b']' | b'}')) => nesting = nesting.saturating_sub(1),
            _ => {}
        }
        if n_tokens == MAX_TOKENS || nesting > MAX_NESTING {
            let message = format!("a pattern may have {MAX_TOKENS} tokens and {MAX_NESTING} levels of brackets");
            return Err(Fault::new(&text[span], message));
        }
    }
    Ok(())
}

fn token<'a>(kind: Token, expected: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |place| {
        let mut lexer = Token::lexer(place);
        match lexer.next() {
            Some(Ok(found)) if found == kind => Ok((lexer.remainder(), lexer.slice())),
            _ => Err(nom::Err::Error(Fault { place, cause: Cause::Expected(expected) })),
        }
    }
}

/// The mark is given between back quotes, as messages show it.
fn mark<'a>(quoted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    token(Token::Mark(quoted.as_bytes()[1]), quoted)
}

fn between<'a, T>(
    open: &'static str,
    inside: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
    close: &'static str,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    preceded(mark(open), cut(terminated(inside, mark(close))))
}

fn described_node(input: &str) -> Parsed<'_, Node<'_>> {
    let (input, (mut node, constraint)) = (node, opt(disjunction)).parse(input)?;
    node.constraints.extend(constraint);
    Ok((input, node))
}

fn node(input: &str) -> Parsed<'_, Node<'_>> {
    let bare = description.map(|description| Node { description, constraints: Vec::new() });
    alt((between("`(`", described_node, "`)`"), bare)).parse(input)
}

fn description(input: &str) -> Parsed<'_, Description<'_>> {
    let name_after = |sign| preceded(mark(sign), cut(token(Token::Name, "a name")));
    let atom = alt((
        name_after("`=`").map(Atom::Same),
        name_after("`~`").map(Atom::Like),
        token(Token::Regex, NODE).map(Atom::Regex),
        token(Token::Name, NODE).map(Atom::Names),
    ));
    let group = preceded(mark("`#`"), cut((token(Token::Number, "a group number"), name_after("`%`"))));
    (opt(mark("`!`")), opt(mark("`@`")), atom, many0(group), opt(name_after("`=`")))
        .map(|(not, at, atom, groups, name)| Description {
            is_negated: not.is_some(),
            is_basic: at.is_some(),
            atom,
            groups,
            name,
        })
        .parse(input)
}

fn disjunction(input: &str) -> Parsed<'_, Constraint<'_>> {
    separated_list1(mark("`|`"), conjunction).map(|parts| one_or(parts, Constraint::Any)).parse(input)
}

fn conjunction(input: &str) -> Parsed<'_, Constraint<'_>> {
    let (input, first) = modified(input)?;
    let (input, mut parts) = many0(alt((preceded(mark("`&`"), cut(modified)), modified))).parse(input)?;
    parts.insert(0, first);
    Ok((input, one_or(parts, Constraint::All)))
}

fn one_or<'a>(parts: Vec<Constraint<'a>>, join: fn(Vec<Constraint<'a>>) -> Constraint<'a>) -> Constraint<'a> {
    <[_; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}

fn modified(input: &str) -> Parsed<'_, Constraint<'_>> {
    let (input, (nots, question, mut constraint)) = (many0(mark("`!`")), opt(mark("`?`")), constraint).parse(input)?;
    if let Some(question) = question {
        constraint = Constraint::Optional(question, Box::new(constraint));
    }
    let n_nots = if nots.is_empty() { 0 } else { 2 - nots.len() % 2 };
    Ok((input, (0..n_nots).fold(constraint, |inner, _| Constraint::Not(Box::new(inner)))))
}

fn constraint(input: &str) -> Parsed<'_, Constraint<'_>> {
    let via = alt((between("`[`", description, "`]`"), between("`(`", description, "`)`"), description));
    let children = between("`{`", separated_list1(mark("`;`"), cut(described_node)), "`}`");
    alt((
        (token(Token::Relation, RELATION), opt(token(Token::Number, "a number")), cut(node))
            .map(|(symbol, number, node)| Constraint::Related { symbol, number, node }),
        between("`[`", disjunction, "`]`"),
        // No cut after the bracket: in `A < B | (C < D)` it opens a node.
        preceded(mark("`(`"), terminated(disjunction, cut(mark("`)`")))),
        preceded(token(Token::Children, RELATION), cut(children)).map(Constraint::Children),
        (token(Token::ChainRelation, RELATION), cut((via, node))).map(|(symbol, (via, node))| Constraint::Chained {
            symbol,
            via,
            node,
        }),
    ))
    .parse(input)
}
