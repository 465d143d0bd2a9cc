//! Labels that are not compared as evalb compares them: those with features, and the categories of derivations.

use std::borrow::Cow;

use super::Settings;
use crate::category::Marked;

/// What is compared of a label.
#[derive(Clone, Copy)]
pub struct Labels {
    /// SPMRL's treebanks write `NP##case=nom##`.
    feature_mark: &'static str,
    keeps_categories: bool,
}

impl Labels {
    pub fn new(settings: &Settings) -> Self {
        Self { feature_mark: if settings.spmrl { "#" } else { "##" }, keeps_categories: settings.whole_categories }
    }

    /// Whether a text may hold such a label. Most treebanks have none, and are scored without a look at each.
    pub fn may_be_in(text: &str) -> bool {
        let bytes = text.as_bytes();
        let is_in_label = |at: usize| {
            let start = bytes[..at].iter().rfind(|byte| matches!(byte, b'(' | b' ' | b'\t' | b'\n'));
            start.is_none_or(|&byte| byte == b'(')
        };
        let is_odd = |at: usize| bytes[at] == b'#' || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        memchr::memchr2_iter(b'#', b'-', bytes).any(|at| is_odd(at) && is_in_label(at))
    }

    pub fn of_tag(self, label: &str) -> Cow<'_, str> {
        self.category(label).unwrap_or_else(|| self.without_features(label).into())
    }

    pub fn of_phrase(self, label: &str) -> Cow<'_, str> {
        self.category(label)
            .unwrap_or_else(|| self.without_features(label).split(['-', '=']).next().unwrap_or("").into())
    }

    /// The tag `#` has no features.
    fn without_features(self, label: &str) -> &str {
        label.find(self.feature_mark).filter(|&at| at > 0).map_or(label, |at| &label[..at])
    }

    /// In `V-aN` the hyphen brings an operator and its operand, where in `NP-SBJ` and `sn-suj` it brings a function.
    fn category(self, label: &str) -> Option<Cow<'static, str>> {
        let (_, rest) = label.split_once('-').filter(|_| self.keeps_categories && !label.contains("##"))?;
        let has_operator = matches!(rest.as_bytes(), [b'a'..=b'z', operand, ..] if !operand.is_ascii_lowercase());
        has_operator.then(|| Marked::new(label).bare().to_owned().into())
    }
}
