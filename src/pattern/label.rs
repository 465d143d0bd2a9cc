//! Tests on one label. Most regular expressions come down to literals; the rest are compiled at first use, shared
//! among patterns, and remembered by label.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use fancy_regex::Regex;
use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Hir, HirKind, Look};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::word::ESCAPES;
use super::{Exhausted, java};
use crate::bits::places;
use crate::tree::{NodeId, Tree};

/// A quick test that rules out most labels: for each byte, whether a label may have it first (bit 0) or second (bit 1).
#[derive(Clone, Copy, Debug)]
pub struct Initials([u8; 256]);

impl Default for Initials {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl Initials {
    pub const ALL: Self = Self([0b11; 256]);

    fn of<'a>(prefixes: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut initials = Self::default();
        for prefix in prefixes {
            for position in 0..2 {
                let bytes = prefix.get(position).map_or(0..256, |&byte| usize::from(byte)..usize::from(byte) + 1);
                initials.0[bytes].iter_mut().for_each(|bits| *bits |= 1 << position);
                // A word may spell this character with an escape.
                let escape = ESCAPES.iter().find(|(_, character)| character.as_bytes().first() == prefix.get(position));
                for (at, byte) in (position..2).zip(escape.iter().flat_map(|(spelling, _)| spelling.bytes())) {
                    initials.0[usize::from(byte)] |= 1 << at;
                }
            }
        }
        initials
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline]
    pub fn admits(&self, tree: &Tree, node: NodeId) -> bool {
        self.admit(tree.label_window(node))
    }

    #[inline]
    pub fn admit(&self, window: [u8; 2]) -> bool {
        let [first, second] = window.map(|byte| self.0[usize::from(byte)]);
        first & (second >> 1) != 0
    }

    pub fn admit_first(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] & 1 != 0
    }

    /// Visits the admitted nodes in a run of the arena.
    #[inline]
    pub fn try_each_in<E>(
        &self,
        tree: &Tree,
        range: Range<usize>,
        mut visit: impl FnMut(NodeId) -> Result<(), E>,
    ) -> Result<(), E> {
        // Gathering a block's answers as bits leaves the processor no branch to mispredict.
        for start in range.clone().step_by(64) {
            let block = tree.label_windows(start..range.end.min(start + 64));
            let bits = block.rfold(0u64, |bits, window| bits * 2 + u64::from(self.admit(window)));
            places(bits).try_for_each(|place| visit(NodeId::from_index(start + place)))?;
        }
        Ok(())
    }
}

#[derive(Debug)]
pub struct LabelTest {
    pub initials: Initials,
    /// Groups, the whole match included. Zero if this is no regular expression.
    pub n_groups: usize,
    /// Its results are remembered under this number, and those of its groups under the next ones.
    id: u64,
    form: Form,
    source: String,
    regex: OnceLock<Result<Regex, String>>,
}

#[derive(Debug)]
enum Form {
    OneOf(Vec<Vec<u8>>),
    StartsWith(Vec<Vec<u8>>),
    Regex,
}

impl LabelTest {
    /// From `NN|NNS`.
    pub fn names(source: &str) -> Arc<Self> {
        let names: Vec<Vec<u8>> = source.split('|').filter(|name| !name.is_empty()).map(Into::into).collect();
        let initials = Initials::of(names.iter().map(Vec::as_slice));
        Arc::new(Self {
            initials,
            n_groups: 0,
            id: 0,
            form: Form::OneOf(names),
            source: source.to_owned(),
            regex: OnceLock::new(),
        })
    }

    /// From the text between two slashes.
    pub fn regex(source: &str) -> Result<Arc<Self>, String> {
        const MAX_SHARED: usize = 4096;
        static SHARED: LazyLock<Mutex<FxHashMap<String, Arc<LabelTest>>>> = LazyLock::new(Mutex::default);
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(test) = shared.get(source) {
            return Ok(test.clone());
        }
        if shared.len() == MAX_SHARED {
            shared.clear();
        }
        let test = Arc::new(Self::analyse(as_tregex_reads(source))?);
        shared.insert(source.to_owned(), test.clone());
        Ok(test)
    }

