//! `POST /api/solve`: a picture or a maze file to its report, or to the solved maze in another format.

use axum::http::StatusCode;

use super::parameters::{OUTPUT, Parameters, READING};
use crate::pipeline::{self, Answer};
use crate::render::{self, Sheet};
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::{ANSWER_KEY_BYTES, Job};
use crate::{Error, Format, Options, Solution, Status};

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[READING, OUTPUT])?;
    let _memory = job.reserve(job.body, &parameters.options, parameters.format(), &parameters.look)?;
    if parameters.format() == Format::Pdf {
        return answer_key(job, &parameters);
    }
    match first_solution(job, &parameters.options) {
        Ok(solution) => export(job, &solution, &parameters),
        Err(refusal) => Ok(refusal),
    }
}

/// A failure is the parameters' fault where the maze itself was read.
pub fn first_solution(job: &Job, options: &Options) -> Result<Solution<'static>, Reply> {
    let mut was_read = false;
    let pages = job.pages(job.body, options).filter(|page| !page.readings.is_empty()).inspect(|page| {
        let wanted = options.index.unwrap_or(0).saturating_sub(page.first_index);
        was_read = page.readings[wanted.min(page.readings.len() - 1)].is_ok();
    });
    let page = pipeline::chosen(pages, options.index).next().unwrap_or_default();
    let code = if was_read { StatusCode::BAD_REQUEST } else { StatusCode::UNPROCESSABLE_ENTITY };
    match page.solve(options).next().unwrap_or_else(|| Answer::failed(Error::new("the request was given up"))) {
        Answer { result: Ok(solution), .. } => Ok(solution),
        refused => Err(Reply::report(code, &refused, job.wording)),
    }
}

/// Every page, or the report of the first maze that is refused, since a picture cannot say which it lacks.
fn answer_key(job: &Job, Parameters { options, look, .. }: &Parameters) -> Result<Reply, Failure> {
    let (mut sheets, mut status) = (Vec::new(), Status::Solved);
    for page in pipeline::chosen(job.pages(job.body, options), options.index) {
        let picture = page.picture.clone();
        let answers: Vec<_> = page.solve(options).collect();
        if let Some(refused) = answers.iter().find(|answer| answer.result.is_err()) {
            return Ok(Reply::report(StatusCode::UNPROCESSABLE_ENTITY, refused, job.wording));
        }
        status = answers.iter().map(Answer::status).fold(status, Status::max);
        sheets.extend(pipeline::sheet(picture.as_deref(), &answers, look).map_err(Failure::bad_request)?);
        if sheets.iter().map(Sheet::bytes).sum::<usize>() > ANSWER_KEY_BYTES {
            return Err(Failure::too_large(&format!("the answer key is over {} MiB", ANSWER_KEY_BYTES >> 20)));
        }
    }
    Ok(Reply { code: StatusCode::OK, status, format: Format::Pdf, body: render::pdf(&sheets).into() })
}

pub fn export(job: &Job, solution: &Solution, parameters: &Parameters) -> Result<Reply, Failure> {
    let format = parameters.format();
    let body = solution.export_worded(format, &parameters.look, job.wording).map_err(Failure::bad_request)?.into();
    Ok(Reply { code: StatusCode::OK, status: solution.status(), format, body })
}
