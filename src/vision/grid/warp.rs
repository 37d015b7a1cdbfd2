//! The perspective warp: an outline's contents, seen from straight above.

use image::GrayImage;

use crate::geometry::{Homography, Point, Quad};
use crate::raster::warp;

/// The outline is rough, so this share of its size is kept on every side.
const MARGIN_SHARE: f32 = 0.08;

pub struct Straightened {
    pub ink: GrayImage,
    /// Where the outline's sides lie, along x and along y.
    pub inside: [(f32, f32); 2],
    pub to_picture: Homography,
}

/// Straightens `ink`, a picture shrunk `scale` times, at about its own resolution. `outline` is at full size.
pub fn straighten(ink: &GrayImage, scale: f32, outline: Quad) -> Option<Straightened> {
    let (width, height) = outline.size();
    // Neither axis is sampled much more coarsely than the other, however steep the tilt.
    let sides = [width.max(0.5 * height), height.max(0.5 * width)].map(|side| side / scale);
    if sides[0].max(sides[1]) > 2.0 * ink.width().max(ink.height()) as f32 {
        return None;
    }
    let inside =
        sides.map(|side| ((side * MARGIN_SHARE).ceil() + 2.0, side)).map(|(margin, side)| (margin, margin + side));
    let placed = Quad::rectangle(sides[0], sides[1]).map(|corner| corner + Point::new(inside[0].0, inside[1].0));
    let to_picture = Homography::between(placed, outline)?;
    let [width, height] = inside.map(|(from, to)| (from + to) as u32);
    let ink = warp(ink, (width, height), 0, |point| to_picture.apply(point) * (1.0 / scale));
    Some(Straightened { ink, inside, to_picture })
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
