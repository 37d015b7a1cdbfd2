//! The report: all that is known of one maze, as one line of JSON.

mod picture;
mod route;

use serde::{Serialize, Serializer};

use self::picture::{Pixels, Seen};
pub use self::route::moves;
use self::route::{Drive, EndCells, Search, Structure, Walk};
use super::{Answer, Solution};
use crate::maze::{Cell, Kind, Maze};
use crate::remedy::Wording;
use crate::{Error, Status};

const VERSION: u32 = 1;
/// Past this many cells an array would bury the rest of the report.
const MAX_ARRAY_CELLS: usize = 4_000_000;

/// Each group of fields is left out where it does not apply.
#[derive(Default, Serialize)]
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
    seen: Option<Seen>,
    #[serde(flatten)]
    structure: Option<Structure>,
    #[serde(flatten)]
    ends: Option<EndCells<'a>>,
    #[serde(flatten)]
    search: Option<Search>,
    #[serde(flatten)]
    walk: Option<Walk<'a>>,
    #[serde(flatten)]
    drive: Option<Drive>,
    #[serde(flatten)]
    pixels: Option<Pixels<'a>>,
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

impl<'a> Report<'a> {
    /// `input` is the file's name, where it has one.
    pub fn of(answer: &'a Answer, input: Option<&'a str>, wording: Wording) -> Self {
        let refusal = match &answer.result {
            Ok(solution) => return Self::of_solution(solution, input, wording),
            Err(refusal) => refusal,
        };
        let guess = refusal.guess();
        Self {
            shape: guess.map(|guess| Shape::of(guess.maze())),
            guess: guess.and_then(|guess| Array::of(guess.maze())),
            seen: guess.and_then(Seen::of),
            ..Self::bare(input, answer.index, answer.page, answer.problem(), wording)
        }
    }

    pub fn of_solution(solution: &'a Solution, input: Option<&'a str>, wording: Wording) -> Self {
        let (reading, maze, searched) = (solution.reading(), solution.maze(), solution.searched().ok());
        let cells = Some(solution).filter(|_| maze.kind() != Kind::Freeform);
        Self {
            shape: Some(Shape::of(maze)),
            arrays: Array::of(maze).map(Arrays::with),
            seen: Seen::of(reading),
            structure: cells.map(Structure::of),
            ends: cells.and(searched).map(|searched| EndCells::of(searched, solution.marks().goals)),
            search: searched.map(Search::of),
            walk: cells.and(solution.route().ok()).map(Walk::of),
            drive: solution.route().is_ok().then(|| Drive::of(solution)),
            pixels: Pixels::of(solution),
            ..Self::bare(input, reading.index(), reading.page(), solution.route().err(), wording)
        }
    }

    fn bare(input: Option<&'a str>, index: usize, page: Option<u32>, problem: Option<Error>, wording: Wording) -> Self {
        let status = problem.as_ref().map_or(Status::Solved, Error::status).name();
        let message = problem.map(|problem| problem.worded(wording).to_string());
        Self { version: VERSION, input, index, page, status, message, ..Self::default() }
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
