//! The ways in, and what was read.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use mazecv::internals::{PackedReading, STACK_BYTES, guarded, read_lent, with_frame};
use mazecv::{Cell, Error, Kind, Maze, Side};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{self, Pixels, Table};
use crate::failure::{misused, raised, unlocked};
use crate::native::VERSION;
use crate::options::{Keywords, options};
use crate::solution::Solution;

type Edge = (u32, u32, String);
/// The version, and the packed reading.
type Pickle = (&'static str, Vec<u8>);
type Mark = ((f32, f32), Option<(u32, u32)>, String);

#[pyclass(frozen, module = "mazecv._native")]
pub struct Reading(pub mazecv::Reading);

#[pyfunction]
pub fn read_file(py: Python, file: &[u8], keywords: Keywords) -> PyResult<Reading> {
    let options = options(&keywords)?;
    unlocked(py, || mazecv::read(file, &options)).map(Reading)
}

#[pyfunction]
pub fn read_frame(py: Python, pixels: Pixels, keywords: Keywords) -> PyResult<Reading> {
    let (frame, options) = (pixels.frame()?, options(&keywords)?);
    unlocked(py, || read_lent(frame, &options)).map(Reading)
}

#[pyfunction]
pub fn from_array(array: PyReadonlyArray2<u8>, has_tiles: bool) -> PyResult<Reading> {
    Ok(Reading(maze_of(&array, has_tiles)?.into()))
}

#[pyfunction]
pub fn generate(py: Python, rows: u32, cols: u32, generator: &str, loops: usize, seed: u64) -> PyResult<Reading> {
    unlocked(py, || Ok(Reading(mazecv::generate(rows, cols, generator.parse()?, loops, seed)?.into())))
}

#[pyfunction]
pub fn unpack(py: Python, version: &str, packed: &[u8]) -> PyResult<Reading> {
    let packed =
        postcard::from_bytes::<PackedReading>(packed).ok().filter(|_| version == VERSION).ok_or_else(|| {
            misused(format!("mazecv {VERSION} cannot open this pickle of {version}; to keep a result, save its report"))
        })?;
    unlocked(py, || packed.unpack()).map(Reading)
}

fn maze_of(array: &PyReadonlyArray2<u8>, has_tiles: bool) -> PyResult<Maze> {
    let array = array.as_array();
    let [rows, cols] = [array.nrows(), array.ncols()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let numbers: Vec<u8> = array.iter().copied().collect();
    if has_tiles { Maze::from_tiles(rows, cols, numbers) } else { Maze::from_codes(rows, cols, numbers) }
        .map_err(raised)
}

fn name(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn edges(edges: &[(Cell, Side)]) -> Vec<Edge> {
    edges.iter().map(|(cell, side)| (cell.row, cell.col, name(side))).collect()
}

#[pymethods]
impl Reading {
    fn solve(&self, py: Python, keywords: Keywords) -> PyResult<Solution> {
        let options = options(&keywords)?;
        unlocked(py, || self.0.solve(&options)).map(Solution)
    }

    fn with_frame(&self, py: Python, pixels: Pixels) -> PyResult<Self> {
        let frame = pixels.frame()?;
        unlocked(py, || Ok(Self(with_frame(&self.0, frame))))
    }

    fn mended(&self, array: PyReadonlyArray2<u8>) -> PyResult<Self> {
        self.0.mended(maze_of(&array, self.0.maze().kind() != Kind::Grid)?).map(Self).map_err(raised)
    }

    fn kind(&self) -> String {
        name(self.0.maze().kind())
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, u8>> {
        arrays::table(py, self.0.maze().array().into_owned(), self.0.maze().cols() as usize)
    }

    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Option<Table<'py, f32>>> {
        self.0.corners().map(|corners| arrays::pairs(py, corners.into())).transpose()
    }

    fn index(&self) -> usize {
        self.0.index()
    }

    fn page(&self) -> Option<u32> {
        self.0.page()
    }

    fn image_size(&self) -> Option<(u32, u32)> {
        self.0.image_size()
    }

    fn confidence(&self) -> Option<f32> {
        self.0.confidence()
    }

    fn doubtful(&self) -> Vec<Edge> {
        edges(self.0.doubtful())
    }

    fn hidden(&self) -> Vec<Edge> {
        edges(self.0.hidden())
    }

    fn marks(&self) -> Vec<Mark> {
        let mark = |it: &mazecv::Mark| (it.px.into(), it.cell.map(|cell| (cell.row, cell.col)), name(it.colour));
        self.0.marks().iter().map(mark).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickle)> {
        let packed = |reading: PackedReading| postcard::to_stdvec(&reading).expect("memory takes every field");
        let packed = unlocked(py, || PackedReading::of(&self.0).map(packed))?;
        Ok((py.import("mazecv._native")?.getattr("unpack")?, (VERSION, packed)))
    }
}

/// Every maze of a file. A thread keeps the file open and stays one maze ahead, so a book is never in memory whole.
#[pyclass(frozen, module = "mazecv._native")]
pub struct Readings(Mutex<Receiver<Result<mazecv::Reading, Error>>>);

#[pymethods]
impl Readings {
    #[new]
    fn new(file: PyBackedBytes, keywords: Keywords) -> PyResult<Self> {
        let (options, (sender, receiver)) = (options(&keywords)?, sync_channel(0));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let sent = guarded(|| mazecv::read_all(&file, &options).all(|reading| sender.send(reading).is_ok()));
            // Nobody may be listening any more.
            let _ = sent.map_err(|panic| sender.send(Err(panic)));
        })?;
        Ok(Self(Mutex::new(receiver)))
    }

    /// None after the last. A refusal is raised, and the next call goes on.
    fn next(&self, py: Python) -> PyResult<Option<Reading>> {
        unlocked(py, || self.0.lock().ok().and_then(|receiver| receiver.recv().ok()).transpose())
            .map(|it| it.map(Reading))
    }
}
