//! The notation of categories and of templates for them.
//!
//! ```text
//! template := (variable ":")? choice ("|" choice)*
//! choice   := term ("-" operator operand)* "*"?
//! operand  := term | "{" template "}"
//! term     := primitive | variable | "_"
//! ```

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{alphanumeric1, anychar, char, multispace0, satisfy};
use nom::combinator::{all_consuming, cut, opt, recognize};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Category, Operator, intern};

/// The longest spelling that is read, in bytes. It also bounds nesting.
pub const MAX_LENGTH: usize = 400;

/// A misspelt category, with the byte offset of the mistake.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub offset: usize,
    pub message: String,
}

/// A template as it is written. Each `&str` is a slice of the text, which gives its place.
pub enum Syntax<'a> {
    Primitive(Category),
    Variable(&'a str),
    Anything(&'a str),
    Complex(Box<Syntax<'a>>, Operator, Box<Syntax<'a>>),
    WithAnyNeeds(Box<Syntax<'a>>, &'a str),
    Choice(Vec<Syntax<'a>>, &'a str),
    Named(&'a str, Box<Syntax<'a>>),
}

pub fn parse(text: &str) -> Result<Syntax<'_>, Error> {
    if text.len() > MAX_LENGTH {
        return Err(Error { offset: 0, message: format!("a category may be at most {MAX_LENGTH} bytes long") });
    }
    let rest = match all_consuming(template).parse(text) {
        Ok((_, syntax)) => return Ok(syntax),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error.input,
        Err(nom::Err::Incomplete(_)) => "",
    };
    let offset = text.len() - rest.len();
    let read = &text[..offset];
    let expected = match read.trim_end().as_bytes() {
        [.., b'-'] if !read.ends_with("RB-") => "one of the operators a, b, c, d, g, h, i, r and v",
        [] | [.., b'{' | b'|'] | [.., b'-', b'a'..=b'z'] => "a primitive such as `N`",
        _ if read.matches('{').count() > read.matches('}').count() => "`}` or an operator such as `-aN`",
        _ => "an operator such as `-aN`",
    };
    let place = if read.is_empty() { "at the start".to_owned() } else { format!("after `{read}`") };
    Err(Error { offset, message: format!("`{text}` is not a category: expected {expected} {place}") })
}

fn template(input: &str) -> IResult<&str, Syntax<'_>> {
    let name = opt(terminated(variable, char(':')));
    let choices = separated_list1(char('|'), cut(delimited(multispace0, choice, multispace0)));
    let (rest, (name, mut choices)) = (preceded(multispace0, name), choices).parse(input)?;
    let syntax = if choices.len() == 1 { choices.remove(0) } else { Syntax::Choice(choices, input) };
    Ok((
        rest,
        match name {
            Some(name) => Syntax::Named(name, syntax.into()),
            None => syntax,
        },
    ))
}

fn choice(input: &str) -> IResult<&str, Syntax<'_>> {
    let operator = anychar.map_opt(|letter| Operator::ALL.into_iter().find(|operator| operator.letter() == letter));
    let operand = alt((preceded(char('{'), cut(terminated(template, char('}')))), term));
    let needs = many0(preceded(char('-'), cut((operator, operand))));
    let (rest, (first, needs, star)) = (term, needs, opt(tag("*"))).parse(input)?;
    let mut syntax = first;
    for (operator, operand) in needs {
        syntax = Syntax::Complex(syntax.into(), operator, operand.into());
    }
    if let Some(star) = star {
        syntax = Syntax::WithAnyNeeds(syntax.into(), star);
    }
    Ok((rest, syntax))
}

fn term(input: &str) -> IResult<&str, Syntax<'_>> {
    let letters = recognize((satisfy(|c| c.is_ascii_uppercase()), take_while(|c: char| c.is_lowercase())));
    let punctuation = alt((tag(","), tag("."), tag(":"), tag("``"), tag("''"), tag("-LRB-"), tag("-RRB-")));
    let primitive = alt((letters, punctuation)).map(|name| Syntax::Primitive(intern::primitive(name)));
    alt((variable.map(Syntax::Variable), tag("_").map(Syntax::Anything), primitive)).parse(input)
}

fn variable(input: &str) -> IResult<&str, &str> {
    recognize((char('$'), alphanumeric1)).parse(input)
}
