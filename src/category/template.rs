//! Templates that match and build categories as structures.
//!
//! `$X-bN` matches `V-aN-bN` and binds `$X` to `V-aN`. A pattern may also use `_` for anything, `N*` for `N` with any
//! further needs, `V|I` for a choice, and `$X:V|I` to name what the rest matched.

use nom::Offset;

use super::notation::{self, Syntax};
use super::{Category, Error, Operator};

const MAX_VARIABLES: usize = 4;

/// The variables that one rule's patterns declare.
#[derive(Clone, Debug, Default)]
pub struct Variables(Vec<String>);

/// The values of one rule's variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bindings([Option<Category>; MAX_VARIABLES]);

#[derive(Clone, Debug)]
pub struct Template(Shape);

#[derive(Clone, Debug)]
enum Shape {
    Exactly(Category),
    Anything,
    Variable(usize, Box<Shape>),
    Complex(Box<Shape>, Operator, Box<Shape>),
    WithAnyNeeds(Box<Shape>),
    Choice(Vec<Shape>),
}

impl Template {
    /// A template for [`matches`](Self::matches). It declares the variables it uses.
    pub fn pattern(text: &str, variables: &mut Variables) -> Result<Self, Error> {
        Compiler { text, variables, is_pattern: true, in_choice: false }.compile(notation::parse(text)?).map(Self)
    }

    /// A template for [`build`](Self::build), over variables that a pattern has declared.
    pub fn builder(text: &str, variables: &Variables) -> Result<Self, Error> {
        let variables = &mut variables.clone();
        Compiler { text, variables, is_pattern: false, in_choice: false }.compile(notation::parse(text)?).map(Self)
    }

    /// Whether the category fits. The bindings change only if it does.
    pub fn matches(&self, category: Category, bindings: &mut Bindings) -> bool {
        self.0.bind(category, *bindings).map(|bound| *bindings = bound).is_some()
    }

    /// # Panics
    /// Unless this is a [`builder`](Self::builder) and the patterns of its rule have matched.
    pub fn build(&self, bindings: &Bindings) -> Category {
        self.0.build(bindings).expect("a builder uses only bound variables")
    }
}

impl Shape {
    fn bind(&self, category: Category, bindings: Bindings) -> Option<Bindings> {
        match self {
            Self::Exactly(expected) => (category == *expected).then_some(bindings),
            Self::Anything => Some(bindings),
            Self::Variable(index, shape) => {
                let mut bindings = shape.bind(category, bindings)?;
                (*bindings.0[*index].get_or_insert(category) == category).then_some(bindings)
            }
            Self::Complex(result_shape, operator, operand_shape) => {
                let (result, need) = category.split().filter(|(_, need)| need.operator == *operator)?;
                operand_shape.bind(need.operand, result_shape.bind(result, bindings)?)
            }
            Self::WithAnyNeeds(shape) => {
                shape.bind(category, bindings).or_else(|| self.bind(category.split()?.0, bindings))
            }
            Self::Choice(shapes) => shapes.iter().find_map(|shape| shape.bind(category, bindings)),
        }
    }

    fn build(&self, bindings: &Bindings) -> Option<Category> {
        match self {
            Self::Exactly(category) => Some(*category),
            Self::Variable(index, _) => bindings.0[*index],
            Self::Complex(result, operator, operand) => {
                Some(result.build(bindings)?.needing(*operator, operand.build(bindings)?))
            }
            _ => None,
        }
    }
}

struct Compiler<'a> {
    text: &'a str,
    variables: &'a mut Variables,
    is_pattern: bool,
    in_choice: bool,
}

impl Compiler<'_> {
    fn compile(&mut self, syntax: Syntax) -> Result<Shape, Error> {
        Ok(match syntax {
            Syntax::Primitive(category) => Shape::Exactly(category),
            Syntax::Variable(name) => Shape::Variable(self.variable(name)?, Shape::Anything.into()),
            Syntax::Complex(result, operator, operand) => match (self.compile(*result)?, self.compile(*operand)?) {
                (Shape::Exactly(result), Shape::Exactly(operand)) => Shape::Exactly(result.needing(operator, operand)),
                (result, operand) => Shape::Complex(result.into(), operator, operand.into()),
            },
            Syntax::Anything(at) | Syntax::WithAnyNeeds(_, at) | Syntax::Choice(_, at) | Syntax::Named(at, _)
                if !self.is_pattern =>
            {
                return Err(self.error(at, format!("`{}` is a pattern, not one category", self.text)));
            }
            Syntax::Anything(_) => Shape::Anything,
            Syntax::WithAnyNeeds(syntax, _) => Shape::WithAnyNeeds(self.compile(*syntax)?.into()),
            Syntax::Named(name, syntax) => Shape::Variable(self.variable(name)?, self.compile(*syntax)?.into()),
            Syntax::Choice(choices, _) => {
                let was_in_choice = std::mem::replace(&mut self.in_choice, true);
                let shapes = choices.into_iter().map(|choice| self.compile(choice)).collect::<Result<_, _>>()?;
                self.in_choice = was_in_choice;
                Shape::Choice(shapes)
            }
        })
    }

    fn variable(&mut self, name: &str) -> Result<usize, Error> {
        let names = &mut self.variables.0;
        let message = match names.iter().position(|known| known == name) {
            Some(index) => return Ok(index),
            None if !self.is_pattern => format!("the category variable `{name}` is not bound"),
            None if self.in_choice => format!("`{name}` would be bound in only one of the choices"),
            None if names.len() == MAX_VARIABLES => format!("a rule may have at most {MAX_VARIABLES} variables"),
            None => {
                names.push(name.to_owned());
                return Ok(names.len() - 1);
            }
        };
        Err(self.error(name, message))
    }

    fn error(&self, at: &str, message: String) -> Error {
        Error { offset: self.text.offset(at), message }
    }
}
