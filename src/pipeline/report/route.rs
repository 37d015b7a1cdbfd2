//! The report's fields about the ends and the route.

use serde::{Serialize, Serializer};

use super::picture::flattened;
use crate::maze::{Cell, Side};
use crate::pipeline::Solution;
use crate::pipeline::ends::Door;
use crate::pipeline::searched::Searched;
use crate::robot::Command;
use crate::search::{Route, analyse};

#[derive(Serialize)]
pub struct Structure {
    loops: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreachable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
}

#[derive(Serialize)]
pub struct EndCells<'a> {
    start: Cell,
    end: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<(u32, u32, Side)>,
}

#[derive(Serialize)]
pub struct Search {
    endpoints: &'static str,
    algorithm: &'static str,
    visited: usize,
}

#[derive(Serialize)]
pub struct Walk<'a> {
    steps: usize,
    cost: u64,
    path: &'a [Cell],
    #[serde(serialize_with = "move_names")]
    moves: &'a Route,
}

#[derive(Serialize)]
pub struct Drive {
    turns: usize,
    waypoints: Vec<[f64; 2]>,
    commands: Vec<Command>,
}

impl Structure {
    pub fn of(solution: &Solution) -> Self {
        let (maze, searched) = (solution.maze(), solution.searched().ok());
        let analysis = analyse(maze, searched.map(|searched| searched.start));
        Self { loops: analysis.loops, unreachable: analysis.unreachable, unique: solution.is_unique() }
    }
}

impl<'a> EndCells<'a> {
    pub fn of(searched: &Searched, goals: &'a [Cell]) -> Self {
        let (start, end) = (searched.start, searched.end());
        let doors = [start, end].into_iter().zip(searched.doors).filter_map(|(cell, door)| match door? {
            Door::Side(side) => Some(flattened((cell, side))),
            Door::Porch(_) => None,
        });
        Self { start, end, goals: (goals.len() > 1).then_some(goals), doors: doors.collect() }
    }
}

impl Search {
    pub fn of(searched: &Searched) -> Self {
        Self {
            endpoints: searched.basis.name(),
            algorithm: searched.algorithm.name(),
            visited: searched.outcome.visited,
        }
    }
}

impl<'a> Walk<'a> {
    pub fn of(route: &'a Route) -> Self {
        Self { steps: route.path.len() - 1, cost: route.cost, path: &route.path, moves: route }
    }
}

impl Drive {
    pub fn of(solution: &Solution) -> Self {
        Self { turns: solution.turns(), waypoints: solution.waypoints(), commands: solution.commands() }
    }
}

/// Each move of a route, as reports and summaries spell it.
pub fn moves(route: &Route) -> impl Iterator<Item = &'static str> {
    route.path.windows(2).map(|pair| match pair[1].row.cmp(&pair[0].row) {
        std::cmp::Ordering::Less => "UP",
        std::cmp::Ordering::Greater => "DOWN",
        _ if pair[1].col < pair[0].col => "LEFT",
        _ => "RIGHT",
    })
}

fn move_names<S: Serializer>(route: &Route, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves(route))
}
