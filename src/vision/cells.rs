//! Cells and their sides as points, in the units of a `Placement`.

use crate::geometry::Point;
use crate::maze::{Cell, Side};

pub fn middle_of(cell: Cell) -> Point {
    Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5)
}

/// One step out through a side.
pub fn outwards(side: Side) -> Point {
    let (down, across) = side.offset();
    Point::new(across as f32, down as f32)
}
