//! What a job has to say beside its records.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Error, Result};
use crate::corpus::Style;

/// After so many faults the rest are only counted.
const MAX_FAULTS_TOLD: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// An item or a file that was lost.
    Fault(String),
    /// A result that may not be what was meant.
    Warning(String),
    /// Something that was left out or chosen on the user's behalf.
    Note(String),
    /// A comment on records that show the same themselves, or an explanation that was asked for.
    Comment(String),
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fault(message) => write!(f, "error: {message}"),
            Self::Warning(message) => write!(f, "warning: {message}"),
            Self::Note(message) | Self::Comment(message) => f.write_str(message),
        }
    }
}

/// Takes a job's remarks as they come, and decides whether the job goes on.
pub struct Remarks {
    listener: Box<dyn Fn(Remark) + Send + Sync>,
    interruption: Box<dyn Fn() -> Result<()> + Send + Sync>,
    is_strict: bool,
    style: Style,
    /// Their number, and the last.
    faults: Mutex<(usize, String)>,
    has_items: AtomicBool,
}

impl Remarks {
    /// For a job that goes on past its faults.
    pub fn new(listener: impl Fn(Remark) + Send + Sync + 'static) -> Self {
        Self {
            listener: Box::new(listener),
            interruption: Box::new(|| Ok(())),
            is_strict: false,
            style: Style::default(),
            faults: Mutex::default(),
            has_items: AtomicBool::new(false),
        }
    }

    /// For a job whose first fault is its error.
    pub fn strict(listener: impl Fn(Remark) + Send + Sync + 'static) -> Self {
        Self { is_strict: true, ..Self::new(listener) }
    }

    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The check runs between items, and its error stops the job.
    pub fn with_interruption(self, check: impl Fn() -> Result<()> + Send + Sync + 'static) -> Self {
        Self { interruption: Box::new(check), ..self }
    }

    /// How to name an option in a remark.
    pub fn style(&self) -> Style {
        self.style
    }

    /// Fails if the job is to stop here.
    pub fn proceed(&self) -> Result<()> {
        (self.interruption)()
    }

    /// An item, or nothing after reporting its fault.
    pub fn ok<T>(&self, item: Result<T, impl Into<Error>>) -> Result<Option<T>> {
        self.proceed()?;
        match item {
            Ok(item) => {
                self.count_items(1);
                Ok(Some(item))
            }
            Err(error) => self.fault(error).map(|()| None),
        }
    }

    /// The items that did not fail.
    pub fn all_ok<T, E: Into<Error>>(&self, items: impl IntoIterator<Item = Result<T, E>>) -> Result<Vec<T>> {
        items.into_iter().filter_map(|item| self.ok(item).transpose()).collect()
    }

    /// For items that do not pass through [`ok`](Self::ok). A run with faults and no item replaces no file.
    pub fn count_items(&self, n_items: usize) {
        if n_items > 0 {
            self.has_items.store(true, Ordering::Relaxed);
        }
    }

    pub fn fault(&self, error: impl Into<Error>) -> Result<()> {
        if self.is_strict {
            return Err(error.into());
        }
        self.report(format_args!("{:#}", error.into()));
        Ok(())
    }

    pub fn faults<E: Into<Error>>(&self, errors: impl IntoIterator<Item = E>) -> Result<()> {
        errors.into_iter().try_for_each(|error| self.fault(error))
    }

    /// Counts and tells a fault that stops no job.
    pub fn report(&self, fault: impl Display) {
        let (n_faults, last) = &mut *self.lock();
        (*n_faults, *last) = (*n_faults + 1, fault.to_string());
        if *n_faults <= MAX_FAULTS_TOLD {
            (self.listener)(Remark::Fault(last.clone()));
        }
    }

    pub fn warn(&self, message: impl Display) {
        (self.listener)(Remark::Warning(message.to_string()));
    }

    pub fn note(&self, message: impl Display) {
        (self.listener)(Remark::Note(message.to_string()));
    }

    pub fn comment(&self, message: impl Display) {
        (self.listener)(Remark::Comment(message.to_string()));
    }

    pub fn has_faults(&self) -> bool {
        self.lock().0 > 0
    }

    pub fn has_items(&self) -> bool {
        self.has_items.load(Ordering::Relaxed)
    }

    /// Tells of the faults that were only counted.
    pub fn close(&self) {
        let (n_faults, last) = &*self.lock();
        if let n_hidden @ 1.. = n_faults.saturating_sub(MAX_FAULTS_TOLD) {
            (self.listener)(Remark::Fault(format!("{n_hidden} more errors are not shown; the last is: {last}")));
        }
    }

    fn lock(&self) -> MutexGuard<'_, (usize, String)> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
