//! The report: all that is known of one maze, as one line of JSON.

use serde::{Serialize, Serializer};

use super::solution::Searched;
use super::{Answer, Solution};
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, Side};
use crate::search::{Route, analyse};
use crate::vision::{Colour, Mark, Refusal, Sighting};
use crate::{Error, Status};

const VERSION: u32 = 1;
/// Past this many cells an array would bury the rest of the report.
const MAX_ARRAY_CELLS: usize = 4_000_000;

/// Each group of fields is left out where it does not apply.
#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u32>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    shape: Option<Shape>,
    #[serde(flatten)]
    arrays: Option<Arrays<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guess: Option<Array<'a>>,
    #[serde(flatten)]
    sight: Option<Sight>,
    #[serde(flatten)]
    structure: Option<Structure>,
    #[serde(flatten)]
    ends: Option<EndCells<'a>>,
    #[serde(flatten)]
    search: Option<Search>,
    #[serde(flatten)]
    walk: Option<Walk<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "pixels")]
    route_px: &'a [Point],
}

#[derive(Serialize)]
struct Shape {
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cols: Option<u32>,
}

#[derive(Serialize)]
struct Arrays<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<Array<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Array<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Array<'a>>,
}

/// A number for each cell, row by row.
struct Array<'a>(&'a Maze, fn(&Maze, Cell) -> u8);

#[derive(Serialize)]
struct Sight {
    #[serde(serialize_with = "pixels")]
    corners: [Point; 4],
    confidence: f32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubtful: Vec<(u32, u32, Side)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hidden: Vec<(u32, u32, Side)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Marker>,
}

#[derive(Serialize)]
struct Marker {
    px: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
    colour: Colour,
}

#[derive(Serialize)]
struct Structure {
    loops: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreachable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
}

#[derive(Serialize)]
struct EndCells<'a> {
    start: Cell,
    end: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<&'a [Cell]>,
}

#[derive(Serialize)]
struct Search {
    endpoints: &'static str,
    algorithm: &'static str,
    visited: usize,
}

#[derive(Serialize)]
struct Walk<'a> {
    steps: usize,
    cost: u64,
    path: &'a [Cell],
    #[serde(serialize_with = "move_names")]
    moves: &'a Route,
}

impl<'a> Report<'a> {
    /// `input` is the file's name, where it has one.
    pub fn of(answer: &'a Answer, input: Option<&'a str>) -> Self {
        match &answer.result {
            Ok(solution) => Self::of_solution(solution, input),
            Err(Refusal::Unreadable { guess: Some(guess), .. }) => Self {
                shape: Some(Shape::of(&guess.maze)),
                guess: Array::of(&guess.maze),
                sight: Some(Sight::of(guess)),
                ..Self::bare(input, answer.index, answer.page, answer.problem())
            },
            Err(_) => Self::bare(input, answer.index, answer.page, answer.problem()),
        }
    }

    pub fn of_solution(solution: &'a Solution, input: Option<&'a str>) -> Self {
        let (maze, searched) = (solution.maze(), solution.searched().ok());
        let cells = Some(solution).filter(|_| maze.kind() != Kind::Freeform);
        Self {
            shape: Some(Shape::of(maze)),
            arrays: Array::of(maze).map(Arrays::with),
            sight: solution.reading.sighting().map(Sight::of),
            structure: cells.map(Structure::of),
            ends: cells.and(searched).map(|searched| EndCells::of(searched, solution.marks().goals)),
            search: searched.map(Search::of),
            walk: cells.and(solution.route().ok()).map(Walk::of),
            route_px: solution.line(),
            ..Self::bare(input, solution.index, solution.reading.origin().page, solution.route().err())
        }
    }

    fn bare(input: Option<&'a str>, index: usize, page: Option<u32>, problem: Option<Error>) -> Self {
        Self {
            version: VERSION,
            input,
            index,
            page,
            status: problem.as_ref().map_or(Status::Solved, Error::status).name(),
            message: problem.map(|problem| problem.to_string()),
            shape: None,
            arrays: None,
            guess: None,
            sight: None,
            structure: None,
            ends: None,
            search: None,
            walk: None,
            route_px: &[],
        }
    }

    /// The JSON, with its line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("every key of a report is a string") + "\n"
    }
}

impl Shape {
    fn of(maze: &Maze) -> Self {
        let has_cells = maze.kind() != Kind::Freeform;
        Self { kind: maze.kind(), rows: has_cells.then_some(maze.rows()), cols: has_cells.then_some(maze.cols()) }
    }
}

impl<'a> Arrays<'a> {
    fn with(array: Array<'a>) -> Self {
        let maze = array.0;
        let (walls, tiles) = if maze.kind() == Kind::Grid { (Some(array), None) } else { (None, Some(array)) };
        Self { walls, tiles, costs: maze.costs().map(|_| Array(maze, Maze::cost)) }
    }
}

impl<'a> Array<'a> {
    fn of(maze: &'a Maze) -> Option<Self> {
        match maze.kind() {
            _ if maze.cells().len() > MAX_ARRAY_CELLS => None,
            Kind::Grid => Some(Self(maze, Maze::code)),
            Kind::Block => Some(Self(maze, |maze, cell| maze.is_solid(cell).into())),
            Kind::Freeform => None,
        }
    }
}

impl Serialize for Array<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(maze, value) = self;
        let row = |row| (0..maze.cols()).map(|col| value(maze, Cell::new(row, col))).collect::<Vec<_>>();
        serializer.collect_seq((0..maze.rows()).map(row))
    }
}

impl Sight {
    fn of(sighting: &Sighting) -> Self {
        let edges = |edges: &[(Cell, Side)]| edges.iter().map(|&(cell, side)| (cell.row, cell.col, side)).collect();
        let has_cells = sighting.maze.kind() != Kind::Freeform;
        let marker =
            |mark: &Mark| Marker { px: tenths(mark.px), cell: mark.cell.filter(|_| has_cells), colour: mark.colour };
        Self {
            corners: sighting.placement.corners().0,
            confidence: (sighting.confidence * 1000.0).floor() / 1000.0,
            doubtful: edges(&sighting.doubtful),
            hidden: edges(&sighting.hidden),
            marks: sighting.marks.iter().map(marker).collect(),
        }
    }
}

impl Structure {
    fn of(solution: &Solution) -> Self {
        let (maze, searched) = (solution.maze(), solution.searched().ok());
        let analysis = analyse(maze, searched.map(|searched| searched.start));
        Self { loops: analysis.loops, unreachable: analysis.unreachable, unique: solution.is_unique() }
    }
}

impl<'a> EndCells<'a> {
    fn of(searched: &Searched, goals: &'a [Cell]) -> Self {
        Self { start: searched.start, end: searched.end(), goals: (goals.len() > 1).then_some(goals) }
    }
}

impl Search {
    fn of(searched: &Searched) -> Self {
        Self {
            endpoints: searched.basis.name(),
            algorithm: searched.algorithm.name(),
            visited: searched.outcome.visited,
        }
    }
}

impl<'a> Walk<'a> {
    fn of(route: &'a Route) -> Self {
        Self { steps: route.path.len() - 1, cost: route.cost, path: &route.path, moves: route }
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

fn pixels<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(points.iter().copied().map(tenths))
}

/// To a tenth of a pixel.
fn tenths(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|at| (at * 10.0).round() / 10.0 + 0.0)
}
