//! A photographed block maze, straightened and evenly lit.

use image::RgbImage;

use super::probe::{Pixels, Probe};
use crate::Error;
use crate::geometry::{Homography, Point, Quad};
use crate::vision::blur::blur;
use crate::vision::grayscale::{Channel, grayscale};
use crate::vision::morphology::close;
use crate::vision::planes::Planes;
use crate::vision::survey::Survey;
use crate::vision::view::view;

/// Within this many tiles of any point there is a light tile.
const LIGHT_REACH: u32 = 2;
/// A cell is a tile of road and one of wall.
const CELL_PX: f32 = 20.0;
/// Kept round the outline, so that the border's outer edge shows.
const MARGIN_CELLS: f32 = 0.8;

pub struct Straightened {
    pub view: RgbImage,
    pub to_picture: Homography,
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
