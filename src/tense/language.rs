//! A language's word lists, tags, labels and patterns, as `grammars/english-tense.toml` gives them.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::Tense;
use super::sentence::Role;
use super::syntax::{DerivationRules, PennRules};
use crate::corpus::{self, Error};

/// The inflection of a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Form {
    Modal,
    Present,
    Past,
    Base,
    Imperative,
    Participle,
    Gerund,
    /// Infinitival *to*.
    Infinitive,
}

/// The forms that a word may have. A tag leaves one, a spelling perhaps several, and a word that is no verb has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Forms(u8);

impl Forms {
    pub const FINITE: Self = Self::of(&[Form::Modal, Form::Present, Form::Past]);

    pub const fn of(forms: &[Form]) -> Self {
        match forms {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, form: Form) -> bool {
        self.0 & 1 << form as u8 != 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// As much of a verb's identity as the rule needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lemma {
    Be,
    Have,
    Do,
    Modal(Tense),
    #[default]
    Other,
}

/// What `tense` knows about a language.
pub struct Language {
    /// Each reading of each auxiliary's spelling.
    auxiliaries: FxHashMap<String, Vec<(Lemma, Form)>>,
    irregular: FxHashMap<String, Forms>,
    pub(super) verbs: Verbs,
    pub(super) tags: FxHashMap<String, Form>,
    labels: FxHashMap<String, Role>,
    pub(super) penn: PennRules,
    pub(super) derivations: DerivationRules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    auxiliaries: std::collections::BTreeMap<String, std::collections::BTreeMap<Form, Words>>,
    modals: Modals,
    verbs: Verbs,
    tags: FxHashMap<String, Form>,
    labels: FxHashMap<String, Role>,
    penn: PennRules,
    derivations: DerivationRules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Modals {
    future: Words,
    conditional: Words,
    present: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Verbs {
    negation: String,
    past_ending: String,
    gerund_ending: String,
    pub third_person_ending: String,
    base: Words,
    past: Words,
    participle: Words,
    past_or_participle: Words,
    base_or_participle: Words,
    unchanging: Words,
    #[serde(default)]
    gerund: Words,
    #[serde(default)]
    pub free_relatives: Words,
    pub plural_subjects: Words,
    pub perfect_verbs: Words,
    pub perfect_subjects: Words,
    pub not_gerunds: Words,
}

#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub(super) struct Words(FxHashSet<String>);

impl From<String> for Words {
    fn from(list: String) -> Self {
        Self(list.split_whitespace().map(str::to_owned).collect())
    }
}

impl Words {
    pub fn contains(&self, word: &str) -> bool {
        self.0.contains(&*fold(word))
    }
}

impl Language {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Language> = LazyLock::new(|| {
            Language::parse("english-tense.toml", include_str!("../../grammars/english-tense.toml"))
                .expect("it is valid")
        });
        &ENGLISH
    }

    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        use Form::{Base, Participle, Past, Present};
        let File { auxiliaries: lemmas, modals, verbs, tags, labels, penn, derivations } =
            corpus::from_toml(file, text)?;
        let mut auxiliaries: FxHashMap<String, Vec<_>> = FxHashMap::default();
        let mut add = |words: &Words, lemma, form| {
            words.0.iter().for_each(|word| auxiliaries.entry(word.clone()).or_default().push((lemma, form)));
        };
        add(&modals.future, Lemma::Modal(Tense::Future), Form::Modal);
        add(&modals.conditional, Lemma::Modal(Tense::Conditional), Form::Modal);
        add(&modals.present, Lemma::Modal(Tense::Present), Form::Modal);
        for (name, forms) in &lemmas {
            let known = [("be", Lemma::Be), ("have", Lemma::Have), ("do", Lemma::Do)];
            let lemma = known.iter().find(|known| known.0 == name).map_or(Lemma::Other, |known| known.1);
            forms.iter().for_each(|(&form, words)| add(words, lemma, form));
        }
        let lists: [(&Words, &[Form]); 6] = [
            (&verbs.base, &[Base, Present]),
            (&verbs.past, &[Past]),
            (&verbs.participle, &[Participle]),
            (&verbs.past_or_participle, &[Past, Participle]),
            (&verbs.base_or_participle, &[Base, Present, Participle]),
            (&verbs.unchanging, &[Base, Present, Past, Participle]),
        ];
        let entries =
            lists.iter().flat_map(|(words, forms)| words.0.iter().map(|word| (word.clone(), Forms::of(forms))));
        Ok(Self { auxiliaries, irregular: entries.collect(), verbs, tags, labels, penn, derivations })
    }

    /// What the word can be if it is an auxiliary.
    pub(super) fn readings(&self, word: &str) -> &[(Lemma, Form)] {
        let word = fold(word);
        // The `n` of *can't* belongs to both halves, and `ca` is listed.
        let word = word.strip_suffix(&self.verbs.negation).unwrap_or(&word);
        self.auxiliaries.get(word).map_or(&[], Vec::as_slice)
    }

    /// The forms that a verb with this spelling may have.
    pub(super) fn forms(&self, word: &str) -> Forms {
        let Verbs { past_ending, gerund_ending, third_person_ending, .. } = &self.verbs;
        let listed = self.readings(word).iter().map(|&(_, form)| Forms::of(&[form])).reduce(Forms::or);
        let word = fold(word);
        listed.or_else(|| self.irregular.get(&*word).copied()).unwrap_or_else(|| {
            Forms::of(match () {
                () if word.ends_with(past_ending) => &[Form::Past, Form::Participle],
                () if word.ends_with(gerund_ending) || self.verbs.gerund.contains(&word) => &[Form::Gerund],
                () if word.ends_with(third_person_ending) => &[Form::Present],
                () => &[Form::Base, Form::Present],
            })
        })
    }

    pub(super) fn role(&self, label: &str) -> Role {
        let general = || self.labels.get(&*fold(label.split([':', '_']).next()?));
        self.labels.get(label).or_else(general).copied().unwrap_or_default()
    }
}

/// Lower case, with a plain apostrophe.
fn fold(word: &str) -> Cow<'_, str> {
    match word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        true => word.into(),
        false => word.to_lowercase().replace('’', "'").into(),
    }
}
