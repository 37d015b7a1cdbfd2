//! The perspective warp: an outline's contents, seen from straight above.

use image::GrayImage;

use crate::geometry::{Homography, Point, Quad};
use crate::raster::warp;
use crate::vision::morphology::close;
use crate::vision::threshold::darkness;

/// The outline is rough, so this share of its size is kept on every side.
const MARGIN_SHARE: f32 = 0.08;

const MOST_MARGIN_PX: f32 = 48.0;

pub struct Straightened {
    pub ink: GrayImage,
    /// Where the outline's sides lie, along x and along y.
    pub inside: [(f32, f32); 2],
    pub to_picture: Homography,
    pub widest_stroke_px: f32,
}

impl Straightened {
    /// The outline, in the picture.
    pub fn outline(&self) -> Quad {
        let [(left, right), (top, bottom)] = self.inside;
        Quad::rectangle(right - left, bottom - top).map(|corner| self.to_picture.apply(corner + Point::new(left, top)))
    }
}

/// Straightens `gray`, a picture shrunk `scale` times, at about its own resolution, and finds its ink.
/// The outline and the width up to which strokes count as ink are at full size.
pub fn straighten(gray: &GrayImage, scale: f32, outline: Quad, widest_stroke_px: f32) -> Option<Straightened> {
    let (width, height) = outline.size();
    let sides = [width / scale, height / scale];
    if sides[0].max(sides[1]) > 1.6 * gray.width().max(gray.height()) as f32 {
        return None;
    }
    let margin = |side: f32| (side * MARGIN_SHARE).ceil().min(MOST_MARGIN_PX) + 2.0;
    let inside = sides.map(|side| (margin(side), margin(side) + side));
    let placed = Quad::rectangle(sides[0], sides[1]).map(|corner| corner + Point::new(inside[0].0, inside[1].0));
    let to_picture = Homography::between(placed, outline)?;
    let [width, height] = inside.map(|(from, to)| (from + to) as u32);
    let gray = warp(gray, (width, height), u8::MAX, |point| to_picture.apply(point) * (1.0 / scale));
    let radius = (widest_stroke_px / scale / 2.0).max(2.0) as u32;
    Some(Straightened {
        ink: darkness(&gray, &close(&gray, radius)),
        inside,
        to_picture,
        widest_stroke_px: (2 * radius + 1) as f32,
    })
}

/// Rows for columns, so that one loop serves both axes.
pub fn transposed(gray: &GrayImage) -> GrayImage {
    const BAND: usize = 16;
    let (width, height) = (gray.width() as usize, gray.height() as usize);
    let mut out = GrayImage::new(gray.height(), gray.width());
    for (band, rows) in gray.chunks(BAND * width.max(1)).enumerate() {
        for (x, column) in out.chunks_exact_mut(height).enumerate() {
            for (out, row) in column[band * BAND..].iter_mut().zip(rows.chunks_exact(width)) {
                *out = row[x];
            }
        }
    }
    out
}
