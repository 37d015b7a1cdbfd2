//! What the edge network says of each edge and cell of a lattice.

use std::collections::BTreeSet;

use super::extent::Extent;
use super::lattice::Lattice;
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, Side};
use crate::picture::Picture;
use crate::vision::network::EDGES;
use crate::vision::quantile::quantile;
use crate::vision::table::Table;

const CELL_PX: f32 = 16.0;
/// An edge is listed as doubtful where the odds on it are under e to this power, about 50 to 1.
const CLEAR: f32 = 4.0;
/// And as hidden from this logit on.
const HIDDEN: f32 = -1.0;
/// Doubts are looked at again in blocks of this side, with a rim for context. More blocks than this would not settle them.
const BLOCK_CELLS: u32 = 24;
const RIM_CELLS: u32 = 3;
const MOST_BLOCKS: usize = 24;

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
        let answers = answers(picture, lattice.size(), |cells| lattice.placement.to_picture(cells))?;
        Ok(Self(answers.map(|&[wall, hidden, inside, misfit]| Tile { wall, hidden, inside, misfit })))
    }

    /// Whether most of the walls keep to the lattice.
    pub fn fit(&self, extent: Extent) -> bool {
        quantile(extent.cells().map(|cell| self.cell(cell).misfit), 0.5) < 0.0
    }

    /// Where an edge is in doubt, takes the mean with a view that is mirrored across a diagonal. The network's slips differ between the two.
    pub fn read_again(&mut self, picture: &Picture, lattice: &Lattice, extent: Extent) -> Result<(), Error> {
        let in_doubt =
            extent.edges().filter(|&edge| self.edge(edge).wall.abs() < CLEAR || self.edge(edge).hidden > -CLEAR);
        let blocks: BTreeSet<_> = in_doubt.map(|(cell, _)| [cell.col, cell.row].map(|at| at / BLOCK_CELLS)).collect();
        for block in blocks.into_iter().take(MOST_BLOCKS) {
            let [cols, rows] =
                [0, 1].map(|axis| block[axis] * BLOCK_CELLS..((block[axis] + 1) * BLOCK_CELLS).min(self.size()[axis]));
            let [seen_cols, seen_rows] = [(&cols, 0), (&rows, 1)]
                .map(|(own, axis)| own.start.saturating_sub(RIM_CELLS)..(own.end + RIM_CELLS).min(self.size()[axis]));
            let far_corner = Point::new(seen_cols.end as f32, seen_rows.end as f32);
            let size = Point::new(seen_rows.len() as f32, seen_cols.len() as f32);
            let mirrored =
                answers(picture, size, |at| lattice.placement.to_picture(far_corner - Point::new(at.y, at.x)))?;
            for (row, col) in
                (2 * rows.start..2 * rows.end).flat_map(|row| (2 * cols.start..2 * cols.end).map(move |col| (row, col)))
            {
                let other = mirrored[((2 * seen_cols.end - col) as usize, (2 * seen_rows.end - row) as usize)];
                let Tile { wall, hidden, inside, misfit } = &mut self.0[(row as usize, col as usize)];
                [wall, hidden, inside, misfit]
                    .into_iter()
                    .zip(other)
                    .for_each(|(own, other)| *own = own.midpoint(other));
            }
        }
        Ok(())
    }

    /// The lattice's columns and rows.
    pub fn size(&self) -> [u32; 2] {
        [self.0.cols, self.0.rows].map(|tiles| tiles as u32 / 2 - 1)
    }

    pub fn cell(&self, cell: Cell) -> Tile {
        self.0[(2 * cell.row as usize + 1, 2 * cell.col as usize + 1)]
    }

    /// Counts the outermost cells as inside, whatever the network made of them.
    pub fn take_in(&mut self, extent: Extent) {
        for cell in extent.outermost() {
            self.0[(2 * cell.row as usize + 1, 2 * cell.col as usize + 1)].inside = CLEAR;
        }
    }

    pub fn edge(&self, edge: (Cell, Side)) -> Tile {
        self.0[tile_of(edge)]
    }

    pub fn edge_mut(&mut self, edge: (Cell, Side)) -> &mut Tile {
        &mut self.0[tile_of(edge)]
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

fn answers(picture: &Picture, cells: Point, to_picture: impl Fn(Point) -> Point) -> Result<Table<[f32; 4]>, Error> {
    let quarter = Point::new(0.25, 0.25);
    EDGES.run(picture, (cells + quarter * 2.0) * CELL_PX, |px| to_picture(px * (1.0 / CELL_PX) - quarter))
}

fn tile_of((cell, side): (Cell, Side)) -> (usize, usize) {
    let (down, across) = side.offset();
    ((2 * cell.row as i32 + 1 + down) as usize, (2 * cell.col as i32 + 1 + across) as usize)
}
