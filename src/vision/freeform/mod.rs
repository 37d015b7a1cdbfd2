//! Mazes with no lattice.

use super::{Hints, Refusal, Sighting, Trace};
use crate::geometry::Point;
use crate::maze::Cell;
use crate::picture::Picture;

pub fn read(_picture: &Picture, _hints: &Hints, _trace: &mut Trace) -> Result<Sighting, Refusal> {
    Err(Refusal::NoMaze)
}

/// A route's cells as a line in the picture's pixels.
pub fn route_line(sighting: &Sighting, path: &[Cell]) -> Vec<Point> {
    path.iter().map(|cell| sighting.placement.centre_of(cell.row, cell.col)).collect()
}
