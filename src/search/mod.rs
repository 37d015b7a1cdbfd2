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
mod turning;

pub use algorithm::Algorithm;
pub use analysis::{analyse, is_unique};
use board::Board;
pub use turning::{Turning, turn_deg};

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
    Query { maze, start, goals, algorithm, turning: None }.run()
}

/// A search that is yet to run.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub maze: &'a Maze,
    pub start: Cell,
    pub goals: &'a [Cell],
    pub algorithm: Algorithm,
    /// Where turns cost too. It may have more starts than `start`, and needs an algorithm that `counts_turns`.
    pub turning: Option<&'a Turning>,
}

impl Query<'_> {
    pub fn run(self) -> Outcome {
        self.watch(|_, _| {})
    }

    /// The same, telling `on_visit` of each cell as it is visited.
    pub fn watch(self, mut on_visit: impl FnMut(Cell, Front)) -> Outcome {
        let mut visited = 0;
        let mut visit = |cell, front| {
            visited += 1;
            on_visit(cell, front);
        };
        let path = if self.goals.contains(&self.start) {
            visit(self.start, Front::Start);
            Some(vec![self.start])
        } else if self.maze.kind() == Kind::Freeform {
            self.path::<true>(visit)
        } else {
            self.path::<false>(visit)
        };
        let cost_of = |path: &[Cell]| path[1..].iter().map(|&cell| u64::from(self.maze.cost(cell))).sum();
        Outcome { route: path.map(|path| Route { cost: cost_of(&path), path }), visited }
    }

    fn path<const DIAGONAL: bool>(self, mut visit: impl FnMut(Cell, Front)) -> Option<Vec<Cell>> {
        let Self { maze, start, goals, algorithm, turning } = self;
        let board = || Board::<DIAGONAL>::new(maze, goals);
        let (manhattan, euclidean) = astar::estimates::<DIAGONAL>(goals)?;
        let mut visit_from_start = |cell| visit(cell, Front::Start);
        if let Some(turning) = turning {
            let estimate: &dyn Fn(Cell) -> u64 = match algorithm {
                Algorithm::AStar => &manhattan,
                Algorithm::AStarEuclid => &euclidean,
                _ => &|_| 0,
            };
            return turning.search::<DIAGONAL>(maze, estimate, &mut visit_from_start);
        }
        match algorithm {
            Algorithm::Bfs => bfs::search(board(), start, visit_from_start),
            Algorithm::Dfs => dfs::search(board(), start, visit_from_start),
            Algorithm::Dijkstra => dijkstra::guided(board(), start, |_| 0, visit_from_start),
            Algorithm::AStar => dijkstra::guided(board(), start, manhattan, visit_from_start),
            Algorithm::AStarEuclid => dijkstra::guided(board(), start, euclidean, visit_from_start),
            Algorithm::BidirectionalDijkstra => bidirectional::search::<DIAGONAL>(maze, start, goals, visit),
        }
    }
}