    fn analyse(source: String) -> Result<Self, String> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let (id, form) = (NEXT_ID.fetch_add(source.len() as u64 + 2, Ordering::Relaxed), Form::Regex);
        let hir = plain_syntax(&source);
        let mut test = Self { initials: Initials::ALL, n_groups: 0, id, form, source, regex: OnceLock::new() };
        match hir {
            Some(hir) => {
                test.n_groups = hir.properties().explicit_captures_len() + 1;
                test.use_literals(&hir);
            }
            None => test.n_groups = test.compiled().as_ref().map_err(String::clone)?.captures_len(),
        }
        Ok(test)
    }

    fn use_literals(&mut self, hir: &Hir) {
        if !hir.properties().look_set_prefix().contains(Look::Start) {
            return;
        }
        let prefixes = Extractor::new().limit_class(26).limit_total(32).extract(hir);
        let Some(literals) = prefixes.literals().filter(|all| all.iter().all(|literal| !literal.is_empty())) else {
            return;
        };
        self.initials = Initials::of(literals.iter().map(|literal| literal.as_bytes()));
        let HirKind::Concat(parts) = hir.kind() else { return };
        let is_look = |part: &Hir, look| *part.kind() == HirKind::Look(look);
        let (middle, form): (_, fn(_) -> _) = match &parts[..] {
            [start, middle @ .., end] if is_look(start, Look::Start) && is_look(end, Look::End) => {
                (middle, Form::OneOf)
            }
            [start, middle @ ..] if is_look(start, Look::Start) => (middle, Form::StartsWith),
            _ => return,
        };
        if prefixes.is_exact() && middle.iter().all(|part| part.properties().look_set().is_empty()) {
            self.form = form(literals.iter().map(|literal| literal.as_bytes().to_vec()).collect());
        }
    }

    /// Texts of which every label that matches holds one, if there are such.
    pub fn literals(&self) -> Option<Vec<Vec<u8>>> {
        if let Form::OneOf(literals) | Form::StartsWith(literals) = &self.form {
            return Some(literals.clone());
        }
        let prefixes = Extractor::new().limit_class(2).limit_total(8).extract(&plain_syntax(&self.source)?);
        Some(prefixes.literals()?.iter().map(|literal| literal.as_bytes().to_vec()).collect())
    }

    /// Its source, and whether that is a regular expression.
    pub fn spelling(&self) -> (&str, bool) {
        (&self.source, self.n_groups > 0)
    }

    fn compiled(&self) -> &Result<Regex, String> {
        self.regex.get_or_init(|| java::java_regex(&self.source))
    }

    fn run<T>(&self, search: impl FnOnce(&Regex) -> fancy_regex::Result<T>) -> Result<T, Exhausted> {
        self.compiled().as_ref().ok().and_then(|regex| search(regex).ok()).ok_or(Exhausted)
    }

    #[inline]
    pub fn is_match(&self, label: &str) -> Result<bool, Exhausted> {
        // Labels are too short for a call to `memcmp` to pay.
        let starts = |literal: &Vec<u8>| literal.iter().zip(label.as_bytes()).all(|(ours, theirs)| ours == theirs);
        match &self.form {
            Form::OneOf(names) => Ok(names.iter().any(|name| name.len() == label.len() && starts(name))),
            Form::StartsWith(prefixes) => {
                Ok(prefixes.iter().any(|prefix| prefix.len() <= label.len() && starts(prefix)))
            }
            Form::Regex => {
                let find = || Ok(self.run(|regex| regex.is_match(label))?.then_some([0, 0]));
                Ok(remembered(self.id, label, find)?.is_some())
            }
        }
    }

    /// For a label that the caller will not ask about again.
    pub fn is_match_once(&self, label: &str) -> Result<bool, Exhausted> {
        if matches!(self.form, Form::Regex) { self.run(|regex| regex.is_match(label)) } else { self.is_match(label) }
    }

    /// Where a group lies in a label that matches. None if the match does without it.
    pub fn group(&self, label: &str, group: usize) -> Result<Option<Range<usize>>, Exhausted> {
        let find = || self.run(|regex| Ok(regex.captures(label)?.and_then(|all| Some(all.get(group)?.range()))));
        if label.len() > MAX_REMEMBERED {
            return find();
        }
        let pack = |range: Range<usize>| [range.start, range.end].map(|at| at as u8);
        let ends = remembered(self.id + 1 + group as u64, label, || Ok(find()?.map(pack)))?;
        Ok(ends.map(|[start, end]| start.into()..end.into()))
    }
}

