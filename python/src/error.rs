//! The library's errors as the exceptions of `treeform.errors`.

use std::fmt::Display;

use pyo3::PyTypeInfo;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use treeform::corpus::{self, Location};
use treeform::{discourse, draw, gcg, kernel, neural, rewrite};

pyo3::import_exception!(treeform.errors, DerivationError);
pyo3::import_exception!(treeform.errors, InputError);
pyo3::import_exception!(treeform.errors, LimitError);
pyo3::import_exception!(treeform.errors, ModelError);
pyo3::import_exception!(treeform.errors, PatternError);
pyo3::import_exception!(treeform.errors, RewriteError);
pyo3::import_exception!(treeform.errors, ScriptError);
pyo3::import_exception!(treeform.errors, TreeformWarning);

pub type Result<T> = std::result::Result<T, Error>;

/// An exception. It can be made without the interpreter lock.
pub struct Error(Box<PyErr>);

impl Error {
    pub fn new<E: PyTypeInfo>(message: impl Display) -> Self {
        PyErr::new::<E, _>(message.to_string()).into()
    }

    pub fn at<E: PyTypeInfo>(Location { file, line, column }: Location, message: impl Display) -> Self {
        PyErr::new::<E, _>((message.to_string(), file.to_string(), line, column)).into()
    }

    pub fn value(message: impl Display) -> Self {
        Self::new::<PyValueError>(message)
    }

    /// Python chooses the subclass, such as `FileNotFoundError`, by the number.
    pub fn os(error: std::io::Error, path: &std::path::Path) -> Self {
        let text = error.to_string();
        let reason = text.split(" (os error").next().map(str::to_owned);
        PyOSError::new_err((error.raw_os_error(), reason, path.as_os_str().to_owned())).into()
    }

    pub fn of_grammar(error: gcg::Error, location: Location) -> Self {
        match error {
            gcg::Error::File(error) => error.into(),
            gcg::Error::Script(error) => error.into(),
            gcg::Error::Rewrite(error) => Self::at::<RewriteError>(location, error),
            gcg::Error::IllTyped(fault) => Self::at::<DerivationError>(location, fault),
        }
    }
}

pub fn warn(py: Python, message: impl Display) -> Result<()> {
    py.import("warnings")?.call_method1("warn", (message.to_string(), py.get_type::<TreeformWarning>()))?;
    Ok(())
}

/// Raises the first of some errors, if there is one.
pub fn raise_first(errors: impl IntoIterator<Item = corpus::Error>) -> Result<()> {
    errors.into_iter().next().map_or(Ok(()), |error| Err(error.into()))
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        *error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error.into())
    }
}

impl From<corpus::Error> for Error {
    fn from(error: corpus::Error) -> Self {
        let message = match error.message.contains("`--encoding ") {
            true => error.message.replace("`--encoding ", "`encoding=") + " (for trees, to `treeform.read`)",
            false => error.message,
        };
        Self::at::<InputError>(error.location, message)
    }
}

impl From<rewrite::ScriptError> for Error {
    fn from(error: rewrite::ScriptError) -> Self {
        match &error {
            rewrite::ScriptError::Mistakes(mistakes) if !mistakes.is_empty() => {
                Self::at::<ScriptError>(mistakes[0].location(), error)
            }
            _ => Self::new::<ScriptError>(error),
        }
    }
}

impl From<kernel::Error> for Error {
    fn from(error: kernel::Error) -> Self {
        match error {
            kernel::Error::Overflow(_) | kernel::Error::TooRepetitive | kernel::Error::TooLarge { .. } => {
                Self::new::<LimitError>(error)
            }
            _ => Self::value(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        let location = Location { file: "<text>".into(), line: Some(error.line()), column: Some(error.column()) };
        Self::at::<InputError>(location, error.to_string().split(" at line ").next().unwrap_or_default())
    }
}

macro_rules! raise_as {
    ($($error:ty => $exception:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new::<$exception>(error)
            }
        }
    )*};
}

raise_as!(
    neural::Error => ModelError,
    draw::TooLarge => LimitError,
    discourse::SchemeError => InputError
);
