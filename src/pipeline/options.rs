//! What the user can say about reading and solving.

use crate::geometry::{Point, Quad};
use crate::maze::Cell;
use crate::search::Algorithm;
use crate::vision::Hints;

/// How to read and solve. The default finds everything out from the input.
///
/// Pixels are `[x, y]` in the upright picture, after its EXIF rotation.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The cell to start from.
    pub start: Option<Cell>,
    /// The cells to end at. The nearest is taken.
    pub ends: Vec<Cell>,
    /// The start as a pixel, used where `start` is not set.
    pub start_px: Option<[f32; 2]>,
    /// The end as a pixel, used where `ends` is empty.
    pub end_px: Option<[f32; 2]>,
    /// Never take an end from convention, such as the top-left cell of a closed grid.
    pub assume_nothing: bool,
    /// Only this maze, from 0, of a file that holds several.
    pub index: Option<usize>,
    /// The rows and columns, for a picture that is refused without them.
    pub grid: Option<(u32, u32)>,
    /// The outer wall's corners, clockwise from the top-left, for a picture that is refused without them.
    pub corners: Option<[[f32; 2]; 4]>,
    /// The search. By default it is breadth-first, or Dijkstra's where steps differ in cost.
    pub algorithm: Option<Algorithm>,
}

impl Options {
    pub(crate) fn hints(&self) -> Hints {
        let point = |[x, y]: [f32; 2]| Point::new(x, y);
        Hints {
            grid: self.grid,
            corners: self.corners.map(|corners| Quad(corners.map(point))),
            start_px: self.start_px.map(point),
            end_px: self.end_px.map(point),
        }
    }
}
