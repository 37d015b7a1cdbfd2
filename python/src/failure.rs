//! Errors on their way to Python, and work that lets go of the interpreter's lock.

use mazecv::internals::guarded;
use mazecv::{Error, ErrorKind, Remedy};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::forks;
use crate::reading::Reading;

pyo3::create_exception!(
    mazecv._native,
    Failure,
    PyException,
    "Its arguments are a status, a kind, a message and a guess."
);

pub fn for_python(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Mend => "correct `.guess.walls`, and give them to `.guess.mended()`".into(),
        _ => remedy.clause(|setting| format!("`{}`", setting.name().replace('-', "_"))),
    })
}

pub fn raised(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Setting(_) => "option".into(),
        ErrorKind::CutOff => "cut_off".into(),
        ErrorKind::NoMaze => "no_maze".into(),
        kind => format!("{kind:?}").to_lowercase(),
    };
    let (status, guess) = (error.status().name(), error.guess().cloned().map(Reading));
    Failure::new_err((status, kind, error.worded(for_python).to_string(), guess))
}

/// For an argument that the library never saw.
pub fn misused(message: String) -> PyErr {
    Failure::new_err(("error", "option", message, None::<Reading>))
}

/// Other Python threads run meanwhile, and a panic becomes an ordinary exception.
pub fn unlocked<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    py.detach(|| forks::on_a_live_thread(|| guarded(work).flatten()))?.map_err(raised)
}