/// Possessive repeats would be misread, and counted ones may prove too large.
fn plain_syntax(source: &str) -> Option<Hir> {
    let is_plain = !["*+", "++", "?+", "{"].iter().any(|mark| source.contains(mark));
    regex_syntax::parse(&java::translate(source)).ok().filter(|_| is_plain)
}

/// Tregex takes `/^.$/` for the full stop, and `/^VB|MD/` for two prefixes.
fn as_tregex_reads(source: &str) -> String {
    let is_word_list = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-|".contains(&byte));
    match source.strip_prefix('^') {
        Some(rest) if rest.contains('|') && is_word_list(rest) => format!("^(?:{rest})"),
        Some(rest) => match rest.strip_suffix('$').filter(|only| only.len() == 1) {
            Some(only) => format!("^{}$", regex_syntax::escape(only)),
            None => source.to_owned(),
        },
        None => source.to_owned(),
    }
}

/// The longest label whose results are remembered.
const MAX_REMEMBERED: usize = 32;

/// The ends of what was found in a label.
type Found = Option<[u8; 2]>;

/// Looks a result up in this thread's table, where a newer entry replaces an older one.
#[inline]
fn remembered(id: u64, label: &str, compute: impl FnOnce() -> Result<Found, Exhausted>) -> Result<Found, Exhausted> {
    const N_ENTRIES: usize = 1 << 13;
    thread_local! {
        static RESULTS: RefCell<Vec<([u64; 5], Found)>> = const { RefCell::new(Vec::new()) };
    }
    let Some([a, b, c, d]) = pack(label.as_bytes()) else { return compute() };
    let key = [id << 8 | label.len() as u64, a, b, c, d];
    RESULTS.with_borrow_mut(|results| {
        if results.is_empty() {
            *results = vec![Default::default(); N_ENTRIES];
        }
        let entry = &mut results[FxBuildHasher.hash_one((key[0], a, b, c ^ d)) as usize % N_ENTRIES];
        if entry.0.iter().zip(key).fold(0, |differing, (own, wanted)| differing | own ^ wanted) != 0 {
            *entry = (key, compute()?);
        }
        Ok(entry.1)
    })
}

/// Four words that, with its length, determine a label.
#[inline]
fn pack(bytes: &[u8]) -> Option<[u64; 4]> {
    let word = |start: usize| u64::from_le_bytes(*bytes[start..].first_chunk().expect("eight bytes follow"));
    let half = |half: &[u8; 4]| u32::from_le_bytes(*half).into();
    Some(match bytes.len() {
        0 => [0; 4],
        n @ 1..4 => [u64::from(bytes[0]) << 8 | u64::from(bytes[n / 2]), bytes[n - 1].into(), 0, 0],
        4..8 => [half(bytes.first_chunk()?), half(bytes.last_chunk()?), 0, 0],
        n @ 8..=MAX_REMEMBERED => [0, 8, 16, 24].map(|start: usize| word(start.min(n - 8))),
        _ => return None,
    })
}
