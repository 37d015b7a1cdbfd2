//! `mazecv._native`: the library's types, converted. The typed Python layer over it is in `../mazecv`.

mod arrays;
mod failure;
mod forks;
mod options;
mod reading;
mod solution;

/// glibc hands large buffers back to the system, and each frame then pays to fault them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::check_frame_size;
    #[pymodule_export]
    use crate::failure::Failure;
    #[pymodule_export]
    use crate::forks::before_fork;
    #[pymodule_export]
    use crate::reading::{Reading, Readings, from_array, generate, read_file, read_frame, unpack};
    #[pymodule_export]
    use crate::solution::Solution;

    #[pymodule_export]
    pub const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| mazecv::cli::main(arguments))
    }
}
