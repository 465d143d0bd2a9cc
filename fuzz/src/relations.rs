//! Discourse relations that point into other files.

use treeform::corpus::Corpus;
use treeform::tense::{Collection, Language};

pub const RAW_TEXT: &str = include_str!("../../corpora/tense/study/raw/harbour");
pub const CONLLU: &str = include_str!("../../corpora/tense/study/harbour.conllu");

/// Reads files, given by their names and their texts, as `tense shifts` does.
pub fn check(files: &[(&str, &str)]) {
    let corpus = Corpus::new(files.iter().map(|(name, text)| crate::file(name, text)));
    let collection = Collection::read(&corpus, None, Language::english(), &|_| Err("no parser".into()));
    for error in &collection.errors {
        assert!(files.iter().any(|(name, _)| error.location.file.ends_with(name)), "{error}");
    }
    for relation in &collection.relations {
        assert!(relation.arguments.iter().all(|argument| argument.sentence > 0), "{relation:?}");
        relation.senses_at(2);
    }
}
