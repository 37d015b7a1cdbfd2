//! What the edge network says of each edge and cell of a lattice.

use super::extent::Extent;
use super::lattice::Lattice;
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, Side};
use crate::picture::Picture;
use crate::vision::network::EDGES;
use crate::vision::table::Table;

const CELL_PX: f32 = 16.0;
/// An edge is listed as doubtful where the odds on it are under e to this power, about 50 to 1.
const CLEAR: f32 = 4.0;
/// And as hidden from this logit on.
const HIDDEN: f32 = -1.0;

/// Logits. An edge has the first two, and a cell the others.
#[derive(Clone, Copy)]
pub struct Tile {
    pub wall: f32,
    pub hidden: f32,
    pub inside: f32,
    /// That the walls nearby do not keep to this lattice.
    pub misfit: f32,
}

/// Posts, edges and cells alternate, two tiles to a cell.
pub struct Edges(pub Table<Tile>);

impl Edges {
    pub fn read(picture: &Picture, lattice: &Lattice) -> Result<Self, Error> {
        let quarter = Point::new(0.25, 0.25);
        let to_picture = |px: Point| lattice.placement.to_picture(px * (1.0 / CELL_PX) - quarter);
        let answers = EDGES.run(picture, (lattice.size() + quarter * 2.0) * CELL_PX, to_picture)?;
        Ok(Self(answers.map(|&[wall, hidden, inside, misfit]| Tile { wall, hidden, inside, misfit })))
    }

    /// The lattice's columns and rows.
    pub fn size(&self) -> [u32; 2] {
        [self.0.cols, self.0.rows].map(|tiles| tiles as u32 / 2 - 1)
    }

    pub fn cell(&self, cell: Cell) -> Tile {
        self.0[(2 * cell.row as usize + 1, 2 * cell.col as usize + 1)]
    }

    pub fn edge(&self, (cell, side): (Cell, Side)) -> Tile {
        let (down, across) = side.offset();
        self.0[((2 * cell.row as i32 + 1 + down) as usize, (2 * cell.col as i32 + 1 + across) as usize)]
    }

    pub fn maze(&self, extent: Extent) -> Maze {
        let code = |cell| Side::ALL.into_iter().filter(|&side| self.edge((cell, side)).wall > 0.0).map(Side::bit).sum();
        Maze::from_cells(Kind::Grid, extent.rows(), extent.cols(), extent.cells().map(code).collect())
    }

    /// The edges that are in view but unclear, the worst first.
    pub fn doubtful(&self, extent: Extent) -> Vec<(Cell, Side)> {
        self.ranked(extent, |tile| if tile.hidden > HIDDEN { 0.0 } else { CLEAR - tile.wall.abs() })
    }

    pub fn hidden(&self, extent: Extent) -> Vec<(Cell, Side)> {
        self.ranked(extent, |tile| tile.hidden - HIDDEN)
    }

    /// The maze's edges whose score is above zero, the highest first.
    pub fn ranked(&self, extent: Extent, score: impl Fn(Tile) -> f32) -> Vec<(Cell, Side)> {
        let mut edges: Vec<_> = extent.edges().filter(|&edge| score(self.edge(edge)) > 0.0).collect();
        edges.sort_by(|&a, &b| score(self.edge(b)).total_cmp(&score(self.edge(a))));
        edges.into_iter().map(|(cell, side)| (extent.in_maze(cell), side)).collect()
    }
}
