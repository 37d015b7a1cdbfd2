//! Which rectangle of a lattice is the maze.

use super::edges::Edges;
use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::vision::quantile::quantile;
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

    /// A frame near the lattice makes a corridor right round the maze.
    pub fn without_frame(self, edges: &Edges) -> Self {
        let depth = |side: Side| {
            let peeled = (0..REACH).map(|lines| (lines, self.moved(side, -lines)));
            let is_margin = |(_, rest): &(i32, Self)| {
                rest.moved_within(edges, side, -1).is_some() && rest.walls_across(edges, side) == 0
            };
            let is_walled = |(_, rest): &(i32, Self)| {
                3 * rest.walls(edges, side, side.opposite()) > 2 * rest.along(side).count() - 3
            };
            peeled.take_while(is_margin).find(is_walled).map_or(0, |(lines, _)| lines + 1)
        };
        let inner = Side::ALL.into_iter().try_fold(self, |inner, side| inner.moved_within(edges, side, -depth(side)));
        inner.filter(|inner| inner.stands_free(edges)).unwrap_or(self)
    }

    /// Whether one could walk right round it, so that nothing beyond can be a part of the same maze.
    pub fn stands_free(self, edges: &Edges) -> bool {
        self.with_ring(edges).is_some_and(|ring| Side::ALL.into_iter().all(|side| ring.walls_across(edges, side) == 0))
    }

    /// What looks like a frame is the maze's border if a wall joins the two.
    pub fn with_outer_corridor(self, edges: &Edges) -> Option<Self> {
        let is_plain = |ring: &Self| {
            quantile(ring.edges().filter(|&edge| ring.is_border(edge)).map(|edge| edges.edge(edge).wall), 0.25)
                > MOST_SAY
        };
        self.with_ring(edges).filter(|ring| ring.is_ringed(edges) && is_plain(ring) && !self.stands_free(edges))
    }

    pub fn with_ring(self, edges: &Edges) -> Option<Self> {
        Side::ALL.into_iter().try_fold(self, |ring, side| ring.moved_within(edges, side, 1))
    }

    /// Whether each side is wall but for one gap, or for one at either end.
    pub fn is_walled(self, edges: &Edges) -> bool {
        Side::ALL.into_iter().all(|side| {
            let is_open: Vec<bool> = self.along(side).map(|cell| edges.edge((cell, side)).wall <= 0.0).collect();
            match is_open.iter().filter(|&&is_open| is_open).count() {
                2 => matches!(is_open[..], [true, _, .., true]),
                gaps => gaps < 2,
            }
        })
    }

    /// Whether it has a whole border, with a corridor right round inside that but for a few walls.
    pub fn is_ringed(self, edges: &Edges) -> bool {
        self.is_walled(edges) && Side::ALL.into_iter().map(|side| self.walls_across(edges, side)).sum::<usize>() <= 4
    }

    /// How many walls part the outermost cells of one side from each other.
    fn walls_across(self, edges: &Edges, side: Side) -> usize {
        let between = if matches!(side, Side::Left | Side::Right) { Side::Up } else { Side::Left };
        self.along(side).skip(1).filter(|&cell| edges.edge((cell, between)).wall > 0.0).count()
    }

    /// How many of the outermost cells of one side have this wall.
    fn walls(self, edges: &Edges, side: Side, wall: Side) -> usize {
        self.along(side).filter(|&cell| edges.edge((cell, wall)).wall > 0.0).count()
    }

    /// How much better the rectangle is with one side so many lines further out. None where there is no room for that.
    pub fn gain(self, edges: &Edges, side: Side, lines: i32) -> Option<f32> {
        let moved = self.moved_within(edges, side, lines)?;
        let inside = |lines: i32| -> f32 {
            self.moved(side, lines).along(side).map(|cell| edges.cell(cell).inside.clamp(-MOST_SAY, MOST_SAY)).sum()
        };
        let taken_in: f32 = (1..=lines).map(inside).sum::<f32>() - (lines + 1..=0).map(inside).sum::<f32>();
        Some(taken_in + moved.closure(edges) - self.closure(edges))
    }

    /// With one side so many lines further out, if there is room for that.
    pub fn moved_within(self, edges: &Edges, side: Side, lines: i32) -> Option<Self> {
        let axis = side as usize % 2;
        let room = if (side as usize) < 2 { self.0[axis] } else { edges.size()[axis] - self.0[axis + 2] };
        let spare = self.0[axis + 2] - self.0[axis] - FEWEST_CELLS;
        (-(spare as i32)..=room as i32).contains(&lines).then(|| self.moved(side, lines))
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

    /// The cells along every side; those in the corners twice.
    pub fn outermost(self) -> impl Iterator<Item = Cell> {
        Side::ALL.into_iter().flat_map(move |side| self.along(side))
    }

    /// Each edge once.
    pub fn edges(self) -> impl Iterator<Item = (Cell, Side)> {
        let far =
            [Side::Right, Side::Down].into_iter().flat_map(move |side| self.along(side).map(move |cell| (cell, side)));
        self.cells().flat_map(|cell| [(cell, Side::Left), (cell, Side::Up)]).chain(far)
    }

    pub fn inner_edges(self) -> impl Iterator<Item = (Cell, Side)> {
        self.edges().filter(move |&edge| !self.is_border(edge))
    }

    pub fn is_border(self, (cell, side): (Cell, Side)) -> bool {
        [cell.col, cell.row, cell.col + 1, cell.row + 1][side as usize] == self.0[side as usize]
    }

    /// Its cell that holds a point of the lattice.
    pub fn cell_at(self, at: Point) -> Option<Cell> {
        let [left, top, right, bottom] = self.0.map(|line| line as f32);
        ((left..right).contains(&at.x) && (top..bottom).contains(&at.y)).then(|| Cell::new(at.y as u32, at.x as u32))
    }

    /// A cell of the lattice, as the maze numbers it.
    pub fn in_maze(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.0[1], cell.col - self.0[0])
    }
}
