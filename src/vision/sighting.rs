//! What goes into vision, and what comes out.

use image::GrayImage;

use super::Mark;
use super::outline::{is_a_rectangle_seen, quad_of};
use super::pieces::Pieces;
use super::quantile::quantile;
use crate::geometry::{Placement, Point, Quad};
use crate::maze::{Cell, Clues, Kind, Maze, SOLID, Side};
use crate::{Error, ErrorKind, Setting};

/// The fewest and the most cells along a side of a grid.
pub const FEWEST_CELLS: u32 = 2;
pub const MOST_CELLS: u32 = 1000;
/// A free-form maze has four corners if its road comes within this many corridors of each.
const CORNER_REACH: f32 = 1.0;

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
            return Err(Error::of(
                ErrorKind::Setting(Setting::Grid),
                format!(
                    "a grid of {rows}x{cols} cannot be read from this picture; give {FEWEST_CELLS} to {most} cells a side"
                ),
            ));
        }
        let (width, height) = (width as f32, height as f32);
        let is_near = |corner: &Point| {
            (-0.25 * width..=1.25 * width).contains(&corner.x) && (-0.25 * height..=1.25 * height).contains(&corner.y)
        };
        if self.corners.is_some_and(|corners| !corners.is_convex() || !corners.0.iter().all(is_near)) {
            return Err(Error::of(
                ErrorKind::Setting(Setting::Corners),
                format!(
                    "the corners do not enclose a part of the {width}x{height} picture; give its top-left, top-right, bottom-right and bottom-left, as X,Y each"
                ),
            ));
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

    /// The outer wall's corners in the picture. For a free-form maze that has none, those of the upright box round it.
    pub fn outline(&self) -> Quad {
        let in_tiles = (self.maze.kind() == Kind::Freeform).then(|| self.outline_of_road()).flatten();
        in_tiles.map_or(self.placement.corners(), |outline| outline.map(|corner| self.placement.to_picture(corner)))
    }

    fn outline_of_road(&self) -> Option<Quad> {
        let maze = &self.maze;
        let road = maze.cells().iter().map(|&tile| if tile & SOLID == 0 { 255 } else { 0 }).collect();
        let road = Pieces::of(&GrayImage::from_raw(maze.cols(), maze.rows(), road)?);
        let is_reached =
            |at: &Point| maze.cells_within(*at, CORNER_REACH * self.corridor_cells).any(|it| !maze.is_solid(it));
        let seen = quad_of(&road, &Vec::from_iter(0..road.all.len()));
        let whole = road.all.iter().copied().reduce(|whole, piece| whole.joined(&piece))?;
        let inner =
            seen.filter(|&seen| is_a_rectangle_seen(seen) && seen.0.iter().all(is_reached)).unwrap_or(whole.bounds());
        // Out to the middle of the wall, where a grid has its corners. Most rows cross a wall aslant.
        let walls = road.runs.array_windows().filter(|[a, b]| a.y == b.y).map(|[a, b]| (b.from - a.to) as f32);
        let (half_a_wall, (width, height)) = (quantile(walls, 0.25) / 2.0, inner.size());
        let margin = Point::new(half_a_wall / width, half_a_wall / height);
        let unit = Placement::flat(1, 1, inner)?;
        Some(Quad::rectangle(1.0 + 2.0 * margin.x, 1.0 + 2.0 * margin.y).map(|at| unit.to_picture(at - margin)))
    }
}

/// Why a picture gave no maze.
#[derive(Clone, Debug)]
pub enum Refusal {
    NoMaze,
    /// A maze is there, but cannot be read with certainty.
    Unreadable {
        error: Error,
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
