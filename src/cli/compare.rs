//! `mazecv compare`: every search on one maze.

use std::time::{Duration, Instant};

use super::args::CompareArgs;
use super::console::{Console, shown};
use super::endpoints::OptionsByInput;
use super::inputs::Input;
use super::{Exit, Stop, summary};
use crate::search::Query;
use crate::{Algorithm, Error, solve};

/// A quick search is repeated for this long, and its best time kept.
const TIMING: Duration = Duration::from_millis(3);

#[derive(serde::Serialize)]
struct Row {
    algorithm: &'static str,
    steps: Option<usize>,
    cost: Option<u64>,
    visited: usize,
    time_ms: f64,
}

pub fn run(args: &CompareArgs, console: &mut Console) -> Result<Exit, Stop> {
    let (input, label) = (Input::named(&args.input), shown(&args.input));
    let named = |error: Error| error.reworded(|cause| format!("{label}: {cause}"));
    let options = OptionsByInput::load(&args.reading)?.of(&input);
    let bytes = input.read().map_err(named)?;
    let solution = solve(&bytes, &options).map_err(named)?;
    let searched = solution.searched().map_err(named)?;
    let algorithms = if options.algorithm.is_some() { options.algorithm.as_slice() } else { Algorithm::ALL };
    if !args.json {
        let ends = [searched.start, searched.end()].map(|cell| solution.place_name(cell)).join(" to ");
        let heading = table_line(["algorithm", "steps", "cost", "visited", "time (ms)"].map(String::from));
        let (shape, basis) = (summary::shape(solution.maze()), searched.basis.name());
        console.print(format!("{label}: {shape}, from {ends} ({basis})\n{heading}\n").as_bytes());
    }
    for &algorithm in algorithms.iter().filter(|algorithm| options.turn_cost.is_none() || algorithm.counts_turns()) {
        let row = measure(Query { algorithm, ..searched.query(solution.maze()) });
        let line = if args.json { serde_json::json!(row).to_string() } else { row.to_line() };
        console.print((line + "\n").as_bytes());
    }
    match solution.route() {
        Ok(_) => Ok(Exit::Success),
        Err(problem) => Err(Stop(Exit::Negative, named(problem))),
    }
}

fn measure(query: Query) -> Row {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let lap = Instant::now();
        let outcome = query.run();
        best = best.min(lap.elapsed());
        if began.elapsed() >= TIMING {
            let (steps, cost) = outcome.route.map(|route| (route.path.len() - 1, route.cost)).unzip();
            let time_ms = best.as_nanos() as f64 / 1e6;
            return Row { algorithm: query.algorithm.name(), steps, cost, visited: outcome.visited, time_ms };
        }
    }
}

impl Row {
    fn to_line(&self) -> String {
        let steps = self.steps.map_or("no route".into(), |steps| steps.to_string());
        let cost = self.cost.map_or("-".into(), |cost| cost.to_string());
        table_line([self.algorithm.into(), steps, cost, self.visited.to_string(), format!("{:.3}", self.time_ms)])
    }
}

fn table_line([algorithm, steps, cost, visited, time]: [String; 5]) -> String {
    format!("{algorithm:12} {steps:>10} {cost:>10} {visited:>10} {time:>10}")
}
