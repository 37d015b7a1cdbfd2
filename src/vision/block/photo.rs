//! A photographed block maze, straightened and evenly lit.

use image::RgbImage;

use super::probe::{Pixels, Probe};
use crate::Error;
use crate::geometry::{Homography, Point, Quad};
use crate::maze::{Cell, Side};
use crate::vision::Sighting;
use crate::vision::blur::blur;
use crate::vision::grayscale::{Channel, grayscale};
use crate::vision::morphology::close;
use crate::vision::planes::Planes;
use crate::vision::quantile::quantile;
use crate::vision::survey::Survey;
use crate::vision::view::view;

/// Within this many tiles of any point there is a light tile.
const LIGHT_REACH: u32 = 2;
/// A cell is a tile of road and one of wall.
const CELL_PX: f32 = 20.0;
/// Kept round the outline, so that the border's outer edge shows.
const MARGIN_CELLS: f32 = 0.8;

const SAMPLED_CELLS: u32 = 10;
const TILE_SHARE: std::ops::Range<f32> = 0.445..0.6;
/// A broad pen's lines differ in width by this share of a cell, and tiles do not.
const PEN_SPREAD: f32 = 0.07;

pub struct Straightened {
    pub view: RgbImage,
    pub to_picture: Homography,
}

/// Whether a grid's walls are as thick as its corridors, going by the cells in its top-left corner.
pub fn has_even_widths(planes: &Planes, Sighting { maze, placement, .. }: &Sighting) -> Result<bool, Error> {
    let size = (maze.cols().min(SAMPLED_CELLS) * CELL_PX as u32, maze.rows().min(SAMPLED_CELLS) * CELL_PX as u32);
    let gray = grayscale(&view(planes.picture, size, |px| placement.to_picture(px * (1.0 / CELL_PX)))?, Channel::Dark);
    let cell_px = CELL_PX as u32;
    // From a cell's middle through its left wall to the next middle, the wall takes half of the way if it is a tile.
    let wall_share = |cell: Cell| {
        let shade = |x: u32| f32::from(gray[(x, cell.row * cell_px + cell_px / 2)][0]);
        let (line, floor) = (cell.col * cell_px, shade(cell.col * cell_px + cell_px / 2));
        let across = (line - cell_px / 2..line + cell_px / 2).map(|x| (shade(x) - floor) / (shade(line) - floor));
        let has_one_floor = across.clone().next().is_some_and(|share| share.abs() < 0.3);
        across.map(|share| share.clamp(0.0, 1.0)).sum::<f32>() * f32::from(has_one_floor) / CELL_PX
    };
    let is_sampled = |cell: &Cell| cell.row < SAMPLED_CELLS && (1..SAMPLED_CELLS).contains(&cell.col);
    let walled = maze.all_cells().filter(is_sampled).filter(|&cell| maze.has_wall(cell, Side::Left));
    let shares: Vec<f32> = walled.map(wall_share).collect();
    let [thinner, usual, thicker] = [0.15, 0.35, 0.7].map(|share| quantile(shares.iter().copied(), share));
    Ok(TILE_SHARE.contains(&usual) && thicker - thinner < PEN_SPREAD)
}

/// None where the walls are far thinner than the corridors.
pub fn straighten(planes: &Planes, survey: &Survey) -> Result<Option<Straightened>, Error> {
    let cell_px = CELL_PX.min(survey.pitch_px());
    let (size, margin) = (survey.region.cells * cell_px, Point::new(MARGIN_CELLS, MARGIN_CELLS) * cell_px);
    let placed = Quad::rectangle(size.x, size.y).map(|corner| corner + margin);
    let Some(to_picture) = Homography::between(placed, survey.region.outline) else { return Ok(None) };
    let size = size + margin * 2.0;
    let mut view = view(planes.picture, (size.x as u32 + 1, size.y as u32 + 1), |point| to_picture.apply(point))?;
    // Light falls alike on both tones, so the lighter one shows it, whichever is wall.
    let Some(probe) = Probe::of(Pixels::Rgb(&view)).filter(Probe::has_thick_walls) else { return Ok(None) };
    let light = close(&blur(&grayscale(&view, Channel::Dark)), LIGHT_REACH * probe.wider_px() as u32);
    let gains: [u32; 256] = std::array::from_fn(|light| (220 << 8) / (light as u32 + 8));
    for (pixel, &light) in view.as_chunks_mut::<3>().0.iter_mut().zip(light.iter()) {
        *pixel = pixel.map(|value| ((u32::from(value) * gains[usize::from(light)]) >> 8).min(255) as u8);
    }
    Ok(Some(Straightened { view, to_picture }))
}
