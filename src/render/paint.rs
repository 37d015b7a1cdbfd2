//! Shapes onto pixels.

use image::RgbImage;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Stroke, Transform};

use super::Colour;
use super::drawing::Rectangle;
use super::overlay::{Figure, Overlay, Spot, line_pieces};
use crate::geometry::Point;

/// A line is drawn this many points at a time, so that the work follows its length and not the picture's area.
const POINTS_A_STROKE: usize = 48;

pub fn overlay(picture: &mut RgbImage, overlay: &Overlay) {
    overlay.edge().iter().chain([overlay]).for_each(|layer| blend(picture, layer));
}

fn blend(picture: &mut RgbImage, overlay: &Overlay) {
    cover(overlay, picture.dimensions(), |x, y, colour, share| {
        let share = u16::from(share);
        for (under, over) in picture.get_pixel_mut(x, y).0.iter_mut().zip(colour) {
            *under = ((u16::from(*under) * (255 - share) + u16::from(over) * share) / 255) as u8;
        }
    });
}

pub fn fill(picture: &mut RgbImage, [left, top, right, bottom]: Rectangle, colour: Colour) {
    let width = picture.width();
    let (pixels, _) = picture.as_chunks_mut::<3>();
    for row in (top..bottom).map(|y| y as usize * width as usize) {
        pixels[row + left as usize..row + right as usize].fill(colour);
    }
}

/// Tells of each pixel that the overlay touches: in what colour, and how much of it out of 255.
pub fn cover(overlay: &Overlay, size: (u32, u32), mut touch: impl FnMut(u32, u32, Colour, u8)) {
    for piece in line_pieces(&overlay.line, POINTS_A_STROKE) {
        cover_line(piece, overlay.line_width, size, |x, y, share| touch(x, y, overlay.colour, share));
    }
    for spot in overlay.spots() {
        cover_spot(spot, size, |x, y, share| touch(x, y, spot.colour, share));
    }
}

fn cover_spot(spot: &Spot, (width, height): (u32, u32), mut touch: impl FnMut(u32, u32, u8)) {
    let around = |at: f32, limit: u32| (at - spot.radius) as u32..((at + spot.radius).ceil() as u32).min(limit);
    for y in around(spot.centre.y, height) {
        for x in around(spot.centre.x, width) {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - spot.centre;
            let distance = match spot.figure {
                Figure::Disc => offset.length(),
                Figure::Square => offset.x.abs().max(offset.y.abs()),
            };
            touch(x, y, (255.0 * (spot.radius + 0.5 - distance)) as u8);
        }
    }
}

fn cover_line(line: &[Point], width: f32, size: (u32, u32), mut touch: impl FnMut(u32, u32, u8)) -> Option<()> {
    let mut path = PathBuilder::new();
    path.move_to(line[0].x, line[0].y);
    line[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    let outline = path.finish()?.stroke(&pen, 1.0)?;
    let whole = tiny_skia::IntRect::from_xywh(0, 0, size.0, size.1)?;
    let area = outline.bounds().outset(1.0, 1.0)?.round_out()?.intersect(&whole)?;
    let mut mask = Mask::new(area.width(), area.height())?;
    mask.fill_path(&outline, FillRule::Winding, true, Transform::from_translate(-area.x() as f32, -area.y() as f32));
    for (y, row) in (area.y() as u32..).zip(mask.data().chunks_exact(area.width() as usize)) {
        for (x, &share) in (area.x() as u32..).zip(row).filter(|&(_, &share)| share > 0) {
            touch(x, y, share);
        }
    }
    Some(())
}
