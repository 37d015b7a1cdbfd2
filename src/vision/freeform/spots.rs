//! Coloured markers, which are ends and not walls.

use image::RgbImage;

use super::levels::{MIDDLE_INK, quantile};
use super::outside::Outside;
use super::sheet::Sheet;
use crate::geometry::Point;
use crate::vision::markers::{Paper, Spot, coloured_spots};
use crate::vision::pieces::{Piece, Pieces};

/// A marker's size, in corridors.
const SPAN: std::ops::RangeInclusive<f32> = 0.2..=2.5;
/// A dot, a square or an arrow fills at least this share of its box, and is not much longer than wide.
const LEAST_FILL: f32 = 0.3;
const MOST_STRETCH: f32 = 3.0;
/// A marker outside the maze lies within this many corridors of it.
const OUTSIDE_REACH: f32 = 2.0;
/// A dot or a letter without colour must be less like a short wall.
const DOT_SPAN: std::ops::RangeInclusive<f32> = 0.3..=1.1;
const DOT_STRETCH: f32 = 1.8;
/// A ball, a robot or a patch at a given end covers this share of a disc round it with ink fainter than a wall.
const OBJECT_COVER: f32 = 0.2;
/// Thinner walls are faint all through, and would be wiped with it.
const SOLID_WALL_PX: f32 = 5.0;
const OBJECT_RADIUS: f32 = 0.75;
const OBJECT_INK: std::ops::Range<f32> = 0.18..0.75;
/// A spot this much weaker than the strongest, by area and tint, is a stain.
const STAIN_SHARE: f32 = 0.12;
/// Colour bleeds this far past a spot.
const FRINGE_PX: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub at: Point,
    pub is_red: bool,
}

/// Finds the markers, and wipes them from the ink. Where ends are `given`, only markers under them are wiped.
pub fn lift_markers(sheet: &mut Sheet, outside: &Outside, colour: &RgbImage, given: &[Point]) -> Vec<Marker> {
    let samples = |wanted: std::ops::RangeInclusive<u8>| {
        let all = colour.pixels().zip(sheet.ink.iter().zip(outside.mask.iter())).step_by(11);
        all.filter(move |(_, (ink, outside))| **outside == 0 && wanted.contains(ink)).map(|(pixel, _)| pixel.0)
    };
    let paper = Paper::of(samples(0..=sheet.measures.level(0.15)));
    let (reds, greens): (Vec<f32>, Vec<f32>) =
        samples(sheet.measures.level(0.7)..=u8::MAX).map(|wall| paper.tint(wall)).map(|tint| (tint.x, tint.y)).unzip();
    let wall_tint = Point::new(quantile(reds, 0.5), quantile(greens, 0.5));
    let (spots, pieces) = coloured_spots(colour, paper, wall_tint);

    let corridor_px = sheet.corridor_px();
    let is_marker = |spot: &Spot| {
        let piece = spot.piece;
        let is_near = |&pixel: &usize| sheet.point_at(pixel).distance(piece.centre()) < OUTSIDE_REACH * corridor_px;
        SPAN.contains(&(piece.span() as f32 / corridor_px))
            && is_compact(&piece, MOST_STRETCH)
            && (!outside.contains(piece.centre()) || outside.rim.iter().any(is_near))
    };
    let strength = |spot: &Spot| spot.piece.area as f32 * spot.tint.length();
    let strongest = spots.iter().filter(|spot| is_marker(spot)).map(strength).fold(0.0, f32::max);
    let found: Vec<usize> =
        (0..spots.len()).filter(|&i| is_marker(&spots[i]) && strength(&spots[i]) >= STAIN_SHARE * strongest).collect();
    let are_ends = given.len() < 2 && found.len() <= 2;
    for &i in &found {
        let is_under = |end: &Point| end.distance(spots[i].piece.centre()) < spots[i].piece.span() as f32 * 0.7;
        if are_ends || given.iter().any(is_under) {
            wipe(sheet, colour, paper, &spots[i], (&pieces, i));
        }
    }
    let marker = |&i: &usize| Marker { at: spots[i].piece.centre(), is_red: spots[i].is_red() };
    found.iter().filter(|_| are_ends).map(marker).collect()
}

fn is_compact(piece: &Piece, most_stretch: f32) -> bool {
    piece.area as f32 >= LEAST_FILL * (piece.width() * piece.height()) as f32
        && piece.span() as f32 <= most_stretch * piece.width().min(piece.height()) as f32
}

/// The loose blobs of ink inside the maze, if there are no more than two.
pub fn dots(sheet: &Sheet, outside: &Outside) -> Vec<Point> {
    let is_dot = |piece: &&Piece| {
        DOT_SPAN.contains(&(piece.span() as f32 / sheet.corridor_px()))
            && is_compact(piece, DOT_STRETCH)
            && !outside.contains(piece.centre())
    };
    let dots: Vec<Point> = sheet.pieces_at(MIDDLE_INK).all.iter().filter(is_dot).map(Piece::centre).collect();
    if dots.len() <= 2 { dots } else { Vec::new() }
}

/// Wipes whatever stands at a given end, but for the walls.
pub fn lift_object(sheet: &mut Sheet, end: Point) {
    let faint = sheet.measures.level(OBJECT_INK.start)..sheet.measures.level(OBJECT_INK.end);
    let disc: Vec<usize> = sheet.disc(end, OBJECT_RADIUS * sheet.corridor_px()).collect();
    let object: Vec<usize> = disc.iter().copied().filter(|&pixel| faint.contains(&sheet.ink.as_raw()[pixel])).collect();
    if sheet.measures.wall_px >= SOLID_WALL_PX && object.len() as f32 >= OBJECT_COVER * disc.len() as f32 {
        object.into_iter().for_each(|pixel| sheet.ink.as_mut()[pixel] = 0);
    }
}

/// Takes from each pixel as much ink as the spot's colour explains, so that a wall beside it stays.
fn wipe(sheet: &mut Sheet, colour: &RgbImage, paper: Paper, spot: &Spot, (pieces, index): (&Pieces, usize)) {
    let piece = spot.piece;
    let own = pieces.runs_beside(&piece).iter().filter(|run| run.piece as usize == index);
    let ink: u32 = own.flat_map(|run| (run.from..run.to).map(|x| u32::from(sheet.ink[(x, run.y)][0]))).sum();
    let strength = 1.5 * ink as f32 / piece.area as f32;
    for y in piece.top.saturating_sub(FRINGE_PX)..(piece.bottom + FRINGE_PX).min(colour.height()) {
        for x in piece.left.saturating_sub(FRINGE_PX)..(piece.right + FRINGE_PX).min(colour.width()) {
            let share = paper.tint(colour[(x, y)].0).dot(spot.tint) / spot.tint.dot(spot.tint);
            let ink = &mut sheet.ink[(x, y)][0];
            *ink = ink.saturating_sub((share * strength) as u8);
        }
    }
}
