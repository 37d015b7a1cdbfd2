//! `POST /api/search`: a report, with the order in which the search visited the cells.

use serde::Serialize;

use super::parameters::{Parameters, READING};
use super::solve::first_solution;
use crate::pipeline::Report;
use crate::search::Front;
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::Job;

/// As many cells as a report gives an array for.
const MAX_VISITS: usize = 4_000_000;

#[derive(Serialize)]
struct Watched<'a> {
    report: Report<'a>,
    /// Each cell as `row × cols + col`.
    visits: Vec<u32>,
    /// For each visit, 0 if its front grows from the start and 1 if from the end.
    fronts: Vec<u8>,
}

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[READING])?;
    let _memory = job.reserve(job.body, &parameters.options, parameters.format(), &parameters.look)?;
    let solution = match first_solution(job, &parameters.options) {
        Ok(solution) => solution,
        Err(refusal) => return Ok(refusal),
    };
    let (maze, mut visits, mut fronts) = (solution.maze(), Vec::new(), Vec::new());
    if let Ok(searched) = solution.searched() {
        if searched.outcome.visited > MAX_VISITS {
            return Err(Failure::too_large(&format!("the search visits over {MAX_VISITS} cells, too many to list")));
        }
        searched.query(maze).watch(|cell, front| {
            visits.push(maze.index(cell) as u32);
            fronts.push(u8::from(front == Front::End));
        });
    }
    Ok(Reply::json(
        solution.status(),
        &Watched { report: Report::of_solution(&solution, None, job.wording), visits, fronts },
    ))
}
