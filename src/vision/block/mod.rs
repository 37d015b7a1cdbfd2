//! Mazes of solid tiles: probe, lattice, tiles, border, verify, ends.

mod border;
mod ends;
mod lattice;
mod palette;
mod photo;
mod probe;
mod tiles;
mod verify;

use std::cmp::Reverse;

use image::{GrayImage, RgbImage};

use self::border::Border;
use self::lattice::Lattice;
use self::palette::{Palette, tone};
use self::photo::Straightened;
use self::probe::{Pixels, Probe};
use self::tiles::{Extent, Tiles};
use self::verify::Texture;
use super::planes::{Planes, scale_of};
use super::{Refusal, Sighting, Trace};
use crate::geometry::{Homography, Placement, Point, Quad};
use crate::maze::{Kind, Maze, SOLID, Side};
use crate::picture::Picture;

/// A shrunken view shows tiles faithfully only down to this size.
const SHARP_TILE_PX: usize = 5;
/// Larger pictures are looked at only where a pixel is a tile, or shrunken.
const MOST_LATTICE_PIXELS: u64 = 40_000_000;

/// In a photo, the tip of a hard shadow can darken a whole tile.
const PHOTO_CONFIDENCE: f32 = 0.8;

/// A block maze just as a computer drew it. It runs first, so it must turn a photo down in microseconds.
pub fn read_drawn(picture: &Picture, trace: &mut Trace) -> Result<Sighting, Refusal> {
    if !picture.is_lossless() {
        return Err(Refusal::NoMaze);
    }
    let probe = Probe::of(Pixels::of(picture, 0)?).filter(|probe| probe.palette.crisp);
    read_square_on(picture, probe.and_then(|probe| probe.tile_px()).ok_or(Refusal::NoMaze)?, trace)
}

/// A block maze in any picture. It runs after the grid reader has found nothing, or has found walls as thick as corridors.
pub fn read(planes: &Planes, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let (picture, level) = (planes.picture, planes.colour_level);
    // Tiles too small for the shrunken view blur into greys there.
    let probe = Probe::of(Pixels::of(picture, level)?);
    if let Some(tile_px) = probe.and_then(|probe| probe.tile_px().filter(|&px| px <= 2 || probe.has_two_tones())) {
        match read_square_on(picture, if tile_px <= 2 { 1 } else { tile_px << level }, trace) {
            Err(Refusal::NoMaze) => {}
            reading => return reading,
        }
    }
    // The corridor inside a border passes for a border in the other tone, but has more gaps.
    let mut readings = Vec::new();
    for straightened in photo::straightened(planes)? {
        let Straightened { view, to_picture, wall } = straightened?;
        let Some(probe) = Probe::of(Pixels::Rgb(&view)) else { continue };
        readings.extend(read_upright(&view, &probe.palette.for_photo(), to_picture, Framing::Outlined { wall }, trace));
    }
    let rank = |sighting: &Sighting| (sighting.clues.openings.len().max(2), Reverse(sighting.maze.rows()));
    let best = readings.into_iter().min_by_key(rank).ok_or(Refusal::NoMaze)?;
    Ok(Sighting { confidence: PHOTO_CONFIDENCE, ..best })
}

/// What is known of where the maze lies in a view.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    /// The view is a whole drawing, whose edge shows where even a maze without a border ends.
    Drawing,
    /// The view was cut round a piece of ink in this tone, which must be the maze's whole border.
    Outlined { wall: u8 },
}

/// Reads a picture whose tiles, about `tile_px` wide, run along its rows and columns.
fn read_square_on(picture: &Picture, tile_px: usize, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let level = (tile_px / SHARP_TILE_PX).max(1).ilog2().min(Planes::of(picture).colour_level);
    let pixels = Pixels::of(picture, level)?;
    let probe = Probe::of(pixels).filter(Probe::has_two_tones).ok_or(Refusal::NoMaze)?;
    if level == 0 && probe.tile_px() == Some(1) {
        match read_pixels(pixels, &probe.palette, trace) {
            Err(Refusal::NoMaze) => {}
            reading => return reading,
        }
    }
    let (width, height) = pixels.size();
    if u64::from(width) * u64::from(height) > MOST_LATTICE_PIXELS {
        return Err(Refusal::NoMaze);
    }
    let to_picture = Homography::scaling(scale_of(level), scale_of(level), Point::default());
    read_upright(picture.view(level)?, &probe.palette, to_picture, Framing::Drawing, trace).ok_or(Refusal::NoMaze)
}

