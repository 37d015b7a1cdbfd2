//! Where a maze's lattice lies in the picture. A free-form maze gets squares as wide as its corridors.

use std::collections::HashSet;

use mazecv::internals::{Point, Quad};

use crate::simulator::{Body, Figure, Puzzle, Scene};

/// The cells kept on each side of the maze.
pub const MARGIN: i32 = 7;

pub struct Mesh {
    pub rows: i32,
    pub cols: i32,
    pub puzzle: Option<Puzzle>,
    pub is_woven: bool,
    pub floor: Vec<Vec<Point>>,
    /// The corners of a flat, even lattice in its place.
    pub corners: Quad,
    /// In cells: its openings, markers and title, where a reader most often errs.
    pub sights: Vec<Point>,
    /// The column and row of each cell that holds a number.
    pub numbered: HashSet<[i32; 2]>,
    nodes: Vec<Point>,
}

impl Mesh {
    pub fn of(scene: &Scene, figure: &Figure) -> Self {
        let (pitch, size) = (figure.pitch(), figure.area.size());
        let (rows, cols) = ((size.y / pitch.y).round() as i32, (size.x / pitch.x).round() as i32);
        let node = |row: i32, col: i32| {
            let (near_row, near_col) = (row.clamp(0, rows), col.clamp(0, cols));
            let even = figure.area.at(near_col as f32 / cols as f32, near_row as f32 / rows as f32);
            let near = figure.grid().map_or(even, |grid| grid.node([near_row as usize, near_col as usize]));
            scene.pixel_of(near + Point::new((col - near_col) as f32 * pitch.x, (row - near_row) as f32 * pitch.y))
        };
        let span = |cells: i32| -MARGIN..=cells + MARGIN;
        let in_cells =
            |at: Point| Point::new((at.x - figure.area.min.x) / pitch.x, (at.y - figure.area.min.y) / pitch.y);
        let (page, doors) = (&scene.page, figure.doors().into_iter().map(|door| door.0));
        let sights = [&page.markers[..], &page.titles, &page.titles, &page.titles].concat().into_iter().chain(doors);
        let near = figure.area.grown(0.1 * figure.area.longer_side());
        Self {
            sights: sights.filter(|&at| near.contains(at)).map(in_cells).collect(),
            numbered: page
                .numbers
                .iter()
                .map(|&at| in_cells(at))
                .map(|at| [at.x.floor() as i32, at.y.floor() as i32])
                .collect(),
            rows,
            cols,
            puzzle: figure.grid().map(|grid| grid.puzzle.clone()),
            is_woven: matches!(figure.body, Body::Woven(_)),
            floor: figure.floor().iter().map(|cell| cell.iter().map(|&at| scene.pixel_of(at)).collect()).collect(),
            corners: Quad(figure.area.corners().map(|corner| scene.pixel_of(corner))),
            nodes: span(rows).flat_map(|row| span(cols).map(move |col| node(row, col))).collect(),
        }
    }

    pub fn cells(&self) -> Point {
        Point::new(self.cols as f32, self.rows as f32)
    }

    pub fn node(&self, row: i32, col: i32) -> Point {
        self.nodes[((row + MARGIN) * (self.cols + 2 * MARGIN + 1) + col + MARGIN) as usize]
    }

    /// The pixel at a point given in cells.
    pub fn at(&self, cells: Point) -> Point {
        let first = |at: f32, count: i32| (at.floor() as i32).clamp(-MARGIN, count + MARGIN - 1);
        let (row, col) = (first(cells.y, self.rows), first(cells.x, self.cols));
        let along = |row: i32| self.node(row, col).lerp(self.node(row, col + 1), cells.x - col as f32);
        along(row).lerp(along(row + 1), cells.y - row as f32)
    }
}
