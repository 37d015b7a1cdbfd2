//! `POST /api/solve`: a picture or a maze file to its report, or to the solved maze in another format.

use axum::http::StatusCode;

use super::parameters::{OUTPUT, Parameters, READING};
use crate::pipeline::{self, Answer};
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::Job;
use crate::{Options, Solution};

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[READING, OUTPUT])?;
    let _memory = job.reserve(job.body, parameters.format(), &parameters.look)?;
    match first_solution(job.body, &parameters.options) {
        Ok(solution) => export(&solution, &parameters),
        Err(refusal) => Ok(refusal),
    }
}

/// A failure is the parameters' fault where the maze itself was read.
pub fn first_solution<'a>(file: &'a [u8], options: &Options) -> Result<Solution<'a>, Reply> {
    let mut was_read = false;
    let readings = pipeline::read(file, options, None).inspect(|reading| was_read = reading.is_ok());
    let Answer { index, result } = pipeline::solve_each(readings, options).next().expect("every input has an answer");
    let code = if was_read { StatusCode::BAD_REQUEST } else { StatusCode::UNPROCESSABLE_ENTITY };
    result.map_err(|refusal| Reply::report(code, &Answer { index, result: Err(refusal) }))
}

pub fn export(solution: &Solution, parameters: &Parameters) -> Result<Reply, Failure> {
    let format = parameters.format();
    let body = solution.export(format, &parameters.look).map_err(Failure::bad_request)?.into();
    Ok(Reply { code: StatusCode::OK, status: solution.status(), format, body })
}
