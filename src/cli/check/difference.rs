//! How a solution differs from what was expected, in words.

use std::fmt::Debug;

use serde::Serialize;

use super::arrays;
use super::expected::Expected;
use crate::formats::JsonCell;
use crate::geometry::Point;
use crate::{Cell, Side, Solution};

/// Two free-form routes are the same while they stay this many corridor widths apart.
const SAME_ROUTE_CORRIDORS: f32 = 0.75;

#[derive(Default, Serialize)]
pub struct Differences {
    /// Each in words.
    #[serde(rename = "differences")]
    pub lines: Vec<String>,
    pub edges: Vec<(u32, u32, Side)>,
    /// Tiles, and cells whose expected number is no wall code.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    /// What would make the expected array the maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turned: Option<&'static str>,
}

impl Differences {
    pub fn saying(line: impl ToString) -> Self {
        Self { lines: vec![line.to_string()], ..Self::default() }
    }
}

pub fn between(expected: &Expected, solution: &Solution) -> Differences {
    if let Some(kind) = field("kind", expected.kind, Some(solution.maze().kind())) {
        return Differences::saying(kind);
    }
    let (searched, route) = (solution.searched().ok(), solution.route().ok());
    let (pair, expected_pair) = (<[u32; 2]>::from, |cell: JsonCell| Cell::from(cell).into());
    let fields = [
        field("status", expected.status.as_deref(), Some(solution.status().name())),
        field("start", expected.start.map(expected_pair), searched.map(|searched| pair(searched.start))),
        field("end", expected.end.map(expected_pair), searched.map(|searched| pair(searched.end()))),
        field("steps", expected.steps.map(|steps| steps.0), route.map(|route| route.path.len() - 1)),
        field("unique", expected.unique, expected.unique.and_then(|_| solution.is_unique())),
        expected.route_px.as_ref().and_then(|line| lines(line, solution)),
    ];
    let mut differences =
        expected.array.as_ref().map(|array| arrays::compare(array, solution.maze())).unwrap_or_default();
    differences.lines.extend(fields.into_iter().flatten());
    differences
}

fn field<T: PartialEq + Debug>(name: &str, expected: Option<T>, found: Option<T>) -> Option<String> {
    let expected = expected.filter(|expected| Some(expected) != found.as_ref())?;
    let found = found.map_or("none".into(), |found| format!("{found:?}"));
    Some(format!("{name}: expected {expected:?}, found {found}"))
}

/// A maze with cells is compared by them, so this is for free form only.
fn lines(expected: &[[f32; 2]], solution: &Solution) -> Option<String> {
    let sight = solution.reading().free_sight()?;
    let corridor_px = sight.corridor_cells * sight.placement.corners().size().0 / solution.maze().cols() as f32;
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
