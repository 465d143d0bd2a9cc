//! Where the authors spell a category otherwise.

use crate::category::{Category, Error, Marked, Operator};

pub fn category_of(label: &Marked) -> Result<Category, Error> {
    // Some punctuation is tagged with its own spelling. The rules treat all punctuation alike.
    let is_symbol = !label.bare().is_empty() && !label.bare().contains(char::is_alphanumeric);
    let category = label.category().or_else(|error| if is_symbol { ":".parse() } else { Err(error) })?;
    Ok(with_shared_needs_last(category))
}

/// `V-iN-c{V-iN}` is `V-cV-iN`: conjuncts share their non-local needs.
fn with_shared_needs_last(category: Category) -> Category {
    match category.split() {
        Some((conjunct, need)) if need.operator == Operator::C && need.operand == conjunct => {
            let shared = conjunct.non_local_needs().iter().copied();
            conjunct.local().needing(Operator::C, conjunct.local()).with_needs(shared)
        }
        _ => category,
    }
}
