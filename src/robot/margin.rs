//! To shut the pen's slips, the reader makes a free-form maze's walls thicker. The picture tells by how much.

use std::f32::consts::TAU;

use crate::geometry::Point;
use crate::maze::Side;
use crate::picture::Picture;
use crate::vision::Sighting;

const SAMPLES: usize = 200;
const RAYS: u8 = 12;
const STEP_CELLS: f32 = 0.25;
/// The reader adds no more than this many corridors, and so many tiles for a blurred edge.
const MOST: f32 = 0.09;
const BLUR_CELLS: f32 = 2.0;
/// A wall differs from the road by this much in some channel.
const LEAST_CONTRAST: u8 = 24;

/// How far most walls lie behind their tiles at least. It is 0 where the picture does not show it.
pub fn margin_cells(Sighting { maze, placement, corridor_cells, .. }: &Sighting, picture: &Picture) -> f32 {
    let level = placement.centre_of(0, 0).distance(placement.centre_of(0, 1)).max(1.0).log2().round() as u32;
    let Ok(view) = picture.view(level) else { return 0.0 };
    let colour = |cells: Point| {
        let px = placement.to_picture(cells) * 0.5f32.powi(level as i32);
        view[((px.x as u32).min(view.width() - 1), (px.y as u32).min(view.height() - 1))].0
    };
    let most = MOST * corridor_cells + BLUR_CELLS;
    // From the road's last tile to where the picture is halfway to the wall's own colour.
    let margin_at = |tile: Point| {
        let road = colour(tile);
        let contrast = |at: Point| (0..3).map(|i| colour(at)[i].abs_diff(road[i])).max().unwrap_or(0);
        let ways =
            (0..RAYS).map(|ray| (f32::from(ray) * TAU / f32::from(RAYS)).sin_cos()).map(|(y, x)| Point::new(x, y));
        let ring = |step: usize| ways.clone().map(|way| contrast(tile + way * (step as f32 * STEP_CELLS))).max();
        let rings: Vec<u8> = (0..((most + BLUR_CELLS) / STEP_CELLS) as usize).filter_map(ring).collect();
        let wall = rings.iter().copied().max().filter(|&wall| wall >= LEAST_CONTRAST)?;
        Some((rings.iter().position(|&ring| ring >= wall / 2)? as f32 - 1.0) * STEP_CELLS - 0.5)
    };
    let is_last = |cell| !maze.is_solid(cell) && Side::ALL.iter().any(|&side| maze.step(cell, side).is_none());
    let edge: Vec<_> = maze.all_cells().step_by(7).filter(|&cell| is_last(cell)).collect();
    let sampled = edge.iter().step_by(1 + edge.len() / SAMPLES);
    let mut margins: Vec<f32> = sampled.map(|cell| margin_at(cell.centre()).unwrap_or(0.0)).collect();
    margins.sort_by(f32::total_cmp);
    margins.get(margins.len() / 5).map_or(0.0, |margin| margin.clamp(0.0, most))
}
