//! The one notion of neighbours: a byte for each cell, with its ways out and the move that first reached it.

use crate::maze::{Cell, Maze, SOLID, WALLS};

/// One of the four sides, in the order of their wall bits, or one of the four diagonals that follow them clockwise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(u8);

impl Move {
    pub const LEFT: Move = Move(0);
    pub const UP: Move = Move(1);
    pub const RIGHT: Move = Move(2);
    pub const DOWN: Move = Move(3);
    pub const DIAGONALS: [Move; 4] = [Move(4), Move(5), Move(6), Move(7)];
    /// Stands for the move onto a cell where a search begins.
    pub const NONE: Move = Move(8);

    /// The change in row and column.
    #[inline]
    const fn offset(self) -> (i32, i32) {
        static OFFSETS: [(i32, i32); 8] = [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];
        OFFSETS[self.0 as usize % 8]
    }

    /// Where this move leads from `cell`.
    #[inline]
    pub const fn applied_to(self, cell: Cell) -> Cell {
        let (down, right) = self.offset();
        Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
    }

    /// From 0 to 3 for a side, and up to 7 for a diagonal.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Clockwise from up.
    pub const fn bearing_deg(self) -> f64 {
        [270.0, 0.0, 90.0, 180.0, 315.0, 45.0, 135.0, 225.0][self.index()]
    }

    pub const fn reversed(self) -> Move {
        Move(self.0 ^ 2)
    }

    /// What a cell's byte gains when this move reaches it.
    const fn stamp(self) -> u8 {
        (self.0 + 1) << 4
    }
}

/// A set of moves.
#[derive(Clone, Copy)]
pub struct Moves(u8);

