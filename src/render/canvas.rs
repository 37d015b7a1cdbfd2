//! What the route is drawn on: its size, where the cells lie on it, and its pixels.

use image::RgbImage;

use super::{Look, Photo, Scene, View, drawing, paint};
use crate::geometry::{Point, Quad};
use crate::maze::{Kind, Maze};
use crate::raster::warp;
use crate::{Error, ErrorKind, Setting};

pub const MAX_SIDE_PX: u32 = 16_384;
/// No picture is smaller than this by default.
pub const MIN_SIDE_PX: u32 = 400;
/// Cells get this many pixels where the input has them.
const PITCH_PX: u32 = 16;
/// A large drawing's cells shrink to keep it within this side, down to `MIN_DRAWN_PITCH_PX`.
const DRAWN_SIDE_PX: u32 = 5_000;
const MIN_DRAWN_PITCH_PX: u32 = 4;
/// A view with this share of the canvas's resolution looks sharp enough not to decode a larger one.
const SHARP_ENOUGH: f32 = 0.6;

pub struct Canvas<'a> {
    pub size: (u32, u32),
    pub backdrop: Backdrop<'a>,
    pub window: Window,
    /// Pixels a cell. Unused on the whole photo.
    pitch: Point,
}

#[derive(Clone, Copy)]
pub enum Backdrop<'a> {
    Drawing,
    Straightened(&'a Photo<'a>),
    WholePhoto(&'a Photo<'a>),
}

/// The rectangle that a canvas shows, in cell units.
#[derive(Clone, Copy)]
pub struct Window {
    from: Point,
    to: Point,
}

impl Window {
    pub fn around(maze: &Maze, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { from: margin * -1.0, to: Point::new(maze.cols() as f32, maze.rows() as f32) + margin }
    }

    /// A free-form maze's tiles lie square to the picture, and may reach past its edges, where there is nothing to show.
    fn on_photo(maze: &Maze, photo: &Photo) -> Self {
        let Self { from, to } = Self::around(maze, 0.0);
        if maze.kind() != Kind::Freeform {
            return Self { from, to };
        }
        let (width, height) = photo.picture.size();
        let within = |x, y| {
            let cells = photo.placement.to_cells(Point::new(x as f32, y as f32));
            Point::new(cells.x.clamp(from.x, to.x), cells.y.clamp(from.y, to.y))
        };
        Self { from: within(0, 0), to: within(width, height) }
    }

    /// The longer side in the full-size picture.
    fn side_px(self, photo: &Photo) -> f32 {
        let Point { x: across, y: down } = self.to - self.from;
        let (width, height) = Quad::rectangle(across, down).map(|at| photo.placement.to_picture(self.from + at)).size();
        width.max(height)
    }
}

impl<'a> Canvas<'a> {
    pub fn choose(scene: &'a Scene<'a>, look: &Look) -> Result<Self, Error> {
        let maze = scene.maze;
        let Some(photo) = &scene.photo else { return Self::drawing(maze, look.size) };
        let window = Window::on_photo(maze, photo);
        if look.view == View::Original {
            return Ok(Self { size: photo.picture.size(), ..Self::fitted(window, 1, Backdrop::WholePhoto(photo)) });
        }
        let (seen_px, roomy_px) = (window.side_px(photo).round() as u32, PITCH_PX * cells(maze));
        let side_px = look.size.unwrap_or(roomy_px.min(seen_px).max(MIN_SIDE_PX));
        // Enlarging would blur tiles of a few pixels, which a drawing keeps crisp.
        if maze.kind() == Kind::Block && seen_px < side_px.min(roomy_px) {
            let pitch = MIN_SIDE_PX.div_ceil(cells(maze)).max(MIN_DRAWN_PITCH_PX);
            return Self::drawing(maze, look.size.or(Some(cells(maze) * pitch)));
        }
        Ok(Self::fitted(window, checked(side_px)?, Backdrop::Straightened(photo)))
    }

