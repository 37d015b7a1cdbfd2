//! Finding a route.

mod algorithm;
mod analysis;
mod astar;
mod bfs;
mod bidirectional;
mod board;
mod dfs;
mod dijkstra;
mod frontier;
#[cfg(test)]
mod tests;

pub use algorithm::Algorithm;
pub use analysis::{analyse, is_unique};
use astar::Distance;
use board::Board;

use crate::maze::{Cell, Kind, Maze};

/// A way from the start to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Every cell on the way, both ends included.
    pub path: Vec<Cell>,
    /// The sum of the costs of the cells entered.
    pub cost: u64,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The route, if there is one.
    pub route: Option<Route>,
    /// How many cells the search looked out from, or finished at.
    pub visited: usize,
}

/// Which end a search front grows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// The front of every search.
    Start,
    /// The second front of a bidirectional search.
    End,
}

/// Searches from `start` to the nearest of `goals`. All lie inside the maze, on road.
pub fn search(maze: &Maze, start: Cell, goals: &[Cell], algorithm: Algorithm) -> Outcome {
    watch(maze, start, goals, algorithm, |_, _| {})
}

/// The same, telling `on_visit` of each cell as it is visited.
pub fn watch(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    algorithm: Algorithm,
    mut on_visit: impl FnMut(Cell, Front),
) -> Outcome {
    let mut visited = 0;
    let mut visit = |cell, front| {
        visited += 1;
        on_visit(cell, front);
    };
    let path = if goals.contains(&start) {
        visit(start, Front::Start);
        Some(vec![start])
    } else if maze.kind() == Kind::Freeform {
        run::<true>(maze, start, goals, algorithm, visit)
    } else {
        run::<false>(maze, start, goals, algorithm, visit)
    };
    let cost_of = |path: &[Cell]| path[1..].iter().map(|&cell| u64::from(maze.cost(cell))).sum();
    Outcome { route: path.map(|path| Route { cost: cost_of(&path), path }), visited }
}

fn run<const DIAGONAL: bool>(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    algorithm: Algorithm,
    mut visit: impl FnMut(Cell, Front),
) -> Option<Vec<Cell>> {
    let board = || Board::<DIAGONAL>::new(maze, goals);
    let visit_from_start = |cell| visit(cell, Front::Start);
    match algorithm {
        Algorithm::Bfs => bfs::search(board(), start, visit_from_start),
        Algorithm::Dfs => dfs::search(board(), start, visit_from_start),
        Algorithm::Dijkstra => dijkstra::search(board(), start, visit_from_start),
        Algorithm::AStar => astar::search(board(), start, goals, Distance::Manhattan, visit_from_start),
        Algorithm::AStarEuclid => astar::search(board(), start, goals, Distance::Euclidean, visit_from_start),
        Algorithm::BidirectionalDijkstra => bidirectional::search::<DIAGONAL>(maze, start, goals, visit),
    }
}
