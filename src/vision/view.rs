//! A part of the picture, resampled for a network. Training takes its samples the same way.

use image::RgbImage;

use super::planes::scale_of;
use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::raster::{halve, warp};

/// What lies outside the picture.
const FLAT_GREY: u8 = 128;
/// Samples further apart than this many pixels would step over hairlines.
const LONGEST_STEP_PX: f32 = 1.25;

/// A picture of this size, whose point `p` shows `to_picture(p)`.
pub fn view(picture: &Picture, size: (u32, u32), to_picture: impl Fn(Point) -> Point) -> Result<RgbImage, Error> {
    let middle = Point::new(size.0 as f32, size.1 as f32) * 0.5;
    let step = |aside: Point| to_picture(middle + aside).distance(to_picture(middle - aside)) / (2.0 * aside.length());
    let step_px = step(Point::new(8.0, 0.0)).max(step(Point::new(0.0, 8.0)));
    if step_px <= LONGEST_STEP_PX {
        return Ok(warp(picture.view(0)?, size, FLAT_GREY, to_picture));
    }
    let level = ((step_px / 2.0 / LONGEST_STEP_PX).log2().ceil() as u32).min(picture.level_for(1));
    let to_level = |point: Point| to_picture(point * 0.5) * (1.0 / scale_of(level));
    Ok(halve(&warp(picture.view(level)?, (2 * size.0, 2 * size.1), FLAT_GREY, to_level)))
}
