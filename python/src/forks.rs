//! `multiprocessing` forks, and a child has none of the threads that run and load the networks. It would wait for ever.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process, thread};

use mazecv::internals::{Hints, Picture, STACK_BYTES, all_hypotheses};
use mazecv::{Cell, Generator, Look, Options, Side};
use pyo3::prelude::*;

use crate::failure::unlocked;

static HAS_WORKED: AtomicBool = AtomicBool::new(false);
static ARE_LOADED: AtomicBool = AtomicBool::new(false);

/// Each thread has a helper that runs the networks, so one that has lost its helper hands the work to a new thread.
pub fn on_a_live_thread<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread_local! {
        static FIRST_PROCESS: u32 = process::id();
    }
    HAS_WORKED.store(true, Ordering::Relaxed);
    if FIRST_PROCESS.with(|&first| first == process::id()) {
        return Ok(work());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(worker.join().expect("the work is guarded"))
    })
}

/// All networks are loaded by one pool of threads. Once that may have started, this loads the rest, by using each.
#[pyfunction]
pub fn before_fork(py: Python) -> PyResult<()> {
    if !HAS_WORKED.load(Ordering::Relaxed) || ARE_LOADED.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    unlocked(py, || {
        let mut maze = mazecv::generate(8, 8, Generator::default(), 0, 1)?;
        maze.set_wall(Cell::new(0, 0), Side::Up, false);
        let drawing = mazecv::solve_maze(maze, &Options::default())?.draw(&Look::default())?;
        all_hypotheses(&Picture::from_frame(drawing), &Hints::default()).map(drop)
    })
}
