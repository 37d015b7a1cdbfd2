//! Read, choose the ends, search, report: the one road behind the command, the server and the library.

mod course;
mod ends;
mod export;
pub mod frames;
mod options;
mod page;
mod reading;
mod report;
mod searched;
mod seeing;
mod sight;
mod solution;
#[allow(missing_docs, reason = "only the hidden `internals` exports it")]
pub mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use export::{Format, draw, scenes, sheet};
pub use options::Options;
use page::read_picture;
pub use page::{Page, chosen, read};
pub use reading::{PackedReading, Reading};
pub use report::{Report, moves};
pub use searched::{MAX_ROBOT_CELLS, ROBOT_BYTES_A_CELL};
pub use sight::{Mark, Sight};
pub use solution::Solution;

use crate::{Error, ErrorKind, Status};

/// As much as a main thread has, so that a deeply nested document fares the same on any thread.
pub const STACK_BYTES: usize = 8 << 20;

/// What became of one maze of a file.
pub struct Answer {
    /// The maze's position in its file, from 0.
    pub index: usize,
    /// In a PDF or TIFF, from 1.
    pub page: Option<u32>,
    pub result: Result<Solution<'static>, Error>,
}

impl Answer {
    /// The answer for an input that never reached a reader.
    pub fn failed(error: Error) -> Self {
        Self { index: 0, page: None, result: Err(error) }
    }

    pub fn status(&self) -> Status {
        self.result.as_ref().map_or_else(Error::status, Solution::status)
    }

    /// Why there is no route, if there is none.
    pub fn problem(&self) -> Option<Error> {
        self.result.as_ref().map_or_else(|refusal| Some(refusal.clone()), |solution| solution.route().err())
    }
}

/// Solves the mazes of these pages one at a time, or only the one that `options.index` names.
pub fn answers(pages: impl Iterator<Item = Page>, options: &Options) -> impl Iterator<Item = Answer> {
    chosen(pages, options.index).flat_map(|page| page.solve(options))
}

/// Turns a panic into an error, so that one input cannot end a batch or a server.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let cause = cause.and_then(|cause| cause.lines().next()).unwrap_or("no cause given");
        Error::of(
            ErrorKind::Internal,
            format!("internal failure ({cause}); save the file again in another format, and please report this"),
        )
    })
}
