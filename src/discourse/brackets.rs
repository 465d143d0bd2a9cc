//! A document as a tree in brackets, which patterns can search.

use super::document::ROOT_RELATION;
use super::{Document, ROOT, shape};
use crate::penn;

const TOP: &str = "DOC";
const UNIT: &str = "EDU";

impl Document {
    /// Under `DOC`, each unit is a node labelled with its relation. Its children are its dependents and, in its place
    /// among them, a node `EDU` over its own words. Secondary edges and further heads are left out.
    pub fn to_brackets(&self) -> String {
        enum Step {
            Open(usize),
            Words(usize),
            Close,
        }
        let heads = self.tree_heads();
        let dependents = shape::dependents(&heads);
        let (mut text, mut steps) = (format!("({TOP}"), vec![Step::Close]);
        steps.extend(dependents[ROOT].iter().rev().map(|&unit| Step::Open(unit)));
        while let Some(step) = steps.pop() {
            match step {
                Step::Open(unit) => {
                    let arc =
                        self.arc_of(unit).filter(|arc| arc.head == heads[unit] && !arc.relation.trim().is_empty());
                    text.extend([" (", &penn::escape(arc.map_or(ROOT_RELATION, |arc| &arc.relation))]);
                    let (before, after) =
                        dependents[unit].split_at(dependents[unit].partition_point(|&own| own < unit));
                    let open = |&own: &usize| Step::Open(own);
                    steps.push(Step::Close);
                    steps
                        .extend(before.iter().map(open).chain([Step::Words(unit)]).chain(after.iter().map(open)).rev());
                }
                Step::Words(unit) => {
                    text.extend([" (", UNIT]);
                    self.unit(unit).words().for_each(|word| text.extend([" ", &penn::escape(word)]));
                    text.push(')');
                }
                Step::Close => text.push(')'),
            }
        }
        text
    }
}
