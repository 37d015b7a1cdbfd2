//! What goes into vision, and what comes out.

use crate::Error;
use crate::geometry::{Placement, Point, Quad};
use crate::maze::{Cell, Clues, Maze, Side};

/// What the user said about the picture. Points are in the full-size upright picture.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Rows and columns.
    pub grid: Option<(u32, u32)>,
    pub corners: Option<Quad>,
    pub start_px: Option<Point>,
    pub end_px: Option<Point>,
}

/// A maze as it was seen in a picture.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub maze: Maze,
    pub placement: Placement,
    pub clues: Clues,
    /// The width of a corridor, in cells: 1, except in a free-form maze.
    pub corridor_cells: f32,
    /// From 0 to 1: how clearly the least clear wall was decided.
    pub confidence: f32,
    /// The least clear walls, the worst first.
    pub doubtful: Vec<(Cell, Side)>,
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
