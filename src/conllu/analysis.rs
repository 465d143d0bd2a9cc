//! A sentence's analysis as it is made, and how it is written so that the UD validator accepts it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Serialize;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Id, Sentence, Token};

/// The relation of the word that has no head.
pub const ROOT: &str = "root";
/// The relation of a word of which no more is known.
pub const UNSPECIFIED: &str = "dep";

/// A sentence with a dependency tree. It prints as CoNLL-U without a `sent_id`, and as nothing if it has no words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Analysis {
    pub words: Vec<Word>,
}

/// A syntactic word. A column with no value is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Word {
    pub form: String,
    pub lemma: String,
    pub upos: String,
    pub xpos: String,
    pub feats: String,
    /// The number of the head word, counted from 1, or 0 for the root.
    pub head: usize,
    pub deprel: String,
    /// The heads and relations of the enhanced graph, in order.
    pub deps: Vec<(usize, String)>,
    pub misc: String,
    /// How it is joined to the next word.
    pub joint: Joint,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Joint {
    #[default]
    Space,
    /// As a word before a comma is.
    NoSpace,
    /// As *do* is in *don't*.
    SameToken,
}

impl Analysis {
    /// What keeps the place of a sentence that failed. CoNLL-U has no empty sentence, and the validator wants an enhanced
    /// graph for all the sentences of a file or for none.
    pub fn placeholder(is_enhanced: bool) -> Self {
        let deps = Vec::from_iter(is_enhanced.then(|| (0, ROOT.to_owned())));
        let word = Word { upos: "X".into(), deprel: ROOT.into(), deps, misc: "Failed=Yes".into(), ..Word::default() };
        Self { words: vec![word] }
    }

    /// The words of a sentence that was read, without its empty nodes and their arcs. A missing head counts as the root.
    pub fn of(sentence: &Sentence) -> Self {
        let value = |column: &str| if column == "_" { String::new() } else { column.to_owned() };
        let arc = |arc: &str| arc.split_once(':').and_then(|(head, name)| Some((head.parse().ok()?, name.to_owned())));
        let joint_after = |token: &Token| match token.misc_value("SpaceAfter") {
            Some("No") => Joint::NoSpace,
            _ => Joint::Space,
        };
        let (mut words, mut range) = (Vec::new(), None);
        for token in &sentence.tokens {
            let joint = match (token.id, range) {
                (Id::Range(_, last), _) => {
                    range = Some((last, joint_after(token)));
                    continue;
                }
                (Id::Empty(..), _) => continue,
                (Id::Word(number), Some((last, _))) if number < last => Joint::SameToken,
                (Id::Word(number), Some((last, joint))) if number == last => joint,
                _ => joint_after(token),
            };
            words.push(Word {
                form: token.form.to_owned(),
                lemma: value(token.lemma),
                upos: value(token.upos),
                xpos: value(token.xpos),
                feats: value(token.feats),
                head: token.head.unwrap_or(0) as usize,
                deprel: value(token.deprel),
                deps: token.deps.split('|').filter_map(arc).collect(),
                misc: String::new(),
                joint,
            });
        }
        Self { words }
    }

    /// Whether every word leads up to one root, which alone has that relation.
    pub fn is_tree(&self) -> bool {
        let above = |&word: &usize| Some(self.words.get(word.checked_sub(1)?)?.head);
        let path = |word: usize| std::iter::successors(Some(word), above).take(self.words.len() + 1);
        self.words.iter().filter(|word| word.head == 0).count() == 1
            && self.words.iter().all(|word| (word.head == 0) == (word.deprel == ROOT))
            && (1..=self.words.len()).all(|word| path(word).last() == Some(0))
    }

