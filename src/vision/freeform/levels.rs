//! How dark the walls are, how thick, and how far apart.

use image::GrayImage;
use imageproc::contrast::otsu_level;

use super::field::Distances;
use crate::vision::pieces::Pieces;
use crate::vision::quantile::quantile;
use crate::vision::threshold::mask;

/// Where between the road's level and the walls' the ink is cut for measuring.
pub const MIDDLE_INK: f32 = 0.4;

/// Passages this much narrower than the wider ones are the insides of walls drawn in outline.
pub const HOLLOW_SHARE: f32 = 0.45;
const NARROWEST_PX: f32 = 2.0;
/// Pencil on grey paper is still twice this.
const LEAST_CONTRAST: f32 = 22.0;

/// What the ink of a region is like.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    pub road_level: f32,
    pub wall_level: f32,
    pub corridor_px: f32,
    pub wall_px: f32,
    /// The share of the region that is ink.
    pub ink_share: f32,
}

impl Measures {
    /// The ink level at this share of the way from road to wall.
    pub fn level(&self, share: f32) -> u8 {
        (self.road_level + share * (self.wall_level - self.road_level)).ceil() as u8
    }

    /// Nothing where the ink is a solid patch or a texture.
    pub fn of(ink: &GrayImage, region: &GrayImage, most_ink: f32) -> Option<Self> {
        let within: Vec<u8> =
            ink.iter().zip(region.iter()).step_by(7).filter(|pair| *pair.1 != 0).map(|pair| *pair.0).collect();
        let split = otsu_of(within.clone());
        let road_level = quantile(within.iter().copied().filter(|&ink| ink <= split).map(f32::from), 0.5);
        // Each stroke counts once, by its darkest point, so that a heavy outline does not drown thin walls.
        let rows = ink.chunks_exact(ink.width() as usize).step_by(3);
        let strokes =
            rows.flat_map(|row| row.split(|&ink| ink <= split)).filter_map(|stroke| stroke.iter().copied().max());
        let wall_level = quantile(strokes.map(f32::from), 0.5);
        let mut measures = Self { road_level, wall_level, corridor_px: 0.0, wall_px: 0.0, ink_share: 0.0 };

        let level = measures.level(MIDDLE_INK);
        measures.ink_share = within.iter().filter(|&&ink| ink >= level).count() as f32 / within.len() as f32;
        if measures.ink_share > most_ink || wall_level - road_level < LEAST_CONTRAST {
            return None;
        }
        let pieces = Pieces::of(&mask(ink, |ink| ink >= level));
        let longest = pieces.all.iter().map(|piece| piece.span()).max()?;
        let clearance = Distances::from(&pieces, ink.dimensions(), |i| pieces.all[i].span() >= (longest / 20).max(4));
        let ridge = clearance.ridge_px(region);
        let narrowest = HOLLOW_SHARE * quantile(ridge.iter().copied(), 0.75);
        measures.corridor_px = 2.0 * quantile(ridge.into_iter().filter(|&px| px >= narrowest), 0.5) - 0.5;
        measures.wall_px = 1.3 * quantile(pieces.runs.iter().step_by(3).map(|run| (run.to - run.from) as f32), 0.5);
        (measures.corridor_px >= NARROWEST_PX).then_some(measures)
    }
}

/// The level that best parts the samples into two groups.
fn otsu_of(samples: Vec<u8>) -> u8 {
    GrayImage::from_raw(samples.len() as u32, 1, samples).map_or(0, |row| otsu_level(&row))
}
