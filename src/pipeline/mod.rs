//! Read, choose the ends, search, report: the one road behind the command, the server and the library.

mod ends;
mod export;
mod options;
mod reading;
mod report;
mod solution;
pub mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use export::Format;
pub use options::Options;
pub use reading::{Reading, read};
pub use report::{Report, moves};
pub use solution::Solution;

use crate::vision::{Refusal, Trace};
use crate::{Error, Status};

/// As much as a main thread has, so that a deeply nested document fares the same on any thread.
pub const STACK_BYTES: usize = 8 << 20;

/// What became of one maze of a file.
pub struct Answer<'a> {
    /// The maze's position in its file, from 0.
    pub index: usize,
    pub result: Result<Solution<'a>, Refusal>,
}

impl<'a> Answer<'a> {
    /// The answer for an input that never reached a reader.
    pub fn failed(error: Error) -> Self {
        Self { index: 0, result: Err(error.into()) }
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

/// Solves the mazes of a file one at a time, or only the one that `options.index` names. Never empty.
pub fn answers<'a>(bytes: &'a [u8], options: &Options, trace: Option<&mut Trace>) -> impl Iterator<Item = Answer<'a>> {
    solve_each(read(bytes, options, trace), options)
}

/// The same for mazes that are read already.
pub fn solve_each<'a>(
    readings: impl Iterator<Item = Result<Reading<'a>, Refusal>>,
    options: &Options,
) -> impl Iterator<Item = Answer<'a>> {
    let mut readings = readings.enumerate();
    let chosen = options.index.map(|wanted| pick(&mut readings, wanted));
    let all = chosen.is_none().then_some(readings).into_iter().flatten();
    chosen.into_iter().chain(all).map(|(index, reading)| Answer {
        index,
        result: reading.and_then(|reading| Ok(Solution::find(reading, index, options)?)),
    })
}

/// The first of [`answers`].
pub fn first_answer<'a>(bytes: &'a [u8], options: &Options) -> Answer<'a> {
    answers(bytes, options, None).next().expect("every input has an answer")
}

type Numbered<'a> = (usize, Result<Reading<'a>, Refusal>);

fn pick<'a>(readings: impl Iterator<Item = Numbered<'a>>, wanted: usize) -> Numbered<'a> {
    match readings.take(wanted.saturating_add(1)).last() {
        // Where nothing could be read, that is the cause to give.
        Some((index, reading)) if index == wanted || (index == 0 && reading.is_err()) => (wanted, reading),
        last => {
            let last = last.map_or(0, |(index, _)| index);
            (wanted, Err(Error::new(format!("there is no maze {wanted} here; --index runs from 0 to {last}")).into()))
        }
    }
}

/// Turns a panic into an error, so that one input cannot end a batch or a server.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let cause = cause.and_then(|cause| cause.lines().next()).unwrap_or("no cause given");
        Error::new(format!("internal failure ({cause}); save the file again in another format, and please report this"))
    })
}
