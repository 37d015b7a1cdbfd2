//! How much work a picture is worth before the search gives up. Work is counted, not timed, so that results repeat.

use std::cell::Cell;

/// The work that any picture gets, in pixels' worth.
const BASE: usize = 13_000_000;
/// A larger picture may hold a denser maze, so it gets this many more passes over its own pixels.
const PASSES: usize = 3;
/// A cell takes as long to fit, or to read, as this many pixels take to warp and search for strokes.
const PIXELS_A_CELL: usize = 130;

pub struct Budget {
    left: Cell<usize>,
}

impl Budget {
    pub fn for_picture((width, height): (u32, u32)) -> Self {
        let pixels = width as usize * height as usize;
        // Below a few megapixels nothing is dense enough to need the extra.
        Self { left: Cell::new(BASE + PASSES * pixels.saturating_sub(4_000_000)) }
    }

    pub fn spend(&self, pixels: usize, cells: usize) {
        self.left.set(self.left.get().saturating_sub(pixels + PIXELS_A_CELL * cells));
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}
