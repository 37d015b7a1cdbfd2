//! What the edge network says of each edge and cell of a lattice.

use std::collections::BTreeSet;

use super::extent::Extent;
use super::lattice::Lattice;
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, Side};
use crate::picture::Picture;
use crate::vision::cells::{middle_of, outwards};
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
/// The network's answer for a wall that lies a whole cell aside.
const ASIDE_SCALE: f32 = 16.0;
/// What was seen on a lattice that has since moved this many cells counts for nothing.
const OUTDATED_CELLS: f32 = 0.3;

/// Two logits, and how many cells to the right of its line, or below it, the wall lies.
#[derive(Clone, Copy)]
pub struct Edge {
    pub wall: f32,
    pub hidden: f32,
    pub aside: f32,
}

/// Logits.
#[derive(Clone, Copy)]
pub struct Floor {
    pub number: f32,
    pub inside: f32,
    /// That the walls nearby do not keep to this lattice.
    pub misfit: f32,
}

/// Posts, edges and cells alternate, two tiles to a cell.
pub struct Edges(Table<[f32; 4]>);

impl Edges {
    pub fn read(picture: &Picture, lattice: &Lattice) -> Result<Self, Error> {
        answers(picture, lattice.size(), |cells| lattice.placement.to_picture(cells)).map(Self)
    }

    /// Whether most of the walls keep to the lattice.
    pub fn fit(&self, extent: Extent) -> bool {
        quantile(extent.cells().map(|cell| self.cell(cell).misfit), 0.5) < 0.0
    }

    /// The blocks that hold an edge or a cell in doubt, by their column and row.
    pub fn blocks_in_doubt(&self, extent: Extent) -> BTreeSet<[u32; 2]> {
        let is_in_doubt = |&edge: &(Cell, Side)| {
            let Edge { wall, hidden, .. } = self.edge(edge);
            wall.abs() < CLEAR || hidden > -CLEAR || self.cell(edge.0).misfit > 0.0 || self.cell(edge.0).inside < 0.0
        };
        extent.edges().filter(is_in_doubt).map(|(cell, _)| [cell.col, cell.row].map(|at| at / BLOCK_CELLS)).collect()
    }

    /// Follows a lattice that has moved, and looks at some blocks again. Gives the furthest that a wall's line moved in those.
    /// The network's slips differ between a view and its mirror image, so the mean of the two is surer than either.
    pub fn read_again(
        &mut self,
        picture: &Picture,
        [before, lattice]: [&Lattice; 2],
        blocks: BTreeSet<[u32; 2]>,
        is_mirrored: bool,
    ) -> Result<f32, Error> {
        let moves = Table::from_fn(self.0.rows, self.0.cols, |row, col| {
            lattice.shift_from(before, Point::new(col as f32, row as f32) * 0.5)
        });
        for (row, col) in
            (0..self.0.rows).flat_map(|row| (1 - row % 2..moves.cols).step_by(2).map(move |col| (row, col)))
        {
            self.0[(row, col)][2] -= ASIDE_SCALE * if row % 2 == 1 { moves[(row, col)].x } else { moves[(row, col)].y };
        }
        let mut furthest = 0.0_f32;
        for block in blocks.into_iter().take(MOST_BLOCKS) {
            let [cols, rows] =
                [0, 1].map(|axis| block[axis] * BLOCK_CELLS..((block[axis] + 1) * BLOCK_CELLS).min(self.size()[axis]));
            let [seen_cols, seen_rows] = [(&cols, 0), (&rows, 1)]
                .map(|(own, axis)| own.start.saturating_sub(RIM_CELLS)..(own.end + RIM_CELLS).min(self.size()[axis]));
            let (origin, size) = (
                Point::new(seen_cols.start as f32, seen_rows.start as f32),
                Point::new(seen_cols.len() as f32, seen_rows.len() as f32),
            );
            let turned = |at: Point| if is_mirrored { Point::new(at.y, at.x) } else { at };
            let seen = answers(picture, turned(size), |at| lattice.placement.to_picture(origin + turned(at)))?;
            for (row, col) in
                (2 * rows.start..2 * rows.end).flat_map(|row| (2 * cols.start..2 * cols.end).map(move |col| (row, col)))
            {
                let tile = (row as usize, col as usize);
                let new = seen.nearest(turned(Point::new(col as f32, row as f32) - origin * 2.0));
                let kept = 0.5 * (1.0 - (moves[tile].length() / OUTDATED_CELLS).powi(2)).max(0.0);
                self.0[tile].iter_mut().zip(new).for_each(|(own, new)| *own = kept * *own + (1.0 - kept) * new);
                if (row + col) % 2 == 1 && self.0[tile][0] > 0.0 {
                    furthest = furthest.max(moves[tile].length());
                }
            }
        }
        Ok(furthest)
    }

