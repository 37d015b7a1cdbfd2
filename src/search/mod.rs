//! Finding a route.

use crate::maze::{Cell, Maze};

/// A way to search a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    Bfs,
    Dfs,
    Dijkstra,
    BidirectionalDijkstra,
    AStar,
    AStarEuclid,
}

impl Algorithm {
    pub const ALL: &[Algorithm] =
        &[Self::Bfs, Self::Dfs, Self::Dijkstra, Self::BidirectionalDijkstra, Self::AStar, Self::AStarEuclid];

    /// The name in options and reports.
    pub fn name(self) -> &'static str {
        ["bfs", "dfs", "dijkstra", "bidijkstra", "astar", "astar-euclid"][self as usize]
    }

    pub(crate) fn default_for(maze: &Maze) -> Self {
        if maze.costs().is_some() || maze.kind() == crate::Kind::Freeform { Self::Dijkstra } else { Self::Bfs }
    }
}

/// A way from the start to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub path: Vec<Cell>,
    /// The sum of the costs of the cells entered.
    pub cost: u64,
}

pub struct Outcome {
    pub route: Option<Route>,
    pub visited: usize,
}

/// Which end a search front grows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Start,
    End,
}

/// Searches from `start` to the nearest of `goals`. All lie inside the maze, on road.
pub fn search(maze: &Maze, start: Cell, goals: &[Cell], algorithm: Algorithm) -> Outcome {
    watch(maze, start, goals, algorithm, |_, _| {})
}

/// The same, telling `on_visit` of each cell as it is visited.
pub fn watch(_: &Maze, _: Cell, _: &[Cell], _: Algorithm, _on_visit: impl FnMut(Cell, Front)) -> Outcome {
    Outcome { route: None, visited: 0 }
}
