//! Where a maze lies in its picture, and what was seen there besides its walls.

use serde::{Deserialize, Serialize};

use crate::formats::{Edge, Place};
use crate::geometry::{Placement, Point, Quad};
use crate::maze::Cell;
use crate::picture::Origin;
use crate::vision::Colour;

/// A marker that was seen, used as an end or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Its middle, in the upright picture.
    pub px: [f32; 2],
    /// The cell that it lies in, or at whose opening it lies. A free-form maze has none.
    pub cell: Option<Cell>,
    /// As it would be in white light.
    pub colour: Colour,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sight {
    pub placement: Placement,
    /// The outer wall's, in pixels. A free-form maze's tiles reach well past them.
    pub corners: Quad,
    pub image_size: (u32, u32),
    pub origin: Origin,
    /// The width of a corridor, in cells: 1, except in a free-form maze.
    pub corridor_cells: f32,
    /// How far a free-form maze's true walls lie behind its wall tiles.
    pub margin_cells: f32,
    /// In a free-form maze, the start and the end that the reader was given, each with the road that it stands for.
    pub snapped: [Option<(Point, Cell)>; 2],
    /// None from a report, whose walls may have been changed since.
    pub confidence: Option<f32>,
    pub doubtful: Vec<Edge>,
    pub hidden: Vec<Edge>,
    pub marks: Vec<Mark>,
}

impl Sight {
    /// One that knows the place alone.
    pub fn at(Place { placement, image_size }: Place) -> Self {
        Self {
            corners: placement.corners(),
            placement,
            image_size,
            origin: Origin::default(),
            corridor_cells: 1.0,
            margin_cells: 0.0,
            snapped: [None; 2],
            confidence: None,
            doubtful: Vec::new(),
            hidden: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The corners in cell units.
    pub fn outline(&self) -> Quad {
        self.corners.map(|corner| self.placement.to_cells(corner))
    }
}