    /// Gives the words the forms that they have in a text, and its spaces. Words with no space between them are one
    /// token, as *do* and *n't* are, unless one is punctuation, a symbol or a number.
    pub fn spell<'a>(&mut self, mut text: &str, forms: impl IntoIterator<Item = &'a str>) {
        let stands_alone: Vec<_> =
            self.words.iter().map(|word| matches!(&*word.upos, "PUNCT" | "SYM" | "NUM")).collect();
        for (position, (word, form)) in self.words.iter_mut().zip(forms).enumerate() {
            let rest = text.split_once(form).map(|(_, rest)| rest);
            (word.form, text) = (form.to_owned(), rest.unwrap_or(text));
            word.joint = match stands_alone.get(position..position + 2) {
                _ if rest.is_none_or(|rest| rest.starts_with(char::is_whitespace)) => Joint::Space,
                Some([false, false]) => Joint::SameToken,
                Some(_) => Joint::NoSpace,
                None => Joint::Space,
            };
        }
    }

    /// The words of each token.
    pub fn tokens(&self) -> impl Iterator<Item = &[Word]> {
        self.words.chunk_by(|word, _| word.joint == Joint::SameToken)
    }

    /// The sentence on one line, as its words spell it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for word in &self.words {
            text.extend([&*column(&word.form), if word.joint == Joint::Space { " " } else { "" }]);
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// As a sentence of a file, with this `sent_id`.
    pub fn to_conllu(&self, id: impl Display) -> String {
        with_id(&self.to_string(), id)
    }
}

/// The lines of a sentence after a `sent_id`, if it has any.
pub fn with_id(lines: &str, id: impl Display) -> String {
    if lines.is_empty() { String::new() } else { format!("# sent_id = {id}\n{lines}") }
}

impl Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.words.is_empty() {
            return Ok(());
        }
        writeln!(f, "# text = {}", self.text())?;
        let mut first = 1;
        for token in self.tokens() {
            let last = first + token.len() - 1;
            let is_glued = token[token.len() - 1].joint != Joint::Space && last < self.words.len();
            if token.len() > 1 {
                let form: String = token.iter().map(|word| column(&word.form)).collect();
                let range = Token::new(Id::Range(first as u32, last as u32), &form);
                writeln!(f, "{}", Token { misc: &misc("", is_glued), ..range })?;
            }
            for (number, word) in (first..).zip(token) {
                word.write(f, number, is_glued && token.len() == 1)?;
            }
            first = last + 1;
        }
        writeln!(f)
    }
}

impl Word {
    fn write(&self, f: &mut fmt::Formatter, number: usize, is_glued: bool) -> fmt::Result {
        let deps: Vec<_> = self.deps.iter().map(|(head, relation)| format!("{head}:{relation}")).collect();
        let (deps, misc) = (deps.join("|"), misc(&self.misc, is_glued));
        let columns = [&self.form, &self.lemma, &self.upos, &self.xpos, &self.feats, &self.deprel, &deps];
        let [form, lemma, upos, xpos, feats, deprel, deps] = &columns.map(|text| column(text));
        let (id, head) = (Id::Word(number as u32), Some(self.head as u32));
        writeln!(f, "{}", Token { id, form, lemma, upos, xpos, feats, head, deprel, deps, misc: &misc, extra: None })
    }
}

fn misc(own: &str, is_glued: bool) -> Cow<'_, str> {
    match (own, is_glued) {
        (_, false) => column(own),
        ("", true) => "SpaceAfter=No".into(),
        (_, true) => format!("SpaceAfter=No|{own}").into(),
    }
}

/// A column is not empty, is in Unicode's composed form, and has no white space but single spaces inside it.
fn column(text: &str) -> Cow<'_, str> {
    // Python, in which most readers are written, takes some control characters for white space too.
    let is_space = |c: char| c.is_whitespace() || c.is_control();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic()) || !text.contains(is_space) && is_nfc(text);
    if is_plain && !text.is_empty() {
        return text.into();
    }
    let parts: Vec<_> = text.split(is_space).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { "_".into() } else { parts.join(" ").nfc().collect::<String>().into() }
}
