//! How a solution differs from what was expected, in words.

use std::fmt::Debug;

use super::expected::Expected;
use crate::cli::summary::shape;
use crate::geometry::Point;
use crate::maze::WALLS;
use crate::{Cell, Kind, Maze, Side, Solution, Status};

/// Two free-form routes are the same while they stay this many corridor widths apart.
const SAME_ROUTE_CORRIDORS: f32 = 0.75;

/// The first difference, if there is one.
pub fn between(expected: &Expected, solution: &Solution) -> Option<String> {
    let (searched, route) = (solution.searched().ok(), solution.route());
    let status = route.as_ref().map_or_else(|problem| problem.status(), |_| Status::Solved);
    let pair = |cell: Cell| [cell.row, cell.col];
    field("kind", expected.kind, Some(solution.maze().kind()))
        .or_else(|| arrays(expected.array.as_ref()?, solution.maze()))
        .or_else(|| field("status", expected.status.as_deref(), Some(status.name())))
        .or_else(|| field("start", expected.start.map(pair), searched.map(|searched| pair(searched.start))))
        .or_else(|| field("end", expected.end.map(pair), searched.map(|searched| pair(searched.end()))))
        .or_else(|| field("steps", expected.steps, route.ok().map(|route| route.path.len() - 1)))
        .or_else(|| field("unique", expected.unique, expected.unique.and_then(|_| solution.is_unique())))
        .or_else(|| lines(expected.route_px.as_ref()?, solution))
}

fn field<T: PartialEq + Debug>(name: &str, expected: Option<T>, found: Option<T>) -> Option<String> {
    let expected = expected.filter(|expected| Some(expected) != found.as_ref())?;
    let found = found.map_or("none".into(), |found| format!("{found:?}"));
    Some(format!("{name}: expected {expected:?}, found {found}"))
}

fn arrays(expected: &[Vec<u8>], maze: &Maze) -> Option<String> {
    let odd_row = expected.iter().find(|row| row.len() != maze.cols() as usize);
    if maze.kind() == Kind::Freeform || expected.len() != maze.rows() as usize || odd_row.is_some() {
        let cols = odd_row.or(expected.first()).map_or(0, Vec::len);
        return Some(format!("expected {}x{cols} cells, found a {}", expected.len(), shape(maze)));
    }
    let number = |cell| if maze.kind() == Kind::Grid { maze.code(cell) } else { maze.is_solid(cell).into() };
    let wanted = |cell: Cell| expected[cell.row as usize][cell.col as usize];
    let mut differing = maze.all_cells().filter(|&cell| wanted(cell) != number(cell));
    let cell = differing.next()?;
    let what = match (maze.kind(), wanted(cell)) {
        (Kind::Grid, code @ ..=WALLS) => sides(code, number(cell)),
        (Kind::Block, 0) => "road".into(),
        (Kind::Block, 1) => "a wall tile".into(),
        (_, other) => format!("{other}, which a {} cannot hold", shape(maze)),
    };
    let others =
        Some(differing.count()).filter(|&count| count > 0).map(|count| format!(" ({} cells differ)", count + 1));
    Some(format!("row {}, column {}: expected {what}{}", cell.row, cell.col, others.unwrap_or_default()))
}

fn sides(expected: u8, found: u8) -> String {
    let differing = Side::ALL.into_iter().filter(|side| (expected ^ found) & side.bit() != 0);
    let words =
        |side: Side| format!("{} wall on the {}", if expected & side.bit() != 0 { "a" } else { "no" }, side.name());
    differing.map(words).collect::<Vec<_>>().join(" and ")
}

/// A maze with cells is compared by them, so this is for free form only.
fn lines(expected: &[[f32; 2]], solution: &Solution) -> Option<String> {
    let sighting = solution.reading.sighting().filter(|sighting| sighting.maze.kind() == Kind::Freeform)?;
    let corridor_px = sighting.corridor_cells * sighting.placement.corners().size().0 / sighting.maze.cols() as f32;
    let expected: Vec<Point> = expected.iter().map(|&[x, y]| Point::new(x, y)).collect();
    let strays = |from: &[Point], line: &[Point]| {
        let is_beside = |point, ends: &[Point]| distance(point, ends[0], ends[1]) <= SAME_ROUTE_CORRIDORS * corridor_px;
        from.iter().copied().find(|&point| !line.windows(2).any(|ends| is_beside(point, ends)))
    };
    let place = strays(&expected, solution.line()).or_else(|| strays(solution.line(), &expected))?;
    Some(format!("the route differs at pixel {:.0},{:.0}", place.x, place.y))
}

/// From a point to the segment between two others.
fn distance(point: Point, from: Point, to: Point) -> f32 {
    let share = (point - from).dot(to - from) / (to - from).dot(to - from).max(f32::EPSILON);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
