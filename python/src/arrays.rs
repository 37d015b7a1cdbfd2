//! NumPy arrays in and out.

use mazecv::{Channels, Frame};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::failure::{misused, raised};

pub type Table<'py, T> = Bound<'py, PyArray2<T>>;

pub fn table<T: Element>(py: Python<'_>, values: Vec<T>, cols: usize) -> PyResult<Table<'_, T>> {
    let rows = values.len() / cols;
    PyArray1::from_vec(py, values).reshape([rows, cols])
}

pub fn pairs<T: Element>(py: Python<'_>, pairs: Vec<[T; 2]>) -> PyResult<Table<'_, T>> {
    table(py, pairs.into_flattened(), 2)
}

/// An array's bytes from its first pixel to its last, its shape, its rows' stride, and whether red comes first.
#[derive(FromPyObject)]
pub struct Pixels<'py>(PyReadonlyArray1<'py, u8>, (u32, u32, u8), usize, bool);

impl Pixels<'_> {
    pub fn frame(&self) -> PyResult<Frame<'_>> {
        let &Self(ref bytes, (height, width, bytes_a_pixel), stride, is_rgb) = self;
        let channels = match (bytes_a_pixel, is_rgb) {
            (1, _) => Channels::Gray,
            (3, true) => Channels::Rgb,
            (3, false) => Channels::Bgr,
            (_, true) => Channels::Rgba,
            (_, false) => Channels::Bgra,
        };
        Frame::with_stride(bytes.as_slice()?, width, height, channels, stride).map_err(raised)
    }
}

#[pyfunction]
pub fn check_frame_size(height: u64, width: u64) -> PyResult<()> {
    let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    mazecv::internals::check_frame_size(width, height).map_err(|error| misused(error.to_string()))
}
