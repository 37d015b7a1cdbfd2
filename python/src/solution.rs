//! A maze that was searched.

use mazecv::internals::values;
use mazecv::{Cell, Format};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::arrays::{self, Table};
use crate::failure::{for_python, misused, unlocked};
use crate::options::{Keywords, look};

type RowAndCol = (u32, u32);

#[pyclass(frozen, module = "mazecv._native")]
pub struct Solution(pub mazecv::Solution<'static>);

#[pymethods]
impl Solution {
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    fn message(&self) -> Option<String> {
        self.0.route().err().map(|problem| problem.worded(for_python).to_string())
    }

    fn ends(&self) -> Option<(RowAndCol, RowAndCol)> {
        self.0.ends().map(|(start, end)| ((start.row, start.col), (end.row, end.col)))
    }

    fn endpoints(&self) -> Option<&'static str> {
        self.0.basis().map(|basis| basis.name())
    }

    fn path<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, i32>> {
        let cells = self.0.route().map_or(&[][..], |route| &route.path);
        arrays::pairs(py, cells.iter().map(|&Cell { row, col }| [row as i32, col as i32]).collect())
    }

    fn route_px<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f32>> {
        arrays::pairs(py, unlocked(py, || Ok(self.0.route_px()))?)
    }

    fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        arrays::pairs(py, unlocked(py, || Ok(self.0.waypoints()))?)
    }

    fn commands(&self, py: Python) -> PyResult<Vec<(f64, f64)>> {
        unlocked(py, || Ok(self.0.commands().iter().map(|command| (command.turn, command.forward)).collect()))
    }

    fn turns(&self, py: Python) -> PyResult<usize> {
        unlocked(py, || Ok(self.0.turns()))
    }

    fn to_world(&self, x: f32, y: f32) -> Option<(f64, f64)> {
        self.0.to_world([x, y]).map(Into::into)
    }

    fn export(&self, py: Python, format: &str, keywords: Keywords) -> PyResult<Vec<u8>> {
        let (look, format) = (look(&keywords)?, values::format(format).map_err(|it| misused(format!("format: {it}")))?);
        unlocked(py, || match format {
            Format::Json => Ok(self.0.report(for_python).into()),
            _ => self.0.export(format, &look),
        })
    }

    fn draw<'py>(&self, py: Python<'py>, is_rgb: bool, keywords: Keywords) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let look = look(&keywords)?;
        let (shape, pixels) = unlocked(py, || {
            let frame = self.0.draw(&look)?;
            let (shape, mut pixels) = ([frame.height() as usize, frame.width() as usize, 3], frame.into_bytes());
            if !is_rgb {
                pixels.as_chunks_mut::<3>().0.iter_mut().for_each(|pixel| pixel.reverse());
            }
            Ok((shape, pixels))
        })?;
        PyArray1::from_vec(py, pixels).reshape(shape)
    }
}
