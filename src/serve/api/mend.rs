//! `POST /api/mend`: solves a maze that a person has corrected, and draws it on the file that it came from.

use super::opened::Opened;
use super::parameters::{OUTPUT, Parameters, READING};
use super::solve::export;
use crate::Error;
use crate::formats::parse;
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::Job;

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[READING, OUTPUT])?;
    let Some(line_end) = job.body.iter().position(|&byte| byte == b'\n') else {
        return Err(Failure::bad_request(Error::new("send the mended maze as one line of JSON, and then the file")));
    };
    let (line, file) = (&job.body[..line_end], &job.body[line_end + 1..]);
    let _memory = job.reserve(file, &parameters.options, parameters.format(), &parameters.look)?;
    let mended = parse(line).swap_remove(0).map_err(Failure::unprocessable)?;
    let Opened { reading, refusal, .. } = Opened::of(job, file, &parameters.options)?;
    let reading = reading.ok_or_else(|| Failure::unprocessable(refusal.expect("it was not read")))?;
    let solution = reading.replaced(mended.maze, mended.clues).and_then(|reading| reading.solve(&parameters.options));
    export(job, &solution.map_err(Failure::bad_request)?, &parameters)
}
