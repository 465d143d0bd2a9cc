//! The library's errors as the exceptions of `treeform.errors`.

use std::fmt::Display;

use pyo3::PyTypeInfo;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use treeform::condition::detect;
use treeform::corpus::{self, Location};
use treeform::{discourse_parser, draw, gcg, job, kernel, neural, pattern, rewrite};

pyo3::import_exception!(treeform.errors, DerivationError);
pyo3::import_exception!(treeform.errors, InputError);
pyo3::import_exception!(treeform.errors, LimitError);
pyo3::import_exception!(treeform.errors, ModelError);
pyo3::import_exception!(treeform.errors, PatternError);
pyo3::import_exception!(treeform.errors, RewriteError);
pyo3::import_exception!(treeform.errors, ScriptError);
pyo3::import_exception!(treeform.errors, TreeformWarning);

pub type Result<T> = std::result::Result<T, Error>;

/// A job's error, or one of Python's own. It becomes an exception at the border.
pub struct Error(job::Error);

impl<E: Into<job::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Error> for PyErr {
    fn from(Error(error): Error) -> Self {
        error.downcast().unwrap_or_else(|error| exception(&error))
    }
}

/// The exception of the module that failed, with the item's place if there is one.
fn exception(error: &job::Error) -> PyErr {
    use detect::Error as Detection;
    use discourse_parser::Error as Discourse;
    use kernel::Error::{Overflow, TooLarge, TooRepetitive};

    let grammar = error.downcast_ref::<gcg::Error>();
    if let Some(corpus::Error { location, message }) = error.downcast_ref() {
        return at::<InputError>(location.clone(), message);
    } else if let Some(mistakes) = error.downcast_ref::<rewrite::ScriptError>() {
        return match mistakes {
            rewrite::ScriptError::Mistakes(all) if !all.is_empty() => at::<ScriptError>(all[0].location(), mistakes),
            _ => ScriptError::new_err(mistakes.to_string()),
        };
    } else if let Some(gcg::Error::File(error)) = grammar {
        return exception(&error.clone().into());
    } else if let Some(gcg::Error::Script(error)) = grammar {
        return exception(&error.clone().into());
    }
    let is_limit = error.is::<draw::TooLarge>()
        || error.is::<pattern::Exhausted>()
        || matches!(error.downcast_ref(), Some(Overflow(_) | TooRepetitive | TooLarge { .. }))
        || matches!(error.downcast_ref(), Some(Discourse::TooLong(_)));
    let is_model = error.is::<job::ModelError>()
        || error.is::<neural::Error>()
        || error.downcast_ref().is_some_and(|error| !matches!(error, Detection::Language { .. }))
        || error.downcast_ref().is_some_and(|error| !matches!(error, Discourse::Scheme(_) | Discourse::NotEnglish));
    let raise = match grammar {
        Some(gcg::Error::Rewrite(_)) => raise::<RewriteError>,
        Some(gcg::Error::IllTyped(_)) => raise::<DerivationError>,
        _ if error.is::<rewrite::Error>() => raise::<RewriteError>,
        _ if error.is::<gcg::Fault>() => raise::<DerivationError>,
        _ if is_limit => raise::<LimitError>,
        _ if is_model => raise::<ModelError>,
        _ => raise::<InputError>,
    };
    raise(error)
}

fn raise<E: PyTypeInfo>(error: &job::Error) -> PyErr {
    match error.downcast_ref::<Location>().zip(error.chain().nth(1)) {
        Some((location, cause)) => at::<E>(location.clone(), cause),
        None => PyErr::new::<E, _>(format!("{error:#}")),
    }
}

pub fn at<E: PyTypeInfo>(Location { file, line, column }: Location, message: impl Display) -> PyErr {
    PyErr::new::<E, _>((message.to_string(), file.to_string(), line, column))
}

pub fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Python chooses the subclass, such as `FileNotFoundError`, by the number.
pub fn os_error(error: std::io::Error, path: &std::path::Path) -> PyErr {
    let text = error.to_string();
    let reason = text.split(" (os error").next().map(str::to_owned);
    PyOSError::new_err((error.raw_os_error(), reason, path.as_os_str().to_owned()))
}

pub fn warn(py: Python, message: impl Display) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message.to_string(), py.get_type::<TreeformWarning>())).map(drop)
}