    /// A fresh drawing, whose cells are a whole number of pixels unless `side_px` is given.
    pub fn drawing(maze: &Maze, side_px: Option<u32>) -> Result<Self, Error> {
        // A grid has a margin of half a cell, to hold its outer wall.
        let (margin, least_pitch) = if maze.kind() == Kind::Grid { (0.5, 3) } else { (0.0, 1) };
        let span = cells(maze) + (2.0 * margin) as u32;
        let pitch = (DRAWN_SIDE_PX / span).clamp(MIN_DRAWN_PITCH_PX, PITCH_PX).max(MIN_SIDE_PX.div_ceil(span));
        let side_px = checked(side_px.unwrap_or(span.saturating_mul(pitch)))?;
        let least_px = span.saturating_mul(least_pitch);
        if side_px < least_px {
            return Err(Error::of_setting(
                Setting::Size,
                format!("{side_px} px cannot show every wall, which takes {least_px} or more"),
            ));
        }
        Ok(Self::fitted(Window::around(maze, margin), side_px, Backdrop::Drawing))
    }

    /// The window with square cells, at this longer side.
    pub fn fitted(window: Window, side_px: u32, backdrop: Backdrop<'a>) -> Self {
        let Point { x: across, y: down } = window.to - window.from;
        let pixels = |span: f32| (side_px as f32 * span / across.max(down)).round().max(1.0);
        let pitch = Point::new(pixels(across) / across, pixels(down) / down);
        Self { size: (pixels(across) as u32, pixels(down) as u32), backdrop, window, pitch }
    }

    /// Where a point in cell units lies on the canvas.
    pub fn place(&self, cells: Point) -> Point {
        match self.backdrop {
            Backdrop::WholePhoto(photo) => photo.placement.to_picture(cells),
            _ => {
                Point::new((cells.x - self.window.from.x) * self.pitch.x, (cells.y - self.window.from.y) * self.pitch.y)
            }
        }
    }

    /// The narrower side, in pixels, of the cell around a point in cell units.
    pub fn pitch_at(&self, cells: Point) -> f32 {
        let span = |half: Point| self.place(cells - half).distance(self.place(cells + half));
        span(Point::new(0.5, 0.0)).min(span(Point::new(0.0, 0.5)))
    }

    pub fn background(&self, maze: &Maze) -> Result<RgbImage, Error> {
        match self.backdrop {
            Backdrop::WholePhoto(photo) => photo.picture.view(0).cloned(),
            Backdrop::Straightened(photo) => self.straighten(photo),
            Backdrop::Drawing => {
                let mut picture = RgbImage::from_pixel(self.size.0, self.size.1, super::PAPER.into());
                drawing::rectangles(maze, self, |rectangle, colour| paint::fill(&mut picture, rectangle, colour));
                Ok(picture)
            }
        }
    }

    fn straighten(&self, photo: &Photo) -> Result<RgbImage, Error> {
        let surplus = self.window.side_px(photo) / self.size.0.max(self.size.1) as f32;
        let level_with = |sharpness: f32| ((surplus / sharpness) as u32).max(1).ilog2();
        // A view in hand serves unless it is soft, or so large that sampling it would skip thin walls.
        let usable = level_with(1.0)..=level_with(SHARP_ENOUGH);
        let in_hand = photo.picture.largest_view().map(|(level, _)| level).filter(|level| usable.contains(level));
        let level = in_hand.unwrap_or(*usable.start());
        let (shrink, cell) = (0.5f32.powi(level as i32), Point::new(1.0 / self.pitch.x, 1.0 / self.pitch.y));
        let to_view = |at: Point| {
            photo.placement.to_picture(self.window.from + Point::new(at.x * cell.x, at.y * cell.y)) * shrink
        };
        Ok(warp(photo.picture.view(level)?, self.size, u8::MAX, to_view))
    }
}

fn cells(maze: &Maze) -> u32 {
    maze.rows().max(maze.cols())
}

pub fn checked(side_px: u32) -> Result<u32, Error> {
    if (1..=MAX_SIDE_PX).contains(&side_px) {
        return Ok(side_px);
    }
    let cause = format!("the picture would be {side_px} px a side, and the limit is {MAX_SIDE_PX}");
    Err(Error::of(ErrorKind::Output, format!("{cause}; write a PNG of the default size, or text")))
}
