//! The searches by name.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::maze::{Kind, Maze, choose_by_name};

/// A way to search a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(into = "&str", try_from = "String")]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first, trying up, down, left, right: the fewest steps, whatever they cost.
    Bfs,
    /// Backtracking, trying right, down, left, up: the first route found, which need not be short.
    Dfs,
    /// The cheapest route.
    Dijkstra,
    /// The cheapest route, searched from both ends at once.
    BidirectionalDijkstra,
    /// The cheapest route, guided by the Manhattan distance to the end.
    AStar,
    /// The cheapest route, guided by the straight-line distance to the end.
    AStarEuclid,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Algorithm] =
        &[Self::Bfs, Self::Dfs, Self::Dijkstra, Self::BidirectionalDijkstra, Self::AStar, Self::AStarEuclid];

    /// The name in options and reports.
    pub fn name(self) -> &'static str {
        ["bfs", "dfs", "dijkstra", "bidijkstra", "astar", "astar-euclid"][self as usize]
    }

    /// Whether it can weigh the cost of turning.
    pub(crate) fn counts_turns(self) -> bool {
        matches!(self, Self::Dijkstra | Self::AStar | Self::AStarEuclid)
    }

    /// The quickest search that finds this maze's best route.
    pub(crate) fn default_for(maze: &Maze) -> Self {
        if maze.costs().is_some() || maze.kind() == Kind::Freeform { Self::Dijkstra } else { Self::Bfs }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose_by_name("algorithm", name, Self::ALL)
    }
}

impl TryFrom<String> for Algorithm {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

impl From<Algorithm> for &str {
    fn from(algorithm: Algorithm) -> Self {
        algorithm.name()
    }
}
