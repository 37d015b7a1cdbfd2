//! Keywords, which come as the text that the command would take, so that one parser serves both.

use mazecv::internals::values;
use mazecv::{Error, Like, Look, Options};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::misused;

pub type Keywords = Vec<(String, PyBackedBytes)>;

pub fn options(keywords: &Keywords) -> PyResult<Options> {
    parsed(keywords, |options: &mut Options, name, value| match name {
        "like" => Like::from_report(value).map(|like| options.like = Some(like)),
        _ => values::set_option(options, name, &String::from_utf8_lossy(value)),
    })
}

pub fn look(keywords: &Keywords) -> PyResult<Look> {
    parsed(keywords, |look, name, value| values::set_look(look, name, &String::from_utf8_lossy(value)))
}

fn parsed<T: Default>(keywords: &Keywords, set: impl Fn(&mut T, &str, &[u8]) -> Result<(), Error>) -> PyResult<T> {
    let mut settings = T::default();
    for (name, value) in keywords {
        set(&mut settings, &name.replace('_', "-"), value).map_err(|error| misused(format!("{name}: {error}")))?;
    }
    Ok(settings)
}
