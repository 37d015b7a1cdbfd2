//! How much work a picture is worth before the search gives up. Work is counted, not timed, so that results repeat.

use std::cell::Cell;

/// The work that any picture gets, in pixels' worth.
const BASE: usize = 15_000_000;
/// A larger picture may hold a denser maze, so it gets this many more passes over its own pixels.
const PASSES: usize = 4;
/// A cell takes as long to fit, or to read, as this many pixels take to warp and search for strokes.
const PIXELS_A_CELL: usize = 130;

pub struct Budget {
    allowed: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub fn for_picture((width, height): (u32, u32)) -> Self {
        let pixels = width as usize * height as usize;
        // Below a few megapixels nothing is dense enough to need the extra.
        Self { allowed: BASE + PASSES * pixels.saturating_sub(4_000_000), spent: Cell::new(0) }
    }

    pub fn spend(&self, pixels: usize, cells: usize) {
        self.spent.set(self.spent.get() + pixels + PIXELS_A_CELL * cells);
    }

    /// A picture that surely holds a maze gets more.
    pub fn is_spent(&self, maze_in_sight: bool) -> bool {
        self.spent.get() > self.allowed + if maze_in_sight { BASE } else { 0 }
    }
}
