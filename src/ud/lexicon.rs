//! What a word's form and tag say of its lemma and its features, as `grammars/ud/words.toml` lists it.

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(try_from = "File")]
pub struct Lexicon {
    tags: FxHashMap<String, Entry>,
}

/// All that is known of the words with one tag.
#[derive(Default)]
struct Entry {
    /// By form, in lower case.
    lemmas: FxHashMap<String, String>,
    capitals: Option<Regex>,
    endings: Vec<(Regex, String)>,
    words: FxHashMap<String, String>,
    shapes: Vec<(Regex, String)>,
    features: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    group: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    tags: String,
    lemmas: String,
    capitals: Option<String>,
    endings: Vec<(String, String)>,
    words: Vec<(String, String)>,
    shapes: Vec<(String, String)>,
    features: String,
}

impl TryFrom<File> for Lexicon {
    type Error = String;

    fn try_from(file: File) -> Result<Self, String> {
        let regex = |text: &String| Regex::new(text).map_err(|error| error.to_string());
        let rules = |rules: &[(String, String)]| -> Result<Vec<_>, String> {
            rules.iter().map(|(pattern, value)| Ok((regex(pattern)?, value.clone()))).collect()
        };
        let mut tags = FxHashMap::<String, Entry>::default();
        for group in &file.group {
            let (endings, shapes) = (rules(&group.endings)?, rules(&group.shapes)?);
            let capitals = group.capitals.as_ref().map(regex).transpose()?;
            for tag in group.tags.split_whitespace() {
                let entry = tags.entry(tag.to_owned()).or_default();
                for item in group.lemmas.split_whitespace() {
                    let (lemma, forms) = item.split_once(':').ok_or(format!("expected LEMMA:FORM, not `{item}`"))?;
                    entry.lemmas.extend(forms.split(',').map(|form| (form.to_owned(), lemma.to_owned())));
                }
                for (forms, features) in &group.words {
                    for form in forms.split_whitespace() {
                        entry.words.entry(form.to_owned()).or_default().extend([" ", features]);
                    }
                }
                entry.capitals = entry.capitals.take().or_else(|| capitals.clone());
                entry.endings.extend_from_slice(&endings);
                entry.shapes.extend_from_slice(&shapes);
                entry.features.extend([" ", &group.features]);
            }
        }
        Ok(Self { tags })
    }
}

impl Lexicon {
    /// Nothing for a tag that the lexicon lacks.
    pub fn lemma(&self, form: &str, tag: &str) -> Option<String> {
        let (entry, key) = (self.tags.get(tag)?, key(form));
        if let Some(lemma) = entry.lemmas.get(&key) {
            return Some(lemma.clone());
        }
        let word = if entry.capitals.as_ref().is_some_and(|kept| kept.is_match(form)) { form } else { &key };
        Some(match entry.endings.iter().find(|(ending, _)| ending.is_match(word)) {
            Some((ending, replacement)) => ending.replace(word, replacement).into_owned(),
            None => word.to_owned(),
        })
    }

    /// The keys and values for a word, from the most particular to the most general. A key may come again.
    pub fn features(&self, form: &str, tag: &str) -> impl Iterator<Item = (&str, &str)> {
        let lists = self.tags.get(tag).map(|entry| {
            let key = key(form);
            let of_shape = entry.shapes.iter().find(|(shape, _)| shape.is_match(&key)).map(|(_, features)| features);
            [entry.words.get(&key), of_shape, Some(&entry.features)]
        });
        let items = lists.into_iter().flatten().flatten().flat_map(|list| list.split_ascii_whitespace());
        items.filter_map(|item| item.split_once('='))
    }
}

fn key(form: &str) -> String {
    form.to_lowercase().replace('’', "'")
}
