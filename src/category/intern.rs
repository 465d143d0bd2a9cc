//! The one table of categories, with a cache in each thread so that looking one up takes no lock.

use std::cell::RefCell;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Category, Entry, Error, Need};

static TABLE: LazyLock<Mutex<FxHashMap<&'static str, Category>>> = LazyLock::new(Mutex::default);

thread_local! {
    static BY_PARTS: RefCell<FxHashMap<(Category, Need), Category>> = RefCell::default();
    static BY_TEXT: RefCell<FxHashMap<&'static str, Category>> = RefCell::default();
}

fn intern(entry: Entry) -> Category {
    let mut table = TABLE.lock().unwrap_or_else(PoisonError::into_inner);
    table.get(&*entry.text).copied().unwrap_or_else(|| {
        let category = Category(Box::leak(Box::new(entry)));
        table.insert(category.as_str(), category);
        category
    })
}

pub fn primitive(name: &str) -> Category {
    intern(Entry { text: name.into(), result: None, needs: Box::default(), n_non_local: 0 })
}

pub fn complex(result: Category, need: Need) -> Category {
    let create = || {
        let Need { operator, operand } = need;
        let (open, close) = if operand.needs().is_empty() { ("", "") } else { ("{", "}") };
        intern(Entry {
            text: format!("{result}-{}{open}{operand}{close}", operator.letter()).into(),
            result: Some(result),
            needs: [result.needs(), &[need]].concat().into(),
            n_non_local: if operator.is_local() { 0 } else { result.0.n_non_local + 1 },
        })
    };
    BY_PARTS.with_borrow_mut(|cache| *cache.entry((result, need)).or_insert_with(create))
}

pub fn spelt(text: &str, parse: impl FnOnce() -> Result<Category, Error>) -> Result<Category, Error> {
    if let Some(category) = BY_TEXT.with_borrow(|cache| cache.get(text).copied()) {
        return Ok(category);
    }
    let category = parse()?;
    BY_TEXT.with_borrow_mut(|cache| cache.insert(category.as_str(), category));
    Ok(category)
}
