//! Wiping markers, arrows, drawn routes and objects from the ink, since they are no walls.

use image::RgbImage;

use super::outside::Outside;
use super::sheet::Sheet;
use super::tints::{Paper, Spot, coloured_spots};
use crate::geometry::Point;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::quantile::quantile;

/// A marker's size, in corridors.
const SPAN: std::ops::RangeInclusive<f32> = 0.2..=2.5;
/// A dot, a square or an arrow fills at least this share of its box, and is not much longer than wide.
const LEAST_FILL: f32 = 0.3;
const MOST_STRETCH: f32 = 3.0;
/// A ball, a robot or a patch at a given end covers this share of a disc round it with ink fainter than a wall.
const OBJECT_COVER: f32 = 0.2;
/// Thinner walls are faint all through, and would be wiped with it.
const SOLID_WALL_PX: f32 = 5.0;
const OBJECT_RADIUS: f32 = 0.75;
const OBJECT_INK: std::ops::Range<f32> = 0.18..0.75;
/// Where more of the ink than this has a colour of its own, the walls are many-coloured.
const COLOURED_INK_SHARE: f32 = 0.25;
/// A drawn route or an arrow is at most this many corridors wide; a route is at least this long.
const LINE_WIDTH: f32 = 0.6;
const LONG_LINE: f32 = 5.0;
/// Colour bleeds this far past a spot.
const FRINGE_PX: u32 = 2;
const SAMPLE_STEP: usize = 11;

/// The sheet's patches of colour, other than the paper's and the walls'.
struct Colours<'a> {
    picture: &'a RgbImage,
    paper: Paper,
    spots: Vec<Spot>,
    pieces: Pieces,
}

/// Wipes the spots of colour at these points and in the doorways, and any coloured lines. Whether there were such lines.
pub fn lift_colours(sheet: &mut Sheet, outside: &Outside, picture: &RgbImage, points: &[Point]) -> bool {
    let colours = Colours::of(sheet, outside, picture);
    let is_marker = |&spot: &usize| {
        let piece = colours.spots[spot].piece;
        let is_on_it = |at: Point| at.distance(piece.centre()) < 0.7 * piece.span() as f32;
        SPAN.contains(&(piece.span() as f32 / sheet.corridor_px()))
            && is_compact(&piece)
            && (points.iter().copied().any(is_on_it)
                || outside.rim.iter().any(|&pixel| is_on_it(sheet.point_at(pixel))))
    };
    let markers: Vec<usize> = (0..colours.spots.len()).filter(is_marker).collect();
    let mut lines = colours.lines(sheet, outside);
    lines.retain(|line| !markers.contains(line));
    markers.iter().chain(&lines).for_each(|&spot| colours.wipe(sheet, spot));
    !lines.is_empty()
}

impl<'a> Colours<'a> {
    fn of(sheet: &Sheet, outside: &Outside, picture: &'a RgbImage) -> Self {
        let samples = |wanted: std::ops::RangeInclusive<u8>| {
            let all = picture.pixels().zip(sheet.ink.iter().zip(outside.mask.iter())).step_by(SAMPLE_STEP);
            all.filter(move |(_, (ink, outside))| **outside == 0 && wanted.contains(ink)).map(|(pixel, _)| pixel.0)
        };
        let paper = Paper::of(samples(0..=sheet.measures.level(OBJECT_INK.start)));
        let walls = samples(sheet.measures.level(OBJECT_INK.end)..=u8::MAX).map(|wall| paper.tint(wall));
        let (reds, greens): (Vec<f32>, Vec<f32>) = walls.map(|tint| (tint.x, tint.y)).unzip();
        let (spots, pieces) = coloured_spots(
            picture,
            paper,
            Point::new(quantile(reds.into_iter(), 0.5), quantile(greens.into_iter(), 0.5)),
        );
        Self { picture, paper, spots, pieces }
    }

    /// Beside walls of one colour, a coloured arrow in a door or a long line down the corridors is no wall.
    fn lines(&self, sheet: &Sheet, outside: &Outside) -> Vec<usize> {
        let (corridor_px, level) = (sheet.corridor_px(), sheet.measures.level(OBJECT_INK.end));
        let walls = || sheet.ink.iter().enumerate().step_by(SAMPLE_STEP).filter(|(_, ink)| **ink >= level);
        let coloured = walls().filter(|&(pixel, _)| self.pieces.at(sheet.point_at(pixel)).is_some()).count();
        let walls_are_plain = coloured as f32 <= COLOURED_INK_SHARE * walls().count() as f32;
        let is_line = |&spot: &usize| {
            let piece @ Piece { left, top, right, bottom, .. } = self.spots[spot].piece;
            let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
            let pokes_out = corners.into_iter().any(|(x, y)| outside.contains(Point::new(x as f32, y as f32)));
            (piece.area as f32) < LINE_WIDTH * corridor_px * piece.runs.max(piece.span()) as f32
                && piece.span() as f32 > corridor_px * if pokes_out { 1.0 } else { LONG_LINE }
        };
        (0..self.spots.len()).filter(|spot| walls_are_plain && is_line(spot)).collect()
    }

    /// Takes from each pixel as much ink as the spot's colour explains, so that a wall beside it stays.
    fn wipe(&self, sheet: &mut Sheet, index: usize) {
        let (spot, (width, height)) = (self.spots[index], self.picture.dimensions());
        let own = || self.pieces.runs_beside(&spot.piece).iter().filter(|run| run.piece as usize == index);
        let inks = own().flat_map(|run| (run.from..run.to).map(|x| sheet.ink[(x, run.y)][0]));
        let strength = 1.5 * quantile(inks.map(f32::from), 0.5);
        let around = |from: u32, to: u32, size: u32| from.saturating_sub(FRINGE_PX)..(to + FRINGE_PX).min(size);
        let rows = own().flat_map(|run| around(run.y, run.y + 1, height).map(move |y| (run, y)));
        let mut near: Vec<(u32, u32)> =
            rows.flat_map(|(run, y)| around(run.from, run.to, width).map(move |x| (x, y))).collect();
        near.sort_unstable();
        near.dedup();
        for at in near {
            let share = self.paper.tint(self.picture[at].0).dot(spot.tint) / spot.tint.dot(spot.tint);
            sheet.ink[at][0] = sheet.ink[at][0].saturating_sub((share * strength) as u8);
        }
    }
}

fn is_compact(piece: &Piece) -> bool {
    piece.area as f32 >= LEAST_FILL * (piece.width() * piece.height()) as f32
        && piece.span() as f32 <= MOST_STRETCH * piece.width().min(piece.height()) as f32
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
