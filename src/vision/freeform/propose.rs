//! The sheets worth reading in a picture, each at the scale that suits it.

use image::GrayImage;

use super::locate::{self, Hull};
use super::sheet::{Ground, Sheet, denoised};
use super::window::Window;
use crate::Error;
use crate::vision::Trace;
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::darkness;

/// Corridors are read at this width. Thin walls and pen gaps blur below it, and more costs time for nothing.
const CORRIDOR_PX: std::ops::Range<f32> = 10.0..40.0;
/// A picture is enlarged past its own size only for corridors narrower than this.
const ENLARGED_BELOW_PX: f32 = 7.5;
/// Walls thinner than this would fade if the picture were halved again.
const THIN_WALL_PX: f32 = 4.0;
const MOST_SHEET_PIXELS: u64 = 16_000_000;
/// The paper is looked for within these shares of the picture's side: past the thickest wall, and past a pen stroke only.
const PAPER_REACHES: [u32; 2] = [16, 90];
/// This much of a solid ground is kept round the paths, as their outer wall.
const GROUND_KEPT_PX: f32 = 8.0;

/// The picture in one polarity.
pub struct Look<'a> {
    planes: &'a Planes<'a>,
    pub channel: Channel,
    ground: Ground,
    inks: [GrayImage; 2],
}

impl<'a> Look<'a> {
    pub fn at(planes: &'a Planes<'a>, channel: Channel, ground: Ground, trace: &mut Trace) -> Result<Self, Error> {
        let gray = planes.gray(planes.colour_level, channel)?;
        let (smooth, side) = (blur(&gray), gray.width().max(gray.height()));
        let inks = PAPER_REACHES
            .map(|reach| darkness(denoised(&gray, &smooth), &ground.paper(&smooth, (side / reach).max(2))));
        trace.stage("free-ink", || inks[0].clone());
        Ok(Self { planes, channel, ground, inks })
    }

    /// The likeliest first, in the picture's pixels, each with the ink that it was found in.
    pub fn hulls(&self) -> Vec<(Hull, &GrayImage)> {
        locate::hulls(&self.inks).into_iter().map(|(hull, ink)| (self.at_full_size(hull), ink)).collect()
    }

    /// Paths on a solid ground show as ink in the other polarity, and fill much of their hull.
    pub fn paths_on_a_ground(&self) -> Option<Hull> {
        locate::filled_hull(&self.inks[0]).map(|hull| self.at_full_size(hull.grown(GROUND_KEPT_PX)))
    }

    pub fn ink(&self) -> &GrayImage {
        &self.inks[0]
    }

    fn at_full_size(&self, hull: Hull) -> Hull {
        Hull(hull.0.into_iter().map(|corner| corner * scale_of(self.planes.colour_level)).collect())
    }

    /// The sheet at the scale that brings its corridors to `CORRIDOR_PX`.
    pub fn sheet(&self, hull: &Hull, ink: &GrayImage) -> Result<Option<Sheet>, Error> {
        let Some(rough) = Sheet::rough(ink, self.planes.colour_level, hull, self.ground) else { return Ok(None) };
        let mut scale = rough.window.scale;
        let (corridor_px, wall_px) = (rough.corridor_px() * scale, rough.measures.wall_px * scale);
        while corridor_px / scale >= CORRIDOR_PX.end && wall_px / scale >= THIN_WALL_PX {
            scale *= 2.0;
        }
        while corridor_px / scale < if scale > 1.0 { CORRIDOR_PX.start } else { ENLARGED_BELOW_PX }
            && scale >= 1.0
            && Window::round(hull, scale / 2.0, 0.0).pixels() <= MOST_SHEET_PIXELS
        {
            scale /= 2.0;
        }
        rough.refined(self.planes, self.channel, hull, scale)
    }
}