    /// The lattice's columns and rows.
    pub fn size(&self) -> [u32; 2] {
        [self.0.cols, self.0.rows].map(|tiles| tiles as u32 / 2 - 1)
    }

    pub fn cell(&self, cell: Cell) -> Floor {
        let [_, number, inside, misfit] = self.0[tile_at(middle_of(cell))];
        Floor { number, inside, misfit }
    }

    pub fn set_cell(&mut self, cell: Cell, Floor { number, inside, misfit }: Floor) {
        self.0[tile_at(middle_of(cell))] = [0.0, number, inside, misfit];
    }

    pub fn edge(&self, (cell, side): (Cell, Side)) -> Edge {
        let [wall, hidden, aside, _] = self.0[tile_at(middle_of(cell) + outwards(side) * 0.5)];
        Edge { wall, hidden, aside: aside / ASIDE_SCALE }
    }

    pub fn set_edge(&mut self, (cell, side): (Cell, Side), Edge { wall, hidden, aside }: Edge) {
        self.0[tile_at(middle_of(cell) + outwards(side) * 0.5)] = [wall, hidden, aside * ASIDE_SCALE, 0.0];
    }

    /// Adds to an edge's logit for a wall.
    pub fn sway(&mut self, edge: (Cell, Side), logit: f32) {
        self.set_edge(edge, Edge { wall: self.edge(edge).wall + logit, ..self.edge(edge) });
    }

    /// Counts these cells as inside, whatever the network made of them.
    pub fn take_in(&mut self, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|cell| {
            self.set_cell(cell, Floor { inside: self.cell(cell).inside.max(CLEAR), ..self.cell(cell) })
        });
    }

    pub fn maze(&self, extent: Extent) -> Maze {
        let code = |cell| Side::ALL.into_iter().filter(|&side| self.edge((cell, side)).wall > 0.0).map(Side::bit).sum();
        Maze::from_cells(Kind::Grid, extent.rows(), extent.cols(), extent.cells().map(code).collect())
    }

    /// The edges that are in view but unclear, the worst first.
    pub fn doubtful(&self, extent: Extent) -> Vec<(Cell, Side)> {
        self.ranked(extent, |edge| if edge.hidden > HIDDEN { 0.0 } else { CLEAR - edge.wall.abs() })
    }

    pub fn hidden(&self, extent: Extent) -> Vec<(Cell, Side)> {
        self.ranked(extent, |edge| edge.hidden - HIDDEN)
    }

    /// The maze's edges whose score is above zero, the highest first.
    fn ranked(&self, extent: Extent, score: impl Fn(Edge) -> f32) -> Vec<(Cell, Side)> {
        let mut edges: Vec<_> = extent.edges().filter(|&edge| score(self.edge(edge)) > 0.0).collect();
        edges.sort_by(|&a, &b| score(self.edge(b)).total_cmp(&score(self.edge(a))));
        edges.into_iter().map(|(cell, side)| (extent.in_maze(cell), side)).collect()
    }
}

fn answers(picture: &Picture, cells: Point, to_picture: impl Fn(Point) -> Point) -> Result<Table<[f32; 4]>, Error> {
    let quarter = Point::new(0.25, 0.25);
    EDGES.run(picture, (cells + quarter * 2.0) * CELL_PX, |px| to_picture(px * (1.0 / CELL_PX) - quarter))
}

fn tile_at(cells: Point) -> (usize, usize) {
    ((2.0 * cells.y) as usize, (2.0 * cells.x) as usize)
}

#[cfg(test)]
impl Edges {
    /// Of a lattice with so many rows and columns, all of them plainly bare paper.
    pub fn bare(rows: usize, cols: usize, logit: f32) -> Self {
        Self(Table::from_fn(2 * rows + 2, 2 * cols + 2, |row, col| {
            [-logit, -logit, if (row + col) % 2 == 1 { 0.0 } else { -logit }, -logit]
        }))
    }
}
