//! `POST /api/generate`: the report of a new maze.

use super::parameters::{GENERATING, Parameters};
use super::solve::export;
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::Job;
use crate::{Error, Options, generate, solve_maze};

/// Keeps a request of a few bytes from costing more than a photo does.
const MAX_SIDE: u32 = 1_000;

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[GENERATING])?;
    let Some((rows, cols)) = parameters.options.grid.filter(|&(rows, cols)| rows.max(cols) <= MAX_SIDE) else {
        let message = format!("give the size as grid=ROWSxCOLS, with {MAX_SIDE} cells a side at most");
        return Err(Failure::bad_request(Error::new(message)));
    };
    let seed = parameters.seed.unwrap_or_else(|| fastrand::u64(..));
    let maze = generate(rows, cols, parameters.generator, parameters.loops, seed);
    export(
        job,
        &maze.and_then(|maze| solve_maze(maze, &Options::default())).map_err(Failure::bad_request)?,
        &parameters,
    )
}
