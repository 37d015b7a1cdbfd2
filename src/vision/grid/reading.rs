//! One lattice, read into a maze with everything that is needed to check it.

use super::cells::Cells;
use super::colours::{Colours, Patch};
use super::edges::Edge;
use super::extent::Extent;
use super::lattice::Lattice;
use super::profiles::Profiles;
use super::walls::Walls;
use crate::geometry::Point;
use crate::maze::{Cell, Maze, Side};

pub struct Reading<'a> {
    pub lattice: Lattice,
    pub cells: Cells,
    pub colours: Colours<'a>,
    pub profiles: Profiles,
    pub walls: Walls,
    pub extent: Extent,
    pub maze: Maze,
}

impl<'a> Reading<'a> {
    /// Decides the walls again, now that the extent is known and markers can be told from ink.
    pub fn finish(
        lattice: Lattice,
        cells: Cells,
        colours: Colours<'a>,
        mut profiles: Profiles,
        extent: Extent,
    ) -> Self {
        let rim = Point::new(0.15, 0.15);
        let lies_on_it =
            |patch: &&Patch| patch.is_compact(lattice.thickness) && extent.depth_of(patch.centre()) > -0.35;
        // Patches by the hundred are the dots of a route or specks in the print, which hide nothing.
        let patches: Vec<&Patch> = colours.patches.iter().filter(lies_on_it).collect();
        for patch in patches.iter().filter(|_| patches.len() < 100) {
            profiles.allow_for_marker(patch.from - rim, patch.to + rim, lattice.thickness, |at| {
                colours.shows(patch, &cells.placement, at)
            });
        }
        let walls = Walls::closely(&cells, &profiles, extent, lattice.thickness);
        let maze = walls.maze(extent);
        Self { lattice, cells, colours, profiles, walls, extent, maze }
    }

    /// How much of an open edge is paler than this point of the scale, against the usual gap between two walls.
    pub fn gap(&self, edge: Edge, share: f32) -> f32 {
        self.profiles.gap_cells(edge, self.walls.levels.ink(edge, share))
            / (1.0 - self.lattice.greatest_thickness).max(0.2)
    }

    /// An edge of the extent, as a side of one of the maze's cells.
    pub fn name(&self, edge: Edge) -> (Cell, Side) {
        let last = edge.line == self.extent.to[edge.axis];
        let across = (edge.line - self.extent.from[edge.axis] - usize::from(last)) as u32;
        let along = (edge.span - self.extent.from[1 - edge.axis]) as u32;
        (
            if edge.axis == 0 { Cell::new(along, across) } else { Cell::new(across, along) },
            Side::ALL[edge.axis + 2 * usize::from(last)],
        )
    }

    /// The middle of one of the maze's cells, on the lattice.
    pub fn centre(&self, cell: Cell) -> Point {
        Point::new(
            (self.extent.from[0] as u32 + cell.col) as f32 + 0.5,
            (self.extent.from[1] as u32 + cell.row) as f32 + 0.5,
        )
    }

    /// The maze's cell nearest to a point of the lattice.
    pub fn cell_near(&self, at: Point) -> Cell {
        let along = |axis: usize, at: f32| {
            ((at - self.extent.from[axis] as f32) as usize).min(self.extent.cells(axis) - 1) as u32
        };
        Cell::new(along(1, at.y), along(0, at.x))
    }
}
