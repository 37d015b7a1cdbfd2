//! Pictures of a maze and its route.

mod animation;
mod canvas;
mod drawing;
mod encode;
mod overlay;
mod paint;
mod palette;
mod pdf;
mod pixel_maze;
mod svg;
mod terminal;

use image::RgbImage;

pub use animation::animate;
pub use canvas::MAX_SIDE_PX;
pub use encode::{encode_jpeg, encode_png};
pub use pdf::{Sheet, pdf};
pub use svg::svg;
pub use terminal::box_characters;

use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Cell, Maze};
use crate::picture::Picture;
use canvas::Canvas;
use overlay::Overlay;

/// How a picture of a solution looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// What to draw on.
    pub view: View,
    /// How to draw the route. By default it is dots, or a line where cells are too small for dots or there are none.
    pub style: Option<Style>,
    /// The longer side in pixels. By default it follows the maze. [`View::Original`] keeps the photo's size.
    pub size: Option<u32>,
}

/// What the route is drawn on. A maze that came from no picture is drawn afresh in either view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The maze alone, straightened so that its cells are square.
    #[default]
    Warped,
    /// The whole photo.
    Original,
}

/// How the route is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A dot in each cell, and a thin line that joins them.
    Dots,
    /// A line through the middle of the corridors.
    Line,
}

/// What there is to draw.
pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub start: Option<Cell>,
    pub goals: &'a [Cell],
    pub path: &'a [Cell],
    pub photo: Option<Photo<'a>>,
}

/// The picture that a maze was seen in.
pub struct Photo<'a> {
    pub picture: &'a Picture<'a>,
    pub placement: &'a Placement,
    pub corridor_cells: f32,
    /// A free-form maze's route, in the picture's pixels.
    pub line: &'a [Point],
}

type Colour = [u8; 3];

// The start is a blue disc and the end a red square, so shape alone tells them apart.
const ROUTE: Colour = [230, 20, 30];
const START: Colour = [0, 100, 230];
const END: Colour = [190, 0, 30];
const PAPER: Colour = [255, 255, 255];
const INK: Colour = [24, 26, 32];
/// A cell that costs more to enter.
const COSTLY: Colour = [255, 226, 160];

/// Each of these draws on the first maze's canvas, so several mazes must share a photo, in the original view.
pub fn png(scenes: &[Scene], look: &Look) -> Result<Vec<u8>, Error> {
    let huge = if let [only] = scenes { pixel_maze::png(only, look) } else { None };
    huge.unwrap_or_else(|| encode_png(&picture(scenes, look)?))
}

pub fn jpeg(scenes: &[Scene], look: &Look) -> Result<Vec<u8>, Error> {
    encode_jpeg(&picture(scenes, look)?)
}

pub fn picture(scenes: &[Scene], look: &Look) -> Result<RgbImage, Error> {
    let (mut picture, overlays) = layers(scenes, look)?;
    overlays.iter().for_each(|overlay| paint::overlay(&mut picture, overlay));
    Ok(picture)
}

/// The background, and each maze's route in a colour that stands out from it.
fn layers(scenes: &[Scene], look: &Look) -> Result<(RgbImage, Vec<Overlay>), Error> {
    let canvases = scenes.iter().map(|scene| Canvas::choose(scene, look)).collect::<Result<Vec<_>, _>>()?;
    let background = canvases[0].background(scenes[0].maze)?;
    let overlay =
        |(scene, canvas)| Overlay::of(scene, canvas, look.style, palette::route_on(&background, scene, canvas));
    let overlays = scenes.iter().zip(&canvases).map(overlay).collect();
    Ok((background, overlays))
}
