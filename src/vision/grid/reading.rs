//! One lattice, read into a maze with everything that is needed to check it.

use super::border::broken_sides;
use super::cells::Cells;
use super::colours::{Colours, Patch};
use super::extent::{Edge, Edges, Extent};
use super::lattice::Lattice;
use super::levels::{Levels, SPLIT};
use super::rim::Rim;
use super::walls::Profiles;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, Side};

/// Which edges are walls.
pub struct Walls {
    pub levels: Levels,
    /// From 0 for open to 1 for a wall; none where the edge is hidden.
    pub scaled: Edges<Option<f32>>,
    pub standing: Edges<bool>,
}

impl Walls {
    pub fn decide(cells: &Cells, profiles: &Profiles, within: Extent, is_rough: bool, thickness: f32) -> Self {
        let mut evidence = profiles.evidence();
        if !is_rough && thickness < 0.35 {
            // A wall loses its ink where a shadow's border runs over it, so there most of its length has to do.
            let crossed: Vec<Edge> = within.inner_edges().filter(|&edge| cells.shadow_crosses(edge)).collect();
            for &edge in crossed.iter().filter(|_| crossed.len() < within.cells(0) * within.cells(1) / 3) {
                evidence[edge] = evidence[edge].map(|palest| palest.max(profiles.evidence_of_most(edge)));
            }
        }
        let levels = Levels::learn(&evidence, within, &cells.paper());
        let mut scaled = Edges::from_fn(evidence.cells(), |edge| evidence[edge].map(|ink| levels.scale(edge, ink)));
        if !is_rough {
            let floats = |edge: Edge| {
                scaled[edge].is_some_and(|scaled| scaled > SPLIT) && profiles.floats(edge, levels.ink(edge, 0.35))
            };
            let arrows: Vec<Edge> = within
                .border()
                .filter(|&edge| floats(edge) && evidence[edge].is_some_and(|ink| levels.scale(edge, ink) > SPLIT))
                .collect();
            // Where many walls float, they stand between posts of another colour.
            if (1..=2).contains(&arrows.len())
                && within.inner_edges().filter(|&edge| floats(edge)).count() <= within.cells(0) * within.cells(1) / 50
            {
                arrows.into_iter().for_each(|edge| scaled[edge] = Some(0.0));
            }
        }
        Rim { cells, wall_ink: levels.usual.1, thickness }.correct(&mut scaled, within, is_rough);
        let standing = Edges::from_fn(evidence.cells(), |edge| scaled[edge].is_some_and(|scaled| scaled > SPLIT));
        Self { levels, scaled, standing }
    }

    /// The 4-bit codes of the cells in `extent`.
    pub fn maze(&self, extent: Extent) -> Maze {
        let code = |x: usize, y: usize| {
            let sides = [(0, x, y), (1, y, x), (0, x + 1, y), (1, y + 1, x)];
            (0..)
                .zip(sides)
                .map(|(bit, (axis, line, span))| u8::from(self.standing[Edge { axis, line, span }]) << bit)
                .sum()
        };
        let codes =
            (extent.from[1]..extent.to[1]).flat_map(|y| (extent.from[0]..extent.to[0]).map(move |x| code(x, y)));
        Maze::from_cells(Kind::Grid, extent.cells(1) as u32, extent.cells(0) as u32, codes.collect())
    }
}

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
        let walls = Walls::decide(&cells, &profiles, extent, false, lattice.thickness);
        let maze = walls.maze(extent);
        Self { lattice, cells, colours, profiles, walls, extent, maze }
    }

    /// For each side, whether it fails as the maze's border.
    pub fn broken_sides(&self) -> [bool; 4] {
        let (cells, wall_ink) = (&self.cells, self.walls.levels.usual.1);
        let is_stub = |edge: Edge, at_corner: bool| {
            let paper = Cells::shade_of(0.4 * wall_ink, cells.paper_in(self.centre(self.cell_near(edge.middle()))));
            let is_inked = |at: Point| cells.gray_at(at) < paper;
            if at_corner {
                // A rough outline lets the border drift off its line as it runs on.
                let is_there = self.walls.standing[edge] || self.profiles.evidence_nearby(edge) > 0.6 * wall_ink;
                return is_there
                    && [-0.45, 0.45].iter().all(|&across| !is_inked(edge.middle() + edge.across() * across));
            }
            let reach = (0.36 - self.lattice.thickness / 2.0).clamp(0.0, 0.2);
            let is_written_in = |centre: Point| {
                let places = [-reach, 0.0, reach]
                    .into_iter()
                    .flat_map(|x| [-reach, 0.0, reach].map(|y| centre + Point::new(x, y)));
                places.filter(|&at| is_inked(at)).count() >= 2
            };
            self.walls.standing[edge]
                && ![-0.5, 0.5].into_iter().any(|across| is_written_in(edge.middle() + edge.across() * across))
        };
        let broken = broken_sides(&self.walls.standing, self.extent, is_stub);
        // What the frame cuts off reads as open, and would pass for a way in.
        [0, 1, 2, 3].map(|side| {
            broken[side]
                || self
                    .extent
                    .side(side)
                    .any(|edge| !self.walls.standing[edge] && !self.cells.shows(edge.middle(), 0.15))
        })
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
