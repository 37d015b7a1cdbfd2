//! What hides a part of a maze: the picture's edge, a thumb, or glare. What is left may still look like a whole maze.

use image::RgbImage;

use super::levels::MIDDLE_INK;
use super::outside::Outside;
use super::road::Road;
use super::sheet::{Ground, Sheet};
use super::tints::Paper;
use crate::geometry::Point;
use crate::vision::morphology::erode;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::quantile::quantile;
use crate::vision::threshold::mask;

/// A mouth this many corridors from the picture's edge is a corridor that runs out of it.
const AT_EDGE: f32 = 0.7;
/// Rooms are suspect only in a regular maze this long.
const REGULAR_LENGTH: f32 = 45.0;
/// A junction is up to 1.4 times as wide as the corridors; a place this much wider has lost walls, or is a room.
const ROOM_WIDTH: f32 = 1.7;
/// A room that differs this much from the rest of the road, in brightness or tint, is not paper. Glare on white paper
/// differs little; but a room in the middle is so common that only a clear difference counts there.
const UNLIKE_PAPER: f32 = 4.0;
const UNLIKE_PAPER_IN_THE_MIDDLE: f32 = 25.0;
const MIDDLE_SHARE: f32 = 0.08;
/// Solid ink this many corridors wide is no wall.
const BLOT_WIDTH: f32 = 1.0;

/// Whether more corridors run out of the picture than the maze has ends. With `ends_given`, wide ones count only once.
pub fn is_cut_off(sheet: &Sheet, road: &Road, (width, height): (u32, u32), ends_given: bool) -> bool {
    let reach_px = AT_EDGE * sheet.corridor_px() * sheet.window.scale;
    let cut = road.mouths.iter().filter(|mouth| {
        let Point { x, y } = sheet.window.to_picture().apply(sheet.point_at(mouth.pixel));
        x.min(y).min(width as f32 - x).min(height as f32 - y) < reach_px
    });
    match ends_given {
        true => cut.count() > 4,
        false => cut.map(|mouth| (mouth.width_px / sheet.corridor_px()).floor().max(1.0)).sum::<f32>() > 2.0,
    }
}

/// The wide places of a regular maze whose colour is not the road's: glare, or something pale that lies on it.
pub fn blanks(sheet: &Sheet, road: &Road, colour: &RgbImage) -> Vec<Piece> {
    if road.length(sheet) < REGULAR_LENGTH || !road.is_regular() {
        return Vec::new();
    }
    let mut rooms = road.clearance.beyond(ROOM_WIDTH * road.widths_px[1].max(sheet.corridor_px()) / 2.0);
    rooms.iter_mut().zip(road.mask.iter()).for_each(|(room, &road)| *room &= road);
    let rooms = Pieces::of(&rooms);
    if rooms.all.is_empty() {
        return Vec::new();
    }
    let on_road =
        || colour.pixels().zip(road.mask.iter()).step_by(13).filter(|(_, road)| **road != 0).map(|(pixel, _)| pixel.0);
    let brightness = |pixel: [u8; 3]| pixel.iter().map(|&channel| f32::from(channel)).sum::<f32>() / 3.0;
    let (paper, usual) = (Paper::of(on_road()), quantile(on_road().map(brightness), 0.5));
    let mut unlike = vec![0; rooms.all.len()];
    for run in &rooms.runs {
        let pixel = colour[((run.from + run.to) / 2, run.y)].0;
        let off_centre = rooms.all[run.piece as usize].centre().distance(road.bounds.centre());
        let limit = if off_centre < MIDDLE_SHARE * road.bounds.span() as f32 {
            UNLIKE_PAPER_IN_THE_MIDDLE
        } else {
            UNLIKE_PAPER
        };
        unlike[run.piece as usize] +=
            u32::from((brightness(pixel) - usual).abs().max(paper.tint(pixel).length()) > limit);
    }
    rooms.all.iter().zip(unlike).filter(|&(room, unlike)| 2 * unlike > room.runs).map(|(&room, _)| room).collect()
}

/// The middle of a blank that a walk passes through, other than at its ends, where a room may well be painted.
pub fn blank_crossed(walk: &[Point], blanks: &[Piece], corridor_px: f32, ends: &[Point]) -> Option<Point> {
    let touches = |room: &Piece, at: &Point| {
        let aside = |at: f32, from: u32, to: u32| (from as f32 - at).max(at - to as f32).max(0.0);
        aside(at.x, room.left, room.right).hypot(aside(at.y, room.top, room.bottom)) < ROOM_WIDTH * corridor_px
    };
    blanks
        .iter()
        .find(|room| walk.iter().any(|at| touches(room, at)) && !ends.iter().any(|end| touches(room, end)))
        .map(Piece::centre)
}

/// Whether something dark and solid lies on the outer wall, where it may hide an opening or block a corridor.
pub fn has_blot_on_rim(sheet: &Sheet, outside: &Outside) -> bool {
    let radius_px = (BLOT_WIDTH * sheet.corridor_px() / 2.0).max(sheet.measures.wall_px);
    let level = sheet.measures.level(MIDDLE_INK);
    let cores = Pieces::of(&erode(&mask(&sheet.ink, |ink| ink >= level), radius_px as u32));
    let is_on_rim = |core: &Piece| {
        let reach_px = core.span() as f32 / 2.0 + 2.0 * radius_px;
        outside.rim.iter().any(|&pixel| sheet.point_at(pixel).distance(core.centre()) < reach_px)
    };
    sheet.ground == Ground::Paper && cores.all.iter().any(is_on_rim)
}
