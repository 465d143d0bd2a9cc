//! The few words whose dependencies their category does not settle.

use serde::{Deserialize, Deserializer};

use crate::category::{Bindings, Category, Template, Variables};

#[derive(Debug, Default, Deserialize)]
pub struct WordClasses(Vec<WordClass>);

impl WordClasses {
    pub fn contains(&self, word: &str, category: Category) -> bool {
        self.0.iter().any(|class| class.contains(word, category))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WordClass {
    #[serde(default, deserialize_with = "pattern")]
    category: Option<Template>,
    words: Option<Vec<String>>,
}

impl WordClass {
    fn contains(&self, word: &str, category: Category) -> bool {
        self.category.as_ref().is_none_or(|pattern| pattern.matches(category, &mut Bindings::default()))
            && self.words.as_ref().is_none_or(|words| words.contains(&word.to_lowercase().replace('’', "'")))
    }
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Template>, D::Error> {
    let text = String::deserialize(deserializer)?;
    Template::pattern(&text, &mut Variables::default()).map(Some).map_err(serde::de::Error::custom)
}
