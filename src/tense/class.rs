//! The sixteen classes, and the rule that gives a verb group its class.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::language::{Form, Lemma};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tense {
    Present,
    Past,
    Future,
    Conditional,
}

impl Tense {
    pub fn name(self) -> &'static str {
        ["present", "past", "future", "conditional"][self as usize]
    }
}

/// One of the paper's sixteen classes, or a clause that has no place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Finite {
        tense: Tense,
        perfect: bool,
        progressive: bool,
    },
    Imperative,
    /// Non-finite, subjunctive or verbless.
    Tenseless,
}

/// A member of a verb group, with every doubt about it settled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verb {
    pub position: usize,
    pub lemma: Lemma,
    pub form: Form,
}

impl Class {
    /// The rule. The first verb decides the tense; *have* before another verb makes a perfect, and *be* before a
    /// present participle a progressive.
    pub(super) fn of(group: &[Verb]) -> Self {
        let tense = match group.first().map(|verb| (verb.form, verb.lemma)) {
            Some((Form::Modal, Lemma::Modal(tense))) => tense,
            Some((Form::Modal | Form::Present, _)) => Tense::Present,
            Some((Form::Past, _)) => Tense::Past,
            Some((Form::Imperative, _)) => return Self::Imperative,
            _ => return Self::Tenseless,
        };
        let pairs = || group.windows(2).map(|pair| (pair[0].lemma, pair[1].form));
        let perfect = pairs().any(|(lemma, _)| lemma == Lemma::Have);
        Self::Finite { tense, perfect, progressive: pairs().any(|pair| pair == (Lemma::Be, Form::Gerund)) }
    }

    /// The sixteen classes that have a tense.
    pub fn finite() -> impl Iterator<Item = Self> + Clone {
        let aspects = [(false, false), (false, true), (true, false), (true, true)];
        let classes = move |tense| aspects.map(|(perfect, progressive)| Self::Finite { tense, perfect, progressive });
        [Tense::Present, Tense::Past, Tense::Future, Tense::Conditional].into_iter().flat_map(classes)
    }

    pub fn tense(self) -> Option<Tense> {
        match self {
            Self::Finite { tense, .. } => Some(tense),
            _ => None,
        }
    }

    pub fn is_perfect(self) -> bool {
        matches!(self, Self::Finite { perfect: true, .. })
    }

    pub fn is_progressive(self) -> bool {
        matches!(self, Self::Finite { progressive: true, .. })
    }
}

impl Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |is_there, word| if is_there { word } else { "" };
        match *self {
            Self::Finite { tense, perfect, progressive } => {
                f.pad(&[tense.name(), word(perfect, " perfect"), word(progressive, " progressive")].concat())
            }
            Self::Imperative => f.pad("imperative"),
            Self::Tenseless => f.pad("tenseless"),
        }
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The classes of a relation's first and second argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Transition {
    pub from: Class,
    pub to: Class,
}

impl Transition {
    pub fn is_shift(self) -> bool {
        self.from != self.to
    }
}

impl Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{} → {}", self.from, self.to))
    }
}

/// Reads `past:past-perfect`, `past > past perfect` or what [`Display`] writes.
impl FromStr for Transition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let class = |name| Class::finite().find(|class| letters(&class.to_string()) == letters(name));
        let ends = text.split_once([':', '>', '→']).and_then(|(from, to)| class(from).zip(class(to)));
        ends.map(|(from, to)| Self { from, to }).ok_or(
            "expected two classes, as in past:past-perfect; a class is present, past, future or conditional, \
             then perhaps perfect, then perhaps progressive",
        )
    }
}
