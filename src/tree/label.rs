//! The parts of a label such as `NP-SBJ-1=2` or of a trace such as `*T*-1`.

/// A label taken apart. Nothing is copied.
///
/// ```
/// let label = treeform::tree::Label::new("NP-SBJ-1=2");
/// assert_eq!((label.category(), label.index()), ("NP", Some(1)));
/// assert!(label.tags().eq(["SBJ"]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    category: &'a str,
    suffixes: &'a str,
}

impl<'a> Label<'a> {
    pub fn new(label: &'a str) -> Self {
        // A name between hyphens, such as `-NONE-`, is one category.
        let skip = label.strip_prefix('-').and_then(|rest| rest.find('-')).map_or(1, |end| end + 2);
        let is_mark = |&(at, byte): &(usize, u8)| at >= skip && matches!(byte, b'-' | b'=');
        let end = label.bytes().enumerate().find(is_mark).map_or(label.len(), |(at, _)| at);
        Self { category: &label[..end], suffixes: &label[end..] }
    }

    /// The label without function tags and indices.
    pub fn category(self) -> &'a str {
        self.category
    }

    /// The function tags.
    pub fn tags(self) -> impl Iterator<Item = &'a str> {
        self.suffixes.split(['-', '=']).filter(|part| !part.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The number that ties a trace to its antecedent.
    pub fn index(self) -> Option<u32> {
        self.suffixes.split('-').skip(1).find_map(|part| part.split('=').next()?.parse().ok())
    }
}

/// A label up to its first annotation, as Tregex's `@` and head rules see it. Unlike [`Label::category`] it also ends
/// at the marks that parsers use: `NP^S`, `ADVP|PRT` and `VP[fin]` are cut too.
#[inline]
pub fn basic_category(label: &str) -> &str {
    // A mark that comes first is part of the name, and so is its twin, as in `-NONE-`.
    let mut opener = label.bytes().next();
    for (at, byte) in label.bytes().enumerate().skip(1) {
        if matches!(byte, b'-' | b'=' | b'|' | b'#' | b'^' | b'~' | b'_' | b'[') && opener.take() != Some(byte) {
            return &label[..at];
        }
    }
    label
}