impl Moves {
    #[inline]
    pub fn contains(self, step: Move) -> bool {
        self.0 >> step.0 & 1 != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// All but the one that undoes `step`.
    #[inline]
    pub fn onward_from(self, step: Move) -> Moves {
        Moves(self.0 & !(1u16 << step.reversed().0) as u8)
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let first = (self.0 != 0).then(|| Move(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

/// A cell's place on the board.
pub type Spot = u32;

/// A search's working copy of a maze. With `DIAGONAL`, moves may cross a corner that four road tiles share.
pub struct Board<'a, const DIAGONAL: bool> {
    maze: &'a Maze,
    /// The open sides in the low half of each byte, and a move's stamp, or zero, in the high half.
    bytes: Vec<u8>,
    /// Spare bytes before and after the cells, so that even a blocked move lands on the board.
    margin: u32,
    strides: [u32; 8],
}

impl<'a, const DIAGONAL: bool> Board<'a, DIAGONAL> {
    /// The length of a move to the side.
    pub const STRAIGHT: u32 = if DIAGONAL { 70 } else { 1 };
    /// The length of the longest move. 99/70 is a hair above √2, so a straight line never overestimates a route.
    pub const LONGEST: u32 = if DIAGONAL { 99 } else { 1 };

    pub fn new(maze: &'a Maze, goals: &[Cell]) -> Self {
        let margin = maze.cols() + 1;
        let mut bytes = vec![0; maze.cells().len() + 2 * margin as usize];
        find_open_sides(maze, &mut bytes[margin as usize..]);
        let strides = std::array::from_fn(|step| {
            let (down, right) = Move(step as u8).offset();
            (down * maze.cols() as i32 + right) as u32
        });
        let mut board = Self { maze, bytes, margin, strides };
        for &goal in goals {
            let goal = board.spot(goal);
            board.bytes[goal as usize] = 0;
        }
        board
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.maze.index(cell) as u32 + self.margin
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        // The bound lets the compiler drop the division wherever the cell goes unused.
        let (index, cols) = (spot.wrapping_sub(self.margin), self.maze.cols().max(1));
        Cell::new(index / cols, index % cols)
    }

    /// One more than the highest spot.
    pub fn spots(&self) -> usize {
        self.bytes.len()
    }

    /// Goals are the only cells that can be entered but not left, which saves a flag.
    #[inline]
    pub fn is_goal(&self, spot: Spot) -> bool {
        if self.bytes[spot as usize] & WALLS != 0 {
            return false;
        }
        std::hint::cold_path();
        !self.is_origin(spot)
    }

    /// Whether a search began here.
    #[inline]
    pub fn is_origin(&self, spot: Spot) -> bool {
        self.bytes[spot as usize] & !WALLS == Move::NONE.stamp()
    }

    /// The moves that can be made from here.
    #[inline]
    pub fn moves(&self, spot: Spot) -> Moves {
        let sides = self.bytes[spot as usize] & WALLS;
        if !DIAGONAL {
            return Moves(sides);
        }
        let corners = Moves((sides & (sides >> 1 | sides << 3)) << 4);
        let is_road = |&step: &Move| self.maze.cells()[(self.after(spot, step) - self.margin) as usize] & SOLID == 0;
        Moves(corners.filter(is_road).fold(sides, |moves, step| moves | 1 << step.0))
    }

    #[inline]
    pub fn after(&self, spot: Spot, step: Move) -> Spot {
        spot.wrapping_add(self.strides[step.0 as usize % 8])
    }

    /// The cost of a move onto `spot`, in units of length.
    #[inline]
    pub fn price(&self, step: Move, spot: Spot) -> u32 {
        let length = if step.0 < 4 { Self::STRAIGHT } else { Self::LONGEST };
        length * self.maze.costs().map_or(1, |costs| u32::from(costs[(spot - self.margin) as usize]))
    }

    pub fn highest_price(&self) -> u32 {
        Self::LONGEST * self.maze.costs().and_then(|costs| costs.iter().copied().max()).map_or(1, u32::from)
    }

    #[inline]
    pub fn is_reached(&self, spot: Spot) -> bool {
        self.bytes[spot as usize] > WALLS
    }

    /// Records that `step` led here, unless another move did first. Returns whether the cell is new.
    #[inline]
    pub fn reach(&mut self, spot: Spot, step: Move) -> bool {
        !self.is_reached(spot) && self.reach_if(true, spot, step)
    }

    /// The same, if `allowed`. It does not branch, since no processor can predict a maze.
    #[inline]
    pub fn reach_if(&mut self, allowed: bool, spot: Spot, step: Move) -> bool {
        let byte = &mut self.bytes[spot as usize];
        let is_new = allowed & (*byte <= WALLS);
        *byte |= std::hint::select_unpredictable(is_new, step.stamp(), 0);
        is_new
    }

    /// Where the search came from to this reached spot, unless it began here.
    #[inline]
    pub fn before(&self, spot: Spot) -> Option<Spot> {
        let step = Move((self.bytes[spot as usize] >> 4) - 1);
        (step != Move::NONE).then(|| self.after(spot, step.reversed()))
    }

    /// The cells from where the search began to this reached spot.
    pub fn path_to(&self, spot: Spot) -> Vec<Cell> {
        let back = std::iter::successors(Some(spot), |&spot| self.before(spot));
        let mut path: Vec<_> = back.map(|spot| self.cell(spot)).collect();
        path.reverse();
        path
    }
}

/// Writes the sides by which each cell can be left, in whole-row passes that the compiler vectorises.
fn find_open_sides(maze: &Maze, open: &mut [u8]) {
    let cols = maze.cols() as usize;
    let outside = vec![SOLID; cols];
    let mut framed = vec![SOLID; cols + 2];
    let row_at = |row: usize| maze.cells().chunks_exact(cols).nth(row).unwrap_or(&outside);
    for (row, open) in open.chunks_exact_mut(cols).take(maze.rows() as usize).enumerate() {
        let (above, here, below) =
            (&row_at(row.wrapping_sub(1))[..cols], &row_at(row)[..cols], &row_at(row + 1)[..cols]);
        framed[1..=cols].copy_from_slice(here);
        let (left, right, open) = (&framed[..cols], &framed[2..][..cols], &mut open[..cols]);
        for col in 0..cols {
            let solid = |cells: &[u8], bit: u8| if cells[col] & SOLID != 0 { bit } else { 0 };
            let tiles = solid(left, 1) | solid(above, 2) | solid(right, 4) | solid(below, 8) | solid(here, WALLS);
            open[col] = !(here[col] | tiles) & WALLS;
        }
    }
}
