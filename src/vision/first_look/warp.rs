//! The perspective warp: an outline's contents, seen from straight above.

use image::GrayImage;

use crate::geometry::{Homography, Point, Quad};
use crate::raster::warp;

/// The outline is rough, so this much is kept on every side.
const MARGIN_PX: f32 = 4.0;

pub struct Straightened {
    pub ink: GrayImage,
    /// Where the outline's sides lie, along x and along y.
    pub inside: [(f32, f32); 2],
    pub to_picture: Homography,
}

/// Straightens `ink`, that of a picture shrunk `scale` times, at about its own resolution.
pub fn straighten(ink: &GrayImage, scale: f32, outline: Quad) -> Option<Straightened> {
    let (width, height) = outline.size();
    if width.max(height) > 1.6 * ink.width().max(ink.height()) as f32 {
        return None;
    }
    let placed = Quad::rectangle(width, height).map(|corner| corner + Point::new(MARGIN_PX, MARGIN_PX));
    let to_picture = Homography::between(placed, outline.map(|corner| corner * scale))?;
    let size = ((width + 2.0 * MARGIN_PX) as u32, (height + 2.0 * MARGIN_PX) as u32);
    let ink = warp(ink, size, 0, |point| to_picture.apply(point) * (1.0 / scale));
    Some(Straightened { ink, inside: [width, height].map(|side| (MARGIN_PX, MARGIN_PX + side)), to_picture })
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
