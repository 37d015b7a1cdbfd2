//! Where an end is an opening, through which the route runs out.

use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Side};
use crate::pipeline::{Options, Reading};
use crate::robot::Porch;

/// A marker farther than this many cells from its cell's middle lies in the doorway.
const IN_CELL: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub enum Door {
    /// An open side of a border cell.
    Side(Side),
    Porch(Porch),
}

impl Door {
    /// The unit vector out of the maze.
    fn out(self) -> Point {
        match self {
            Self::Side(side) => Point::new(side.offset().1 as f32, side.offset().0 as f32),
            Self::Porch(porch) => porch.out,
        }
    }

    /// Clockwise from up.
    pub fn bearing_deg(self) -> f64 {
        f64::from(self.out().x).atan2(f64::from(-self.out().y)).to_degrees()
    }

    /// Where the route ends outside, given its last point within.
    pub fn beyond(self, last: Point) -> Point {
        last + self.out() * if let Self::Porch(porch) = self { porch.run_out } else { 1.0 }
    }
}

/// The door at the start (`end` 0) or at a goal (1). An end that was put inside the border cell has none.
pub fn door(reading: &Reading, options: &Options, end: usize, cell: Cell) -> Option<Door> {
    let (maze, clues, content) = (reading.maze(), reading.clues(), &reading.content);
    if let Some(sight) = reading.free_sight() {
        let is_here = |opening: &&Cell| Porch::is_at(**opening, cell, sight.corridor_cells);
        let opening = clues.openings.iter().flatten().find(is_here)?;
        return Some(Door::Porch(Porch::before(maze, *opening, sight.corridor_cells)));
    }
    let side = maze.way_out(cell).filter(|_| clues.openings.iter().any(|opening| opening.contains(&cell)))?;
    let in_cells = |px: [f32; 2]| reading.sight().map(|sight| sight.placement.to_cells(px.into()));
    let is_marked = [&clues.starts, &clues.goals, &clues.marks].iter().any(|cells| cells.contains(&cell));
    let runs_out = match options.given(end) {
        ([_, ..], _) => false,
        (_, Some(px)) => !Quad::rectangle(maze.cols() as f32, maze.rows() as f32).contains(in_cells(px)?),
        _ if content.saved_doors.contains(&(cell, side)) => true,
        _ if !content.saved_ends[end].is_empty() => false,
        _ if is_marked => {
            let marks = reading.marks().iter().filter(|mark| mark.cell == Some(cell));
            marks.filter_map(|mark| in_cells(mark.px)).any(|at| at.distance(cell.centre()) > IN_CELL)
        }
        _ => true,
    };
    runs_out.then_some(Door::Side(side))
}
