//! Mazes that stand only a corridor apart look like one to the finder. Their ink parts them.

use image::GrayImage;

use super::grayscale::{Channel, grayscale};
use super::morphology::close;
use super::pieces::{Piece, Pieces};
use super::regions::Region;
use super::survey::Bounds;
use super::threshold::{darkness, mask};
use super::view::view;
use crate::Error;
use crate::geometry::{Homography, Point, Quad};
use crate::picture::Picture;

/// The view has this many pixels a cell, unless that makes it larger than this.
const CELL_PX: f32 = 12.0;
const LARGEST_PX: f32 = 1400.0;
/// The outline is rough, so this many cells are kept round it.
const MARGIN_CELLS: f32 = 1.5;
const INK: u8 = 48;
const SMALLEST_CELLS: f32 = 2.3;
/// Each side of a part is wall for this share of its length, but for one opening.
const WALLED_SHARE: f32 = 0.85;
/// The parts take up at least this share of the region.
const LEAST_SHARE: f32 = 0.4;

/// The region itself, unless it holds several boxes with a border each.
pub fn parts(picture: &Picture, region: Region) -> Result<Vec<Region>, Error> {
    let cell_px = CELL_PX.min(LARGEST_PX / region.cells.x.max(region.cells.y));
    let (size, margin) = (region.cells * cell_px, Point::new(MARGIN_CELLS, MARGIN_CELLS) * cell_px);
    let placed = Quad::rectangle(size.x, size.y).map(|corner| corner + margin);
    let has_room = region.cells.x.max(region.cells.y) > 2.0 * SMALLEST_CELLS;
    let Some(to_picture) = Homography::between(placed, region.outline).filter(|_| has_room) else {
        return Ok(vec![region]);
    };
    let whole = size + margin * 2.0;
    let pixels = view(picture, (whole.x as u32 + 1, whole.y as u32 + 1), |px| to_picture.apply(px))?;
    for channel in [Channel::Dark, Channel::Light] {
        let gray = grayscale(&pixels, channel);
        let ink = mask(&darkness(&gray, &close(&gray, cell_px as u32 / 2 + 1)), |ink| ink > INK);
        let mut boxes = groups(&Pieces::of(&ink), cell_px);
        boxes.retain(|group| is_walled(group, &ink, cell_px));
        let area: u32 = boxes.iter().map(|group| group.width() * group.height()).sum();
        if boxes.len() > 1 && area as f32 > LEAST_SHARE * size.x * size.y {
            let part = |group: &Piece| {
                let (corner, size) = (
                    Point::new(group.left as f32 + 1.0, group.top as f32 + 1.0),
                    Point::new(group.width() as f32 - 2.0, group.height() as f32 - 2.0),
                );
                let outline = Quad::rectangle(size.x, size.y).map(|at| to_picture.apply(at + corner));
                Region { outline, cells: size * (1.0 / cell_px), bounds: Bounds::Fixed }
            };
            return Ok(boxes.iter().map(part).filter(|part| part.outline.is_convex()).collect());
        }
    }
    Ok(vec![region])
}

/// The large pieces, with those whose boxes overlap taken as one.
fn groups(pieces: &Pieces, cell_px: f32) -> Vec<Piece> {
    let overlap = |a: &Piece, b: &Piece| a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    let mut groups: Vec<Piece> = Vec::new();
    for piece in pieces.all.iter().filter(|piece| piece.span() as f32 > SMALLEST_CELLS * cell_px) {
        let mut group = *piece;
        while let Some(index) = groups.iter().position(|other| overlap(&group, other)) {
            group = group.joined(&groups.swap_remove(index));
        }
        groups.push(group);
    }
    groups.retain(|group| group.width().min(group.height()) as f32 > SMALLEST_CELLS * cell_px);
    groups
}

fn is_walled(group: &Piece, ink: &GrayImage, cell_px: f32) -> bool {
    let depth = (0.6 * cell_px) as u32 + 1;
    let is_mostly = |along: std::ops::Range<u32>, is_ink: &dyn Fn(u32, u32) -> bool| {
        let inked = along.clone().filter(|&at| (0..depth).any(|inwards| is_ink(at, inwards))).count();
        inked as f32 + cell_px >= WALLED_SHARE * along.len() as f32
    };
    let Piece { left, top, right, bottom, .. } = *group;
    is_mostly(left..right, &|x, inwards| ink[(x, top + inwards)][0] != 0)
        && is_mostly(left..right, &|x, inwards| ink[(x, bottom - 1 - inwards)][0] != 0)
        && is_mostly(top..bottom, &|y, inwards| ink[(left + inwards, y)][0] != 0)
        && is_mostly(top..bottom, &|y, inwards| ink[(right - 1 - inwards, y)][0] != 0)
}
