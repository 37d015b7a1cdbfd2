//! Times the searches beside the `pathfinding` crate's:
//!
//!     cargo bench --bench search
//!
//! Or counts how many of a Moving AI map's published lengths they reproduce:
//!
//!     cargo bench --bench search -- MAP SCEN

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use mazecv::internals::{parse, search};
use mazecv::{Algorithm, Cell, Generator, Maze, Side, generate};
use pathfinding::prelude::{astar, bfs, dijkstra};

const RUNS: usize = 5;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let paths: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    match &paths[..] {
        [map, scenarios] => reproduce(map, scenarios),
        _ => compare(),
    }
}

fn compare() -> Result<ExitCode, Box<dyn Error>> {
    println!("{:<30} {:<9} {:>10} {:>15} {:>6}", "maze", "search", "mazecv ms", "pathfinding ms", "ratio");
    for side in [512, 2000] {
        for generator in [Generator::Backtracker, Generator::Kruskal] {
            for (shape, loops) in [("perfect", 0), ("loops", (side * side / 20) as usize)] {
                let maze = generate(side, side, generator, loops, 1)?;
                for algorithm in [Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::AStar] {
                    let (ours, theirs) = race(&maze, algorithm);
                    let name = format!("{side}x{side} {generator} {shape}");
                    println!("{name:<30} {algorithm:<9} {ours:>10.2} {theirs:>15.2} {:>6.1}", theirs / ours);
                }
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The best times in milliseconds, ours and theirs, from corner to corner.
fn race(maze: &Maze, algorithm: Algorithm) -> (f64, f64) {
    let (start, goal) = (Cell::new(0, 0), Cell::new(maze.rows() - 1, maze.cols() - 1));
    let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
    for _ in 0..RUNS {
        let began = Instant::now();
        let our_path = search(maze, start, &[goal], algorithm).route.map(|route| route.path);
        ours = ours.min(began.elapsed());
        let began = Instant::now();
        let their_path = their_search(maze, start, goal, algorithm);
        theirs = theirs.min(began.elapsed());
        assert_eq!(our_path.map(|path| path.len()), their_path.map(|path| path.len()));
    }
    (1000.0 * ours.as_secs_f64(), 1000.0 * theirs.as_secs_f64())
}

/// The crate at its best: the neighbours come from the same flat array, without allocating.
fn their_search(maze: &Maze, start: Cell, goal: Cell, algorithm: Algorithm) -> Option<Vec<Cell>> {
    let neighbours = |&cell: &Cell| {
        let code = maze.code(cell);
        let moves = [(Side::Up, -1, 0), (Side::Down, 1, 0), (Side::Left, 0, -1), (Side::Right, 0, 1)];
        moves.into_iter().filter(move |(side, ..)| code & side.bit() == 0).map(move |(_, down, right)| {
            Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
        })
    };
    let priced = |cell: &Cell| neighbours(cell).map(|next| (next, 1u32));
    let is_goal = |&cell: &Cell| cell == goal;
    let manhattan = |cell: &Cell| cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col);
    match algorithm {
        Algorithm::Bfs => bfs(&start, neighbours, is_goal),
        Algorithm::Dijkstra => dijkstra(&start, priced, is_goal).map(|(path, _)| path),
        _ => astar(&start, priced, manhattan, is_goal).map(|(path, _)| path),
    }
}

fn reproduce(map: &str, scenarios: &str) -> Result<ExitCode, Box<dyn Error>> {
    let maze = parse(&std::fs::read(map)?).remove(0)?.maze;
    let scenarios = std::fs::read_to_string(scenarios)?;
    let problems: Vec<_> = scenarios.lines().skip(1).filter_map(problem).collect();
    let mut all_match = !problems.is_empty();
    for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Dfs) {
        let steps = |start, goal| search(&maze, start, &[goal], algorithm).route.map(|route| route.cost as f64);
        let right = problems.iter().filter(|&&(start, goal, length)| steps(start, goal) == Some(length)).count();
        println!("{algorithm:<13} {right} of {}", problems.len());
        all_match &= right == problems.len();
    }
    Ok(if all_match { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The ends and length on a line of `bucket map width height startX startY goalX goalY length`.
fn problem(line: &str) -> Option<(Cell, Cell, f64)> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [.., start_x, start_y, goal_x, goal_y, length] = fields[..] else { return None };
    let cell = |x: &str, y: &str| Some(Cell::new(y.parse().ok()?, x.parse().ok()?));
    Some((cell(start_x, start_y)?, cell(goal_x, goal_y)?, length.parse().ok()?))
}
