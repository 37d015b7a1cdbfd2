//! Read, choose the ends, search, report: the one road behind the command, the server and the library.

mod ends;
mod export;
mod options;
mod page;
mod reading;
mod report;
mod solution;
pub mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use export::{Format, draw, scenes, sheet};
pub use options::Options;
pub use page::{Page, chosen, read, read_picture};
pub use reading::Reading;
pub use report::{Report, moves};
pub use solution::Solution;

use crate::vision::Refusal;
use crate::{Error, Status};

/// As much as a main thread has, so that a deeply nested document fares the same on any thread.
pub const STACK_BYTES: usize = 8 << 20;

/// What became of one maze of a file.
pub struct Answer<'a> {
    /// The maze's position in its file, from 0.
    pub index: usize,
    /// In a PDF or TIFF, from 1.
    pub page: Option<u32>,
    pub result: Result<Solution<'a>, Refusal>,
}

impl<'a> Answer<'a> {
    /// The answer for an input that never reached a reader.
    pub fn failed(error: Error) -> Self {
        Self { index: 0, page: None, result: Err(error.into()) }
    }

    pub fn into_result(self) -> Result<Solution<'a>, Error> {
        self.result.map_err(|refusal| (&refusal).into())
    }

    pub fn status(&self) -> Status {
        self.result.as_ref().map_or_else(|refusal| Error::from(refusal).status(), Solution::status)
    }

    /// Why there is no route, if there is none.
    pub fn problem(&self) -> Option<Error> {
        match &self.result {
            Ok(solution) => solution.route().err(),
            Err(refusal) => Some(refusal.into()),
        }
    }
}

impl From<&Refusal> for Error {
    fn from(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::NoMaze => Error::with_status(
                Status::NoMaze,
                "no maze found in the picture; photograph the whole maze from closer, or give --corners and --grid",
            ),
            Refusal::Unreadable { message, .. } => Error::with_status(Status::Unreadable, message),
            Refusal::Failed(error) => error.clone(),
        }
    }
}

/// Solves the mazes of these pages one at a time, or only the one that `options.index` names.
pub fn answers<'a>(pages: impl Iterator<Item = Page<'a>>, options: &Options) -> impl Iterator<Item = Answer<'a>> {
    chosen(pages, options.index).flat_map(|page| page.solve(options))
}

/// Turns a panic into an error, so that one input cannot end a batch or a server.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let cause = cause.and_then(|cause| cause.lines().next()).unwrap_or("no cause given");
        Error::new(format!("internal failure ({cause}); save the file again in another format, and please report this"))
    })
}
