//! The few words whose dependencies their category does not settle.

use serde::{Deserialize, Deserializer};

use crate::category::{Bindings, Category, Template, Variables};

#[derive(Debug, Deserialize)]
pub struct Lexicon {
    function_words: Vec<WordClass>,
    subject_control: WordClass,
}

impl Lexicon {
    /// Whether the word passes on the head of its last argument.
    pub fn is_function_word(&self, word: &str, category: Category) -> bool {
        self.function_words.iter().any(|class| class.contains(word, category))
    }

    /// Whether the word shares its subject with its complement even when it has an object.
    pub fn has_subject_control(&self, word: &str, category: Category) -> bool {
        self.subject_control.contains(word, category)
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
