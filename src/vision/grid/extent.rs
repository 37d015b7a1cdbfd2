//! Which rectangle of a lattice is the maze.

use super::edges::Edges;
use crate::maze::{Cell, Side};
use crate::vision::sighting::FEWEST_CELLS;

/// No one cell or edge has more say than this logit.
const MOST_SAY: f32 = 5.0;
/// A side is looked for this many lines either way at a time.
const REACH: i32 = 3;

/// The lines that a rectangle's sides lie on, in the order of `Side::ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub [u32; 4]);

impl Extent {
    /// Moves one side at a time, for as long as that takes in more of the maze and less of anything else.
    pub fn best(edges: &Edges, mut extent: Self) -> Self {
        loop {
            let moves = Side::ALL.into_iter().flat_map(|side| (-REACH..=REACH).map(move |lines| (side, lines)));
            let gains = moves.filter_map(|(side, lines)| Some((extent.gain(edges, side, lines)?, side, lines)));
            match gains.filter(|best| best.0 > 0.01).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, side, lines)) => extent = extent.moved(side, lines),
                None => return extent.without_frame(edges),
            }
        }
    }

    /// A frame that happens to lie on the lattice makes a corridor right round the maze, which no wall crosses.
    fn without_frame(self, edges: &Edges) -> Self {
        let walls = |cells: &mut dyn Iterator<Item = Cell>, side: Side| {
            cells.filter(|&cell| edges.edge((cell, side)).wall > 0.0).count()
        };
        let is_margin = |side: Side| {
            let length = self.along(side).count();
            self.rows().min(self.cols()) > 4
                && walls(&mut self.along(side), side.opposite()) + 3 >= length
                && walls(&mut self.along(side), side.next()) <= 1
        };
        let inner =
            Side::ALL.into_iter().filter(|&side| is_margin(side)).fold(self, |inner, side| inner.moved(side, -1));
        let is_clear = |side: Side| {
            inner.gain(edges, side, 1).is_some()
                && [side.next(), side.next().opposite()]
                    .into_iter()
                    .all(|across| walls(&mut inner.moved(side, 1).along(side), across) == 0)
        };
        if Side::ALL.into_iter().all(is_clear) { inner } else { self }
    }

    /// How much better the rectangle is with one side so many lines further out. None where there is no room for that.
    pub fn gain(self, edges: &Edges, side: Side, lines: i32) -> Option<f32> {
        let axis = side as usize % 2;
        let room = if (side as usize) < 2 { self.0[axis] } else { edges.size()[axis] - self.0[axis + 2] };
        let spare = self.0[axis + 2] - self.0[axis] - FEWEST_CELLS;
        if lines > room as i32 || -lines > spare as i32 {
            return None;
        }
        let inside = |lines: i32| -> f32 {
            self.moved(side, lines).along(side).map(|cell| edges.cell(cell).inside.clamp(-MOST_SAY, MOST_SAY)).sum()
        };
        let taken_in: f32 = (1..=lines).map(inside).sum::<f32>() - (lines + 1..=0).map(inside).sum::<f32>();
        Some(taken_in + self.moved(side, lines).closure(edges) - self.closure(edges))
    }

    /// Zero for a whole border, and less for each gap in it.
    fn closure(self, edges: &Edges) -> f32 {
        let border = Side::ALL.into_iter().flat_map(|side| self.along(side).map(move |cell| (cell, side)));
        border.map(|edge| 0.5 * edges.edge(edge).wall.clamp(-MOST_SAY, 0.0)).sum()
    }

    pub fn moved(mut self, side: Side, lines: i32) -> Self {
        self.0[side as usize] =
            self.0[side as usize].wrapping_add_signed(if (side as usize) < 2 { -lines } else { lines });
        self
    }

    pub fn rows(self) -> u32 {
        self.0[3] - self.0[1]
    }

    pub fn cols(self) -> u32 {
        self.0[2] - self.0[0]
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let [left, top, right, bottom] = self.0;
        (top..bottom).flat_map(move |row| (left..right).map(move |col| Cell::new(row, col)))
    }

    /// The outermost cells on one side.
    pub fn along(self, side: Side) -> impl Iterator<Item = Cell> {
        let depth = [self.cols(), self.rows()][side as usize % 2];
        self.moved(side.opposite(), 1 - depth as i32).cells()
    }

    /// Each edge once.
    pub fn edges(self) -> impl Iterator<Item = (Cell, Side)> {
        let far =
            [Side::Right, Side::Down].into_iter().flat_map(move |side| self.along(side).map(move |cell| (cell, side)));
        self.cells().flat_map(|cell| [(cell, Side::Left), (cell, Side::Up)]).chain(far)
    }

    /// A cell of the lattice, as the maze numbers it.
    pub fn in_maze(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.0[1], cell.col - self.0[0])
    }
}
