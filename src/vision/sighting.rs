//! What goes into vision, and what comes out.

use super::Mark;
use crate::Error;
use crate::geometry::{Placement, Point, Quad};
use crate::maze::{Cell, Clues, Maze, Side};

/// The fewest and the most cells along a side of a grid.
pub const FEWEST_CELLS: u32 = 2;
pub const MOST_CELLS: u32 = 1000;

/// What the user said about the picture. Points are in the full-size upright picture.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Rows and columns.
    pub grid: Option<(u32, u32)>,
    pub corners: Option<Quad>,
    pub start_px: Option<Point>,
    pub end_px: Option<Point>,
}

impl Hints {
    /// Fails where no maze in a picture of this size could be as they say.
    pub(super) fn check(&self, (width, height): (u32, u32)) -> Result<(), Error> {
        let most = MOST_CELLS.min(width.max(height) / 2);
        if let Some((rows, cols)) =
            self.grid.filter(|&(rows, cols)| rows.min(cols) < FEWEST_CELLS || rows.max(cols) > most)
        {
            return Err(Error::new(format!(
                "a grid of {rows}x{cols} cannot be read from this picture; give {FEWEST_CELLS} to {most} cells a side"
            )));
        }
        let (width, height) = (width as f32, height as f32);
        let is_near = |corner: &Point| {
            (-0.25 * width..=1.25 * width).contains(&corner.x) && (-0.25 * height..=1.25 * height).contains(&corner.y)
        };
        if self.corners.is_some_and(|corners| !corners.is_convex() || !corners.0.iter().all(is_near)) {
            return Err(Error::new(format!(
                "the corners do not enclose a part of the {width}x{height} picture; give its top-left, top-right, bottom-right and bottom-left, as X,Y each"
            )));
        }
        Ok(())
    }
}

/// A maze as it was seen in a picture.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub maze: Maze,
    pub placement: Placement,
    pub clues: Clues,
    /// Every marker seen, used as an end or not.
    pub marks: Vec<Mark>,
    /// The width of a corridor, in cells: 1, except in a free-form maze.
    pub corridor_cells: f32,
    /// In a free-form maze, the road that the hinted start and end stand for.
    pub hinted_ends: [Option<Cell>; 2],
    /// The chance that the reading is exact.
    pub confidence: f32,
    /// The edges that are unclear, the worst first.
    pub doubtful: Vec<(Cell, Side)>,
    /// The edges that something covers.
    pub hidden: Vec<(Cell, Side)>,
}

impl Sighting {
    /// One with nothing in doubt, and nothing known of its ends.
    pub(super) fn of(maze: Maze, placement: Placement) -> Self {
        Self {
            maze,
            placement,
            clues: Clues::default(),
            marks: Vec::new(),
            corridor_cells: 1.0,
            hinted_ends: [None; 2],
            confidence: 1.0,
            doubtful: Vec::new(),
            hidden: Vec::new(),
        }
    }
}

/// Why a picture gave no maze.
#[derive(Clone, Debug)]
pub enum Refusal {
    NoMaze,
    /// A maze is there, but cannot be read with certainty. The message gives the cause, the place and the remedy.
    Unreadable {
        message: String,
        guess: Option<Box<Sighting>>,
    },
    /// The picture could not be decoded, or a hint makes no sense for it.
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