fn read_pixels(pixels: Pixels, palette: &Palette, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let tiles = Tiles::one_a_pixel(pixels, palette);
    let (extent, wall) = find_maze(&tiles).ok_or(Refusal::NoMaze)?;
    let origin = Point::new(extent.cols.start as f32, extent.rows.start as f32);
    let tiles = tiles.crop(&extent);
    trace.stage("tiles", || tiles.draw());
    if let Some(cell) = tiles.first_unclear() {
        let (x, y) = (extent.cols.start + cell.col, extent.rows.start + cell.row);
        let message =
            format!("the pixel at {x},{y} is neither wall nor road; save the maze as a PNG, without smoothing");
        return Err(Refusal::Unreadable { message, guess: None });
    }
    let placement = Placement::on_plane(tiles.rows, tiles.cols, Homography::scaling(1.0, 1.0, origin));
    Ok(sighting(tiles, wall, placement))
}

/// Reads a view whose tiles run along its rows and columns.
fn read_upright(
    view: &RgbImage,
    palette: &Palette,
    to_picture: Homography,
    framing: Framing,
    trace: &mut Trace,
) -> Option<Sighting> {
    let shades = view.pixels().map(|pixel| (255.0 * palette.shade(pixel.0)) as u8).collect();
    let lattice = Lattice::fit(&GrayImage::from_raw(view.width(), view.height(), shades)?)?;
    trace.stage("tile-lattice", || lattice.draw_on(view.clone()));
    let tiles = Tiles::sample(&lattice, view.dimensions(), |x, y| palette.tone(view.get_pixel(x, y).0));
    trace.stage("tiles", || tiles.draw());
    let (extent, wall) = find_maze(&tiles)?;
    let is_framed = match framing {
        // What is not crisp may be a photo, where paper and table make false borders.
        Framing::Drawing => palette.crisp || border::is_walled(&tiles, &extent, wall),
        Framing::Outlined { wall: outlined } => {
            wall == outlined
                && border::is_walled(&tiles, &extent, wall)
                && photo::outlined(&lattice, view.dimensions())? == extent
        }
    };
    let tiles = tiles.crop(&extent);
    if !is_framed || tiles.first_unclear().is_some() {
        return None;
    }
    let [left, right] = [extent.cols.start, extent.cols.end].map(|col| lattice.columns[col as usize]);
    let [top, bottom] = [extent.rows.start, extent.rows.end].map(|row| lattice.rows[row as usize]);
    let corners = Quad::rectangle(right - left, bottom - top).map(|at| to_picture.apply(at + Point::new(left, top)));
    let placement = Placement::flat(tiles.rows, tiles.cols, corners)?;
    Some(sighting(tiles, wall, placement))
}

/// Where the maze lies among the tiles, and the tone of its walls.
fn find_maze(tiles: &Tiles) -> Option<(Extent, u8)> {
    if let Some(Border { wall, extent, .. }) = Border::find(tiles)
        && Texture::of(tiles, &extent, wall).is_maze()
    {
        return Some((extent, wall));
    }
    // Without a border, the walls fall into pieces and the road stays whole.
    let textures = [tone::DARK, tone::LIGHT].map(|wall| (Texture::of(tiles, &tiles.whole(), wall), wall));
    let (texture, wall) = textures.into_iter().min_by(|a, b| a.0.euler.total_cmp(&b.0.euler))?;
    let has_margin =
        Side::ALL.into_iter().filter(|&side| tiles.whole().edge(side).all(|cell| tiles.at(cell) != wall)).count() > 2;
    (texture.is_maze_without_border() && !has_margin).then(|| (tiles.whole(), wall))
}

fn sighting(mut tiles: Tiles, wall: u8, placement: Placement) -> Sighting {
    let clues = ends::clues(&tiles, wall);
    tiles.tones.iter_mut().for_each(|tile| *tile = if *tile == wall { SOLID } else { 0 });
    let maze = Maze::from_cells(Kind::Block, tiles.rows, tiles.cols, tiles.tones);
    Sighting { maze, placement, clues, corridor_cells: 1.0, confidence: 1.0, doubtful: Vec::new() }
}
