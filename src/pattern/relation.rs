//! The relations between nodes, and their symbols.

use super::description::Description;
use super::syntax::Fault;
use crate::tree::Side;

/// Named after the node that is looked for. Positions count from 0, starting at the given side.
#[derive(Clone, Debug)]
pub enum Relation {
    Itself,
    Anywhere,
    Children,
    ItselfOrChildren,
    Child(Side, usize),
    Parent,
    ParentAt(Side, usize),
    Descendants,
    Ancestors,
    Leaves,
    Leaf(Side, usize),
    /// One step, or all steps, down or up a kind of path.
    Down(Path, Reach),
    Up(Path, Reach),
    Sisters,
    SistersOn(Side),
    NextSister(Side),
    Beyond(Side),
    Adjacent(Side),
    ChainDown(Box<Description>),
    ChainUp(Box<Description>),
    ChainAcross(Side, Box<Description>),
}

#[derive(Clone, Copy, Debug)]
pub enum Path {
    Edge(Side),
    Unary,
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    One,
    All,
}

impl Relation {
    pub fn parse<'a>(symbol: &'a str, number: Option<&'a str>) -> Result<Self, Fault<'a>> {
        use Side::{Left, Right};
        if let Some(number) = number {
            let side = if symbol.ends_with('-') { Right } else { Left };
            let index = number.parse::<usize>().ok().and_then(|position| position.checked_sub(1));
            return match (symbol.trim_end_matches('-'), index) {
                ("<", Some(index)) => Ok(Self::Child(side, index)),
                (">", Some(index)) => Ok(Self::ParentAt(side, index)),
                ("<<<", Some(index)) => Ok(Self::Leaf(side, index)),
                ("<" | ">" | "<<<", None) => Err(Fault::new(number, "positions count from 1")),
                _ => Err(Fault::new(number, format!("`{symbol}` takes no number"))),
            };
        }
        Ok(match symbol {
            "==" => Self::Itself,
            ":" => Self::Anywhere,
            "<" => Self::Children,
            "<=" => Self::ItselfOrChildren,
            ">" => Self::Parent,
            "<<" => Self::Descendants,
            ">>" => Self::Ancestors,
            "<<<" => Self::Leaves,
            "<<<-" => Self::Leaf(Right, 0),
            "$" => Self::Sisters,
            "$++" | "$.." => Self::SistersOn(Right),
            "$--" | "$,," => Self::SistersOn(Left),
            "$+" | "$." => Self::NextSister(Right),
            "$-" | "$," => Self::NextSister(Left),
            ".." => Self::Beyond(Right),
            ",," => Self::Beyond(Left),
            "." => Self::Adjacent(Right),
            "," => Self::Adjacent(Left),
            _ => {
                let path = match symbol.trim_start_matches(['<', '>']) {
                    "," => Path::Edge(Left),
                    ":" => Path::Unary,
                    "#" => Path::Head,
                    _ => Path::Edge(Right),
                };
                let reach = if symbol.len() == 2 { Reach::One } else { Reach::All };
                if symbol.starts_with('<') { Self::Down(path, reach) } else { Self::Up(path, reach) }
            }
        })
    }

    /// The description of a chain's links.
    pub fn via(&mut self) -> Option<&mut Description> {
        match self {
            Self::ChainDown(via) | Self::ChainUp(via) | Self::ChainAcross(_, via) => Some(via),
            _ => None,
        }
    }

    pub fn chain(symbol: &str, via: Box<Description>) -> Self {
        match symbol {
            "<+" => Self::ChainDown(via),
            ">+" => Self::ChainUp(via),
            ".+" => Self::ChainAcross(Side::Right, via),
            _ => Self::ChainAcross(Side::Left, via),
        }
    }
}
