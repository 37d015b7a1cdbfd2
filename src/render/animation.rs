//! A search as an animated GIF: the cells as they are visited, then the route.

use image::Pixel;

use super::canvas::{Backdrop, Canvas, Window, checked};
use super::drawing::between;
use super::encode::failed;
use super::overlay::Overlay;
use super::{COSTLY, Colour, END, Look, PAPER, ROUTE, START, Scene, Style, View, paint};
use crate::maze::{Cell, Kind};
use crate::search::{Front, Query};
use crate::{Error, Setting};

// Whatever the maze's size, the film lasts about five seconds. Delays are in hundredths of a second.
const VISIT_FRAMES: usize = 60;
const ROUTE_FRAMES: usize = 20;
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 180;
/// By default a frame is no larger than this.
const SIDE_PX: u32 = 1_000;
/// A grid with smaller cells could not be read back.
const LEAST_CELL_PX: u32 = 10;
const MAX_SIDE_PX: u32 = 4_096;

/// The palette holds this many greys under each tint, and then the flat colours.
const GREYS: u8 = 32;
/// Unvisited, reached from the start, reached from the end.
const TINTS: [Colour; 3] = [PAPER, [165, 205, 255], [255, 205, 130]];
const FLAT: [Colour; 5] = [ROUTE, START, END, PAPER, COSTLY];
const FIRST_FLAT: u8 = GREYS * TINTS.len() as u8;
const UNCHANGED: u8 = FIRST_FLAT + FLAT.len() as u8;

/// `search` is what to search, and the number of cells that it visits. Without one, the film is a still.
pub fn animate(scene: &Scene, look: &Look, search: Option<(Query, usize)>) -> Result<Vec<u8>, Error> {
    let canvas = stage(scene, look)?;
    let overlay = Overlay::of(scene, &canvas, Some(look.style.unwrap_or(Style::Line)), ROUTE);
    let mut film = Film::new(&canvas, scene)?;
    film.paint(&overlay.only_ends());
    film.shoot(FRAME_DELAY)?;
    if let Some((query, visits)) = search {
        let (mut visited, mut result) = (0, Ok(()));
        query.watch(|cell, front| {
            film.tint(between(&canvas, cell, Cell::new(cell.row + 1, cell.col + 1), 0), front);
            visited += 1;
            if visited % visits.div_ceil(VISIT_FRAMES).max(1) == 0 && result.is_ok() {
                result = film.shoot(FRAME_DELAY);
            }
        });
        result?;
    }
    for piece in overlay.in_pieces(ROUTE_FRAMES) {
        film.paint(&piece);
        film.shoot(FRAME_DELAY)?;
    }
    film.shoot(LAST_FRAME_DELAY)?;
    film.encoder.into_inner().map_err(failed)
}

/// A fresh drawing, or the straightened picture of a maze that has no cells.
fn stage<'a>(scene: &'a Scene<'a>, look: &Look) -> Result<Canvas<'a>, Error> {
    let canvas = match scene.maze.kind() {
        Kind::Freeform => Canvas::choose(scene, &Look { view: View::Warped, ..look.clone() }),
        _ => Canvas::drawing(scene.maze, look.size),
    };
    let cells = if scene.maze.kind() == Kind::Grid { scene.maze.rows().max(scene.maze.cols()) } else { 0 };
    let legible_px = (cells + 1).saturating_mul(LEAST_CELL_PX);
    let limit = checked(look.size.unwrap_or(legible_px.clamp(SIDE_PX, MAX_SIDE_PX)))?;
    if limit > MAX_SIDE_PX {
        return Err(Error::of_setting(Setting::Size, format!("an animation is {MAX_SIDE_PX} px a side at most")));
    }
    Ok(match canvas {
        Ok(canvas) if canvas.size.0.max(canvas.size.1) <= limit => canvas,
        Ok(canvas) => Canvas::fitted(canvas.window, limit, canvas.backdrop),
        Err(_) => Canvas::fitted(Window::around(scene.maze, 0.0), limit, Backdrop::Drawing),
    })
}

struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    size: (u32, u32),
    pixels: Vec<u8>,
    shown: Vec<u8>,
}

impl Film {
    fn new(canvas: &Canvas, scene: &Scene) -> Result<Self, Error> {
        let (width, height) = canvas.size;
        let shade = |tint: u8, grey: u8| (u32::from(tint) * u32::from(grey) / u32::from(GREYS - 1)) as u8;
        let greys = TINTS.iter().flat_map(|tint| (0..GREYS).flat_map(|grey| tint.map(|tint| shade(tint, grey))));
        let palette: Vec<u8> = greys.chain(FLAT.into_iter().flatten()).chain(PAPER).collect();
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let is_drawing = matches!(canvas.backdrop, Backdrop::Drawing);
        let index = |pixel: &image::Rgb<u8>| match pixel.0 {
            COSTLY if is_drawing => flat(COSTLY),
            _ => pixel.to_luma()[0] / (u8::MAX / GREYS + 1),
        };
        let pixels: Vec<u8> = canvas.background(scene.maze)?.pixels().map(index).collect();
        Ok(Self { encoder, size: canvas.size, shown: vec![UNCHANGED; pixels.len()], pixels })
    }

    fn tint(&mut self, [left, top, right, bottom]: [u32; 4], front: Front) {
        let tint = GREYS * if front == Front::Start { 1 } else { 2 };
        for row in (top..bottom).map(|y| (y * self.size.0) as usize) {
            let pixels = &mut self.pixels[row + left as usize..row + right as usize];
            pixels.iter_mut().filter(|pixel| **pixel < GREYS).for_each(|pixel| *pixel += tint);
        }
    }

    fn paint(&mut self, overlay: &Overlay) {
        paint::cover(overlay, self.size, |x, y, colour, share| {
            if share > u8::MAX / 2 {
                self.pixels[(y * self.size.0 + x) as usize] = flat(colour);
            }
        });
    }

    /// Adds a frame of the rows that have changed since the last.
    fn shoot(&mut self, delay: u16) -> Result<(), Error> {
        let width = self.size.0 as usize;
        let changed = || self.pixels.chunks(width).zip(self.shown.chunks(width)).map(|(now, before)| now != before);
        let top = changed().position(|changed| changed).unwrap_or(0);
        let rows = changed().rposition(|changed| changed).unwrap_or(0) + 1 - top;
        let band = top * width..(top + rows) * width;
        let (now, before) = (&self.pixels[band.clone()], &mut self.shown[band]);
        let buffer =
            now.iter().zip(&*before).map(|(&now, &before)| if now == before { UNCHANGED } else { now }).collect();
        before.copy_from_slice(now);
        let (top, width, height, transparent) = (top as u16, width as u16, rows as u16, Some(UNCHANGED));
        let frame = gif::Frame { delay, transparent, top, width, height, buffer, ..Default::default() };
        self.encoder.write_frame(&frame).map_err(failed)
    }
}

fn flat(colour: Colour) -> u8 {
    FIRST_FLAT + FLAT.iter().position(|&flat| flat == colour).unwrap_or(0) as u8
}
