//! A type-changing rule from a grammar's list.

use serde::Deserialize;

use super::needs::surplus;
use crate::category::{self, Bindings, Category, Need, Template, Variables};

#[derive(Debug, Deserialize)]
#[serde(try_from = "TypeChangeEntry")]
pub struct TypeChange {
    pub name: String,
    from: Template,
    to: Template,
    /// For each need of the result, the need of the source that it continues, from 1; 0 for a new one.
    pub slots: Vec<usize>,
    /// Whether the source's subject is left to the clause that the result modifies.
    pub is_controlled: bool,
}

pub struct Changed {
    /// The parts of the child and of the result that the rule names.
    pub from: Category,
    pub to: Category,
    pub result: Category,
}

impl TypeChange {
    pub fn apply(&self, child: Category) -> Option<Changed> {
        let with_one_need = child.non_local_needs().iter().map(|&need| child.local().with_needs([need]));
        let mut bindings = Bindings::default();
        let from =
            [child.local()].into_iter().chain(with_one_need).find(|&part| self.from.matches(part, &mut bindings))?;
        let to = self.to.build(&bindings);
        let inherited = surplus(child, from)?;
        let is_new = |need: &Need| !to.needs().contains(need);
        inherited.iter().all(is_new).then(|| Changed { from, to, result: to.with_needs(inherited) })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypeChangeEntry {
    name: String,
    from: String,
    to: String,
    #[serde(default)]
    slots: Vec<usize>,
    #[serde(default)]
    controlled: bool,
}

impl TryFrom<TypeChangeEntry> for TypeChange {
    type Error = category::Error;

    fn try_from(TypeChangeEntry { name, from, to, slots, controlled }: TypeChangeEntry) -> Result<Self, Self::Error> {
        let mut variables = Variables::default();
        let from = Template::pattern(&from, &mut variables)?;
        Ok(Self { name, from, to: Template::builder(&to, &variables)?, slots, is_controlled: controlled })
    }
}
