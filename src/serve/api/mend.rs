//! `POST /api/mend`: solves a maze that a person has corrected, and draws it on the file that it came from.

use super::opened::Opened;
use super::parameters::{OUTPUT, Parameters, READING};
use super::solve::export;
use crate::formats::{Parsed, parse};
use crate::pipeline::Reading;
use crate::serve::reply::{Failure, Reply};
use crate::serve::work::Job;
use crate::{Error, Maze, Solution};

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let parameters = Parameters::parse(job.query, &[READING, OUTPUT])?;
    let Some(line_end) = job.body.iter().position(|&byte| byte == b'\n') else {
        return Err(Failure::bad_request(Error::new("send the mended maze as one line of JSON, and then the file")));
    };
    let (line, file) = (&job.body[..line_end], &job.body[line_end + 1..]);
    let _memory = job.reserve(file, parameters.format(), &parameters.look)?;
    let mended = parse(line).swap_remove(0).map_err(Failure::unprocessable)?;
    let Opened { index, reading, refusal, .. } = Opened::of(job, file, &parameters.options)?;
    let reading = reading.ok_or_else(|| Failure::unprocessable((&refusal.expect("it was not read")).into()))?;
    let solution =
        replace_maze(reading, mended).and_then(|reading| Solution::find(reading, index, &parameters.options));
    export(&solution.map_err(Failure::bad_request)?, &parameters)
}

/// Keeps the picture and the maze's place in it, or the symbols of the text.
fn replace_maze(reading: Reading<'_>, Parsed { maze, clues, .. }: Parsed) -> Result<Reading<'_>, Error> {
    let shape = |maze: &Maze| (maze.kind(), maze.rows(), maze.cols());
    if shape(&maze) != shape(reading.maze()) {
        return Err(Error::new("the mended maze differs from the file's in kind or size; start from its report"));
    }
    Ok(match reading {
        Reading::Written(parsed) => Reading::Written(Box::new(Parsed { maze, clues, ..*parsed })),
        Reading::Seen(mut sighting, picture) => {
            for unsure in [&mut sighting.doubtful, &mut sighting.hidden] {
                unsure.retain(|&(cell, side)| maze.has_wall(cell, side) == sighting.maze.has_wall(cell, side));
            }
            (sighting.maze, sighting.clues) = (maze, clues);
            Reading::Seen(sighting, picture)
        }
    })
}
