//! Errors in both directions. A Python exception crosses the solver inside an [`Error`].

use std::ffi::CString;

use pyo3::exceptions::{PyKeyboardInterrupt, PyUserWarning};
use pyo3::import_exception;
use pyo3::prelude::*;
use turnwise::{Error, ErrorKind};

import_exception!(turnwise._errors, InputError);
import_exception!(turnwise._errors, UsageError);
import_exception!(turnwise._errors, RulesError);
import_exception!(turnwise._errors, FileError);
import_exception!(turnwise._errors, LimitError);
import_exception!(turnwise._errors, MemoryLimitError);
import_exception!(turnwise._errors, TimeLimitError);

/// An exception as an error that [`to_python`] turns back into it.
pub fn from_python(exception: PyErr) -> Error {
    Error::new(ErrorKind::Rules, "a Python function failed").with_source(exception)
}

/// A message from the library, with each option that it names spelt as a keyword argument.
pub fn with_keywords(message: impl ToString) -> String {
    let flags = ["batch", "cases", "column", "counted", "no_counted"];
    turnwise::spell_options(&message.to_string(), |name| match flags.contains(&name) {
        true => format!("the command's --{}", name.replace('_', "-")),
        false => format!("`{name}`"),
    })
}

pub fn warn(py: Python<'_>, note: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(with_keywords(note))?, 1)
}

pub fn to_python(error: Error) -> PyErr {
    let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<PyErr>());
    if let Some(exception) = cause {
        return Python::attach(|py| exception.clone_ref(py));
    }
    let message = with_keywords(&error);
    match error.kind() {
        ErrorKind::Input => InputError::new_err(message),
        ErrorKind::Rules => RulesError::new_err(message),
        ErrorKind::Io => FileError::new_err(message),
        ErrorKind::Memory => MemoryLimitError::new_err(message),
        ErrorKind::Timeout => TimeLimitError::new_err(message),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(message),
        kind if kind.is_limit() => LimitError::new_err(message),
        _ => UsageError::new_err(message),
    }
}
